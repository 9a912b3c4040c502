#include "world/entities/tag_index.hpp"

#include <algorithm>

#include "reflect/field.hpp"
#include "veer/components/body.hpp"

namespace veer::detail {
namespace {

constexpr Field tags_fields[] = {field<&Tags::names>("names", "The tags.")};

}  // namespace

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

void register_tags(Catalog& catalog) {
    catalog.add<Tags>("Names that group entities.", tags_fields, {.is_private = true});
}

}  // namespace veer::detail
