#pragma once

#include <string_view>
#include <variant>

#include "veer/api.h"
#include "veer/entity.hpp"
#include "veer/fields.hpp"
#include "veer/goal_seek.hpp"
#include "veer/vec.hpp"

namespace veer {

/// On every tick on which a goal seeker produces a force.
struct SteeringComputed {
    static constexpr std::string_view type_name = "aiGoalSeek.steeringComputed";
    Identity entity;
    Vec3 force;  ///< A unit vector in the ground plane.
    float weight = 1;
    GoalSeekMode mode = GoalSeekMode::idle;
    Identity chosen_target;
};

/// On the tick on which a goal seeker begins to push.
struct PushingStarted {
    static constexpr std::string_view type_name = "aiGoalSeek.pushing.started";
    Identity entity;
    Identity chosen_target;
};

/// A ball's center entered a goal.
struct GoalScored {
    static constexpr std::string_view type_name = "goal.scored";
    Identity goal;
    Identity ball;
    Identity last_touched_by;
};

/// An agent came to rest at the end of its order, or in the crowd around that.
struct AgentArrived {
    static constexpr std::string_view type_name = "agent.arrived";
    Identity entity;
};

/// An agent cannot get to the end of its order, and has come to rest as near as it can.
struct AgentUnreachable {
    static constexpr std::string_view type_name = "agent.unreachable";
    Identity entity;
};

/// An agent with CrowdAvoidance wants to move and has made no headway for two seconds.
struct AgentStuck {
    static constexpr std::string_view type_name = "agent.stuck";
    Identity entity;
};

/// A monster took a target, switched or, with an empty `target`, lost it.
struct TargetChanged {
    static constexpr std::string_view type_name = "monster.targetChanged";
    Identity entity;
    Identity target;
};

/// The missile first moves on the next tick.
struct MissileSpawned {
    static constexpr std::string_view type_name = "missile.spawned";
    Identity entity;
    Identity owner;
    Vec3 position;
    Vec3 velocity;
    float damage = 0;
    double lifetime = 0;  ///< Seconds.
    bool from_player = false;
};

/// The missile's lifetime or script ended it, or it left the play area or met a solid, and it is gone.
struct MissileExpired {
    static constexpr std::string_view type_name = "missile.expired";
    Identity entity;
};

/// A step removed an entity other than a missile.
struct EntityDestroyed {
    static constexpr std::string_view type_name = "entity.destroyed";
    Identity entity;
};

/// The missile dealt its damage, and is gone.
struct MissileHit {
    static constexpr std::string_view type_name = "missile.hit";
    Identity entity;
    Identity target;
    float damage = 0;
};

/// Two hitboxes of different teams have come to touch.
struct ContactBegan {
    static constexpr std::string_view type_name = "contact.began";
    Identity entity;  ///< Of the team `player`.
    Identity other;
};

/// They have parted, or one of them is gone.
struct ContactEnded {
    static constexpr std::string_view type_name = "contact.ended";
    Identity entity;  ///< As when it began.
    Identity other;
};

/// The missile came within a Hitbox's graze radius. Once for each missile and target.
struct MissileGrazed {
    static constexpr std::string_view type_name = "missile.grazed";
    Identity entity;
    Identity target;
};

/// A Spawner sent a wave.
struct WaveStarted {
    static constexpr std::string_view type_name = "wave.started";
    Identity entity;
    int wave = 0;   ///< Counted from 1.
    int count = 0;  ///< The monsters that came, or will with an interval.
};

/// A Boss's health fell to one of its phases.
struct PhaseChanged {
    static constexpr std::string_view type_name = "boss.phaseChanged";
    Identity entity;
    int phase = 0;  ///< Counted from 1.
};

/// One of the events that a game has registered. Read it with event_if().
struct GameEvent {
    static constexpr std::size_t capacity = 96;  ///< In bytes.

    const Record* record = nullptr;  ///< Lives as long as its registry, or a world that was made with that.
    alignas(8) std::byte payload[capacity] = {};
};

/// Something that happened in a step. Test for a kind with event_if(); later releases add kinds.
using Event =
    std::variant<SteeringComputed, PushingStarted, GoalScored, AgentArrived, TargetChanged, MissileSpawned,
                 MissileExpired, EntityDestroyed, MissileHit, WaveStarted, PhaseChanged, AgentStuck,
                 AgentUnreachable, ContactBegan, ContactEnded, MissileGrazed, GameEvent>;

/// The event's name in scenes and logs, such as "goal.scored".
VEER_API std::string_view event_name(const Event& event) noexcept;

/// The event as a `Kind`, Veer's or the game's. Null if it is of another kind.
template <class Kind>
const Kind* event_if(const Event& event) noexcept {
    if constexpr (std::is_constructible_v<Event, std::in_place_type_t<Kind>>) {
        return std::get_if<Kind>(&event);
    } else {
        const GameEvent* own = std::get_if<GameEvent>(&event);
        if (own == nullptr || !detail::describes(*own->record, detail::type_of<Kind>)) return nullptr;
        return std::launder(reinterpret_cast<const Kind*>(own->payload));
    }
}

}  // namespace veer
