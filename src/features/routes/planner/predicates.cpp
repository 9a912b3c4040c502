#include "features/routes/planner/predicates.hpp"

#include <array>
#include <bit>

namespace veer::detail::planner {
namespace {

/// A signed whole number of 256 bits.
class Wide {
public:
    explicit Wide(std::int64_t value = 0) {
        limbs_.fill(value < 0 ? 0xFFFFFFFF : 0);
        limbs_[0] = static_cast<std::uint32_t>(value);
        limbs_[1] = static_cast<std::uint32_t>(static_cast<std::uint64_t>(value) >> 32U);
    }

    Wide operator+(const Wide& other) const { return sum(other, 0); }
    Wide operator-(const Wide& other) const { return sum(other, 0xFFFFFFFF); }

    Wide operator*(const Wide& other) const {
        Wide product;
        for (std::size_t i = 0; i < size; ++i) {
            std::uint64_t carry = 0;
            for (std::size_t j = 0; i + j < size; ++j) {
                carry += std::uint64_t{limbs_[i]} * other.limbs_[j] + product.limbs_[i + j];
                product.limbs_[i + j] = static_cast<std::uint32_t>(carry);
                carry >>= 32U;
            }
        }
        return product;
    }

    friend int sign_of(const Wide& number) {
        if (number.limbs_.back() >> 31U != 0) return -1;
        return number.limbs_ == Wide().limbs_ ? 0 : 1;
    }

private:
    static constexpr std::size_t size = 8;

    /// With all bits of `flip` set, adds the negative of `other`.
    Wide sum(const Wide& other, std::uint32_t flip) const {
        Wide result;
        std::uint64_t carry = flip & 1U;
        for (std::size_t i = 0; i < size; ++i) {
            carry += std::uint64_t{limbs_[i]} + (other.limbs_[i] ^ flip);
            result.limbs_[i] = static_cast<std::uint32_t>(carry);
            carry >>= 32U;
        }
        return result;
    }

    std::array<std::uint32_t, size> limbs_{};
};

int sign_of(std::int64_t number) {
    return static_cast<int>(number > 0) - static_cast<int>(number < 0);
}

/// The sign of `formula` for the lattice numbers `values`. Where they have at most `small_bits` once their
/// common powers of two are gone, as the corners of tiles do, 64 bits are enough.
template <std::size_t N, class Formula>
int exact_sign(const std::array<double, N>& values, int small_bits, const Formula& formula) {
    std::array<std::int64_t, N> whole{};
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < N; ++i) {
        whole[i] = static_cast<std::int64_t>(values[i] * fine_steps);
        bits |= static_cast<std::uint64_t>(whole[i] < 0 ? -whole[i] : whole[i]);
    }
    if (bits == 0) return 0;
    const int shift = std::countr_zero(bits);
    for (std::int64_t& number : whole) {
        number >>= shift;
    }
    if (bits >> shift >> small_bits == 0) return sign_of(formula(whole));
    std::array<Wide, N> wide;
    for (std::size_t i = 0; i < N; ++i) {
        wide[i] = Wide(whole[i]);
    }
    return sign_of(formula(wide));
}

/// For three points, x then y, relative to a fourth.
constexpr auto circle_determinant = [](const auto& v) {
    return (v[0] * v[0] + v[1] * v[1]) * (v[2] * v[5] - v[3] * v[4]) +
           (v[2] * v[2] + v[3] * v[3]) * (v[4] * v[1] - v[5] * v[0]) +
           (v[4] * v[4] + v[5] * v[5]) * (v[0] * v[3] - v[1] * v[2]);
};

}  // namespace

int exact_side(Point a, Point b, Point p) {
    return exact_sign(std::array{b.x - a.x, b.y - a.y, p.x - a.x, p.y - a.y}, 30,
                      [](const auto& v) { return v[0] * v[3] - v[1] * v[2]; });
}

bool in_circle(Point a, Point b, Point c, Point p) {
    const std::array offsets{a.x - p.x, a.y - p.y, b.x - p.x, b.y - p.y, c.x - p.x, c.y - p.y};
    const double estimate = circle_determinant(offsets);
    const double aa = squared_length(a - p);
    const double bb = squared_length(b - p);
    const double cc = squared_length(c - p);
    if (abs(estimate) > (aa * bb + bb * cc + cc * aa) * 0x1p-48) return estimate > 0;
    if (const int sign = exact_sign(offsets, 14, circle_determinant); sign != 0) return sign > 0;

    // The last of the four points counts as a trifle outside the circle of the others.
    Point last = p;
    for (const Point corner : {a, b, c}) {
        if (precedes(last, corner)) last = corner;
    }
    if (last == p) return false;
    return side_of(last == a ? p : a, last == b ? p : b, last == c ? p : c) > 0;
}

}  // namespace veer::detail::planner
