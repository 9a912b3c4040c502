// The plain functions, for each vector type, on numbers of every size.

#include <array>

#include "hashes.hpp"
#include "inputs.hpp"
#include "tally.hpp"
#include "veer/ball_team.hpp"
#include "veer/boids.hpp"
#include "veer/facing.hpp"
#include "veer/formation.hpp"
#include "veer/navigation.hpp"
#include "veer/shooting.hpp"
#include "veer/tactics.hpp"
#include "veer/trig.hpp"
#include "veer/vector_math.hpp"

namespace veer::matrix {
namespace {

template <Vector V>
void call_vector_math(Inputs<V>& in, Tally& tally) {
    const V a = in.vector();
    const V b = in.vector();
    const auto size = in.size();
    tally.add(add(a, b), subtract(a, b), scale(a, size), dot(a, b), length(a), distance(a, b), normalize(a),
              limit_magnitude(a, size));
}

template <Vector V>
void call_trigonometry(Inputs<V>& in, Tally& tally) {
    const auto x = in.number();
    const auto y = in.number();
    const auto cosine = in.power_range(-8, -1);
    tally.add(trig::sin(x), trig::cos(x), trig::atan2(y, x), trig::acos(cosine), trig::acos(-cosine));
}

template <Vector V>
void call_steering(Inputs<V>& in, Tally& tally) {
    const auto agent = in.agent();
    const auto other = in.agent();
    const auto size = in.size();
    const auto seconds = in.power_range(-7, 2);
    const V point = other.position;
    tally.add(seek(agent, point), flee(agent, point, {size}), arrive(agent, point, {size, 0}));
    tally.add(solve_intercept_time(point, other.velocity, size), pursuit(agent, other),
              evade(agent, other, {seconds}), integrate(agent, point, seconds));
    Random random(in.below(1000));
    tally.add(wander(agent, {point}, random, {.circle_radius = size, .max_angle_change = seconds}));
    const std::array<Weighted<V>, 3> terms = {{{point, seconds}, {in.vector(), 1}, {in.vector(), 2}}};
    tally.add(combine_weighted<V>(terms, size), combine_prioritized<V>(terms, size));
}

template <Vector V>
void call_flocking(Inputs<V>& in, Tally& tally) {
    const std::array agents = {in.agent(), in.agent(), in.agent(), in.agent(), in.agent(), in.agent()};
    for (const NeighborOptions& options :
         {NeighborOptions{20}, NeighborOptions{in.size(), in.power_range(-1, 1), 2}}) {
        tally.add(separation(agents[0], agents, options), alignment(agents[0], agents, options),
                  cohesion(agents[0], agents, options));
    }
    tally.add(avoid_agents(agents[0], agents[1].velocity, agents, {.clearance = in.size()}));
}

template <Vector V>
void call_boids(Inputs<V>& in, Tally& tally) {
    const auto agent = in.agent();
    const ObstacleHit<V> hit{in.power_range(-3, 1), in.vector()};
    const auto cast = [&](const ObstacleCast<V>& /*request*/) { return std::optional(hit); };
    const auto weight = in.size();
    tally.add(avoid_obstacles(agent, agent.velocity, cast),
              boids::obstacle_avoidance(agent.position, agent.velocity, 5, weight, cast));

    const boids::Bounds<V> ball{.center = in.vector(), .radius = in.size()};
    const boids::Bounds<V> box{.type = BoundaryType::box, .min = {-3, -1}, .max = {in.size(), in.size()}};
    const std::array<boids::Threat<V>, 2> predators = {{{in.vector(), in.size()}, {in.vector(), 20}}};
    const boids::Leader<V> leader{in.vector(), in.size(), in.power_range(-3, 0)};
    tally.add(boids::boundary_force(agent.position, ball, weight),
              boids::boundary_force(agent.position, box, weight),
              boids::predator_flee(agent.position, predators), boids::leader_follow(agent.position, leader));
}

template <Vector V>
void call_games(Inputs<V>& in, Tally& tally) {
    const std::array<GoalCandidate<V>, 2> goals = {{{in.vector(), in.size()}, {in.vector(), 1}}};
    const std::array avoided = {in.vector()};
    tally.add(goal_seek(Pitch<V>{in.vector(), in.vector(), goals, avoided}, {.push_distance = 4}));

    const std::array<TargetCandidate<V>, 3> targets = {
        {{1, in.vector()}, {2, in.vector()}, {3, in.vector()}}};
    const Shooter<V> shooter{.position = in.vector(), .target = AimTarget<V>{in.vector(), in.vector()}};
    const MissileOptions<V> missile{.aim = Aim::lead, .muzzle_offset = in.vector(), .speed = in.size()};
    tally.add(nearest_target(shooter.position, targets, {.current = 2}), launch_missile(shooter, missile));

    const std::array times = {in.size(), in.power_range(-8, 1), in.power_range(-8, 1)};
    tally.add(step_cooldown(times[0], times[1], times[2]));
}

template <Vector V>
void call_tactics(Inputs<V>& in, Tally& tally) {
    const std::array agents = {in.agent(), in.agent(), in.agent()};
    const std::array points = {in.vector(), in.vector(), in.vector(), in.vector()};
    const std::array<Zone<V>, 2> zones = {{{in.vector(), in.size()}, {in.vector(), 1}}};
    const std::array<Attraction<V>, 2> interests = {{{points[0]}, {points[1], 2}}};
    const std::array<Queuer<V>, 2> others = {
        {{points[0], points[1], points[2], 900}, {points[3], {}, points[0], 901}}};
    tally.add(match_velocity(agents[0], points[0]), interpose(agents[0], agents[1], agents[2]),
              offset_pursuit(agents[0], {points[0], points[1], points[2], points[3]}, agents[1].position),
              hide(agents[0], points[0], zones), queue(agents[0], points[1], others),
              context_steering(agents[0], interests, zones),
              face(points[0], points[1], agents[0].response_time));

    const auto followed = follow_path(agents[0], points, {});
    tally.add(followed.has_value());
    if (followed) tally.add(followed->acceleration, followed->progress.point);
}

template <Vector V>
void call_teams(Inputs<V>& in, Tally& tally) {
    const std::array agents = {in.agent(), in.agent(), in.agent()};
    const FormationAnchor<V> anchor{
        .position = in.vector(), .velocity = in.vector(), .turn_rate = in.number()};
    std::array<V, 3> slots;
    std::array<std::uint32_t, 3> assignment{};
    SlotWorkspace workspace;
    tally.add(formation_slots(anchor, {.shape = FormationShape::circle}, slots).has_value());
    tally.add(assign_slots<V>(agents, slots, assignment, workspace).has_value());
    tally.add(slots[1], assignment[0], assignment[1], keep_slot(agents[0], anchor, slots[0]),
              leader_speed(agents[0], agents, slots));

    const Match<V> match{.ball = {in.vector(), in.vector()}, .goal = in.vector(), .opponents = slots};
    std::array<TeamPlayer<V>, 2> team = {{{in.vector()}, {in.vector()}}};
    tally.add(assign_roles(match, team, agents[0].response_time).has_value());
    for (std::size_t player = 0; player < team.size(); ++player) {
        const auto played = play_role(match, team, player);
        if (played) tally.add(played->mode, played->velocity);
    }
}

template <Vector V>
void call_shooting(Inputs<V>& in, Tally& tally) {
    const std::array points = {in.vector(), in.vector(), in.vector(), in.vector()};
    const auto seconds = in.power_range(-4, 6);
    const auto size = in.size();
    tally.add(
        pattern_offset<V>(seconds, {.pattern = PatternKind::sine, .direction = points[0], .amplitude = size}),
        wave_offset<V>(3, {WaveFormation::wedge, 5, size, points[1]}),
        shot_direction(points[2], {.count = 5, .spin = 0.3F}, 1, 77),
        missile_position(points[0], points[1], seconds),
        home_missile(points[0], points[1], points[2], seconds),
        swept_hit<V>({points[0], points[1], size}, {points[2], points[3], 1}));
}

template <PlaneVector V>
void call_crowd(Inputs<V>& in, Tally& tally) {
    std::array<BasicCrowdAgent<V>, 6> agents;
    std::uint64_t id = 0;
    for (BasicCrowdAgent<V>& agent : agents) {
        agent = {in.vector(), in.vector(), in.vector(), in.vector(), {}, {}, ++id};
    }
    const std::array<BasicWallSegment<V>, 1> walls = {{{in.vector(), {9, 7}}}};
    tally.add(avoid_crowd(agents[0], agents, in.power_range(-7, -3), walls));
}

template <Vector V>
void print_family(const std::string& name, void (*call)(Inputs<V>&, Tally&)) {
    constexpr int cases_a_scale = 100;
    Tally tally;
    for (const Scale scale : {Scale::ordinary, Scale::whole, Scale::subnormal, Scale::tiny, Scale::huge,
                              Scale::any, Scale::mixed}) {
        Inputs<V> in(static_cast<std::uint64_t>(scale), scale);
        for (int i = 0; i < cases_a_scale; ++i) {
            call(in, tally);
        }
        // Equal refusals would prove nothing about the arithmetic.
        if (scale == Scale::ordinary && tally.errors() > 0) fail(name, "ordinary inputs were refused");
        // Nothing so far comes near an overflow, so a change in how one is handled must leave this line.
        if (scale == Scale::tiny) tally.print("function/" + name + "/not-huge");
    }
    tally.print("function/" + name);
}

template <Vector V>
void print_families(const std::string& type) {
    print_family<V>("vector/" + type, call_vector_math);
    print_family<V>("steering/" + type, call_steering);
    print_family<V>("flocking/" + type, call_flocking);
    print_family<V>("boids/" + type, call_boids);
    print_family<V>("games/" + type, call_games);
    print_family<V>("tactics/" + type, call_tactics);
    print_family<V>("teams/" + type, call_teams);
    print_family<V>("shooting/" + type, call_shooting);
    if constexpr (V::dimensions == 2) {
        print_family<V>("trigonometry/" + type, call_trigonometry);
        print_family<V>("crowd/" + type, call_crowd);
    }
}

}  // namespace

void print_functions() {
    print_families<Vec2>("Vec2");
    print_families<Vec3>("Vec3");
    print_families<Vec2d>("Vec2d");
    print_families<Vec3d>("Vec3d");
}

}  // namespace veer::matrix
