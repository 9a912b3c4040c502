#include "math/vector.hpp"
#include "scene/scenes.hpp"
#include "support/result.hpp"
#include "veer/save.hpp"

namespace veer::test {
namespace {

TEST(Load, AnEmptySceneHasTheDefaults) {
    const World world = load("{}");
    EXPECT_EQ(world.size(), 0U);
    EXPECT_EQ(world.hash(), World().hash());
}

TEST(Load, ReadsSettings) {
    const Scene scene =
        load_scene(R"({"$schema": "veer.json", "version": 1.0, "description": "Hi", "timeline": null,
        "settings": {"space": "xy", "tickRate": 30, "seed": 1e3, "seconds": 2.5}})");
    ASSERT_EQ(messages(scene), "");
    EXPECT_EQ(scene.world->settings().space, Space::xy);
    EXPECT_EQ(scene.world->settings().tick_rate, 30);
    EXPECT_EQ(scene.world->settings().seed, 1000U);
    EXPECT_EQ(scene.description, "Hi");
    EXPECT_EQ(scene.seconds, 2.5);
}

TEST(Load, ABareMapIsTheFullFormsEntities) {
    const std::string map = R"({"Käse 魚": {"tags": ["a"], "components": {"Agent": {"velocity": [1, 2]}}},
                                "Settings": {"components": {}}, "Empty": {}})";
    const World world = load(map);
    EXPECT_EQ(world.hash(), load(R"({"entities": )" + map + "}").hash());
    EXPECT_EQ(world.size(), 3U);
    EXPECT_EQ(world.velocity(entity(world, "Käse 魚")), (Vec3{1, 0, 2}));
    EXPECT_TRUE(world.has_tag(entity(world, "Käse 魚"), "a"));
}

TEST(Load, OrderAndNullsMakeNoDifference) {
    const World plain =
        load(entity_with(R"("Transform": {"position": [1, 0, 2]}, "Agent": {"maxSpeed": 3, "minSpeed": 1},
                                            "Wander": {})"));
    const World other =
        load(entity_with(R"("Wander": {"weight": null}, "Agent": {"minSpeed": 1, "maxSpeed": 3},
                                            "Seek": null, "Transform": {"position": {"z": 2, "x": 1}})"));
    EXPECT_EQ(plain.hash(), other.hash());
}

constexpr std::string_view family = R"({
    "prefabs": {
        "sniper": {"prefab": "monster", "tags": ["elite"], "components": {"MonsterAI": {"missile": {"speed": 400}}}},
        "monster": {"tags": ["enemy"], "components": {"Transform": {"position": [1, 2, 3]},
                    "MonsterAI": {"shootInterval": 2, "missile": {"damage": 7}}}}},
    "entities": {
        "A": {"prefab": "sniper", "tags": ["boss"],
              "components": {"MeshPrimitive": {"position": [8, 9]}, "MonsterAI": {"missile": {"lifetime": 1}}}},
        "v1.0": {"prefab": "monster"},
        "Many": {"prefab": "monster", "scatter": {"count": 5}}}})";

TEST(Prefabs, AreOverriddenFieldByField) {
    const World world = load(family);
    EXPECT_EQ(field(world, "A", "MonsterAI", "shootInterval"), "2");
    EXPECT_EQ(field(world, "A", "MonsterAI", "missile.damage"), "7");
    EXPECT_EQ(field(world, "A", "MonsterAI", "missile.speed"), "400");
    EXPECT_EQ(field(world, "A", "MonsterAI", "missile.lifetime"), "1");
    EXPECT_EQ(field(world, "v1.0", "MonsterAI", "missile.speed"), "200");
    EXPECT_EQ(world.tags(entity(world, "A")).size(), 3U);
    EXPECT_EQ(position(world, "A"), (Vec3{8, 2, 9}));
    EXPECT_EQ(position(world, "v1.0"), (Vec3{1, 2, 3}));
}

TEST(Overrides, ActAsIfWrittenInTheFile) {
    const std::string written = entity_with(R"("Agent": {"maxSpeed": 7}, "Seek": {"target": "A"})");
    const SceneOptions options{.overrides = {"A.Agent.maxSpeed=9", "A.Agent.maxSpeed=7", "A.Seek.target=A"}};
    EXPECT_EQ(load(entity_with(R"("Agent": {"maxSpeed": -1})"), options).hash(), load(written).hash());
}

TEST(Overrides, ReachPrefabsScattersCopiesAndSettings) {
    const World world = load(
        family,
        {.seed = 9,
         .overrides = {"monster.MonsterAI.shootInterval=3", "Many.scatter.count=8", "Many.MonsterAI.aim=lead",
                       "Many#7.MonsterAI.missile.speed=1", "Many#7.Transform.position=[4,5,6]",
                       "v1.0.Agent.maxSpeed=2", "A.Transform.position=[0,1,0]", "settings.tickRate=30"}});
    EXPECT_EQ(world.size(), 10U);
    EXPECT_EQ(field(world, "A", "MonsterAI", "shootInterval"), "3");
    EXPECT_EQ(field(world, "Many#7", "MonsterAI", "aim"), "\"lead\"");
    EXPECT_EQ(field(world, "Many#7", "MonsterAI", "missile.speed"), "1");
    EXPECT_EQ(field(world, "Many#6", "MonsterAI", "missile.speed"), "200");
    EXPECT_EQ(field(world, "v1.0", "Agent", "maxSpeed"), "2");
    EXPECT_EQ(position(world, "Many#7"), (Vec3{4, 5, 6}));
    EXPECT_EQ(position(world, "A"), (Vec3{0, 1, 0}));
    EXPECT_EQ(world.settings().tick_rate, 30);
    EXPECT_EQ(world.settings().seed, 9U);
}

TEST(Overrides, ReachIntoLists) {
    const World world = load(entity_with(R"("PredatorFlee": {"predators": [{"entityId": "A"}]})"),
                             {.overrides = {"A.PredatorFlee.predators.0.fleeWeight=33"}});
    EXPECT_NE(field(world, "A", "PredatorFlee", "predators").find("\"fleeWeight\":33"), std::string::npos);
}

TEST(Overrides, FaultsNameTheOverride) {
    const std::pair<std::string, std::string> cases[] = {
        {"A.Agent.maxSpeed", "this is not an override"},
        {"Meny.Agent.maxSpeed=1", "unknown entity \"Meny\"; did you mean \"Many\"?"},
        {"A.ArcCamera.radius=1", "unknown component"},
        {"A.Agent.maxspeed=1", "did you mean \"maxSpeed\"?"},
        {"A.Agent.maxSpeed=-1", "A.Agent.maxSpeed=-1: error: A.Agent.maxSpeed: "},
        {"A.Agent.velocity=[1,", "the value is not JSON"},
        {"A.MeshPrimitive.position.5=1", "has no part \"5\""},
        {"Many#5.Agent.maxSpeed=1", "the scatter makes no such copy"},
        {"Many#1.scatter.count=1", "one copy has no scatter"},
    };
    for (const auto& [text, expected] : cases) {
        EXPECT_TRUE(refuses(family, expected, {.overrides = {text}})) << text;
    }
    EXPECT_TRUE(refuses("{}", "settings.seed", {.seed = std::uint64_t{1} << 53U}));
}

std::string scattered(const std::string& space, const std::string& scatter, const std::string& before = "") {
    return R"({"settings": {"space": ")" + space + R"("}, "entities": {)" + before +
           R"("F": {"components": {"Agent": {}}, "scatter": )" + scatter + "}}}";
}

TEST(Scatter, FillsASphereEvenlyWithRandomHeadings) {
    for (const std::string space : {"xz", "xy", "xyz"}) {
        const World world = load(scattered(
            space, R"({"count": 2000, "speed": 2, "region": {"center": [5, 6, 7], "radius": 10}})"));
        ASSERT_EQ(world.size(), 2000U);
        EXPECT_FALSE(world.find("F"));
        int inner = 0;
        Vec3 drift;
        for (const Entity copy : world.view<>()) {
            const Vec3 offset = *world.position(copy) - Vec3{5, 6, 7};
            ASSERT_LE(detail::length(offset), 10.001F);
            ASSERT_EQ(offset.y == 0, space == "xz");
            ASSERT_EQ(offset.z == 0, space == "xy");
            ASSERT_NEAR(detail::length(*world.velocity(copy)), 2, 1e-5);
            inner += detail::length(offset) < 5 ? 1 : 0;
            drift = drift + *world.velocity(copy);
        }
        EXPECT_NEAR(inner, space == "xyz" ? 250 : 500, 60);
        EXPECT_LT(detail::length(drift) / 2000, 0.15F);
    }
}

TEST(Scatter, FillsTheEntitysOwnBoundaryAtItsOwnHeight) {
    const World world =
        load(R"({"F": {"scatter": {"count": 400}, "components": {"Transform": {"position": [0, 3, 0]},
                                 "Boundary": {"type": "box", "min": [10, -2], "max": [20, 2]}}}})");
    int left = 0;
    for (const Entity copy : world.view<>()) {
        const Vec3 place = *world.position(copy);
        ASSERT_TRUE(place.x >= 10 && place.x <= 20 && place.y == 3 && place.z >= -2 && place.z <= 2);
        left += place.x < 15 ? 1 : 0;
    }
    EXPECT_NEAR(left, 200, 35);
}

TEST(Scatter, DependsOnTheSeedAndTheIdAlone) {
    const std::string few = scattered("xyz", R"({"count": 4})");
    const World crowded = load(scattered("xyz", R"({"count": 90})", R"("G": {"scatter": {"count": 7}},)"));
    EXPECT_EQ(position(load(few), "F#3"), position(crowded, "F#3"));
    EXPECT_NE(position(crowded, "G#3"), position(crowded, "F#3"));
    EXPECT_NE(position(load(few, {.seed = 2}), "F#3"), position(crowded, "F#3"));
    EXPECT_EQ(load(scattered("xz", R"({"count": 0})")).size(), 0U);
}

TEST(Timeline, AppliesBeforeTheStepOfItsTickAndInOrder) {
    World world = load(R"({"prefabs": {"p": {"components": {"Agent": {}}}},
        "entities": {"A": {"components": {"Seek": {"target": "Late"}}}},
        "timeline": [
            {"tick": 3, "command": "despawn", "entityId": "A"},
            {"tick": 2, "command": "spawn", "entityId": "Late", "prefab": "p", "position": [6, 0]},
            {"tick": 2, "command": "set", "entityId": "Late", "component": "Agent", "field": "velocity", "value": [0, 3]}]})");
    ASSERT_TRUE(succeeds(world.step()));
    EXPECT_FALSE(world.find("Late"));
    ASSERT_TRUE(succeeds(world.step()));
    EXPECT_NEAR(position(world, "Late").z, 3.0 / 60, 1e-6);
    EXPECT_TRUE(world.find("A"));
    ASSERT_TRUE(succeeds(world.step()));
    EXPECT_FALSE(world.find("A"));
}

TEST(Foreign, ScenesLoadWithOneNote) {
    const Scene scene = load_scene(R"({"name": "Yard", "clearColor": [0, 0, 0.1, 1], "entities": {
        "Lawn": {"components": {"MeshPrimitive": {"primitive": "ground", "width": 30, "depth": 20, "subdivisions": 2,
                                                  "material": {"diffuseColor": [0, 1, 0]}}, "Physics": {"mass": 0}}},
        "Hoop": {"components": {"MeshPrimitive": {"primitive": "torus", "diameter": 3, "thickness": 1}}},
        "Cone": {"components": {"MeshPrimitive": {"primitive": "cylinder", "diameterTop": 0, "diameterBottom": 2}}},
        "Sign": {"components": {"MeshPrimitive": {"primitive": "plane"}, "Physics": {}}},
        "Coin": {"components": {"MeshPrimitive": {"primitive": "disc", "radius": 2, "color": [1, 0, 0]}}},
        "Eye": {"components": {"ArcCamera": {"target": "Nobody"}}}}})");
    ASSERT_TRUE(scene.world) << messages(scene);
    ASSERT_EQ(scene.diagnostics.size(), 1U) << messages(scene);
    EXPECT_EQ(scene.diagnostics[0].severity, Severity::note);
    for (const char* name : {"clearColor", "Physics", "ArcCamera", "MeshPrimitive.subdivisions"}) {
        EXPECT_NE(messages(scene).find(name), std::string::npos) << name;
    }
    EXPECT_EQ(field(*scene.world, "Lawn", "MeshPrimitive", "color"), "\"#00ff00\"");
    EXPECT_EQ(field(*scene.world, "Lawn", "MeshPrimitive", "height"), "0.01");
    EXPECT_EQ(field(*scene.world, "Hoop", "MeshPrimitive", "diameter"), "4");
    EXPECT_EQ(field(*scene.world, "Cone", "MeshPrimitive", "diameter"), "2");
    EXPECT_EQ(field(*scene.world, "Coin", "MeshPrimitive", "width"), "4");
}

TEST(Names, AreLimitedInCommandsAndFieldsToo) {
    const std::string longest(1024, 'x');
    const std::string too_long = longest + "x";
    const std::string_view refusal = "may be at most 1024 bytes long";
    World world =
        load(R"({"prefabs": {"p": {}}, "entities": {"A": {"components": {"Hide": {"target": "A"}}}}})");
    EXPECT_TRUE(succeeds(world.send(Command::spawn(longest, "p"))));
    EXPECT_TRUE(fails_with(world.send(Command::spawn(too_long, "p")), refusal));
    EXPECT_TRUE(fails_with(world.send(Command::spawn(longest + "#1", "p")), refusal));
    EXPECT_TRUE(fails_with(world.send(Command::despawn(too_long)), refusal));
    EXPECT_TRUE(fails_with(world.send(Command::set("A", "Hide", "tag", too_long)), refusal));
    EXPECT_TRUE(fails_with(world.set(entity(world, "A"), "Hide", "target", too_long), refusal));
}

TEST(Names, ThatTheWorldMakesUpCanBeNamedAndSaved) {
    const std::string longest(1024, 'x');
    World world;
    ASSERT_TRUE(world.create_prefab(longest));
    ASSERT_TRUE(world.send(Command::spawn("", longest)));
    ASSERT_TRUE(world.step());
    ASSERT_TRUE(succeeds(world.send(Command::despawn(longest + "#0"))));

    Result<LoadedWorld> loaded = load_world(*save_world(world));
    ASSERT_TRUE(succeeds(loaded));
    EXPECT_EQ(loaded->world.size(), 1U);
    ASSERT_TRUE(loaded->world.step());
    EXPECT_EQ(loaded->world.size(), 0U);
}

}  // namespace
}  // namespace veer::test
