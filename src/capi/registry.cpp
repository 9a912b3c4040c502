// A game's registry, and the calls of its functions.

#include <algorithm>

#include "capi/tables.hpp"
#include "capi/world.hpp"
#include "math/memory.hpp"
#include "math/try.hpp"
#include "reflect/writer.hpp"
#include "world/access.hpp"
#include "world/game/callbacks.hpp"
#include "world/game/registering.hpp"

namespace veer::capi {

using detail::as;
using detail::WorldAccess;

template <>
inline constexpr Phase last_of<Phase> = Phase::after_moving;

struct HostedRegistry : Registry {};

template <>
inline constexpr std::string_view object_kind<HostedRegistry> = "a registry";

void InRegistry::load(Call& call, Registry& cpp) const {
    if (id == 0) return;
    if (const auto* found = call.object<const HostedRegistry>("registry", id)) cpp = *found;
}

namespace {

/// A host's function, as an argument and as a registry keeps it.
template <class Function>
struct HostFunction {
    const char* name = nullptr;
    Function function = nullptr;
    void* context = nullptr;
    std::uint64_t key = 0;  ///< Of the command that it applies.

    void load(Call& call, HostFunction& cpp) const {
        call.require({name}, function != nullptr);
        cpp = *this;
    }

    /// Lends the world under a number of its own, since the call that steps it holds the usual one.
    template <class... Arguments>
    Status operator()(World& world, Arguments... arguments) const {
        World* const home = &world;
        Boxed<HostedWorld> lent{HostedWorld(std::move(world))};
        const detail::Undo returning([&] { *home = std::move(lent.content); });
        const Result<std::uint64_t> id = lend_object(object_kind<HostedWorld>, lent);
        VEER_TRY(id);
        const std::uint64_t before = failure_count();
        const veer_status status = function(context, *id, arguments...);
        take_back_object(*id);
        if (status == VEER_OK) return {};
        const bool is_known = status > VEER_OK && status <= VEER_CALLBACK_FAILED;
        const std::string_view message = failure_count() == before ? "function: failed" : veer_last_error();
        const std::size_t end = message.find(": ");
        return Error(is_known ? static_cast<ErrorCode>(status) : ErrorCode::callback_failed,
                     message.substr(0, end), message.substr(end + 2));
    }
};

using HostSystem = HostFunction<veer_system_callback>;
using HostCommand = HostFunction<veer_command_callback>;
using HostBehavior = HostFunction<veer_behavior_callback>;

Status run_system(const void* context, World& world, const void* /*argument*/) {
    return as<HostSystem>(context)(world);
}

Status run_command(const void* context, World& world, const void* payload) {
    const auto& command = as<HostCommand>(context);
    const detail::Simulation& simulation = WorldAccess::of(world);
    const auto commands = simulation.catalog->commands();
    const auto key_of = [](const detail::CommandSpec& spec) { return spec.record.key; };
    const Record& record = std::ranges::find(commands, command.key, key_of)->record;
    Arena arena;
    veer_value fields{};
    Store(arena).convert(fields, detail::write_record(record, payload, simulation.names));
    return command(world, &fields);
}

veer_float3 float3_of(Vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

/// Where the behavior's first entity or target field leads.
std::optional<Located> locate_target(const World& world, const Record& record, const void* behavior) {
    for (const Field& field : record.fields) {
        if (field.multiplicity != detail::Multiplicity::one) continue;
        if (field.type == FieldType::target) return detail::locate(world, as<Target>(field.member(behavior)));
        if (field.type == FieldType::entity)
            return detail::locate(world, as<EntityRef>(field.member(behavior)));
    }
    return std::nullopt;
}

veer_steered_agent steered_agent(const detail::AgentRun& run, std::uint32_t slot,
                                 const std::optional<Located>& target) {
    const Vec3 position = run.positions[slot];
    veer_steered_agent agent{};
    agent.entity = number_of({slot, run.generations[slot]});
    agent.behavior = run.behavior;
    agent.position = {position.x, run.steered_axes.y != 0 ? position.y : 0,
                      run.steered_axes.z != 0 ? position.z : 0};
    agent.velocity = float3_of(run.velocities[slot]);
    agent.max_speed = run.limits.max_speed;
    agent.max_acceleration = run.limits.max_acceleration;
    agent.has_target = target.has_value();
    agent.target = float3_of(target.value_or(Located{}).position);
    agent.target_velocity = float3_of(target.value_or(Located{}).velocity);
    return agent;
}

Status run_behavior(const void* context, World& world, const void* argument) {
    const auto& batch = as<detail::BehaviorCall>(argument);
    detail::Simulation& simulation = WorldAccess::of(world);
    const detail::ComponentId id = simulation.catalog->with_key(batch.behavior.key);
    const detail::ComponentSpec& spec = simulation.spec(id);
    const std::size_t stride =
        spec.state ? detail::column_stride(simulation.spec(*spec.state).record.size) : 0;

    simulation.payload.resize(simulation.entities.pool(id).size() * sizeof(veer_steered_agent));
    auto* agents = reinterpret_cast<veer_steered_agent*>(simulation.payload.data());
    std::size_t count = 0;
    VEER_TRY(detail::visit_agents_in_order(simulation, id, [&](const detail::AgentRun& run) -> Status {
        const std::optional<Located> target = locate_target(world, spec.record, run.behavior);
        for (std::uint32_t slot = run.first; slot < run.end; ++slot, ++count) {
            agents[count] = steered_agent(run, slot, target);
            if (spec.state) agents[count].state = batch.states + slot * stride;
        }
        return {};
    }));
    if (count == 0) return {};
    VEER_TRY(as<HostBehavior>(context)(world, agents, count));
    for (const veer_steered_agent& agent : std::span(agents, count)) {
        const std::uint32_t slot = simulation.entities.slot_of(entity_of(agent.entity));
        if (agent.has_desired_velocity != 0 && slot != detail::no_slot)
            batch.desired_velocities[slot] = vector_of<Vec3>(agent.desired_velocity);
    }
    return {};
}

Status declare_component(HostedRegistry& registry, const DeclaredRecord& declared, std::string_view needs) {
    DeclaredTable table;
    VEER_TRY(table.build(declared));
    return detail::register_component(registry, table.record(), {.needs = needs});
}

Status declare_behavior(HostedRegistry& registry, DeclaredRecord& declared, std::vector<DeclaredField>& state,
                        const HostBehavior& steer) {
    struct Blended {
        bool enabled;
        float weight;
        int priority;
    };
    const Value defaults[] = {true, 1, 0};
    const Value* next = defaults;
    for (const Field& field : detail::behavior_fields<Blended>()) {
        declared.fields.push_back({.type = stored_as(field).value_or(Stored::real),
                                   .name = field.name,
                                   .help = field.help,
                                   .lowest = field.lowest,
                                   .default_value = *next++});
    }
    DeclaredRecord declared_state{.name = declared.name, .fields = std::move(state)};
    for (DeclaredField& field : declared_state.fields) {
        field.is_state = true;
    }
    DeclaredTable table;
    DeclaredTable state_table;
    VEER_TRY(table.build(declared));
    VEER_TRY(state_table.build(declared_state));
    return detail::register_behavior(registry, table.record(),
                                     declared_state.fields.empty() ? nullptr : &state_table.record(),
                                     {run_behavior, std::make_shared<HostBehavior>(steer)});
}

Status declare_command(HostedRegistry& registry, const DeclaredRecord& declared, HostCommand& apply) {
    DeclaredTable table;
    VEER_TRY(table.build(declared));
    apply.key = detail::text_hash(declared.name);
    return detail::register_command(registry, table.record(),
                                    {run_command, std::make_shared<HostCommand>(apply)});
}

Status declare_event(HostedRegistry& registry, const DeclaredRecord& declared) {
    DeclaredTable table;
    VEER_TRY(table.build(declared, Entities::identities));
    return detail::register_event(registry, table.record());
}

Status declare_system(HostedRegistry& registry, std::string_view name, Phase phase, const HostSystem& run) {
    return detail::register_system(registry, name, phase, {run_system, std::make_shared<HostSystem>(run)});
}

}  // namespace
}  // namespace veer::capi

using namespace veer;
using namespace veer::capi;

VEER_DEFAULTS(veer_field, DeclaredField{})

veer_status veer_registry_create(veer_registry* out_registry) {
    return call_with([] { return adopt(HostedRegistry()); }, VEER_OUT(out_registry));
}

veer_status veer_registry_destroy(veer_registry registry) {
    return destroy({"registry", object_kind<HostedRegistry>, registry});
}

veer_status veer_registry_add_component(veer_registry registry, const veer_record_table* component,
                                        const char* needs) {
    return call_with(declare_component, NoOutput{}, VEER_IN(registry), VEER_IN(component),
                     VEER_IN_OR_NULL(needs));
}

veer_status veer_registry_add_behavior(veer_registry registry, const veer_record_table* behavior,
                                       const veer_field* state, size_t state_count,
                                       veer_behavior_callback steer, void* steer_context) {
    return call_with(declare_behavior, NoOutput{}, VEER_IN(registry), VEER_IN(behavior), VEER_IN_ARRAY(state),
                     HostBehavior{"steer", steer, steer_context});
}

veer_status veer_registry_add_command(veer_registry registry, const veer_record_table* command,
                                      veer_command_callback apply, void* apply_context) {
    return call_with(declare_command, NoOutput{}, VEER_IN(registry), VEER_IN(command),
                     HostCommand{"apply", apply, apply_context});
}

veer_status veer_registry_add_event(veer_registry registry, const veer_record_table* event) {
    return call_with(declare_event, NoOutput{}, VEER_IN(registry), VEER_IN(event));
}

veer_status veer_registry_add_system(veer_registry registry, const char* name, veer_phase phase,
                                     veer_system_callback run, void* run_context) {
    return call_with(declare_system, NoOutput{}, VEER_IN(registry), VEER_IN(name), VEER_IN(phase),
                     HostSystem{"run", run, run_context});
}

veer_status veer_refuse(const char* cause) {
    if (cause == nullptr) return refuse({ErrorCode::invalid_argument, "cause", "must not be null"});
    return refuse({ErrorCode::invalid_argument, "refused", cause});
}
