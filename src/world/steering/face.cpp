#include "motion/facing.hpp"
#include "world/steering/behavior.hpp"

namespace veer::detail {
namespace {

using FaceState = StateOf<Face>;

constexpr Field face_fields[] = {
    field<&Face::target>("target", "An entity's id or a point. None, or gone: along its motion."),
    field<&Face::turn_rate>("turnRate", "How fast it may turn.").in("radians/s").at_least(0),
    field<&Face::dead_zone>("deadZone", "It holds still at a lower speed, or this near to its target.")
        .at_least(0),
    field<&Face::max_bank>("maxBank", "How far it leans into turns, in three dimensions.")
        .in("radians")
        .between(0, 1.5),
    field<&Face::enabled>("enabled", "Whether it acts."),
};

constexpr Field face_state_fields[] = {
    field<&FaceState::course>("course", ""),
    field<&FaceState::last_velocity>("lastVelocity", ""),
    field<&FaceState::bank>("bank", ""),
};

/// An enabled Face takes the entity's forward over from its motion, and a disabled one hands it back.
void take_over_forwards(Simulation& simulation) {
    Storage& entities = simulation.entities;
    for (const std::uint32_t slot : entities.with<Face>()) {
        FaceState& state = *entities.find_to_write<FaceState>(slot);
        const bool is_enabled = entities.find<Face>(slot)->enabled;
        if (is_enabled && !state.course) state = {entities.forwards[slot], entities.velocities[slot]};
        if (!is_enabled) state = {};
    }
}

void turn_in_plane(Simulation& simulation, std::uint32_t slot, const Face& face, Vec3 direction) {
    Storage& entities = simulation.entities;
    const Space space = simulation.space();
    const Vec2 forward =
        turned_toward(project<Vec2>(entities.forwards[slot], space), project<Vec2>(direction, space),
                      face.turn_rate * simulation.dt(), face.dead_zone);
    entities.forwards.edit(slot) = unproject(forward, space);
    const float angle = atan2(forward.y, forward.x);
    entities.rotations.edit(slot) = space == Space::xz ? Vec3{0, -angle, 0} : Vec3{0, 0, angle};
}

void turn_in_space(Simulation& simulation, std::uint32_t slot, const Face& face, Vec3 direction) {
    Storage& entities = simulation.entities;
    FaceState& state = *entities.find_to_write<FaceState>(slot);
    const float dt = simulation.dt();
    const Vec3 forward =
        turned_toward(entities.forwards[slot], direction, face.turn_rate * dt, face.dead_zone);
    const Vec3 acceleration = divide(entities.velocities[slot] - state.last_velocity, dt);
    state.last_velocity = entities.velocities[slot];
    state.bank = next_bank(forward, acceleration, state.bank, dt, {.max_angle = face.max_bank});
    entities.forwards.edit(slot) = forward;
    entities.rotations.edit(slot) = rotation_facing(forward, state.bank);
}

void turn_faces(Simulation& simulation) {
    const Storage& entities = simulation.entities;
    for (const std::uint32_t slot : entities.with<Face>()) {
        if (!is_faced(entities, slot)) continue;
        const Face& face = *entities.find<Face>(slot);
        const std::optional<Kinematic> target = locate(simulation, face.target);
        const Vec3 direction =
            target ? target->position - entities.positions[slot] : entities.velocities[slot];
        (simulation.space() == Space::xyz ? turn_in_space : turn_in_plane)(simulation, slot, face, direction);
    }
}

}  // namespace

void register_face(Catalog& catalog) {
    catalog.add<Face>("Turns the entity's forward and rotation toward a target or along its motion.",
                      face_fields, {.needs = id_of<Transform>});
    catalog.add_state<Face>(face_state_fields);
    catalog.add_system({.name = "take over forwards",
                        .phase = Phase::planning,
                        .component = id_of<Face>,
                        .run = take_over_forwards});
    catalog.add_system(
        {.name = "turn faces", .phase = Phase::after_moving, .component = id_of<Face>, .run = turn_faces});
}

}  // namespace veer::detail
