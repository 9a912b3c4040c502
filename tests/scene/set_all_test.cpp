#include <gtest/gtest.h>

#include "scenes.hpp"
#include "veer/save.hpp"
#include "veer/throwing.hpp"

namespace veer::test {
namespace {

/// A scene whose first tick has a setAll with these arguments, and whose second spawns a Fish.
World school_with(const std::string& arguments) {
    return load(R"({"prefabs": {"Fish": {"components": {"Agent": {}}}},
        "entities": {
            "Fish": {"prefab": "Fish", "scatter": {"count": 3}},
            "Fish#7": {"components": {"Agent": {"maxSpeed": 2}}},
            "Fish#8": {"components": {"Transform": {}}},
            "Fisher": {"prefab": "Fish"}},
        "timeline": [{"tick": 1, "command": "setAll", )" +
                arguments + R"(}, {"tick": 2, "command": "spawn", "prefab": "Fish", "entityId": "Late"}]})");
}

std::string agent_field(const World& world, const std::string& id, const std::string& field) {
    return to_json(or_throw(world.get(entity(world, id), "Agent", field)));
}

constexpr const char* speed_up = R"("group": "Fish", "component": "Agent", "field": "minSpeed", "value": 1)";

TEST(SetAll, IsTheSameCommandFromCpp) {
    const Value written = or_throw(from_json(std::string(R"({"command": "setAll", )") + speed_up + "}"));
    EXPECT_EQ(Command::set_all("Fish", "Agent", "minSpeed", 1).record(), written);
}

TEST(SetAll, EditsTheCopiesAndThePrefabAndNothingElse) {
    World world = school_with(speed_up);
    or_throw(world.step());
    EXPECT_TRUE(world.warnings().empty());
    or_throw(world.step());
    for (const char* id : {"Fish#0", "Fish#1", "Fish#2", "Fish#7", "Late"}) {
        EXPECT_EQ(agent_field(world, id, "minSpeed"), "1") << id;
    }
    EXPECT_EQ(agent_field(world, "Fish#7", "maxSpeed"), "2");
    EXPECT_EQ(agent_field(world, "Fisher", "minSpeed"), "0");
    EXPECT_FALSE(world.get(entity(world, "Fish#8"), "Agent"));
}

TEST(SetAll, ChangesNobodyIfItCannotChangeAll) {
    const std::pair<std::string, std::string> cases[] = {
        {R"("group": "Fish", "component": "Agent", "field": "minSpeed", "value": 3)", "minSpeed"},
        {R"("group": "Eel", "component": "Agent", "field": "minSpeed", "value": 1)", "no member"},
        {R"("group": "Fish#0", "component": "Agent", "field": "minSpeed", "value": 1)", "must not end"},
    };
    for (const auto& [arguments, cause] : cases) {
        World world = school_with(arguments);
        or_throw(world.step());
        ASSERT_EQ(world.warnings().size(), 1U) << arguments;
        const std::string warning = world.warnings()[0].message();
        EXPECT_NE(warning.find(cause), std::string::npos) << warning;
        EXPECT_EQ(agent_field(world, "Fish#0", "minSpeed"), "0");
    }
}

TEST(SetAll, IsHashedAndSavedWhileItWaits) {
    World world = school_with(speed_up);
    const World other =
        school_with(R"("group": "Eel", "component": "Agent", "field": "minSpeed", "value": 1)");
    EXPECT_NE(world.hash(), other.hash());

    World loaded = std::move(or_throw(load_world(or_throw(save_world(world)))).world);
    EXPECT_EQ(loaded.hash(), world.hash());
    or_throw(loaded.step());
    EXPECT_EQ(agent_field(loaded, "Fish#1", "minSpeed"), "1");
}

}  // namespace
}  // namespace veer::test
