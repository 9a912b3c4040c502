#include "math/scalar.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cfenv>
#include <cmath>

#include "math/hash.hpp"
#include "math/number_text.hpp"
#include "support/result.hpp"
#include "veer/float_guard.hpp"
#include "veer/random.hpp"
#include "veer/trig.hpp"

#if defined(__SSE__)
#include <xmmintrin.h>
#endif

namespace veer::test {
namespace {

using detail::NumberText;

TEST(Scalar, FloorAgreesWithTheCLibrary) {
    for (const double x : {0.0, 0.5, -0.5, -1.0, 2.0, -8388607.5, 4503599627370495.5, -1e30, 1e-40, -1e-40}) {
        EXPECT_EQ(detail::floor(x), std::floor(x));
        EXPECT_EQ(detail::floor(static_cast<float>(x)), std::floor(static_cast<float>(x)));
    }
}

TEST(Trig, SineAndCosineAreAccurateAtAnySize) {
    Random random(1);
    for (int exponent = -40; exponent <= 1023; ++exponent) {
        for (int sample = 0; sample < (exponent < 24 ? 500 : 10); ++sample) {
            const double angle = std::ldexp(2 * random.next() - 1, exponent);
            ASSERT_NEAR(*trig::sin(angle), std::sin(angle), 4e-16) << angle;
            ASSERT_NEAR(*trig::cos(angle), std::cos(angle), 4e-16) << angle;
        }
    }
    EXPECT_DOUBLE_EQ(*trig::sin(detail::pi<double>), 1.2246467991473532e-16);
    EXPECT_FLOAT_EQ(*trig::cos(1.0F), 0.5403023F);
}

TEST(Trig, InversesAreAccurate) {
    Random random(2);
    for (int sample = 0; sample < 20000; ++sample) {
        const double x = 2 * random.next() - 1;
        const double y = 2 * random.next() - 1;
        ASSERT_NEAR(*trig::atan2(y, x), std::atan2(y, x), 1e-15);
        ASSERT_NEAR(*trig::acos(x), std::acos(x), 1e-15);
    }
    EXPECT_EQ(*trig::atan2(0.0, 0.0), 0);
    EXPECT_EQ(*trig::atan2(1e300, 1e-300), detail::pi<double> / 2);
    EXPECT_EQ(*trig::acos(1.0), 0);
    EXPECT_EQ(*trig::acos(-1.0F), detail::pi<float>);
}

TEST(Trig, BadInputIsNamed) {
    EXPECT_TRUE(fails_with(trig::sin(INFINITY), "angle: must be finite"));
    EXPECT_TRUE(fails_with(trig::atan2(1.0F, NAN), "x: must be finite"));
    EXPECT_TRUE(fails_with(trig::acos(1.5), "x: must be from -1 to 1, but is 1.5"));
}

TEST(Random, IsSplitMix64AndResumesFromItsState) {
    Random random(0);
    EXPECT_EQ(random.next_bits(), 0xE220A8397B1DCDAFU);
    Random resumed(random.state());
    EXPECT_EQ(random.next_bits(), 0x6E789E6AA1B965F4U);
    EXPECT_EQ(resumed.next_bits(), 0x6E789E6AA1B965F4U);
}

TEST(Random, KeyedNumbersAreUniformAlongEachKey) {
    for (int varied = 0; varied < 4; ++varied) {
        std::array<int, 10> counts{};
        std::array<std::uint64_t, 4> keys{};
        for (; keys[varied] < 10000; ++keys[varied]) {
            ++counts.at(static_cast<int>(10.0 * detail::random_unit(keys[0], keys[1], keys[2], keys[3])));
        }
        for (const int count : counts) {
            EXPECT_NEAR(count, 1000, 120);
        }
    }
    EXPECT_LT(detail::to_unit_interval<float>(UINT64_MAX), 1);
    EXPECT_LT(detail::to_unit_interval<double>(UINT64_MAX), 1);
}

TEST(NumberText, ReadsAsAPersonWouldWriteIt) {
    EXPECT_EQ(NumberText(0.1F).view(), "0.1");
    EXPECT_EQ(NumberText(-0.0025).view(), "-0.0025");
    EXPECT_EQ(NumberText(60000.0F).view(), "60000");
    EXPECT_EQ(NumberText(9.9999999999999).view(), "9.9999999999999");
    EXPECT_EQ(NumberText(0x1p53).view(), "9007199254740992");
    EXPECT_EQ(NumberText(1e15).view(), "1e15");
    EXPECT_EQ(NumberText(1e23).view(), "1e23");
    EXPECT_EQ(NumberText(-1.5e300).view(), "-1.5e300");
    EXPECT_EQ(NumberText(5e-324).view(), "5e-324");
    EXPECT_EQ(NumberText(INT64_MIN).view(), "-9223372036854775808");
    EXPECT_EQ(NumberText(UINT64_MAX).view(), "18446744073709551615");
    EXPECT_EQ(NumberText(0).view(), "0");
}

TEST(NumberText, ReadsBackAsTheSameNumber) {
    for (std::uint64_t draw = 0; draw < 6000; ++draw) {
        // The first are powers of two, whose lower neighbor is nearer than the upper.
        const std::uint64_t bits =
            draw < 2047 ? (draw << 52U) | (draw % 256 << 23U) * (draw / 1024) : detail::mix64(draw);
        const auto wide = std::bit_cast<double>(bits);
        const auto narrow = std::bit_cast<float>(static_cast<std::uint32_t>(bits));
        if (!detail::is_finite(wide) || !detail::is_finite(narrow)) continue;
        ASSERT_EQ(std::strtod(std::string(NumberText(wide)).c_str(), nullptr), wide);
        ASSERT_EQ(std::strtof(std::string(NumberText(narrow)).c_str(), nullptr), narrow);
    }
}

#if defined(__SSE__) || defined(__aarch64__)
TEST(FloatGuard, RoundsToNearestAndRestores) {
    const volatile float one = 1;
    const volatile float crumb = 1e-10F;
    std::fesetround(FE_UPWARD);
    volatile float inside = 0;
    {
        const FloatGuard guard;
        inside = one + crumb;
    }
    const volatile float after = one + crumb;
    std::fesetround(FE_TONEAREST);
    EXPECT_TRUE(inside == 1);
    EXPECT_TRUE(after > 1);
}
#endif

#if defined(__SSE__)
TEST(FloatGuard, KeepsSubnormalsAndRestores) {
    const volatile float subnormal = 1e-40F;
    const unsigned original = _mm_getcsr();
    _mm_setcsr(original | 0x8040U);
    volatile float inside = 0;
    {
        const FloatGuard guard;
        inside = subnormal * 2;
    }
    const volatile float after = subnormal * 2;
    _mm_setcsr(original);
    EXPECT_TRUE(inside > 0);
    EXPECT_TRUE(after == 0);
}
#endif

}  // namespace
}  // namespace veer::test
