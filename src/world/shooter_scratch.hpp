#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "spatial/collider_set.hpp"
#include "veer/entity.hpp"

namespace veer::detail {

/// The working memory of the shoot-'em-up's systems. Nothing in it outlasts a step.
struct ShooterScratch {
    /// A `fire` command, which is carried out once the entity has moved.
    struct Trigger {
        Entity entity;
        std::optional<Vec3> direction;
    };

    /// An entity that has something to do in this step.
    struct Turn {
        std::uint64_t key = 0;
        std::uint32_t slot = 0;
        std::int64_t volleys = 0;
    };

    struct Move {
        std::uint32_t slot = 0;
        Vec3 position;
    };

    struct Strike {
        std::uint32_t target = 0;
        float damage = 0;
    };

    std::int64_t shots_left = 0;  ///< The missiles that this step may still fire.
    std::vector<Trigger> triggers;
    std::vector<Turn> turns;
    std::vector<Move> moves;
    std::vector<Strike> strikes;
    std::vector<Aabb> areas;
    std::array<ColliderSet, 2> hitboxes;  ///< By team: a ball around each one's move.
};

}  // namespace veer::detail
