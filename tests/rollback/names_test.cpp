// The texts of ids, tags and prefab names take room only while something refers to them.

#include "rollback/worlds.hpp"
#include "veer/rollback.hpp"
#include "world/access.hpp"

namespace veer::test {
namespace {

/// Several times what a world remembers of the names that it has dropped.
constexpr int many = 3000;

std::string numbered(const char* stem, int number) {
    return stem + std::to_string(number);
}

void churn(World& world) {
    for (int number = 0; number < many; ++number) {
        or_throw(world.destroy(or_throw(world.create(numbered("Bullet", number)))));
    }
}

TEST(Names, AnEmptiedWorldIsAsSmallAsIfOneNameHadBeenUsed) {
    const auto emptied = [](bool names_differ) {
        World world;
        for (int round = 0; round < many; ++round) {
            const int number = names_differ ? round : 0;
            const Entity prefab = or_throw(world.create_prefab(numbered("kind", number)));
            const Entity entity = or_throw(world.spawn(prefab, numbered("Bullet", number)));
            or_throw(world.add_tag(entity, numbered("volley", number)));
            or_throw(world.destroy(prefab));
            or_throw(world.destroy(entity));
        }
        return world;
    };
    const World varied = emptied(true);
    const World plain = emptied(false);
    EXPECT_EQ(varied.hash(), plain.hash());
    EXPECT_EQ(or_throw(save_world(varied)), or_throw(save_world(plain)));
    EXPECT_EQ(varied.snapshot_size(), plain.snapshot_size());
    EXPECT_LT(varied.snapshot_size(), World().snapshot_size() + 1000);
}

TEST(Names, NoWayOfLettingGoOfOneMakesAWorldGrow) {
    using Use = void (*)(World&, Entity, const std::string&);
    const Use uses[] = {
        [](World& world, Entity, const std::string& name) {
            or_throw(world.destroy(or_throw(world.create(name))));
        },
        [](World& world, Entity fish, const std::string& name) {
            or_throw(world.add_tag(fish, name));
            or_throw(world.remove_tag(fish, name));
        },
        [](World& world, Entity fish, const std::string& name) {
            or_throw(world.set(fish, "Seek", "target", name));
        },
        [](World& world, Entity, const std::string& name) {
            or_throw(world.send(Command::spawn(name, "fish", Vec3{})));
            or_throw(world.send(Command::despawn(name)));
            or_throw(world.step());
        },
    };
    for (const Use use : uses) {
        World world = school(5);
        const Entity fish = world.find("Fish#0").value();
        or_throw(world.emplace<Seek>(fish));
        const std::size_t before = world.snapshot_size();
        for (int number = 0; number < many; ++number) {
            use(world, fish, numbered("Name", number));
            ASSERT_LT(world.snapshot_size(), before + 4000) << "use " << &use - uses << ", round " << number;
        }
    }
}

TEST(Names, WhateverIsReferredToKeepsItsText) {
    World world = menagerie();
    const Entity shark = world.find("Shark#1#2").value();
    or_throw(world.set(shark, "Seek", "target", "Unborn"));
    or_throw(world.schedule(50, Command::set("Gun", "MonsterAI", "target", "Patched")));
    const Entity dead = or_throw(world.create("Dead"));
    or_throw(world.emplace<PredatorFlee>(shark, {.predators = {{"Dead"}}}));
    or_throw(world.destroy(dead));
    churn(world);

    for (const World& each : {copy_of(world), reloaded(world), std::move(world)}) {
        for (const char* name : {"Shark#1#2", "fish", "small", "Unborn", "Patched", "Dead", "Late"}) {
            EXPECT_EQ(each.text(name), name);
        }
        EXPECT_EQ(each.text("Gone").front(), '?');
    }
}

TEST(Names, AnEventKeepsItsIdsUntilTheNextStep) {
    World world;
    or_throw(world.create("Victim"));
    or_throw(world.send(Command::despawn("Victim")));
    step(world, 1);
    churn(world);
    EXPECT_EQ(world.text(events_of<EntityDestroyed>(world).at(0).entity.id), "Victim");
}

TEST(Names, ThoseLatelyDroppedCanStillBeReadAndStored) {
    World world;
    or_throw(world.create("Victim"));
    or_throw(world.send(Command::despawn("Victim")));
    step(world, 1);
    const Event kept = world.events()[0];
    step(world, 2);
    ASSERT_EQ(copy_of(world).text("Victim").front(), '?');
    EXPECT_EQ(world.text("Victim#4"), "Victim#4");
    EXPECT_NE(to_json(world.describe(kept)).find("\"Victim\""), std::string::npos);

    add(world, "Hunter", {}, Seek{.target = "Victim"});
    churn(world);
    EXPECT_EQ(world.text("Victim"), "Victim");
}

TEST(Names, ACancelledEventKeepsAnIdThatTheRewoundWorldNeverKnew) {
    World world = school(1);
    Rollback rollback = or_throw(Rollback::make(world, 4));
    const Command brief_life[] = {Command::spawn("Ghost", "fish", Vec3{}), Command::despawn("Ghost")};
    or_throw(rollback.set_commands(1, 0, brief_life));
    or_throw(rollback.step());
    or_throw(rollback.set_commands(1, 0, {}));
    or_throw(rollback.resimulate());
    ASSERT_EQ(rollback.events().back().occurrence, Occurrence::cancelled);
    EXPECT_EQ(world.text(std::get<EntityDestroyed>(rollback.events().back().event).entity.id), "Ghost");
}

TEST(Names, NoneIsDroppedWithinAStep) {
    World world;
    const Entity entity = or_throw(world.create("Victim"));
    detail::Simulation& simulation = detail::WorldAccess::of(world);
    simulation.stepped = &world;
    or_throw(world.destroy(entity));
    simulation.stepped = nullptr;
    EXPECT_EQ(simulation.names.stem_count(), 1U);
    step(world, 1);
    EXPECT_EQ(simulation.names.stem_count(), 0U);
}

}  // namespace
}  // namespace veer::test
