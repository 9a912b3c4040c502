#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "math/journal.hpp"
#include "reflect/flat_index.hpp"
#include "veer/entity.hpp"
#include "veer/vec.hpp"
#include "world/catalog.hpp"
#include "world/entities/pool.hpp"

namespace veer::detail {

/// The most entities that a world holds.
inline constexpr std::uint32_t most_entities = 1U << 24U;

/// One call of a game's function may make so many entities, or as many as there are slots. Each column that
/// it touches reserves that room.
inline constexpr std::uint32_t least_room_while_pinned = 1U << 13U;

/// Entities and their components, in flat arrays indexed by slot. It checks nothing.
/// A call that runs out of memory changes nothing.
class Storage {
public:
    Storage() = default;
    explicit Storage(const Catalog& catalog);

    const Catalog& catalog() const { return *catalog_; }

    /// Takes the lowest free slot, so that no free list is part of the state. The id must be unused.
    std::uint32_t create(Name id);

    /// Makes `slot` exist with this generation; if that is odd, alive and called `id`. For loading saves.
    void revive(std::uint32_t slot, std::uint32_t generation, Name id);

    void destroy(std::uint32_t slot);

    /// The same for a set of slots, a bit each, in a fraction of the time.
    void destroy(std::span<const std::uint64_t> slots);

    /// Puts the entity exactly at `position`. Writing back where it is leaves its remainder alone.
    void put_at(std::uint32_t slot, Vec3 position) {
        if (position != positions[slot]) remainders.edit(slot) = {};
        positions.edit(slot) = position;
    }

    /// Undoes the latest create(), which gave `slot`, so that no trace of it is left.
    void take_back(std::uint32_t slot, std::uint32_t earlier_slot_count);

    /// Until unpin() no array of the slots moves, and a slot that is freed is not used again, so a game's
    /// references stay good. Without `may_grow` nothing may be made meanwhile.
    void pin(bool may_grow);
    void unpin();
    bool is_pinned() const { return pin_.is_set; }

    /// While pinned: how many entities may still be made, and the most slots that there can then be.
    std::uint32_t pinned_room() const { return pin_.room; }
    std::uint32_t pinned_capacity() const { return slot_count() + pin_.room; }

    /// The slot, or no_slot.
    std::uint32_t slot_of(Name id) const;
    std::uint32_t slot_with_key(std::uint64_t key) const { return index_.find(key, keys_); }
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

    std::uint32_t size() const { return ledger_->alive; }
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

    /// Only for a component whose spec says `is_written`. To read it, find() is quicker.
    template <class Component>
    Component* find_to_write(std::uint32_t slot) {
        return static_cast<Component*>(pool(id_of<Component>).find_to_write(slot));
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

    /// Call it before tasks write motion. See JournaledArray::prepare().
    void prepare_motion();

    /// Calls `visitor` with every part.
    template <class Visitor, class Self>
    static void visit(Visitor& visitor, Self& self) {
        visitor(self.ledger_);
        for_each_column(self, visitor);
        FlatIndex::visit(visitor, self.index_);
        for (auto& pool : self.pools_) {
            Pool::visit(visitor, pool);
        }
    }

    JournaledArray<Vec3> positions;
    JournaledArray<Vec3> rotations;
    JournaledArray<Vec3> velocities;  ///< Always in the world's plane, as are the forwards.
    JournaledArray<Vec3> forwards;
    JournaledArray<Vec3> remainders;  ///< What rounding has taken from far positions: motion/remainder.hpp.

private:
    struct Ledger {
        std::uint32_t alive = 0;
        std::uint32_t search_from = 0;  // No slot below this is free.
    };

    /// Not part of the state: between steps nothing is pinned.
    struct Pin {
        bool is_set = false;
        std::uint32_t room = 0;
        std::uint32_t first_freed = no_slot;
        std::uint32_t last_freed = 0;
    };

    /// Frees a run of slots that have no components, and are not in the index.
    void vacate(std::uint32_t first, std::uint32_t count);

    /// After this, making and freeing slots can fail only where an array grows.
    void prepare();

    template <class Self, class Action>
    static void for_each_column(Self& self, Action&& action) {
        action(self.generations_);
        action(self.ids_);
        action(self.keys_);
        for (auto* column :
             {&self.positions, &self.rotations, &self.velocities, &self.forwards, &self.remainders}) {
            action(*column);
        }
    }

    const Catalog* catalog_ = nullptr;
    Pin pin_;
    Journaled<Ledger> ledger_;
    JournaledArray<std::uint32_t> generations_;  // Odd while the slot is in use.
    JournaledArray<Name> ids_;
    JournaledArray<std::uint64_t> keys_;  // Of a free slot 0, or 1 while it may not be used again.
    FlatIndex index_;
    std::vector<Pool> pools_;  // By ComponentId.
};

}  // namespace veer::detail
