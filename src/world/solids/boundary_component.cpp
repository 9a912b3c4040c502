// Boundary's push. The move system does the wrapping and the final confining.

#include "motion/boundary.hpp"

#include "world/debug/colors.hpp"
#include "world/debug/sketch.hpp"
#include "world/plane.hpp"
#include "world/solids/geometry.hpp"
#include "world/steering/behavior.hpp"

namespace veer::detail {
namespace {

constexpr std::string_view types[] = {"sphere", "box"};
constexpr std::string_view modes[] = {"soft", "contain", "wrap"};

constexpr auto fields = behavior_fields<Boundary>(
    field<&Boundary::type>("type", "The region's shape.").one_of(types),
    field<&Boundary::center>("center", "A sphere's center.").in("units"),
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

void draw_boundary(const Boundary& boundary, Sketch& sketch) {
    const DebugTopic topic = boundary.mode == BoundaryMode::wrap ? DebugTopic::wrap : DebugTopic::boundary;
    if (boundary.type == BoundaryType::sphere) {
        sketch.round(topic, boundary.center, boundary.radius);
    } else {
        sketch.add(DebugKind::box, topic, boundary.min, boundary.max);
    }
}

}  // namespace

constinit const Record boundary_record = record<Boundary>("Keeps the entity in a sphere or a box.", fields);

// It needs no Agent: it also holds what moves by other means.
void register_boundary(Catalog& catalog) {
    catalog.add<Boundary>(boundary_record.help, fields,
                          {.needs = id_of<Transform>,
                           .order = 50,
                           .check = checked_as<Boundary, check_region>,
                           .steer = when_enabled<Boundary, steer_boundary>,
                           .scenery = {10, colors::outline, drawn_as<Boundary, draw_boundary>}});
}

}  // namespace veer::detail
