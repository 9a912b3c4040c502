#include "scene/entities.hpp"

#include "scene/body.hpp"
#include "scene/expansion.hpp"
#include "scene/members.hpp"
#include "scene/prefabs.hpp"
#include "scene/scatter.hpp"

namespace veer::detail {
namespace {

void load_entity(Value::Member& body, Prefabs& prefabs, Loading& loading) {
    if (body.key.empty())
        return loading.report.error({body.key_origin}, "an entity's id is empty", "give it one");
    check_body(body, false, loading);

    const Value* scatter = given(body.value, "scatter");
    const std::string id = scatter == nullptr ? body.key : body.key + "#0";
    const std::optional<Entity> original = prefabs.original_of(body);
    const Result<Entity> entity = original ? loading.world.spawn(*original, id) : loading.world.create(id);
    if (!entity) return loading.report.error(body.key_origin, body.key, entity.error());

    loading.listed.push_back({*entity, body.key_origin});
    apply_body(body, *entity, loading);
    if (scatter == nullptr) return;
    if (const std::optional<Scatter> plan = read_scatter(*scatter, body.key, loading)) {
        const Status made = scatter_copies(loading.world, *entity, body.key, *plan);
        if (!made) return loading.report.error(scatter->origin, body.key, made.error());
        loading.listed.back().copies = static_cast<std::uint32_t>(plan->count);
    }
}

void override_copy(Value::Member& body, Loading& loading) {
    const Site site{body.key_origin, body.key};
    const std::optional<Entity> copy = loading.world.find(body.key);
    if (!copy) {
        loading.report.error(site, "the scatter makes no such copy", "they are numbered from 0 to count - 1");
    } else if (given(body.value, "scatter") != nullptr || given(body.value, "prefab") != nullptr) {
        loading.report.error(site, "one copy has no scatter or prefab of its own", "leave out its number");
    } else {
        apply_body(body, *copy, loading);
    }
}

}  // namespace

bool load_entities(Outline& outline, Loading& loading) {
    if (!check_expansion(outline, loading.catalog, loading.report)) return false;
    Prefabs prefabs(outline.prefabs, loading);
    for (Value::Member& body : outline.entities) {
        load_entity(body, prefabs, loading);
        body.value = {};  // The world grows into the memory that this frees.
    }
    for (Value::Member& body : outline.copies) {
        override_copy(body, loading);
    }
    return true;
}

}  // namespace veer::detail
