#pragma once

// Entities as shapes, and the casts that systems make: at the world's colliders, or else the host's.

#include <optional>

#include "veer/boids.hpp"
#include "veer/components/body.hpp"
#include "veer/components/boids.hpp"
#include "world/plane.hpp"
#include "world/simulation.hpp"

namespace veer::detail {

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
float radius_of(const Simulation& simulation, std::uint32_t slot);

/// `radius_of` for one slot after another, quicker where they share their rows.
class Radii {
public:
    explicit Radii(const Simulation& simulation) : simulation_(simulation) {}

    float of(std::uint32_t slot) {
        const std::uint32_t agent_row = simulation_.entities.pool(id_of<Agent>).row(slot);
        const std::uint32_t mesh_row = simulation_.entities.pool(id_of<MeshPrimitive>).row(slot);
        if (agent_row != agent_row_ || mesh_row != mesh_row_) radius_ = radius_of(simulation_, slot);
        agent_row_ = agent_row;
        mesh_row_ = mesh_row;
        return radius_;
    }

private:
    const Simulation& simulation_;
    std::uint32_t agent_row_ = no_slot;
    std::uint32_t mesh_row_ = no_slot;
    float radius_ = 0;
};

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

inline bool has_obstacles(const Simulation& simulation) {
    return simulation.host_cast.cast != nullptr || !simulation.colliders.set.empty();
}

/// True only if a cast from `origin` that reaches no further than `reach` would be in vain.
inline bool is_far_from_obstacles(const Simulation& simulation, Vec3 origin, float reach) {
    return simulation.host_cast.cast == nullptr && !simulation.on_cast &&
           simulation.colliders.set.is_far(origin, reach);
}

// In a plane these take and give positions whose third coordinate is zero. None hits the entity in `slot`.

/// A first hit on the collider in the slot `welcome` counts as none.
std::optional<CastHit> cast_for(const Simulation& simulation, std::uint32_t slot, const CastRequest& request,
                                std::uint32_t welcome = no_slot);
Slide slide_for(const Simulation& simulation, std::uint32_t slot, const SlideRequest& request);
Bounce bounce_for(const Simulation& simulation, std::uint32_t slot, const BounceRequest& request);

}  // namespace veer::detail
