#include "world/steering/impulse.hpp"

#include "reflect/validation.hpp"
#include "veer/float_guard.hpp"
#include "world/commands/commands.hpp"
#include "world/entities/editing.hpp"
#include "world/solids/geometry.hpp"
#include "world/steering/move.hpp"

namespace veer {
namespace detail {
namespace {

constexpr Field knockback_fields[] = {
    field<&Knockback::velocity>("velocity", ""),
    field<&Knockback::carried>("carried", ""),
    field<&Knockback::own>("own", ""),
    field<&Knockback::sum>("sum", ""),
    field<&Knockback::has_moved>("hasMoved", ""),
};

/// The share of its knock-back that a step takes from one that is held up, so that a jam ends too.
constexpr float least_knockback_loss = 0.01F;

/// Whether what is left of its way is under 2% of the entity's radius, or of its own way in that time.
bool is_spent(const Simulation& simulation, std::uint32_t slot, Vec3 velocity) {
    const Agent* agent = simulation.entities.find<Agent>(slot);
    const float seconds = impulse_time_of(simulation.entities, slot);
    const float scale = max(radius_of(simulation, slot), agent != nullptr ? agent->max_speed * seconds : 0);
    return length(velocity) * seconds <= max(scale / 50, 1e-9F);
}

/// Whether a component other than Agent keeps the entity's velocity from step to step.
bool coasts(const Storage& entities, std::uint32_t slot) {
    if (entities.has<Agent>(slot)) return false;
    return std::ranges::any_of(entities.catalog().ids(), [&](ComponentId id) {
        return entities.pool(id).row(slot) != 0 &&
               std::ranges::count(entities.catalog().spec(id).record.fields, Alias::velocity, &Field::alias) >
                   0;
    });
}

Status give_impulse(Simulation& simulation, std::uint32_t slot, Vec3 velocity) {
    Storage& entities = simulation.entities;
    if (!entities.has<Transform>(slot)) return missing_component(Transform::type_name);
    velocity = in_space(velocity, simulation.space());
    if (coasts(entities, slot)) {
        write_velocity({entities, slot}, within_world(entities.velocities[slot] + velocity),
                       simulation.space());
    } else {
        add_knockback(simulation, slot, velocity);
    }
    return {};
}

struct ImpulseArguments {
    EntityRef entity_id;
    Vec3 velocity;
};

constexpr Field impulse_fields[] = {
    field<&ImpulseArguments::entity_id>("entityId", "Who is knocked back.").required(),
    field<&ImpulseArguments::velocity>("velocity", "Added to its own, and not held to maxSpeed.")
        .in("units/s")
        .required(),
};

Status apply_impulse(Simulation& simulation, const QueuedCommand& command) {
    const auto& arguments = as<ImpulseArguments>(command.arguments());
    const Result<std::uint32_t> slot = find_subject(simulation, arguments.entity_id);
    VEER_TRY(slot);
    return give_impulse(simulation, *slot, arguments.velocity);
}

void knock_back(Simulation& simulation) {
    Storage& entities = simulation.entities;
    for (const std::uint32_t slot : entities.with<Knockback>()) {
        Knockback& knock = *entities.find_to_write<Knockback>(slot);
        entities.velocities.edit(slot) = own_velocity(entities, slot);
        if (!knock.has_moved) move_knocked(simulation, slot);
        knock.has_moved = false;
        if (is_zero(knock.velocity) && is_zero(knock.carried)) entities.pool(id_of<Knockback>).erase(slot);
    }
    index_colliders(simulation);
}

void show_sum(Storage& entities, std::uint32_t slot) {
    Knockback& knock = *entities.find_to_write<Knockback>(slot);
    knock.own = within_world(entities.velocities[slot]);
    knock.sum = entities.velocities.edit(slot) = within_world(knock.own + knock.carried);
}

void show_knockback(Simulation& simulation) {
    for (const std::uint32_t slot : simulation.entities.with<Knockback>()) {
        show_sum(simulation.entities, slot);
    }
}

}  // namespace

void write_own_velocity(Simulation& simulation, std::uint32_t slot, Vec3 velocity) {
    Storage& entities = simulation.entities;
    entities.velocities.edit(slot) = own_velocity(entities, slot);
    write_velocity({entities, slot}, velocity, simulation.space());
    if (entities.has<Knockback>(slot)) show_sum(entities, slot);
}

float impulse_time_of(const Storage& entities, std::uint32_t slot) {
    const Agent* agent = entities.find<Agent>(slot);
    return agent != nullptr ? agent->impulse_time : Agent().impulse_time;
}

void add_knockback(Simulation& simulation, std::uint32_t slot, Vec3 velocity) {
    if (Knockback* knock = simulation.entities.find_to_write<Knockback>(slot)) {
        knock->velocity = within_world(knock->velocity + velocity);
    } else if (!is_spent(simulation, slot, velocity)) {
        store_component(simulation, {simulation.entities, slot}, Knockback{within_world(velocity)});
    }
}

void move_knocked(Simulation& simulation, std::uint32_t slot, FunctionRef<float(Vec3, Vec3)> free_share) {
    Storage& entities = simulation.entities;
    Knockback& knock = *entities.find_to_write<Knockback>(slot);
    knock.has_moved = true;
    if (is_spent(simulation, slot, knock.velocity)) {
        knock.velocity = knock.carried = {};
        return;
    }
    // A backward Euler step of the decay: the moves add up to the same way at any tick rate.
    const float dt = simulation.dt();
    const float seconds = impulse_time_of(entities, slot);
    const Vec3 from = in_space(entities.positions[slot], simulation.space());
    const float kept = seconds / (seconds + dt);
    Motion<Vec3> moved = hindered_move(simulation, slot, {from, knock.velocity * kept});
    knock.velocity = within_world(moved.velocity);
    const Vec3 way = moved.position - from;
    if (const float share = free_share ? free_share(from, way) : 1; share < 1) {
        // It keeps the part of the way that it could not go.
        const float left = min(1 - share * (1 - kept), 1 - least_knockback_loss);
        if (left > kept && kept > 0) knock.velocity = within_world(knock.velocity * (left / kept));
        moved = hindered_move(simulation, slot, {from, way * (share / dt)});
    }
    knock.carried = within_world((moved.position - from) * (1 / dt));
    end_move(simulation, slot, from, moved);
    if (entities.has<Collider>(slot)) simulation.colliders.is_current = false;
}

void register_impulses(Catalog& catalog) {
    catalog.add<Knockback>("", knockback_fields, {.is_written = true, .is_private = true});
    catalog.add_command(
        {record<ImpulseArguments>("impulse",
                                  "Knocks an entity back. It dies away, and goes through nothing solid.",
                                  impulse_fields),
         apply_impulse});
    catalog.add_system(
        {.name = "knock back", .phase = Phase::planning, .component = id_of<Knockback>, .run = knock_back});
    catalog.add_system({.name = "show knock-back",
                        .phase = Phase::moving,
                        .component = id_of<Knockback>,
                        .run = show_knockback});
}

}  // namespace detail

Status World::impulse(Entity entity, Vec3 velocity) noexcept {
    using namespace detail;
    const FloatGuard guard;
    return editing(*state_, "impulse", [&]() -> Status {
        const std::uint32_t slot = state_->entities.slot_of(entity);
        if (slot == no_slot) return stale_handle();
        VEER_TRY(check_item(Field{.type = FieldType::vector}, &velocity, "velocity"));
        return give_impulse(*state_, slot, velocity);
    });
}

}  // namespace veer
