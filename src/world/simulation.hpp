#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "math/journal.hpp"
#include "reflect/name_table.hpp"
#include "veer/components/body.hpp"
#include "veer/function_ref.hpp"
#include "veer/world.hpp"
#include "world/commands/command_queue.hpp"
#include "world/entities/former_names.hpp"
#include "world/entities/storage.hpp"
#include "world/entities/tags.hpp"
#include "world/names.hpp"
#include "world/queries/entity_index.hpp"
#include "world/solids/solid_index.hpp"

namespace veer::detail {

struct Clock {
    std::uint64_t tick = 0;
    std::uint64_t next_number = 0;  ///< For the next id that the world makes up.
};

/// All that the future depends on. But for the catalog it is flat and free of pointers: copying it is a
/// snapshot.
struct State {
    explicit State(std::shared_ptr<const Catalog> its_catalog)
        : catalog(std::move(its_catalog)), entities(*catalog), prefabs(*catalog) {}

    std::shared_ptr<const Catalog> catalog;
    WorldSettings settings;
    Clock clock;
    Storage entities;
    Storage prefabs;
    CommandQueue commands;
    NameTable names;
    NameUpkeep name_upkeep;

    /// Calls `visitor` with every std::vector and plain struct.
    template <class Visitor, class Self>
    static void visit(Visitor& visitor, Self& self) {
        const auto unwrapping = [&](auto& part) {
            if constexpr (requires { part.contents(); }) {
                visitor(part.contents());
            } else {
                visitor(part);
            }
        };
        visitor(self.settings);
        visitor(self.clock);
        Storage::visit(unwrapping, self.entities);
        Storage::visit(unwrapping, self.prefabs);
        CommandQueue::visit(unwrapping, self.commands);
        NameTable::visit(unwrapping, self.names);
        visitor(self.name_upkeep);
    }
};

/// How each entity is to move in this step, by slot.
struct Drives {
    /// The entity's, or 0 if nothing drives the slot. The other columns then hold anything.
    std::vector<std::uint32_t> generations;
    std::vector<Vec3> velocities;
    std::vector<Vec3> accelerations;
    /// A solid that overlaps it must not shove it, since another stands behind. It leaves by its velocity.
    std::vector<std::uint8_t> braced;
    /// A bit a slot, or empty: it stands still undisturbed, so its behaviors are left out of this step.
    std::vector<std::uint64_t> sleepers;

    std::uint64_t sleepers_in(std::size_t word) const { return word < sleepers.size() ? sleepers[word] : 0; }
    /// The bits of the 32 slots from `first` on.
    std::uint32_t sleepers_from(std::uint32_t first) const {
        const std::uint64_t later = sleepers_in(first / 64 + 1) << 1U << (63 - first % 64);
        return static_cast<std::uint32_t>(sleepers_in(first / 64) >> first % 64 | later);
    }

    std::size_t size() const { return generations.size(); }
    void clear() {
        generations.clear();
        braced.clear();
        sleepers.clear();
    }

    void resize(std::size_t count) {
        generations.resize(count);
        velocities.resize(count);
        accelerations.resize(count);
        braced.resize(count);
    }
};

/// Where everything stood before the last step, by slot, for World::interpolate().
struct FormerPoses {
    bool are_wanted = false;
    std::vector<std::uint32_t> generations;  ///< Empty if there is no such step.
    std::vector<Vec3> positions;
    std::vector<Vec3> forwards;
};

enum class Standing : std::uint8_t;

/// What a game's function has been given to write, and what it has reported so far.
struct Loans {
    std::vector<ComponentId> columns;
    bool positions = false;
    bool velocities = false;
    bool steering = false;
    std::vector<Event> events;
    std::vector<std::uint64_t> members;  ///< A bit a slot for each World::each() under way, the latest last.
};

/// What no result may depend on from one step to the next. A component keeps its own in a ScratchOf.
struct WorkingMemory {
    Drives drives;
    ColliderScratch colliders;
    EntityIndex index;
    FormerPoses former_poses;
    Loans loans;
    std::vector<std::byte> packing;
    std::vector<std::byte> payload;  ///< The argument of the game's function that is running.
    std::vector<Name> tag_names;
    std::vector<std::uint64_t> sifted;             ///< For sift_slots().
    std::vector<ComponentId> behaviors;            ///< Those that some entity has in this step.
    std::vector<ComponentId> orders;               ///< Likewise.
    std::vector<Standing> standings;               ///< By slot, once a crowd has been through this step.
    std::vector<std::vector<Vec3>> desires;        ///< Of a game's behaviors, by ComponentId and slot.
    std::vector<std::shared_ptr<void>> scratches;  ///< By ComponentId.

    /// The copy on which debug drawing tries the next step out. Null until something is drawn.
    std::unique_ptr<World> dry_run;

    // Set only on that copy.
    FunctionRef<void(const CastRequest&, const std::optional<CastHit>&)> on_cast;  ///< Of each cast_for().
    FunctionRef<std::uint32_t()> steer_watched;  ///< Steers one agent before the rest, and gives its slot.
};

/// What the calls of a World may change at the moment.
enum class Access : std::uint8_t {
    host,     ///< Between steps: anything.
    edit,     ///< Entities, components and columns.
    columns,  ///< Columns alone, since the step relies on the entities.
    read,     ///< Nothing, since several threads are at work.
};

/// A world's insides.
struct Simulation : State, WorkingMemory {
    explicit Simulation(std::shared_ptr<const Catalog> its_catalog);

    Journal journal;  ///< Open within a step. It watches the entities, the prefabs and the commands.
    std::vector<Event> events;
    std::vector<Error> warnings;
    FormerNames former_names;

    BatchOptions machine;
    HostCast host_cast;

    World* stepped = nullptr;  ///< The world, while it steps.
    Phase phase = Phase::before_steering;
    Access access = Access::host;
    Removals removals{};
    bool is_loading_scene = false;  ///< What earlier releases took is then only warned of.

    std::atomic<bool> is_indexing = false;  ///< Locks `index` while a game's functions run side by side.
    mutable std::atomic<bool> saw_bad_host_hit = false;
    mutable std::atomic<bool> has_failed = false;
    mutable std::optional<Error> failure;

    const ComponentSpec& spec(ComponentId id) const { return catalog->spec(id); }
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

    /// The component's working memory, made on first use. That must be on one thread.
    template <class Component>
    ScratchOf<Component>& scratch() {
        if (!has_scratch<Component>()) {
            scratches.resize(catalog->id_count());
            scratches[static_cast<std::size_t>(id_of<Component>)] = std::make_shared<ScratchOf<Component>>();
        }
        return as<ScratchOf<Component>>(scratches[static_cast<std::size_t>(id_of<Component>)].get());
    }

    /// For steering, which only reads it. An earlier system must have made it.
    template <class Component>
    const ScratchOf<Component>& scratch() const {
        return as<ScratchOf<Component>>(scratches[static_cast<std::size_t>(id_of<Component>)].get());
    }

    template <class Component>
    bool has_scratch() const {
        return !scratches.empty() && scratches[static_cast<std::size_t>(id_of<Component>)] != nullptr;
    }

    /// Notes something that this step passes over; or fails it, if memory ran out. Only from one thread.
    void warn(const Error& warning);

    /// Fails the step under way, if any, once its present system returns. From any thread.
    void fail(const Error& error) const;

    /// Adds to the events. A game's function may be reading them, so its own wait until it returns.
    void report(const Event& event) { (is_lending() ? loans.events : events).push_back(event); }

    /// Whether a game's function or loop is under way.
    bool is_lending() const { return entities.is_pinned(); }

    /// Each of these fails, at `place`, if the call is not allowed at the moment.
    Status check_between_steps(std::string_view place) const;
    Status check_idle(std::string_view place) const;  ///< Nor within World::each().
    Status check_editable(std::string_view place) const;

    /// Forgets what was derived from the entities. Call it after changing them outside a step.
    void invalidate_indexes() {
        colliders.is_current = false;
        index.clear();
    }

    /// The same, when only the entity in `slot` changes.
    void invalidate_indexes(std::uint32_t slot) {
        colliders.is_current = false;
        index.note_edit(slot);
    }
};

/// For SystemSpec::has_work.
template <class... Components>
bool has_any(const Simulation& simulation) {
    return (simulation.entities.any<Components>() || ...);
}

/// Runs the next tick's systems up to the end of `last`, and calls `after_each` for each that had work.
/// After an error the world is in the middle of a tick.
Status run_tick(World& world, Phase last, FunctionRef<void(const SystemSpec&)> after_each = nullptr) noexcept;

}  // namespace veer::detail
