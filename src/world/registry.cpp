#include "world/registry.hpp"

#include <array>
#include <vector>

#include "reflect/suggest.hpp"
#include "veer/view.hpp"

namespace veer::detail {
namespace {

struct Entry {
    const ComponentSpec* spec = nullptr;
    bool has_state = false;
};

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
constexpr std::array<Entry, component_count> entries = {
#define VEER_COMPONENT(Type) Entry{&Registered<Type>::spec},
#define VEER_STATEFUL_COMPONENT(Type) \
    Entry{&Registered<Type>::spec, true}, Entry{&Registered<StateOf<Type>>::spec},
#include "world/components.def"
};
// NOLINTEND(bugprone-macro-parentheses)

constexpr std::array<ComponentId, component_count> all_ids = [] {
    std::array<ComponentId, component_count> ids{};
    for (std::size_t index = 0; index < ids.size(); ++index) {
        ids[index] = static_cast<ComponentId>(index);
    }
    return ids;
}();

}  // namespace

const ComponentSpec& spec_of(ComponentId id) {
    return *entries[static_cast<std::size_t>(id)].spec;
}

std::span<const ComponentId> component_ids() {
    return all_ids;
}

std::vector<ComponentId> public_component_ids() {
    std::vector<ComponentId> ids(all_ids.begin(), all_ids.end());
    std::erase_if(ids, [](ComponentId id) { return spec_of(id).is_private; });
    return ids;
}

std::vector<std::string_view> public_component_names() {
    std::vector<std::string_view> names;
    for (const ComponentId id : public_component_ids()) {
        names.push_back(spec_of(id).record.name);
    }
    return names;
}

std::optional<ComponentId> state_of(ComponentId id) {
    const auto index = static_cast<std::size_t>(id);
    if (!entries[index].has_state) return std::nullopt;
    return all_ids[index + 1];
}

Result<ComponentId> find_component(std::string_view name) {
    for (const ComponentId id : all_ids) {
        if (spec_of(id).record.name == name && !spec_of(id).is_private) return id;
    }
    return unknown_name("component", "component", name, public_component_names());
}

template <class Component>
int component_index() noexcept {
    return static_cast<int>(id_of<Component>);
}

#define VEER_COMPONENT(Type) template VEER_API int component_index<Type>() noexcept;
#define VEER_STATEFUL_COMPONENT(Type) VEER_COMPONENT(Type)
#include "world/components.def"

}  // namespace veer::detail
