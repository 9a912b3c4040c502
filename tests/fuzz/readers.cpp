// The readers of scenes, saves, recordings and replication messages. An input is the content alone, and gets
// a right checksum here, since otherwise no changed input would be read at all.

#include <algorithm>

#include "fuzz/targets.hpp"
#include "net/wire.hpp"
#include "scene/save/envelope.hpp"
#include "veer/components.hpp"
#include "veer/recording.hpp"
#include "veer/replication.hpp"
#include "veer/scene.hpp"
#include "veer/version.hpp"

namespace veer::fuzz {
namespace {

constexpr std::size_t message_checksum_size = 4;

/// A valid scene may take seconds to scatter millions, which teaches nothing.
bool asks_for_many(const Value& value) {
    if (value.members() == nullptr) return false;
    return std::any_of(value.members()->begin(), value.members()->end(), [](const Value::Member& member) {
        const double* count = member.key == "count" ? member.value.number() : nullptr;
        return (count != nullptr && *count > 300 && *count <= 2e6) || asks_for_many(member.value);
    });
}

void read_scene(std::span<const std::byte> input) {
    const std::string_view text(reinterpret_cast<const char*>(input.data()), input.size());
    if (const Result<Value> json = from_json(text); json && asks_for_many(*json)) return;
    Scene scene = load_scene(text);
    bool has_error = false;
    for (const Diagnostic& diagnostic : scene.diagnostics) {
        has_error = has_error || diagnostic.severity == Severity::error;
        require(to_string(diagnostic).find('\n') == std::string::npos, "a diagnostic is one line");
    }
    require(has_error != scene.world.has_value(), "a scene gives a world or an error");
    if (scene.world) exercise(*scene.world);
}

std::vector<Bytes> scene_seeds() {
    std::vector<Bytes> seeds;
    for (const BuiltinScene& builtin : builtin_scenes()) {
        const std::string text = to_json(small_scene(builtin.text));
        const std::span<const std::byte> bytes = std::as_bytes(std::span(text));
        seeds.emplace_back(bytes.begin(), bytes.end());
    }
    return seeds;
}

Bytes sealed(StoredKind kind, std::span<const std::byte> content) {
    return detail::seal({.kind = kind, .content = content, .simulation = simulation_version});
}

Bytes content_of(const Bytes& file) {
    const std::span<const std::byte> content = detail::unseal(file, stored_kind(file))->content;
    return {content.begin(), content.end()};
}

void read_save(std::span<const std::byte> input) {
    static_cast<void>(load_world(input));
    if (Result<LoadedWorld> loaded = load_world(sealed(StoredKind::save, input))) exercise(loaded->world);
}

std::vector<Bytes> save_seeds() {
    std::vector<Bytes> seeds;
    for (const World& world : small_worlds(200)) {
        seeds.push_back(content_of(*save_world(world)));
    }
    return seeds;
}

void read_recording(std::span<const std::byte> input) {
    Result<Replay> replay = Replay::open(sealed(StoredKind::recording, input));
    if (!replay) return;
    for (int tick = 0; tick < 8 && replay->world().size() <= 300; ++tick) {
        if (!replay->step()) return;
    }
}

std::vector<Bytes> recording_seeds() {
    std::vector<Bytes> seeds;
    for (World& world : small_worlds(0)) {
        Recorder recorder = *Recorder::start(world);
        const std::string first = world.id(*world.view<Transform>().begin());
        const Command move = Command::set(first, "Transform", "position", Vec3{1, 2, 3});
        require(recorder.schedule(world, 2, move) && recorder.schedule(world, 3, Command::despawn(first)),
                "commands are recorded");
        for (int tick = 0; tick < 4; ++tick) {
            require(world.step() && recorder.after_step(world), "steps are recorded");
        }
        seeds.push_back(content_of(*recorder.bytes(world)));
    }
    return seeds;
}

/// The input is a row of messages, each after its length and without its checksum.
void read_messages(std::span<const std::byte> input) {
    Replica replica;
    for (detail::ByteReader reader(input, "input"); reader.ok() && !reader.at_end();) {
        detail::ByteWriter message;
        message.append(reader.take(reader.count()));
        message.fixed(detail::wire::checksum_of(message.bytes), message_checksum_size);

        const std::uint64_t tick = replica.tick();
        const std::size_t bodies = replica.bodies().size();
        if (!replica.receive(message.bytes)) {
            require(replica.tick() == tick && replica.bodies().size() == bodies, "a refusal changes nothing");
        }
        require(replica.missiles(static_cast<double>(replica.tick()) + 0.5).has_value(),
                "missiles are listed");
    }
}

void append_message(detail::ByteWriter& row, const NetMessage& message) {
    row.number(message.bytes.size() - message_checksum_size);
    row.append(std::span(message.bytes).first(message.bytes.size() - message_checksum_size));
}

/// A client that joins the shooter every few seconds, and listens for a few ticks.
std::vector<Bytes> message_seeds() {
    World world = *load_scene(find_builtin_scene("shooter")->text).world;
    Replicator server;
    std::vector<detail::ByteWriter> rows;
    for (int tick = 0; tick < 2000; ++tick) {
        require(world.step().has_value(), "a step succeeds");
        const std::vector<NetMessage> messages = *server.update(world);
        if (tick % 200 == 0) {
            append_message(rows.emplace_back(), *server.welcome());
        } else if (tick % 200 < 16) {
            for (const NetMessage& message : messages) {
                append_message(rows.back(), message);
            }
        }
    }
    std::vector<Bytes> seeds;
    seeds.reserve(rows.size());
    for (detail::ByteWriter& row : rows) {
        seeds.push_back(std::move(row.bytes));
    }
    return seeds;
}

}  // namespace

const Target scene_target = {"scene", read_scene, scene_seeds};
const Target save_target = {"save", read_save, save_seeds};
const Target recording_target = {"recording", read_recording, recording_seeds};
const Target replication_target = {"replication", read_messages, message_seeds};

}  // namespace veer::fuzz
