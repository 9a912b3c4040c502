#include "math/memory.hpp"
#include "scene/entities.hpp"
#include "scene/json/encoding.hpp"
#include "scene/json/parser.hpp"
#include "scene/members.hpp"
#include "scene/overrides.hpp"
#include "scene/tables.hpp"
#include "scene/targets.hpp"
#include "scene/timeline.hpp"
#include "veer/float_guard.hpp"
#include "veer/scene.hpp"

namespace veer {
namespace detail {
namespace {

void apply_options(const SceneOptions& options, Outline& outline, Report& report) {
    for (const std::string& text : options.overrides) {
        apply_override(text, *RegistryAccess::of(options.registry), outline, report);
    }
    if (!options.seed) return;
    Value& seed = member_at(outline.settings, "seed", no_origin);
    seed = *options.seed;
    seed.origin = report.add_source("seed " + std::to_string(*options.seed));
}

/// A faulty setting is reported and keeps its default, so that the rest of the scene can be checked.
SceneSettings read_settings(const Value& value, Report& report) {
    SceneSettings settings;
    Reader reader(settings.space);
    reader.read_record(settings_record, value, &settings, "settings");
    report_problems(reader, {}, report);
    return settings;
}

void fill(Scene& scene, Value document, const SceneOptions& options, Report& report) {
    Skipped skipped;
    Outline outline = make_outline(std::move(document), skipped, report);
    apply_options(options, outline, report);

    const SceneSettings settings = read_settings(outline.settings, report);
    scene.description = outline.description;
    scene.seconds = settings.seconds;
    Result<World> world = World::make(
        {settings.space, settings.tick_rate, static_cast<std::uint64_t>(settings.seed)}, options.registry);
    if (!world) return report.error(outline.settings.origin, {}, world.error());

    Loading loading(*world, skipped, report);
    WorldAccess::of(*world).is_loading_scene = true;
    if (!load_entities(outline, loading)) return;
    load_timeline(outline.timeline, loading);
    WorldAccess::of(*world).is_loading_scene = false;
    loading.refuse_undefined_prefabs();
    loading.warn_of_undefined_ids();
    warn_of_missing_targets(loading);
    loading.note_misspelt_tags();
    skipped.report_to(report);
    if (report.error_count() == 0) scene.world = std::move(*world);
}

}  // namespace
}  // namespace detail

Scene load_scene(std::string_view text, const SceneOptions& options) noexcept try {
    const FloatGuard guard;
    detail::Report report(options.file);
    std::string storage;
    const std::optional<std::string_view> decoded = detail::decode(text, storage, report);
    std::optional<Value> document = decoded ? detail::parse_json(*decoded, report) : std::nullopt;

    Scene scene;
    if (document) detail::fill(scene, std::move(*document), options, report);
    scene.diagnostics = report.finish();
    return scene;
} catch (const std::exception&) {
    // Unwinding has freed what loading took, which leaves room for this.
    Scene failed;
    static_cast<void>(detail::allocating("scene", [&]() -> Status {
        failed.diagnostics.push_back({.file = options.file, .cause = "out of memory"});
        return {};
    }));
    return failed;
}

}  // namespace veer
