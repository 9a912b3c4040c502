#include "scene/outline.hpp"

#include <algorithm>

#include "reflect/leaves.hpp"
#include "reflect/suggest.hpp"
#include "scene/tables.hpp"
#include "scene/text.hpp"

namespace veer::detail {
namespace {

bool has_any(const Value& value, std::span<const std::string_view> keys) {
    return std::any_of(keys.begin(), keys.end(),
                       [&](std::string_view key) { return value.find(key) != nullptr; });
}

class Outliner {
public:
    Outliner(Skipped& skipped, Report& report) : skipped_(skipped), report_(report) {}

    Outline run(Value document) {
        if (document.members() == nullptr) {
            report_.error(document.origin, {}, wrong_kind("the scene", "an object in { }", document));
            return {};
        }
        const bool is_bare = !has_any(document, full_form_keys);
        for (Value::Member& member : *document.members()) {
            if (is_bare && is_entity(member)) {
                outline_.entities.push_back(std::move(member));
            } else if (!member.value.is_null()) {
                read_part(member, is_bare);
            }
        }
        return std::move(outline_);
    }

private:
    /// In a bare map. "Entities" is a slip, unless it holds what an entity holds.
    static bool is_entity(const Value::Member& member) {
        if (member.value.members() == nullptr) return false;
        if (has_any(member.value, entity_keys)) return true;
        return near_miss_among(member.key, scene_keys).empty() && !is_among(member.key, foreign_scene_keys);
    }

    void read_part(Value::Member& member, bool is_bare) {
        Value& value = member.value;
        if (member.key == "version") {
            check_version(value);
        } else if (member.key == "description") {
            if (expect(member, value.text(), "text in quotes")) outline_.description = *value.text();
        } else if (member.key == "settings") {
            if (expect(member, value.members(), "an object")) outline_.settings = std::move(value);
        } else if (member.key == "prefabs") {
            if (expect(member, value.members(), "an object, by name"))
                outline_.prefabs.swap(*value.members());
        } else if (member.key == "entities") {
            if (expect(member, value.members(), "an object, by id")) outline_.entities.swap(*value.members());
        } else if (member.key == "timeline") {
            if (expect(member, value.items(), "a list in [ ]")) outline_.timeline.swap(*value.items());
        } else if (member.key != "$schema") {
            read_unknown(member, is_bare);
        }
    }

    bool expect(const Value::Member& member, const void* content, std::string_view kind) {
        if (content == nullptr)
            report_.error(member.value.origin, {}, wrong_kind(member.key, kind, member.value));
        return content != nullptr;
    }

    void check_version(const Value& value) {
        if (value.number() == nullptr) {
            report_.error(value.origin, {}, wrong_kind("version", "a number", value));
        } else if (*value.number() != scene_version) {
            report_.error({value.origin, {}, "version"},
                          "this release of Veer reads version 1, not " + to_json(value),
                          "write 1, or use a newer release");
        }
    }

    void read_unknown(const Value::Member& member, bool is_bare) {
        const Site site{member.key_origin, {}, member.key};
        if (const std::string_view meant = near_miss_among(member.key, scene_keys); !meant.empty()) {
            report_.error(site, "unknown key", concat({"did you mean ", in_quotes(meant), "?"}));
        } else if (field_named(settings_record, member.key) != nullptr) {
            report_.error(site, "is a setting", "move it into \"settings\"");
        } else if (has_any(member.value, entity_keys)) {
            report_.error(site, "looks like an entity", "move it into \"entities\"");
        } else if (is_bare && !is_among(member.key, foreign_scene_keys)) {
            report_.error(site, "is not an entity, though a file without \"entities\" is a map of them",
                          "write {\"components\": {...}}, or remove it");
        } else {
            skipped_.add(member.key, member.key_origin);
        }
    }

    Skipped& skipped_;
    Report& report_;
    Outline outline_;
};

}  // namespace

Outline make_outline(Value document, Skipped& skipped, Report& report) {
    return Outliner(skipped, report).run(std::move(document));
}

}  // namespace veer::detail
