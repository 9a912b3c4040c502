#include "features/ball/goal_seek.hpp"

#include <algorithm>

#include "features/ball/ball_components.hpp"
#include "world/commands/commands.hpp"
#include "world/debug/sketch.hpp"
#include "world/steering/behavior.hpp"

namespace veer::detail {
namespace {

constexpr Field target_goal_fields[] = {
    field<&TargetGoal::entity_id>("entityId", "The goal.").needed().required(),
    field<&TargetGoal::priority>("priority", "Breaks near ties between goals.").at_least(0),
};

constexpr Record goal_record = record<TargetGoal>("TargetGoal", "A goal to play for.", target_goal_fields);

constexpr auto seeker_fields = behavior_fields<AIGoalSeek>(
    field<&AIGoalSeek::ball_entity>("ballEntity", "The ball's id; tried first."),
    field<&AIGoalSeek::ball_tag>("ballTag", "Otherwise the ball is the first entity with this tag."),
    field<&AIGoalSeek::target_goals>("targetGoals", "The goals to push the ball into.")
        .needed()
        .of(goal_record),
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

constexpr Field seeker_state_fields[] = {
    field<&StateOf<AIGoalSeek>::force>("force", ""),
    field<&StateOf<AIGoalSeek>::is_pushing>("isPushing", ""),
    field<&StateOf<AIGoalSeek>::is_stopping>("isStopping", ""),
    field<&StateOf<AIGoalSeek>::is_freeing>("isFreeing", ""),
    field<&StateOf<AIGoalSeek>::ball_mark>("ballMark", ""),
    field<&StateOf<AIGoalSeek>::stall_seconds>("stallSeconds", "").at_least(0),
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

void plan_all(Simulation& simulation) {
    for (const std::uint32_t slot : simulation.entities.with<AIGoalSeek>()) {
        if (plays_in_team(simulation.entities, slot)) continue;
        const AIGoalSeek& seek = *simulation.entities.find<AIGoalSeek>(slot);
        const Pitch<Vec2> pitch = seek.enabled ? pitch_for(simulation, slot, seek) : Pitch<Vec2>{};
        const GoalSteering<Vec2> steering = steer_to_goal(pitch, options_of(seek));
        if (!free_stalled_ball(simulation, slot, pitch, steering)) follow_plan(simulation, slot, steering, 1);
    }
}

/// One that has stopped playing brakes once. After that it leaves the Agent to the host.
void steer_goal_seek(const AIGoalSeek& seek, Steerer& steerer) {
    const auto& state = steerer.state<AIGoalSeek>();
    if (state.is_stopping) steerer.slow_when_idle();
    steerer.blend_as(seek.weight, seek.priority);
    if (!is_zero(state.force)) steerer.desire(state.force * min(seek.speed, steerer.agent().max_speed));
}

/// The mode and the chosen goal are in this tick's event.
void draw_plan(const AIGoalSeek& seek, Sketch& sketch) {
    const Simulation& simulation = sketch.simulation();
    sketch.round(DebugTopic::radius, sketch.position(), seek.push_distance, "pushDistance");
    for (const Event& event : simulation.events) {
        const auto* plan = std::get_if<SteeringComputed>(&event);
        if (plan == nullptr || plan->entity.handle.index != sketch.slot()) continue;
        sketch.target(simulation.entities.positions[plan->chosen_target.handle.index], "chosenTarget");
        return note_choices(*record_of(event), plan, sketch);
    }
    sketch.note("mode", "idle");
}

constexpr std::string_view modes[] = {"idle", "reposition", "approach", "push"};

constexpr Field steering_computed[] = {
    field<&SteeringComputed::entity>("entityId", "The goal seeker."),
    field<&SteeringComputed::force>("force", "A unit vector in the ground plane.")
        .by_axis(),  // As movement blenders expect it.
    field<&SteeringComputed::weight>("weight", "The component's weight, for a blender."),
    field<&SteeringComputed::mode>("mode", "What it is doing.").one_of(modes),
    field<&SteeringComputed::chosen_target>("chosenTargetId", "The goal that it plays for."),
};

constexpr Field pushing_started[] = {
    field<&PushingStarted::entity>("entityId", "The goal seeker."),
    field<&PushingStarted::chosen_target>("chosenTargetId", "The goal that it plays for."),
};

struct EnableArguments {
    EntityRef entity_id;
    bool enabled = true;
};

constexpr Field enable_fields[] = {
    field<&EnableArguments::entity_id>("entityId", "The goal seeker.").required(),
    field<&EnableArguments::enabled>("enabled", "Whether it plays.").required(),
};

Status enable(Simulation& simulation, const QueuedCommand& command) {
    const auto& arguments = as<EnableArguments>(command.arguments());
    return edit_subject(simulation, arguments.entity_id, id_of<AIGoalSeek>,
                        [&](void* component) { as<AIGoalSeek>(component).enabled = arguments.enabled; });
}

}  // namespace

std::uint32_t ball_of(Simulation& simulation, const AIGoalSeek& seek) {
    const Storage& entities = simulation.entities;
    const std::uint32_t named = entities.slot_of(seek.ball_entity);
    if (entities.has<Transform>(named)) return named;
    const auto tagged = simulation.index.tagged(simulation, seek.ball_tag);
    return tagged.empty() ? no_slot : tagged.front();
}

Pitch<Vec2> pitch_for(Simulation& simulation, std::uint32_t slot, const AIGoalSeek& seek) {
    const Storage& entities = simulation.entities;
    const auto place = [&](std::uint32_t of) {
        return project<Vec2>(entities.positions[of], simulation.space());
    };
    Pitch<Vec2> pitch{.player = place(slot)};
    if (const std::uint32_t ball = ball_of(simulation, seek); ball != no_slot) pitch.ball = place(ball);

    ScratchOf<AIGoalSeek>& goals = simulation.scratch<AIGoalSeek>();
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
    for (const std::uint32_t goal_slot : simulation.index.tagged(simulation, seek.avoid_tag)) {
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

void follow_plan(Simulation& simulation, std::uint32_t slot, const GoalSteering<Vec2>& steering, float pace) {
    Storage& entities = simulation.entities;
    const AIGoalSeek& seek = *entities.find<AIGoalSeek>(slot);
    auto& state = *entities.find_to_write<StateOf<AIGoalSeek>>(slot);
    const bool was_pushing = state.is_pushing;
    const Vec3 direction = unproject(steering.force, simulation.space());
    const bool was_playing = state.is_stopping || !is_zero(state.force);
    state.force = direction * pace;
    state.is_pushing = steering.mode == GoalSeekMode::push;
    state.is_stopping = was_playing && is_zero(state.force) && !is_zero(entities.velocities[slot]);
    if (!entities.has<Agent>(slot)) simulation.drive(slot, state.force * seek.speed);
    if (steering.mode == GoalSeekMode::idle) return;

    const Identity self = entities.identity(slot);
    const Identity goal = entities.identity(simulation.scratch<AIGoalSeek>().target_slots[*steering.target]);
    simulation.events.emplace_back(SteeringComputed{self, direction, seek.weight, steering.mode, goal});
    if (state.is_pushing && !was_pushing) simulation.events.emplace_back(PushingStarted{self, goal});
}

void register_goal_seek(Catalog& catalog) {
    catalog.add<AIGoalSeek>(
        "Pushes a ball into a goal. Alone it walks at `speed`; beside an Agent it is blended.", seeker_fields,
        {.needs = id_of<Transform>,
         .moves_alone = true,
         .check = checked_as<AIGoalSeek, check_goals>,
         .steer = for_each_agent<AIGoalSeek, steer_goal_seek>,
         .draw = drawn_as<AIGoalSeek, draw_plan>,
         .role = FigureRole::agent});
    catalog.add_state<AIGoalSeek>(seeker_state_fields);
    catalog.add_command(
        {record<EnableArguments>("aiGoalSeek.enabled.set", "Turns a goal seeker on or off.", enable_fields),
         enable});
    catalog.add_event<SteeringComputed>("A goal seeker produced a force.", steering_computed);
    catalog.add_event<PushingStarted>("A goal seeker began to push.", pushing_started);
    catalog.add_system({.name = "plan goal seekers",
                        .phase = Phase::planning,
                        .component = id_of<AIGoalSeek>,
                        .run = plan_all});
}

}  // namespace veer::detail
