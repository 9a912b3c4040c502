// MatchVelocity, OffsetPursuit, Interpose and Hide.

#include "features/tactics/station.hpp"

#include "features/features.hpp"
#include "features/tactics/tactics_components.hpp"
#include "world/solids/geometry.hpp"

namespace veer::detail {

template <>
struct StateOf<OffsetPursuit> {
    Vec3 leader_forward;  // On the tick before `next_tick`.
    std::int64_t next_tick = 0;
};

template <>
struct StateOf<Hide> {
    bool is_running = false;  // For cover, which may lie beyond the panic distance.
};

namespace {

/// Comes to an exact rest on a station that stands still.
void keep_station(Steerer& steerer, const Station<Vec3>& station) {
    if (is_zero(station.velocity)) {
        steerer.bound_for(station.position);
        if (can_rest_at(steerer.agent(), station.position, station_tolerance(steerer.agent()),
                        steerer.dt())) {
            return steerer.halt();
        }
    }
    steerer.desire(station_velocity(steerer.agent(), station));
}

constexpr auto match_fields = behavior_fields<MatchVelocity>(
    field<&MatchVelocity::target>("target", "The entity to move as. None: `velocity` alone."),
    field<&MatchVelocity::velocity>("velocity", "Added to the target's.").in("units/s"));

void steer_to_match(const MatchVelocity& match, Steerer& steerer) {
    const std::optional<Kinematic> target = locate(steerer.simulation(), match.target);
    if (!target && !match.target.empty()) return steerer.slow_when_idle();
    const Vec3 velocity = in_space(match.velocity, steerer.space()) + (target ? target->velocity : Vec3{});
    const Agent3& agent = steerer.agent();
    if (is_zero(velocity) && can_rest_at(agent, agent.position, 0.0F, steerer.dt())) return steerer.halt();
    steerer.desire(limit(velocity, agent.max_speed));
}

constexpr auto offset_fields = behavior_fields<OffsetPursuit>(
    field<&OffsetPursuit::target>("target", "The leader.").needed(),
    field<&OffsetPursuit::offset>("offset", "In the leader's axes: x is ahead.").in("units"));

constexpr Field offset_state_fields[] = {
    field<&StateOf<OffsetPursuit>::leader_forward>("leaderForward", ""),
    field<&StateOf<OffsetPursuit>::next_tick>("nextTick", ""),
};

Station<Vec3> station_in_space(const LeaderMotion<Vec3>& leader, Vec3 offset, Space space) {
    if (space == Space::xyz) return station_beside(leader, offset);
    const auto flat = [space](Vec3 vector) { return project<Vec2>(vector, space); };
    const Station<Vec2> station = station_beside<Vec2>(
        {flat(leader.position), flat(leader.velocity), flat(leader.forward), flat(leader.turning)},
        flat(offset));
    return {unproject(station.position, space), unproject(station.velocity, space)};
}

void steer_to_offset(const OffsetPursuit& pursuit, Steerer& steerer) {
    const Simulation& simulation = steerer.simulation();
    const std::optional<Kinematic> leader = locate(simulation, pursuit.target);
    if (!leader) return steerer.slow_when_idle();
    const Vec3 forward = course_of(simulation.entities, simulation.entities.slot_of(pursuit.target));
    const auto tick = static_cast<std::int64_t>(simulation.clock.tick);
    StateOf<OffsetPursuit>& state = steerer.state<OffsetPursuit>();
    const Vec3 turning =
        state.next_tick == tick ? divide(forward - state.leader_forward, steerer.dt()) : Vec3{};
    state = {forward, tick + 1};
    keep_station(steerer, station_in_space({leader->position, leader->velocity, forward, turning},
                                           pursuit.offset, steerer.space()));
}

constexpr auto interpose_fields = behavior_fields<Interpose>(
    field<&Interpose::first>("first", "An entity's id or a point.").needed(),
    field<&Interpose::second>("second", "An entity's id or a point.").needed(),
    field<&Interpose::share>("share", "0 is at the first and 1 at the second.").between(0, 1));

void steer_between(const Interpose& interpose, Steerer& steerer) {
    const std::optional<Kinematic> first = locate(steerer.simulation(), interpose.first);
    const std::optional<Kinematic> second = locate(steerer.simulation(), interpose.second);
    if (!first || !second) return steerer.slow_when_idle();
    keep_station(steerer, station_between<Vec3>({first->position, first->velocity},
                                                {second->position, second->velocity}, interpose.share));
}

constexpr auto hide_fields = behavior_fields<Hide>(
    field<&Hide::target>("target", "The threat: an entity's id or a point.").needed(),
    field<&Hide::tag>("tag", "Only solids with this tag are cover. None: all are."),
    field<&Hide::search_radius>("searchRadius", "Cover farther away is ignored.")
        .radius_around(Around::self)
        .at_least(0),
    field<&Hide::gap>("gap", "Between it and the circle round its cover.").in("units").at_least(0),
    field<&Hide::panic_distance>("panicDistance", "A threat farther away is ignored.")
        .radius_around(Around::self)
        .at_least(0));

/// The circle or sphere round a shape, a wall or a tile, grown by `margin`.
Zone<Vec3> zone_round(const Simulation& simulation, const OwnedSolid& cover, float margin) {
    if (cover.kind != SolidKind::shape) {
        const Aabb box = cover.solid.bounds();
        return {(box.low + box.high) * 0.5F, distance(box.low, box.high) / 2 + margin};
    }
    const Shape shape = shape_of(simulation.entities, cover.owner);
    const Space space = simulation.space();
    const bool is_upright = shape.rotation.x == 0 && shape.rotation.z == 0;
    const bool is_seen_from_above = space == Space::xz && is_upright;
    const float height = is_seen_from_above ? 0 : shape.height;
    const bool hides_depth = space == Space::xy && shape.rotation.x == 0 && shape.rotation.y == 0;

    float radius = shape.radius;
    if (shape.primitive == Primitive::box)
        radius = length(Vec3{shape.width, height, hides_depth ? 0 : shape.depth}) / 2;
    if (shape.primitive == Primitive::cylinder) radius = length(Vec2{shape.radius, height / 2});
    if (shape.primitive == Primitive::capsule) radius = max(shape.radius, height / 2);
    return {in_space(shape.position, space), radius + margin};
}

/// A host's cast cannot list its shapes, so colliders serve as cover even then.
SolidFilter cover_filter(const Steerer& steerer) {
    SolidFilter filter = filter_for(steerer.simulation(), steerer.slot());
    filter.skips_shapes = false;
    return filter;
}

bool is_taken_by_a_collider(const Steerer& steerer, Vec3 place, float radius) {
    const ColliderSet& solids = steerer.simulation().colliders.set;
    const SolidFilter filter = cover_filter(steerer);
    bool is_taken = solids.exit_from_polygons(place, filter).has_value();
    solids.visit_near(place, radius * 0.99F, filter,
                      [&](const OwnedSolid&, const Nearest&) { is_taken = true; });
    return is_taken;
}

std::optional<Zone<Vec3>> nearest_cover(const Hide& hide, const Steerer& steerer, Vec3 threat) {
    const Simulation& simulation = steerer.simulation();
    const Vec3 position = steerer.agent().position;
    const float radius = radius_of(simulation, steerer.slot());
    const std::uint32_t threat_slot = simulation.entities.slot_of(hide.target.entity());
    std::optional<Zone<Vec3>> best;
    std::pair<float, std::uint64_t> best_rank;
    const auto consider = [&](const OwnedSolid& cover, const Nearest& /*nearest*/) {
        if (cover.owner == threat_slot) return;
        if (!hide.tag.empty() && !has_tag(simulation.entities, cover.owner, hide.tag)) return;
        const Zone<Vec3> zone = zone_round(simulation, cover, radius + hide.gap);
        const Vec3 place = hiding_place(zone, threat);
        const std::pair rank(distance(position, place), cover.key);
        if ((best && best_rank < rank) || is_taken_by_a_collider(steerer, place, radius)) return;
        best = zone;
        best_rank = rank;
    };
    simulation.colliders.set.visit_near(position, hide.search_radius, cover_filter(steerer), consider);
    return best;
}

constexpr Field hide_state_fields[] = {field<&StateOf<Hide>::is_running>("isRunning", "")};

void steer_to_hide(const Hide& hide, Steerer& steerer) {
    const bool was_running = std::exchange(steerer.state<Hide>().is_running, false);
    const std::optional<Kinematic> threat = locate(steerer.simulation(), hide.target);
    if (!threat) return;
    const std::optional<Vec3> flight =
        flee_velocity(steerer.agent(), threat->position, hide.panic_distance.value_or(infinity<float>));
    if (!flight && !was_running) return;
    const std::optional<Zone<Vec3>> cover = nearest_cover(hide, steerer, threat->position);
    if (!cover) return steerer.desire(flight);

    const Vec3 place = hiding_place(*cover, threat->position);
    steerer.bound_for(place);
    if (can_rest_at(steerer.agent(), place, station_tolerance(steerer.agent()), steerer.dt()))
        return steerer.halt();
    steerer.state<Hide>().is_running = true;
    const Space space = steerer.space();
    if (space == Space::xyz) return steerer.desire(velocity_round(steerer.agent(), *cover, place));
    const Vec2 velocity =
        velocity_round(project<Vec2>(steerer.agent(), space),
                       {project<Vec2>(cover->center, space), cover->radius}, project<Vec2>(place, space));
    steerer.desire(unproject(velocity, space));
}

}  // namespace

void register_stations(Catalog& catalog) {
    add_behavior<MatchVelocity, steer_to_match>(
        catalog, "Moves as another entity does, or at a given velocity.", match_fields);
    add_behavior<OffsetPursuit, steer_to_offset>(catalog, "Keeps station beside a leader.", offset_fields);
    catalog.add_state<OffsetPursuit>(offset_state_fields);
    add_behavior<Interpose, steer_between>(catalog, "Gets between two others, and moves with them.",
                                           interpose_fields);
    add_behavior<Hide, steer_to_hide>(
        catalog, "Puts a collider between itself and a threat, or flees if there is none.", hide_fields);
    catalog.add_state<Hide>(hide_state_fields);
}

// Behaviors are summed in this order, so a change alters simulation bits.
void register_tactics(Catalog& catalog) {
    register_stations(catalog);
    register_context_steering(catalog);
    register_queue(catalog);
}

}  // namespace veer::detail
