#pragma once

// Small pieces of a game, for the tests in this folder.

#include "veer/veer.hpp"
#include "world/fixture.hpp"

namespace veer::test {

struct Health {
    static constexpr std::string_view type_name = "Health";
    float points = 100;
    int lives = 3;
};

struct Poison {
    static constexpr std::string_view type_name = "Poison";
    float rate = 1;
};

/// Asks for one velocity, and counts how often.
struct Drift {
    static constexpr std::string_view type_name = "Drift";
    std::optional<Vec3> velocity;
    bool enabled = true;
    float weight = 1;
    int priority = 0;
};

struct DriftState {
    int ticks = 0;
};

struct Hurt {
    static constexpr std::string_view type_name = "hurt";
    EntityRef entity;
    float points = 1;
};

struct Died {
    static constexpr std::string_view type_name = "died";
    Identity entity;
    int lives = 0;
};

inline constexpr Field health_fields[] = {field<&Health::points>("points", "What it can take.").at_least(0),
                                          field<&Health::lives>("lives", "").between(0, 9)};

inline Status hurt(World& world, const Hurt& blow) {
    const Entity entity = world.find(blow.entity.id()).value_or(blow.entity.handle());
    return world.edit<Health>(entity, [&](Health& health) { health.points -= blow.points; });
}

inline Registry make_rules() {
    Registry rules;
    or_throw(rules.add_component<Health>("Hit points.", health_fields));
    or_throw(rules.add_component<Poison>("", {field<&Poison::rate>("rate", "")}, {.needs = "Health"}));
    or_throw(rules.add_behavior<Drift, DriftState>(
        "", {field<&Drift::velocity>("velocity", "")}, {field<&DriftState::ticks>("ticks", "")},
        [](const Drift& drift, DriftState& state, const SteeredAgent&) {
            ++state.ticks;
            return drift.velocity;
        }));
    or_throw(rules.add_command<Hurt>(
        "", {field<&Hurt::entity>("entityId", "").required(), field<&Hurt::points>("points", "")}, hurt));
    or_throw(
        rules.add_event<Died>("", {field<&Died::entity>("entityId", ""), field<&Died::lives>("lives", "")}));
    return rules;
}

inline World game_world(const Registry& rules = make_rules()) {
    return or_throw(World::make({}, rules));
}

template <class Run>
World world_with_system(Run run, Phase phase = Phase::after_moving) {
    Registry rules = make_rules();
    or_throw(rules.add_system("rule", phase, run));
    return game_world(rules);
}

inline Status poison(World& world) {
    return world.each<Health, const Poison>(
        [](Entity, Health& health, const Poison& dose) { health.points -= dose.rate; });
}

inline float points_of(const World& world, Entity entity) {
    return world.get<Health>(entity).value().points;
}

inline std::vector<std::byte> snapshot_of(const World& world) {
    std::vector<std::byte> bytes(world.snapshot_size());
    or_throw(world.snapshot(bytes));
    return bytes;
}

}  // namespace veer::test
