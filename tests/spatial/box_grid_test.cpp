#include "spatial/box_grid.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include "support/sampler.hpp"

namespace veer::detail {
namespace {

void expect_lists_each_overlap_once(const BoxGrid& grid, const std::vector<Aabb>& boxes, const Aabb& query) {
    const BoxGrid::Cells cells = grid.cells_of(query);
    std::vector<std::uint32_t> listed(grid.entries_in(cells));
    listed.resize(grid.list(cells, listed.data()));
    std::vector<std::uint32_t> entries(grid.entries_in(cells) + BoxGrid::overrun);
    grid.copy_entries(cells, entries.data());
    std::set<std::uint32_t> copied;
    for (const std::uint32_t entry : std::span(entries).first(grid.entries_in(cells))) {
        copied.insert(BoxGrid::index_of(entry));
    }
    ASSERT_EQ(copied, std::set(listed.begin(), listed.end()));
    for (std::uint32_t index = 0; index < boxes.size(); ++index) {
        const auto times = std::count(listed.begin(), listed.end(), index);
        ASSERT_LE(times, 1);
        ASSERT_TRUE(times == 1 || !overlap(boxes[index], query)) << "box " << index;
    }
}

TEST(BoxGrid, ListsEachOverlappingBoxOnceInAnyLayout) {
    constexpr Vec3 stretches[] = {{1, 1, 1}, {1, 0, 1}, {0, 1, 1},    {1, 1, 0},
                                  {0, 0, 1}, {0, 0, 0}, {1e30F, 1, 1}};
    test::Sampler sampler(1);
    BoxGrid grid;
    for (const Vec3 stretch : stretches) {
        const auto any_box = [&](float reach) {
            const auto stretched = [&](Vec3 v) {
                return Vec3{v.x * stretch.x, v.y * stretch.y, v.z * stretch.z};
            };
            const Aabb box = box_around(sampler.point(50), sampler.between(0, reach));
            return Aabb{stretched(box.low), stretched(box.high)};
        };
        for (const float reach : {0.0F, 3.0F, 80.0F}) {
            std::vector<Aabb> boxes{any_box(reach)};
            Aabb extent = boxes[0];
            while (boxes.size() < 100) {
                extent = merge(extent, boxes.emplace_back(any_box(reach)));
            }
            grid.build(boxes, extent);
            expect_lists_each_overlap_once(grid, boxes, box_around({}, infinity<float>));
            for (int trial = 0; trial < 50; ++trial) {
                expect_lists_each_overlap_once(grid, boxes, any_box(15));
            }
        }
    }
}

TEST(BoxGrid, CountsNothingBetweenBoxes) {
    const std::vector<Aabb> boxes{box_around({-20, 0, -20}, 1), box_around({20, 0, 20}, 1)};
    BoxGrid grid;
    grid.build(boxes, merge(boxes[0], boxes[1]));
    EXPECT_EQ(grid.entries_in(grid.cells_of(box_around({}, 10))), 0U);
    EXPECT_GT(grid.entries_in(grid.cells_of(box_around({}, 20))), 0U);
}

}  // namespace
}  // namespace veer::detail
