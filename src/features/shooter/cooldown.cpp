// Time is counted in whole quanta, so that it adds up exactly, and is stored as seconds in a double,
// which holds a count of quanta exactly for over six hours.
#include "features/shooter/monster.hpp"
#include "math/check.hpp"

namespace veer {
namespace {

/// 2^9 * 3^2 * 5^5 * 7^2 * 11 * 13: five decimals are whole, as are the steps of the usual tick rates.
constexpr double quanta_per_second = 705'600'000.0 * 11 * 13;

constexpr double shortest_interval = 1e-6;

/// The whole number that `quanta` is but for the rounding of doubles, if there is one.
std::optional<std::int64_t> as_whole(double quanta) noexcept {
    const double nearest = detail::floor(quanta + 0.5);
    if (detail::abs(quanta - nearest) > 5e-16 * quanta) return std::nullopt;
    return static_cast<std::int64_t>(nearest);
}

/// If `value` is a float: the first convergent of its continued fraction that rounds to it, such as
/// 1/10 for 0.1f. Otherwise `value`.
double intended_fraction(double value) noexcept {
    if (static_cast<float>(value) != value) return value;
    Vec2d previous{0, 1};  // Numerator and denominator.
    Vec2d current{1, 0};
    for (double rest = value; rest < 1e9;) {
        const double term = detail::floor(rest);
        const Vec2d next = current * term + previous;
        previous = current;
        current = next;
        const double fraction = current.x / current.y;
        if (static_cast<float>(fraction) == value) return fraction;
        if (rest == term || current.y > 1e6) break;
        rest = 1 / (rest - term);
    }
    return value;
}

/// Steps round up and waits round down, so that a shot that is due exactly on a tick is never late.
enum class Rounding : int { down, up };

std::int64_t to_quanta(double seconds, Rounding rounding) noexcept {
    seconds = detail::min(seconds, max_cooldown_seconds);
    if (const auto whole = as_whole(seconds * quanta_per_second)) return *whole;
    const double quanta = intended_fraction(seconds) * quanta_per_second;
    if (const auto whole = as_whole(quanta)) return *whole;
    const auto below = static_cast<std::int64_t>(quanta);
    return rounding == Rounding::up || below == 0 ? below + 1 : below;
}

}  // namespace

CooldownStep detail::advance_cooldown(double cooldown, double interval, double dt) noexcept {
    std::int64_t remaining = to_quanta(cooldown, Rounding::down);
    // A shot leaves the cooldown above 0, so 0 means that the weapon was ready before this step.
    if (remaining > 0) remaining -= to_quanta(dt, Rounding::up);
    std::int64_t shots = 0;
    if (remaining <= 0) {
        const std::int64_t period = to_quanta(interval, Rounding::down);
        if (period == 0) return {};
        shots = -remaining / period + 1;
        remaining += shots * period;
    }
    return {shots, static_cast<double>(remaining) / quanta_per_second};
}

detail::BurstStep detail::advance_burst(BurstStep burst, std::int64_t shots, int count, double interval,
                                        double dt) noexcept {
    if (shots > 0) {
        return {.left = count - 1,
                .cooldown = count > 1 ? interval : 0,
                .volleys = burst.left + (shots - 1) * count + 1};
    }
    if (burst.left == 0) return {};
    const CooldownStep step = advance_cooldown(burst.cooldown, interval, dt);
    const std::int64_t volleys = min(step.shots, burst.left);
    return {.left = burst.left - volleys, .cooldown = step.cooldown, .volleys = volleys};
}

Result<CooldownStep> step_cooldown(double cooldown, double interval, double dt) noexcept {
    VEER_TRY(detail::check_in_range("cooldown", cooldown, 0, max_cooldown_seconds));
    VEER_TRY(detail::check_in_range("interval", interval, 0, max_cooldown_seconds));
    VEER_TRY(detail::check_in_range("dt", dt, 0, max_cooldown_seconds));
    if (interval > 0 && static_cast<float>(interval) < static_cast<float>(shortest_interval)) {
        return Error(ErrorCode::invalid_argument, "interval", "must be 0 or at least a microsecond");
    }
    return detail::advance_cooldown(cooldown, interval, dt);
}

}  // namespace veer
