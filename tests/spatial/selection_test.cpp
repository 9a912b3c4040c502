#include "spatial/selection.hpp"

#include <gtest/gtest.h>

#include <functional>
#include <vector>

#include "support/sampler.hpp"

namespace veer::detail {
namespace {

TEST(Selection, SplitsAtAnyRankAlsoAmongTiedKeys) {
    using Item = std::pair<int, int>;
    test::Sampler sampler(1);
    for (const int count : {1, 3, 16, 129, 1000}) {
        for (const float keys : {0.0F, 3.0F, 1e6F}) {
            std::vector<Item> items(count);
            for (int i = 0; i < count; ++i) {
                items[i] = {static_cast<int>(sampler.between(0, keys)), count - i};
            }
            std::vector<Item> sorted = items;
            std::ranges::sort(sorted);
            for (const int rank : {0, count / 3, count / 2, count - 1}) {
                std::vector<Item> split = items;
                select_nth(
                    split.data(), split.data() + rank, split.data() + count,
                    [](const Item& item) { return item.first; }, std::less<>());
                std::sort(split.begin(), split.begin() + rank);
                std::sort(split.begin() + rank, split.end());
                ASSERT_EQ(split, sorted) << count << " items, rank " << rank;
            }
        }
    }
}

}  // namespace
}  // namespace veer::detail
