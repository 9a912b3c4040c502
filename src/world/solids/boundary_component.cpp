// Boundary's push. The move system does the wrapping and the final confining.

#include "motion/boundary.hpp"

#include "world/plane.hpp"
#include "world/solids/geometry.hpp"
#include "world/steering/behavior.hpp"

namespace veer::detail {
namespace {

constexpr std::string_view types[] = {"sphere", "box"};
constexpr std::string_view modes[] = {"soft", "contain", "wrap"};

constexpr auto fields = behavior_fields<Boundary>(
    field<&Boundary::type>("type", "The region's shape.").one_of(types),
    field<&Boundary::center>("center", "A sphere's centre.").in("units"),
    field<&Boundary::radius>("radius", "A sphere's radius.").in("units").above(0),
    field<&Boundary::min>("min", "A box's lowest corner.").in("units"),
    field<&Boundary::max>("max", "A box's highest corner.").in("units"),
    field<&Boundary::force>("force", "The soft push at the edge.").in("units/s²").at_least(0),
    field<&Boundary::mode>("mode", "Push back gently, brake in time and never leave, or come in opposite.")
        .one_of(modes));

Status check_region(const Boundary& boundary, Space space) {
    // A region given only by the other type's fields would silently be the default one.
    const Boundary defaults;
    const bool gives_box = boundary.min != defaults.min || boundary.max != defaults.max;
    const bool gives_sphere = boundary.center != defaults.center || boundary.radius != defaults.radius;
    if (boundary.type == BoundaryType::sphere) {
        if (gives_sphere || !gives_box) return {};
        return Error(ErrorCode::invalid_argument, "Boundary.type",
                     "is sphere, but min or max is given; make the type \"box\", or give a radius");
    }
    if (gives_sphere && !gives_box) {
        return Error(ErrorCode::invalid_argument, "Boundary.type",
                     "is box, but center or radius is given; make the type \"sphere\", or give min and max");
    }
    return check_corners("Boundary.min", boundary.min, boundary.max, space);
}

[[gnu::flatten]] void steer_boundary(const Boundary& boundary, const Steerers& steerers) {
    if (boundary.mode == BoundaryMode::wrap) return;
    const boids::Bounds<Vec3> bounds = bounds_of(boundary, steerers.simulation().space());
    const bool has_walls = boundary.mode == BoundaryMode::contain && bounds.type == BoundaryType::box;
    for (Steerer steerer : has_walls ? steerers.near_walls({bounds.min, bounds.max}) : steerers) {
        const Agent3 agent = steerer.agent();
        steerer.push(
            boundary.mode == BoundaryMode::soft
                ? detail::boundary_force(agent.position, bounds, boundary.force)
                : contain(bounds, {agent.position, agent.velocity}, agent.max_acceleration, steerer.dt()));
    }
}

}  // namespace

// It needs no Agent: it also holds a Ball or a lone goal seeker.
template <>
constinit const ComponentSpec Registered<Boundary>::spec = {
    .record = record<Boundary>("Boundary", "Keeps the entity in a sphere or a box.", fields),
    .needs = id_of<Transform>,
    .check = checked_as<Boundary, check_region>,
    .steer = when_enabled<Boundary, steer_boundary>,
};

}  // namespace veer::detail
