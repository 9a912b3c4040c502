#include "veer/events.hpp"

#include "reflect/table.hpp"
#include "reflect/writer.hpp"
#include "world/access.hpp"

namespace veer {
namespace detail {
namespace {

constexpr std::string_view modes[] = {"idle", "reposition", "approach", "push"};

constexpr Field steering_computed[] = {
    field<&SteeringComputed::entity>("entityId", "The goal seeker."),
    field<&SteeringComputed::force>("force", "A unit vector in the ground plane."),
    field<&SteeringComputed::weight>("weight", "The component's weight, for a blender."),
    field<&SteeringComputed::mode>("mode", "What it is doing.").one_of(modes),
    field<&SteeringComputed::chosen_target>("chosenTargetId", "The goal that it plays for."),
};

constexpr Field pushing_started[] = {
    field<&PushingStarted::entity>("entityId", "The goal seeker."),
    field<&PushingStarted::chosen_target>("chosenTargetId", "The goal that it plays for."),
};

constexpr Field goal_scored[] = {
    field<&GoalScored::goal>("goalId", "The goal."),
    field<&GoalScored::ball>("ballId", "The ball."),
    field<&GoalScored::last_touched_by>("lastTouchedBy", "Who pushed it last, if anyone."),
};

constexpr Field agent_arrived[] = {field<&AgentArrived::entity>("entityId", "The agent.")};
constexpr Field agent_stuck[] = {field<&AgentStuck::entity>("entityId", "The agent.")};

constexpr Field target_changed[] = {
    field<&TargetChanged::entity>("entityId", "The monster."),
    field<&TargetChanged::target>("targetId", "Its new target, if it has one."),
};

constexpr Field missile_spawned[] = {
    field<&MissileSpawned::entity>("entityId", "The missile."),
    field<&MissileSpawned::owner>("ownerId", "Who fired it."),
    field<&MissileSpawned::position>("position", "Where it starts.").in("units"),
    field<&MissileSpawned::velocity>("velocity", "How it flies.").in("units/s"),
    field<&MissileSpawned::damage>("damage", "What a hit takes."),
    field<&MissileSpawned::lifetime>("lifetime", "How long it flies.").in("s"),
    field<&MissileSpawned::from_player>("fromPlayer", "Whether a player fired it."),
};

constexpr Field missile_expired[] = {field<&MissileExpired::entity>("entityId", "The missile.")};
constexpr Field entity_destroyed[] = {field<&EntityDestroyed::entity>("entityId", "The entity.")};

constexpr Field missile_hit[] = {
    field<&MissileHit::entity>("entityId", "The missile."),
    field<&MissileHit::target>("targetId", "What it hit."),
    field<&MissileHit::damage>("damage", "The missile's damage."),
};

constexpr Field wave_started[] = {
    field<&WaveStarted::entity>("entityId", "The spawner."),
    field<&WaveStarted::wave>("wave", "Which wave, counted from 1."),
    field<&WaveStarted::count>("count", "How many monsters came."),
};

constexpr Field phase_changed[] = {
    field<&PhaseChanged::entity>("entityId", "The boss."),
    field<&PhaseChanged::phase>("phase", "Which phase began, counted from 1."),
};

/// Puts each record at its event's index in the variant.
class EventTable {
public:
    template <class Kind>
    constexpr void add(std::string_view name, std::string_view help, std::span<const Field> fields) {
        records[Event(Kind{}).index()] = record<Kind>(name, help, fields);
    }

    std::array<Record, std::variant_size_v<Event>> records;
};

constexpr EventTable table = [] {
    EventTable all;
    all.add<SteeringComputed>("aiGoalSeek.steeringComputed", "A goal seeker produced a force.",
                              steering_computed);
    all.add<PushingStarted>("aiGoalSeek.pushing.started", "A goal seeker began to push.", pushing_started);
    all.add<GoalScored>("goal.scored", "A ball's centre entered a goal.", goal_scored);
    all.add<AgentArrived>("agent.arrived", "An agent came to rest at its target.", agent_arrived);
    all.add<AgentStuck>("agent.stuck", "An agent in a crowd makes no headway.", agent_stuck);
    all.add<TargetChanged>("monster.targetChanged", "A monster took, changed or lost its target.",
                           target_changed);
    all.add<MissileSpawned>("missile.spawned", "A missile was fired.", missile_spawned);
    all.add<MissileExpired>("missile.expired", "A missile's lifetime ran out, or it left the play area.",
                            missile_expired);
    all.add<EntityDestroyed>("entity.destroyed", "A step removed an entity.", entity_destroyed);
    all.add<MissileHit>("missile.hit", "A missile dealt its damage, and is gone.", missile_hit);
    all.add<WaveStarted>("wave.started", "A spawner sent a wave.", wave_started);
    all.add<PhaseChanged>("boss.phaseChanged", "A boss began a phase.", phase_changed);
    return all;
}();

constexpr auto record_pointers = [] {
    std::array<const Record*, table.records.size()> pointers{};
    for (std::size_t index = 0; index < pointers.size(); ++index) {
        pointers[index] = &table.records[index];
    }
    return pointers;
}();

}  // namespace

std::span<const Record* const> event_records() {
    return record_pointers;
}

const void* event_payload(const Event& event) {
    return std::visit([](const auto& payload) -> const void* { return &payload; }, event);
}

}  // namespace detail

std::string_view event_name(const Event& event) noexcept {
    return detail::table.records[event.index()].name;
}

Value World::describe(const Event& event) const {
    const detail::Record& record = detail::table.records[event.index()];
    bool is_current = true;
    detail::for_each_name(event,
                          [&](Name name) { is_current = is_current && state_->names.find_stem(name); });
    detail::NameTable recalled;
    if (!is_current) recall_names(*state_, record, detail::event_payload(event), recalled);
    Value payload = write_record(record, detail::event_payload(event), is_current ? state_->names : recalled);
    if (const auto* steering = std::get_if<SteeringComputed>(&event)) {
        // Movement blenders expect this one vector by axis.
        const Vec3 force = steering->force;
        (*payload.members())[1].value = Value::Members{{"x", force.x}, {"y", force.y}, {"z", force.z}};
    }
    return payload;
}

}  // namespace veer
