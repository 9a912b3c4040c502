#pragma once

// What messages say, apart from how they spell it. Ticks are signed here, so that they subtract safely.

#include <cstddef>
#include <cstdint>
#include <string>
#include <variant>

#include "features/shooter/curve.hpp"
#include "veer/components/shooter.hpp"

namespace veer::detail::wire {

enum class Kind : std::uint8_t {
    welcome,  ///< The whole state.
    changes,  ///< What one tick added, altered and removed.
    poses,    ///< Where things that move freely are.
};

struct Header {
    Kind kind = Kind::changes;
    std::uint64_t sequence = 0;  ///< How many `changes` there have been, through `tick`.
    std::int64_t tick = 0;

    // A welcome's alone.
    double tick_rate = 0;
    std::uint64_t last_missile = 0;  ///< The highest id so far.
};

/// Server and replica keep a table of this many styles, so that a launch need only give an index.
inline constexpr std::size_t style_count = 128;

/// What many missiles have in common.
struct Style {
    float damage = 0;
    float radius = 0;
    std::int64_t ticks_to_live = 1;
    bool from_player = false;
    bool homes = false;  ///< Or a script steers it.
    Curve curve;
    bool turns_in_xy = false;  ///< Of a curve; otherwise about the axis y.

    friend bool operator==(const Style&, const Style&) = default;
};

/// A stretch of flight, straight or along its style's curve.
struct Leg {
    Vec3 origin;
    Vec3 velocity;
    std::int64_t start_tick = 0;

    friend bool operator==(const Leg&, const Leg&) = default;
};

/// All that is known of a missile.
struct Flight {
    std::uint64_t owner = 0;
    Style style;
    Leg leg;
    std::int64_t end_tick = 0;  ///< The first at which it is gone.
};

struct StyleRecord {
    std::uint8_t index = 0;
    Style style;
};

/// A missile that was fired on this tick. It takes the next id, and lives as long as its style says.
struct LaunchRecord {
    std::uint8_t style = 0;
    std::uint64_t owner = 0;
    Leg leg;
};

/// A missile that is under way: in a welcome, made by the host, or edited.
struct MissileRecord {
    std::uint64_t id = 0;
    LaunchRecord launch;
    std::int64_t end_tick = 0;
};

struct HitRecord {
    std::uint64_t missile = 0;
    std::uint64_t body = 0;
    float damage = 0;
};

/// A missile that went before its time without a hit.
struct MissileGoneRecord {
    std::uint64_t id = 0;
};

struct BodyRecord {
    std::uint64_t id = 0;
    std::string name;
    Team team = Team::monster;
    float radius = 0;
    Vec3 position;
};

struct BodyGoneRecord {
    std::uint64_t id = 0;
};

struct PositionRecord {
    std::uint64_t id = 0;
    Vec3 position;
};

/// The present leg of a homing missile.
struct CourseRecord {
    std::uint64_t id = 0;
    Leg leg;
};

/// The index is the record's tag on the wire. The last two stand in poses, and the others never do.
using Record = std::variant<StyleRecord, LaunchRecord, MissileRecord, HitRecord, MissileGoneRecord,
                            BodyRecord, BodyGoneRecord, PositionRecord, CourseRecord>;

}  // namespace veer::detail::wire
