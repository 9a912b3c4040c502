// Missiles home and fly. Nearly all of them only go on along their legs, near nothing; tasks do that, and
// leave the rest to one thread, which emits the events in the order of the slots.

#include <bit>

#include "features/shooter/flight_system.hpp"
#include "features/shooter/hit_system.hpp"
#include "features/shooter/shooter_systems.hpp"
#include "motion/remainder.hpp"
#include "simd/parallel.hpp"
#include "world/entities/editing.hpp"
#include "world/steering/steerer.hpp"

namespace veer::detail {
namespace {

/// `max_angle` is the most that it can turn in the step of `dt`.
template <Vector V>
Vec3 homed_in(Space space, Vec3 position, Vec3 velocity, Vec3 target, double max_angle, double dt) {
    const double stride = length(to_double(velocity)) * dt;
    const Vec3d offset = to_double(target) - to_double(in_space(position, space));
    // A missile that can turn about within a step needs no room.
    if (max_angle < pi<double>)
        max_angle *= turn_share(unit(to_double(velocity)), offset, stride / max_angle + stride);
    return unproject(
        homed(project<V>(position, space), project<V>(velocity, space), project<V>(target, space), max_angle),
        space);
}

/// Comes before any missile moves, since a missile may be a target.
void home_missiles(Simulation& simulation) {
    Storage& entities = simulation.entities;
    const Space space = simulation.space();
    const double dt = simulation.exact_dt();
    const auto home = space == Space::xyz ? homed_in<Vec3> : homed_in<Vec2>;
    for (const std::uint32_t slot : entities.with<Missile>()) {
        const Missile& missile = *entities.find<Missile>(slot);
        if (missile.turn_rate == 0) continue;
        const std::optional<Kinematic> target = locate(simulation, missile.target);
        if (!target) continue;
        const Vec3 velocity = home(space, entities.positions[slot], entities.velocities[slot],
                                   target->position, missile.turn_rate * dt, dt);
        write_velocity({entities, slot}, within_world(velocity), space);
    }
}

/// Far from the origin, a missile that starts a leg with every step would lose to rounding with every step.
/// This makes up for that, and begins the next leg where it ends.
Vec3 turn_far_out(StateOf<Missile>& flight, Vec3& remainder, Vec3 step) {
    const Vec3 from = flight.leg_origin;
    const Vec3 to = within_world(from + with_remainder(from, step, remainder));
    remainder = remainder_after(from, step, remainder, to);
    flight.leg_origin = to;
    flight.leg_ticks = 0;
    return to;
}

/// Moves any missile, and starts a new leg if it must.
[[gnu::noinline]] void move_missile(Simulation& simulation, std::uint32_t slot) {
    Storage& entities = simulation.entities;
    const Missile& missile = *entities.find<Missile>(slot);
    StateOf<Missile>& flight = *entities.find_to_write<StateOf<Missile>>(slot);
    Vec3& position = entities.positions.edit(slot);
    Vec3& velocity = entities.velocities.edit(slot);
    const Curve curve = curve_of(missile);
    if (curve == Curve{}) {
        const bool has_turned = missile.turn_rate > 0 && velocity != flight.leg_velocity;
        match_leg(flight, position, velocity, simulation.exact_dt());
        const auto leg_ticks = static_cast<double>(++flight.leg_ticks);
        position =
            has_turned && is_far(in_space(position, simulation.space()))
                ? turn_far_out(flight, entities.remainders.edit(slot), flight.leg_velocity * simulation.dt())
                : position_on_leg(flight.leg_origin, flight.leg_velocity, leg_ticks, simulation.exact_dt());
        return;
    }
    ArcTables& tables = simulation.scratch<Missile>().arcs;
    const auto point_at = [&](const Arc& arc) {
        return point_on_curve(flight.leg_origin, flight.leg_velocity, curve, simulation.space(), arc);
    };
    const std::int64_t ticks = flight.leg_ticks;
    ArcPair arcs = tables.pair_at(curve.angular_velocity, ticks);
    match_curve(flight, point_at(arcs[0]), curve, position, velocity, entities.forwards[slot]);
    if (flight.leg_ticks != ticks) arcs = tables.pair_at(curve.angular_velocity, flight.leg_ticks);
    const CurvePoint point = point_at(arcs[1]);
    ++flight.leg_ticks;
    position = within_world(point.position);
    velocity = within_world(point.velocity);
    if (dot(flight.leg_velocity, flight.leg_velocity) >= least_curve_speed * least_curve_speed / 2)
        entities.forwards.edit(slot) = point.heading;
}

bool curves(const Missile& missile) {
    return missile.angular_velocity != 0 || missile.acceleration != 0;
}

/// One step of all missiles in a plane.
template <Space Plane>
class PlanarFlights {
public:
    PlanarFlights(Simulation& simulation, bool any_curves)
        : simulation_(simulation),
          entities_(simulation.entities),
          scratch_(simulation.scratch<Missile>()),
          dt_(simulation.exact_dt()),
          tick_rate_(simulation.settings.tick_rate),
          any_curves_(any_curves) {}

    void fly_all() {
        constexpr std::size_t words_a_task = 64;
        const std::uint32_t count = entities_.pool(id_of<Missile>).column_length();
        std::vector<Backlog>& backlogs = scratch_.backlogs;
        backlogs.resize((count + 63) / 64);
        scratch_.starts.resize(count);
        const Runs runs(simulation_.machine.executor, backlogs.size(), words_a_task);
        prepare_clearances(runs.size());
        entities_.prepare_motion();
        parallel_for(simulation_.machine.executor, runs.size(), [&](std::size_t run) {
            fly_plainly(runs.start(run), runs.start(run + 1), scratch_.clear_of_teams[run]);
        });

        float reaches = 0;  // Of one missile in each 64 slots.
        float sampled = 0;
        for (std::size_t word = 0; word < backlogs.size(); ++word) {
            Backlog& backlog = backlogs[word];
            for (const std::uint32_t slot : SetBits(backlog.unmoved | backlog.unsure, word)) {
                const float reach = finish(slot, (backlog.unmoved & bit_of(slot)) == 0);
                if (backlog.reach == 0) backlog.reach = reach;
            }
            if (backlog.reach == 0) continue;
            reaches += backlog.reach;
            ++sampled;
        }
        const float typical = reaches / max(sampled, 1);
        if (typical > 0 && (typical * 1.4F > scratch_.margin || typical * 4 < scratch_.margin))
            scratch_.margin = clamp(typical * 2, 1e-6F, edge);
    }

private:
    using Backlog = ShooterScratch::Backlog;
    using TeamClearances = std::array<Clearance<32>, 2>;

    /// By slot. The last two are null if no missile curves.
    struct Columns {
        StateOf<Missile>* flights = nullptr;
        Vec3* positions = nullptr;
        Vec3* velocities = nullptr;
        Vec3* forwards = nullptr;
    };

    static constexpr auto edge = static_cast<float>(largest_number);
    static constexpr float Vec3::* second = Plane == Space::xy ? &Vec3::y : &Vec3::z;
    static constexpr float Vec3::* third = Plane == Space::xy ? &Vec3::z : &Vec3::y;

    static Vec2 flat(const Vec3& vector) { return {vector.x, vector.*second}; }
    static float extent(Vec2 vector) { return max(abs(vector.x), abs(vector.y)); }

    static Vec2 start_of(const Vec2Pair& pair) { return {pair[0], pair[1]}; }
    static Vec2 end_of(const Vec2Pair& pair) { return {pair[2], pair[3]}; }

    static void assign(Vec3& vector, Vec2 in_plane, float off_plane) {
        vector.x = in_plane.x;
        vector.*second = in_plane.y;
        vector.*third = off_plane;
    }

    /// Its radius, and its move along either axis.
    static float reach_of(const Missile& missile, Vec2 from, Vec2 to) {
        return extent(to - from) + missile.radius;
    }

    /// In ticks, at the start of the step.
    double life_left(const Missile& missile, const StateOf<Missile>& flight) const {
        return missile.lifetime * tick_rate_ - static_cast<double>(flight.ticks_flown);
    }

    /// Takes several words at a time, since the journal copies a long stretch at less cost.
    void fly_plainly(std::size_t word, std::size_t end_word, TeamClearances& teams) const {
        constexpr std::size_t most_words = 16;
        const Pool& missiles = entities_.pool(id_of<Missile>);
        while (word < end_word) {
            if (missiles.members(word) == 0) {
                scratch_.backlogs[word++] = {};
                continue;
            }
            std::size_t end = word + 1;
            while (end < min(end_word, word + most_words) && missiles.members(end) != 0) {
                ++end;
            }
            const auto first =
                static_cast<std::uint32_t>(word * 64 + std::countr_zero(missiles.members(word)));
            const auto count =
                static_cast<std::uint32_t>(end * 64 - std::countl_zero(missiles.members(end - 1)) - first);
            const Columns columns = columns_to_write(first, count);
            for (; word < end; ++word) {
                scratch_.backlogs[word] = fly_word(word, columns, teams);
            }
        }
    }

    Columns columns_to_write(std::uint32_t first, std::uint32_t count) const {
        std::byte* const flights = entities_.pool(id_of<StateOf<Missile>>).column_to_write(first, count);
        Columns columns{&as<StateOf<Missile>>(flights),
                        entities_.positions.edit(first, count).data() - first};
        if (!any_curves_) return columns;
        columns.velocities = entities_.velocities.edit(first, count).data() - first;
        columns.forwards = entities_.forwards.edit(first, count).data() - first;
        return columns;
    }

    /// Moves those among 64 slots whose legs plainly go on.
    [[gnu::flatten, gnu::noinline]] Backlog fly_word(std::size_t word, Columns columns,
                                                     TeamClearances& teams) const {
        const Pool& missiles = entities_.pool(id_of<Missile>);
        const Vec3* const velocities = entities_.velocities.data();
        Backlog backlog;
        for (const std::uint32_t slot : SetBits(missiles.members(word), word)) {
            const auto& missile = as<Missile>(missiles.find(slot));
            StateOf<Missile>& flight = columns.flights[slot];
            Vec3& position = columns.positions[slot];
            const Vec2 from = flat(position);
            const bool has_moved = curves(missile)
                                       ? curve_on(flight, curve_of(missile), position,
                                                  columns.velocities[slot], columns.forwards[slot])
                                       : go_straight(flight, position, velocities[slot]);
            if (!has_moved) [[unlikely]] {
                backlog.unmoved |= bit_of(slot);
                continue;
            }
            const float reach = backlog.reach = reach_of(missile, from, flat(position));
            if (life_left(missile, flight) >= 2 &&
                (!missile.stops_at_solids || scratch_.clear_of_solids.is_known_clear_at(from, reach)) &&
                is_far_from_enemies(missile, from, reach, teams)) [[likely]] {
                ++flight.ticks_flown;
            } else {
                backlog.unsure |= bit_of(slot);
                scratch_.starts[slot] = from;
            }
        }
        return backlog;
    }

    /// Does what a task has left of a missile's step, and gives its reach.
    float finish(std::uint32_t slot, bool has_moved) {
        const Vec2 from = has_moved ? scratch_.starts[slot] : flat(entities_.positions[slot]);
        if (!has_moved) move_missile(simulation_, slot);
        const Missile& missile = *entities_.find<Missile>(slot);
        StateOf<Missile>& flight = *entities_.find_to_write<StateOf<Missile>>(slot);
        const float reach = reach_of(missile, from, flat(entities_.positions[slot]));
        const double ticks = life_left(missile, flight);
        ++flight.ticks_flown;
        if (ticks < 2 || (missile.stops_at_solids && !is_far_from_solids(from, reach)) ||
            !is_far_from_enemies(missile, from, reach, scratch_.clear_of_teams.front()))
            end_move(simulation_, slot, unproject(from, Plane), ticks);
        return reach;
    }

    // These two do as move_missile() would. They do nothing, and give false, unless the leg plainly goes on.

    bool go_straight(StateOf<Missile>& flight, Vec3& position, const Vec3& present_velocity) const {
        const Vec2 origin = flat(flight.leg_origin);
        const Vec2 velocity = flat(flight.leg_velocity);
        const Vec2 to = after_flight(origin, velocity, static_cast<double>(flight.leg_ticks + 1) * dt_);
        if (flight.leg_ticks == 0 || present_velocity != flight.leg_velocity || extent(to) > edge ||
            flat(position) != after_flight(origin, velocity, static_cast<double>(flight.leg_ticks) * dt_) ||
            std::bit_cast<std::uint32_t>(position.*third) !=
                std::bit_cast<std::uint32_t>(flight.leg_origin.*third + 0.0F))
            return false;
        ++flight.leg_ticks;
        position.x = to.x;
        position.*second = to.y;
        return true;
    }

    bool curve_on(StateOf<Missile>& flight, Curve curve, Vec3& position, Vec3& velocity,
                  Vec3& forward) const {
        const ArcPair* arcs = scratch_.arcs.known_pair_at(curve.angular_velocity, flight.leg_ticks);
        if (arcs == nullptr || extent(flat(flight.leg_velocity)) < least_curve_speed) return false;
        const CurveStep step = CurvedLeg<Plane>(flight.leg_origin, flight.leg_velocity, curve).over(*arcs);
        const Vec2 to = end_of(step.positions);
        const Vec2 new_velocity = end_of(step.velocities);
        const bool is_plain = step.paces[2] > 0 && max(extent(to), extent(new_velocity)) <= edge;
        if (!is_plain || start_of(step.positions) != flat(position) ||
            position.*third != flight.leg_origin.*third || start_of(step.velocities) != flat(velocity))
            return false;
        ++flight.leg_ticks;
        assign(position, to, flight.leg_origin.*third);
        assign(velocity, new_velocity, 0);
        assign(forward, end_of(step.headings), 0);
        return true;
    }

    void prepare_clearances(std::size_t tasks) {
        const ColliderScratch& solids = simulation_.colliders;
        std::optional<std::uint64_t> fixed;
        if (solids.set.trees()[static_cast<std::size_t>(Mobility::moving)].empty() &&
            simulation_.host_cast.cast == nullptr)
            fixed = solids.digest + static_cast<std::uint64_t>(Plane);
        scratch_.clear_of_solids.prepare(scratch_.margin,
                                         std::exchange(scratch_.fixed_solids, fixed) != fixed || !fixed);
        if (scratch_.clear_of_teams.size() < tasks) scratch_.clear_of_teams.resize(tasks);
        for (TeamClearances& teams : scratch_.clear_of_teams) {
            for (auto& clearance : teams) {
                clearance.prepare(scratch_.margin, true);
            }
        }
    }

    bool is_far_from_enemies(const Missile& missile, Vec2 at, float reach, TeamClearances& teams) const {
        const std::size_t team = enemies_of(missile);
        const Vec2 low = flat(scratch_.team_bounds[team].low) - at;
        const Vec2 high = at - flat(scratch_.team_bounds[team].high);
        if (max(max(low.x, low.y), max(high.x, high.y)) > 2 * reach) return true;
        return teams[team].is_clear_at(at, reach, [this, team](Vec2 center, float half_size) {
            return scratch_.hitboxes[team].is_clear(unproject(center, Plane), {}, half_size);
        });
    }

    /// Not for tasks, since they share what it remembers from step to step.
    bool is_far_from_solids(Vec2 at, float reach) {
        return scratch_.clear_of_solids.is_clear_at(at, reach, [this](Vec2 center, float half_size) {
            return simulation_.host_cast.cast == nullptr &&
                   simulation_.colliders.set.is_clear(unproject(center, Plane), {}, half_size);
        });
    }

    Simulation& simulation_;
    Storage& entities_;
    ShooterScratch& scratch_;
    double dt_;
    double tick_rate_;
    bool any_curves_;
};

void fly_in_space(Simulation& simulation) {
    Storage& entities = simulation.entities;
    for (const std::uint32_t slot : entities.with<Missile>()) {
        const Vec3 from = entities.positions[slot];
        move_missile(simulation, slot);
        const auto flown = static_cast<double>(entities.find_to_write<StateOf<Missile>>(slot)->ticks_flown++);
        end_move(simulation, slot, from,
                 entities.find<Missile>(slot)->lifetime * simulation.settings.tick_rate - flown);
    }
}

}  // namespace

void fly_missiles(Simulation& simulation) {
    Storage& entities = simulation.entities;
    if (entities.any<Missile>()) {
        bool any_homes = false;
        bool any_stops = false;
        bool any_curves = false;
        entities.pool(id_of<Missile>).for_each_row([&](const void* row) {
            any_homes = any_homes || as<Missile>(row).turn_rate > 0;
            any_stops = any_stops || as<Missile>(row).stops_at_solids;
            any_curves = any_curves || curves(as<Missile>(row));
        });
        if (any_stops) {
            simulation.invalidate_indexes();  // Solids may have moved.
            index_colliders(simulation);
        }
        if (any_homes) home_missiles(simulation);
        index_hitboxes(simulation);
        simulation.scratch<Missile>().arcs.begin_step(simulation.exact_dt());
        if (simulation.space() == Space::xy) PlanarFlights<Space::xy>(simulation, any_curves).fly_all();
        if (simulation.space() == Space::xz) PlanarFlights<Space::xz>(simulation, any_curves).fly_all();
        if (simulation.space() == Space::xyz) fly_in_space(simulation);
        deal_damage(simulation);
        simulation.invalidate_indexes();
    }
    for (const std::uint32_t slot : entities.with<Hitbox>()) {
        if (entities.find<Hitbox>(slot)->health == 0) destroy_entity(simulation, {entities, slot});
    }
}

}  // namespace veer::detail
