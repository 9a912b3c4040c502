#pragma once

#include <cstdint>
#include <string_view>

#include "veer/entity.hpp"
#include "veer/list.hpp"
#include "world/entities/storage.hpp"

namespace veer {

/// An entity's tags, in the order of their keys. Hosts reach it through World::add_tag().
struct Tags {
    static constexpr std::string_view type_name = "Tags";
    List<Name> names;
};

namespace detail {

bool has_tag(const Storage& storage, std::uint32_t slot, Name tag);

}  // namespace detail
}  // namespace veer
