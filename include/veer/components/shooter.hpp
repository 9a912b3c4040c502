#pragma once

// A shoot-'em-up: who moves how, who shoots what, and who comes when. See docs/shooter.md.

#include <optional>
#include <string_view>

#include "veer/entity.hpp"
#include "veer/list.hpp"
#include "veer/monster.hpp"
#include "veer/query.hpp"
#include "veer/shooting.hpp"
#include "veer/value.hpp"

namespace veer {

/// Moves the entity along a path, in place of an Agent and through colliders. A Boundary that contains
/// or wraps holds it. After an edit of its position or its path, the path goes on from where it is.
struct MovementPattern {
    static constexpr std::string_view type_name = "MovementPattern";
    PatternKind pattern = PatternKind::linear;
    Vec3 direction = {-1, 0, 0};
    float speed = 100;       ///< Along its line, or toward its target.
    float amplitude = 50;    ///< The greatest distance from its line.
    float frequency = 0.5F;  ///< Swings a second.
    float phase = 0;         ///< Radians into the swing at its start.
    Target target;           ///< For `follow`. While there is none, that of its MonsterAI.
};

/// A ball that missiles hit and that the other team touches. At no health the entity is destroyed.
/// Emits ContactBegan, ContactEnded and EntityDestroyed.
struct Hitbox {
    static constexpr std::string_view type_name = "Hitbox";
    std::optional<float> radius;  ///< None: its Agent's or its shape's, else 0.5.
    float health = 100;
    Team team = Team::monster;  ///< Also the team of the missiles that it fires.
    float contact_damage = 0;   ///< The health a second that it takes from each enemy that it touches.
    float graze_radius = 0;     ///< A missile that comes this near its center emits MissileGrazed.
};

/// The missiles that a monster fires.
struct MissileSettings {
    float damage = 10;
    float speed = 200;
    Vec3 direction = {-1, 0, 0};  ///< Used without a target, and when aiming forward.
    double lifetime = 3;          ///< Seconds.
    float radius = 0;
    float turn_rate = 0;         ///< Radians a second at which it homes on the target; 0 flies straight.
    float acceleration = 0;      ///< Along its way, a second squared. One that slows comes to rest.
    float angular_velocity = 0;  ///< Radians a second by which its way turns toward its side.
    bool stops_at_solids = false;
};

/// Picks a target and shoots. Emits TargetChanged and MissileSpawned.
struct MonsterAI {
    static constexpr std::string_view type_name = "MonsterAI";
    double shoot_interval = 0;     ///< Seconds between shots; 0 never shoots.
    double shoot_cooldown = 0;     ///< Seconds until the next shot. The world counts it down.
    Target target;                 ///< Aimed at while it exists.
    Name target_tag;               ///< Otherwise, the nearest entity with this tag.
    float retarget_margin = 0.1F;  ///< Another must be nearer by more than this distance.
    Aim aim = Aim::direct;
    Vec3 muzzle_offset = {20, 0, 0};
    MissileSettings missile;
    Volley volley;
    int burst_count = 1;          ///< Volleys a shot.
    double burst_interval = 0.1;  ///< Seconds between those. A burst must end before the next shot.

    bool has_target = false;   ///< Written by the world.
    EntityRef current_target;  ///< Written by the world: a handle, or empty.
};

/// What Command::fire() shoots. An entity without one fires as with the defaults.
struct Weapon {
    static constexpr std::string_view type_name = "Weapon";
    Vec3 direction = {1, 0, 0};
    Vec3 muzzle_offset = {20, 0, 0};
    float damage = 10;
    float speed = 200;
    double lifetime = 3;  ///< Seconds.
    float radius = 0;
    float turn_rate = 0;  ///< Radians a second; 0 flies straight.
    Name target_tag;      ///< A missile homes on the one so tagged that is nearest when it is fired.
    Volley volley;
    float acceleration = 0;      ///< Along its way, a second squared. One that slows comes to rest.
    float angular_velocity = 0;  ///< Radians a second by which its way turns toward its side.
    bool stops_at_solids = false;
};

/// Flies until it hits a Hitbox of the other team or its lifetime ends. Emits MissileHit or MissileExpired.
/// An edit of its position or velocity starts a new flight from there; its age runs on.
struct Missile {
    static constexpr std::string_view type_name = "Missile";
    Vec3 velocity;
    EntityRef owner;  ///< Never hit.
    bool from_player = false;
    float damage = 10;
    double lifetime = 3;  ///< Seconds from its spawn.
    float radius = 0;
    float turn_rate = 0;  ///< Radians a second at which it homes on `target`, while that exists.
    Target target;
    float acceleration = 0;      ///< Along its way, a second squared. One that slows comes to rest.
    float angular_velocity = 0;  ///< Radians a second by which its way turns toward its side.
    bool stops_at_solids = false;
};

/// What a script's times and speeds are counted in.
enum class TimeUnit : int {
    second,
    tick,  ///< As in BulletML: times are cut down to whole ticks, and speeds are units a tick.
};

/// Plays a script of shots, on a shooter or on a missile. See docs/bullets.md.
struct BulletPattern {
    static constexpr std::string_view type_name = "BulletPattern";
    List<char> script;  ///< From bullet_script(). A new one starts from its beginning.
    double rank = 0.5;  ///< The script's `$rank`.
    TimeUnit time_unit = TimeUnit::second;
    Target target;    ///< Aimed at while it exists.
    Name target_tag;  ///< Otherwise, the nearest entity with this tag.
    Vec3 muzzle_offset;
    MissileSettings missile;  ///< Its direction is the shooter's, and the aim without a target.
    bool enabled = true;      ///< While it is off, its time stands still.
};

/// A script, as a scene writes it, in the form that BulletPattern keeps. Fails as storing it would.
VEER_API Result<List<char>> bullet_script(const Value& script) noexcept;

/// One stage of a boss.
struct BossPhase {
    float health = 0;  ///< It begins at this health or less.
    Name prefab;  ///< Its MonsterAI, BulletPattern, MovementPattern and MeshPrimitive replace the boss's.
};

/// Changes how the entity fights as its Hitbox loses health. Emits PhaseChanged.
struct Boss {
    static constexpr std::string_view type_name = "Boss";
    List<BossPhase> phases;  ///< By falling health.
    int phase = 0;           ///< Written by the world: how many have begun.
};

/// Copies of a prefab that come together.
struct Wave {
    Name prefab;
    int count = 1;
    WaveFormation formation = WaveFormation::line;
    float spacing = 40;
    Vec3 offset;                  ///< From the spawner to the middle of the front rank.
    std::optional<double> time;   ///< Seconds after the spawner began. None: when the last wave is gone.
    double delay = 0;             ///< Seconds to wait after that.
    float first_shot_spread = 0;  ///< Each one's first shot is later by a seeded time up to this, in seconds.
    double interval = 0;          ///< Seconds from one member's entry to the next.
    std::optional<float> boss_health;  ///< In place of `time`: due when a boss has this health or less.
};

/// Sends its waves in order. Emits WaveStarted.
struct Spawner {
    static constexpr std::string_view type_name = "Spawner";
    List<Wave> waves;
    bool enabled = true;  ///< While it is off, its time stands still.

    int waves_started = 0;  ///< Written by the world.
    int survivors = 0;      ///< Written by the world: how many of the latest wave are left.
    int alive = 0;          ///< Written by the world: how many of all its waves are left.
};

/// Whatever is outside this box and moves away from it is removed. With several, outside all of them.
struct PlayArea {
    static constexpr std::string_view type_name = "PlayArea";
    Vec3 min = {-1000, -1000, -1000};
    Vec3 max = {1000, 1000, 1000};
};

}  // namespace veer
