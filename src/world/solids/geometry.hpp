#pragma once

// Entities as shapes, and the casts that systems make: at the world's solids, with the host's in place of
// Collider.

#include <optional>

#include "veer/boids.hpp"
#include "veer/components/body.hpp"
#include "world/plane.hpp"
#include "world/simulation.hpp"

namespace veer::detail {

/// Boundary's table, for records that hold a region.
extern const Record boundary_record;

/// The entity must have a MeshPrimitive.
inline Shape shape_of(const Storage& entities, std::uint32_t slot) {
    const MeshPrimitive& mesh = *entities.find<MeshPrimitive>(slot);
    return {.primitive = mesh.primitive,
            .position = entities.positions[slot],
            .rotation = entities.rotations[slot],
            .width = mesh.width,
            .height = mesh.height,
            .depth = mesh.depth,
            .radius = mesh.primitive == Primitive::capsule ? mesh.radius : mesh.diameter / 2};
}

/// The radius with which the entity moves: its Agent's, else its shape's, else 0.5.
inline float radius_of(const Simulation& simulation, std::uint32_t slot) {
    const Agent* agent = simulation.entities.find<Agent>(slot);
    if (agent != nullptr && agent->radius) return *agent->radius;
    const MeshPrimitive* mesh = simulation.entities.find<MeshPrimitive>(slot);
    if (mesh == nullptr) return 0.5F;
    if (mesh->primitive == Primitive::capsule) return mesh->radius;
    if (mesh->primitive != Primitive::box) return mesh->diameter / 2;
    return largest_component(in_space(Vec3{mesh->width, mesh->height, mesh->depth}, simulation.space())) / 2;
}

/// The entity's Boundary; null if it has none that is enabled.
inline const Boundary* boundary_of(const Storage& entities, std::uint32_t slot) {
    const Boundary* boundary = entities.find<Boundary>(slot);
    return boundary != nullptr && boundary->enabled ? boundary : nullptr;
}

inline boids::Bounds<Vec3> bounds_of(const Boundary& boundary, Space space) {
    return {.type = boundary.type,
            .center = in_space(boundary.center, space),
            .radius = boundary.radius,
            .min = in_space(boundary.min, space),
            .max = in_space(boundary.max, space)};
}

/// `position`, kept within the coordinates that a world allows.
inline Vec3 within_world(Vec3 position) {
    constexpr auto edge = static_cast<float>(largest_number);
    return {clamp(position.x, -edge, edge), clamp(position.y, -edge, edge), clamp(position.z, -edge, edge)};
}

inline SolidParts solid_parts(const Simulation& simulation, const ColliderScratch::Entry& entry) {
    return simulation.spec(entry.source).solid(simulation.entities.pool(entry.source).find(entry.slot));
}

/// For what has no shape, and so may stand on its position or be centered on it.
SolidFilter filter_at(float height, float radius);

/// Leaves out the entity's own solids, and those that are under or above it.
SolidFilter filter_for(const Simulation& simulation, std::uint32_t slot);

/// Brings the index of solids up to date.
void index_colliders(Simulation& simulation);

inline bool has_obstacles(const Simulation& simulation) {
    return simulation.host_cast.cast != nullptr || !simulation.colliders.set.empty();
}

// In a plane these take and give positions whose third coordinate is zero. None hits the entity in `slot`.

/// A first hit on `welcome` counts as none, if that is a solid target.
std::optional<CastHit> cast_for(const Simulation& simulation, std::uint32_t slot, const CastRequest& request,
                                std::uint32_t welcome = no_slot);
/// The same, but debug drawing does not show it.
std::optional<CastHit> cast_quietly(const Simulation& simulation, std::uint32_t slot,
                                    const CastRequest& request, std::uint32_t welcome = no_slot);

/// sidestep() looks so many horizons ahead, since stepping aside takes time too.
inline constexpr float sidestep_foresight = 3;

/// `wanted`, changed to get out of the way of the moving solid that it would meet first; nothing if there is
/// none. It starts `horizon` seconds before it has to. `is_heeded(slot)` may leave solids out.
std::optional<Vec3> sidestep(const Simulation& simulation, std::uint32_t slot, Vec3 wanted, float horizon,
                             FunctionRef<bool(std::uint32_t)> is_heeded);

/// How far the entity may go in a step to get out of a solid, which shoves what it runs into.
inline float longest_escape(const Simulation& simulation, std::uint32_t slot, Vec3 velocity) {
    const Agent* agent = simulation.entities.find<Agent>(slot);
    const float own_speed = agent != nullptr ? agent->max_speed : length(velocity);
    return (own_speed + simulation.colliders.top_speed) * simulation.dt();
}

Slide slide_for(const Simulation& simulation, std::uint32_t slot, const SlideRequest& request);
Bounce bounce_for(const Simulation& simulation, std::uint32_t slot, const BounceRequest& request);

}  // namespace veer::detail
