#include "world/entities/tags.hpp"

#include <algorithm>

#include "reflect/field.hpp"

namespace veer::detail {
namespace {

constexpr Field tags_fields[] = {field<&Tags::names>("names", "The tags.")};

}  // namespace

bool has_tag(const Storage& storage, std::uint32_t slot, Name tag) {
    const Tags* tags = storage.find<Tags>(slot);
    return tags != nullptr && std::find(tags->names.begin(), tags->names.end(), tag) != tags->names.end();
}

void register_tags(Catalog& catalog) {
    catalog.add<Tags>("Names that group entities.", tags_fields, {.is_private = true});
}

}  // namespace veer::detail
