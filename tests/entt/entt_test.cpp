#include "veer/adapters/entt.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include "support/result.hpp"
#include "support/vectors.hpp"

namespace veer::test {
namespace {

struct Transform {
    float x = 0, y = 0, rotation = 0;
};
struct Velocity {
    float x = 0, y = 0;
};
struct Player {};

class EnttMonsters : public testing::Test {
protected:
    using Monster = entt_ecs::Monster<Vec2>;
    static constexpr float dt = 1.0F / 60;

    template <class Component>
    entt::entity add(Transform transform, const Component& component) {
        const entt::entity entity = registry.create();
        registry.emplace<Transform>(entity, transform);
        if constexpr (std::is_empty_v<Component>) {
            registry.emplace<Component>(entity);
        } else {
            registry.emplace<Component>(entity, component);
        }
        return entity;
    }

    std::span<const MissileLaunch<Vec2>> update() { return *system.update(registry, dt); }

    entt::registry registry;
    entt_ecs::MonsterSystem<Transform, Velocity, Player> system;
};

TEST_F(EnttMonsters, ShotsAreCountedExactly) {
    for (const auto& [interval, expected] : {std::pair{0.0, 0U}, {0.1, 600U}, {2.0, 30U}, {0.005, 11997U}}) {
        registry.clear();
        const entt::entity monster = add({}, Monster{.shoot_interval = interval});
        std::size_t shots = 0;
        for (int tick = 0; tick < 3600; ++tick) {
            shots += update().size();
            ASSERT_GE(registry.get<Monster>(monster).shoot_cooldown, 0);
        }
        EXPECT_EQ(shots, expected) << "every " << interval << " s";
    }
}

TEST_F(EnttMonsters, WithoutATargetTheMissileHasTheDefaults) {
    add({0, 0}, Player{});
    const entt::entity monster = add({300, 40, 0.5F}, Monster{.shoot_interval = 2});
    const auto launches = update();
    ASSERT_EQ(launches.size(), 1);
    EXPECT_EQ(entt_ecs::entity_of(launches[0].owner), monster);
    EXPECT_EQ(launches[0].position, (Vec2{320, 40}));
    EXPECT_EQ(launches[0].velocity, (Vec2{-200, 0}));
    EXPECT_EQ(launches[0].rotation, 0.5F);
    EXPECT_EQ(launches[0].damage, 10);
    EXPECT_EQ(launches[0].lifetime, 3);
    EXPECT_FALSE(launches[0].from_player);
}

TEST_F(EnttMonsters, ABossLeadsItsTargetAndDoesNotTakeANewcomerForIt) {
    const entt::entity player = add({20, -400}, Velocity{120, 0});
    const entt::entity boss =
        add({}, Monster{.shoot_interval = 1, .target = player, .missile = {.aim = Aim::lead}});
    EXPECT_TRUE(is_near(update()[0].velocity, {120, -160}, 1e-3));

    registry.destroy(player);
    const entt::entity newcomer = add({20, -400}, Player{});
    ASSERT_EQ(entt::to_entity(newcomer), entt::to_entity(player));
    update();
    EXPECT_FALSE(registry.get<Monster>(boss).has_target());
}

TEST_F(EnttMonsters, TheNearestPreyIsKeptUntilAnotherIsClearlyNearer) {
    const entt::entity first = add({100, 0}, Player{});
    const entt::entity second = add({-150, 0}, Player{});
    add({1, 0}, Velocity{});
    const entt::entity monster = add({}, Monster{.targets_nearest = true, .retarget_margin = 10});
    const auto target_with_second_at = [&](float x) {
        registry.replace<Transform>(second, Transform{x, 0});
        update();
        return registry.get<Monster>(monster).target;
    };
    EXPECT_EQ(target_with_second_at(-150), first);
    EXPECT_EQ(target_with_second_at(-95), first);
    EXPECT_EQ(target_with_second_at(-85), second);

    registry.clear<Player>();
    update();
    EXPECT_FALSE(registry.get<Monster>(monster).has_target());
}

TEST_F(EnttMonsters, AnErrorNamesTheMonsterAndChangesNothing) {
    const entt::entity sound = add({}, Monster{.shoot_interval = 1});
    add({}, Monster{.shoot_interval = -1});
    EXPECT_TRUE(fails_with(system.update(registry, dt), "entity 1, interval"));
    EXPECT_EQ(registry.get<Monster>(sound).shoot_cooldown, 0);
}

struct Place {
    float x = 0, y = 0, z = 0;
};

class EnttFlock : public testing::Test {
protected:
    using Boid = entt_ecs::Boid<Vec3>;

    entt::entity add(Place place, Vec3 velocity = {}, std::uint32_t kind = 0) {
        const entt::entity entity = registry.create();
        registry.emplace<Place>(entity, place);
        registry.emplace<Vec3>(entity, velocity);
        registry.emplace<Boid>(entity, Boid{.species = kind});
        return entity;
    }

    Vec3 acceleration(entt::entity entity) const { return registry.get<Boid>(entity).acceleration; }

    const Species species[2] = {{.cohesion = {.radius = 5}}, {.separation = {.radius = 5}}};
    entt::registry registry;
    entt_ecs::FlockSystem<Place, Vec3> system;
};

TEST_F(EnttFlock, EachBoidFollowsItsSpeciesAndOtherEntitiesDoNotCount) {
    EXPECT_TRUE(succeeds(system.steer(registry, species)));
    const entt::entity friendly = add({0, 0, 0});
    const entt::entity shy = add({0, 0, 4}, {}, 1);
    registry.remove<Boid>(add({1, 0, 0}));

    ASSERT_TRUE(succeeds(system.steer(registry, species)));
    EXPECT_TRUE(is_near(acceleration(friendly), {0, 0, 20}, 0.01));
    EXPECT_TRUE(is_near(acceleration(shy), {0, 0, 10}, 0.01));  // (1 - 4/5) * 5 in 0.1 s
}

TEST_F(EnttFlock, TheOrderOfThePoolsChangesNoBit) {
    // More than a page of a pool, and in coincident pairs, which only ids can part.
    std::vector<entt::entity> birds;
    for (std::uint32_t index = 0; index < 3000; ++index) {
        const auto along = static_cast<float>(index & ~1U);
        birds.push_back(add({along, std::sin(along), 0}, {1, std::cos(along), 0}, index % 2));
    }
    ASSERT_TRUE(succeeds(system.steer(registry, species)));
    std::vector<Vec3> before;
    before.reserve(birds.size());
    for (const entt::entity bird : birds) {
        before.push_back(std::exchange(registry.get<Boid>(bird).acceleration, {}));
    }
    EXPECT_NE(before.back(), Vec3{});

    registry.sort<Boid>(std::less<entt::entity>());
    ASSERT_TRUE(succeeds(system.steer(registry, species)));
    for (std::size_t index = 0; index < birds.size(); ++index) {
        ASSERT_EQ(acceleration(birds[index]), before[index]) << index;
    }
}

TEST_F(EnttFlock, ABadBoidIsNamedAndABadSpeciesIsAnError) {
    const entt::entity bad = add({NAN, 0, 0});
    const entt::entity sound = add({0, 0, 0});
    add({3, 0, 0});
    const auto report = system.steer(registry, species);
    ASSERT_TRUE(succeeds(report));
    EXPECT_EQ(report->rejected, 1);
    EXPECT_EQ(report->first_rejected, bad);

    add({-1, 0, 0}, {}, 2);
    EXPECT_TRUE(fails_with(system.steer(registry, species), "species"));
    EXPECT_TRUE(is_near(acceleration(sound), {20, 0, 0}, 0.01));
}

}  // namespace
}  // namespace veer::test
