#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "veer/api.h"
#include "veer/columns.hpp"
#include "veer/command.hpp"
#include "veer/entity.hpp"
#include "veer/events.hpp"
#include "veer/executor.hpp"
#include "veer/query.hpp"
#include "veer/registry.hpp"
#include "veer/result.hpp"
#include "veer/shape.hpp"
#include "veer/simd.hpp"
#include "veer/steering.hpp"
#include "veer/value.hpp"
#include "veer/view.hpp"

namespace veer {

#pragma push_macro("Status")  // Xlib defines it.
#undef Status

/// What is fixed when a world is made.
struct WorldSettings {
    Space space = Space::xz;
    double tick_rate = 60;   ///< Steps a second, 1 to 10,000.
    std::uint64_t seed = 1;  ///< Below 2^53, so that any language can hold it.
};

/// The host's own geometry, in place of the world's colliders. Walls and tiles still count.
struct HostCast {
    /// The nearest hit, ignoring the body of `caster`. With an executor it is called from several threads
    /// at once. It must not call into the world.
    std::optional<CastHit> (*cast)(void* context, const CastRequest& request, Entity caster) = nullptr;
    void* context = nullptr;
};

/// Entities with components, stepped at a fixed rate. A failed call changes nothing, also when memory
/// has run out; the few that have no Result to say so let std::bad_alloc through.
/// Const calls may run side by side; any other call needs the world to itself.
class VEER_API World {
public:
    /// A world with the default settings.
    World();
    /// An empty world that knows what `registry` has. Fails if a setting is outside its range.
    static Result<World> make(const WorldSettings& settings, const Registry& registry = {}) noexcept;

    /// A world that was moved from may only be assigned to or destroyed.
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    ~World();

    /// The settings that the world was made with.
    const WorldSettings& settings() const noexcept;
    /// The registry as it was when the world was made.
    Registry registry() const noexcept;

    // Entities

    /// A new entity with no components. Without an id it gets one like "#7". Fails if the id is taken.
    Result<Entity> create(std::string_view id = {}) noexcept;

    /// A pattern for spawn(). It takes components and tags as an entity does, and is never stepped.
    Result<Entity> create_prefab(std::string_view name) noexcept;

    /// A new entity with the components, tags and position of a prefab or of another entity.
    Result<Entity> spawn(Entity original, std::string_view id = {}) noexcept;

    /// Fails if the handle is stale. Within a step it emits EntityDestroyed.
    Status destroy(Entity entity) noexcept;

    /// Whether the handle still refers to an entity or a prefab.
    bool alive(Entity entity) const noexcept;
    /// The entity that has this id, if there is one.
    std::optional<Entity> find(Name id) const noexcept;
    /// The prefab that has this name, if there is one.
    std::optional<Entity> find_prefab(Name name) const noexcept;

    /// The number of entities, prefabs apart.
    std::size_t size() const noexcept;

    /// The entities that have all of `Components`, in slot order. Entities may be destroyed on the way.
    template <class... Components>
    View<sizeof...(Components)> view() const noexcept {
        return {*state_, {detail::type_key<Components>...}};
    }

    /// The entity's id; empty if the handle is stale.
    std::string id(Entity entity) const;

    /// The entity as an event names it; empty if the handle is stale.
    Identity identity(Entity entity) const noexcept;

    /// The text of an id or tag. A name that the world never got as text reads as "?" and its hash.
    std::string text(Name name) const;

    /// Gives the entity a tag. Fails if the handle is stale.
    Status add_tag(Entity entity, std::string_view tag) noexcept;
    /// Takes a tag from the entity, if it has it. Fails if the handle is stale.
    Status remove_tag(Entity entity, Name tag) noexcept;
    /// Whether the entity is alive and has the tag.
    bool has_tag(Entity entity, Name tag) const noexcept;
    /// The texts of the entity's tags, sorted.
    std::vector<std::string> tags(Entity entity) const;

    // Components

    /// Adds or replaces a component, after checking every field. What it depends on is added with its
    /// defaults: a behavior brings an Agent, and an Agent a Transform.
    template <class Component>
    Status emplace(Entity entity, const Component& component = {}) noexcept {
        return store(entity, detail::type_of<Component>, &component);
    }

    /// A copy of the component, if the entity is alive and has it.
    template <class Component>
    std::optional<Component> get(Entity entity) const {
        Component component;
        if (!has<Component>(entity)) return std::nullopt;
        copy_out(entity, detail::type_of<Component>, &component);
        return component;
    }

    /// Calls `change(Component&)` on a copy, and keeps the result if it is valid.
    template <class Component, class Change>
    Status edit(Entity entity, Change&& change) {
        Component component;
        if (Status loaded = load(entity, detail::type_of<Component>, &component); !loaded) {
            return loaded;
        }
        change(component);
        return emplace(entity, component);
    }

    /// Whether the entity is alive and has the component.
    template <class Component>
    bool has(Entity entity) const noexcept {
        return has(entity, detail::type_of<Component>);
    }

    /// Fails if the entity lacks the component, or if another of its components depends on it.
    template <class Component>
    Status remove(Entity entity) noexcept {
        return remove(entity, detail::type_of<Component>);
    }

    /// Edits one field at once, by its names in a scene: ("MonsterAI", "missile.speed", 300).
    Status set(Entity entity, std::string_view component, std::string_view field,
               const Value& value) noexcept;

    /// One field by its names in a scene; with an empty `field`, the whole component as a record.
    Result<Value> get(Entity entity, std::string_view component, std::string_view field = {}) const noexcept;

    // A game's components in place. A const one may be read at any time; others are for systems and
    // commands, and are checked when those return. Spawning and destroying move no value until then.

    /// Calls `visit(Entity, Components&...)`, in slot order, for each entity that has them all when the loop
    /// begins and still has at its turn. If `visit` throws, the step fails.
    template <class... Components, class Visit>
    Status each(const Visit& visit) noexcept {
        return visit_each<Components...>(visit, false);
    }

    /// The same on the executor's threads. `visit` writes only what it is given, and edits are refused.
    template <class... Components, class Visit>
    Status each_parallel(const Visit& visit) noexcept {
        return visit_each<Components...>(visit, true);
    }

    /// For looking values up by entity.
    template <class Component>
    Result<Column<Component>> column() noexcept {
        const Result<int> lent = lend(detail::request_for<Component>);
        if (!lent) return lent.error();
        return Column<Component>(*state_, *lent);
    }

    // Motion. A host with its own physics writes positions and velocities, steps, and reads steering().

    /// Gives the entity a Transform if it has none.
    Status set_position(Entity entity, Vec3 position) noexcept;

    /// In a plane the third coordinate of a velocity is dropped.
    Status set_velocity(Entity entity, Vec3 velocity) noexcept;

    /// Knock-back: from the next move on, `velocity` is added to the entity's own. It is not held to
    /// max_speed, dies away over Agent::impulse_time, and goes through nothing solid. A ball or a missile
    /// just gains it.
    Status impulse(Entity entity, Vec3 velocity) noexcept;

    /// Empty for an entity that is gone or has no position.
    std::optional<Vec3> position(Entity entity) const noexcept;
    /// Empty for an entity that is gone or has no position.
    std::optional<Vec3> velocity(Entity entity) const noexcept;

    /// The unit direction in which the entity faces: that of its last motion, unless it has a Face.
    std::optional<Vec3> forward(Entity entity) const noexcept;

    /// What the last step asked of the entity: the blended acceleration, and the velocity that this
    /// led to before colliders had their say. Empty if the step did not steer it.
    std::optional<Steering3> steering(Entity entity) const noexcept;

    /// One element a slot, indexed by Entity::index; zero in free slots. Valid until the next call
    /// that is not const.
    std::span<const Vec3> positions() const noexcept;
    /// Every slot's velocity, laid out and valid as positions() is.
    std::span<const Vec3> velocities() const noexcept;
    /// Every slot's forward(), laid out and valid as positions() is.
    std::span<const Vec3> forwards() const noexcept;

    /// Writes those columns as they were when `share`, from 0 to 1, of the last step had passed. Each span is
    /// empty or has room for every slot. What has jumped or is new stands where it is now, as does everything
    /// after a restore, and until the step after the first call: a world that is not drawn keeps no past.
    Status interpolate(float share, std::span<Vec3> positions, std::span<Vec3> forwards = {}) noexcept;

    /// Columns to write, for systems and commands outside the phases from `planning` to `moving`. They hold
    /// the slots that there are now, and are checked when the system returns.
    Result<std::span<Vec3>> edit_positions() noexcept;
    /// velocities() to write, under the rules of edit_positions().
    Result<std::span<Vec3>> edit_velocities() noexcept;

    /// The velocities at which the agents are about to move, for a system in the phase `avoidance`. They are
    /// not held to any limit. Those of other slots are zero, and writing them does nothing.
    Result<std::span<Vec3>> edit_steering() noexcept;

    // Geometry

    struct Hit {
        CastHit hit;
        Entity collider;  ///< The solid's entity; the default handle when the host's cast answered.
    };

    /// Sweeps a ball, or with radius 0 a ray, against the solids and the host's cast.
    Result<std::optional<Hit>> cast(const CastRequest& request) noexcept;

    /// From now on behaviors, sliding and balls ask `host` and ignore Collider. `{}` undoes it.
    void set_host_cast(HostCast host) noexcept;

    // Queries

    /// Counts what the query finds, and writes the first of them to `found`: by distance for a cast or with
    /// `nearest`, and otherwise by slot. Any of a game's functions may ask, also side by side. Allocates
    /// nothing once the index has reached its size.
    Result<std::size_t> query(const Query& query, std::span<Found> found = {}) noexcept;

    /// Destroys what the query finds, and counts it. The query must name a tag, a team or a component.
    /// Within a step it emits EntityDestroyed for each that is no missile.
    Result<std::size_t> destroy_all(const Query& query) noexcept;

    // Time

    /// Queues a command for the next step. What can be checked now is; see warnings() for the rest.
    Status send(const Command& command) noexcept;

    /// Queues a command to apply before the step of a later tick. Those of one tick apply in order.
    Status schedule(std::uint64_t tick, const Command& command) noexcept;

    /// Advances by one tick. Allocates nothing once the world has reached its size. Fails only if memory
    /// runs out or a game's function fails. The state is then as before the call, with no events, and the
    /// step may be tried again.
    Status step() noexcept;

    /// The number of steps taken.
    std::uint64_t tick() const noexcept;

    /// What happened in the last step, in a fixed order. Valid until the next step.
    std::span<const Event> events() const noexcept;

    /// Reports one of the game's events, from a system or a command. It joins events() when that returns.
    template <class Kind>
    Status emit_event(const Kind& event) noexcept {
        return emit_event(detail::type_of<Kind>, &event);
    }

    /// Uniform in [0, 1), and a function of the seed, the tick, the entity's id, `stream` and `index` alone.
    /// So no order of drawing, thread or rewind changes it. Without an entity it is the world's own.
    double random(Entity entity, Name stream, std::uint32_t index = 0) const noexcept;

    /// An event's payload as a record, with ids as text.
    Value describe(const Event& event) const;

    /// What the last step had to pass over, such as a command for an entity that is gone.
    std::span<const Error> warnings() const noexcept;

    /// A digest of the whole simulation state, equal on every platform.
    std::uint64_t hash() const noexcept;

    // Snapshots: the whole simulation state, for rollback. Only the same build can read one; to store a
    // world or to send it elsewhere, see veer/save.hpp. A buffer may have any alignment.

    /// The bytes that snapshot() needs now.
    std::size_t snapshot_size() const noexcept;

    /// Writes a snapshot to the start of `buffer` and returns its size. Allocates nothing.
    Result<std::size_t> snapshot(std::span<std::byte> buffer) const noexcept;

    /// Returns to the snapshot at the start of `buffer`, which another world with the same registry may have
    /// made. Clears events, warnings and steering(); keeps the executor, instruction set and host cast.
    /// Allocates only if this world has never been as large. Before it changes anything it checks the mark, a
    /// fingerprint of the build's memory layout and simulation version, the length of the whole and of each
    /// part, and a checksum of every byte. That catches accidents but not forgery, and values go unchecked:
    /// never restore a stranger's bytes.
    Status restore(std::span<const std::byte> buffer) noexcept;

    // The machine. Neither choice changes a result.

    /// The executor must outlive its use here.
    void set_executor(const Executor& executor) noexcept;

    /// Fails if this machine lacks the instruction set.
    Status set_simd(Simd simd) noexcept;

private:
    friend struct detail::WorldAccess;

    Status store(Entity entity, const detail::Type& component, const void* value) noexcept;
    Status load(Entity entity, const detail::Type& component, void* value) const noexcept;
    void copy_out(Entity entity, const detail::Type& component, void* value) const;
    bool has(Entity entity, const detail::Type& component) const noexcept;
    Status remove(Entity entity, const detail::Type& component) noexcept;
    Status emit_event(const detail::Type& kind, const void* payload) noexcept;
    Result<int> lend(const detail::ColumnRequest& request) noexcept;
    Status visit_runs(std::span<const detail::ColumnRequest> requests, bool is_parallel,
                      detail::RunVisitor visit) noexcept;

    template <class... Components, class Visit>
    Status visit_each(const Visit& visit, bool is_parallel) noexcept {
        static_assert(sizeof...(Components) >= 1 && sizeof...(Components) <= detail::most_joined);
        const std::array requests{detail::request_for<Components>...};
        return visit_runs(requests, is_parallel, [&](detail::ColumnRun& run) {
            return detail::guarded([&] {
                detail::visit_run<Components...>(visit, run, std::index_sequence_for<Components...>());
            });
        });
    }

    explicit World(std::shared_ptr<const detail::Catalog> catalog);

    std::unique_ptr<detail::Simulation> state_;
};

#pragma pop_macro("Status")

}  // namespace veer
