#pragma once

#include "veer/entity.hpp"
#include "veer/monster.hpp"

namespace veer {

/// The missiles that a shooter fires.
struct MissileSettings {
    float damage = 10;
    float speed = 200;
    Vec3 direction = {-1, 0, 0};  ///< Used without a target, and when aiming forward.
    double lifetime = 3;          ///< Seconds.
};

/// Picks a target and shoots. Emits TargetChanged and MissileSpawned.
struct MonsterAI {
    double shoot_interval = 0;     ///< Seconds between shots; 0 never shoots.
    double shoot_cooldown = 0;     ///< Seconds until the next shot. The world counts it down.
    Target target;                 ///< Aimed at while it exists.
    Name target_tag;               ///< Otherwise, the nearest entity with this tag.
    float retarget_margin = 0.1F;  ///< Another must be nearer by more than this distance.
    Aim aim = Aim::direct;
    Vec3 muzzle_offset = {20, 0, 0};
    MissileSettings missile;

    bool has_target = false;   ///< Written by the world.
    EntityRef current_target;  ///< Written by the world: a handle, or empty.
};

/// Flies straight at the entity's velocity until its lifetime ends. Emits MissileExpired.
struct Missile {
    Vec3 velocity;
    EntityRef owner;
    bool from_player = false;
    float damage = 10;
    double lifetime = 3;  ///< Seconds from its spawn.
};

}  // namespace veer
