#include "run/saves.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "failure.hpp"
#include "io/input.hpp"
#include "veer/version.hpp"
#include "wording.hpp"

namespace veer::cli {
namespace {

/// The entity called `id`, or else the group: the prefab of that name and every entity `id#N`.
std::vector<Entity> entities_called(const World& world, Name id) {
    if (const std::optional<Entity> entity = world.find(id)) return {*entity};
    std::vector<Entity> group;
    if (const std::optional<Entity> prefab = world.find_prefab(id)) group.push_back(*prefab);
    for (const Entity entity : world.view<>()) {
        Name stem(world.id(entity));
        stem.suffix = 0;
        if (stem == id) group.push_back(entity);
    }
    return group;
}

/// Sets `Component.field`. Those that lack the component are passed over, unless all do.
Status set_for_all(World& world, std::vector<Entity> entities, std::string_view path, const Value& value) {
    const std::string_view component = path.substr(0, path.find('.'));
    const std::string_view field = path.substr(component.size() + 1);
    const auto lacks_component = [&](Entity entity) {
        const Result<Value> present = world.get(entity, component);
        return !present && present.error().code() == ErrorCode::not_found;
    };
    if (!std::ranges::all_of(entities, lacks_component)) std::erase_if(entities, lacks_component);
    for (const Entity entity : entities) {
        if (Status set = world.set(entity, component, field, value); !set) return set;
    }
    return {};
}

/// JSON, or else text that is no attempt at JSON or a number.
Value value_of(std::string_view text, const std::string& blame) {
    Result<Value> parsed = from_json(text);
    if (parsed) return std::move(*parsed);
    if (parsed.error().code() == ErrorCode::out_of_memory) throw std::bad_alloc();
    if (text.find_first_of("[{\"") == 0)
        throw bad_input(blame + "the value is not JSON: " + printable(parsed.error().cause(), 250));
    if (text.find(',') != std::string_view::npos &&
        text.find_first_not_of("-0123456789,") == std::string_view::npos) {
        throw bad_input(blame + "the value has a decimal comma; use a decimal point, or [ ] round a vector");
    }
    return text;
}

/// Applies `Entity.Component.field=VALUE`.
void apply_override(World& world, std::string_view text) {
    constexpr std::size_t nowhere = std::string_view::npos;
    const std::string blame = "--set " + printable(text) + ": ";
    const std::size_t equals = text.find('=');
    const std::string_view path = equals == nowhere ? "" : text.substr(0, equals);

    // An id may hold dots, so the longest that exists is meant, as in a scene.
    std::string_view id = path.substr(0, path.rfind('.'));
    while (id.rfind('.') != nowhere) {
        id = id.substr(0, id.rfind('.'));
        const std::vector<Entity> entities = entities_called(world, id);
        if (id.empty() || entities.empty()) continue;
        const Status set = set_for_all(world, entities, path.substr(id.size() + 1),
                                       value_of(text.substr(equals + 1), blame));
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

}  // namespace veer::cli
