// Missiles home and fly. Nearly all of them only go on along their legs, near nothing; that has a loop of its
// own.

#include "features/shooter/flight_system.hpp"
#include "features/shooter/hit_system.hpp"
#include "features/shooter/shooter_systems.hpp"
#include "motion/remainder.hpp"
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
    const auto point_after = [&](std::size_t ticks) {
        const Arc* arcs =
            simulation.scratch<Missile>().arcs.pair_at(curve.angular_velocity, flight.leg_ticks);
        return point_on_curve(flight.leg_origin, flight.leg_velocity, curve, simulation.space(), arcs[ticks]);
    };
    match_curve(flight, point_after(0), curve, position, velocity, entities.forwards[slot]);
    const CurvePoint point = point_after(1);
    ++flight.leg_ticks;
    position = within_world(point.position);
    velocity = within_world(point.velocity);
    if (dot(flight.leg_velocity, flight.leg_velocity) >= least_curve_speed * least_curve_speed / 2)
        entities.forwards.edit(slot) = point.heading;
}

/// One step of all missiles in a plane.
template <Space Plane>
class PlanarFlights {
public:
    explicit PlanarFlights(Simulation& simulation)
        : simulation_(simulation),
          scratch_(simulation.scratch<Missile>()),
          positions_(simulation.entities.positions.edit_all().data()),
          velocities_(simulation.entities.velocities.edit_all().data()),
          forwards_(simulation.entities.forwards.edit_all().data()),
          dt_(simulation.exact_dt()) {}

    [[gnu::flatten]] void fly_all() {
        const Pool& missiles = simulation_.entities.pool(id_of<Missile>);
        std::byte* const flights =
            simulation_.entities.pool(id_of<StateOf<Missile>>).column_to_write(0, missiles.column_length());
        const double tick_rate = simulation_.settings.tick_rate;
        prepare_clearances();
        float reaches = 0;  // Of one missile in each 64 slots.
        float sampled = 0;
        for (std::uint32_t first = 0; first < missiles.rows().size(); first += 64) {
            float reach = 0;
            for (const std::uint32_t slot : SetBits(missiles.members(first / 64), first / 64)) {
                const auto& missile = as<Missile>(missiles.find(slot));
                auto& flight = as<StateOf<Missile>>(flights + slot * sizeof(StateOf<Missile>));
                const Vec2 from = flat(positions_[slot]);
                const bool curves = missile.angular_velocity != 0 || missile.acceleration != 0;
                if (!(curves ? curve_on(slot, curve_of(missile), flight) : go_straight(slot, flight)))
                    move_missile(simulation_, slot);

                const Vec2 to = flat(positions_[slot]);
                const double life_left =
                    missile.lifetime * tick_rate - static_cast<double>(flight.ticks_flown++);
                reach = max(abs(to.x - from.x), abs(to.y - from.y)) + missile.radius;
                if (life_left < 2 || !is_near_nothing(missile, from, reach)) [[unlikely]]
                    look_closer(slot, from, life_left);
            }
            reaches += reach;
            sampled += reach > 0 ? 1 : 0;
        }
        const float typical = reaches / max(sampled, 1);
        if (typical > 0 && (typical * 1.4F > scratch_.margin || typical * 4 < scratch_.margin))
            scratch_.margin = clamp(typical * 2, 1e-6F, edge);
    }

private:
    static constexpr auto edge = static_cast<float>(largest_number);
    static constexpr float Vec3::* second = Plane == Space::xy ? &Vec3::y : &Vec3::z;
    static constexpr float Vec3::* third = Plane == Space::xy ? &Vec3::z : &Vec3::y;

    static Vec2 flat(const Vec3& vector) { return {vector.x, vector.*second}; }
    static float extent(Vec2 vector) { return max(abs(vector.x), abs(vector.y)); }

    // These two do as move_missile() would. They do nothing, and give false, unless the leg plainly goes on.

    bool go_straight(std::uint32_t slot, StateOf<Missile>& flight) {
        Vec3& position = positions_[slot];
        const Vec2 origin = flat(flight.leg_origin);
        const Vec2 velocity = flat(flight.leg_velocity);
        const Vec2 to = after_flight(origin, velocity, static_cast<double>(flight.leg_ticks + 1) * dt_);
        if (flight.leg_ticks == 0 || velocities_[slot] != flight.leg_velocity || extent(to) > edge ||
            flat(position) != after_flight(origin, velocity, static_cast<double>(flight.leg_ticks) * dt_) ||
            std::bit_cast<std::uint32_t>(position.*third) !=
                std::bit_cast<std::uint32_t>(flight.leg_origin.*third + 0.0F))
            return false;
        ++flight.leg_ticks;
        position.x = to.x;
        position.*second = to.y;
        return true;
    }

    bool curve_on(std::uint32_t slot, Curve curve, StateOf<Missile>& flight) {
        const Arc* arcs = scratch_.arcs.pair_at(curve.angular_velocity, flight.leg_ticks);
        const CurvedLeg<Plane> leg(flight.leg_origin, flight.leg_velocity, curve);
        const float pace = leg.pace_at(arcs[1]);
        const CurvePoint before = leg.at(arcs[0], leg.pace_at(arcs[0]));
        const CurvePoint point = leg.at(arcs[1], pace);
        const bool is_plain = pace > 0 && extent(flat(flight.leg_velocity)) >= least_curve_speed &&
                              max(extent(flat(point.position)), extent(flat(point.velocity))) <= edge;
        if (!is_plain || before.position != positions_[slot] ||
            flat(before.velocity) != flat(velocities_[slot]))
            return false;
        ++flight.leg_ticks;
        positions_[slot] = point.position;
        velocities_[slot] = point.velocity;
        forwards_[slot] = point.heading;
        return true;
    }

    void prepare_clearances() {
        const ColliderScratch& solids = simulation_.colliders;
        std::optional<std::uint64_t> fixed;
        if (solids.set.trees()[static_cast<std::size_t>(Mobility::moving)].empty() &&
            simulation_.host_cast.cast == nullptr)
            fixed = solids.digest + static_cast<std::uint64_t>(Plane);
        scratch_.clear_of_solids.prepare(scratch_.margin,
                                         std::exchange(scratch_.fixed_solids, fixed) != fixed || !fixed);
        for (auto& clearance : scratch_.clear_of_teams) {
            clearance.prepare(scratch_.margin, true);
        }
    }

    /// `reach` is its radius, and its move along either axis.
    bool is_near_nothing(const Missile& missile, Vec2 at, float reach) {
        const auto has_no_solid = [this](Vec2 center, float half_size) {
            return simulation_.host_cast.cast == nullptr &&
                   simulation_.colliders.set.is_clear(unproject(center, Plane), {}, half_size);
        };
        if (missile.stops_at_solids && !scratch_.clear_of_solids.is_clear_at(at, reach, has_no_solid))
            return false;

        const std::size_t team = enemies_of(missile);
        const Vec2 low = flat(scratch_.team_bounds[team].low) - at;
        const Vec2 high = at - flat(scratch_.team_bounds[team].high);
        if (max(max(low.x, low.y), max(high.x, high.y)) > 2 * reach) return true;
        return scratch_.clear_of_teams[team].is_clear_at(
            at, reach, [this, team](Vec2 center, float half_size) {
                return scratch_.hitboxes[team].is_clear(unproject(center, Plane), {}, half_size);
            });
    }

    [[gnu::noinline]] void look_closer(std::uint32_t slot, Vec2 from, double life_left) {
        end_move(simulation_, slot, unproject(from, Plane), life_left);
    }

    Simulation& simulation_;
    ShooterScratch& scratch_;
    Vec3* positions_;
    Vec3* velocities_;
    Vec3* forwards_;
    double dt_;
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
        entities.pool(id_of<Missile>).for_each_row([&](const void* row) {
            any_homes = any_homes || as<Missile>(row).turn_rate > 0;
            any_stops = any_stops || as<Missile>(row).stops_at_solids;
        });
        if (any_stops) {
            simulation.invalidate_indexes();  // Solids may have moved.
            index_colliders(simulation);
        }
        if (any_homes) home_missiles(simulation);
        index_hitboxes(simulation);
        simulation.scratch<Missile>().arcs.begin_step(simulation.exact_dt());
        if (simulation.space() == Space::xy) PlanarFlights<Space::xy>(simulation).fly_all();
        if (simulation.space() == Space::xz) PlanarFlights<Space::xz>(simulation).fly_all();
        if (simulation.space() == Space::xyz) fly_in_space(simulation);
        deal_damage(simulation);
        simulation.invalidate_indexes();
    }
    for (const std::uint32_t slot : entities.with<Hitbox>()) {
        if (entities.find<Hitbox>(slot)->health == 0) destroy_entity(simulation, {entities, slot});
    }
}

}  // namespace veer::detail
