#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "reflect/flat_index.hpp"
#include "veer/entity.hpp"
#include "veer/vec.hpp"
#include "world/entities/pool.hpp"
#include "world/registry.hpp"

namespace veer::detail {

/// The most entities that a world holds.
inline constexpr std::uint32_t most_entities = 1U << 24U;

/// Entities and their components, in flat arrays indexed by slot. It checks nothing.
/// A call that runs out of memory changes nothing.
class Storage {
public:
    /// Takes the lowest free slot, so that no free list is part of the state. The id must be unused.
    std::uint32_t create(Name id);

    /// Makes `slot` exist with this generation; if that is odd, alive and called `id`. For loading saves.
    void revive(std::uint32_t slot, std::uint32_t generation, Name id);

    void destroy(std::uint32_t slot);

    /// Undoes the latest create(), which gave `slot`, so that no trace of it is left.
    void take_back(std::uint32_t slot, std::uint32_t earlier_slot_count);

    /// The slot, or no_slot.
    std::uint32_t slot_of(Name id) const;
    std::uint32_t slot_of(Entity entity) const {
        const bool is_current =
            entity.index < slot_count() && generations_[entity.index] == entity.generation;
        return is_current && is_alive(entity.index) ? entity.index : no_slot;
    }
    std::uint32_t slot_of(EntityRef reference) const {
        return reference.is_handle() ? slot_of(reference.handle()) : slot_of(reference.id());
    }

    bool is_alive(std::uint32_t slot) const { return generations_[slot] % 2 == 1; }
    Entity handle(std::uint32_t slot) const { return {slot, generations_[slot]}; }
    Name id(std::uint32_t slot) const { return ids_[slot]; }
    std::span<const std::uint32_t> generations() const { return generations_; }
    std::span<const std::uint64_t> keys() const { return keys_; }

    /// Empty for no_slot.
    Identity identity(std::uint32_t slot) const {
        return slot == no_slot ? Identity{} : Identity{handle(slot), id(slot)};
    }

    std::uint32_t size() const { return ledger_.alive; }
    std::uint32_t slot_count() const { return static_cast<std::uint32_t>(generations_.size()); }

    Pool& pool(ComponentId component) { return pools_[static_cast<std::size_t>(component)]; }
    const Pool& pool(ComponentId component) const { return pools_[static_cast<std::size_t>(component)]; }

    template <class... Components>
    std::array<const Pool*, sizeof...(Components)> pools_of() const {
        return {&pool(id_of<Components>)...};
    }

    /// Null if absent, also for no_slot. Fields that stand for the position, rotation or velocity are
    /// zero here: read the columns.
    template <class Component>
    const Component* find(std::uint32_t slot) const {
        return static_cast<const Component*>(pool(id_of<Component>).find(slot));
    }

    /// Only for a component whose spec says `is_written`.
    template <class Component>
    Component* find_to_write(std::uint32_t slot) {
        return const_cast<Component*>(find<Component>(slot));
    }

    template <class Component>
    bool has(std::uint32_t slot) const {
        return pool(id_of<Component>).row(slot) != 0;
    }

    template <class Component>
    bool any() const {
        return !pool(id_of<Component>).empty();
    }

    template <class Component>
    Pool::Slots with() const {
        return pool(id_of<Component>).slots();
    }

    /// Calls `visitor` with the same part of each of `storages`, for every std::vector and plain struct.
    template <class Visitor, class... Storages>
    static void visit(Visitor& visitor, Storages&... storages) {
        visitor(storages.ledger_...);
        visitor(storages.generations_...);
        visitor(storages.ids_...);
        visitor(storages.keys_...);
        FlatIndex::visit(visitor, storages.index_...);
        visitor(storages.positions...);
        visitor(storages.rotations...);
        visitor(storages.velocities...);
        visitor(storages.forwards...);
        for (std::size_t id = 0; id < component_count; ++id) {
            Pool::visit(visitor, storages.pools_[id]...);
        }
    }

    std::vector<Vec3> positions;
    std::vector<Vec3> rotations;
    std::vector<Vec3> velocities;  ///< Always in the world's plane, as are the forwards.
    std::vector<Vec3> forwards;

private:
    struct Ledger {
        std::uint32_t alive = 0;
        std::uint32_t search_from = 0;  // No slot below this is free.
    };

    template <class Action>
    void for_each_column(const Action& action) {
        action(generations_);
        action(ids_);
        action(keys_);
        for (std::vector<Vec3>* column : {&positions, &rotations, &velocities, &forwards}) {
            action(*column);
        }
    }

    Ledger ledger_;
    std::vector<std::uint32_t> generations_;  // Odd while the slot is in use.
    std::vector<Name> ids_;
    std::vector<std::uint64_t> keys_;
    FlatIndex index_;
    std::array<Pool, component_count> pools_;
};

}  // namespace veer::detail
