#include "behaviors/goal_seek.hpp"

#include <algorithm>

#include "veer/components/ball.hpp"
#include "world/components/behavior.hpp"

namespace veer::detail {

template <>
struct StateOf<AIGoalSeek> {
    Vec3 force;  // This tick's, or zero.
    bool is_pushing = false;
};

namespace {

constexpr Field goal_fields[] = {
    field<&TargetGoal::entity_id>("entityId", "The goal.").required(),
    field<&TargetGoal::priority>("priority", "Breaks near ties between goals.").at_least(0),
};

constexpr Record goal_record = record<TargetGoal>("TargetGoal", "A goal to play for.", goal_fields);

constexpr auto fields = behavior_fields<AIGoalSeek>(
    field<&AIGoalSeek::ball_entity>("ballEntity", "The ball's id; tried first."),
    field<&AIGoalSeek::ball_tag>("ballTag", "Otherwise the ball is the first entity with this tag."),
    field<&AIGoalSeek::target_goals>("targetGoals", "The goals to push the ball into.").of(goal_record),
    field<&AIGoalSeek::avoid_goals>("avoidGoals", "The goals to veer the ball away from."),
    field<&AIGoalSeek::avoid_tag>("avoidTag", "Entities with this tag are avoided too."),
    field<&AIGoalSeek::speed>("speed", "How fast it walks.").in("units/s").at_least(0),
    field<&AIGoalSeek::approach_distance>("approachDistance", "How far behind the ball it lines up.")
        .in("units")
        .at_least(0),
    field<&AIGoalSeek::push_distance>("pushDistance", "Pushing starts this near the ball.")
        .in("units")
        .at_least(0),
    field<&AIGoalSeek::push_alignment_threshold>(
        "pushAlignmentThreshold", "The least cosine between its way to the ball and the ball's to the goal.")
        .between(-1, 1),
    field<&AIGoalSeek::avoidance_strength>("avoidanceStrength", "How hard it veers from an avoided goal.")
        .at_least(0),
    field<&AIGoalSeek::avoidance_alignment_threshold>(
        "avoidanceAlignmentThreshold", "The cosine above which an avoided goal is in the line of fire.")
        .between(-1, 1),
    field<&AIGoalSeek::min_force_length>("minForceLength", "A shorter steering vector is dropped.")
        .at_least(0));

constexpr Field state_fields[] = {
    field<&StateOf<AIGoalSeek>::force>("force", ""),
    field<&StateOf<AIGoalSeek>::is_pushing>("isPushing", ""),
};

Status check_goals(const AIGoalSeek& seek, Space /*space*/) {
    const List<EntityRef>& avoided = seek.avoid_goals;
    for (const TargetGoal& goal : seek.target_goals) {
        if (std::find(avoided.begin(), avoided.end(), goal.entity_id) == avoided.end()) continue;
        return Error(ErrorCode::invalid_argument, "AIGoalSeek.avoidGoals",
                     "names a goal that is also in targetGoals; keep it in one list");
    }
    return {};
}

/// What one goal seeker sees. The spans are valid until the next call.
Pitch<Vec2> pitch_for(Simulation& simulation, std::uint32_t slot, const AIGoalSeek& seek) {
    const Storage& entities = simulation.entities;
    const auto place = [&](std::uint32_t of) {
        return project<Vec2>(entities.positions[of], simulation.space());
    };
    Pitch<Vec2> pitch{.player = place(slot)};

    if (const std::uint32_t ball = entities.slot_of(seek.ball_entity); entities.has<Transform>(ball)) {
        pitch.ball = place(ball);
    } else if (const auto tagged = simulation.tags.placed_with(entities, seek.ball_tag); !tagged.empty()) {
        pitch.ball = place(tagged.front());
    }

    GoalScratch& goals = simulation.goals;
    goals.targets.clear();
    goals.target_slots.clear();
    for (const TargetGoal& goal : seek.target_goals) {
        const std::uint32_t goal_slot = entities.slot_of(goal.entity_id);
        if (!entities.has<Transform>(goal_slot)) continue;
        goals.targets.push_back({place(goal_slot), goal.priority});
        goals.target_slots.push_back(goal_slot);
    }

    goals.avoided.clear();
    for (const EntityRef goal : seek.avoid_goals) {
        const std::uint32_t goal_slot = entities.slot_of(goal);
        const bool comes_by_tag = has_tag(entities, goal_slot, seek.avoid_tag);
        if (entities.has<Transform>(goal_slot) && !comes_by_tag) goals.avoided.push_back(place(goal_slot));
    }
    for (const std::uint32_t goal_slot : simulation.tags.placed_with(entities, seek.avoid_tag)) {
        goals.avoided.push_back(place(goal_slot));
    }
    pitch.target_goals = goals.targets;
    pitch.avoid_goals = goals.avoided;
    return pitch;
}

GoalSeekOptions options_of(const AIGoalSeek& seek) {
    return {.approach_distance = seek.approach_distance,
            .push_distance = seek.push_distance,
            .push_alignment_threshold = seek.push_alignment_threshold,
            .avoidance_strength = seek.avoidance_strength,
            .avoidance_alignment_threshold = seek.avoidance_alignment_threshold,
            .min_force_length = seek.min_force_length};
}

void plan(Simulation& simulation, std::uint32_t slot, const AIGoalSeek& seek, StateOf<AIGoalSeek>& state) {
    const GoalSteering<Vec2> steering =
        seek.enabled ? steer_to_goal(pitch_for(simulation, slot, seek), options_of(seek))
                     : GoalSteering<Vec2>{};
    const bool was_pushing = state.is_pushing;
    state = {.force = unproject(steering.force, simulation.space()),
             .is_pushing = steering.mode == GoalSeekMode::push};
    if (steering.mode == GoalSeekMode::idle) return;

    const Identity self = simulation.entities.identity(slot);
    const Identity goal = simulation.entities.identity(simulation.goals.target_slots[*steering.target]);
    simulation.events.emplace_back(SteeringComputed{self, state.force, seek.weight, steering.mode, goal});
    if (state.is_pushing && !was_pushing) simulation.events.emplace_back(PushingStarted{self, goal});
}

void plan_all(Simulation& simulation) {
    Storage& entities = simulation.entities;
    for (const std::uint32_t slot : entities.with<AIGoalSeek>()) {
        const AIGoalSeek& seek = *entities.find<AIGoalSeek>(slot);
        auto& state = *entities.find_to_write<StateOf<AIGoalSeek>>(slot);
        plan(simulation, slot, seek, state);
        if (!entities.has<Agent>(slot)) simulation.drive(slot, state.force * seek.speed);
    }
}

void steer_goal_seek(const AIGoalSeek& seek, Steerer& steerer) {
    const Vec3 force = steerer.state<AIGoalSeek>().force;
    if (!is_zero(force)) steerer.desire(force * min(seek.speed, steerer.agent().max_speed));
}

}  // namespace

template <>
constinit const ComponentSpec Registered<AIGoalSeek>::spec = {
    .record = record<AIGoalSeek>(
        "AIGoalSeek", "Pushes a ball into a goal. Alone it walks at `speed`; beside an Agent it is blended.",
        fields),
    .needs = id_of<Transform>,
    .moves_alone = true,
    .check = checked_as<AIGoalSeek, check_goals>,
    .steer = when_enabled<AIGoalSeek, steer_goal_seek>,
    .before_steering = plan_all,
};

template <>
constinit const ComponentSpec Registered<StateOf<AIGoalSeek>>::spec =
    state_spec<AIGoalSeek>("AIGoalSeek.state", state_fields);

}  // namespace veer::detail
