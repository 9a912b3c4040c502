// Entities, components, edits and commands, as a host uses them.

#include <algorithm>
#include <limits>
#include <map>

#include "veer/random.hpp"
#include "world/fixture.hpp"

namespace veer::test {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

TEST(Entities, AStaleHandleIsRefusedAndHarmsNobody) {
    World world;
    const Entity first = add(world, "A", {});
    or_throw(world.destroy(first));
    const Entity second = add(world, "B", {1, 2, 3});
    ASSERT_EQ(second.index, first.index);

    EXPECT_TRUE(fails_with(world.destroy(first), "stale"));
    EXPECT_TRUE(fails_with(world.emplace(first, Agent{}), "stale"));
    EXPECT_TRUE(fails_with(world.set_position(Entity{}, {}), "stale"));
    EXPECT_FALSE(world.position(first));
    EXPECT_FALSE(world.find("A"));
    EXPECT_EQ(*world.position(second), (Vec3{1, 2, 3}));
}

TEST(Entities, IdsAreUniqueAndReadBackWhole) {
    World world;
    for (const char* id : {"Fish", "Fish#0", "Fish#00", "Fish#", "Fish#1234567890", "#3", "Ålesund 魚"}) {
        const Entity entity = or_throw(world.create(id));
        EXPECT_EQ(world.id(entity), id);
        EXPECT_EQ(world.find(id), entity);
        EXPECT_TRUE(fails_with(world.create(id), "already in use"));
    }
    for (const char* made_up : {"#0", "#1", "#2", "#4"}) {
        EXPECT_EQ(world.id(or_throw(world.create())), made_up);
    }
}

TEST(Entities, AViewListsThoseWithEveryComponentAndSurvivesRemovals) {
    World world;
    add(world, "A", {}, Seek{});
    add(world, "B", {}, Agent{});
    add(world, "C", {}, Seek{}, Wander{});
    std::string seen;
    for (const Entity entity : world.view<Agent, Seek>()) {
        seen += world.id(entity);
        or_throw(world.destroy(entity));
    }
    EXPECT_EQ(seen, "AC");
    EXPECT_EQ(world.size(), 1U);
}

TEST(Entities, TagsComeAndGo) {
    World world;
    const Entity entity = or_throw(world.create());
    const std::uint64_t untagged = world.hash();
    for (const char* tag : {"fish", "blue", "fish"}) {
        or_throw(world.add_tag(entity, tag));
    }
    EXPECT_EQ(world.tags(entity), (std::vector<std::string>{"blue", "fish"}));
    or_throw(world.remove_tag(entity, "fish"));
    EXPECT_FALSE(world.has_tag(entity, "fish"));
    EXPECT_TRUE(world.has_tag(entity, "blue"));
    or_throw(world.remove_tag(entity, "blue"));
    EXPECT_EQ(world.hash(), untagged);
}

TEST(Entities, APrefabIsNeverSteppedAndItsCopiesAreIndependent) {
    World world;
    const Entity prefab = or_throw(world.create_prefab("fish"));
    or_throw(world.emplace(prefab, Agent{.velocity = {1, 0, 0}}));
    const Entity one = or_throw(world.spawn(prefab, "One"));
    const Entity two = or_throw(world.spawn(prefab));
    or_throw(world.set(one, "Agent", "maxSpeed", 0));
    run(world, 1);
    EXPECT_EQ(*world.position(prefab), Vec3{});
    EXPECT_EQ(*world.position(one), Vec3{});
    EXPECT_NEAR(world.position(two)->x, 1, 1e-5);
    EXPECT_EQ(world.size(), 2U);
}

TEST(Entities, ACopyRemembersNothingOfItsOriginal) {
    World world;
    const Entity original = add(world, "A", {}, Arrive{.target = {0, 0, 0}});
    run(world, 1);
    const Entity copy = or_throw(world.spawn(original));
    or_throw(world.step());
    ASSERT_EQ(events_of<AgentArrived>(world).size(), 1U);
    EXPECT_EQ(events_of<AgentArrived>(world)[0].entity.handle, copy);
}

TEST(Components, AnEntityWhoseMoverIsRemovedHasNoVelocity) {
    World world;
    add(world, "Ball", {5, 0, 0});
    add(world, "Goal", {9, 0, 0});
    const Entity striker = add(world, "A", {}, AIGoalSeek{.target_goals = {{"Goal"}}});
    const Entity agent = add(world, "B", {}, Agent{.velocity = {1, 0, 0}});
    or_throw(world.step());
    ASSERT_EQ(*world.velocity(striker), (Vec3{3, 0, 0}));
    or_throw(world.remove<AIGoalSeek>(striker));
    or_throw(world.remove<Agent>(agent));
    EXPECT_EQ(*world.velocity(striker), Vec3{});
    EXPECT_EQ(*world.velocity(agent), Vec3{});
}

TEST(Components, BringWhatTheyNeedAndKeepItFromRemoval) {
    World world;
    const Entity entity = add(world, "A", {1, 0, 2}, Seek{}, MeshPrimitive{});
    EXPECT_TRUE(world.has<Agent>(entity));
    EXPECT_EQ(world.get<MeshPrimitive>(entity)->position, (Vec3{1, 0, 2}));
    EXPECT_TRUE(fails_with(world.remove<Agent>(entity), "is needed by Seek"));
    EXPECT_TRUE(fails_with(world.emplace(entity, Ball{}), "cannot stand on one entity with Agent"));
    EXPECT_TRUE(succeeds(world.remove<Seek>(entity)));
    EXPECT_TRUE(succeeds(world.remove<Agent>(entity)));
    EXPECT_TRUE(succeeds(world.emplace(entity, Ball{})));
    EXPECT_TRUE(fails_with(world.emplace(entity, Seek{}), "cannot stand on one entity with Ball"));
}

TEST(Components, BadInputIsNamedAndChangesNothing) {
    World world;
    const Entity a = add(world, "A", {}, Agent{}, MonsterAI{}, Boundary{});
    const std::uint64_t before = world.hash();

    EXPECT_TRUE(fails_with(world.emplace(a, Agent{.max_speed = -1}),
                           "Agent.maxSpeed: must be at least 0, but is -1"));
    EXPECT_TRUE(
        fails_with(world.emplace(a, Agent{.min_speed = 9}), "Agent.minSpeed: must not be above maxSpeed"));
    EXPECT_TRUE(
        fails_with(world.emplace(a, Seek{.target = {0, not_a_number, 0}}), "Seek.target: must be a finite"));
    EXPECT_TRUE(fails_with(world.emplace(a, PredatorFlee{.predators = {{"B"}, {"C", -2}}}),
                           "PredatorFlee.predators[1].fleeDistance"));
    EXPECT_TRUE(fails_with(world.emplace(a, Boundary{.type = BoundaryType::box, .min = {60, 0, 0}}),
                           "above max along x"));
    EXPECT_TRUE(fails_with(world.emplace(a, Boundary{.max = {9, 9, 9}}), "make the type \"box\""));
    EXPECT_TRUE(
        fails_with(world.emplace(a, Boundary{.type = BoundaryType::box, .radius = 9}), "give min and max"));
    EXPECT_TRUE(fails_with(world.set_position(a, {not_a_number, 0, 0}), "position: must be a finite"));
    EXPECT_TRUE(fails_with(world.set_velocity(a, {1e30F, 0, 0}), "velocity: must be at most"));
    EXPECT_TRUE(fails_with(world.set(a, "Agent", "maxspeed", 1), "did you mean \"maxSpeed\""));
    EXPECT_TRUE(fails_with(world.set(a, "Agnet", "maxSpeed", 1), "did you mean \"Agent\""));
    EXPECT_TRUE(
        fails_with(world.set(a, "Agent", "maxSpeed", "1,5"), "remove the quotes and use a decimal point"));
    EXPECT_TRUE(fails_with(world.set(a, "Agent", "velocity", Value::Items{1}), "but has 1"));
    EXPECT_TRUE(fails_with(world.set(a, "Boundary", "mode", "warp"), "did you mean \"wrap\""));
    EXPECT_TRUE(fails_with(world.set(a, "MonsterAI", "missile.speed", -1), "MonsterAI.missile.speed"));
    EXPECT_TRUE(fails_with(world.set(a, "MonsterAI", "hasTarget", true), "written by the world"));
    EXPECT_TRUE(fails_with(world.set(a, "Seek", "weight", 1), "no such component"));
    EXPECT_TRUE(fails_with(world.send(Command::spawn("B", "nothing")), "unknown prefab \"nothing\""));
    EXPECT_TRUE(fails_with(world.send(Command::set("A", "Agent", "maxSpeed", -1)), "Agent.maxSpeed"));
    EXPECT_TRUE(
        fails_with(world.send(Command(Value::Members{{"command", "despwan"}})), "did you mean \"despawn\""));
    EXPECT_TRUE(fails_with(world.schedule(0, Command::despawn("A")), "tick: must be from 1"));
    EXPECT_EQ(world.hash(), before);

    EXPECT_TRUE(fails_with(World::make({.tick_rate = 0}), "settings.tickRate"));
    EXPECT_THROW(or_throw(World::make({.seed = ~0ULL})), std::invalid_argument);
}

TEST(Components, AreReadAndWrittenByName) {
    World world;
    const Entity entity = add(world, "A", {1, 2, 3}, MonsterAI{}, Flee{.panic_distance = 4.0F});
    or_throw(world.set(entity, "MonsterAI", "missile.speed", 300));
    or_throw(world.set(entity, "Transform", "position", Vec2{7, 9}));
    or_throw(world.set(entity, "Flee", "panicDistance", {}));
    or_throw(world.set(entity, "Flee", "target", "Wolf"));
    EXPECT_EQ(*world.get(entity, "MonsterAI", "missile.speed"), Value(300));
    EXPECT_EQ(*world.get(entity, "MonsterAI", "missile.damage"), Value(10));
    EXPECT_EQ(*world.get(entity, "Flee", "target"), Value("Wolf"));
    EXPECT_EQ(*world.position(entity), (Vec3{7, 2, 9}));
    EXPECT_FALSE(world.get<Flee>(entity)->panic_distance);
}

TEST(Components, SurviveAnyOrderOfEditsAndRemovals) {
    World world;
    Random random(5);
    std::map<std::string, std::size_t> lengths;  // Of each entity's list of predators.
    for (int edit = 0; edit < 5000; ++edit) {
        const std::string id = "E" + std::to_string(static_cast<int>(random() * 60));
        const auto length = static_cast<std::size_t>(random() * 8);
        const Entity entity = lengths.contains(id) ? *world.find(id) : or_throw(world.create(id));
        if (length == 7) {
            or_throw(world.destroy(entity));
            lengths.erase(id);
            continue;
        }
        const std::vector<Predator> predators(length, {"Shark", static_cast<float>(length)});
        or_throw(world.emplace(entity, PredatorFlee{.predators = predators}));
        lengths[id] = length;
    }
    ASSERT_EQ(world.size(), lengths.size());
    for (const auto& [id, length] : lengths) {
        const PredatorFlee flee = *world.get<PredatorFlee>(*world.find(id));
        ASSERT_EQ(flee.predators.size(), length);
        for (const Predator& predator : flee.predators) {
            EXPECT_EQ(predator.flee_distance, static_cast<float>(length));
        }
    }
}

TEST(Commands, ApplyBeforeTheStepOfTheirTickInTheOrderGiven) {
    World world = make_world(Space::xz, 1);
    const Entity prefab = or_throw(world.create_prefab("fish"));
    or_throw(world.emplace(prefab, Transform{.position = {0, 4, 0}}));
    or_throw(world.emplace(prefab, Agent{}));
    const Value spawn =
        Value::Members{{"command", "spawn"}, {"entityId", "F"}, {"prefab", "fish"}, {"position", Vec2{1, 2}}};
    or_throw(world.schedule(4, Command::despawn("F")));
    or_throw(world.schedule(2, Command(spawn)));
    or_throw(world.schedule(3, Command::set("F", "Transform", "position", Vec2{10, 20})));
    or_throw(world.schedule(2, Command::set("F", "Agent", "velocity", Vec3{3, 0, 0})));

    run(world, 1);
    EXPECT_FALSE(world.find("F"));
    run(world, 1);
    EXPECT_EQ(*world.position(*world.find("F")), (Vec3{4, 4, 2}));
    run(world, 1);
    EXPECT_EQ(*world.position(*world.find("F")), (Vec3{13, 4, 20}));
    run(world, 1);
    EXPECT_EQ(world.describe(world.events()[0]), Value(Value::Members{{"entityId", "F"}}));
    EXPECT_EQ(event_name(world.events()[0]), "entity.destroyed");
}

TEST(Commands, SetListsAndPartsOfRecords) {
    World world;
    const Entity entity =
        add(world, "A", {}, PredatorFlee{.predators = {{"Old"}}}, MonsterAI{.missile = {.damage = 3}});
    const Value predators =
        Value::Items{Value::Members{{"entityId", "X"}}, Value::Members{{"entityId", "Y"}}};
    or_throw(world.send(Command::set("A", "PredatorFlee", "predators", predators)));
    or_throw(world.send(Command::set("A", "PredatorFlee", "weight", 2)));
    or_throw(world.send(
        Command::set("A", "MonsterAI", "missile", Value::Members{{"speed", 50}, {"lifetime", 1}})));
    or_throw(world.step());
    const PredatorFlee flee = *world.get<PredatorFlee>(entity);
    ASSERT_EQ(flee.predators.size(), 2U);
    EXPECT_EQ(flee.predators[1].entity_id, EntityRef("Y"));
    const MissileSettings missile = world.get<MonsterAI>(entity)->missile;
    EXPECT_EQ(missile.damage, 3);
    EXPECT_EQ(missile.speed, 50);
    EXPECT_EQ(missile.lifetime, 1);
}

TEST(Commands, ARefusedSetOfSeveralMembersChangesNone) {
    World world;
    const Entity entity = add(world, "A", {}, MonsterAI{});
    or_throw(world.send(
        Command::set("A", "MonsterAI", "missile", Value::Members{{"speed", 7}, {"direction", Vec3{}}})));
    or_throw(world.step());
    EXPECT_EQ(world.warnings().size(), 1U);
    EXPECT_EQ(world.get<MonsterAI>(entity)->missile.speed, 200);
}

TEST(Commands, OneThatCannotApplyLeavesAWarning) {
    World world;
    const Entity entity = add(world, "A", {}, Agent{});
    or_throw(world.send(Command::set("A", "Agent", "minSpeed", 9)));
    or_throw(world.step());
    ASSERT_EQ(world.warnings().size(), 1U);
    EXPECT_STREQ(world.warnings()[0].message(), "set \"A\": Agent.minSpeed: must not be above maxSpeed");
    EXPECT_EQ(world.get<Agent>(entity)->min_speed, 0);
}

/// The half-space x >= 5, as a host would answer for it.
std::optional<CastHit> cast_at_wall(void* /*context*/, const CastRequest& request, Entity /*caster*/) {
    if (request.direction.x <= 0) return std::nullopt;
    const float distance = std::max(0.0F, (5 - request.radius - request.origin.x) / request.direction.x);
    return distance <= request.max_distance ? std::optional(CastHit{distance, {-1, 0, 0}}) : std::nullopt;
}

TEST(Hosts, TheirCastStandsInForTheColliders) {
    World world;
    const Entity rock = add(world, "Rock", {2, 0, 0}, Collider{});
    const CastRequest ray{.direction = {2, 0, 0}, .max_distance = 10};
    EXPECT_EQ(or_throw(world.cast(ray))->collider, rock);
    EXPECT_NEAR(or_throw(world.cast(ray))->hit.distance, 1.5, 1e-6);

    world.set_host_cast({cast_at_wall});
    EXPECT_EQ(or_throw(world.cast(ray))->hit.distance, 5);
    const Entity agent = add(world, "A", {}, Seek{.target = {20, 0, 0}});
    run(world, 3);
    EXPECT_NEAR(world.position(agent)->x, 4.5, 0.01);
}

TEST(Hosts, ABadHitIsIgnoredWithAWarning) {
    World world;
    world.set_host_cast(
        {[](void*, const CastRequest&, Entity) { return std::optional(CastHit{not_a_number, {1, 0, 0}}); }});
    const Entity agent = add(world, "A", {}, Agent{.velocity = {3, 0, 0}}, AvoidObstacles{});
    or_throw(world.step());
    EXPECT_NEAR(world.position(agent)->x, 0.05, 1e-7);
    ASSERT_EQ(world.warnings().size(), 1U);
    EXPECT_EQ(world.warnings()[0].place(), "host cast");
}

TEST(Hosts, WithTheirOwnPhysicsWritePositionsAndReadSteering) {
    World world;
    const Entity agent = add(world, "A", {}, Arrive{.target = {10, 0, 0}});
    Vec3 position;
    Vec3 velocity;
    for (int tick = 0; tick < 600; ++tick) {
        or_throw(world.set_position(agent, position));
        or_throw(world.set_velocity(agent, velocity));
        or_throw(world.step());
        velocity =
            (velocity + world.steering(agent)->acceleration * (1 / 60.0F)) * 0.99F;  // The host's friction.
        position = position + velocity * (1 / 60.0F);
    }
    EXPECT_NEAR(position.x, 10, 0.011);
}

TEST(Hash, TellsStatesApartButNotHowTheyWereReached) {
    const auto hash_after = [](void (*change)(World&, Entity)) {
        World world;
        change(world, add(world, "A", {}, Wander{}));
        return world.hash();
    };
    const std::uint64_t plain = hash_after([](World&, Entity) {});
    EXPECT_NE(plain,
              hash_after([](World& world, Entity a) { or_throw(world.set_position(a, {0, 1e-30F, 0})); }));
    EXPECT_NE(plain,
              hash_after([](World& world, Entity a) { or_throw(world.set(a, "Wander", "weight", 2)); }));
    EXPECT_NE(plain, hash_after([](World& world, Entity) { or_throw(world.send(Command::despawn("A"))); }));
    EXPECT_NE(plain,
              hash_after([](World& world, Entity) { or_throw(world.destroy(or_throw(world.create("B")))); }));
    EXPECT_EQ(plain, hash_after([](World& world, Entity a) {
                  or_throw(world.set(a, "Wander", "weight", 2));
                  or_throw(world.set(a, "Wander", "weight", 1));
              }));
}

}  // namespace
}  // namespace veer::test
