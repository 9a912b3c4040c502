// What a registry takes and refuses, and what a registered struct then gets with no more code.

#include <gmock/gmock.h>

#include "game/rules.hpp"
#include "veer/recording.hpp"
#include "veer/save.hpp"
#include "veer/scene.hpp"

namespace veer::test {
namespace {

using testing::HasSubstr;

enum class Mood : int { calm, angry };

struct Sample {
    static constexpr std::string_view type_name = "Sample";
    float size = -1;
    Mood mood = Mood::calm;
};

constexpr std::string_view moods[] = {"calm", "angry"};
constexpr Field size_field = field<&Sample::size>("size", "");
constexpr Field mood_field = field<&Sample::mood>("mood", "").one_of(moods);

TEST(Registry, RefusesAFaultyTableAndStaysAsItWas) {
    Registry rules;
    const auto add = [&](Fields fields) { return rules.add_component<Sample>("", fields); };
    EXPECT_TRUE(fails_with(add({size_field}), "has 2 members, but its table lists 1"));
    EXPECT_TRUE(
        fails_with(add({size_field, field<&Sample::size>("other", "")}), "repeats the name or the member"));
    EXPECT_TRUE(
        fails_with(add({size_field, field<&Sample::mood>("mood", "")}), "Sample.mood: needs one_of()"));
    EXPECT_TRUE(fails_with(add({size_field.at_least(0), mood_field}), "Sample.size: its default"));
    EXPECT_TRUE(fails_with(add({field<&Sample::size>("a.b", ""), mood_field}), "\"a.b\""));
    EXPECT_TRUE(
        fails_with(rules.add_component<Sample>("", {size_field, mood_field}, {.needs = "Agnet"}), "Agent"));
    EXPECT_TRUE(succeeds(add({size_field, mood_field})));
    EXPECT_TRUE(fails_with(add({size_field, mood_field}), "registered already"));
}

TEST(Registry, BelongsToTheWorldsMadeWithIt) {
    Registry rules;
    World before = game_world(rules);
    or_throw(rules.add_component<Health>("", health_fields));
    World after = game_world(rules);
    rules = {};
    EXPECT_TRUE(
        fails_with(before.emplace<Health>(or_throw(before.create())), "Health: is not in the registry"));
    EXPECT_TRUE(succeeds(after.emplace<Health>(or_throw(after.create()))));
}

TEST(Registry, ChangesNoHashUntilItIsUsed) {
    World plain;
    World game = game_world();
    for (World* world : {&plain, &game}) {
        add(*world, "A", {}, Wander{});
        run(*world, 1);
    }
    EXPECT_EQ(plain.hash(), game.hash());
}

TEST(GameComponent, IsCheckedAndEditedByName) {
    World world = game_world();
    const Entity entity = add(world, "A", {}, Poison{});
    EXPECT_EQ(points_of(world, entity), 100);
    EXPECT_TRUE(fails_with(world.emplace<Health>(entity, {.points = -1}), "Health.points"));
    EXPECT_TRUE(fails_with(world.set(entity, "Health", "pints", 1), "points"));
    EXPECT_TRUE(fails_with(world.remove<Health>(entity), "Poison"));
    or_throw(world.set(entity, "Health", "points", 7));
    EXPECT_EQ(points_of(world, entity), 7);
    EXPECT_EQ(points_of(world, or_throw(world.spawn(entity))), 7);
}

TEST(GameComponent, IsHashedSnapshottedAndDiffed) {
    World world = game_world();
    const Entity entity = add(world, "A", {}, Health{.points = 5});
    World copy = game_world();
    or_throw(copy.restore(snapshot_of(world)));
    EXPECT_EQ(copy.hash(), world.hash());

    or_throw(world.set(entity, "Health", "lives", 1));
    EXPECT_NE(copy.hash(), world.hash());
    const Difference difference = first_difference(copy, world).value();
    EXPECT_EQ(difference.entity, "A");
    EXPECT_EQ(difference.field, "Health.lives");
    EXPECT_EQ(difference.second, Value(1));

    World plain;
    EXPECT_FALSE(plain.restore(snapshot_of(world)));
}

TEST(GameComponent, ComesFromAScene) {
    constexpr std::string_view text = R"({"entities": {"A": {"components": {"Health": {"points": 9}}}},
        "timeline": [{"tick": 1, "command": "hurt", "entityId": "A", "points": 4}]})";
    Scene scene = load_scene(text, {.registry = make_rules()});
    ASSERT_TRUE(scene.world) << to_string(scene.diagnostics.at(0));
    or_throw(scene.world->step());
    EXPECT_EQ(points_of(*scene.world, scene.world->find("A").value()), 5);

    EXPECT_FALSE(load_scene(text).world);
    EXPECT_THAT(to_json(or_throw(scene_schema(make_rules()))), HasSubstr("What it can take."));
    EXPECT_THAT(to_json(or_throw(scene_schema())), testing::Not(HasSubstr("What it can take.")));
}

struct Backpack {
    static constexpr std::string_view type_name = "Backpack";
    List<int> items;
    Name owner;
};

TEST(GameSave, HoldsComponentsListsStatesAndWaitingCommands) {
    Registry rules = make_rules();
    or_throw(rules.add_component<Backpack>(
        "", {field<&Backpack::items>("items", ""), field<&Backpack::owner>("owner", "")}));
    World world = game_world(rules);
    const Entity entity = add(world, "A", {}, Health{}, Drift{Vec3{1, 0, 0}}, Backpack{{4, 5, 6}, "A"});
    or_throw(world.schedule(90, Command::make("hurt", {{"entityId", "A"}, {"points", 30}})));
    run(world, 1);

    const std::vector<std::byte> bytes = or_throw(save_world(world));
    World loaded = or_throw(load_world(bytes, rules)).world;
    EXPECT_EQ(loaded.hash(), world.hash());
    EXPECT_EQ(loaded.get<Backpack>(entity).value().items[2], 6);
    run(loaded, 1);
    EXPECT_EQ(points_of(loaded, entity), 70);

    EXPECT_TRUE(fails_with(load_world(bytes, make_rules()), "Backpack"));
}

/// Health as a later release of the game has it.
struct LaterHealth {
    static constexpr std::string_view type_name = "Health";
    double armor = 2;
    int lives = 3;
    float points = 100;
};

TEST(GameSave, OpensAfterAFieldIsAdded) {
    World world = game_world();
    const Entity entity = add(world, "A", {}, Health{.points = 5, .lives = 1});
    Registry later;
    or_throw(later.add_component<LaterHealth>(
        "", {field<&LaterHealth::armor>("armor", ""), field<&LaterHealth::lives>("lives", ""),
             field<&LaterHealth::points>("points", "")}));
    const World loaded = or_throw(load_world(or_throw(save_world(world)), later)).world;
    const LaterHealth health = loaded.get<LaterHealth>(entity).value();
    EXPECT_EQ(health.armor, 2);
    EXPECT_EQ(health.lives, 1);
    EXPECT_EQ(health.points, 5);
    EXPECT_EQ(loaded.hash(), world.hash());
}

TEST(GameRecording, NamesTheFieldThatOtherRulesChange) {
    World world = world_with_system(poison);
    add(world, "A", {}, Poison{});
    Recorder recorder = or_throw(Recorder::start(world));
    or_throw(recorder.schedule(world, 2, Command::make("hurt", {{"entityId", "A"}})));
    run(world, 0.1, [&] { or_throw(recorder.after_step(world)); });
    const std::vector<std::byte> bytes = or_throw(recorder.bytes(world));

    Replay same = or_throw(Replay::open(bytes, world.registry()));
    while (same.world().tick() < same.last_tick()) {
        EXPECT_FALSE(or_throw(same.step()));
    }
    EXPECT_EQ(points_of(same.world(), same.world().find("A").value()), 93);

    const Desync desync = or_throw(or_throw(Replay::open(bytes, make_rules())).step()).value();
    EXPECT_EQ(desync.entity, "A");
    EXPECT_EQ(desync.field, "Health.points");
}

TEST(GameSyncTest, NamesTheFieldOfASystemWithAMemoryOfItsOwn) {
    float calls = 0;
    World world = world_with_system([&](World& stepped) {
        return stepped.each<Health>([&](Entity, Health& health) { health.points = ++calls; });
    });
    add(world, "A", {}, Health{});
    const Difference difference = or_throw(SyncTest().step(world)).value();
    EXPECT_EQ(difference.field, "Health.points");
    EXPECT_EQ(difference.first, Value(1));
    EXPECT_EQ(difference.second, Value(2));
}

}  // namespace
}  // namespace veer::test
