#include "scene/loading.hpp"

#include "reflect/suggest.hpp"
#include "scene/text.hpp"
#include "veer/components/body.hpp"
#include "veer/components/crowd.hpp"
#include "world/access.hpp"
#include "world/commands/command_codec.hpp"

namespace veer::detail {
namespace {

bool is_of_tag(const Mention& mention) {
    return mention.place.ends_with(".tag") || mention.place.ends_with("Tag");
}

}  // namespace

bool report_problems(Reader& reader, std::string_view entity, Report& report) {
    const bool had_none = reader.problems.empty();
    for (const Problem& problem : reader.problems) {
        report.error(problem.origin, entity, problem.error);
    }
    reader.problems.clear();
    return had_none;
}

bool Loading::finish_reading(std::string_view entity) {
    for (Mention& mention : reader.mentions) {
        if (mention.is_prefab) {
            prefab_references_.push_back({std::string(entity), std::move(mention)});
        } else if (mention.is_entity && !world.find(mention.text)) {
            open_references_.push_back({std::string(entity), std::move(mention)});
        } else if (is_of_tag(mention) && !borne_tags_.contains(mention.text)) {
            tag_references_.push_back({std::string(entity), std::move(mention)});
        }
    }
    reader.mentions.clear();
    return report_problems(reader, entity, report);
}

void Loading::refuse_undefined_prefabs() {
    for (const auto& [entity, mention] : prefab_references_) {
        const Status known = check_prefab_name(WorldAccess::of(world), mention.place, mention.text);
        if (!known) report.error(mention.origin, entity, known.error());
    }
}

void Loading::warn_of_undefined_ids() {
    // Advice reads every id, so giving it for each of many warnings would take quadratic time.
    std::size_t advice_left = 1 + 2'000'000 / (world.size() + 1);
    for (const auto& [entity, mention] : open_references_) {
        if (world.find(mention.text) || spawned_later_.contains(mention.text)) continue;
        std::string fix;
        if (advice_left > 0) {
            --advice_left;
            fix = advice_on(mention.text);
        }
        report.add(Severity::warning, {mention.origin, entity, mention.place},
                   concat({"no entity has the id ", in_quotes(mention.text)}),
                   fix.empty() ? "define it, or correct the id" : fix);
    }
}

// A host may add tags later, so only one that is nearly another is doubtful.
void Loading::note_misspelt_tags() {
    const std::vector<std::string_view> borne(borne_tags_.begin(), borne_tags_.end());
    std::size_t searches_left = 1 + 2'000'000 / (borne.size() + 1);
    for (const auto& [entity, mention] : tag_references_) {
        if (borne_tags_.contains(mention.text)) continue;
        if (searches_left-- == 0) return;
        const std::string_view meant = near_miss_among(shortened(mention.text), borne);
        if (meant.empty()) continue;
        report.add(Severity::note, {mention.origin, entity, mention.place},
                   concat({"nothing has the tag ", in_quotes(mention.text)}),
                   concat({"did you mean ", in_quotes(meant), "?"}));
    }
}

std::string Loading::advice_on(const std::string& id) const {
    if (world.find(id + "#0")) return concat({"name one of its copies, such as ", in_quotes(id + "#0")});
    if (world.find_prefab(id)) return "that is a prefab, so name an entity that is made from it";
    for (const Entity entity : world.view<>()) {
        const std::string known = world.id(entity);
        if (is_near_miss(shortened(id), known)) return concat({"did you mean ", in_quotes(known), "?"});
    }
    return {};
}

}  // namespace veer::detail
