#pragma once

#include <cstdint>
#include <span>

#include "math/check.hpp"

namespace veer::detail {

/// Runs `check` on each item. Its error gets the item's place in front, as in "predators[2].flee_weight".
template <class Item, class Check>
Status check_each(std::string_view place, std::span<const Item> items, const Check& check) noexcept {
    for (std::size_t index = 0; index < items.size(); ++index) {
        const Status status = check(items[index]);
        if (status) continue;
        const Error& error = status.error();
        const std::string_view dot = error.place().starts_with('.') ? "" : ".";
        const NumberText number(index);
        return Error(error.code(), {place, "[", number, "]", dot, error.place()}, {error.cause()});
    }
    return {};
}

}  // namespace veer::detail
