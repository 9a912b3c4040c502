#include <array>
#include <bit>

#include "world/geometry.hpp"
#include "world/systems/systems.hpp"

namespace veer::detail {
namespace {

bool is_same(const ColliderScratch::Entry& a, const ColliderScratch::Entry& b) {
    using Bits = std::array<std::uint32_t, sizeof(Shape) / 4>;  // Zero and minus zero must differ.
    return a.slot == b.slot && a.key == b.key && std::bit_cast<Bits>(a.shape) == std::bit_cast<Bits>(b.shape);
}

/// Lists the colliders, and tells whether they differ from those that were listed.
bool list_colliders(const Storage& entities, ColliderScratch& colliders) {
    std::vector<ColliderScratch::Entry>& entries = colliders.entries;
    colliders.top_speed = 0;
    bool changed = false;
    std::size_t count = 0;
    for (const std::uint32_t slot : entities.with<Collider>()) {
        if (!entities.find<Collider>(slot)->enabled) continue;
        const ColliderScratch::Entry entry{shape_of(entities, slot), slot, entities.keys()[slot]};
        changed = changed || count == entries.size() || !is_same(entries[count], entry);
        if (count == entries.size()) entries.emplace_back();
        entries[count++] = entry;
        colliders.top_speed = max(colliders.top_speed, length(entities.velocities[slot]));
    }
    changed = changed || count != entries.size();
    entries.resize(count);
    return changed;
}

}  // namespace

void index_colliders(Simulation& simulation) {
    ColliderScratch& colliders = simulation.colliders;
    if (std::exchange(colliders.is_current, true)) return;
    const bool changed = list_colliders(simulation.entities, colliders);
    if (!changed && colliders.space == simulation.space()) return;

    colliders.space = simulation.space();
    colliders.set.clear(simulation.space());
    for (const ColliderScratch::Entry& entry : colliders.entries) {
        colliders.set.add(entry.shape, entry.slot, entry.key);
    }
    colliders.set.build();
}

}  // namespace veer::detail
