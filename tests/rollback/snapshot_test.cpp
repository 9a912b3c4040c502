#include "rollback/worlds.hpp"
#include "simd/checksum.hpp"
#include "support/allocations.hpp"
#include "veer/rollback.hpp"

namespace veer::test {
namespace {

TEST(Snapshot, BringsBackHandlesEditsAndTheTimelineAtAnyAlignment) {
    World unbroken = menagerie();
    step(unbroken, 60);
    for (std::size_t offset = 0; offset < 9; ++offset) {
        World world = menagerie();
        step(world, 10);
        const Entity fish = world.find("Fish#0").value();
        Bytes buffer(world.snapshot_size() + 20);
        const std::span<std::byte> place = std::span(buffer).subspan(offset);
        EXPECT_EQ(or_throw(world.snapshot(place)), world.snapshot_size());

        step(world, 40);
        const Entity later = or_throw(world.create("Later"));
        ASSERT_FALSE(world.alive(fish));
        ASSERT_TRUE(succeeds(world.restore(place)));
        EXPECT_TRUE(world.alive(fish));
        EXPECT_FALSE(world.alive(later));
        step(world, 50);
        EXPECT_EQ(world.hash(), unbroken.hash());
    }
}

TEST(Snapshot, RestoringClearsWhatTheLastStepReported) {
    World world = menagerie();
    const Bytes snapshot = snapshot_of(world);
    or_throw(world.send(Command::despawn("Nobody")));
    step(world, 1);
    const Entity fish = world.find("Fish#0").value();
    ASSERT_TRUE(!world.events().empty() && !world.warnings().empty() && world.steering(fish));
    or_throw(world.restore(snapshot));
    EXPECT_TRUE(world.events().empty());
    EXPECT_TRUE(world.warnings().empty());
    EXPECT_FALSE(world.steering(fish));
}

TEST(Snapshot, EveryTruncationAndEveryChangedByteIsRefusedAndChangesNothing) {
    Bytes snapshot = snapshot_of(menagerie());
    World world = school(3);
    const Bytes before = snapshot_of(world);
    for (std::size_t at = 0; at < snapshot.size(); ++at) {
        ASSERT_TRUE(fails_with(world.restore(std::span(snapshot).first(at)), "truncated")) << at;
        const std::byte bit = std::byte{1} << (at % 8);
        snapshot[at] ^= bit;
        ASSERT_FALSE(world.restore(snapshot)) << at;
        snapshot[at] ^= bit;
    }
    snapshot[8] ^= std::byte{1};
    EXPECT_TRUE(fails_with(world.restore(snapshot), "another build"));
    EXPECT_TRUE(fails_with(world.restore(or_throw(save_world(world))), "is no snapshot"));
    EXPECT_EQ(snapshot_of(world), before);
}

// Two such changes cancel in a checksum that only adds words up.
TEST(Snapshot, TwoFlippedTopBitsAreRefusedAtAnyDistance) {
    Bytes snapshot = snapshot_of(school(300));
    World world;
    const auto flip = [&](std::size_t at) { snapshot[at] ^= std::byte{0x80}; };
    for (const std::size_t distance : {8U, 64U, 128U, 256U, 1024U, 16'384U}) {
        ASSERT_LT(2 * distance, snapshot.size());
        for (std::size_t at = 7; at + distance < snapshot.size(); at += 56) {
            flip(at);
            flip(at + distance);
            ASSERT_FALSE(world.restore(snapshot)) << at << " and " << at + distance;
            flip(at);
            flip(at + distance);
        }
    }
    EXPECT_TRUE(succeeds(world.restore(snapshot)));
}

TEST(Snapshot, EveryInstructionSetGivesTheSameChecksum) {
    const Bytes bytes = snapshot_of(school(100));
    for (const Simd simd : {Simd::scalar, best_simd()}) {
        const auto checksum = VEER_KERNEL(simd, checksum);
        EXPECT_EQ(checksum({}, 0), 0x2D06800538D394C2U) << "XXH3 of nothing";
        for (std::size_t size = 1; size < bytes.size(); size = size * 3 / 2 + 1) {
            const auto part = std::span(bytes).subspan(1, size);
            EXPECT_EQ(checksum(part, size), detail::scalar::checksum(part, size)) << size;
        }
    }
}

TEST(Snapshot, ASmallBufferIsRefusedUntouched) {
    const World world = menagerie();
    Bytes buffer(world.snapshot_size() - 1);
    EXPECT_TRUE(fails_with(world.snapshot(buffer), "needs " + std::to_string(world.snapshot_size())));
    EXPECT_EQ(buffer, Bytes(buffer.size()));
}

TEST(Snapshot, TakesUnder200BytesAFishAndAllocatesNothing) {
    World world = school(10'000);
    Bytes buffer(world.snapshot_size());
    EXPECT_LE(buffer.size(), 200U * 10'000);
    const Bytes empty = snapshot_of(World());
    const std::uint64_t hash = world.hash();

    const int before = allocations;
    const bool worked = world.snapshot(buffer) && world.restore(empty) && world.restore(buffer);
    EXPECT_EQ(allocations - before, 0);
    EXPECT_TRUE(worked);
    EXPECT_EQ(world.hash(), hash);
}

Status command(Rollback& rollback, std::uint64_t tick, std::uint32_t player, const Command& one) {
    return rollback.set_commands(tick, player, {&one, 1});
}

/// Such as "3 cancelled A; ".
std::string removals(const Rollback& rollback, const World& world) {
    constexpr std::array words = {" fresh ", " repeated ", " cancelled "};
    std::string text;
    for (const RollbackEvent& report : rollback.events()) {
        text += std::to_string(report.tick) + words.at(static_cast<std::size_t>(report.occurrence)) +
                world.text(std::get<EntityDestroyed>(report.event).entity.id) + "; ";
    }
    return text;
}

TEST(Rollback, LateCommandsInAnyOrderGiveTheHashOfPunctualOnes) {
    const auto input = [](std::uint64_t tick, std::uint32_t player) {
        return Command::set("Shark#1#2", "Agent", "maxSpeed", player == 0 ? 1 + tick % 4 : 9);
    };
    World punctual = menagerie();
    World world = menagerie();
    Rollback rollback = or_throw(Rollback::make(world, 6));
    for (std::uint64_t tick = 1; tick <= 60; ++tick) {
        or_throw(punctual.send(input(tick, 0)));
        if (tick % 2 == 1) or_throw(punctual.send(input(tick, 1)));
        step(punctual, 1);

        if (tick % 2 == 1) or_throw(command(rollback, tick, 1, input(tick, 1)));
        or_throw(rollback.step());
        if (tick % 6 != 0) continue;
        for (std::uint64_t late = tick; late > tick - 6; --late) {
            or_throw(command(rollback, late, 0, input(late, 0)));
        }
        ASSERT_NE(world.hash(), punctual.hash());
        or_throw(rollback.resimulate());
        ASSERT_EQ(told(first_difference(world, punctual)), "equal");
    }
}

TEST(Rollback, TellsFreshRepeatedAndCancelledEventsApart) {
    World world = school(3);
    Rollback rollback = or_throw(Rollback::make(world, 3));
    or_throw(command(rollback, 1, 0, Command::despawn("Fish#0")));
    or_throw(command(rollback, 2, 0, Command::despawn("Fish#1")));
    or_throw(rollback.step());
    EXPECT_EQ(removals(rollback, world), "1 fresh Fish#0; ");
    or_throw(rollback.step());

    or_throw(command(rollback, 1, 0, Command::despawn("Fish#0")));
    or_throw(rollback.resimulate());
    EXPECT_EQ(removals(rollback, world), "") << "a right prediction causes no rewind";

    or_throw(command(rollback, 1, 0, Command::despawn("Fish#2")));
    or_throw(rollback.step());
    EXPECT_EQ(removals(rollback, world), "1 cancelled Fish#0; 1 fresh Fish#2; 2 repeated Fish#1; ");
    or_throw(rollback.step());
    EXPECT_EQ(removals(rollback, world), "") << "a reused frame remembers no events";
}

TEST(Rollback, ALateShotDoesNotMakeOtherShotsFresh) {
    World world;
    or_throw(world.emplace(or_throw(world.create("Monster")), MonsterAI{.shoot_interval = 0.05}));
    or_throw(world.emplace(or_throw(world.create("Ship")), Weapon{}));
    Rollback rollback = or_throw(Rollback::make(world, 10));
    for (int tick = 0; tick < 8; ++tick) {
        or_throw(rollback.step());
    }
    const Command fire(Value::Members{{"command", "fire"}, {"entityId", "Ship"}});
    or_throw(rollback.set_commands(2, 0, {&fire, 1}));
    or_throw(rollback.resimulate());
    std::vector<Occurrence> shots;
    for (const RollbackEvent& report : rollback.events()) {
        shots.push_back(report.occurrence);
    }
    EXPECT_EQ(shots, (std::vector{Occurrence::fresh, Occurrence::repeated, Occurrence::repeated}));
}

TEST(Rollback, MinusZeroIsACorrectionOfZero) {
    World world = school(1);
    Rollback rollback = or_throw(Rollback::make(world, 2));
    or_throw(command(rollback, 1, 0, Command::set("Fish#0", "Transform", "position", Vec3{1, 0, 1})));
    or_throw(rollback.step());
    or_throw(command(rollback, 1, 0, Command::set("Fish#0", "Transform", "position", Vec3{1, -0.0F, 1})));
    or_throw(rollback.resimulate());
    EXPECT_TRUE(std::signbit(world.positions()[0].y));
}

TEST(Rollback, KeepsItsWindowAndRefusesTheRest) {
    World world = school(2);
    EXPECT_TRUE(fails_with(Rollback::make(world, 0), "ticks"));
    Rollback rollback = or_throw(Rollback::make(world, 4));
    std::vector<std::uint64_t> hashes = {world.hash()};
    for (int tick = 1; tick <= 10; ++tick) {
        or_throw(rollback.step());
        hashes.push_back(world.hash());
    }
    EXPECT_EQ(rollback.oldest_tick(), 7U);
    for (std::uint64_t tick = 6; tick < 10; ++tick) {
        World spare;
        or_throw(spare.restore(or_throw(rollback.snapshot(tick))));
        EXPECT_EQ(spare.hash(), hashes[tick]);
    }
    EXPECT_FALSE(rollback.snapshot(5));
    EXPECT_FALSE(rollback.snapshot(10));
    EXPECT_TRUE(fails_with(command(rollback, 6, 0, Command::despawn("Fish#0")), "oldest is 7"));
    EXPECT_TRUE(
        fails_with(command(rollback, 7, 0, Command::set("Fish#0", "Agent", "maxSpeed", -1)), "maxSpeed"));

    or_throw(command(rollback, 7, 0, Command::despawn("Nobody")));
    EXPECT_TRUE(fails_with(rollback.snapshot(7), "resimulate"));
    or_throw(rollback.resimulate());
    EXPECT_EQ(rollback.warnings().size(), 1U);
    EXPECT_EQ(world.hash(), hashes[10]);

    step(world, 1);
    EXPECT_TRUE(fails_with(rollback.step(), "other than by this Rollback"));
}

TEST(Difference, NamesTheFirstEntityAndItsInnermostField) {
    const auto after = [](auto change) {
        World changed = menagerie();
        change(changed);
        return told(first_difference(menagerie(), changed));
    };
    const auto gun = [](const World& world) { return world.find("Gun").value(); };
    EXPECT_EQ(after([](World&) {}), "equal");
    EXPECT_EQ(after([&](World& world) { or_throw(world.set(gun(world), "MonsterAI", "missile.speed", 31)); }),
              "Gun MonsterAI.missile.speed 30 31");
    EXPECT_EQ(after([&](World& world) {
                  or_throw(world.remove<Collider>(world.find("Rock").value()));
                  or_throw(world.set_position(gun(world), {1, 2, 3}));
              }),
              "Gun Transform.position [9,0,9] [1,2,3]");
    EXPECT_EQ(after([](World& world) { or_throw(world.remove<Collider>(world.find("Rock").value())); }),
              "Rock Collider \"present\" null");
    EXPECT_EQ(after([](World& world) { or_throw(world.create("New")); }), "New id null \"New\"");
    EXPECT_EQ(after([](World& world) { or_throw(world.destroy(or_throw(world.create("New")))); }),
              "free slot 1 generation 2 4");
    EXPECT_EQ(after([](World& world) {
                  or_throw(world.set(world.find_prefab("fish").value(), "Agent", "maxSpeed", 6));
              }),
              "fish Agent.maxSpeed 5 6");
    EXPECT_EQ(after([](World& world) { or_throw(world.schedule(99, Command::despawn("Gun"))); }),
              R"( timeline null {"tick":99,"command":"despawn","entityId":"Gun"})");
    EXPECT_EQ(told(first_difference(make_world(Space::xz, 60, 1), make_world(Space::xz, 60, 2))),
              " settings.seed 1 2");
}

TEST(SyncTest, FindsAHostCastThatHasAMemory) {
    World world;
    add(world, "Still", {}, Agent{});
    add(world, "Runner", {50, 0, 0}, Agent{.velocity = {1, 0, 0}}, ObstacleRepulsion{});
    struct Door {
        Entity runner;
        bool is_armed = false;
    } door{world.find("Runner").value()};
    const auto cast = [](void* context, const CastRequest& /*request*/,
                         Entity caster) -> std::optional<CastHit> {
        auto& state = *static_cast<Door*>(context);
        if (caster != state.runner || !std::exchange(state.is_armed, false)) return std::nullopt;
        return CastHit{.distance = 1, .normal = {-1, 0, 0}};
    };
    world.set_host_cast({cast, &door});

    SyncTest test;
    for (int tick = 1; tick < 5; ++tick) {
        ASSERT_EQ(told(or_throw(test.step(world))), "equal");
    }
    door.is_armed = true;
    EXPECT_TRUE(told(or_throw(test.step(world))).starts_with("Runner Transform.position"));
    EXPECT_EQ(world.tick(), 5U);
}

}  // namespace
}  // namespace veer::test
