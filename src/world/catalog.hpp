#pragma once

// All that a world knows of components, commands, events and systems. Veer's features and a game's Registry
// fill it through the same calls.

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "reflect/field.hpp"
#include "reflect/flat_index.hpp"
#include "veer/events.hpp"
#include "veer/query.hpp"
#include "veer/registry.hpp"

namespace veer {
struct Figure;
enum class FigureRole : int;
}  // namespace veer

namespace veer::detail {

class Chunk;
class RangeScreen;
class Sketch;
struct Destination;
struct QueuedCommand;
struct Simulation;

/// What a component remembers for each entity between ticks. It comes and goes with the component, and
/// has a field table of its own, so snapshots, saves and the hash cover it.
template <class Component>
struct StateOf;

/// A component's working memory, for Simulation::scratch(). No result may depend on what it held before.
template <class Component>
struct ScratchOf;

/// No entity has `none`.
enum class ComponentId : std::uint16_t { none };

/// The number of one of Veer's own components; `none` if its feature is switched off. It is set once, while
/// the standard catalog is made, and holds in every world, since each catalog starts as a copy of that one.
template <class Component>
inline ComponentId id_of = ComponentId::none;

/// The most components that steer, Veer's own included.
inline constexpr std::size_t most_behaviors = 64;

/// How a component shows in debug_scenery().
struct Scenery {
    int layer = 0;  ///< Higher ones are drawn later.
    Color color;
    void (*draw)(const void* component, Sketch& sketch) = nullptr;
};

/// Where a game's behavior keeps the members that all behaviors have, in bytes from its start.
struct BlendingOffsets {
    std::size_t enabled = 0;
    std::size_t weight = 0;
    std::size_t priority = 0;
};

/// What a component makes solid in a plane: walls, or tiles by letters or by costs.
struct SolidParts {
    std::span<const Vec3> points;
    bool is_polygon = false;
    std::string_view lines;        ///< As in TileMap::map.
    std::span<const float> costs;  ///< Row by row from the origin. 0 is solid.
    std::size_t columns = 0;       ///< Of `costs`.
    Vec3 origin;
    float cell_size = 1;
};

/// What a component makes of its entity for queries.
struct Body {
    std::optional<float> radius;  ///< None: that with which it moves.
    Team team = Team::monster;
};

struct ComponentSpec {
    Record record;

    /// Added with its defaults when the entity lacks it.
    std::optional<ComponentId> needs;

    /// These cannot stand on the same entity. The rest of the array is `none`.
    std::array<ComponentId, 5> excludes{};

    /// Components are listed, and behaviors run and are summed, by this and then as they were added; so a
    /// change alters simulation bits. It is 0 but for behaviors that correct what the earlier ones intend.
    int order = 0;

    /// Systems write to it, so each entity has its own copy. Otherwise equal values are stored once.
    bool is_written = false;

    /// It moves an entity that has no Agent.
    bool moves_alone = false;

    /// Not for scenes or edits by name.
    bool is_private = false;

    /// A game has registered it.
    bool is_games = false;

    /// Rules that span fields. Each field's own range has been checked.
    Status (*check)(const void* component, Space space) = nullptr;

    SolidParts (*solid)(const void* component) = nullptr;

    /// A behavior's part in a step, for a few agents. Agents run side by side: each may write only its own
    /// state. add_behavior() makes it from a function for one agent.
    void (*steer)(Chunk& chunk) = nullptr;

    /// Whether `steer` would leave an agent that stands still alone, whatever others do. Without it, none
    /// sleeps.
    bool (*is_done)(const Simulation& simulation, std::uint32_t slot) = nullptr;

    /// Under the same rule as `steer`, once those agents' drives are set.
    void (*after_blending)(Simulation& simulation, Chunk& chunk) = nullptr;

    /// Makes a behavior an order (steering/order.hpp), whose state must begin with an Order. False if the
    /// agent has none at the moment.
    bool (*destination)(const Simulation& simulation, std::uint32_t slot, Destination& destination) = nullptr;

    /// Adds to one entity's debug drawing what neither `steer` nor the field table shows.
    void (*draw)(const void* component, Sketch& sketch) = nullptr;
    Scenery scenery;

    /// What it makes of the entity's Figure, and the size or color that it gives one without a mesh.
    FigureRole role{};
    void (*dress)(const Simulation& simulation, std::uint32_t slot, Figure& figure) = nullptr;

    /// An entity has at most one component with this.
    Body (*body)(const void* component) = nullptr;

    /// Its private state, from Catalog::add_state().
    std::optional<ComponentId> state;

    /// Nearly every entity may have it, so it lies in a column by slot. It has no list.
    bool is_dense = false;

    /// Only a game's component that is stored as a column has one.
    const RangeScreen* screen = nullptr;
    BlendingOffsets blending;

    bool is_column() const { return is_dense || screen != nullptr; }
};

/// How a command's record is read, beyond its table.
enum class CommandForm : std::uint8_t {
    plain,
    spawn,   ///< Its `prefab` must exist, and its `position` may leave out an axis.
    set,     ///< It has a `value` for the `field` of a `component`.
    add,     ///< It may have a `value` with fields of a `component`.
    remove,  ///< It names a `component`.
    filter,  ///< It may name one.
};

struct CommandSpec {
    Record record;  ///< Its name is the command's. A first field that is an id names its subject.

    /// One that fails has changed nothing. Null for a game's command, which has a `callback`.
    Status (*apply)(Simulation& simulation, const QueuedCommand& command) = nullptr;
    CommandForm form = CommandForm::plain;
    Callback callback;
};

struct SystemSpec {
    std::string_view name;
    Phase phase = Phase::before_steering;

    /// Within a phase systems run by this, and then as they were added.
    int order = 0;

    /// If given, it runs only while some entity has this; debug drawing lays what it corrects to this.
    ComponentId component = ComponentId::none;

    /// If given, it runs only while this holds.
    bool (*has_work)(const Simulation& simulation) = nullptr;

    /// It allocates nothing, so at the end of a step the journal need not keep what it changes.
    bool never_fails = false;

    /// It starts on one thread, and may emit events. Null for a game's system, which has a `callback`.
    void (*run)(Simulation& simulation) = nullptr;
    Callback callback;
};

/// An add_ call that runs out of memory leaves the catalog fit only to be destroyed.
class Catalog {
public:
    Catalog();

    /// For Veer's own. `fields` must last.
    template <class Component>
    void add(std::string_view help, Fields fields, ComponentSpec spec = {}) {
        spec.record = record<Component>(help, fields);
        id_of<Component> = add(spec);
    }

    /// Call it right after add().
    template <class Component>
    void add_state(Fields fields, ComponentSpec spec = {}) {
        spec.record = record<StateOf<Component>>("", "", fields);
        id_of<StateOf<Component>> = add_state(id_of<Component>, spec);
    }

    template <class Kind>
    void add_event(std::string_view help, Fields fields) {
        add_event(record<Kind>(help, fields));
    }

    ComponentId add(const ComponentSpec& spec);
    ComponentId add_state(ComponentId owner, ComponentSpec state);
    void add_command(const CommandSpec& spec);
    void add_event(const Record& record);
    void add_system(const SystemSpec& spec);

    /// Keeps `object` for as long as this catalog or a copy of it lasts.
    template <class T>
    const T& own(T object) {
        auto owned = std::make_shared<const T>(std::move(object));
        owned_.push_back(owned);
        return *owned;
    }

    const ComponentSpec& spec(ComponentId id) const { return components_[static_cast<std::size_t>(id)]; }

    /// One more than the highest id.
    std::size_t id_count() const { return components_.size(); }

    /// Every id in order, private ones included.
    std::span<const ComponentId> ids() const { return ids_; }

    /// Those whose spec has a `body`.
    std::span<const ComponentId> bodies() const { return bodies_; }

    /// Those that scenes and edits may name, in order.
    std::vector<ComponentId> public_ids() const;
    std::vector<std::string_view> public_names() const;

    /// By Record::key; `none` if there is no such component.
    ComponentId with_key(std::uint64_t key) const;

    /// A public component by its name in scenes. The error suggests the right name.
    Result<ComponentId> find(std::string_view name) const;

    /// Fails if the struct is not registered, or if another one has its name.
    Result<ComponentId> find(const Type& type) const;

    std::span<const CommandSpec> commands() const { return commands_; }
    std::span<const Record* const> events() const { return events_; }
    std::span<const SystemSpec> systems() const { return systems_; }

    /// By Record::key; null if there is no such event.
    const Record* find_event(std::uint64_t key) const;

    /// Differs between catalogs and builds whose packed components and commands mean different things.
    std::uint64_t layout() const { return layout_; }

private:
    std::vector<ComponentSpec> components_;
    std::vector<ComponentId> ids_;
    std::vector<ComponentId> bodies_;
    std::vector<std::uint64_t> keys_;  // By id.
    FlatIndex index_;
    std::vector<CommandSpec> commands_;
    std::vector<const Record*> events_;
    std::vector<SystemSpec> systems_;
    std::vector<std::shared_ptr<const void>> owned_;
    std::uint64_t layout_;
};

/// The world's own parts and the features that this build has. It is made on first use, and never changes.
const std::shared_ptr<const Catalog>& standard_catalog();

/// What every catalog begins with.
void register_world(Catalog& catalog);

// Its parts.
void register_bodies(Catalog& catalog);
void register_tags(Catalog& catalog);
void register_face(Catalog& catalog);
void register_boundary(Catalog& catalog);
void register_wall(Catalog& catalog);
void register_tile_map(Catalog& catalog);
void register_waypoints(Catalog& catalog);
void register_orders(Catalog& catalog);
void register_commands(Catalog& catalog);
void register_colliders(Catalog& catalog);
void register_steering(Catalog& catalog);
void register_moving(Catalog& catalog);
void register_events(Catalog& catalog);
void register_impulses(Catalog& catalog);
void register_queries(Catalog& catalog);

struct RegistryAccess {
    static const std::shared_ptr<const Catalog>& of(const Registry& registry) {
        return registry.catalog_ ? registry.catalog_ : standard_catalog();
    }

    static Registry with(std::shared_ptr<const Catalog> catalog) {
        Registry registry;
        registry.catalog_ = std::move(catalog);
        return registry;
    }
};

/// For ComponentSpec::check.
template <class Component, auto Check>
Status checked_as(const void* component, Space space) {
    return Check(as<Component>(component), space);
}

/// The table of an event's payload. Null only for an event of a feature that is switched off.
const Record* record_of(const Event& event);

/// The struct that record_of() describes.
const void* payload_of(const Event& event);

}  // namespace veer::detail
