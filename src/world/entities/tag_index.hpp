#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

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

/// Remembers who has a tag, so that many who ask in one step share one search.
class TagIndex {
public:
    /// The entities that have `tag` and a position, in slot order. Valid until the next call.
    std::span<const std::uint32_t> placed_with(const Storage& entities, Name tag);

    void clear() {
        searches_.clear();
        slots_.clear();
    }

private:
    struct Search {
        Name tag;
        std::size_t begin = 0;
        std::size_t count = 0;
    };

    std::vector<Search> searches_;
    std::vector<std::uint32_t> slots_;
};

}  // namespace detail
}  // namespace veer
