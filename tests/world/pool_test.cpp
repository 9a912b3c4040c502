// What lets a step treat many slots at once: runs of equal rows, and classes of slots.

#include <gmock/gmock.h>

#include <array>
#include <random>
#include <set>

#include "world/entities/slot_classes.hpp"

namespace veer::test {
namespace {

using detail::Pool;
using detail::SlotClasses;
using testing::ElementsAre;

void put(Pool& pool, std::uint32_t slot, std::uint64_t value) {
    pool.put(slot, std::as_bytes(std::span(&value, 1)), true);
}

bool rows_are_equal(const Pool& pool, std::uint32_t first, std::uint32_t count) {
    for (std::uint32_t slot = first; slot < first + count; ++slot) {
        if (pool.row(slot) != pool.row(first)) return false;
    }
    return true;
}

TEST(Pool, KnowsItsRunsThroughAnyChange) {
    std::mt19937 random(1);
    const auto below = [&](std::uint32_t end) { return static_cast<std::uint32_t>(random() % end); };
    Pool pool;
    int long_runs = 0;
    for (int change = 0; change < 300; ++change) {
        const std::uint32_t value = below(3);
        const std::uint32_t begin = below(150);
        for (std::uint32_t slot = begin, end = begin + below(70); slot < end; ++slot) {
            value == 0 ? pool.erase(slot) : put(pool, slot, value);
        }
        if (change % 10 == 0) {
            std::array<std::uint64_t, 4> leaving{};
            for (std::uint32_t slot = below(200), end = slot + below(56); slot < end; slot += 1 + below(2)) {
                leaving[slot / 64] |= std::uint64_t{1} << slot % 64;
            }
            pool.erase(leaving);
        }
        for (int query = 0; query < 50; ++query) {
            const std::uint32_t first = below(250);
            const std::uint32_t count = 1 + below(80);
            ASSERT_EQ(pool.is_one_run(first, count), rows_are_equal(pool, first, count))
                << first << "+" << count;
            if (count > 32 && pool.row(first) != 0 && pool.is_one_run(first, count)) ++long_runs;
        }
    }
    EXPECT_GT(long_runs, 100);
}

TEST(Pool, SharesManyValuesThatComeInTurn) {
    constexpr std::uint32_t values = 500;
    constexpr std::uint32_t slots = 100 * values;
    Pool pool;
    std::set<std::uint32_t> rows;
    for (std::uint32_t slot = 0; slot < slots; ++slot) {
        put(pool, slot, slot % values);
        ASSERT_EQ(*static_cast<const std::uint64_t*>(pool.find(slot)), slot % values);
        rows.insert(pool.row(slot));
    }
    EXPECT_LT(rows.size(), slots / 10);
}

TEST(SlotClasses, GroupSlotsThatShareAllRows) {
    Pool first;
    Pool second;
    for (const std::uint32_t slot : {0, 1, 3, 4}) {
        put(first, slot, 7);
    }
    for (const std::uint32_t slot : {1, 2, 4}) {
        put(second, slot, 8);
    }
    const std::array<const Pool*, 2> pools{&first, &second};
    SlotClasses classes;
    classes.sort(pools, 6);
    EXPECT_THAT(classes.examples(), ElementsAre(0, 1, 2));
    EXPECT_THAT(classes.indices(), ElementsAre(0, 1, 2, 0, 1, 2));

    classes.sort(pools, 1);
    EXPECT_THAT(classes.examples(), ElementsAre(0));
    EXPECT_THAT(classes.indices(), ElementsAre());
}

TEST(SlotClasses, NameEachOfManyInterleavedSetsOnce) {
    constexpr std::uint32_t sets = 1000;
    constexpr std::uint32_t slots = 20 * sets;
    Pool pool;
    for (std::uint32_t slot = 0; slot < slots; ++slot) {
        slot < sets ? put(pool, slot, slot) : pool.share(slot, slot % sets);
    }
    SlotClasses classes;
    classes.sort(std::array<const Pool*, 1>{&pool}, slots);
    EXPECT_EQ(classes.examples().size(), sets);
    EXPECT_EQ(classes.indices().back(), sets - 1);
}

TEST(SlotClasses, TellApartMoreSetsThanTheyRemember) {
    constexpr std::uint32_t slots = 10000;
    Pool same;
    Pool different;
    for (std::uint32_t slot = 0; slot < slots; ++slot) {
        put(same, slot, 1);
        put(different, slot, slot);
    }
    for (const std::array<const Pool*, 2> pools :
         {std::array<const Pool*, 2>{&same, &different}, {&different, &same}}) {
        SlotClasses classes;
        classes.sort(pools, slots);
        EXPECT_EQ(classes.examples().size(), slots);
        EXPECT_EQ(classes.indices(), classes.examples());
    }
}

}  // namespace
}  // namespace veer::test
