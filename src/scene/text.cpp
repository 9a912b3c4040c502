#include "scene/text.hpp"

#include <algorithm>

namespace veer::detail {

std::string concat(std::initializer_list<std::string_view> pieces) {
    std::string joined;
    for (const std::string_view piece : pieces) {
        joined += piece;
    }
    return joined;
}

std::string shortened(std::string_view text) {
    std::size_t length = 80;
    if (text.size() <= length) return std::string(text);
    while (length > 0 && continues_character(text[length])) {
        --length;
    }
    return concat({text.substr(0, length), "..."});
}

std::string in_quotes(std::string_view text) {
    return concat({"\"", shortened(text), "\""});
}

bool is_among(std::string_view name, std::span<const std::string_view> names) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

}  // namespace veer::detail
