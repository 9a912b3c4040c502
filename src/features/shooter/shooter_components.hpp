#pragma once

// What the components of a shoot-'em-up remember between steps.

#include <cstdint>
#include <string_view>

#include "features/shooter/monster.hpp"
#include "veer/components/shooter.hpp"
#include "world/catalog.hpp"

namespace veer {

/// Marks a monster as one of a spawner's wave.
struct WaveMember {
    static constexpr std::string_view type_name = "WaveMember";
    EntityRef spawner;
    int wave = 0;  ///< Counted from 1.
};

/// The hitboxes that a missile has grazed.
struct Grazes {
    static constexpr std::string_view type_name = "Grazes";
    List<EntityRef> targets;
};

namespace detail {

extern const Record missile_settings_record;

/// The most missiles in flight at once.
inline constexpr std::uint32_t most_missiles = 1'000'000;

/// The most missiles that one step fires.
inline constexpr std::int64_t most_shots_a_step = 100'000;

template <>
struct StateOf<MovementPattern> {
    // The point of its line that it is abreast of. In double, so that small steps add up far from the origin.
    double line_x = 0;
    double line_y = 0;
    double line_z = 0;
    double cycles = 0;  ///< How far the present swing has come, from 0 to 1.

    Vec3d line() const { return {line_x, line_y, line_z}; }
};

template <>
struct StateOf<MonsterAI> {
    std::int64_t volleys_fired = 0;
    std::int64_t burst_left = 0;
    double burst_cooldown = 0;
};

template <>
struct StateOf<Weapon> {
    std::int64_t volleys_fired = 0;
};

/// A missile flies in legs, each a closed form of its origin, velocity and ticks.
template <>
struct StateOf<Missile> {
    Vec3 leg_origin;
    Vec3 leg_velocity;
    std::int64_t leg_ticks = 0;
    std::int64_t ticks_flown = 0;  ///< On all legs.
};

template <>
struct StateOf<BulletPattern> {
    std::int64_t script = 0;   ///< Script::digest of the one that is under way.
    int sleep = 0;             ///< It next acts when this has been counted down to 0.
    bool is_steering = false;  ///< It has changed the velocity in this tick, and will in the next.
    bool has_ended = false;
    List<double> memory;  ///< ScriptRunner's.
};

/// A wave with an interval, of which some members are still to come.
struct EnteringWave {
    int wave = 1;
    int entered = 0;
    std::int64_t began = 0;  ///< The spawner's age then.
};

template <>
struct StateOf<Spawner> {
    std::int64_t ticks = 0;            ///< Its age while enabled.
    std::int64_t ticks_waited = 0;     ///< Since the latest wave was gone.
    std::int64_t ticks_boss_weak = 0;  ///< Since the boss's health fell to that of the next wave.
    bool has_seen_boss = false;        ///< At any time while it was enabled.
    List<EnteringWave> entering;
};

}  // namespace detail
}  // namespace veer
