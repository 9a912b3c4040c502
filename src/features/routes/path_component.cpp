
#include "features/features.hpp"
#include "features/routes/routes_components.hpp"
#include "veer/components/steering.hpp"
#include "world/debug/colors.hpp"
#include "world/debug/sketch.hpp"
#include "world/solids/geometry.hpp"
#include "world/steering/behavior.hpp"

namespace veer::detail {
namespace {

using PathState = StateOf<FollowPath>;

constexpr std::string_view path_modes[] = {"open", "loop", "backAndForth"};

constexpr auto path_fields = behavior_fields<FollowPath>(
    field<&FollowPath::points>("points", "The path's corners, in order.").in("units"),
    field<&FollowPath::mode>("mode", "What it does at the last point.").one_of(path_modes),
    field<&FollowPath::radius>("radius", "Half the width of the corridor that it keeps to.")
        .in("units")
        .above(0),
    field<&FollowPath::slow_radius>("slowRadius", "It slows this near to an open path's end.")
        .in("units")
        .at_least(0),
    field<&FollowPath::stop_radius>("stopRadius", "It rests this near to that end.").in("units").at_least(0));

constexpr Field progress_fields[] = {
    field<&PathProgress3::point>("point", ""),
    field<&PathProgress3::returning>("returning", ""),
    field<&PathProgress3::from>("from", ""),
    field<&PathProgress3::to>("to", ""),
};

constexpr Record progress_record = record<PathProgress3>("PathProgress", "", progress_fields);

constexpr Field path_state_fields[] = {
    field<&PathState::progress>("progress", "").of(progress_record),
    field<&PathState::is_last_leg>("isLastLeg", ""),
    field<&PathState::last_place>("lastPlace", ""),
    field<&PathState::announced>("announced", ""),
    field<&PathState::order>("order", "").of(order_record),
};

/// A path's points without the coordinate that is not steered.
struct PointsInSpace {
    std::span<const Vec3> points;
    Space space;

    std::size_t size() const { return points.size(); }
    Vec3 operator[](std::size_t index) const { return in_space(points[index], space); }
};

/// Whether the agent's AvoidObstacles would turn `velocity` aside.
bool would_be_deflected(const Steerer& steerer, Vec3 velocity) {
    const Simulation& simulation = steerer.simulation();
    const auto* avoid = simulation.entities.find<AvoidObstacles>(steerer.slot());
    if (avoid == nullptr || !avoid->enabled || !has_obstacles(simulation) || is_zero(velocity)) return false;
    const CastRequest cast{steerer.agent().position, unit(velocity),
                           min(avoid->look_ahead, steerer.distance_to_go()),
                           avoid->radius.value_or(radius_of(simulation, steerer.slot()))};
    return cast_for(simulation, steerer.slot(), cast).has_value();
}

void steer_along_path(const FollowPath& path, Steerer& steerer) {
    PathState& state = steerer.state<FollowPath>();
    if (path.points.empty()) {
        state = {};
        return;
    }
    const Agent3 agent = steerer.agent();
    const float stride = 2 * max(agent.max_speed, length(agent.velocity)) * steerer.dt() + path.radius;
    const bool has_jumped = !state.last_place || distance(*state.last_place, agent.position) > stride;
    state.last_place = agent.position;
    const float stop_radius = max(path.stop_radius, least_stop_radius);
    const PathCourse<Vec3> course =
        path_course(agent, PointsInSpace{path.points, steerer.space()}, state.progress,
                    {path.mode, path.radius, {path.slow_radius, stop_radius}}, has_jumped);
    const Vec3 corner = course.progress.to;
    if (std::exchange(state.announced, false)) state.order.announced = state.progress.to;
    state.progress = course.progress;
    state.is_last_leg = course.is_last_leg;

    if (state.order.rests || steerer.simulation().entities.has<Waypoints>(steerer.slot())) {
        const auto destination = destination_of(steerer.simulation(), steerer.slot(), id_of<FollowPath>);
        if (destination && (destination->is_routed || state.order.rests))
            return steer_to(*destination, path.weight, steerer);
    }
    if (course.is_corner) steerer.bound_for(corner);
    if (course.is_last_leg && can_rest_at(agent, corner, stop_radius, steerer.dt())) {
        return steerer.halt();
    }
    if (course.is_led_back && would_be_deflected(steerer, course.velocity)) {
        // It keeps abreast of the path, or the pull back would send it to each side of the obstacle in turn.
        return steerer.desire(direction_to(course.progress.from, corner) * length(course.velocity));
    }
    steerer.desire(course.velocity);
}

bool path_destination(const Simulation& simulation, std::uint32_t slot, Destination& destination) {
    const FollowPath& path = *simulation.entities.find<FollowPath>(slot);
    const PathState& state = *simulation.entities.find<PathState>(slot);
    if (!path.enabled || path.weight == 0 || path.points.empty() || state.progress.point < 0) return false;
    head_for(simulation, slot, Kinematic{state.progress.to, {}}, destination);
    destination.ends = path.mode == PathMode::open || state.is_last_leg;
    if (destination.ends && !state.is_last_leg)
        destination.target.position = destination.end =
            in_space(path.points[path.points.size() - 1], simulation.space());
    destination.slow_radius = path.slow_radius;
    destination.stop_radius = max(path.stop_radius, least_stop_radius);
    destination.routing = Routing::when_hindered;
    return true;
}

void draw_next_point(const FollowPath& path, Sketch& sketch) {
    if (path.points.empty()) return;
    const PathState& state = sketch.state<FollowPath>();
    sketch.target(state.progress.to, "next");
    if (state.is_last_leg)
        sketch.round(DebugTopic::radius, state.progress.to, path.slow_radius, "slowRadius");
}

void draw_path(const FollowPath& path, Sketch& sketch) {
    sketch.polyline(path.points, path.mode == PathMode::loop, DebugTopic::path, path.radius);
}

}  // namespace

void register_paths(Catalog& catalog) {
    add_behavior<FollowPath, steer_along_path>(
        catalog, "Follows a path inside a corridor.", path_fields,
        {.destination = path_destination,
         .draw = drawn_as<FollowPath, draw_next_point>,
         .scenery = {30, colors::faint, drawn_as<FollowPath, draw_path>}});
    catalog.add_state<FollowPath>(path_state_fields);
}

// Behaviors are summed in this order, so a change alters simulation bits.
void register_routes(Catalog& catalog) {
    register_paths(catalog);
    register_flow_fields(catalog);
    register_follow_flow(catalog);
    register_flow_building(catalog);
    register_navigate(catalog);
    register_routing(catalog);
}

}  // namespace veer::detail
