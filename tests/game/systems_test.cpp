// A game's systems, commands and events within the tick.

#include <gmock/gmock.h>

#include <functional>
#include <limits>
#include <stdexcept>

#include "../../examples/rollback/game.hpp"
#include "game/rules.hpp"

namespace veer::test {
namespace {

using testing::ElementsAre;

TEST(GameSystem, RunsByPhaseAndThenByRegistration) {
    std::vector<std::string> log;
    Registry rules;
    const auto note = [&](const char* name, Phase phase) {
        or_throw(rules.add_system(name, phase, [&log, name](World& world) {
            log.push_back(name + std::string(world.positions()[0].x > 0 ? " moved" : ""));
        }));
    };
    note("d", Phase::after_moving);
    note("c", Phase::avoidance);
    note("a", Phase::before_steering);
    note("b", Phase::before_steering);
    World world = game_world(rules);
    add(world, "A", {}, Agent{.velocity = {1, 0, 0}});
    or_throw(world.step());
    EXPECT_THAT(log, ElementsAre("a", "b", "c", "d moved"));
}

TEST(GameSystem, WritesTheColumnsOfThoseThatHaveThemAll) {
    const ThreadPool pool = or_throw(ThreadPool::make(3));
    World serial = world_with_system(poison);
    World parallel = world_with_system([](World& world) {
        return world.each_parallel<Health, const Poison>(
            [](Entity, Health& health, const Poison& dose) { health.points -= dose.rate; });
    });
    parallel.set_executor(pool.executor());
    for (World* world : {&serial, &parallel}) {
        for (int index = 0; index < 10000; ++index) {
            const Entity entity = add(*world, "", {}, Health{});
            if (index % 70 < 3 || index > 5000) or_throw(world->emplace<Poison>(entity, {2}));
        }
        run(*world, 0.05);
        for (const Entity entity : world->view<Health>()) {
            ASSERT_EQ(points_of(*world, entity), world->has<Poison>(entity) ? 94 : 100);
        }
    }
}

TEST(GameSystem, KeepsItsReferencesWhileItSpawnsAndDestroys) {
    std::vector<std::string> visited;
    World world = world_with_system([&](World& stepped) {
        return stepped.each<Health>([&](Entity entity, Health& health) {
            visited.push_back(stepped.id(entity));
            if (visited.size() > 1) return;
            or_throw(stepped.destroy(stepped.find("B").value()));
            for (int count = 0; count < 5000; ++count) {
                or_throw(stepped.spawn(entity));
            }
            health.points = 1;
        });
    });
    const Entity first = add(world, "A", {}, Health{});
    add(world, "B", {}, Health{});
    add(world, "C", {}, Health{});
    or_throw(world.step());
    EXPECT_THAT(visited, ElementsAre("A", "C"));
    EXPECT_EQ(points_of(world, first), 1);
    EXPECT_EQ(world.size(), 5002U);
    EXPECT_EQ(events_of<EntityDestroyed>(world).size(), 1U);
}

TEST(GameSystem, MovesEntitiesAndCorrectsTheirSteering) {
    World pushed = world_with_system([](World& world) { or_throw(world.edit_positions())[0].z += 2; });
    World steered = world_with_system([](World& world) { or_throw(world.edit_steering())[0] = {0, 9, 60}; },
                                      Phase::avoidance);
    for (World* world : {&pushed, &steered}) {
        add(*world, "A", {}, Agent{});
        or_throw(world->step());
    }
    EXPECT_EQ(pushed.positions()[0], (Vec3{0, 0, 2}));
    EXPECT_EQ(steered.positions()[0], (Vec3{0, 0, 1}));
}

TEST(GameSystem, IsRefusedWhatWouldBreakTheStep) {
    Status stepped_within;
    Status destroyed;
    World world = world_with_system(
        [&](World& self) {
            stepped_within = self.step();
            destroyed = self.destroy(self.find("A").value());
        },
        Phase::steering);
    add(world, "A", {}, Health{});
    or_throw(world.step());
    EXPECT_TRUE(fails_with(stepped_within, "not allowed within a step"));
    EXPECT_TRUE(fails_with(destroyed, "from the phase planning to moving"));
    EXPECT_TRUE(fails_with(world.each<Health>([](Entity, Health&) {}), "only for a system or a command"));
    EXPECT_EQ(world.size(), 1U);
}

/// Changes one of everything that a system can change.
void meddle(World& world) {
    const Entity entity = world.find("A").value();
    or_throw(poison(world));
    or_throw(world.edit_positions())[entity.index].x += 1;
    or_throw(world.add_tag(or_throw(world.spawn(entity)), "Copy"));
    or_throw(world.emplace<Seek>(entity, {.target = {9, 0, 9}}));
    or_throw(world.create_prefab("Made" + std::to_string(world.tick())));
    or_throw(world.send(Command::make("hurt", {{"entityId", "A"}})));
    or_throw(world.emit_event(Died{world.identity(entity)}));
    if (const std::optional<Entity> doomed = world.find("B")) or_throw(world.destroy(*doomed));
}

TEST(GameSystem, ThatFailsLeavesTheWorldAsItWas) {
    const auto set_points = [](float points) {
        return [=](World& world) {
            return world.each<Health>([&](Entity, Health& health) { health.points = points; });
        };
    };
    const std::pair<std::function<Status(World&)>, const char*> faults[] = {
        {[](World&) -> Status { throw std::runtime_error("boom"); }, "system \"rule\": boom"},
        {[](World&) -> Status { return Error(ErrorCode::not_found, "boss", "is gone"); }, "boss: is gone"},
        {[](World& world) {
             static_cast<void>(
                 world.each<Health>([](Entity, Health&) { throw std::runtime_error("unheeded"); }));
             return Status();
         },
         "unheeded"},
        {set_points(-1), "Health.points of \"A\""},
        {set_points(std::numeric_limits<float>::quiet_NaN()), "Health.points of \"A\""},
        {[](World& world) {
             or_throw(world.edit_velocities())[0].x = std::numeric_limits<float>::infinity();
             return Status();
         },
         "of \"A\""},
    };
    for (const auto& fault : faults) {
        bool fails = true;
        World world = world_with_system([&](World& self) {
            meddle(self);
            return fails ? fault.first(self) : Status();
        });
        World sound = world_with_system(meddle);
        for (World* each : {&world, &sound}) {
            add(*each, "A", {}, Poison{}, Drift{Vec3{1, 0, 0}}, Wander{});
            add(*each, "B", {}, Health{});
            or_throw(each->send(Command::make("hurt", {{"entityId", "A"}})));
        }
        EXPECT_TRUE(fails_with(world.step(), fault.second));
        EXPECT_EQ(world.hash(), sound.hash()) << fault.second;
        EXPECT_TRUE(world.events().empty());

        fails = false;
        for (int tick = 0; tick < 3; ++tick) {
            or_throw(world.step());
            or_throw(sound.step());
            EXPECT_EQ(world.hash(), sound.hash()) << fault.second;
            EXPECT_EQ(world.events().size(), sound.events().size()) << fault.second;
        }
    }
}

TEST(GameCommand, IsCheckedWhenSentAndMayRefuseWhenApplied) {
    World world = game_world();
    const Entity entity = add(world, "A", {}, Health{});
    EXPECT_TRUE(fails_with(world.send(Command::make("hurt")), "entityId"));
    EXPECT_TRUE(fails_with(world.send(Command::make("hrut")), "hurt"));
    for (const int points : {30, 500, 5}) {
        or_throw(world.send(Command::make("hurt", {{"entityId", "A"}, {"points", points}})));
    }
    or_throw(world.step());
    EXPECT_EQ(points_of(world, entity), 65);
    ASSERT_EQ(world.warnings().size(), 1U);
    EXPECT_THAT(world.warnings()[0].message(), testing::HasSubstr("Health.points"));
}

TEST(GameCommand, AddsAndRemovesComponentsAndTags) {
    World world = game_world();
    const Entity entity = add(world, "A", {});
    or_throw(world.send(Command::add_component("A", "Poison", {{"rate", 4}})));
    or_throw(world.send(Command::add_tag("A", "Sick")));
    or_throw(world.step());
    EXPECT_EQ(world.get<Poison>(entity).value().rate, 4);
    EXPECT_TRUE(world.has<Health>(entity));
    EXPECT_THAT(world.tags(entity), ElementsAre("Sick"));

    or_throw(world.send(Command::remove_component("A", "Poison")));
    or_throw(world.send(Command::remove_tag("A", "Sick")));
    or_throw(world.step());
    EXPECT_FALSE(world.has<Poison>(entity));
    EXPECT_TRUE(world.tags(entity).empty());
    EXPECT_TRUE(fails_with(world.send(Command::add_component("A", "Health", {{"lives", 10}})), "lives"));
}

TEST(GameEvent, IsCancelledWhenALateCommandPreventsIt) {
    World world = world_with_system([](World& self) {
        or_throw(poison(self));
        return self.each<const Health>([&](Entity entity, const Health& health) {
            if (health.points > 0) return;
            or_throw(self.emit_event(Died{self.identity(entity), health.lives}));
            or_throw(self.destroy(entity));
        });
    });
    const Entity entity = add(world, "A", {}, Health{.points = 3}, Poison{});
    Rollback rollback = or_throw(Rollback::make(world, 8));
    for (int tick = 0; tick < 3; ++tick) {
        or_throw(rollback.step());
    }
    const Event death = world.events().front();
    EXPECT_EQ(event_name(death), "died");
    EXPECT_EQ(world.describe(death), Value(Value::Members{{"entityId", "A"}, {"lives", 3}}));

    const Command heal = Command::make("hurt", {{"entityId", "A"}, {"points", -10}});
    or_throw(rollback.set_commands(2, 0, {&heal, 1}));
    or_throw(rollback.resimulate());
    EXPECT_EQ(points_of(world, entity), 10);
    EXPECT_EQ(rollback.events().front().occurrence, Occurrence::cancelled);
    EXPECT_NE(event_if<Died>(rollback.events().front().event), nullptr);
}

TEST(GameRandom, DependsOnItsKeysAlone) {
    World world;
    World other;
    const Entity entity = add(world, "A", {});
    const Entity second = add(other, "B", {});
    const Entity namesake = add(other, "A", {});
    const double first = world.random(entity, "aim");
    EXPECT_EQ(other.random(namesake, "aim"), first);
    EXPECT_NE(other.random(second, "aim"), first);
    EXPECT_NE(world.random(entity, "loot"), first);
    double sum = 0;
    for (std::uint32_t index = 0; index < 10000; ++index) {
        sum += world.random(entity, "aim", index);
    }
    EXPECT_NEAR(sum / 10000, 0.5, 0.01);
    or_throw(world.step());
    EXPECT_NE(world.random(entity, "aim"), first);
}

TEST(Skirmish, PassesTheSyncTest) {
    World world = skirmish::make_world();
    for (const int side : {0, 1}) {
        or_throw(world.send(Command::make("rally", {{"side", side}, {"point", Vec3{}}})));
    }
    SyncTest test;
    std::size_t falls = 0;
    for (int tick = 0; tick < 600; ++tick) {
        ASSERT_FALSE(or_throw(test.step(world))) << tick;
        falls += events_of<EntityDestroyed>(world).size();
    }
    EXPECT_GT(falls, 0U);
    EXPECT_EQ(world.size(), 16U);
}

TEST(GameSystem, CastsSeeWhatItHasMovedInPlace) {
    std::vector<float> distances;
    Registry rules;
    or_throw(rules.add_system("shift", Phase::after_moving, [&](World& self) {
        const std::span<Vec3> positions = or_throw(self.edit_positions());
        for (const float x : {10.0F, 20.0F}) {
            positions[0].x = x;
            distances.push_back(
                or_throw(self.cast({{}, {1, 0, 0}, 50, 0})).value_or(World::Hit{}).hit.distance);
        }
    }));
    World world = or_throw(World::make({}, rules));
    add(world, "Box", {}, MeshPrimitive{}, Collider{});
    or_throw(world.step());
    EXPECT_EQ(distances, (std::vector{9.5F, 19.5F}));
}

}  // namespace
}  // namespace veer::test
