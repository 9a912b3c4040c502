#include "math/vector.hpp"

#include <algorithm>
#include "scene/scenes.hpp"
#include "support/result.hpp"
#include "veer/components.hpp"

namespace veer::test {
namespace {

using detail::distance;

std::string_view text_of(std::string_view name) {
    return find_builtin_scene(name)->text;
}

/// Runs the scene for as long as it asks, and calls `watch(world)` after each step.
template <class Watch>
void play(std::string_view text, Watch watch, const SceneOptions& options = {}) {
    Scene scene = load_scene(text, options);
    ASSERT_EQ(messages(scene), "");
    World& world = *scene.world;
    while (static_cast<double>(world.tick()) < scene.seconds.value_or(20) * world.settings().tick_rate) {
        ASSERT_TRUE(succeeds(world.step()));
        ASSERT_TRUE(world.warnings().empty());
        watch(world);
    }
}

void expect_only_right_goals(std::string_view text) {
    std::vector<std::string> goals;
    play(text, [&](const World& world) {
        for (const Event& event : world.events()) {
            const auto* scored = std::get_if<GoalScored>(&event);
            if (scored == nullptr) continue;
            goals.push_back(world.text(scored->last_touched_by.id) + " in " + world.text(scored->goal.id));
        }
    });
    EXPECT_FALSE(goals.empty());
    EXPECT_EQ(goals, std::vector<std::string>(goals.size(), "Striker in GoalRight"));
}

TEST(Builtin, TheHordeReachesItsHeroAndBothBombsTakeSomeOfIt) {
    int contacts = 0;
    std::size_t before = 0;
    play(text_of("horde"), [&](const World& world) {
        contacts += static_cast<int>(std::ranges::count(world.events(), "contact.began", event_name));
        if (world.tick() == 450 || world.tick() == 780) {
            EXPECT_LT(world.size() + 10, before);
        }
        before = world.size();
        ASSERT_TRUE(world.find("Hero"));
    });
    EXPECT_GT(contacts, 20);
}

TEST(Builtin, EverySceneLoadsCleanlyAndIsDescribed) {
    EXPECT_GE(builtin_scenes().size(), 4U);
    for (const BuiltinScene& builtin : builtin_scenes()) {
        const Scene scene = load_scene(builtin.text, {.file = std::string(builtin.name)});
        EXPECT_EQ(messages(scene), "");
        EXPECT_NE(builtin.description, "") << builtin.name;
        EXPECT_EQ(builtin.description, scene.description);
    }
    EXPECT_TRUE(fails_with(find_builtin_scene("shool"), "did you mean \"school\"?"));
}

TEST(Builtin, PatrolGoesRoundBothTowersAndOnlyTheCourierArrives) {
    std::vector<std::string> arrivals;
    bool was_east = false;
    bool came_back = false;
    play(text_of("patrol"), [&](const World& world) {
        const float across = world.position(*world.find("Guard"))->x;
        was_east = was_east || across > 15;
        came_back = came_back || (was_east && across < -15);
        for (const Event& event : world.events()) {
            if (const auto* arrived = std::get_if<AgentArrived>(&event))
                arrivals.push_back(world.text(arrived->entity.id));
        }
    });
    EXPECT_TRUE(came_back);
    EXPECT_EQ(arrivals, std::vector<std::string>{"Courier"});
}

TEST(Builtin, EveryUnitOfTheMazeGetsPastItsWalls) {
    World world = load_scene(text_of("maze")).world.value();
    while (static_cast<double>(world.tick()) < 50 * world.settings().tick_rate) {
        ASSERT_TRUE(succeeds(world.step()));
    }
    int beyond_the_gate = 0;
    for (const Entity unit : world.view<FollowFlowField>()) {
        beyond_the_gate += world.position(unit)->x > 32 ? 1 : 0;
    }
    EXPECT_EQ(beyond_the_gate, 1200);
}

TEST(Builtin, EveryoneInACrowdArrivesOnce) {
    for (const auto& [name, count] :
         {std::pair{"circle", 100}, {"doorway", 100}, {"army", 5000}, {"siege", 100}}) {
        int arrivals = 0;
        play(text_of(name), [&](const World& world) {
            for (const Event& event : world.events()) {
                arrivals += std::holds_alternative<AgentArrived>(event) ? 1 : 0;
            }
        });
        EXPECT_EQ(arrivals, count) << name;
    }
}

TEST(Builtin, PatternsPlaceCopiesAndGiveThemTargets) {
    const Scene ring = load_scene(text_of("circle"), {});
    const Entity quarter = *ring.world->find("Walker#25");
    EXPECT_LT(distance(*ring.world->position(quarter), {0, 0, 30}), 1e-5);
    EXPECT_LT(distance(ring.world->get<Arrive>(quarter)->target.point(), {0, 0, -30}), 1e-5);

    const Scene lattice = load_scene(text_of("army"), {});
    const Entity second_row = *lattice.world->find("Red#125");
    EXPECT_EQ(*lattice.world->position(second_row), (Vec3{-186, 0, -65.5F}));
    EXPECT_EQ(lattice.world->get<Arrive>(second_row)->target.point(), (Vec3{-186, 0, 14.5F}));

    const Scene wrong = load_scene(R"({"A": {"scatter": {"count": 2, "pattern": "lattice"}}})", {});
    EXPECT_NE(messages(wrong).find("needs a region of type"), std::string::npos);
}

TEST(Builtin, PitchScoresInTheRightGoal) {
    expect_only_right_goals(text_of("pitch"));
}

TEST(Builtin, ABabylonStrikerScoresInTheRightGoal) {
    expect_only_right_goals(R"({
  "Striker": {
    "tags": ["ai"],
    "components": {
      "MeshPrimitive": { "primitive": "capsule", "radius": 0.5, "height": 1.6, "position": [-6, 0.8, 0] },
      "AIGoalSeek": {
        "ballEntity": "Ball",
        "targetGoals": [{ "entityId": "GoalRight", "priority": 1 }],
        "avoidGoals": ["GoalLeft"],
        "speed": 3
      }
    }
  },
  "Ball": {"components": {"MeshPrimitive": {"primitive": "sphere", "position": [0, 0.5, 0]}, "Ball": {}}},
  "GoalRight": {"components": {"MeshPrimitive": {"depth": 4, "position": [12, 0.5, 0]}, "Goal": {}}},
  "GoalLeft": {"components": {"MeshPrimitive": {"depth": 4, "position": [-12, 0.5, 0]}, "Goal": {}}}
})");
}

TEST(Builtin, ChaseHunterReachesThePreyAndTheHoundDoesNot) {
    float hunter = 1e9F;
    float hound = 1e9F;
    play(text_of("chase"), [&](const World& world) {
        hunter = std::min(hunter, distance(position(world, "Hunter"), position(world, "Prey")));
        hound = std::min(hound, distance(position(world, "Hound"), position(world, "Prey")));
    });
    EXPECT_LT(hunter, 0.5F);
    EXPECT_GT(hound, 3);
}

/// Looks at every tenth tick, since the test is not optimised.
struct SchoolWatch {
    void operator()(const World& world) {
        if (world.tick() % 10 != 1) return;
        std::vector<Vec3> rocks;
        for (const Entity rock : world.view<Collider>()) {
            rocks.push_back(*world.position(rock));
        }
        const Vec3 sharks[] = {position(world, "Shark#0"), position(world, "Shark#1"),
                               position(world, "Shark#2"), position(world, "Shark#3")};
        for (const Entity fish : world.view<PredatorFlee>()) {
            const Vec3 place = *world.position(fish);
            for (const Vec3 rock : rocks) {
                nearest_rock = std::min(nearest_rock, distance(place, rock));
            }
            for (const Vec3 shark : sharks) {
                close_calls += distance(place, shark) < 3 ? 1 : 0;
            }
        }
    }

    float nearest_rock = 1e9F;
    int close_calls = 0;
};

TEST(Builtin, SchoolStaysOutOfRocksAndAvoidsSharks) {
    SchoolWatch wary;
    SchoolWatch careless;
    play(text_of("school"), std::ref(wary));
    play(text_of("school"), std::ref(careless), {.overrides = {"Fish.PredatorFlee.enabled=false"}});
    EXPECT_GT(wary.nearest_rock, 3) << "a rock's radius";
    EXPECT_LT(wary.nearest_rock, 5) << "the school passes the rocks";
    EXPECT_GT(careless.close_calls, 200);
    EXPECT_LT(wary.close_calls * 10, careless.close_calls);
}

TEST(Schema, CarriesWhatASliderNeeds) {
    const Value schema = *scene_schema();
    const Value* part = &schema;
    for (const char* key :
         {"definitions", "components", "properties", "Agent", "properties", "responseTime"}) {
        part = part->find(key);
        ASSERT_NE(part, nullptr) << key;
    }
    for (const char* key : {"description", "maximum", "default", "$comment"}) {
        ASSERT_NE(part->find(key), nullptr) << key;
    }
    EXPECT_EQ(to_json(*part->find("default")), "0.1");
    EXPECT_TRUE(part->find("$comment")->text()->starts_with("unit: s"));
}

}  // namespace
}  // namespace veer::test
