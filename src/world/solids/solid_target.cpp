#include "world/solids/solid_target.hpp"

#include "spatial/outline.hpp"

namespace veer::detail {
namespace {

bool has_collider(const Storage& entities, std::uint32_t slot) {
    const Collider* collider = entities.find<Collider>(slot);
    return collider != nullptr && collider->enabled;
}

bool is_in_polygon(const Wall& wall, Vec3 point, Space space) {
    return encloses(vectors(wall.points, space), project<Vec2>(point, space));
}

template <class Visit>
void visit_sides(const Simulation& simulation, std::uint32_t target, Visit visit) {
    const Space space = simulation.space();
    if (has_collider(simulation.entities, target))
        return visit(Solid(shape_of(simulation.entities, target), space));
    const std::span<const Vec3> points = simulation.entities.find<Wall>(target)->points;
    for (std::size_t index = 0; index < points.size(); ++index) {
        visit(Solid::segment(points[index], points[(index + 1) % points.size()], space));
    }
}

}  // namespace

bool is_solid_target(const Simulation& simulation, std::uint32_t slot, std::uint32_t target) {
    const Storage& entities = simulation.entities;
    const Space space = simulation.space();
    if (has_collider(entities, target)) {
        if (space != Space::xz) return true;
        SolidFilter filter = filter_for(simulation, slot);
        filter.skips_shapes = false;
        const Heights own = heights_of(shape_of(entities, target));
        return filter.admits({.owner = target, .is_flat = own.is_flat, .bottom = own.bottom, .top = own.top});
    }
    const Wall* wall = entities.find<Wall>(target);
    return wall != nullptr && wall->enabled && wall->solid &&
           is_in_polygon(*wall, entities.positions[target], space);
}

Nearest nearest_side(const Simulation& simulation, std::uint32_t target, Vec3 point) {
    Nearest nearest{.distance = infinity<double>};
    visit_sides(simulation, target, [&](const Solid& side) {
        const Nearest found = side.nearest(point);
        if (found.distance < nearest.distance) nearest = found;
    });
    const bool is_inside = !has_collider(simulation.entities, target) &&
                           is_in_polygon(*simulation.entities.find<Wall>(target), point, simulation.space());
    return is_inside ? Nearest{-nearest.distance, -nearest.normal} : nearest;
}

float shore_of(const Simulation& simulation, std::uint32_t target, Vec3 ray, float radius) {
    const Space space = simulation.space();
    const Vec3 center = in_space(simulation.entities.positions[target], space);
    float shore = 0;
    visit_sides(simulation, target, [&](const Solid& side) {
        const Aabb bounds = side.bounds();
        const float outside = length(in_space(bounds.low - center, space)) +
                              length(in_space(bounds.high - bounds.low, space)) + 2 * radius;
        if (const std::optional<CastHit> hit = side.cast({center + ray * outside, -ray, outside, radius}))
            shore = max(shore, outside - hit->distance);
    });
    return shore;
}

}  // namespace veer::detail
