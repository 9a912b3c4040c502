#include <cstdio>
#include <limits>

#include "rollback/worlds.hpp"
#include "scene/save/envelope.hpp"
#include "veer/recording.hpp"
#include "veer/version.hpp"
#include "world/access.hpp"

namespace veer::test {
namespace {

using detail::Envelope;

/// The file with other content and a checksum that fits it.
template <class Change>
Bytes forged(const Bytes& file, Change change) {
    Envelope envelope = or_throw(detail::unseal(file, stored_kind(file)));
    Bytes content(envelope.content.begin(), envelope.content.end());
    change(content);
    envelope.content = content;
    return detail::seal(envelope);
}

Bytes with_text_replaced(const Bytes& file, std::string_view old_text, std::string_view new_text) {
    return forged(file, [&](Bytes& content) {
        std::string text(reinterpret_cast<const char*>(content.data()), content.size());
        text.replace(text.find(old_text), old_text.size(), new_text);
        const auto bytes = std::as_bytes(std::span(text));
        content.assign(bytes.begin(), bytes.end());
    });
}

/// Records `ticks` steps, and calls `before_step(recorder)` before each.
template <class BeforeStep>
Bytes record(World& world, int ticks, BeforeStep before_step, RecorderOptions options = {}) {
    Recorder recorder = or_throw(Recorder::start(world, options));
    for (; ticks > 0; --ticks) {
        before_step(recorder);
        step(world, 1);
        or_throw(recorder.after_step(world));
    }
    return or_throw(recorder.bytes(world));
}

Bytes menagerie_recording(World& world, int ticks) {
    return record(world, ticks, [&](Recorder& recorder) {
        if (world.tick() != 1) return;
        or_throw(recorder.send(world, Command::set("Shark#1#2", "Agent", "maxSpeed", 2.5)));
        or_throw(recorder.schedule(world, 3, Command::despawn("Rock")));
        EXPECT_FALSE(recorder.send(world, Command::set("Gun", "Agent", "noSuchField", 1)));
    });
}

std::optional<Desync> play(Replay& replay) {
    while (replay.world().tick() < replay.last_tick()) {
        if (std::optional<Desync> desync = or_throw(replay.step())) return desync;
    }
    return std::nullopt;
}

TEST(Save, ContinuesAtEveryTickAndSavesAgainToTheSameBytes) {
    World unbroken = menagerie();
    World world = menagerie();
    for (int tick = 0; tick < 50; ++tick) {
        const Bytes save = or_throw(save_world(world));
        world = or_throw(load_world(save)).world;
        ASSERT_EQ(or_throw(save_world(world)), save);
        step(world, 1);
        step(unbroken, 1);
        ASSERT_EQ(world.hash(), unbroken.hash()) << told(first_difference(world, unbroken));
    }
    EXPECT_EQ(or_throw(world.create()), or_throw(unbroken.create()));
    EXPECT_EQ(world.hash(), unbroken.hash());
}

TEST(Save, KeepsCommandsThatWouldNoLongerBeAccepted) {
    World world = menagerie();
    or_throw(world.send(Command::despawn("")));
    or_throw(world.destroy(world.find_prefab("fish").value()));
    EXPECT_EQ(reloaded(world).hash(), world.hash());
}

TEST(Save, StoresASharedRowOnce) {
    World world = school(1);
    const Entity fish = world.find_prefab("fish").value();
    or_throw(world.emplace<PredatorFlee>(fish, {.predators = std::vector<Predator>(100, {"Shark"})}));
    for (int count = 0; count < 2000; ++count) {
        or_throw(world.spawn(fish));
    }
    EXPECT_LT(or_throw(save_world(world)).size(), 100U * 2000);
    EXPECT_LT(reloaded(world).snapshot_size(), 200U * 2000);
}

TEST(Save, EveryTruncationAndEveryChangedByteIsRefused) {
    Bytes save = or_throw(save_world(menagerie()));
    for (std::size_t at = 0; at < save.size(); ++at) {
        ASSERT_TRUE(
            fails_with(load_world(std::span(save).first(at)), at < 8 ? "does not begin" : "truncated"));
        save[at] ^= std::byte{4};
        ASSERT_EQ(load_world(save).error().code(), ErrorCode::corrupt_data) << at;
        save[at] ^= std::byte{4};
    }
}

TEST(Save, NamesWhatOnlyANewerReleaseKnows) {
    const Bytes save = or_throw(save_world(menagerie()));
    EXPECT_TRUE(
        fails_with(load_world(with_text_replaced(save, "Collider", "Hologram")), "component \"Hologram\""));
    EXPECT_TRUE(
        fails_with(load_world(with_text_replaced(save, "minSpeed", "topSpeed")), "field \"Agent.topSpeed\""));
    EXPECT_TRUE(fails_with(load_world(with_text_replaced(save, "wrap", "warp")), "choice for \"mode\""));
    EXPECT_TRUE(load_world(with_text_replaced(save, "capsule", "pyramid"))) << "no entity uses that choice";
}

TEST(Save, AFieldThatItLacksTakesItsDefault) {
    World world;
    add(world, "Rock", {}, Collider{.enabled = false});
    using namespace std::string_view_literals;
    // One field and its table entry, then one user in slot 0 with a new row; the same with no field.
    const Bytes older = with_text_replaced(or_throw(save_world(world)),
                                           "Collider\1\7enabled\4bool\0\1\0\0\0"sv, "Collider\0\1\0\0"sv);
    const World loaded = or_throw(load_world(older)).world;
    EXPECT_TRUE(loaded.get<Collider>(loaded.find("Rock").value()).value().enabled);
}

TEST(Save, RefusesAStateThatNoWorldCanHave) {
    const auto refusal = [](auto spoil) {
        World world = menagerie();
        spoil(detail::WorldAccess::of(world).entities);
        const Result<LoadedWorld> loaded = load_world(or_throw(save_world(world)));
        return std::string(loaded ? "loaded" : loaded.error().cause());
    };
    using detail::Storage;
    EXPECT_EQ(
        refusal([](Storage& all) { all.positions.edit(0).x = std::numeric_limits<float>::quiet_NaN(); }),
        "has a bad value in Shark#1#2: position: must be a finite number");
    EXPECT_NE(refusal([](Storage& all) { all.forwards.edit(0) = {}; }).find("forward"), std::string::npos);
    EXPECT_NE(refusal([](Storage& all) { all.velocities.edit(0).y = 1; }).find("plane"), std::string::npos);
    EXPECT_NE(refusal([](Storage& all) {
                  all.find_to_write<MonsterAI>(3)->missile.direction = {};
              }).find("missile.direction"),
              std::string::npos);
    EXPECT_NE(refusal([](Storage& all) { all.pool(detail::id_of<Wander>).erase(2); }).find("state of Wander"),
              std::string::npos);
    EXPECT_NE(refusal([](Storage& all) { all.revive(1, 3, "Gun"); }).find("twice"), std::string::npos);
}

bool is_finite(const World& world) {
    const auto all_finite = [](std::span<const Vec3> column) {
        return std::all_of(column.begin(), column.end(),
                           [](Vec3 vector) { return std::isfinite(norm(vector)); });
    };
    return all_finite(world.positions()) && all_finite(world.velocities()) && all_finite(world.forwards());
}

TEST(Save, AForgedOneIsRefusedOrRunsSoundly) {
    World world = menagerie();
    step(world, 12);
    const Bytes save = or_throw(save_world(world));
    int accepted = 0;
    for (std::size_t at = 0; at + 32 < save.size(); ++at) {
        for (const std::byte value : {std::byte{0}, std::byte{1}, std::byte{0x4E}, std::byte{0xFF}}) {
            Result<LoadedWorld> loaded =
                load_world(forged(save, [&](Bytes& content) { content[at] = value; }));
            if (!loaded) continue;
            ++accepted;
            step(loaded->world, 2);
            ASSERT_TRUE(is_finite(loaded->world)) << at;
            ASSERT_TRUE(succeeds(load_world(or_throw(save_world(loaded->world))))) << at;
        }
    }
    EXPECT_GT(accepted, 100);
}

TEST(Recording, ReplaysTheHostsCommands) {
    World world = menagerie();
    Replay replay = or_throw(Replay::open(menagerie_recording(world, 50)));
    EXPECT_TRUE(replay.hashes_apply());
    EXPECT_FALSE(play(replay));
    EXPECT_EQ(replay.world().hash(), world.hash());
    EXPECT_FALSE(replay.world().find("Rock"));
    EXPECT_TRUE(fails_with(replay.step(), "no more ticks"));
}

TEST(Recording, KeepsACommandSentAfterTheLastStepAndNoticesAMissedStep) {
    World world = school(2);
    Recorder recorder = or_throw(Recorder::start(world));
    step(world, 1);
    EXPECT_TRUE(fails_with(recorder.bytes(world), "after_step()"));
    or_throw(recorder.after_step(world));
    or_throw(recorder.send(world, Command::despawn("Fish#0")));
    Replay replay = or_throw(Replay::open(or_throw(recorder.bytes(world))));
    EXPECT_FALSE(play(replay));
    EXPECT_EQ(replay.world().hash(), world.hash());
}

/// The recording of a host that edits some fish before tick 5 without telling the recorder.
Bytes careless_recording(const std::vector<std::string>& ids) {
    World world = school(300);
    return record(world, 8, [&](Recorder& /*recorder*/) {
        if (world.tick() != 4) return;
        for (const std::string& id : ids) {
            or_throw(world.set(world.find(id).value(), "Cohesion", "radius", 4));
        }
    });
}

std::string desync_of(const std::vector<std::string>& edited) {
    Replay replay = or_throw(Replay::open(careless_recording(edited)));
    const Desync desync = play(replay).value();
    return std::to_string(desync.tick) + " " + desync.entity + (desync.is_certain ? " " : "? ") +
           desync.field;
}

TEST(Recording, NamesTheTickEntityAndFieldOfADesync) {
    for (const std::string id : {"Fish#0", "Fish#63", "Fish#64", "Fish#127", "Fish#128", "Fish#299"}) {
        EXPECT_EQ(desync_of({id}), "5 " + id + " Cohesion.radius");
    }
    EXPECT_EQ(desync_of({"Fish#9", "Fish#3", "Fish#200"}), "5 Fish#3 Cohesion.radius");
    EXPECT_EQ(desync_of({"Fish#70", "Fish#129"}), "5 Fish#65? Cohesion.radius");
}

TEST(Recording, FromAnotherSimulationVersionPlaysUnverified) {
    const Bytes file = careless_recording({"Fish#1"});
    Envelope envelope = or_throw(detail::unseal(file, StoredKind::recording));
    envelope.simulation = simulation_version + 1;
    Replay replay = or_throw(Replay::open(detail::seal(envelope)));
    EXPECT_FALSE(replay.hashes_apply());
    EXPECT_FALSE(play(replay));
    EXPECT_EQ(replay.world().tick(), 8U);
}

TEST(Recording, AForgedOneIsRefusedOrPlays) {
    World world = menagerie();
    const std::size_t start = or_throw(save_world(world)).size();
    const Bytes file = menagerie_recording(world, 3);
    int accepted = 0;
    for (std::size_t at = start; at + 32 < file.size(); ++at) {
        for (const std::byte value : {std::byte{0}, std::byte{1}, std::byte{0xFF}}) {
            Result<Replay> replay = Replay::open(forged(file, [&](Bytes& content) { content[at] = value; }));
            if (!replay) continue;
            ++accepted;
            play(*replay);
            ASSERT_TRUE(is_finite(replay->world())) << at;
        }
    }
    EXPECT_GT(accepted, 100);
}

// The samples are menagerie() as each format version stored it. They are never written again.

Bytes sample(const std::string& name) {
    Bytes bytes(1U << 16U);
    std::FILE* file = std::fopen((VEER_SAMPLES "/" + name).c_str(), "rb");
    if (file == nullptr) throw std::runtime_error("there is no sample " + name);
    bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file));
    std::fclose(file);
    return bytes;
}

void expect_menagerie(World& world) {
    const auto field = [&](const char* id, const char* component, const char* name) {
        return to_json(or_throw(world.get(world.find(id).value(), component, name)));
    };
    EXPECT_EQ(world.settings().tick_rate, 50);
    EXPECT_EQ(world.settings().seed, 77U);
    EXPECT_EQ(world.find("Shark#1#2"), (Entity{0, 3}));
    EXPECT_EQ(world.id({0, 3}), "Shark#1#2");
    EXPECT_EQ(world.position({0, 3}), (Vec3{1, 2, 0}));
    EXPECT_TRUE(std::signbit(world.positions()[0].z));
    EXPECT_EQ(world.forward({0, 3}), (Vec3{0, 0, 1}));
    EXPECT_EQ(field("Shark#1#2", "Agent", "maxTurnRate"), "2");
    EXPECT_EQ(field("Shark#1#2", "Seek", "target"), "[4,0,5]");
    EXPECT_EQ(field("Shark#1#2", "Boundary", "mode"), "\"wrap\"");
    EXPECT_EQ(field("Rock", "MeshPrimitive", "color"), "\"#010203\"");
    EXPECT_EQ(field("Gun", "MonsterAI", "shootInterval"), "0.1");
    const Entity fish = world.find("Fish#0").value();
    EXPECT_EQ(world.tags(fish), std::vector<std::string>{"small"});
    EXPECT_EQ(world.get<PredatorFlee>(fish)->predators[0].entity_id, EntityRef(Entity{0, 3}));
    EXPECT_EQ(world.get<PredatorFlee>(fish)->predators[1].entity_id, EntityRef("Unheard"));

    const Entity next = or_throw(world.create());
    EXPECT_EQ(next, (Entity{1, 3}));
    EXPECT_EQ(world.id(next), "#1");
    step(world, 40);
    EXPECT_EQ(field("Gun", "MonsterAI", "missile.speed"), "12.5");
    EXPECT_EQ(field("Late", "Wander", "circleRadius"), "0.25");
    EXPECT_FALSE(world.alive(fish));
}

TEST(Save, ThatWasTakenForTextSaysSo) {
    const Bytes whole = or_throw(save_world(menagerie()));
    Bytes with_return = whole;
    with_return.insert(with_return.begin() + 40, std::byte{'\r'});
    EXPECT_TRUE(fails_with(load_world(with_return), "as binary"));
    Bytes from_latin_1 = whole;
    from_latin_1.insert(from_latin_1.begin(), std::byte{0xC2});
    EXPECT_TRUE(fails_with(load_world(from_latin_1), "another encoding"));
}

TEST(Save, KeepsAPendingResetOfARecord) {
    World world;
    or_throw(world.emplace(or_throw(world.create("A")), MonsterAI{.missile = {.speed = 9}}));
    or_throw(world.schedule(5, Command::set("A", "MonsterAI", "missile", {})));
    World loaded = or_throw(load_world(or_throw(save_world(world)))).world;
    EXPECT_EQ(loaded.hash(), world.hash());
    step(loaded, 5);
    EXPECT_EQ(loaded.get<MonsterAI>(*loaded.find("A"))->missile.speed, 200);
}

TEST(Samples, OfEveryFormatVersionStillOpen) {
    for (std::uint32_t version = 1; version <= detail::format_version; ++version) {
        const std::string stem = "format" + std::to_string(version);
        World saved = or_throw(load_world(sample(stem + ".save"))).world;
        expect_menagerie(saved);

        Replay replay = or_throw(Replay::open(sample(stem + ".recording")));
        World start = copy_of(replay.world());
        expect_menagerie(start);
        ASSERT_EQ(replay.last_tick(), 4U);
        for (int tick = 1; tick <= 4; ++tick) {
            ASSERT_FALSE(or_throw(replay.step())) << "a change of bits must raise simulation_version";
        }
        EXPECT_EQ(replay.world().get<Agent>({0, 3})->max_speed, 2.5F);
        EXPECT_FALSE(replay.world().find("Rock"));
    }
}

}  // namespace
}  // namespace veer::test
