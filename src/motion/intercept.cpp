// With offset r, target velocity v and speed s, the time t solves a t^2 + 2 b t + c = 0, where
// a = v.v - s^2, b = r.v and c = r.r. Lengths and speeds are first scaled to about 1 by powers of two, and
// the sums that may cancel are taken in double-double, since their signs decide whether a solution exists.

#include "motion/intercept.hpp"

#include "math/extended.hpp"

namespace veer::detail {
namespace {

/// A positive number left as a quotient, since dividing might overflow.
struct Quotient {
    double numerator;
    double denominator;
};

/// The root of b^2 - a c, written as s^2 c - |r x v|^2 so that a head-on target is never missed by rounding.
std::optional<double> discriminant_root(Vec3d r, Vec3d v, double speed, DoubleDouble c) {
    const DoubleDouble miss[] = {minus(exact_product(r.y, v.z), exact_product(r.z, v.y)),
                                 minus(exact_product(r.z, v.x), exact_product(r.x, v.z)),
                                 minus(exact_product(r.x, v.y), exact_product(r.y, v.x))};

    // Both terms may be tiny, and must not vanish when squared.
    const int exponent =
        exponent_of(max(speed, largest_component(Vec3d{miss[0].high, miss[1].high, miss[2].high})));
    const double scaled_speed = times_power_of_two(speed, -exponent);
    DoubleDouble discriminant = times(exact_product(scaled_speed, scaled_speed), c);
    for (const DoubleDouble part : miss) {
        const DoubleDouble scaled{times_power_of_two(part.high, -exponent),
                                  times_power_of_two(part.low, -exponent)};
        discriminant = minus(discriminant, times(scaled, scaled));
    }
    if (discriminant.high < 0) return std::nullopt;
    return times_power_of_two(sqrt(discriminant.high), exponent);
}

/// The least positive root, each time in the form that subtracts no like numbers.
std::optional<Quotient> earliest_time(Vec3d r, Vec3d v, double speed) {
    const double a = precise_dot(v, v, exact_product(-speed, speed)).high;
    const double b = precise_dot(r, v).high;
    const DoubleDouble c = precise_dot(r, r);
    if (a < 0) {
        const double root = sqrt(b * b - a * c.high);
        return b > 0 ? Quotient{b + root, -a} : Quotient{c.high, root - b};
    }

    // A target that is no slower can be met only while it approaches.
    if (b >= 0) return std::nullopt;
    const std::optional<double> root = a == 0 ? -b : discriminant_root(r, v, speed, c);
    if (!root) return std::nullopt;
    return Quotient{c.high, *root - b};
}

}  // namespace

std::optional<Interception<Vec3d>> find_interception(Vec3d origin, double speed, Vec3d target_position,
                                                     Vec3d target_velocity) noexcept {
    if (origin == target_position) return Interception<Vec3d>{0, {}};
    const bool halved = !is_finite(target_position - origin);
    const Vec3d offset = halved ? target_position * 0.5 - origin * 0.5 : target_position - origin;

    const int length_exponent = exponent_of(largest_component(offset));
    const int speed_exponent = exponent_of(max(speed, largest_component(target_velocity)));
    const Vec3d r = times_power_of_two(offset, -length_exponent);
    const Vec3d v = times_power_of_two(target_velocity, -speed_exponent);
    const std::optional<Quotient> time = earliest_time(r, v, times_power_of_two(speed, -speed_exponent));
    if (!time) return std::nullopt;

    const int denominator_exponent = exponent_of(time->denominator);
    const double quotient = time->numerator / times_power_of_two(time->denominator, -denominator_exponent);
    const int time_exponent = length_exponent + (halved ? 1 : 0) - speed_exponent - denominator_exponent;
    return Interception<Vec3d>{times_power_of_two(quotient, time_exponent),
                               unit(r * time->denominator + v * time->numerator)};
}

}  // namespace veer::detail
