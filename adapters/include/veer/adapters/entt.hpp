#pragma once

// EnTT 3: a flock and monsters over the host's registry. See docs/adapters.md.
//
// `Position` and `Velocity` are the host's own components: any types with float members x, y and perhaps z.
// A system is working memory only, and a failed call changes nothing in the registry.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <entt/entity/registry.hpp>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "veer/flock.hpp"
#include "veer/monster.hpp"

namespace veer::entt_ecs {

#pragma push_macro("Status")  // Xlib defines it.
#undef Status

/// The x, y and perhaps z of a component, as a Vec2 or a Vec3.
template <class Component>
auto to_veer(const Component& component) noexcept {
    if constexpr (requires { component.z; }) {
        return Vec3{component.x, component.y, component.z};
    } else {
        return Vec2{component.x, component.y};
    }
}

/// The entity behind an id in a result, such as `MissileLaunch::owner`.
inline entt::entity entity_of(std::uint64_t id) noexcept {
    return static_cast<entt::entity>(id);
}

/// A component that makes an entity part of the flock.
template <Vector V>
struct Boid {
    std::uint32_t species = 0;  ///< Its place in the species given to FlockSystem::steer().
    V acceleration;             ///< What the last call asked of it.
};

/// Boids whose position or velocity is not finite get zero steering and are nobody's neighbor.
struct FlockReport {
    std::size_t rejected = 0;
    entt::entity first_rejected = entt::null;
};

/// Steers every entity that has a Boid, a Position and a Velocity, in one batch call.
template <class Position, class Velocity>
class FlockSystem {
public:
    using Vec = decltype(to_veer(std::declval<Position>()));

    /// Writes each Boid's acceleration. The order of the registry's pools has no effect on it.
    Result<FlockReport> steer(entt::registry& registry, std::span<const Species> species,
                              const BatchOptions& options = {}) {
        // A pool lies in pages and each has its own order, so no stride can walk them in place.
        rows_.clear();
        const auto boids = registry.view<Boid<Vec>, const Position, const Velocity>();
        for (auto [entity, boid, position, velocity] : boids.each()) {
            rows_.push_back(
                {to_veer(position), to_veer(velocity), {}, boid.species, entt::to_integral(entity)});
        }
        const FlockOutput output{.acceleration = vectors(rows_, &Row::acceleration)};
        const Result<BatchReport> report = flock_.steer(input(species), output, options);
        if (!report) return report.error();

        for (const Row& row : rows_) {
            boids.template get<Boid<Vec>>(entity_of(row.id)).acceleration = row.acceleration;
        }
        if (report->rejected == 0) return FlockReport{};
        return FlockReport{report->rejected, entity_of(rows_[report->first_rejected].id)};
    }

private:
    struct Row {
        Vec position;
        Vec velocity;
        Vec acceleration;
        std::uint32_t species;
        std::uint64_t id;
    };

    FlockInput input(std::span<const Species> species) const noexcept {
        return {.positions = vectors(rows_, &Row::position),
                .velocities = vectors(rows_, &Row::velocity),
                .species = species,
                .species_indices = strided(rows_, &Row::species),
                .ids = strided(rows_, &Row::id)};
    }

    Flock flock_;
    std::vector<Row> rows_;
};

/// A component that makes an entity shoot.
template <Vector V>
struct Monster {
    double shoot_interval = 0;         ///< Seconds between shots. 0 never shoots.
    double shoot_cooldown = 0;         ///< Seconds until the next shot.
    entt::entity target = entt::null;  ///< Becomes null when it is destroyed or has no position.
    bool targets_nearest = false;      ///< Whether the system picks the target, among its `Prey`.
    double retarget_margin = RetargetOptions{}.retarget_margin;
    MissileOptions<V> missile;

    /// Whether `target` is not null.
    bool has_target() const noexcept { return target != entt::null; }
};

/// Aims and fires every entity that has a Monster and a Position. A target's Velocity is for leading it, and
/// a Position's member `rotation`, if there is one, is handed on to the missile.
template <class Position, class Velocity, class Prey>
class MonsterSystem {
public:
    using Vec = decltype(to_veer(std::declval<Position>()));

    /// Advances by `dt` seconds. Gives the missiles for the host to create, in order of their owners' ids and
    /// valid until the next call. An error names the monster at fault.
    Result<std::span<const MissileLaunch<Vec>>> update(entt::registry& registry, double dt) {
        find_prey(registry);
        turns_.clear();
        for (auto [entity, monster, position] : registry.view<Monster<Vec>, const Position>().each()) {
            turns_.push_back({entity, monster});
        }
        std::ranges::sort(turns_, {}, &Turn::entity);

        launches_.clear();
        for (Turn& turn : turns_) {
            Status done = aim(registry, turn);
            if (done) done = fire(registry, turn, dt);
            if (!done) return naming(turn.entity, done.error());
        }
        for (const Turn& turn : turns_) {
            registry.get<Monster<Vec>>(turn.entity) = turn.monster;
        }
        return std::span<const MissileLaunch<Vec>>(launches_);
    }

private:
    struct Turn {
        entt::entity entity;
        Monster<Vec> monster;
    };

    static Error naming(entt::entity entity, const Error& error) {
        const std::string number = std::to_string(entt::to_integral(entity));
        return Error(error.code(), {"entity ", number, ", ", error.place()}, {error.cause()});
    }

    void find_prey(const entt::registry& registry) {
        prey_.clear();
        for (const entt::entity entity : registry.view<Prey, Position>(entt::exclude<Monster<Vec>>)) {
            prey_.push_back({entt::to_integral(entity), to_veer(registry.get<Position>(entity))});
        }
    }

    Status aim(const entt::registry& registry, Turn& turn) const {
        Monster<Vec>& monster = turn.monster;
        if (!registry.valid(monster.target) || !registry.all_of<Position>(monster.target)) {
            monster.target = entt::null;
        }
        if (!monster.targets_nearest) return {};

        RetargetOptions options{.retarget_margin = monster.retarget_margin};
        if (monster.has_target()) options.current = entt::to_integral(monster.target);
        const auto nearest = nearest_target(to_veer(registry.get<Position>(turn.entity)), prey_, options);
        if (!nearest) return nearest.error();
        monster.target = nearest->has_value() ? entity_of(**nearest) : entt::entity(entt::null);
        return {};
    }

    static Shooter<Vec> shooter_of(const entt::registry& registry, const Turn& turn) {
        const auto& position = registry.get<Position>(turn.entity);
        Shooter<Vec> shooter{.id = entt::to_integral(turn.entity), .position = to_veer(position)};
        if constexpr (requires { shooter.rotation = position.rotation; })
            shooter.rotation = position.rotation;
        if (turn.monster.has_target()) {
            const auto* velocity = registry.try_get<Velocity>(turn.monster.target);
            shooter.target = {to_veer(registry.get<Position>(turn.monster.target)),
                              velocity != nullptr ? to_veer(*velocity) : Vec{}};
        }
        return shooter;
    }

    Status fire(const entt::registry& registry, Turn& turn, double dt) {
        Monster<Vec>& monster = turn.monster;
        const Result<CooldownStep> step = step_cooldown(monster.shoot_cooldown, monster.shoot_interval, dt);
        if (!step) return step.error();
        monster.shoot_cooldown = step->cooldown;
        if (step->shots == 0) return {};

        const Result<MissileLaunch<Vec>> launch = launch_missile(shooter_of(registry, turn), monster.missile);
        if (!launch) return launch.error();
        launches_.insert(launches_.end(), static_cast<std::size_t>(step->shots), *launch);
        return {};
    }

    std::vector<TargetCandidate<Vec>> prey_;
    std::vector<Turn> turns_;
    std::vector<MissileLaunch<Vec>> launches_;
};

#pragma pop_macro("Status")

}  // namespace veer::entt_ecs
