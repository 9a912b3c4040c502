#include <array>
#include <bit>
#include <utility>

#include "world/solids/geometry.hpp"

namespace veer::detail {
namespace {

using Entry = ColliderScratch::Entry;

/// Tells by its components whether a step may move an entity.
class Movers {
public:
    explicit Movers(const Storage& entities) {
        for (const ComponentId id : entities.catalog().ids()) {
            const Pool& pool = entities.pool(id);
            const bool moves = id == id_of<Agent> || entities.catalog().spec(id).moves_alone;
            if (moves && !pool.empty() && count_ < pools_.size()) pools_[count_++] = &pool;
        }
    }

    Mobility mobility_of(std::uint32_t slot) const {
        for (const Pool* pool : std::span(pools_).first(count_)) {
            if (pool->row(slot) != 0) return Mobility::moving;
        }
        return Mobility::fixed;
    }

private:
    std::array<const Pool*, 8> pools_;  // Only speed depends on the Mobility, so any more are left out.
    std::size_t count_ = 0;
};

/// Zero and minus zero must differ.
bool has_same_bits(const Shape& a, const Shape& b) {
    const auto difference = [](float first, float second) {
        return std::bit_cast<std::uint32_t>(first) ^ std::bit_cast<std::uint32_t>(second);
    };
    const auto vector_difference = [&](Vec3 first, Vec3 second) {
        return difference(first.x, second.x) | difference(first.y, second.y) | difference(first.z, second.z);
    };
    return a.primitive == b.primitive &&
           (vector_difference(a.position, b.position) | vector_difference(a.rotation, b.rotation) |
            vector_difference({a.width, a.height, a.depth}, {b.width, b.height, b.depth}) |
            difference(a.radius, b.radius)) == 0;
}

/// Writes a list again, and notices whether it comes out differently.
class Relisting {
public:
    explicit Relisting(std::vector<Entry>& entries) : entries_(entries) {}

    void add(const Entry& entry) {
        if (count_ == entries_.size()) entries_.push_back({.slot = no_slot});
        Entry& listed = entries_[count_++];
        if (listed.slot == entry.slot && listed.key == entry.key && has_same_bits(listed.shape, entry.shape))
            return;
        listed = entry;
        changed_ = true;
    }

    /// True if it has changed.
    bool finish() {
        changed_ = changed_ || count_ != entries_.size();
        entries_.resize(count_);
        return changed_;
    }

private:
    std::vector<Entry>& entries_;
    std::size_t count_ = 0;
    bool changed_ = false;
};

/// Lists the colliders, and tells for each Mobility whether they differ from those that were listed.
[[gnu::flatten]] std::array<bool, 2> list_colliders(const Storage& entities, ColliderScratch& colliders) {
    std::array lists{Relisting(colliders.entries[0]), Relisting(colliders.entries[1])};
    colliders.top_speed = 0;
    if (entities.any<Collider>()) {
        const Movers movers(entities);
        for (const std::uint32_t slot : entities.with<Collider>()) {
            if (!entities.find<Collider>(slot)->enabled) continue;
            Relisting& list = lists[static_cast<std::size_t>(movers.mobility_of(slot))];
            list.add({shape_of(entities, slot), slot, entities.keys()[slot]});
            const Vec3 velocity = entities.velocities[slot];
            if (!is_zero(velocity)) colliders.top_speed = max(colliders.top_speed, length(velocity));
        }
    }
    return {lists[0].finish(), lists[1].finish()};
}

}  // namespace

void index_colliders(Simulation& simulation) {
    ColliderScratch& colliders = simulation.colliders;
    if (colliders.is_current) return;

    // Should memory run out on the way, the missing space has the next call start afresh.
    const bool starts_afresh = std::exchange(colliders.space, std::nullopt) != simulation.space();
    if (starts_afresh) colliders.set.clear(simulation.space());
    const std::array<bool, 2> changed = list_colliders(simulation.entities, colliders);
    for (const Mobility mobility : {Mobility::fixed, Mobility::moving}) {
        const auto index = static_cast<std::size_t>(mobility);
        if (!starts_afresh && !changed[index]) continue;
        colliders.set.clear(mobility);
        for (const Entry& entry : colliders.entries[index]) {
            colliders.set.add(entry.shape, entry.slot, entry.key, mobility);
        }
    }
    colliders.set.build();
    colliders.space = simulation.space();
    colliders.is_current = true;
}

void register_colliders(Catalog& catalog) {
    const auto begin_planning = [](Simulation& simulation) {
        simulation.invalidate_indexes();
        simulation.drives.resize(simulation.entities.slot_count());
        index_colliders(simulation);
    };
    catalog.add_system({.name = "index colliders",
                        .phase = Phase::planning,
                        .order = -1,
                        .changes = Changes::nothing,
                        .run = begin_planning});
}

}  // namespace veer::detail
