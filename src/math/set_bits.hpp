#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace veer::detail {

/// For `for (const std::uint32_t number : SetBits(bits))`, in rising order.
class SetBits {
public:
    /// `bits` is the word at index `word` of a longer set, such as one with a bit a slot.
    explicit SetBits(std::uint64_t bits, std::size_t word = 0)
        : left_(bits), first_(static_cast<std::uint32_t>(word * 64)) {}

    SetBits begin() const { return *this; }
    static std::uint64_t end() { return 0; }
    std::uint32_t operator*() const { return first_ + static_cast<std::uint32_t>(std::countr_zero(left_)); }
    void operator++() { left_ &= left_ - 1; }
    bool operator==(std::uint64_t bits) const { return left_ == bits; }

private:
    std::uint64_t left_;
    std::uint32_t first_;
};

/// The bit that stands for `number` in its word.
constexpr std::uint64_t bit_of(std::uint32_t number) {
    return std::uint64_t{1} << number % 64;
}

}  // namespace veer::detail
