#include "world/entities/tag_index.hpp"

#include <algorithm>

#include "reflect/table.hpp"

namespace veer::detail {
namespace {

constexpr Field tags_fields[] = {field<&Tags::names>("names", "The tags.")};

}  // namespace

template <>
constinit const ComponentSpec Registered<Tags>::spec = {
    .record = record<Tags>("Tags", "Names that group entities.", tags_fields),
    .is_private = true,
};

bool has_tag(const Storage& storage, std::uint32_t slot, Name tag) {
    const Tags* tags = storage.find<Tags>(slot);
    return tags != nullptr && std::find(tags->names.begin(), tags->names.end(), tag) != tags->names.end();
}

std::span<const std::uint32_t> TagIndex::placed_with(const Storage& entities, Name tag) {
    if (tag.empty()) return {};
    for (const Search& search : searches_) {
        if (search.tag == tag) return std::span(slots_).subspan(search.begin, search.count);
    }
    const std::size_t begin = slots_.size();
    for (const std::uint32_t slot : entities.with<Tags>()) {
        if (has_tag(entities, slot, tag) && entities.has<Transform>(slot)) slots_.push_back(slot);
    }
    searches_.push_back({tag, begin, slots_.size() - begin});
    return std::span(slots_).subspan(begin);
}

}  // namespace veer::detail
