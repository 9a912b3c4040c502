// The quick check of a column must pass nothing that the field table refuses.

#include "world/game/range_screen.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <random>

#include "reflect/validation.hpp"

namespace veer::detail {
namespace {

struct Mixed {
    static constexpr std::string_view type_name = "Mixed";
    double precise = 1;
    std::int64_t count = 0;
    float positive = 1;
    float uneven = -1;
    int whole = 0;
    Vec3 vector;
    std::optional<float> maybe = 2;
    Target target{1, 2, 3};
};

constexpr Field fields[] = {field<&Mixed::precise>("precise", "").between(0.25, 3),
                            field<&Mixed::count>("count", "").at_least(-5),
                            field<&Mixed::positive>("positive", "").above(0),
                            field<&Mixed::uneven>("uneven", "").between(-7, 0.1),
                            field<&Mixed::whole>("whole", "").between(-2, 40),
                            field<&Mixed::vector>("vector", ""),
                            field<&Mixed::maybe>("maybe", "").at_least(1),
                            field<&Mixed::target>("target", "")};

/// Values with one number near an edge of some range, or of random bits.
Mixed odd_value(std::mt19937_64& random) {
    constexpr double edges[] = {0, -0.0, 0.1, 0.25, 1, 3, -2, -5, -7, 40, 1e9, -1e9};
    const double edge = edges[random() % std::size(edges)];
    const auto near = [&]<class Bits, class Real>(Bits, Real real) {
        const auto step = static_cast<Bits>(random() % 4 == 0 ? random() : random() % 3 - 1);
        return std::bit_cast<Real>(std::bit_cast<Bits>(real) + step);
    };
    const float real = near(std::uint32_t{}, static_cast<float>(edge));
    const std::int64_t whole = static_cast<std::int64_t>(edge) + static_cast<std::int64_t>(random() % 3) - 1;
    const Mixed values[] = {{.precise = near(std::uint64_t{}, edge)},
                            {.count = random() % 2 == 0 ? whole : static_cast<std::int64_t>(random() >> 10U)},
                            {.positive = real},
                            {.uneven = real},
                            {.whole = static_cast<int>(whole)},
                            {.vector = {0, 0, real}},
                            {.maybe = real},
                            {.target = {0, real, 0}}};
    return values[random() % std::size(values)];
}

TEST(RangeScreen, PassesOnlyValidValuesOnEveryInstructionSet) {
    const Record table = record<Mixed>("", fields);
    const RangeScreen screen(table);
    std::mt19937_64 random(1);
    int passed = 0;
    for (int trial = 0; trial < 20000; ++trial) {
        std::array<Mixed, 19> column;
        const Mixed& odd = column[random() % column.size()] = odd_value(random);
        const bool passes = screen.passes(reinterpret_cast<const std::byte*>(&odd));
        passed += passes ? 1 : 0;
        ASSERT_TRUE(!passes || check_record(table, &odd, "Mixed")) << trial;
        for (const Simd simd : {Simd::scalar, Simd::sse4, Simd::avx2, Simd::neon}) {
            if (!simd_available(simd)) continue;
            ASSERT_EQ(screen.all_pass(std::as_bytes(std::span(column)).data(), column.size(), simd), passes)
                << trial;
        }
    }
    EXPECT_GT(passed, 8000);
}

}  // namespace
}  // namespace veer::detail
