#pragma once

// Tells for a whole chunk who may meet a collider, so that only those need a cast.

#include <array>

#include "world/solids/geometry.hpp"
#include "world/steering/chunk.hpp"

namespace veer::detail {

using Radii = std::array<float, chunk_size>;

/// The `radius_of` each of `places` among the `count` slots from `first` on. The others' are finite.
inline Radii radii_of(const Simulation& simulation, std::uint32_t first, std::uint32_t count,
                      SlotMask places) {
    const Storage& entities = simulation.entities;
    Radii radii{};
    if (entities.pool(id_of<Agent>).is_one_run(first, count) &&
        entities.pool(id_of<MeshPrimitive>).is_one_run(first, count)) {
        radii.fill(radius_of(simulation, first));
        return radii;
    }
    for (const std::uint32_t place : SetBits(places)) {
        radii[place] = radius_of(simulation, first + place);
    }
    return radii;
}

/// Those of `count` balls that may meet a collider.
inline SlotMask places_near_colliders(const ColliderSet& colliders, const BoxColumn& boxes,
                                      std::uint32_t count, Simd simd) {
    if (!colliders.tiles.empty()) return ~SlotMask{0};
    SlotMask nearby = 0;
    for (const SolidTree& tree : colliders.trees()) {
        if (!tree.empty()) nearby |= VEER_KERNEL(simd, places_near_solids)(boxes, count, tree);
    }
    return nearby;
}

}  // namespace veer::detail
