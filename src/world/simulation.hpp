#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "reflect/name_table.hpp"
#include "spatial/collider_set.hpp"
#include "veer/function_ref.hpp"
#include "veer/world.hpp"
#include "world/commands/command_queue.hpp"
#include "world/crowd_scratch.hpp"
#include "world/entities/former_names.hpp"
#include "world/entities/storage.hpp"
#include "world/entities/tag_index.hpp"
#include "world/flock_scratch.hpp"
#include "world/names.hpp"
#include "world/rollback/checkpoint.hpp"
#include "world/shooter_scratch.hpp"

namespace veer::detail {

struct Clock {
    std::uint64_t tick = 0;
    std::uint64_t next_number = 0;  ///< For the next id that the world makes up.
};

/// All that the future depends on. Flat and free of pointers: copying it is a snapshot.
struct State {
    WorldSettings settings;
    Clock clock;
    Storage entities;
    Storage prefabs;
    CommandQueue commands;
    NameTable names;
    NameUpkeep name_upkeep;

    /// Calls `visitor` with every std::vector and plain struct above.
    template <class Visitor, class Self>
    static void visit(Visitor& visitor, Self& self) {
        visitor(self.settings);
        visitor(self.clock);
        Storage::visit(visitor, self.entities);
        Storage::visit(visitor, self.prefabs);
        CommandQueue::visit(visitor, self.commands);
        NameTable::visit(visitor, self.names);
        visitor(self.name_upkeep);
    }
};

/// How each entity is to move in this step, by slot.
struct Drives {
    /// The entity's, or 0 if nothing drives the slot. The other columns then hold anything.
    std::vector<std::uint32_t> generations;
    std::vector<Vec3> velocities;
    std::vector<Vec3> accelerations;

    std::size_t size() const { return generations.size(); }
    void clear() { generations.clear(); }

    void resize(std::size_t count) {
        generations.resize(count);
        velocities.resize(count);
        accelerations.resize(count);
    }
};

struct ColliderScratch {
    struct Entry {
        Shape shape;
        std::uint32_t slot = 0;
        std::uint64_t key = 0;
    };

    ColliderSet set;
    std::array<std::vector<Entry>, 2> entries;  ///< What `set` was built from, by Mobility.
    std::optional<Space> space;
    float top_speed = 0;      ///< Of the fastest collider.
    bool is_current = false;  ///< Cleared by whatever may have changed a collider.
};

/// A world's insides. What is not `State` is output, the host's machinery, or working memory that
/// no result may depend on from one step to the next.
struct Simulation : State {
    std::vector<Event> events;
    std::vector<Error> warnings;
    Drives drives;
    FormerNames former_names;
    bool is_stepping = false;

    BatchOptions machine;
    HostCast host_cast;

    // Systems keep their working memory here; a component keeps its own in a ScratchOf.
    FlockScratch flock;
    CrowdScratch crowd;
    ColliderScratch colliders;
    TagIndex tags;
    std::vector<std::byte> packing;
    ShooterScratch shooter;
    std::array<std::shared_ptr<void>, component_count> scratches;
    mutable std::atomic<bool> saw_bad_host_hit = false;
    Checkpoint checkpoint;
    bool lacked_memory = false;  ///< A batch call of this step has failed for that reason.

    /// The copy on which debug drawing tries the next step out. Null until something is drawn.
    std::unique_ptr<Simulation> dry_run;
    /// Set only on that copy: hears of each cast_for().
    FunctionRef<void(const CastRequest&, const std::optional<CastHit>&)> on_cast;

    Space space() const { return settings.space; }
    double exact_dt() const { return 1 / settings.tick_rate; }
    float dt() const { return static_cast<float>(exact_dt()); }

    /// Has the entity moved at `velocity` in this step.
    void drive(std::uint32_t slot, Vec3 velocity, Vec3 acceleration = {}) {
        drives.generations[slot] = entities.handle(slot).generation;
        drives.velocities[slot] = velocity;
        drives.accelerations[slot] = acceleration;
    }
    bool is_driven(std::uint32_t slot) const {
        return slot < drives.size() && drives.generations[slot] != 0 &&
               drives.generations[slot] == entities.handle(slot).generation;
    }

    /// The component's working memory, made on first use. Only from one thread.
    template <class Component>
    ScratchOf<Component>& scratch() {
        std::shared_ptr<void>& held = scratches[static_cast<std::size_t>(id_of<Component>)];
        if (!held) held = std::make_shared<ScratchOf<Component>>();
        return *static_cast<ScratchOf<Component>*>(held.get());
    }

    /// For steering, which only reads it. The component's before_steering hook must have made it.
    template <class Component>
    const ScratchOf<Component>& scratch() const {
        const std::shared_ptr<void>& held = scratches[static_cast<std::size_t>(id_of<Component>)];
        return *static_cast<const ScratchOf<Component>*>(held.get());
    }

    /// Notes something that this step passes over. Only from one thread.
    void warn(const Error& warning);

    /// Frees all but the State and the host's machinery. Work that ran out of memory may have left it half
    /// done.
    void drop_working_memory();

    /// Forgets what was derived from the entities. Call it after changing them outside a step.
    void invalidate_indexes() {
        colliders.is_current = false;
        tags.clear();
    }
};

}  // namespace veer::detail
