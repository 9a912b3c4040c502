#include "scene/prefabs.hpp"

#include <algorithm>

#include "reflect/leaves.hpp"
#include "reflect/suggest.hpp"
#include "scene/body.hpp"
#include "scene/limits.hpp"
#include "scene/members.hpp"
#include "scene/text.hpp"

namespace veer::detail {

Prefabs::Prefabs(Value::Members& bodies, Loading& loading) : loading_(loading) {
    constexpr std::size_t most_suggestions = 200;  // Keeps many wrong names from taking quadratic time.
    for (Value::Member& body : bodies) {
        check_body(body, true, loading);
        by_name_.emplace(body.key, &body);
        if (suggestions_.size() < most_suggestions) suggestions_.emplace_back(body.key);
    }
    // By name, so that their order in the file does not matter.
    for (const auto& [name, body] : by_name_) {
        const Result<Entity> prefab = loading.world.create_prefab(name);
        if (!prefab) {
            loading.report.error(body->key_origin, name, prefab.error());
            continue;
        }
        for (Value::Member* layer : lineage(*body)) {
            apply_body(*layer, *prefab, loading);
        }
    }
}

std::optional<Entity> Prefabs::original_of(const Value::Member& body) {
    const Value::Member* parent = parent_of(body);
    return parent == nullptr ? std::nullopt : loading_.world.find_prefab(parent->key);
}

Value::Member* Prefabs::parent_of(const Value::Member& body) {
    const Value* name = given(body.value, "prefab");
    if (name == nullptr) return nullptr;
    if (name->text() == nullptr) {
        loading_.report.error(name->origin, body.key, wrong_kind("prefab", "a name in quotes", *name));
        return nullptr;
    }
    if (const auto found = by_name_.find(*name->text()); found != by_name_.end()) return found->second;
    if (by_name_.empty()) {
        loading_.report.error({name->origin, body.key, "prefab"},
                              "unknown prefab " + in_quotes(*name->text()), "define it under \"prefabs\"");
    } else {
        loading_.report.error(name->origin, body.key,
                              unknown_name("prefab", "prefab", *name->text(), suggestions_));
    }
    return nullptr;
}

/// The prefab's ancestors, eldest first, and then itself.
std::vector<Value::Member*> Prefabs::lineage(Value::Member& body) {
    std::vector<Value::Member*> chain = {&body};
    while (Value::Member* parent = parent_of(*chain.back())) {
        const Site site{body.value.find("prefab")->origin, body.key, "prefab"};
        if (parent == &body) {
            std::string cycle;
            for (const Value::Member* link : chain) {
                cycle += shortened(link->key) + " -> ";
            }
            loading_.report.error(
                site, concat({"prefabs extend each other in a cycle, ", cycle, shortened(body.key)}),
                "remove one link");
        }
        if (std::find(chain.begin(), chain.end(), parent) != chain.end()) return {&body};
        if (chain.size() == longest_prefab_chain) {
            loading_.report.error(
                site, "the chain of prefabs is longer than " + std::to_string(longest_prefab_chain));
            return {&body};
        }
        chain.push_back(parent);
    }
    std::reverse(chain.begin(), chain.end());
    return chain;
}

}  // namespace veer::detail
