
#include "features/crowd/crowd_component.hpp"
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
    field<&PathState::announced>("announced", ""),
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
    const PathCourse<Vec3> course =
        path_course(steerer.agent(), PointsInSpace{path.points, steerer.space()}, state.progress,
                    {path.mode, path.radius, {path.slow_radius, path.stop_radius}});
    const Vec3 corner = course.progress.to;
    state = {course.progress, course.is_last_leg, state.announced && corner == state.progress.to};

    if (course.is_corner) steerer.bound_for(corner);
    if (course.is_last_leg && can_rest_at(steerer.agent(), corner, path.stop_radius, steerer.dt())) {
        return steerer.halt();
    }
    if (course.is_led_back && would_be_deflected(steerer, course.velocity)) {
        // It keeps abreast of the path, or the pull back would send it to each side of the obstacle in turn.
        return steerer.desire(direction_to(course.progress.from, corner) * length(course.velocity));
    }
    steerer.desire(course.velocity);
}

bool has_settled_around(const Simulation& simulation, std::uint32_t slot, Vec3 end) {
    if (crowd_membership(simulation.entities, slot) == nullptr) return false;
    const CrowdMemory& memory = simulation.entities.find<StateOf<CrowdAvoidance>>(slot)->memory;
    return memory.settled() &&
           distance(memory.goal, project<Vec2>(end, simulation.space())) <= radius_of(simulation, slot);
}

void announce_path_ends(Simulation& simulation) {
    Storage& entities = simulation.entities;
    for (const std::uint32_t slot : entities.with<FollowPath>()) {
        const FollowPath& path = *entities.find<FollowPath>(slot);
        PathState& state = *entities.find_to_write<PathState>(slot);
        if (!path.enabled || !state.is_last_leg || state.announced) continue;
        const Agent3 agent{.position = in_space(entities.positions[slot], simulation.space())};
        state.announced =
            is_zero(entities.velocities[slot]) && (is_at_target(agent, state.progress.to, path.stop_radius) ||
                                                   has_settled_around(simulation, slot, state.progress.to));
        if (state.announced) simulation.events.emplace_back(AgentArrived{entities.identity(slot)});
    }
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
        {.draw = drawn_as<FollowPath, draw_next_point>,
         .scenery = {30, colors::faint, drawn_as<FollowPath, draw_path>}});
    catalog.add_state<FollowPath>(path_state_fields);
    catalog.add_system({.name = "announce path ends",
                        .phase = Phase::after_moving,
                        .component = id_of<FollowPath>,
                        .changes = Changes::nothing,
                        .run = announce_path_ends});
}

// Behaviours are summed in this order, so a change alters simulation bits.
void register_routes(Catalog& catalog) {
    register_paths(catalog);
    register_flow_fields(catalog);
}

}  // namespace veer::detail
