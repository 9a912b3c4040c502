#include "run/stored.hpp"

#include <fmt/core.h>

#include "io/input.hpp"
#include "veer/version.hpp"
#include "wording.hpp"

namespace veer::cli {
namespace {

template <class T>
T value_or_fail(Result<T> result) {
    if (!result) throw run_failed(result.error().message());
    if constexpr (!std::is_void_v<T>) return *std::move(result);
}

void write_bytes(Output& output, const std::vector<std::byte>& bytes) {
    output.write({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

/// Applies `Entity.Component.field=VALUE`. An id may have dots of its own.
void apply_override(World& world, const std::string& text) {
    const std::string blame = "--set " + printable(text) + ": ";
    const std::size_t equals = text.find('=');
    const std::string path = text.substr(0, equals);
    for (std::size_t dot = path.find('.'); dot != std::string::npos; dot = path.find('.', dot + 1)) {
        const std::size_t next_dot = path.find('.', dot + 1);
        if (equals == std::string::npos || next_dot == std::string::npos) break;
        const Name id(path.substr(0, dot));
        const std::optional<Entity> entity = world.find(id) ? world.find(id) : world.find_prefab(id);
        if (!entity) continue;

        const std::string value = text.substr(equals + 1);
        const Result<Value> parsed = from_json(value);
        const Status set = world.set(*entity, path.substr(dot + 1, next_dot - dot - 1),
                                     path.substr(next_dot + 1), parsed ? *parsed : Value(value));
        if (!set) throw bad_input(blame + printable(set.error().message(), 250));
        return;
    }
    throw bad_input(blame +
                    "must be Entity.Component.field=VALUE, with the id of one of the save's entities");
}

}  // namespace

LoadedWorld open_save(const std::string& input, const std::string& name) {
    if (stored_kind(bytes_of(input)) == StoredKind::recording) {
        throw bad_input(name + ": is a recording; play it with \"veer replay\"");
    }
    Result<LoadedWorld> loaded = load_world(bytes_of(input));
    if (!loaded) throw bad_input(name + ": " + printable(loaded.error().cause(), 250));
    return std::move(*loaded);
}

Scene resume_save(const std::string& input, const SceneOptions& options) {
    LoadedWorld loaded = open_save(input, options.file);
    if (options.seed) throw bad_input("--seed: a save keeps the seed that it began with; leave this out");
    for (const std::string& text : options.overrides) {
        apply_override(loaded.world, text);
    }
    Scene scene;
    scene.description = "a save at tick " + grouped(loaded.world.tick());
    scene.world = std::move(loaded.world);
    if (loaded.simulation_version != simulation_version) {
        scene.diagnostics.push_back(
            {.severity = Severity::note,
             .file = options.file,
             .cause =
                 fmt::format("saved by simulation version {}, and this is {}, so it may go on differently",
                             loaded.simulation_version, simulation_version)});
    }
    return scene;
}

std::string difference_text(const Difference& difference, const std::string& first,
                            const std::string& second) {
    const auto line = [](const std::string& heading, const Value& value) {
        return fmt::format("  {}: {}\n", heading, value.is_null() ? "none" : printable(to_json(value), 500));
    };
    std::string text;
    if (!difference.entity.empty()) {
        text = fmt::format("{} \"{}\", field ", difference.is_prefab ? "prefab" : "entity",
                           printable(difference.entity));
    }
    return text + difference.field + "\n" + line(first, difference.first) + line(second, difference.second);
}

Parameters stored_parameters() {
    return {
        {"--save", "FILE", "Write the last state, to be run on as a SCENE"},
        {"--record", "FILE", "Write a recording for \"veer replay\""},
        {"--hash-every", "K", "Record hashes every K-th tick (default 1) and at the last"},
    };
}

StoredOutputs::StoredOutputs(const Arguments& arguments, Outputs& outputs, bool input_is_save)
    : options_{.hash_every = arguments.whole("--hash-every", 1, most_ticks).value_or(1)} {
    if (const auto path = arguments.text("--save")) save_ = &outputs.open("--save", *path, input_is_save);
    if (const auto path = arguments.text("--record")) recording_ = &outputs.open("--record", *path);
    if (recording_ == nullptr && arguments.has("--hash-every"))
        throw bad_input("--hash-every: needs --record");
}

void StoredOutputs::begin(const World& world, std::uint64_t /*last_tick*/) {
    if (recording_ != nullptr) recorder_ = value_or_fail(Recorder::start(world, options_));
}

void StoredOutputs::after_step(const World& world) {
    if (recorder_) value_or_fail(recorder_->after_step(world));
}

void StoredOutputs::finish(const World& world) {
    if (save_ != nullptr) write_bytes(*save_, value_or_fail(save_world(world)));
    if (recorder_) write_bytes(*recording_, value_or_fail(recorder_->bytes(world)));
}

}  // namespace veer::cli
