#include "scene/scenes.hpp"

namespace veer::test {
namespace {

constexpr std::string_view too_many_entities = "takes the scene past its limit of 2000000 entities";
constexpr std::string_view too_many_items =
    "takes the scene past its limit of 16777216 components, tags, list items";

/// `count` items with commas between. An @ in `item` stands for its number.
std::string series(int count, const std::string& item) {
    std::string text;
    for (int number = 0; number < count; ++number) {
        std::string numbered = item;
        if (const std::size_t at = item.find('@'); at != std::string::npos)
            numbered.replace(at, 1, std::to_string(number));
        text += (number == 0 ? "" : ",") + numbered;
    }
    return text;
}

std::string square_map(int side) {
    return "[" + series(side, '"' + std::string(static_cast<std::size_t>(side), '.') + '"') + "]";
}

std::string flow_field(int side) {
    return R"("components": {"FlowField": {"map": )" + square_map(side) + "}}";
}

std::string spawner(const std::string& prefab, int count) {
    return R"("components": {"Spawner": {"waves": [{"prefab": ")" + prefab + R"(", "count": )" +
           std::to_string(count) + "}]}}";
}

std::string scatter(int count) {
    return R"("scatter": {"count": )" + std::to_string(count) + "}";
}

std::string scene_of(const std::string& prefabs, const std::string& entities,
                     const std::string& timeline = {}) {
    return R"({"prefabs": {)" + prefabs + R"(}, "entities": {)" + entities + R"(}, "timeline": [)" +
           timeline + "]}";
}

TEST(Expansion, CountsTheListsOfEveryCopy) {
    const std::string tags = R"("tags": [)" + series(256, R"("t@")") + "],";
    EXPECT_TRUE(refuses(scene_of("", R"("A": {)" + tags + scatter(2'000'000) + "}"), too_many_items));
    const std::string fields = scene_of("", R"("A": {)" + flow_field(64) + "," + scatter(20'000) + "}");
    EXPECT_TRUE(refuses(fields, "A.scatter.count: " + std::string(too_many_items)));
    EXPECT_TRUE(refuses(scene_of("", R"("A": {)" + flow_field(64) + "," + scatter(2) + "}"), too_many_items,
                        {.overrides = {"A.scatter.count=20000"}}));
}

TEST(Expansion, CountsWhatIsInheritedSpawnedOrSet) {
    const std::string heavy = R"("p": {)" + flow_field(256) + "}";  // 256 of these reach the limit.
    EXPECT_TRUE(refuses(scene_of(heavy, series(256, R"("E@": {"prefab": "p"})")), "E254: takes the scene"));
    EXPECT_TRUE(refuses(scene_of(heavy + "," + series(256, R"("q@": {"prefab": "p"})"), ""), too_many_items));
    EXPECT_TRUE(refuses(scene_of(heavy, "", series(256, R"({"tick": 1, "command": "spawn", "prefab": "p"})")),
                        too_many_items));

    const std::string edit =
        R"({"tick": 1, "command": "setAll", "group": "A", "component": "FlowField", "field": "map", "value": )" +
        square_map(256) + "}";
    const auto group_of = [](int count) {
        return R"("A": {"components": {"FlowField": {}}, )" + scatter(count) + "}";
    };
    EXPECT_TRUE(refuses(scene_of("", group_of(256), edit), too_many_items));
    EXPECT_EQ(load(scene_of("", group_of(255), edit + "," + edit)).size(), 255U);
}

TEST(Expansion, AddsUpTheEditsOfDifferentSubjects) {
    const auto map_for = [](const std::string& group) {
        return R"({"tick": 1, "command": "setAll", "component": "FlowField", "field": "map", "group": ")" +
               group + R"(", "value": )" + square_map(256) + "}";
    };
    const std::string groups = series(2, R"("G@": {"components": {"FlowField": {}}, )" + scatter(129) + "}");
    EXPECT_TRUE(refuses(scene_of("", groups, map_for("G0") + "," + map_for("G1")), too_many_items));

    const std::string spawners =
        series(20, R"({"tick": 1, "command": "addComponent", "entityId": "E@", )"
                   R"("component": "Spawner", "value": {"waves": [{"prefab": "p", "count": 100000}]}})");
    EXPECT_TRUE(refuses(scene_of(R"("p": {})", series(20, R"("E@": {})"), spawners), too_many_entities));
}

TEST(Expansion, TheLimitItselfIsAllowed) {
    // The prefab, 65,535 monsters and a spawner with its wave: 256 * 65,536 + 2 items.
    const std::string prefab = R"("p": {"tags": [)" + series(256, R"("t@")") + "]}";
    EXPECT_TRUE(refuses(scene_of(prefab, R"("S": {)" + spawner("p", 65'535) + "}"), too_many_items));
    const std::string filler = R"(, "F": {"tags": [)" + series(254, R"("t@")") + "]}";
    EXPECT_EQ(load(scene_of(prefab, R"("S": {)" + spawner("p", 65'534) + "}" + filler)).size(), 2U);
}

TEST(Expansion, CountsTheMonstersOfWaves) {
    const auto spawners = [](int count, int monsters) {
        return scene_of(R"("p": {})", R"("S": {)" + spawner("p", monsters) + "," + scatter(count) + "}");
    };
    EXPECT_TRUE(refuses(spawners(200, 100'000), too_many_entities));
    EXPECT_EQ(load(spawners(19, 100'000)).size(), 19U);

    const std::string nested = R"("p": {}, "nest": {)" + spawner("p", 2000) + "}";
    EXPECT_TRUE(refuses(scene_of(nested, R"("S": {)" + spawner("nest", 1000) + "}"), too_many_entities));
    EXPECT_EQ(load(scene_of(nested, "")).size(), 0U);  // A prefab sends nothing.
}

TEST(Expansion, APrefabMaySendItself) {
    const auto growing = [](int count) {
        return scene_of(R"("p": {)" + spawner("p", count) + "}", R"("S": {"prefab": "p"})");
    };
    EXPECT_EQ(load(growing(2)).size(), 1U);

    World world = load(growing(1000));
    for (int tick = 0; tick < 2; ++tick) {
        ASSERT_TRUE(world.step());
    }
    EXPECT_EQ(world.size(), 1'000'001U);
    ASSERT_FALSE(world.warnings().empty());
    EXPECT_EQ(world.warnings()[0].cause(), "could not spawn 1000 monsters; the world is at its limit");
}

}  // namespace
}  // namespace veer::test
