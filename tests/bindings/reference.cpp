// Answers the corpus's calls through the C++ interface: JSON on standard input and output. See corpus.py.

#include "reference.hpp"

#include <array>
#include <cstdio>
#include <cstring>
#include <string>

#include "veer/ball_team.hpp"
#include "veer/crowd_avoidance.hpp"
#include "veer/facing.hpp"
#include "veer/formation.hpp"
#include "veer/monster.hpp"
#include "veer/navigation.hpp"
#include "veer/scene.hpp"
#include "veer/shooting.hpp"
#include "veer/tactics.hpp"
#include "veer/trig.hpp"
#include "veer/vector_math.hpp"

namespace veer::corpus {

Value with(Value record, const char* key, Value value) {
    if (record.is_null()) record = Value::Members{};
    record.members()->push_back({key, std::move(value)});
    return record;
}

Value failure(const Error& error) {
    return with({}, "error", with(with({}, "status", write(error.code())), "message", error.message()));
}

namespace {

template <class T>
T argument(const Value& args, std::size_t position) {
    T out{};
    read(args.members()->at(position).value, out);
    return out;
}

template <class T, class... P, std::size_t... Position>
Value invoke_with(Result<T> (*function)(P...), const Value& args, std::index_sequence<Position...> /*all*/) {
    return answer(function(argument<std::remove_cvref_t<P>>(args, Position)...));
}

/// The members of `args` are in the order of the parameters.
template <class T, class... P>
Value run(Result<T> (*function)(P...), const Value& args) {
    return invoke_with(function, args, std::index_sequence_for<P...>());
}

// These give the functions with overloads or with arrays to fill the form of the others.

template <Vector V>
Result<V> weighted_sum(std::span<const Weighted<V>> terms, double most) {
    return combine_weighted<V>(terms, most);
}

template <Vector V>
Result<V> prioritized_sum(std::span<const Weighted<V>> terms, double most) {
    return combine_prioritized<V>(terms, most);
}

template <class T>
Result<T> unless_failed(const Status& status, T value) {
    return status ? Result<T>(value) : status.error();
}

template <Vector V>
Result<std::span<V>> slots_of(FormationAnchor<V> anchor, FormationLayout<V> layout, std::size_t count) {
    const std::span<V> slots = keep<V>(count);
    return unless_failed(formation_slots(anchor, layout, slots), slots);
}

template <Vector V>
Result<std::span<std::uint32_t>> assignment_of(std::span<const BasicAgent<V>> members,
                                               std::span<const V> slots) {
    const auto assignment = keep<std::uint32_t>(members.size());
    SlotWorkspace workspace;
    return unless_failed(assign_slots<V>(members, slots, assignment, workspace), assignment);
}

template <Vector V>
Result<std::span<TeamPlayer<V>>> roles_of(Match<V> match, std::span<TeamPlayer<V>> team, double dt,
                                          BallTeamOptions options) {
    return unless_failed(assign_roles(match, team, dt, options), team);
}

std::span<Vec2> pairs(std::span<float> floats) {
    return {reinterpret_cast<Vec2*>(floats.data()), floats.size() / 2};
}

Result<Steering2d> follow_floats(Agent2d agent, CellGrid grid, std::span<float> directions) {
    return follow_flow_field(agent, grid, pairs(directions));
}

Result<Value> build_floats(CellGrid grid, std::span<float> costs, std::span<Vec2> goals, FlowOptions options,
                           std::span<float> directions) {
    const Result<FlowReport> report = build_flow_field(grid, costs, goals, pairs(directions), options);
    if (!report) return report.error();
    return with(with({}, "directions", write(directions)), "report", write(*report));
}

/// Other languages see the memory as 32 words, with its two flags beside it.
Result<Value> avoid_as_in_c(const BasicCrowdAgent<Vec2d>& agent,
                            std::span<const BasicCrowdAgent<Vec2d>> others, double time_step,
                            std::span<const BasicWallSegment<Vec2d>> walls) {
    const Result<CrowdSteering<Vec2d>> steering = avoid_crowd(agent, others, time_step, walls);
    if (!steering) return steering.error();
    std::array<std::uint32_t, 32> words{};
    std::memcpy(words.data(), &steering->memory, sizeof steering->memory);
    Value record = with({}, "velocity", write(steering->velocity));
    record = with(record, "memory", write(std::span<std::uint32_t>(words)));
    return with(with(record, "settled", steering->memory.settled()), "stuck", steering->memory.stuck());
}

#define VEER_CASE(key, ...) \
    if (name == (key)) return run(__VA_ARGS__, args)

template <Vector V>
Value answer_in(const std::string& name, const Value& args) {
    VEER_CASE("add", add<V>);
    VEER_CASE("subtract", subtract<V>);
    VEER_CASE("scale", scale<V>);
    VEER_CASE("dot", dot<V>);
    VEER_CASE("length", length<V>);
    VEER_CASE("distance", distance<V>);
    VEER_CASE("normalize", normalize<V>);
    VEER_CASE("limitMagnitude", limit_magnitude<V>);
    VEER_CASE("seek", seek<V>);
    VEER_CASE("flee", flee<V>);
    VEER_CASE("arrive", arrive<V>);
    VEER_CASE("solveInterceptTime", solve_intercept_time<V>);
    VEER_CASE("pursuit", pursuit<V>);
    VEER_CASE("evade", evade<V>);
    VEER_CASE("wander", wander<V>);
    VEER_CASE("avoidObstacles", avoid_obstacles<V>);
    VEER_CASE("separation", separation<V>);
    VEER_CASE("alignment", alignment<V>);
    VEER_CASE("cohesion", cohesion<V>);
    VEER_CASE("avoidAgents", avoid_agents<V>);
    VEER_CASE("combineWeighted", weighted_sum<V>);
    VEER_CASE("combinePrioritized", prioritized_sum<V>);
    VEER_CASE("integrate", integrate<V>);
    VEER_CASE("face", face<V>);
    VEER_CASE("boidsObstacleAvoidance", boids::obstacle_avoidance<V>);
    VEER_CASE("boidsBoundaryForce", boids::boundary_force<V>);
    VEER_CASE("boidsPredatorFlee", boids::predator_flee<V>);
    VEER_CASE("boidsLeaderFollow", boids::leader_follow<V>);
    VEER_CASE("matchVelocity", match_velocity<V>);
    VEER_CASE("offsetPursuit", offset_pursuit<V>);
    VEER_CASE("interpose", interpose<V>);
    VEER_CASE("hide", hide<V>);
    VEER_CASE("queue", queue<V>);
    VEER_CASE("contextSteering", context_steering<V>);
    VEER_CASE("followPath", follow_path<V>);
    VEER_CASE("formationSlots", slots_of<V>);
    VEER_CASE("assignSlots", assignment_of<V>);
    VEER_CASE("keepSlot", keep_slot<V>);
    VEER_CASE("leaderSpeed", leader_speed<V>);
    VEER_CASE("goalSeek", goal_seek<V>);
    VEER_CASE("assignRoles", roles_of<V>);
    VEER_CASE("playRole", play_role<V>);
    VEER_CASE("nearestTarget", nearest_target<V>);
    VEER_CASE("launchMissile", launch_missile<V>);
    VEER_CASE("patternOffset", pattern_offset<V>);
    VEER_CASE("waveOffset", wave_offset<V>);
    VEER_CASE("shotDirection", shot_direction<V>);
    VEER_CASE("missilePosition", missile_position<V>);
    VEER_CASE("homeMissile", home_missile<V>);
    VEER_CASE("sweptHit", swept_hit<V>);
    return failure({ErrorCode::not_found, name, "is not in reference.cpp"});
}

Value answer_request(const Value& request) {
    const std::string& name = *request.find("function")->text();
    const Value& args = *request.find("args");
    VEER_CASE("sin", trig::sin<double>);
    VEER_CASE("cos", trig::cos<double>);
    VEER_CASE("atan2", trig::atan2<double>);
    VEER_CASE("acos", trig::acos<double>);
    VEER_CASE("bank", bank<Vec3d>);
    VEER_CASE("stepCooldown", step_cooldown);
    VEER_CASE("followFlowField", follow_floats);
    VEER_CASE("buildFlowField", build_floats);
    VEER_CASE("avoidCrowd", avoid_as_in_c);
    if (std::optional<Value> batch = answer_batch(name, request)) return *batch;
    return get<int>(request, "dimensions") == 2 ? answer_in<Vec2d>(name, args) : answer_in<Vec3d>(name, args);
}

}  // namespace
}  // namespace veer::corpus

int main() {
    std::string text;
    for (int letter = std::getchar(); letter != EOF; letter = std::getchar()) {
        text += static_cast<char>(letter);
    }
    const veer::Value requests = *veer::from_json(text);
    veer::Value::Items answers;
    for (const veer::Value& request : *requests.items()) {
        answers.push_back(veer::corpus::answer_request(request));
    }
    std::puts(veer::to_json(answers, {.exact_doubles = true}).c_str());
}
