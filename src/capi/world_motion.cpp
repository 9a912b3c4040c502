// Where a world's entities are and how they move, one at a time and by columns.

#include "capi/world.hpp"
#include "math/number_text.hpp"
#include "math/try.hpp"
#include "reflect/validation.hpp"
#include "veer/components/body.hpp"
#include "world/access.hpp"
#include "world/entities/editing.hpp"

namespace veer::capi {
namespace {

using detail::NumberText;
using detail::WorldAccess;

/// `vector`, or the reason why the entity has none.
Result<Vec3> of_body(const World& world, Entity entity, std::optional<Vec3> vector) {
    VEER_TRY(check_alive(world, entity));
    if (!vector) return detail::missing_component(Transform::type_name);
    return *vector;
}

Result<std::optional<Steering3>> last_steering(const HostedWorld& world, Entity entity) {
    VEER_TRY(check_alive(world, entity));
    return world.steering(entity);
}

std::span<const Vec3> read_column(const World& world, veer_column column, const char* lender) {
    if (column == VEER_COLUMN_POSITIONS) return world.positions();
    if (column == VEER_COLUMN_VELOCITIES) return world.velocities();
    if (column == VEER_COLUMN_FORWARDS) return world.forwards();

    const std::span<Vec3> copy = renew_loan(lender).make<Vec3>(world.positions().size());
    for (const Entity entity : world.view<>()) {
        const Steering3 steering = world.steering(entity).value_or(Steering3{});
        copy[entity.index] =
            column == VEER_COLUMN_ACCELERATIONS ? steering.acceleration : steering.desired_velocity;
    }
    return copy;
}

Status write_steering(World& world, std::span<const Entity> entities, std::span<const Vec3> vectors) {
    const Result<std::span<Vec3>> steering = world.edit_steering();
    VEER_TRY(steering);
    for (std::size_t index = 0; index < entities.size(); ++index) {
        if (entities[index].index < steering->size()) (*steering)[entities[index].index] = vectors[index];
    }
    return {};
}

Status write_column(HostedWorld& world, veer_column column, std::span<const Entity> entities,
                    std::span<const float> values) {
    const bool steers = column == VEER_COLUMN_DESIRED_VELOCITIES && WorldAccess::of(world).stepped != nullptr;
    if (column != VEER_COLUMN_POSITIONS && column != VEER_COLUMN_VELOCITIES && !steers) {
        return Error(ErrorCode::invalid_argument, "column", "must be the positions or the velocities");
    }
    if (values.size() / 3 < entities.size()) {
        return Error(ErrorCode::invalid_argument, {"values"},
                     {"has ", NumberText(values.size()), " floats, too few for ", NumberText(entities.size()),
                      " entities"});
    }
    // A copy, since the values may be the very column that is written.
    std::vector<Vec3> vectors(entities.size());
    for (std::size_t index = 0; index < entities.size(); ++index) {
        vectors[index] = {values[3 * index], values[3 * index + 1], values[3 * index + 2]};
        Status checked = check_alive(world, entities[index]);
        if (checked) checked = detail::check_item({.type = FieldType::vector}, &vectors[index], "value");
        if (checked && column == VEER_COLUMN_POSITIONS) {
            const detail::Simulation& simulation = detail::WorldAccess::of(world);
            checked = detail::check_new_position(simulation, detail::place_of(simulation, entities[index]),
                                                 vectors[index], "value");
        }
        if (checked) continue;
        return Error(checked.error().code(), {"entities[", NumberText(index), "].", checked.error().place()},
                     {checked.error().cause()});
    }
    if (steers) return write_steering(world, entities, vectors);
    const bool moves = column == VEER_COLUMN_POSITIONS;
    for (std::size_t index = 0; index < entities.size(); ++index) {
        const Entity entity = entities[index];
        VEER_TRY(moves ? world.set_position(entity, vectors[index])
                       : world.set_velocity(entity, vectors[index]));
    }
    return {};
}

}  // namespace
}  // namespace veer::capi

using namespace veer;
using namespace veer::capi;

veer_status veer_world_set_position(veer_world world, veer_entity entity, const veer_vec* position) {
    const auto write = [](HostedWorld& self, Entity handle, Vec3 to) {
        return self.set_position(handle, to);
    };
    return call_with(write, NoOutput{}, VEER_IN(world), VEER_IN(entity), VEER_IN(position));
}

veer_status veer_world_set_velocity(veer_world world, veer_entity entity, const veer_vec* velocity) {
    const auto write = [](HostedWorld& self, Entity handle, Vec3 to) {
        return self.set_velocity(handle, to);
    };
    return call_with(write, NoOutput{}, VEER_IN(world), VEER_IN(entity), VEER_IN(velocity));
}

veer_status veer_world_position(veer_world world, veer_entity entity, veer_vec* out_position) {
    const auto read = [](const HostedWorld& self, Entity handle) {
        return of_body(self, handle, self.position(handle));
    };
    return call_with(read, VEER_OUT(out_position), VEER_IN(world), VEER_IN(entity));
}

veer_status veer_world_velocity(veer_world world, veer_entity entity, veer_vec* out_velocity) {
    const auto read = [](const HostedWorld& self, Entity handle) {
        return of_body(self, handle, self.velocity(handle));
    };
    return call_with(read, VEER_OUT(out_velocity), VEER_IN(world), VEER_IN(entity));
}

veer_status veer_world_forward(veer_world world, veer_entity entity, veer_vec* out_forward) {
    const auto read = [](const HostedWorld& self, Entity handle) {
        return of_body(self, handle, self.forward(handle));
    };
    return call_with(read, VEER_OUT(out_forward), VEER_IN(world), VEER_IN(entity));
}

veer_status veer_world_steering(veer_world world, veer_entity entity, veer_bool* out_has_steering,
                                veer_steering* out_steering) {
    return call_with(last_steering, VEER_OUT_OPTIONAL(out_has_steering, out_steering), VEER_IN(world),
                     VEER_IN(entity));
}

veer_status veer_world_column(veer_world world, veer_column column, const float** out_values,
                              size_t* out_values_count) {
    const auto output = VEER_OUT_ARRAY(out_values);
    return enter([&](Call& call) {
        const auto* found = call.object<const HostedWorld>("world", world);
        call.check_enum({"column"}, column, VEER_COLUMN_ACCELERATIONS);
        output.check(call);
        if (!call.ok()) return;
        const std::span<const Vec3> vectors = read_column(*found, column, output.items.function);
        *out_values = reinterpret_cast<const float*>(vectors.data());
        *out_values_count = vectors.size() * 3;
    });
}

veer_status veer_world_write_column(veer_world world, veer_column column, const veer_entity* entities,
                                    size_t entities_count, const float* values, size_t values_count) {
    return call_with(write_column, NoOutput{}, VEER_IN(world), VEER_IN(column), VEER_IN_ARRAY(entities),
                     VEER_IN_ARRAY(values));
}
