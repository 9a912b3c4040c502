#include "math/journal.hpp"

#include <gtest/gtest.h>

#include <random>
#include <thread>
#include <vector>

#include "veer/vec.hpp"

namespace veer::test {
namespace {

using detail::Journal;
using detail::JournaledArray;

TEST(Journal, TakesBackAnyMixOfEditsAndResizes) {
    std::mt19937 random(1);
    const auto below = [&](std::size_t end) { return random() % end; };
    Journal journal;
    JournaledArray<Vec3> array;  // Its items lie across the edges of pages.
    array.join(journal);
    // Enough steps between two failures for the marks of pages to come round.
    for (int step = 0; step < 3000; ++step) {
        const std::vector<Vec3> before = array.contents();
        journal.open();
        for (std::size_t left = 1 + below(6); left > 0; --left) {
            if (array.empty() || below(16) == 0) array.resize(1 + below(2000));
            const std::size_t first = below(array.size());
            const std::size_t count = 1 + below(std::min<std::size_t>(array.size() - first, 200));
            std::ranges::fill(array.edit(first, count), Vec3{1, 2, 3} * static_cast<float>(step));
        }
        if (below(step < 1000 ? 2 : 200) != 0) {
            journal.commit();
            continue;
        }
        journal.take_back();
        ASSERT_TRUE(array.contents() == before) << step;
    }
}

TEST(Journal, KeepsAPageThatThreadsShare) {
    Journal journal;
    JournaledArray<int> array;
    array.join(journal);
    array.resize(100'000, 7);
    journal.open();
    array.prepare();
    const auto write_from = [&](std::size_t first) {
        for (std::size_t index = first; index < array.size(); index += 2) {
            array.edit(index) = 8;
        }
    };
    std::thread other(write_from, 1);
    write_from(0);
    other.join();
    EXPECT_EQ(std::ranges::count(array, 8), 100'000);
    journal.take_back();
    EXPECT_EQ(std::ranges::count(array, 7), 100'000);
}

TEST(Journal, DoesNotWatchACopy) {
    Journal journal;
    JournaledArray<int> array;
    array.join(journal);
    array.resize(1, 7);
    JournaledArray<int> copy = array;
    journal.open();
    array.edit(0) = copy.edit(0) = 8;
    journal.take_back();
    EXPECT_EQ(array[0], 7);
    EXPECT_EQ(copy[0], 8);
}

}  // namespace
}  // namespace veer::test
