#include "scene/body.hpp"

#include <vector>

#include "reflect/leaves.hpp"
#include "reflect/suggest.hpp"
#include "scene/limits.hpp"
#include "scene/members.hpp"
#include "scene/outline.hpp"
#include "scene/tables.hpp"
#include "scene/text.hpp"
#include "veer/components/body.hpp"
#include "world/access.hpp"
#include "world/catalog.hpp"

namespace veer::detail {
namespace {

/// By ComponentId: the fields that a body gives, or null.
using GivenComponents = std::vector<const Value*>;

void apply_tags(const Value& tags, std::string_view id, Entity entity, Loading& loading) {
    Report& report = loading.report;
    if (tags.items() == nullptr)
        return report.error(tags.origin, id, wrong_kind("tags", "a list in [ ]", tags));
    if (tags.items()->size() > most_listed_tags) {
        return report.error({tags.origin, id, "tags"},
                            "there are more than " + std::to_string(most_listed_tags));
    }
    for (const Value& tag : *tags.items()) {
        const Status added = tag.text() != nullptr ? loading.world.add_tag(entity, *tag.text())
                                                   : wrong_kind("tags", "text in quotes", tag);
        if (added) {
            loading.note_tag(*tag.text());
        } else {
            report.error(tag.origin, id, added.error());
        }
    }
}

/// Tells our components from slips of their names and from other engines' components.
GivenComponents identify(Value::Members& components, std::string_view id, Loading& loading) {
    GivenComponents ours(loading.catalog.id_count());
    for (Value::Member& member : components) {
        const Result<ComponentId> component = loading.catalog.find(member.key);
        if (component) {
            if (*component == id_of<MeshPrimitive>)
                adapt_mesh(member.value, id, loading.skipped, loading.report);
            ours[static_cast<std::size_t>(*component)] = &member.value;
        } else if (!near_miss_among(member.key, loading.catalog.public_names()).empty()) {
            loading.report.error(member.key_origin, id,
                                 unknown_name({}, "component", member.key, loading.catalog.public_names()));
        } else if (is_among(member.key, entity_keys)) {
            loading.report.error({member.key_origin, id, member.key}, "is not a component",
                                 "move it out of \"components\"");
        } else if (const std::string_view ours_is = our_name_for(member.key, loading.catalog);
                   !ours_is.empty()) {
            loading.report.add(Severity::warning, {member.key_origin, id, member.key},
                               "is no component of Veer's, and is skipped",
                               concat({"did you mean ", in_quotes(ours_is), "?"}));
        } else {
            loading.skipped.add(member.key, member.key_origin);
        }
    }
    return ours;
}

/// A null component is one that is not given. Under a prefab that has it, that would mislead.
void drop_null_components(GivenComponents& components, std::string_view id, Entity entity, Loading& loading) {
    for (const ComponentId component : loading.catalog.ids()) {
        const Value*& fields = components[static_cast<std::size_t>(component)];
        if (fields == nullptr || !fields->is_null()) continue;
        const std::string_view name = loading.catalog.spec(component).record.name;
        if (loading.world.get(entity, name)) {
            loading.report.error({fields->origin, id, name}, "null does not take away what is inherited",
                                 "write {\"enabled\": false}, or use another prefab");
        }
        fields = nullptr;
    }
}

/// One component's word on the entity's position, rotation or velocity.
struct Claim {
    const Record* record = nullptr;
    const Field* field = nullptr;
    const Value* value = nullptr;

    std::string place() const { return concat({record->name, ".", field->name}); }
};

/// Empty if the value is faulty, which is reported when the component is read.
std::optional<Vec3> read_claim(const Claim& claim, Space space, Vec3 start) {
    Reader reader(space);
    Draft draft(*claim.record);
    as<Vec3>(static_cast<void*>(claim.field->resize(draft.data(), 1))) = start;
    reader.read_field(*claim.record, *claim.field, *claim.value, draft.data(), {});
    if (!reader.problems.empty()) return std::nullopt;
    return as<Vec3>(claim.field->items(draft.data()).data);
}

/// Two numbers in a plane say nothing of the third, so each claim is read on top of the other.
bool disagree(const Claim& first, const Claim& second, Space space) {
    const std::optional<Vec3> later = read_claim(second, space, {});
    const std::optional<Vec3> earlier = read_claim(first, space, later.value_or(Vec3{}));
    return earlier && later && earlier != read_claim(second, space, *earlier);
}

void check_claims_agree(const GivenComponents& components, std::string_view id, Loading& loading) {
    std::vector<Claim> claims;
    for (const ComponentId component : loading.catalog.ids()) {
        const Value* fields = components[static_cast<std::size_t>(component)];
        if (fields == nullptr) continue;
        const Record& record = loading.catalog.spec(component).record;
        for (const Field& field : record.fields) {
            const Claim claim{&record, &field,
                              field.alias == Alias::none ? nullptr : given(*fields, field.name)};
            if (claim.value == nullptr) continue;
            for (const Claim& other : claims) {
                if (other.field->alias != field.alias ||
                    !disagree(other, claim, loading.world.settings().space))
                    continue;
                loading.report.error({claim.value->origin, id, claim.place()},
                                     "differs from " + other.place(), "give only one of them");
            }
            claims.push_back(claim);
        }
    }
}

void apply_components(Value& value, std::string_view id, Entity entity, Loading& loading) {
    if (value.members() == nullptr) {
        return loading.report.error(value.origin, id, wrong_kind("components", "an object, by name", value));
    }
    GivenComponents components = identify(*value.members(), id, loading);
    drop_null_components(components, id, entity, loading);
    check_claims_agree(components, id, loading);

    // In the registry's order, so that the order in the file does not matter.
    for (const ComponentId component : loading.catalog.ids()) {
        const Value* fields = components[static_cast<std::size_t>(component)];
        if (fields == nullptr) continue;
        merge_component(loading.world, entity, component, *fields, loading.reader);
        loading.finish_reading(id);
    }
}

}  // namespace

bool check_body(const Value::Member& body, bool is_prefab, Loading& loading) {
    Report& report = loading.report;
    if (body.value.members() == nullptr) {
        report.error(body.value.origin, body.key, wrong_kind({}, "an object", body.value));
        return false;
    }
    for (const Value::Member& member : *body.value.members()) {
        const Site site{member.key_origin, body.key, member.key};
        if (is_among(member.key, entity_keys)) {
            if (is_prefab && member.key == "scatter" && !member.value.is_null()) {
                report.error(site, "a prefab cannot scatter", "move it to an entity that uses the prefab");
            }
        } else if (!near_miss_among(member.key, loading.catalog.public_names()).empty()) {
            report.error(site, "is a component", "move it into \"components\"");
        } else {
            report.error(member.key_origin, body.key, unknown_name({}, "key", member.key, entity_keys));
        }
    }
    return true;
}

void apply_body(Value::Member& body, Entity entity, Loading& loading) {
    if (const Value* tags = given(body.value, "tags")) apply_tags(*tags, body.key, entity, loading);
    if (Value* components = given(body.value, "components"))
        apply_components(*components, body.key, entity, loading);
}

}  // namespace veer::detail
