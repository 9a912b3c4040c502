// What a game's functions ask of the world that they are lent.

#include "capi/tables.hpp"
#include "capi/world.hpp"
#include "math/try.hpp"
#include "reflect/reader.hpp"
#include "simd/parallel.hpp"
#include "world/access.hpp"
#include "world/game/callbacks.hpp"

namespace veer::capi {

using detail::ComponentId;
using detail::Simulation;
using detail::WorldAccess;

void link(Store& io, veer_field_place& c, const Field& cpp) {
    VEER_FIELD(name);
    VEER_FIELD(offset);
    VEER_ARRAY_FIELD(choices);
    io.convert(c.type, stored_as(cpp).value_or(Stored::real));
}

namespace {

/// A game's component or a behavior's state, if it has rows.
Result<ComponentId> find_rows(const detail::Catalog& catalog, std::string_view name) {
    const ComponentId id = catalog.with_key(detail::text_hash(name));
    if (id == ComponentId::none) return catalog.find(name);
    if (catalog.spec(id).is_column()) return id;
    return Error(ErrorCode::invalid_argument, name, "has no rows; get and set it by name");
}

Result<veer_rows> lend_rows(HostedWorld& world, std::string_view component, bool writes) {
    Simulation& simulation = WorldAccess::of(world);
    const Result<ComponentId> id = find_rows(*simulation.catalog, component);
    VEER_TRY(id);
    const Result<std::span<std::byte>> bytes = detail::lend_column(simulation, *id, writes);
    VEER_TRY(bytes);
    const std::size_t stride = detail::column_stride(simulation.spec(*id).record.size);
    return veer_rows{bytes->data(), stride, bytes->size() / stride,
                     simulation.entities.pool(*id).rows().data(), simulation.entities.generations().data()};
}

Result<veer_rows> lend_motion(HostedWorld& world, veer_column column) {
    Result<std::span<Vec3>> vectors =
        Error(ErrorCode::invalid_argument, "column",
              "must be the positions, the velocities or the desired velocities");
    if (column == VEER_COLUMN_POSITIONS) vectors = world.edit_positions();
    if (column == VEER_COLUMN_VELOCITIES) vectors = world.edit_velocities();
    if (column == VEER_COLUMN_DESIRED_VELOCITIES) vectors = world.edit_steering();
    VEER_TRY(vectors);
    return veer_rows{vectors->data(), sizeof(Vec3), vectors->size(), nullptr,
                     WorldAccess::of(world).entities.generations().data()};
}

Result<std::span<const Field>> row_layout(const HostedWorld& world, std::string_view component) {
    const detail::Catalog& catalog = *WorldAccess::of(world).catalog;
    const Result<ComponentId> id = find_rows(catalog, component);
    VEER_TRY(id);
    return catalog.spec(*id).record.fields;
}

Status emit_named(HostedWorld& world, std::string_view name, const Value& fields) {
    Simulation& simulation = WorldAccess::of(world);
    VEER_TRY(check_event_name(world, "event", name));
    const Record& record = *simulation.catalog->find_event(detail::text_hash(name));
    detail::Draft event(record);
    detail::Reader reader(simulation.space());
    reader.read_record(record, fields.is_null() ? Value::Members{} : fields, event.data(), std::string(name));
    VEER_TRY(reader.status());
    for (const Field& field : record.fields) {
        if (field.type != FieldType::identity) continue;
        auto& identity = detail::as<Identity>(field.resize(event.data(), 1));
        identity.handle = world.find(identity.id).value_or(Entity{});
    }
    VEER_TRY(detail::emit_event(simulation, {record.name, record.key, record.size}, event.data()));
    for (const detail::Mention& mention : reader.mentions) {
        simulation.names.learn(mention.text);
    }
    return {};
}

Result<double> draw_random(const HostedWorld& world, Entity entity, std::string_view stream,
                           std::uint32_t index) {
    if (entity != Entity{}) VEER_TRY(check_alive(world, entity));
    return world.random(entity, stream, index);
}

}  // namespace
}  // namespace veer::capi

using namespace veer;
using namespace veer::capi;

veer_status veer_world_rows(veer_world world, const char* component, veer_bool writes, veer_rows* out_rows) {
    return call_with(lend_rows, VEER_OUT(out_rows), VEER_IN(world), VEER_IN(component), VEER_IN(writes));
}

veer_status veer_world_edit_column(veer_world world, veer_column column, veer_rows* out_rows) {
    return call_with(lend_motion, VEER_OUT(out_rows), VEER_IN(world), VEER_IN(column));
}

veer_status veer_world_row_layout(veer_world world, const char* component,
                                  const veer_field_place** out_places, size_t* out_places_count) {
    return call_with(row_layout, VEER_OUT_ARRAY(out_places), VEER_IN(world), VEER_IN(component));
}

veer_status veer_world_emit_event(veer_world world, const char* event, const veer_value* fields) {
    return call_with(emit_named, NoOutput{}, VEER_IN(world), VEER_IN(event), VEER_IN_OR_NULL(fields));
}

veer_status veer_world_random(veer_world world, veer_entity entity, const char* stream, uint32_t index,
                              double* out_number) {
    return call_with(draw_random, VEER_OUT(out_number), VEER_IN(world), VEER_IN(entity), VEER_IN(stream),
                     VEER_IN(index));
}

veer_status veer_world_parallel_for(veer_world world, size_t count, veer_task_callback task,
                                    void* task_context) {
    return enter([&](Call& call) {
        const auto* found = call.object<HostedWorld>("world", world);
        if (!call.require({"task"}, task != nullptr)) return;
        detail::parallel_ranges(WorldAccess::of(*found).machine.executor, count, 1,
                                [&](std::size_t begin, std::size_t end) {
                                    for (std::size_t index = begin; index < end; ++index) {
                                        task(task_context, index);
                                    }
                                });
    });
}
