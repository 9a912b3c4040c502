#include "scene/expansion.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>
#include <utility>

#include "scene/limits.hpp"
#include "scene/text.hpp"

namespace veer::detail {
namespace {

/// What one copy of a body, or of a part of one, adds to the world. Doubles cannot wrap round.
struct Weight {
    double items = 0;  ///< Its own components, tags, list items and letters of maps.
    double sent_entities = 0;
    double sent_items = 0;

    Weight& operator+=(const Weight& other) {
        items += other.items;
        sent_entities += other.sent_entities;
        sent_items += other.sent_items;
        return *this;
    }

    Weight beyond(const Weight& other) const {
        return {std::max(items - other.items, 0.0), std::max(sent_entities - other.sent_entities, 0.0),
                std::max(sent_items - other.sent_items, 0.0)};
    }
};

std::string_view text_at(const Value& record, std::string_view key) {
    const Value* value = record.find(key);
    return value != nullptr && value->text() != nullptr ? *value->text() : std::string_view();
}

/// The member "count", or 1. Past the limit it stays just past it, so that products are finite.
double count_in(const Value* record) {
    const Value* count = record == nullptr ? nullptr : record->find("count");
    if (count == nullptr || count->number() == nullptr) return 1;
    return std::clamp(*count->number(), 0.0, most_scene_entities + 1.0);
}

/// Weighs the text of bodies by the field tables. A list that replaces an inherited one counts beside it,
/// since both are copied.
class Scales {
public:
    Scales(const Catalog& catalog, const Value::Members& prefabs) : catalog_(catalog) {
        for (const ComponentId id : catalog.public_ids()) {
            records_.emplace(catalog.spec(id).record.name, &catalog.spec(id).record);
        }
        prefabs_.reserve(prefabs.size());
        for (const Value::Member& body : prefabs) {
            prefabs_.emplace(body.key, Prefab{&body.value, {}});
        }
    }

    bool has_prefab(std::string_view name) const { return prefabs_.contains(name); }

    Weight of_body(const Value& body) {
        Weight weight = of_prefab(text_at(body, "prefab"));
        const Value* tags = body.find("tags");
        if (tags != nullptr && tags->items() != nullptr)
            weight.items += static_cast<double>(tags->items()->size());
        const Value* components = body.find("components");
        if (components == nullptr || components->members() == nullptr) return weight;
        weight.items += static_cast<double>(components->members()->size());
        for (const Value::Member& component : *components->members()) {
            if (const Record* record = record_named(component.key))
                weight += of_record(*record, component.value);
        }
        return weight;
    }

    /// A prefab that sends itself has no end, so one round of it is weighed. The step limits the rest.
    Weight of_prefab(std::string_view name) {
        const auto found = prefabs_.find(name);
        if (found == prefabs_.end()) return {};
        Prefab& prefab = found->second;
        if (prefab.unweighed != nullptr && depth_ < deepest_search) {
            ++depth_;
            prefab.weight = of_body(*std::exchange(prefab.unweighed, nullptr));
            --depth_;
        }
        return prefab.weight;
    }

    CommandForm form_of(const Value& command) const {
        const std::string_view name = text_at(command, "command");
        for (const CommandSpec& spec : catalog_.commands()) {
            if (spec.record.name == name) return spec.form;
        }
        return CommandForm::plain;
    }

    /// Of the value that a command gives to a component or to one of its fields.
    Weight of_edit(const Value& command) {
        const CommandForm form = form_of(command);
        const Record* record = record_named(text_at(command, "component"));
        const Value* value = command.find("value");
        if (record == nullptr || value == nullptr) return {};
        if (form == CommandForm::add) return of_record(*record, *value);
        if (form != CommandForm::set) return {};
        for (std::string_view path = text_at(command, "field"); record != nullptr;) {
            const std::size_t dot = path.find('.');
            const Field* field = field_named(*record, path.substr(0, dot));
            if (field == nullptr) break;
            if (dot == std::string_view::npos) return of_field(*field, *value);
            record = field->record;
            path.remove_prefix(dot + 1);
        }
        return {};
    }

private:
    struct Prefab {
        const Value* unweighed;
        Weight weight;
    };

    /// In prefabs that extend or send each other. It spares the stack.
    static constexpr std::size_t deepest_search = 2 * longest_prefab_chain;

    const Record* record_named(std::string_view name) const {
        const auto found = records_.find(name);
        return found == records_.end() ? nullptr : found->second;
    }

    /// A record that has a prefab and a count, such as a wave, sends that many copies.
    Weight of_record(const Record& record, const Value& value) {
        Weight weight;
        if (value.members() == nullptr) return weight;
        for (const Value::Member& member : *value.members()) {
            const Field* field = field_named(record, member.key);
            if (field == nullptr) continue;
            weight += of_field(*field, member.value);
            if (!field->is_prefab || field_named(record, "count") == nullptr) continue;
            const Weight sent = of_prefab(text_at(value, member.key));
            const double count = count_in(&value);
            weight += {.sent_entities = std::min(count * (1 + sent.sent_entities), far_past_any_limit),
                       .sent_items = std::min(count * (sent.items + sent.sent_items), far_past_any_limit)};
        }
        return weight;
    }

    Weight of_field(const Field& field, const Value& value) {
        if (field.multiplicity != Multiplicity::list) return of_item(field, value);
        Weight weight;
        if (value.items() == nullptr) return weight;
        for (const Value& item : *value.items()) {
            const bool is_line = field.type == FieldType::letter && item.text() != nullptr;
            weight.items += is_line ? static_cast<double>(item.text()->size()) : 1;
            weight += of_item(field, item);
        }
        return weight;
    }

    Weight of_item(const Field& field, const Value& value) {
        return field.type == FieldType::record ? of_record(*field.record, value) : Weight{};
    }

    static constexpr double far_past_any_limit = 1e18;

    const Catalog& catalog_;
    std::unordered_map<std::string_view, const Record*> records_;
    std::unordered_map<std::string_view, Prefab> prefabs_;
    std::size_t depth_ = 0;
};

/// What the scene has come to so far.
struct Tally {
    double entities = 0;
    double items = 0;

    void add(double copies, const Weight& weight) {
        entities += copies * weight.sent_entities;
        items += copies * (weight.items + weight.sent_items);
    }

    bool check(const Site& site, Report& report) const {
        const auto refuse = [&](std::size_t limit, std::string_view what, std::string_view fix) {
            report.error(site, concat({"takes the scene past its limit of ", std::to_string(limit), what}),
                         fix);
            return false;
        };
        if (entities > most_scene_entities)
            return refuse(most_scene_entities, " entities, with every copy and wave", "use fewer");
        if (items <= most_scene_items) return true;
        return refuse(most_scene_items, " components, tags, list items and map cells, counted in every copy",
                      "use fewer copies, or give a long list to one entity that the others name");
    }
};

Site site_of(const Value::Member& body) {
    const Value* scatter = body.value.find("scatter");
    if (count_in(scatter) <= 1) return {body.key_origin, body.key};
    return {scatter->find("count")->origin, body.key, "scatter.count"};
}

/// A scatter of none makes its first copy too.
double copies_of(const Value::Member& body) {
    return std::max(count_in(body.value.find("scatter")), 1.0);
}

/// Needs no weighing, so the longest files are refused soonest.
bool count_entities(const Outline& outline, Tally& tally, Report& report) {
    tally.entities = static_cast<double>(outline.prefabs.size());
    for (const Value::Member& body : outline.entities) {
        tally.entities += copies_of(body);
        if (!tally.check(site_of(body), report)) return false;
    }
    return true;
}

bool weigh_bodies(const Outline& outline, Scales& scales, Tally& tally, Report& report) {
    for (const Value::Member& body : outline.prefabs) {
        tally.items += scales.of_prefab(body.key).items;
        if (!tally.check({body.key_origin, body.key}, report)) return false;
    }
    for (const Value::Members* bodies : {&outline.entities, &outline.copies}) {
        for (const Value::Member& body : *bodies) {
            tally.add(copies_of(body), scales.of_body(body.value));
            if (!tally.check(site_of(body), report)) return false;
        }
    }
    return true;
}

bool weigh_spawns(const Outline& outline, Scales& scales, Tally& tally, Report& report) {
    for (const Value& command : outline.timeline) {
        if (scales.form_of(command) != CommandForm::spawn) continue;
        ++tally.entities;
        tally.add(1, scales.of_prefab(text_at(command, "prefab")));
        if (!tally.check({command.origin, {}, "timeline"}, report)) return false;
    }
    return true;
}

/// `spawned` is how many entities waves and the timeline make. Any of them may be of a prefab's group.
bool weigh_edits(const Outline& outline, double spawned, Scales& scales, Tally& tally, Report& report) {
    if (outline.timeline.empty()) return true;
    std::unordered_map<std::string_view, double> scattered;
    for (const Value::Member& body : outline.entities) {
        if (copies_of(body) > 1) scattered[body.key] = copies_of(body);
    }
    // A later edit of a field replaces what an earlier one gave, so only the heaviest counts.
    std::map<std::array<std::string_view, 4>, Weight> heaviest;
    for (const Value& command : outline.timeline) {
        const Weight weight = scales.of_edit(command);
        if (weight.items == 0) continue;
        const std::string_view group = text_at(command, "group");
        const auto scatter = scattered.find(group);
        const double members =
            (scatter == scattered.end() ? 1 : scatter->second) + (scales.has_prefab(group) ? spawned : 0);
        Weight& before = heaviest[{group, text_at(command, "entityId"), text_at(command, "component"),
                                   text_at(command, "field")}];
        const Weight more = weight.beyond(before);
        before += more;
        tally.add(members, more);
        if (!tally.check({command.origin, {}, "timeline"}, report)) return false;
    }
    return true;
}

}  // namespace

bool check_expansion(const Outline& outline, const Catalog& catalog, Report& report) {
    Tally tally;
    if (!count_entities(outline, tally, report)) return false;
    const double listed = tally.entities;
    Scales scales(catalog, outline.prefabs);
    return weigh_bodies(outline, scales, tally, report) && weigh_spawns(outline, scales, tally, report) &&
           weigh_edits(outline, tally.entities - listed, scales, tally, report);
}

}  // namespace veer::detail
