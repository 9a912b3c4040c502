#include "batch/parallel.hpp"
#include "behaviors/boundary.hpp"
#include "world/course.hpp"
#include "world/geometry.hpp"
#include "world/systems/systems.hpp"

namespace veer::detail {
namespace {

/// Cuts a move short at colliders, and goes on along them.
Motion<Vec3> along_obstacles(const Simulation& simulation, std::uint32_t slot, Motion<Vec3> start,
                             Vec3 displacement) {
    const Agent* agent = simulation.entities.find<Agent>(slot);
    const float own_speed = agent != nullptr ? agent->max_speed : length(start.velocity);
    const float escape_speed =
        own_speed + simulation.colliders.top_speed;  // A collider shoves what it runs into.
    const Slide slid = slide_for(simulation, slot,
                                 {.position = start.position,
                                  .displacement = displacement,
                                  .radius = radius_of(simulation, slot),
                                  .max_escape = escape_speed * simulation.dt()});
    return {slid.position, slid.contacts.count() == 0 ? start.velocity : slid.contacts.clip(start.velocity)};
}

Motion<Vec3> move_freely(const Simulation& simulation, std::uint32_t slot, Motion<Vec3> start, float dt) {
    const Vec3 displacement = start.velocity * dt;
    if (!has_obstacles(simulation)) return {start.position + displacement, start.velocity};
    return along_obstacles(simulation, slot, start, displacement);
}

/// Neither the edge nor a collider may push the entity through the other.
Motion<Vec3> move_contained(const Simulation& simulation, std::uint32_t slot, Motion<Vec3> start,
                            const boids::Bounds<Vec3>& bounds) {
    const Motion<Vec3> free = move_freely(simulation, slot, start, simulation.dt());
    const Motion<Vec3> confined = confine(bounds, start.position, free);
    if (confined.position == free.position || !has_obstacles(simulation)) return confined;

    const Motion<Vec3> retried = along_obstacles(simulation, slot, {start.position, confined.velocity},
                                                 confined.position - start.position);
    const bool was_clear = retried.velocity == confined.velocity;
    if (was_clear) return {nearest_inside(bounds, retried.position), retried.velocity};
    return is_inside(bounds, retried.position) ? retried : Motion<Vec3>{start.position, {}};
}

void move_one(Simulation& simulation, std::uint32_t slot, float dt) {
    Storage& entities = simulation.entities;
    const Space space = simulation.space();
    const Motion<Vec3> start{in_space(entities.positions[slot], space), simulation.drives[slot].velocity};
    const Boundary* boundary = entities.find<Boundary>(slot);
    const BoundaryMode mode = boundary != nullptr && boundary->enabled ? boundary->mode : BoundaryMode::soft;

    Motion<Vec3> moved = mode == BoundaryMode::contain
                             ? move_contained(simulation, slot, start, bounds_of(*boundary, space))
                             : move_freely(simulation, slot, start, dt);
    if (mode == BoundaryMode::wrap && !is_inside(bounds_of(*boundary, space), moved.position)) {
        moved.position = wrap(bounds_of(*boundary, space), moved.position);
    }

    entities.positions[slot] = carrying(within_world(moved.position), entities.positions[slot], space);
    entities.velocities[slot] = moved.velocity;
}

/// An entity faces where it steers, so that a wall never turns it faster than it can turn.
/// In a short loop of their own, the roots and divisions overlap.
void turn_slots(Simulation& simulation, std::size_t begin, std::size_t end) {
    for (auto slot = static_cast<std::uint32_t>(begin); slot < end; ++slot) {
        const Vec3 velocity = simulation.drives[slot].velocity;
        if (!is_zero(velocity)) course_of(simulation.entities, slot) = unit(velocity);
    }
}

[[gnu::flatten]] void move_slots(Simulation& simulation, std::size_t begin, std::size_t end) {
    const float dt = simulation.dt();
    for (auto slot = static_cast<std::uint32_t>(begin); slot < end; ++slot) {
        if (simulation.drives[slot].generation != 0) move_one(simulation, slot, dt);
    }
    turn_slots(simulation, begin, end);
}

}  // namespace

void move(Simulation& simulation) {
    constexpr std::size_t slots_a_task = 512;
    parallel_ranges(simulation.machine.executor, simulation.drives.size(), slots_a_task,
                    [&](std::size_t begin, std::size_t end) { move_slots(simulation, begin, end); });
}

}  // namespace veer::detail
