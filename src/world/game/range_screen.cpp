#include "world/game/range_screen.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "math/scalar.hpp"
#include "veer/columns.hpp"

namespace veer::detail {
namespace {

struct Test {
    std::uint32_t mask = 0;
    std::uint32_t low = 0;
    std::uint32_t span = 0;
};

constexpr Test never = {.low = 1};
constexpr std::uint32_t sign_bit = 0x80000000;
constexpr std::size_t upper_half = std::endian::native == std::endian::little ? 1 : 0;

Test within(std::int64_t low, std::int64_t high, std::uint32_t mask = ~0U) {
    if (low > high) return never;
    return {mask, static_cast<std::uint32_t>(low), static_cast<std::uint32_t>(high - low)};
}

/// The word that holds the sign and the exponent. It rises with the number's magnitude.
std::int64_t top_word(double magnitude, bool is_double) {
    if (!is_double) return std::bit_cast<std::uint32_t>(static_cast<float>(abs(magnitude)));
    return static_cast<std::int64_t>(std::bit_cast<std::uint64_t>(abs(magnitude)) >> 32U);
}

/// Of a range that lies unevenly about zero, only the larger side passes.
Test test_for_real(const Field& field, bool is_double) {
    const bool is_positive = field.highest >= -field.lowest;
    const double near = is_positive ? max(field.lowest, 0.0) : min(field.highest, 0.0);
    const double far = is_positive ? field.highest : field.lowest;
    const bool excludes_near = is_positive && field.excludes_lowest && field.lowest >= 0;
    const bool excludes_far = field.excludes_lowest && field.lowest <= -field.highest;

    // A double's other word is not looked at, so its top word must lie strictly within.
    const std::int64_t low = top_word(near, is_double) + (excludes_near || (is_double && near != 0) ? 1 : 0);
    const std::int64_t high = top_word(far, is_double) - (excludes_far || is_double ? 1 : 0);
    if (field.lowest == -field.highest) return within(low, high, ~sign_bit);
    return is_positive ? within(low, high) : within(sign_bit + low, sign_bit + high);
}

struct WholeRange {
    std::int64_t low;
    std::int64_t high;
};

WholeRange whole_range(const Field& field, double limit) {
    const double lowest = clamp(field.lowest, -limit, limit);
    const double low = field.excludes_lowest ? floor(lowest) + 1 : -floor(-lowest);
    return {static_cast<std::int64_t>(low),
            static_cast<std::int64_t>(floor(clamp(field.highest, -limit, limit)))};
}

std::array<Test, 2> tests_for_count(const Field& field) {
    constexpr std::int64_t word = std::int64_t{1} << 32U;
    const auto [low, high] = whole_range(field, 0x1p53);
    std::array<Test, 2> tests;
    if (high - low >= 2 * word) {
        tests[upper_half] = within((low + word - 1) >> 32U, ((high + 1) >> 32U) - 1);
    } else {
        tests[upper_half] = within(0, 0);
        tests[1 - upper_half] = within(std::max<std::int64_t>(low, 0), std::min(high, word - 1));
    }
    return tests;
}

/// For the words of one item, from its first on.
std::vector<Test> tests_for(const Field& field) {
    const Test real = test_for_real(field, false);
    switch (field.type) {
        case FieldType::integer: {
            const auto [low, high] = whole_range(field, 0x7FFFFFFF);
            return {within(low, high)};
        }
        case FieldType::choice:
            return {within(0, static_cast<std::int64_t>(field.choices.size()) - 1)};
        case FieldType::count: {
            const std::array<Test, 2> halves = tests_for_count(field);
            return {halves[0], halves[1]};
        }
        case FieldType::precise: {
            std::vector<Test> halves(2);
            halves[upper_half] = test_for_real(field, true);
            return halves;
        }
        case FieldType::real:
            return {real};
        case FieldType::vector:
        case FieldType::rotation:
            return {real, real, real};
        case FieldType::target:  // An EntityRef, and then the point.
            return {{}, {}, {}, real, real, real};
        default:
            return {};
    }
}

}  // namespace

RangeScreen::RangeScreen(const Record& record)
    : words_(static_cast<std::uint32_t>(column_stride(record.size) / 4)),
      masks_(words_),
      lows_(words_),
      spans_(words_) {
    Draft object(record);
    add_tests(record, object.data(), static_cast<const std::byte*>(object.data()));
    for (std::vector<std::uint32_t>* tests : {&masks_, &lows_, &spans_}) {
        tests->resize(std::size_t{words_} * group);
        for (std::size_t at = words_; at < tests->size(); ++at) {
            (*tests)[at] = (*tests)[at - words_];
        }
    }
}

// An optional is tested as if it held a value. If it does not, what is left there can only fail in vain.
void RangeScreen::add_tests(const Record& record, void* object, const std::byte* start) {
    for (const Field& field : record.fields) {
        std::byte* item = field.resize(object, 1);
        const auto offset = static_cast<std::size_t>(item - start);
        if (field.type == FieldType::record) add_tests(*field.record, item, start);
        if (field.type == FieldType::boolean)
            std::as_writable_bytes(std::span(masks_))[offset] = std::byte{0xFE};

        std::size_t word = offset / 4;
        for (const Test& test : tests_for(field)) {
            masks_[word] = test.mask;
            lows_[word] = test.low;
            spans_[word++] = test.span;
        }
    }
}

bool RangeScreen::passes(const std::byte* value) const {
    for (std::size_t index = 0; index < words_; ++index) {
        std::uint32_t word = 0;
        std::memcpy(&word, value + 4 * index, sizeof(word));
        if ((word & masks_[index]) - lows_[index] > spans_[index]) return false;
    }
    return true;
}

bool RangeScreen::all_pass(const std::byte* values, std::uint32_t count, Simd simd) const {
    for (std::uint32_t index = count / group * group; index < count; ++index) {
        if (!passes(values + std::size_t{index} * words_ * 4)) return false;
    }
    const Tests tests{masks_.data(), lows_.data(), spans_.data(), words_ * group};
    return VEER_KERNEL(simd, groups_pass)(values, count / group, tests);
}

}  // namespace veer::detail
