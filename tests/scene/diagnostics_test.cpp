#include "scene/scenes.hpp"

namespace veer::test {
namespace {

void expect_refusals(std::initializer_list<std::pair<std::string, std::string_view>> cases) {
    for (const auto& [text, expected] : cases) {
        EXPECT_TRUE(refuses(text, expected)) << text;
    }
}

TEST(Diagnostics, GiveThePlaceTheCauseAndTheFix) {
    const Scene scene = load_scene("{\"Bär\": {\"components\": {\r\n  \"Agent\": {\"maxSpeed\": \"5\"}}}}",
                                   {.file = "a.json"});
    ASSERT_EQ(scene.diagnostics.size(), 1U);
    EXPECT_EQ(scene.diagnostics[0].entity, "Bär");
    EXPECT_EQ(scene.diagnostics[0].field, "Agent.maxSpeed");
    EXPECT_EQ(scene.diagnostics[0].fix, "remove the quotes");
    EXPECT_EQ(messages(scene),
              "a.json:2:25: error: Bär.Agent.maxSpeed: must be a number, but is the text \"5\"; remove the "
              "quotes\n");
}

TEST(Diagnostics, ListEveryProblemOnceInTheOrderOfTheText) {
    const Scene scene = load_scene(R"({"timeline": [{"tick": 1, "command": "explode"}],
        "entities": {"A": {"prefab": "q", "components": {"Wander": {"weigth": 1},
            "Agent": {"maxSpeed": -1,
                      "radius": true}}},
            "A": {}},
        "prefabs": {"p": {"components": {"agent": {}}}, "q": {"prefab": "p"}},
        "settings": {"tickRate": 0}})");
    EXPECT_EQ(lines_of(scene), (std::vector<std::uint32_t>{1, 2, 3, 4, 5, 6, 7})) << messages(scene);
}

TEST(Diagnostics, OfTheOutline) {
    expect_refusals({
        {"[]", "must be an object"},
        {R"({"version": 2})", "reads version 1, not 2"},
        {R"({"Entities": {"A": {}}})", "did you mean \"entities\"?"},
        {R"({"entities": {}, "timelines": []})", "did you mean \"timeline\"?"},
        {R"({"entities": []})", "entities: must be an object"},
        {R"({"entities": {}, "tickRate": 30})", "move it into \"settings\""},
        {R"({"settings": {}, "A": {"components": {}}})", "move it into \"entities\""},
        {R"({"settings": {"space": "XZ"}})", "did you mean \"xz\"?"},
        {R"({"settings": {"seed": 1.5}})", "whole number"},
        {R"({"A": 5})", "is not an entity"},
    });
}

TEST(Diagnostics, NeverShowTwoNumbersAlike) {
    expect_refusals({
        {R"({"settings": {"seed": 9007199254740992}})", "at most 9007199254740991, but is 9007199254740992"},
        {R"({"settings": {"seed": 1.0000000000001}})", "whole number, but is 1.0000000000001"},
        {R"({"settings": {"tickRate": 10000.000000001}})", "at most 10000, but is 10000.000000001"},
        {entity_with(R"("Agent": {"maxSpeed": 1000000064})"), "at most 1000000000, but is 1000000064"},
        {entity_with(R"("Agent": {"maxSpeed": -0.1})"), "but is -0.1\n"},
        {entity_with(R"("Cohesion": {"fieldOfView": 6.3000007})"), "at most 6.3, but is 6.3000007;"},
    });
}

TEST(Diagnostics, OfEntities) {
    expect_refusals({
        {R"({"entities": {"": {}}})", "id is empty"},
        {R"({"entities": {"A": []}})", "A: must be an object"},
        {R"({"A": {"Agent": {}}})", "move it into \"components\""},
        {R"({"A": {"component": {}}})", "did you mean \"components\"?"},
        {R"({"A": {"tags": "fish"}})", "A.tags: must be a list"},
        {R"({"A": {"tags": [1]}})", "A.tags: must be text"},
        {entity_with(R"("scatter": {"count": 2})"), "move it out of \"components\""},
        {entity_with(R"("Cohesoin": {})"), "did you mean \"Cohesion\"?"},
        {entity_with(R"("AiGoalSeek": {})"), "did you mean \"AIGoalSeek\"?"},
        {entity_with(R"("MeshPrimitive": {"postion": [1, 2]})"), "did you mean \"position\"?"},
        {entity_with(R"("Agent": {"mood": 1})"), "unknown field \"mood\""},
        {entity_with(R"("Agent": {"velocity": [1, 2, 3, 4]})"), "but has 4"},
        {entity_with(R"("Boundary": {"type": "cube"})"), "use one of: sphere, box"},
        {entity_with(R"("Boundary": {"type": "box", "min": [1, 1], "max": [0, 0]})"), "A.Boundary"},
        {entity_with(R"("AIGoalSeek": {"targetGoals": [{"entityId": "A"}], "avoidGoals": ["A"]})"),
         "A.AIGoalSeek"},
    });
}

TEST(Diagnostics, TwoPositionsMustAgree) {
    EXPECT_TRUE(
        refuses(entity_with(R"("Transform": {"position": [1, 2]}, "MeshPrimitive": {"position": [1, 3]})"),
                "A.MeshPrimitive.position: differs from Transform.position"));
    const World world =
        load(entity_with(R"("Transform": {"position": [1, 2]}, "MeshPrimitive": {"position": [1, 5, 2]})"));
    EXPECT_EQ(position(world, "A"), (Vec3{1, 5, 2}));
}

TEST(Diagnostics, OfPrefabs) {
    expect_refusals({
        {R"({"A": {"prefab": "fish"}})", "unknown prefab \"fish\""},
        {R"({"prefabs": {"fish": {}}, "entities": {"A": {"prefab": "Fish"}}})", "did you mean \"fish\"?"},
        {R"({"prefabs": {"a": {"prefab": "b"}, "b": {"prefab": "a"}, "c": {"prefab": "a"}}})",
         "cycle, a -> b -> a"},
        {R"({"prefabs": {"a": {"prefab": "a"}}})", "cycle, a -> a"},
        {R"({"prefabs": {"a": {"scatter": {"count": 1}}}})", "a prefab cannot scatter"},
        {R"({"prefabs": {"a": {"components": {"Wander": {}}}},
             "entities": {"A": {"prefab": "a", "components": {"Wander": null}}}})",
         "null does not take away"},
    });
    std::string chain = R"({"prefabs": {"0": {})";
    for (int link = 1; link <= 32; ++link) {
        chain += ", \"" + std::to_string(link) + R"(": {"prefab": ")" + std::to_string(link - 1) + "\"}";
    }
    EXPECT_TRUE(refuses(chain + "}}", "32.prefab: the chain of prefabs is longer than 32"));
}

TEST(Diagnostics, OfScatters) {
    expect_refusals({
        {R"({"A": {"scatter": {}}})", "lacks \"count\""},
        {R"({"A": {"scatter": {"count": -1}}})", "A.scatter.count"},
        {R"({"A": {"scatter": {"count": 1e18}}})", "limit of 2000000 entities"},
        {R"({"A": {"scatter": {"count": 1.5e6}}, "B": {"scatter": {"count": 1e6}}})",
         "B.scatter.count: takes the scene"},
        {R"({"A": {"scatter": {"count": 1, "region": {"min": [0, 0], "max": [1, 1]}}}})",
         "A.scatter.region.type: is sphere"},
        {R"({"A": {"scatter": {"count": 1, "region": {"type": "box", "radius": 2}}}})",
         "give \"min\" and \"max\""},
        {R"({"A": {"scatter": {"count": 1, "region": {"type": "box", "min": [2, 2], "max": [1, 1]}}}})",
         "A.scatter.region"},
        {R"({"A#1": {}, "A": {"scatter": {"count": 2}}})", "A#1"},
    });
}

TEST(Diagnostics, OfTheTimeline) {
    const auto timeline = [](const std::string& entry) {
        return R"({"entities": {"A": {"components": {"Agent": {}}}}, "timeline": [{"entityId": "A", )" +
               entry + "}]}";
    };
    expect_refusals({
        {R"({"timeline": [5]})", "must be a list of objects"},
        {timeline(R"("command": "despawn")"), "lacks \"tick\""},
        {timeline(R"("tick": 0, "command": "despawn")"), "timeline.tick"},
        {timeline(R"("tick": 1, "command": "Despawn")"), "did you mean \"despawn\"?"},
        {timeline(R"("tick": 1, "command": "spawn", "prefab": "ghost")"), "ghost"},
        {timeline(R"("tick": 1, "command": "set", "component": "Agnet", "field": "maxSpeed", "value": 1)"),
         "\"Agent\"?"},
        {timeline(R"("tick": 1, "command": "set", "component": "Agent", "field": "maxSped", "value": 1)"),
         "\"maxSpeed\"?"},
        {timeline(R"("tick": 1, "command": "set", "component": "Agent", "field": "maxSpeed", "value": -1)"),
         "maxSpeed"},
    });
}

TEST(Diagnostics, AnUndefinedIdIsAWarning) {
    const Scene scene = load_scene(R"({"entities": {
        "A": {"components": {"Seek": {"target": "deer"}, "Flee": {"target": "Wolf"}, "Arrive": {"target": "Wolf#1"}}},
        "Deer": {}, "Wolf": {"scatter": {"count": 2}}},
        "timeline": [{"tick": 1, "command": "despawn", "entityId": "Ghost"}]})");
    EXPECT_TRUE(scene.world);
    ASSERT_EQ(scene.diagnostics.size(), 3U) << messages(scene);
    EXPECT_EQ(to_string(scene.diagnostics[0]),
              "scene:2:49: warning: A.Seek.target: no entity has the id \"deer\"; did you mean \"Deer\"?");
    EXPECT_EQ(scene.diagnostics[1].fix, "name one of its copies, such as \"Wolf#0\"");
    EXPECT_EQ(scene.diagnostics[2].cause, "no entity has the id \"Ghost\"");
}

TEST(Diagnostics, DoubtfulFormsGetANote) {
    const Scene comma = load_scene(entity_with(R"("Transform": {"position": [1,5, 2]})"));
    EXPECT_TRUE(comma.world);
    EXPECT_NE(messages(comma).find("if it is a decimal comma"), std::string::npos);
    EXPECT_EQ(position(load(entity_with(R"("Transform": {"position": [1,5,2]})")), "A"), (Vec3{1, 5, 2}));

    const Scene size = load_scene(entity_with(R"("MeshPrimitive": {"primitive": "sphere", "radius": 9})"));
    EXPECT_NE(messages(size).find("does not size a sphere; use \"diameter\""), std::string::npos);
}

TEST(Diagnostics, WhatWouldSilentlyDoNothingIsPointedOut) {
    const auto said = [](const std::string& text) { return messages(load_scene(text)); };
    EXPECT_EQ(said(entity_with(R"("Pursue": {})")),
              "scene:1:23: warning: A.Pursue: is no component of Veer's, and is skipped; did you mean "
              "\"Pursuit\"?\n");
    EXPECT_NE(said(entity_with(R"("SeekBehavior": {})")).find("did you mean \"Seek\"?"), std::string::npos);

    const std::string fish = R"(, "B": {"tags": ["fish"]}})";
    EXPECT_EQ(said(R"({"A": {"components": {"Cohesion": {"tag": "Fish"}}})" + fish),
              "scene:1:43: note: A.Cohesion.tag: nothing has the tag \"Fish\"; did you mean \"fish\"?\n");
    EXPECT_EQ(said(R"({"A": {"components": {"Cohesion": {"tag": "fish"}}})" + fish), "");
}

TEST(Diagnostics, ABehaviorWithNothingToSteerByGetsAWarning) {
    const Scene seek = load_scene(entity_with(R"("Seek": {})"));
    EXPECT_TRUE(seek.world);
    EXPECT_EQ(messages(seek),
              "scene:1:2: warning: A.Seek.target: names nothing to steer by; fill it in, or write "
              "\"enabled\": false until it is set\n");

    for (const std::string components :
         {R"("Flee": {"target": ""})", R"("Arrive": {"target": null})", R"("Pursuit": {})", R"("Evade": {})",
          R"("OffsetPursuit": {})", R"("Interpose": {"first": [0, 0]})", R"("Hide": {})",
          R"("LeaderFollow": {})", R"("FormationMember": {})", R"("FollowFlowField": {})",
          R"("PredatorFlee": {})", R"("AIGoalSeek": {})"}) {
        const Scene scene = load_scene(entity_with(components));
        ASSERT_EQ(scene.diagnostics.size(), 1U) << components;
        EXPECT_EQ(scene.diagnostics[0].cause, "names nothing to steer by");
    }
    EXPECT_EQ(messages(load_scene(
                  entity_with(R"("ContextSteering": {"dangers": [{"target": [1, 1]}, {"target": ""}]})"))),
              "scene:1:2: warning: A.ContextSteering.dangers: has an item that names nothing to steer by; "
              "fill it in or remove it\n");
}

TEST(Diagnostics, ATargetMayComeLater) {
    const Scene scene = load_scene(R"({
        "prefabs": {"seeker": {"components": {"Seek": {}}}},
        "entities": {
            "Own": {"prefab": "seeker", "components": {"Seek": {"target": [0, 0]}}},
            "Off": {"components": {"Seek": {"enabled": false}, "FollowPath": {}, "Face": {}}},
            "Ring": {"scatter": {"count": 2, "targetScale": -1}, "components": {"Arrive": {}}},
            "Late": {"prefab": "seeker"},
            "Pack": {"prefab": "seeker", "scatter": {"count": 2}},
            "Never": {"prefab": "seeker", "scatter": {"count": 2}}},
        "timeline": [
            {"tick": 5, "command": "set", "entityId": "Late", "component": "Seek", "field": "target", "value": "Own"},
            {"tick": 5, "command": "setAll", "group": "Pack", "component": "Seek", "field": "target", "value": "Own"},
            {"tick": 5, "command": "setAll", "group": "Never", "component": "Seek", "field": "weight", "value": 2}]})");
    ASSERT_EQ(scene.diagnostics.size(), 1U) << messages(scene);
    EXPECT_EQ(scene.diagnostics[0].entity, "Never#0");
}

TEST(Diagnostics, ATargetForOneIsNoneForTheOthers) {
    const Scene scene = load_scene(R"({
        "entities": {
            "F": {"components": {"Seek": {}}},
            "F#1": {"components": {"Seek": {}}},
            "Pack": {"components": {"Seek": {}}, "scatter": {"count": 3}}},
        "timeline": [
            {"tick": 5, "command": "set", "entityId": "F", "component": "Seek", "field": "target", "value": [0, 0]}]})",
                                   {.overrides = {"Pack#0.Seek.target=F"}});
    ASSERT_EQ(scene.diagnostics.size(), 2U) << messages(scene);
    EXPECT_EQ(scene.diagnostics[0].entity, "F#1");
    EXPECT_EQ(scene.diagnostics[1].entity, "Pack#1");
}

TEST(Diagnostics, KnowCommasDegreesAndMarkdown) {
    EXPECT_TRUE(refuses(entity_with(R"("Agent": {})"), "\"1,5\" has a decimal comma",
                        {.overrides = {"A.Agent.maxSpeed=1,5"}}));
    EXPECT_TRUE(refuses(entity_with(R"("Cohesion": {"fieldOfView": 270})"), "give radians, not degrees"));
    EXPECT_TRUE(refuses("```json\n{}\n```", "remove the Markdown fence"));
}

TEST(Diagnostics, AreCountedBeyondAThousand) {
    std::string text = "{";
    for (int index = 0; index < 1500; ++index) {
        text += "\"E" + std::to_string(index) + R"(": {"tags": 1},)";
    }
    const Scene scene = load_scene(text + "}");
    ASSERT_EQ(scene.diagnostics.size(), 1001U);
    EXPECT_EQ(scene.diagnostics.back().cause, "500 more errors are not listed");
}

TEST(Diagnostics, StayOnOneLine) {
    EXPECT_TRUE(refuses(R"({"a\n\u001b": {"tags": 1}})", "error: a??.tags"));
}

TEST(Diagnostics, AnyDamageGivesAWorldOrAnError) {
    const std::string_view intact = find_builtin_scene("shooter")->text;
    constexpr std::string_view junk = "\"{}[],:-0e/\\ \xC3";
    for (std::size_t index = 0; index < intact.size(); ++index) {
        std::string text(intact);
        text[index] = junk[index % junk.size()];
        const Scene scene = load_scene(text);
        const bool has_error = messages(scene).find(": error: ") != std::string::npos;
        ASSERT_NE(scene.world.has_value(), has_error) << text;
        ASSERT_EQ(messages(scene).find("out of memory"), std::string::npos) << text;
    }
}

}  // namespace
}  // namespace veer::test
