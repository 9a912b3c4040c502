#pragma once

// Asking a world who is where. See docs/combat.md.

#include <cstdint>
#include <optional>
#include <string_view>

#include "veer/entity.hpp"
#include "veer/vec.hpp"

namespace veer {

/// The side of a Hitbox or a missile. Each harms only the other team.
enum class Team : int { monster, player };

/// Finds the entities with a position that meet every condition that is given. An entity is a ball: that of
/// its Hitbox or missile, else that with which it moves. In a plane the third coordinate does not count.
struct Query {
    Vec3 center;                  ///< Distances are measured from here.
    std::optional<float> radius;  ///< It touches this ball around `center`.

    std::optional<Vec3> direction;  ///< It touches the cone from `center` that opens this way.
    float arc = 1.5707964F;         ///< Radians from one side of that cone to the other.

    std::optional<Vec3> min;  ///< It touches the box with these corners.
    std::optional<Vec3> max;

    std::optional<Vec3>
        to;  ///< A cast: the ball, or else a ray, touches it on its way from `center` to here.

    std::uint32_t nearest = 0;  ///< It is among so many nearest. 0: no limit.

    Name tag;
    std::optional<Team> team;
    std::string_view component;  ///< By its name in scenes.
    Entity ignored;              ///< Never found: the one who asks, say.

    bool as_points = false;  ///< Entities count by their positions alone.
};

/// An entity that a Query has found.
struct Found {
    Entity entity;
    float distance = 0;  ///< From `center` to its position; for a cast, how far that goes until it touches.

    friend bool operator==(const Found&, const Found&) = default;
};

}  // namespace veer
