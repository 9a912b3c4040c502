#include "world/steering/move.hpp"

#include "motion/remainder.hpp"
#include "simd/parallel.hpp"
#include "world/entities/course.hpp"
#include "world/steering/screening.hpp"

namespace veer::detail {
namespace {

/// Cuts a move short at colliders, and goes on along them.
Motion<Vec3> along_obstacles(const Simulation& simulation, std::uint32_t slot, Motion<Vec3> start,
                             Vec3 displacement) {
    const bool is_braced = slot < simulation.drives.size() && simulation.drives.braced[slot] != 0;
    const float escape = is_braced ? 0 : longest_escape(simulation, slot, start.velocity);
    const Slide slid = slide_for(simulation, slot,
                                 {.position = start.position,
                                  .displacement = displacement,
                                  .radius = radius_of(simulation, slot),
                                  .max_escape = escape});
    return {slid.position, slid.contacts.count() == 0 ? start.velocity : slid.contacts.clip(start.velocity)};
}

Motion<Vec3> move_freely(const Simulation& simulation, std::uint32_t slot, Motion<Vec3> start, float dt) {
    const Vec3 displacement =
        with_remainder(start.position, start.velocity * dt, simulation.entities.remainders[slot]);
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

[[gnu::flatten]] void move_one(Simulation& simulation, std::uint32_t slot) {
    Storage& entities = simulation.entities;
    const Motion<Vec3> start{in_space(entities.positions[slot], simulation.space()),
                             simulation.drives.velocities[slot]};
    const Motion<Vec3> moved = hindered_move(simulation, slot, start);
    end_move(simulation, slot, start.position, moved);
    entities.velocities.edit(slot) = moved.velocity;

    // An entity faces where it steers, so that a wall never turns it faster than it can turn.
    if (!is_zero(start.velocity)) course_to_write(entities, slot) = unit(start.velocity);
}

/// Sets the region within which `boundary`, which may be null, leaves a move alone.
void set_region(FreeMove& move, const Boundary* boundary) {
    move.box = box_around({}, static_cast<float>(largest_number));
    move.center = {};
    move.radius_squared = infinity<float>;
    if (boundary == nullptr || !boundary->enabled || boundary->mode == BoundaryMode::soft) return;

    const boids::Bounds<Vec3> bounds = bounds_of(*boundary, move.space);
    if (bounds.type == BoundaryType::box) {
        move.box = {within_world(bounds.min), within_world(bounds.max)};
        return;
    }
    move.center = bounds.center;
    // The margins cover the rounding and the underflow of squares.
    move.radius_squared = bounds.radius * bounds.radius * 0.9999F - smallest_safe_square<float>;
}

SlotMask driven_places(const Drives& drives, std::uint32_t first, std::uint32_t count) {
    const std::span generations(&drives.generations[first], count);
    if (std::count(generations.begin(), generations.end(), 0U) == 0) return places_between(0, count);
    SlotMask driven = 0;
    for (std::uint32_t place = 0; place < count; ++place) {
        if (generations[place] != 0) driven |= only(place);
    }
    return driven;
}

/// Those of `places` that can meet no obstacle.
SlotMask unhindered(const Simulation& simulation, const FreeMove& move, std::uint32_t first, SlotMask places,
                    Simd simd) {
    const ColliderSet& colliders = simulation.colliders.set;
    if (simulation.host_cast.cast != nullptr) return 0;
    if (colliders.empty()) return places;

    const Radii radii = radii_of(simulation, first, move.count, places);
    BoxColumn boxes;
    VEER_KERNEL(simd, box_moves)({move.positions, radii.data(), move.count, move.space}, move.new_velocities,
                                 move.dt, boxes);
    for (const std::uint32_t place :
         SetBits(places & places_near_colliders(colliders, boxes, move.count, simd))) {
        const Vec3 step = with_remainder(in_space(move.positions[place], move.space),
                                         move.new_velocities[place] * move.dt, move.remainders[place]);
        if (!colliders.is_clear(move.positions[place], step, radii[place])) places &= ~only(place);
    }
    return places;
}

/// Those of `places` whose forward follows their course.
SlotMask unfaced(const Storage& entities, std::uint32_t first, SlotMask places) {
    if (!entities.any<Face>()) return places;
    for (const std::uint32_t place : SetBits(places)) {
        if (is_faced(entities, first + place)) places &= ~only(place);
    }
    return places;
}

/// The kernel takes the moves that nothing interferes with.
void move_chunk(Simulation& simulation, std::uint32_t first, std::uint32_t count, float dt, Simd simd) {
    Storage& entities = simulation.entities;
    SlotMask waiting = driven_places(simulation.drives, first, count);
    if (waiting == 0) return;

    FreeMove move{.positions = entities.positions.edit(first, count).data(),
                  .velocities = entities.velocities.edit(first, count).data(),
                  .forwards = entities.forwards.edit(first, count).data(),
                  .remainders = entities.remainders.edit(first, count).data(),
                  .new_velocities = &simulation.drives.velocities[first],
                  .count = count,
                  .dt = dt,
                  .space = simulation.space()};
    const SlotMask free = unhindered(simulation, move, first, unfaced(entities, first, waiting), simd);
    for_each_run<Boundary>(entities.pool(id_of<Boundary>), first, count,
                           [&](const Boundary* boundary, SlotMask places) {
                               if (!is_worth_a_kernel(places & free)) return;
                               set_region(move, boundary);
                               waiting &= ~VEER_KERNEL(simd, move_free)(move, places & free);
                           });
    for (const std::uint32_t place : SetBits(waiting)) {
        move_one(simulation, first + place);
    }
}

/// Moves what is driven, along colliders and within boundaries.
void move(Simulation& simulation) {
    constexpr std::size_t slots_a_task = 1024;
    const float dt = simulation.dt();
    const Simd simd = *resolve_simd(simulation.machine.simd);
    const auto move_slots = [&](std::size_t begin, std::size_t end) {
        for_each_chunk(begin, end, [&](std::uint32_t first, std::uint32_t count) {
            move_chunk(simulation, first, count, dt, simd);
        });
    };
    simulation.entities.prepare_motion();
    parallel_ranges(simulation.machine.executor, simulation.drives.size(), slots_a_task, move_slots);
}

}  // namespace

Motion<Vec3> hindered_move(const Simulation& simulation, std::uint32_t slot, Motion<Vec3> start) {
    const Boundary* boundary = boundary_of(simulation.entities, slot);
    if (boundary != nullptr && boundary->mode == BoundaryMode::contain)
        return move_contained(simulation, slot, start, bounds_of(*boundary, simulation.space()));
    return move_freely(simulation, slot, start, simulation.dt());
}

void end_move(Simulation& simulation, std::uint32_t slot, Vec3 start, Motion<Vec3> moved) {
    Storage& entities = simulation.entities;
    const Space space = simulation.space();
    const Boundary* boundary = boundary_of(entities, slot);
    if (boundary != nullptr && boundary->mode == BoundaryMode::wrap &&
        !is_inside(bounds_of(*boundary, space), moved.position)) {
        moved.position = wrap(bounds_of(*boundary, space), moved.position);
    }
    entities.remainders.edit(slot) =
        remainder_after(start, moved.velocity * simulation.dt(), entities.remainders[slot], moved.position);
    entities.positions.edit(slot) = carrying(within_world(moved.position), entities.positions[slot], space);
}

void register_moving(Catalog& catalog) {
    const auto has_movers = [](const Simulation& simulation) {
        return std::ranges::any_of(simulation.catalog->ids(), [&](ComponentId id) {
            return !simulation.entities.pool(id).empty() &&
                   (id == id_of<Agent> || simulation.spec(id).moves_alone);
        });
    };
    const auto lay_out_drives = [](Simulation& simulation) {
        simulation.drives.resize(simulation.entities.slot_count());
    };
    catalog.add_system({.name = "lay out drives",
                        .phase = Phase::planning,
                        .order = -1,
                        .has_work = has_movers,
                        .run = lay_out_drives});
    catalog.add_system(
        {.name = "move", .phase = Phase::moving, .has_work = has_movers, .never_fails = true, .run = move});
}

}  // namespace veer::detail
