#pragma once

// A missile's flight, as the world and a replica both reckon it.

#include "features/shooter/curve.hpp"
#include "features/shooter/shooter_components.hpp"
#include "features/shooter/shooting.hpp"
#include "world/solids/geometry.hpp"

namespace veer::detail {

/// The number of whole ticks that make up `seconds`. The slack forgives a float such as 0.1F, which lies
/// just above 0.1, and is never as much as a tick.
inline std::int64_t ticks_in(double seconds, double tick_rate) {
    const double ticks = seconds * tick_rate;
    return -static_cast<std::int64_t>(floor(min(ticks * 1e-7, 0.25) - ticks));
}

/// The number of steps in which a missile flies. It is gone after the last.
inline std::int64_t ticks_to_live(const Missile& missile, double tick_rate) {
    return max(ticks_in(missile.lifetime, tick_rate), 1);
}

/// Where a straight leg leads in `ticks` of `dt` seconds.
inline Vec3 position_on_leg(Vec3 origin, Vec3 velocity, double ticks, double dt) {
    return ticks == 0 ? origin : within_world(after_flight(origin, velocity, ticks * dt));
}

/// Starts a new leg if the missile is not where, or not as fast as, its leg has it: it is new, has homed
/// or was edited.
inline void match_leg(StateOf<Missile>& flight, Vec3 position, Vec3 velocity, double dt) {
    const auto ticks = static_cast<double>(flight.leg_ticks);
    if (velocity == flight.leg_velocity &&
        position == position_on_leg(flight.leg_origin, velocity, ticks, dt)) {
        return;
    }
    flight = {
        .leg_origin = position, .leg_velocity = within_world(velocity), .ticks_flown = flight.ticks_flown};
}

inline Curve curve_of(const Missile& missile) {
    return {missile.acceleration + 0.0F, missile.angular_velocity + 0.0F};  // No minus zero.
}

/// The same for a curved leg, given the point that it has come to. From rest it starts along `forward`.
inline void match_curve(StateOf<Missile>& flight, const CurvePoint& point, Curve curve, Vec3 position,
                        Vec3 velocity, const Vec3& forward) {
    const bool must_start =
        curve.acceleration > 0 && dot(velocity, velocity) < least_curve_speed * least_curve_speed / 2;
    if (!must_start && position == point.position && velocity == point.velocity) return;
    flight = {.leg_origin = position,
              .leg_velocity = must_start ? forward * least_curve_speed : velocity,
              .ticks_flown = flight.ticks_flown};
}

inline float hitbox_radius(const Simulation& simulation, std::uint32_t slot) {
    const std::optional<float> radius = simulation.entities.find<Hitbox>(slot)->radius;
    return radius ? *radius : radius_of(simulation, slot);
}

}  // namespace veer::detail
