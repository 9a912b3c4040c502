// A game's own logic: the callbacks that call its Callables, and its components as columns.
#include <algorithm>
#include <limits>

#include "convert.hpp"
#include "generated.hpp"

namespace veer::godot {
namespace {

/// Runs `action(call, callback)`, and lets no exception into the library.
template <class Action>
veer_status guarded(void* context, Action action) noexcept {
    try {
        const Callback& callback = *static_cast<const Callback*>(context);
        // A registry serves worlds of both dimensions, so the call that steps has the view.
        Call call{methods[0], nullptr, {}, current_call != nullptr ? current_call->view : callback.view};
        return action(call, callback);
    } catch (...) {
        veer_refuse(current_failure().c_str());
        return VEER_CALLBACK_FAILED;
    }
}

/// A function refuses by returning its reason.
veer_status status_of(const Variant& returned) {
    if (!returned.is_text()) return VEER_OK;
    const std::string reason = returned.to_text();
    return reason.empty() ? VEER_OK : veer_refuse(reason.c_str());
}

std::span<const veer_field_place> layout_of(veer_world world, const std::string& component) {
    const veer_field_place* places = nullptr;
    std::size_t count = 0;
    check(veer_world_row_layout(world, component.c_str(), &places, &count));
    return {places, count};
}

/// Null for names and ids, which lie in a row as hashes.
const Type* type_of(veer_storage storage) {
    switch (storage) {
        case VEER_STORAGE_FLOAT:
            return &type_float;
        case VEER_STORAGE_DOUBLE:
            return &type_double;
        case VEER_STORAGE_INTEGER:
        case VEER_STORAGE_CHOICE:
            return &type_int32_t;
        case VEER_STORAGE_BOOLEAN:
            return &type_uint8_t;
        case VEER_STORAGE_VECTOR:
            return &type_float3;
        default:
            return nullptr;
    }
}

/// One field that can be read and written in place.
struct Cell {
    std::string name;
    const Type* type;
    std::size_t offset;

    Variant get(const Call& call, const void* row) const {
        const std::byte* at = static_cast<const std::byte*>(row) + offset;
        return type == &type_uint8_t ? Variant::boolean(*at != std::byte{0}) : to_variant(call, *type, at);
    }

    void set(Call& call, const Variant& value, void* row) const {
        std::byte* at = static_cast<std::byte*>(row) + offset;
        if (type == &type_uint8_t) return store(at, value.to_boolean());
        read(call, *type, value, at);
    }
};

std::vector<Cell> cells_of(veer_world world, const std::string& component) {
    std::vector<Cell> cells;
    for (const veer_field_place& place : layout_of(world, component)) {
        if (const Type* type = type_of(place.type)) cells.push_back({place.name, type, place.offset});
    }
    return cells;
}

/// A field of the component that the call names, in each row that there is.
struct Column {
    Cell cell;
    std::vector<void*> rows;
};

Column column_of(const Call& call, bool writes) {
    const std::string component = call.argument(0, &Variant::to_text);
    const std::string field = call.argument(1, &Variant::to_text);
    const std::vector<Cell> cells = cells_of(call.world, component);
    const auto cell = std::ranges::find(cells, field, &Cell::name);
    if (cell == cells.end())
        throw Refusal{component + " has no number, boolean or vector \"" + field + "\"", "field"};
    veer_rows rows{};
    check(veer_world_rows(call.world, component.c_str(), writes ? 1 : 0, &rows));
    Column column{*cell, {}};
    for (std::size_t slot = 0; slot < rows.count; ++slot) {
        if (rows.present[slot] != 0)
            column.rows.push_back(static_cast<std::byte*>(rows.values) + slot * rows.stride);
    }
    return column;
}

Variant describe(const Call& call, const Callback& behavior, const veer_steered_agent& agent) {
    const veer_value* fields = nullptr;
    check(veer_world_get(call.world, agent.entity, behavior.name.c_str(), nullptr, &fields));
    Variant described = to_variant(call, type_steered_agent, &agent);
    described.set("fields",
                  value_to_variant(call.view, *fields, call.view.meanings->components.find(behavior.name)));
    return described;
}

}  // namespace

veer_status system_callback(void* context, veer_world world) {
    return guarded(context, [&](Call& call, const Callback& system) {
        return status_of(system.callable.call("call", {lend(world, call.view)}));
    });
}

veer_status command_callback(void* context, veer_world world, const veer_value* fields) {
    return guarded(context, [&](Call& call, const Callback& command) {
        const Variant given =
            value_to_variant(call.view, *fields, call.view.meanings->commands.find(command.name));
        return status_of(command.callable.call("call", {lend(world, call.view), given}));
    });
}

veer_status behavior_callback(void* context, veer_world world, veer_steered_agent* agents,
                              std::size_t count) {
    return guarded(context, [&](Call& call, const Callback& behavior) {
        call.world = world;
        const Variant simulation = lend(world, call.view);
        const bool has_state = count > 0 && agents[0].state != nullptr;
        const std::vector<Cell> cells =
            has_state ? cells_of(world, behavior.name + ".state") : std::vector<Cell>();
        for (veer_steered_agent& agent : std::span(agents, count)) {
            Variant state = Variant::make(VEER_GODOT(DICTIONARY));
            for (const Cell& cell : cells)
                state.set(cell.name, cell.get(call, agent.state));
            Variant described = describe(call, behavior, agent);
            described.set("state", state);
            const Variant desired = behavior.callable.call("call", {simulation, described});
            for (const Cell& cell : cells) {
                within([&] { return "state." + cell.name; },
                       [&] { cell.set(call, state.get(cell.name), agent.state); });
            }
            if (desired.is_null()) continue;
            agent.has_desired_velocity = 1;
            within([] { return "the result"; },
                   [&] {
                       read(call, type_float3, desired,
                            reinterpret_cast<std::byte*>(&agent.desired_velocity));
                   });
        }
        return veer_status{VEER_OK};
    });
}

veer_bool cast_callback(void* context, const veer_cast* cast, veer_entity caster, veer_hit* out_hit) {
    bool has_hit = false;
    const veer_status status = guarded(context, [&](Call& call, const Callback& host) {
        const Variant hit = host.callable.call(
            "call", {to_variant(call, type_cast, cast), to_variant(call, type_entity, &caster)});
        has_hit = !hit.is_null();
        if (has_hit) read(call, type_hit, hit, reinterpret_cast<std::byte*>(out_hit));
        return veer_status{VEER_OK};
    });
    if (status == VEER_OK) return has_hit ? 1 : 0;
    api.print_error(veer_last_error(), "the host's cast", "Veer", 0, 0);
    out_hit->distance = std::numeric_limits<double>::quiet_NaN();
    return 1;
}

double random_callback(void* context) {
    double number = std::numeric_limits<double>::quiet_NaN();
    guarded(context, [&](Call& /*call*/, const Callback& random) {
        number = random.callable.call("call").to_number();
        return veer_status{VEER_OK};
    });
    return number;
}

Variant get_values(Call& call) {
    const Column column = column_of(call, false);
    Variant values = Variant::list(VEER_GODOT(ARRAY), column.rows.size());
    for (std::size_t i = 0; i < column.rows.size(); ++i)
        values.set_at(i, column.cell.get(call, column.rows[i]));
    return values;
}

Variant set_values(Call& call) {
    const Column column = column_of(call, true);
    call.argument(2, [&](const Variant& values) {
        if (!values.is_list()) values.refuse("an Array");
        if (values.size() != column.rows.size()) {
            throw Refusal{"must have " + std::to_string(column.rows.size()) + " items, one for each entity"};
        }
        // All are converted before any is written.
        const std::size_t size = column.cell.type->size;
        std::byte* converted = call.allocate(column.rows.size() * size);
        const Cell bare{"", column.cell.type, 0};
        for (std::size_t i = 0; i < column.rows.size(); ++i) {
            within([&] { return "[" + std::to_string(i) + "]"; },
                   [&] { bare.set(call, values.at(i), converted + i * size); });
        }
        for (std::size_t i = 0; i < column.rows.size(); ++i) {
            std::memcpy(static_cast<std::byte*>(column.rows[i]) + column.cell.offset, converted + i * size,
                        size);
        }
    });
    return Variant::boolean(true);
}

}  // namespace veer::godot
