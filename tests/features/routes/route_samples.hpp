#pragma once

// Random maps, and edits of them.

#include <gtest/gtest.h>

#include <map>
#include <sstream>
#include <string>

#include "features/routes/route_truth.hpp"
#include "support/result.hpp"
#include "veer/random.hpp"

namespace veer::test {

/// A map beside a plain copy of what it holds. Half of them keep to halves of a cell, where much touches,
/// lines up or fits exactly. Run the tests with --gtest_random_seed=N for other maps.
class SampleMap {
public:
    SampleMap(int number, std::uint32_t side, bool has_costs = false)
        : random_(std::uint64_t{1000} * GTEST_FLAG_GET(random_seed) + number),
          grid_{.columns = side, .rows = side},
          is_enclosed_(number % 4 < 2),
          is_aligned_(number % 2 == 0),
          has_costs_(has_costs),
          solid_share_(number % 3 == 0 ? 0 : 0.35 * random_()),
          tiles_(std::size_t{side} * side) {
        std::generate(tiles_.begin(), tiles_.end(), [&] { return tile(); });
        for (std::uint32_t id = number % 3 == 1 ? 0 : side * side / 16; id > 0; --id) {
            solids_[id] = solid();
        }
        map = fresh();
    }

    RouteMap fresh() const {
        RouteMap made = *RouteMap::make(grid_, tiles_, is_enclosed_);
        EXPECT_TRUE(succeeds(made.set_outlines(outlines())));
        return made;
    }

    RouteTruth truth() const {
        std::vector<ConvexSolid> solids;
        solids.reserve(solids_.size());
        for (const auto& entry : solids_) {
            solids.push_back(entry.second);
        }
        return {grid_, tiles_, is_enclosed_, solids};
    }

    void edit() {
        const std::uint32_t id = below(grid_.columns * grid_.rows / 10);
        const std::uint32_t kind = below(8);
        if (kind < 3) return edit_tiles();
        if (kind < 6 && solids_.erase(id) > 0) {
            EXPECT_TRUE(succeeds(map.remove_outline(id)));
            return;
        }
        const ConvexSolid& added = solids_[id] = solid();
        if (kind == 7) solids_.erase(id + 1);
        EXPECT_TRUE(succeeds(kind == 7 ? map.set_outlines(outlines())
                                       : map.set_outline({id, added.points, added.radius, true})));
    }

    std::uint32_t below(std::uint32_t end) { return static_cast<std::uint32_t>(random_() * end); }
    Vec2 point() { return {number(grid_.columns), number(grid_.rows)}; }
    float radius() {
        return below(4) == 0 ? 0 : is_aligned_ ? static_cast<float>(1 + below(4)) / 4 : 0.05F + number(1.1);
    }
    double cost_at(Vec2d p) const {
        if (std::min(p.x, p.y) < 0 || std::max(p.x, p.y) >= grid_.columns) return 1;
        return std::max<int>(
            1, tiles_[static_cast<std::size_t>(p.y) * grid_.columns + static_cast<std::size_t>(p.x)]);
    }

    RouteMap map;

private:
    float number(double most) {
        const double drawn = random_() * most;
        return static_cast<float>(is_aligned_ ? std::round(drawn * 2) / 2 : drawn);
    }

    std::uint8_t tile() {
        if (random_() < solid_share_) return 0;
        return static_cast<std::uint8_t>(has_costs_ && below(2) == 0 ? 1 + below(9) : 1);
    }

    /// A disc, a wall or a rectangle.
    ConvexSolid solid() {
        const Vec2 at = point();
        const std::uint32_t kind = below(4);
        if (kind == 0) return {{at}, 0.25F + number(1)};
        const Vec2 along{0.5F + number(3), below(2) == 0 ? 0 : number(6) - 3};
        const float rounding = below(3) == 0 ? 0.25F : 0;
        if (kind == 1) return {{at, at + along}, rounding};
        const Vec2 across = Vec2{-along.y, along.x} * (below(2) == 0 ? 0.5F : 1);
        return {{at, at + along, at + along + across, at + across}, rounding};
    }

    void edit_tiles() {
        const std::uint32_t column = below(grid_.columns);
        const std::uint32_t row = below(grid_.rows);
        const std::uint32_t columns = std::min(1 + below(5), grid_.columns - column);
        std::vector<std::uint8_t> block(std::size_t{columns} * std::min(1 + below(5), grid_.rows - row));
        for (std::size_t i = 0; i < block.size(); ++i) {
            block[i] = tiles_[(row + i / columns) * grid_.columns + column + i % columns] = tile();
        }
        EXPECT_TRUE(succeeds(map.set_tiles(column, row, columns, block)));
    }

    std::vector<RouteOutline> outlines() const {
        std::vector<RouteOutline> listed;
        listed.reserve(solids_.size());
        for (const auto& [id, each] : solids_) {
            listed.push_back({id, each.points, each.radius, true});
        }
        return listed;
    }

    Random random_;
    CellGrid grid_;
    bool is_enclosed_;
    bool is_aligned_;
    bool has_costs_;
    double solid_share_;
    std::vector<std::uint8_t> tiles_;
    std::map<std::uint64_t, ConvexSolid> solids_;
};

inline std::string described(int map, Vec2 from, Vec2 to, float radius) {
    std::ostringstream text;
    text << "map " << map << " from " << from.x << "," << from.y << " to " << to.x << "," << to.y
         << " radius " << radius;
    return text.str();
}

inline Route route_on(const RouteMap& map, Vec2 from, Vec2 to, const RouteOptions& options) {
    Route route;
    EXPECT_TRUE(succeeds(RouteFinder().find(map, from, to, options, route)));
    return route;
}

}  // namespace veer::test
