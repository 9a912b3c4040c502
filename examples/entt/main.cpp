// The game keeps its own EnTT registry and components. Veer fires its monsters and steers its flock.

#include <cmath>
#include <cstdio>
#include <veer/adapters/entt.hpp>
#include <veer/random.hpp>
#include <veer/throwing.hpp>
#include <veer/vector_math.hpp>

namespace {

using veer::or_throw;
using veer::Vec2;
using Monster = veer::entt_ecs::Monster<Vec2>;
using Boid = veer::entt_ecs::Boid<Vec2>;

constexpr float dt = 1.0F / 60;

struct Transform {
    float x = 0, y = 0, rotation = 0;
};
struct Velocity {
    float x = 0, y = 0;
};
struct Player {
    float radius = 8;
};
struct Missile {
    entt::entity owner;
    float damage;
    float lifetime;
};

template <class Component>
entt::entity create(entt::registry& registry, Transform transform, const Component& component) {
    const entt::entity entity = registry.create();
    registry.emplace<Transform>(entity, transform);
    registry.emplace<Component>(entity, component);
    return entity;
}

void move(entt::registry& registry) {
    for (auto [entity, transform, velocity] : registry.view<Transform, Velocity>().each()) {
        transform.x += velocity.x * dt;
        transform.y += velocity.y * dt;
    }
}

void spawn_missile(entt::registry& registry, const veer::MissileLaunch<Vec2>& launch) {
    const entt::entity missile =
        create(registry, {launch.position.x, launch.position.y, launch.rotation},
               Missile{veer::entt_ecs::entity_of(launch.owner), launch.damage, launch.lifetime});
    registry.emplace<Velocity>(missile, launch.velocity.x, launch.velocity.y);
}

/// Removes the missiles that are spent, and gives the damage that they did to the player.
float resolve_missiles(entt::registry& registry, entt::entity player) {
    const Transform ship = registry.get<Transform>(player);
    const float reach = registry.get<Player>(player).radius;
    float damage = 0;
    for (auto [entity, missile, transform] : registry.view<Missile, Transform>().each()) {
        const bool hits = std::hypot(transform.x - ship.x, transform.y - ship.y) < reach;
        if (hits) damage += missile.damage;
        missile.lifetime -= dt;
        if (hits || missile.lifetime <= 0) registry.destroy(entity);
    }
    return damage;
}

bool run_monsters() {
    entt::registry registry;
    const entt::entity player = create(registry, {100, 100}, Player{});
    create(registry, {400, 200}, Monster{});                       // Never shoots.
    create(registry, {400, 300}, Monster{.shoot_interval = 0.5});  // Fires to the left.
    create(registry, {400, 400}, Monster{.shoot_interval = 1, .targets_nearest = true});  // A boss that aims.

    veer::entt_ecs::MonsterSystem<Transform, Velocity, Player> monsters;
    int shots = 0;
    float damage = 0;
    for (int tick = 0; tick < 10 * 60; ++tick) {
        move(registry);
        damage += resolve_missiles(registry, player);
        for (const veer::MissileLaunch<Vec2>& launch : or_throw(monsters.update(registry, dt))) {
            spawn_missile(registry, launch);
            ++shots;
        }
    }
    std::printf("EnTT: the monsters fired %d shots in 10 s, and did %.0f damage\n", shots, damage);
    // A missile of the boss flies for just over 2 s, so its last two are still on their way.
    return shots == 20 + 10 && damage == 8 * 10;
}

/// From 0, when the birds fly every way, to 1, when all fly one way.
float order_of(const entt::registry& registry) {
    Vec2 sum;
    const auto birds = registry.view<Velocity>();
    for (auto [entity, velocity] : birds.each()) {
        sum = sum + or_throw(veer::normalize(veer::entt_ecs::to_veer(velocity)));
    }
    return or_throw(veer::length(sum)) / static_cast<float>(birds.size());
}

bool run_flock() {
    entt::registry registry;
    veer::Random random(1);
    const auto within = [&random](double reach) { return static_cast<float>((2 * random() - 1) * reach); };
    for (int index = 0; index < 500; ++index) {
        const entt::entity bird = create(registry, {within(15), within(15)}, Boid{});
        registry.emplace<Velocity>(bird, Velocity{within(3), within(3)});
    }
    const float order_before = order_of(registry);

    const veer::Species starling[] = {{.separation = {.radius = 1},
                                       .alignment = {.radius = 10},
                                       .cohesion = {.radius = 20, .weight = 0.5F}}};
    veer::entt_ecs::FlockSystem<Transform, Velocity> flock;
    for (int tick = 0; tick < 5 * 60; ++tick) {
        or_throw(flock.steer(registry, starling));
        for (auto [entity, velocity, boid] : registry.view<Velocity, Boid>().each()) {
            velocity.x += boid.acceleration.x * dt;
            velocity.y += boid.acceleration.y * dt;
        }
        move(registry);
    }
    std::printf("EnTT: the order of 500 birds rose from %.2f to %.2f\n", order_before, order_of(registry));
    return order_before < 0.2F && order_of(registry) > 0.9F;
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape): an error ends the example, with its message
    const bool monsters_did_well = run_monsters();
    return run_flock() && monsters_did_well ? 0 : 1;
}
