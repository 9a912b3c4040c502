#pragma once

#include <cstdint>
#include <span>

#include "math/check.hpp"

namespace veer::detail {

/// `error`, with `list[index]` in front of its place, as in "predators[2].flee_weight".
inline Error in_element(std::string_view list, std::size_t index, const Error& error) noexcept {
    const std::string_view place = error.place();
    const std::string_view dot = place.empty() || place.starts_with('.') ? "" : ".";
    return Error(error.code(), {list, "[", NumberText(index), "]", dot, place}, {error.cause()});
}

/// Runs `check` on each item, and gives the first error as in_element() does.
template <class Item, class Check>
Status check_each(std::string_view place, std::span<const Item> items, const Check& check) noexcept {
    for (std::size_t index = 0; index < items.size(); ++index) {
        const Status status = check(items[index]);
        if (!status) return in_element(place, index, status.error());
    }
    return {};
}

}  // namespace veer::detail
