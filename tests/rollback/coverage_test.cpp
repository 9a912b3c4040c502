// Every built-in scene and every registered field joins these tests by itself.

#include "reflect/writer.hpp"
#include "rollback/worlds.hpp"
#include "veer/recording.hpp"
#include "world/access.hpp"
#include "world/entities/editing.hpp"

namespace veer::test {
namespace {

using namespace detail;

TEST(EveryScene, RunsOnFromASnapshotASaveAndARecordingToTheUnbrokenHash) {
    for (const BuiltinScene& builtin : builtin_scenes()) {
        SCOPED_TRACE(builtin.name);
        World world = load_scene(builtin.text).world.value();
        const int half = world.size() > 100 ? 20 : 200;
        step(world, half);
        const Bytes snapshot = snapshot_of(world);
        World copy = copy_of(world);
        World loaded = reloaded(world);
        Recorder recorder = or_throw(Recorder::start(world, {.hash_every = 7}));
        for (int tick = 0; tick < half; ++tick) {
            step(world, 1);
            or_throw(recorder.after_step(world));
        }
        const std::uint64_t unbroken = world.hash();

        Replay replay = or_throw(Replay::open(or_throw(recorder.bytes(world))));
        while (replay.world().tick() < replay.last_tick()) {
            ASSERT_FALSE(or_throw(replay.step()));
        }
        EXPECT_EQ(replay.world().hash(), unbroken);

        or_throw(world.restore(snapshot));
        for (World* each : {&world, &copy, &loaded}) {
            step(*each, half);
            EXPECT_EQ(each->hash(), unbroken) << told(first_difference(replay.world(), *each));
        }
        SyncTest sync;
        for (int tick = 0; tick < half / 2; ++tick) {
            ASSERT_EQ(told(or_throw(sync.step(world))), "equal");
        }
    }
}

TEST(AFarPosition, KeepsItsRemainderInTheHashASnapshotAndASave) {
    const auto scene = [](const char* x) {
        return load_scene(
            std::string(R"({"entities": {"Near": {"components": {"Agent": {}}}, "Far": {"components":
            {"Transform": {"position": [)") +
            x + R"(, 0]}, "Agent": {"velocity": [0.3, 0]}}}}})");
    };
    World world = scene("300000").world.value();
    step(world, 2);
    ASSERT_EQ(world.position(*world.find("Far"))->x, 300'000);
    World exact = copy_of(world);
    or_throw(exact.set_position(*exact.find("Far"), {}));
    or_throw(exact.set_position(*exact.find("Far"), {300'000, 0, 0}));
    EXPECT_NE(exact.hash(), world.hash());
    EXPECT_NE(told(first_difference(world, exact)).find("remainder"), std::string::npos);
    EXPECT_EQ(reloaded(world).hash(), world.hash());
    EXPECT_EQ(copy_of(world).hash(), world.hash());

    // An edit could not put it there.
    const Scene remote = scene("1e9");
    ASSERT_EQ(remote.diagnostics.size(), 1U);
    EXPECT_EQ(remote.diagnostics[0].severity, Severity::warning);
    EXPECT_EQ(reloaded(remote.world.value()).hash(), remote.world.value().hash());
}

/// Gives an item the `attempt`-th of some other values, not all of which need be valid.
void vary(const Field& field, void* item, int attempt) {
    const std::array<double, 6> numbers = {3, 0.375, 1, 0, 77, -1};
    const double number = numbers.at(static_cast<std::size_t>(attempt) % numbers.size());
    const auto real = static_cast<float>(number);
    const Name name("other" + std::to_string(attempt));
    const Entity handle{5, static_cast<std::uint32_t>(2 * attempt + 1)};
    const std::int32_t choice = attempt;
    switch (field.type) {
        case FieldType::boolean:
            as<bool>(item) = attempt % 2 == 0;
            break;
        case FieldType::integer:
            as<std::int32_t>(item) = static_cast<std::int32_t>(number);
            break;
        case FieldType::count:
            as<std::int64_t>(item) = static_cast<std::int64_t>(number);
            break;
        case FieldType::real:
            as<float>(item) = real;
            break;
        case FieldType::precise:
            as<double>(item) = number;
            break;
        case FieldType::choice:
            std::memcpy(item, &choice, sizeof(choice));
            break;
        case FieldType::vector:
        case FieldType::rotation:
            as<Vec3>(item) = {real, real / 2, real * real / 4};  // No three lie on one line.
            break;
        case FieldType::color:
            as<Color>(item) = {9, 8, static_cast<std::uint8_t>(attempt)};
            break;
        case FieldType::letter:
            as<char>(item) = static_cast<char>('1' + attempt);
            break;
        case FieldType::name:
            as<Name>(item) = name;
            break;
        case FieldType::entity:
            as<EntityRef>(item) = attempt % 2 == 0 ? EntityRef(name) : EntityRef(handle);
            break;
        case FieldType::target:
            as<Target>(item) = attempt % 2 == 0 ? Target(real, 1, 2) : Target(handle);
            break;
        case FieldType::identity:
            as<Identity>(item) = {handle, name};
            break;
        case FieldType::record:
            break;
    }
}

using Path = std::vector<const Field*>;

void list_paths(const Record& record, const Path& start, std::vector<Path>& paths) {
    for (const Field& field : record.fields) {
        Path path = start;
        path.push_back(&field);
        if (field.type == FieldType::record) {
            list_paths(*field.record, path, paths);
        } else {
            paths.push_back(path);
        }
    }
}

/// Varies the field at the end of `path`; each list on the way gets two items, or three for a polygon.
void vary_path(std::span<const Field* const> path, void* owner, int attempt) {
    const Field& field = *path.front();
    if (field.is_tree) {
        const List<char> script = or_throw(bullet_script(Value::Items{Value::Members{{"wait", attempt}}}));
        std::memcpy(field.resize(owner, script.size()), script.data(), script.size());
        return;
    }
    const std::size_t list_size = field.name == "points" ? 3 : 2;
    const std::size_t count = field.multiplicity == Multiplicity::list ? list_size : 1;
    std::byte* items = field.resize(owner, count);
    for (std::size_t index = 0; index < count; ++index) {
        void* item = items + index * field.item_size;
        if (path.size() > 1) vary_path(path.subspan(1), item, attempt + static_cast<int>(index));
        vary(field, item, attempt + static_cast<int>(index));
    }
}

struct Variation {
    Path path;
    int attempt = 0;
};

/// A world whose one entity has the component with both variations, unless that is invalid.
std::optional<World> world_with(ComponentId id, const Variation& base, const Variation& own) {
    const std::array planar = {id_of<CrowdAvoidance>,
                               id_of<StateOf<CrowdAvoidance>>,
                               id_of<Wall>,
                               id_of<TileMap>,
                               id_of<FlowField>,
                               id_of<Navigate>,
                               standard_catalog()->spec(id_of<Navigate>).state.value()};
    const bool needs_plane = std::ranges::count(planar, id) > 0;
    World world = make_world(needs_plane ? Space::xz : Space::xyz);
    Simulation& simulation = WorldAccess::of(world);
    const Place place{simulation.entities, or_throw(world.create("A")).index};
    for (const ComponentId owner : standard_catalog()->ids()) {
        if (standard_catalog()->spec(owner).state == id) ensure_component(simulation, place, owner);
    }
    Draft component(standard_catalog()->spec(id).record);
    vary_path(base.path, component.data(), base.attempt);
    vary_path(own.path, component.data(), own.attempt);
    if (!check_component(simulation, place, id, component.data())) return std::nullopt;
    store_component(simulation, place, id, component.data());
    return world;
}

/// The component as the world holds it, read without the hash's help.
Value value_in(const World& world, ComponentId id) {
    Draft component(standard_catalog()->spec(id).record);
    load_component(WorldAccess::of(world).entities, 0, id, component.data());
    return write_record(standard_catalog()->spec(id).record, component.data(), {});
}

/// Worlds that differ only in the field, at least two of them. Some fields are valid only when another is
/// not at its default, so each of `siblings` is tried as a base.
std::vector<World> worlds_for(ComponentId id, const Path& path, std::vector<Path> siblings) {
    constexpr int attempts = 6;
    siblings.insert(siblings.begin(), path);
    for (const Path& sibling : siblings) {
        for (int base = 0; base < attempts; ++base) {
            std::vector<World> worlds;
            for (int attempt = 0; attempt < attempts; ++attempt) {
                std::optional<World> world = world_with(id, {sibling, base}, {path, attempt});
                if (!world || (!worlds.empty() && value_in(*world, id) == value_in(worlds.front(), id)))
                    continue;
                worlds.push_back(std::move(*world));
            }
            if (worlds.size() > 1) return worlds;
        }
    }
    return {};
}

void expect_covered(ComponentId id, const Path& path, const std::vector<World>& worlds) {
    EXPECT_FALSE(worlds.empty()) << "vary() found no two valid values";
    for (const World& world : worlds) {
        EXPECT_EQ(to_json(value_in(reloaded(world), id)), to_json(value_in(world, id)));
        EXPECT_EQ(reloaded(world).hash(), world.hash());
        EXPECT_EQ(copy_of(world).hash(), world.hash());
        if (&world == &worlds.front()) continue;
        EXPECT_NE(world.hash(), worlds.front().hash());
        const std::string found = first_difference(world, worlds.front()).value_or(Difference{}).field;
        EXPECT_NE(found.find(path.front()->name), std::string::npos) << found;
    }
}

TEST(EveryField, ReachesTheHashAndSurvivesASave) {
    for (const ComponentId id : standard_catalog()->ids()) {
        std::vector<Path> paths;
        list_paths(standard_catalog()->spec(id).record, {}, paths);
        for (const Path& path : paths) {
            SCOPED_TRACE(std::string(standard_catalog()->spec(id).record.name) + " " +
                         std::string(path.back()->name));
            expect_covered(id, path, worlds_for(id, path, paths));
        }
    }
}

}  // namespace
}  // namespace veer::test
