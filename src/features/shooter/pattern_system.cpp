#include "features/shooter/flight_system.hpp"
#include "features/shooter/shooter_systems.hpp"
#include "motion/boundary.hpp"
#include "world/entities/editing.hpp"
#include "world/steering/steerer.hpp"

namespace veer::detail {
namespace {

std::optional<Kinematic> followed_by(Simulation& simulation, std::uint32_t slot,
                                     const MovementPattern& path) {
    if (path.pattern != PatternKind::follow) return std::nullopt;
    if (const std::optional<Kinematic> own = locate(simulation, path.target)) return own;
    const MonsterAI* monster = simulation.entities.find<MonsterAI>(slot);
    if (monster == nullptr) return std::nullopt;
    return locate(simulation, find_target(simulation, slot, *monster));
}

/// Advances the line and the swing of the entity at `position`, in the world's space.
Motion<Vec3> advance(Simulation& simulation, std::uint32_t slot, Vec3 position) {
    Storage& entities = simulation.entities;
    const MovementPattern& path = *entities.find<MovementPattern>(slot);
    StateOf<MovementPattern>& state = *entities.find_to_write<StateOf<MovementPattern>>(slot);
    const Bearing bearing = bearing_of(in_space(path.direction, simulation.space()), simulation.space());
    const auto off_line = [&](double cycles) {
        return bearing.side * (path.amplitude * swing(path.pattern, cycles, path.phase));
    };

    // If it is not where its path has it, it is new, was edited or was held back: the line moves to fit.
    const Vec3d swung = off_line(state.cycles);
    Vec3d line = to_float(state.line() + swung) == position ? state.line() : to_double(position) - swung;
    const Vec3d start = line + swung;

    const double reach = path.speed * simulation.exact_dt();
    const std::optional<Kinematic> followed = followed_by(simulation, slot, path);
    line = followed ? step_toward(line, to_double(followed->position), reach) : line + bearing.ahead * reach;
    state = {line.x, line.y, line.z, part_cycle(state.cycles + path.frequency * simulation.exact_dt())};
    const Vec3d end = line + off_line(state.cycles);
    return {within_world(to_float(end)),
            within_world(to_float((end - start) * simulation.settings.tick_rate))};
}

Motion<Vec3> next_motion(Simulation& simulation, std::uint32_t slot) {
    const Space space = simulation.space();
    const Vec3 position = in_space(simulation.entities.positions[slot], space);
    const Motion<Vec3> moved = advance(simulation, slot, position);

    const Boundary* boundary = boundary_of(simulation.entities, slot);
    if (boundary == nullptr || boundary->mode == BoundaryMode::soft) return moved;
    const boids::Bounds<Vec3> bounds = bounds_of(*boundary, space);
    if (boundary->mode == BoundaryMode::contain) return confine(bounds, position, moved);
    return {wrap(bounds, moved.position), moved.velocity};
}

}  // namespace

void move_along_patterns(Simulation& simulation) {
    Storage& entities = simulation.entities;
    std::vector<ShooterScratch::Move>& moves = simulation.scratch<Missile>().moves;
    moves.clear();
    // All moves are found before any is made, since one may follow another.
    for (const std::uint32_t slot : entities.with<MovementPattern>()) {
        const Motion<Vec3> motion = next_motion(simulation, slot);
        moves.push_back({slot, motion.position});
        write_velocity({entities, slot}, motion.velocity, simulation.space());
    }
    for (const auto& [slot, position] : moves) {
        entities.positions.edit(slot) = carrying(position, entities.positions[slot], simulation.space());
    }
}

}  // namespace veer::detail
