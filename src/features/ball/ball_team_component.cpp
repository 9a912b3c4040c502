#include "features/ball/ball_team.hpp"

#include <algorithm>

#include "features/ball/ball_components.hpp"
#include "features/ball/goal_seek.hpp"
#include "motion/boundary.hpp"
#include "world/solids/geometry.hpp"
#include "world/steering/behavior.hpp"

namespace veer::detail {

template <>
struct StateOf<BallTeam> {
    TeamRole role = TeamRole::support;
    float role_seconds = 0;
    Vec3 ball_mark;
    float stall_seconds = 0;
};

template <>
struct ScratchOf<BallTeam> {
    /// A goal seeker, in a team or not.
    struct Seeker {
        std::uint32_t ball = no_slot;
        std::uint32_t goal = no_slot;  ///< Its first target.
        std::uint64_t key = 0;
        std::uint32_t slot = 0;
    };

    std::vector<Seeker> seekers;  ///< By ball, goal and key, so that each side is one run.
    std::vector<TeamPlayer<Vec2>> team;
    std::vector<std::uint32_t> team_slots;
    std::vector<Vec2> opponents;
};

namespace {

using Seeker = ScratchOf<BallTeam>::Seeker;

constexpr Field team_fields[] = {
    field<&BallTeam::role_margin>("roleMargin",
                                  "It takes over the attack if it is this much sooner at the ball.")
        .in("s")
        .at_least(0),
    field<&BallTeam::role_hold>("roleHold", "The least time between two changes of roles.")
        .in("s")
        .at_least(0),
    field<&BallTeam::keeper_distance>("keeperDistance", "How far in front of its goal it stands as keeper.")
        .in("units")
        .at_least(0),
    field<&BallTeam::support_distance>("supportDistance", "How far from the ball it waits in support.")
        .in("units")
        .at_least(0),
    field<&BallTeam::enabled>("enabled", "If not, it plays as a plain AIGoalSeek."),
};

constexpr std::string_view roles[] = {"support", "attack", "keepGoal"};

constexpr Field team_state_fields[] = {
    field<&StateOf<BallTeam>::role>("role", "").one_of(roles),
    field<&StateOf<BallTeam>::role_seconds>("roleSeconds", "").at_least(0),
    field<&StateOf<BallTeam>::ball_mark>("ballMark", ""),
    field<&StateOf<BallTeam>::stall_seconds>("stallSeconds", "").at_least(0),
};

Vec2 place_of(const Simulation& simulation, std::uint32_t slot) {
    return project<Vec2>(simulation.entities.positions[slot], simulation.space());
}

BallTeamOptions options_for(const Storage& entities, std::uint32_t slot) {
    const BallTeam& team = *entities.find<BallTeam>(slot);
    return {.role_margin = team.role_margin,
            .role_hold = team.role_hold,
            .keeper_distance = team.keeper_distance,
            .support_distance = team.support_distance,
            .seek = options_of(*entities.find<AIGoalSeek>(slot))};
}

float playing_speed(const Storage& entities, std::uint32_t slot) {
    const float speed = entities.find<AIGoalSeek>(slot)->speed;
    const Agent* agent = entities.find<Agent>(slot);
    return agent != nullptr ? min(speed, agent->max_speed) : speed;
}

boids::Bounds<Vec2> walls_of(const Boundary& boundary, Space space) {
    const auto flat = [&](Vec3 vector) { return project<Vec2>(vector, space); };
    return {boundary.type, flat(boundary.center), boundary.radius, flat(boundary.min), flat(boundary.max)};
}

TeamPlayer<Vec2> player_of(const Simulation& simulation, std::uint32_t slot) {
    const Storage& entities = simulation.entities;
    const auto& state = *entities.find<StateOf<BallTeam>>(slot);
    return {place_of(simulation, slot),
            playing_speed(entities, slot),
            radius_of(simulation, slot),
            {state.role, state.role_seconds, project<Vec2>(state.ball_mark, simulation.space()),
             state.stall_seconds}};
}

/// The ball and its walls; the goals are left to each player.
Match<Vec2> match_around(const Simulation& simulation, std::uint32_t ball_slot) {
    const Storage& entities = simulation.entities;
    const auto flat = [&](Vec3 vector) { return project<Vec2>(vector, simulation.space()); };
    const Ball* ball = entities.find<Ball>(ball_slot);
    Match<Vec2> match{.ball = {place_of(simulation, ball_slot), flat(entities.velocities[ball_slot]),
                               radius_of(simulation, ball_slot), ball != nullptr ? ball->drag : 0}};
    const Boundary* walls = boundary_of(entities, ball_slot);
    if (walls != nullptr && walls->mode != BoundaryMode::wrap)
        match.walls = walls_of(*walls, simulation.space());
    return match;
}

/// Sets the goals to those of the seeker in `slot`, and returns the index of its target.
std::size_t choose_goals(Simulation& simulation, std::uint32_t slot, Match<Vec2>& match) {
    const AIGoalSeek& seek = *simulation.entities.find<AIGoalSeek>(slot);
    const Pitch<Vec2> pitch = pitch_for(simulation, slot, seek);
    const std::size_t target =
        pitch.target_goals.size() == 1 ? 0 : *steer_to_goal(pitch, options_of(seek)).target;
    match.goal = pitch.target_goals[target].position;
    match.own_goal = pitch.avoid_goals.empty() ? std::nullopt : std::optional(pitch.avoid_goals.front());
    return target;
}

/// Lists the seekers that have a ball and a goal. Team players without them are idle.
void list_seekers(Simulation& simulation, std::vector<Seeker>& seekers) {
    Storage& entities = simulation.entities;
    seekers.clear();
    for (const std::uint32_t slot : entities.with<AIGoalSeek>()) {
        const AIGoalSeek& seek = *entities.find<AIGoalSeek>(slot);
        const Pitch<Vec2> pitch = pitch_for(simulation, slot, seek);
        const bool can_play = pitch.ball && !pitch.target_goals.empty();
        if (can_play) {
            const std::uint32_t goal = simulation.scratch<AIGoalSeek>().target_slots[0];
            seekers.push_back({ball_of(simulation, seek), goal, entities.keys()[slot], slot});
        }
        const bool is_in_team = plays_in_team(entities, slot);
        if (is_in_team && !can_play) follow_plan(simulation, slot, {}, 0);
        auto* state = entities.find_to_write<StateOf<BallTeam>>(slot);
        if (state != nullptr && !(is_in_team && can_play)) *state = {};
    }
    std::sort(seekers.begin(), seekers.end(), [](const Seeker& a, const Seeker& b) {
        return std::tie(a.ball, a.goal, a.key, a.slot) < std::tie(b.ball, b.goal, b.key, b.slot);
    });
}

/// Plans for those of `game`, the seekers of one ball, that play for `goal`.
void plan_side(Simulation& simulation, std::span<const Seeker> game, std::uint32_t goal) {
    Storage& entities = simulation.entities;
    ScratchOf<BallTeam>& scratch = simulation.scratch<BallTeam>();
    scratch.team.clear();
    scratch.team_slots.clear();
    scratch.opponents.clear();
    for (const Seeker& seeker : game) {
        if (seeker.goal != goal) {
            scratch.opponents.push_back(place_of(simulation, seeker.slot));
        } else if (plays_in_team(entities, seeker.slot)) {
            scratch.team.push_back(player_of(simulation, seeker.slot));
            scratch.team_slots.push_back(seeker.slot);
        }
    }
    if (scratch.team.empty()) return;

    Match<Vec2> match = match_around(simulation, game.front().ball);
    keep_nearest_opponents(match.ball.position, scratch.opponents);
    match.opponents = scratch.opponents;
    choose_goals(simulation, scratch.team_slots.front(), match);
    deal_roles<Vec2>(match, scratch.team, simulation.dt(), options_for(entities, scratch.team_slots.front()));

    const auto supports = [](const TeamPlayer<Vec2>& player) {
        return player.memory.role == TeamRole::support;
    };
    const auto supporters = static_cast<std::size_t>(std::ranges::count_if(scratch.team, supports));
    std::size_t before = 0;
    for (std::size_t index = 0; index < scratch.team.size(); ++index) {
        const std::uint32_t slot = scratch.team_slots[index];
        const TeamPlayer<Vec2>& player = scratch.team[index];
        const TeamMemory<Vec2>& memory = player.memory;
        *entities.find_to_write<StateOf<BallTeam>>(slot) = {memory.role, memory.role_seconds,
                                                            unproject(memory.ball_mark, simulation.space()),
                                                            memory.stall_seconds};
        const std::size_t target = choose_goals(simulation, slot, match);
        const SupportRank rank{before, supports(player) ? supporters : supporters + 1};
        before += supports(player) ? 1 : 0;
        const TeamSteering<Vec2> play =
            steer_in_role<Vec2>(match, scratch.team, index, options_for(entities, slot), rank);
        const float pace = player.speed > 0 ? min(length(play.velocity) / player.speed, 1) : 0;
        follow_plan(simulation, slot, {play.mode, unit(play.velocity), target}, pace);
    }
}

void plan_teams(Simulation& simulation) {
    std::vector<Seeker>& seekers = simulation.scratch<BallTeam>().seekers;
    list_seekers(simulation, seekers);
    for (auto first = seekers.begin(); first != seekers.end();) {
        const auto last = std::find_if(first, seekers.end(),
                                       [&](const Seeker& other) { return other.ball != first->ball; });
        for (auto seeker = first; seeker != last; ++seeker) {
            const bool starts_side = seeker == first || seeker[-1].goal != seeker->goal;
            if (starts_side) plan_side(simulation, {first, last}, seeker->goal);
        }
        first = last;
    }
}

/// An Agent with nothing to do would coast, but a team player is to stand at its post.
void stand_when_idle(const BallTeam& /*team*/, Steerer& steerer) {
    const Storage& entities = steerer.simulation().entities;
    if (!plays_in_team(entities, steerer.slot()) || !is_zero(steerer.state<AIGoalSeek>().force)) return;
    const AIGoalSeek& seek = *entities.find<AIGoalSeek>(steerer.slot());
    steerer.blend_as(seek.weight, seek.priority);
    steerer.desire(Vec3{});
}

}  // namespace

bool free_stalled_ball(Simulation& simulation, std::uint32_t slot, const Pitch<Vec2>& pitch,
                       const GoalSteering<Vec2>& steering) {
    constexpr float patience = 1;  // Seconds.
    Storage& entities = simulation.entities;
    const Space space = simulation.space();
    const AIGoalSeek& seek = *entities.find<AIGoalSeek>(slot);
    auto& state = *entities.find_to_write<StateOf<AIGoalSeek>>(slot);
    const Boundary* boundary = boundary_of(entities, slot);
    const auto has_no_room = [&] {
        const Vec2 back = direction_to(pitch.target_goals[*steering.target].position, *pitch.ball);
        return !is_inside(walls_of(*boundary, space), *pitch.ball + back * seek.approach_distance);
    };
    if (boundary == nullptr || boundary->mode != BoundaryMode::contain || !steering.target ||
        !has_no_room()) {
        state = {.force = state.force, .is_pushing = state.is_pushing, .is_stopping = state.is_stopping};
        return false;
    }

    Match<Vec2> match = match_around(simulation, ball_of(simulation, seek));
    match.walls = walls_of(*boundary, space);
    match.goal = pitch.target_goals[*steering.target].position;
    if (!pitch.avoid_goals.empty()) match.own_goal = pitch.avoid_goals.front();
    const BallTeamOptions options{.seek = options_of(seek)};
    TeamPlayer<Vec2> player{
        pitch.player,
        playing_speed(entities, slot),
        radius_of(simulation, slot),
        {TeamRole::attack, 0, project<Vec2>(state.ball_mark, space), state.stall_seconds}};
    deal_roles<Vec2>(match, {&player, 1}, simulation.dt(), options);
    state.ball_mark = unproject(player.memory.ball_mark, space);
    state.stall_seconds = player.memory.stall_seconds;
    state.is_freeing = state.is_freeing || state.stall_seconds > patience;
    if (!state.is_freeing) return false;

    const TeamSteering<Vec2> play = steer_in_role<Vec2>(match, {&player, 1}, 0, options);
    follow_plan(simulation, slot, {play.mode, unit(play.velocity), steering.target}, 1);
    return true;
}

void register_ball_team(Catalog& catalog) {
    catalog.add<BallTeam>(
        "Makes an AIGoalSeek play as a team with those that have the same ball and first goal.", team_fields,
        {.needs = id_of<AIGoalSeek>, .steer = for_each_agent<BallTeam, stand_when_idle>});
    catalog.add_state<BallTeam>(team_state_fields);
    catalog.add_system({.name = "plan ball teams",
                        .phase = Phase::planning,
                        .component = id_of<BallTeam>,
                        .run = plan_teams});
}

}  // namespace veer::detail
