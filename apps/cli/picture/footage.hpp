#pragma once

// What a picture needs of a run. Nothing can be drawn until the run is over, since the view must fit it all.

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "picture/groups.hpp"
#include "picture/routes.hpp"
#include "veer/components.hpp"

namespace veer::cli {

struct Pose {
    std::uint64_t tick = 0;
    Vec3 position;
    Vec3 forward;
    bool jumped = false;  ///< It was wrapped or put here since the last pose, so its trail breaks.
};

/// An entity that is drawn.
struct Actor {
    std::string id;
    std::size_t group = 0;
    Role role = Role::agent;
    Color color;
    std::optional<MeshPrimitive> mesh;
    Vec3 rotation;
    double radius = 0;  ///< Roughly, in the plane of the view.
    std::uint64_t trail_ticks = 0;
    std::uint64_t gone_tick = std::numeric_limits<std::uint64_t>::max();  ///< The first without it.
    std::vector<Pose> poses;  ///< In order of time. One holds until the next.

    /// The pose that holds at `tick`, or null if the actor is not there then.
    const Pose* pose_at(std::uint64_t tick) const;
};

/// Where an event took place.
struct Mark {
    enum class Kind { goal, arrival, harm };

    Kind kind = Kind::goal;
    std::uint64_t tick = 0;
    Vec3 position;
};

/// A wall, for as long as it stood unchanged.
struct StandingWall {
    Entity entity;
    Wall wall;
    std::uint64_t first_tick = 0;
    std::uint64_t last_tick = 0;
};

struct Footage {
    WorldSettings settings;
    std::vector<std::uint64_t> frames;  ///< The ticks to draw: one for a still.
    std::vector<Group> groups;
    std::vector<Actor> actors;
    std::vector<Routes> routes;  ///< In order of time. One holds until the next.
    std::vector<StandingWall> walls;
    std::vector<Mark> marks;
    bool overflowed = false;  ///< Some newcomers were left out, beyond what the groups' strides say.

    bool is_animated() const { return frames.size() > 1; }
};

}  // namespace veer::cli
