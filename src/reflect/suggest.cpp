#include "reflect/suggest.hpp"

#include <algorithm>
#include <string>

namespace veer::detail {
namespace {

/// Lower case, without underscores and hyphens.
std::string plain_form(std::string_view text) {
    std::string plain;
    for (const char letter : text) {
        if (letter == '_' || letter == '-') continue;
        plain += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return plain;
}

bool differs_by_one_slip(std::string_view a, std::string_view b) {
    while (!a.empty() && !b.empty() && a.front() == b.front()) {
        a.remove_prefix(1);
        b.remove_prefix(1);
    }
    while (!a.empty() && !b.empty() && a.back() == b.back()) {
        a.remove_suffix(1);
        b.remove_suffix(1);
    }
    const bool is_swap = a.size() == 2 && b.size() == 2 && a[0] == b[1] && a[1] == b[0];
    return is_swap || (a.size() <= 1 && b.size() <= 1);
}

}  // namespace

bool is_near_miss(std::string_view typed, std::string_view known) {
    return differs_by_one_slip(plain_form(typed), plain_form(known));
}

std::string_view near_miss_among(std::string_view typed, std::span<const std::string_view> known) {
    const std::string plain = plain_form(typed);
    std::string_view nearest;
    for (const std::string_view name : known) {
        if (plain == plain_form(name)) return name;
        if (nearest.empty() && is_near_miss(typed, name)) nearest = name;
    }
    return nearest;
}

Error unknown_name(std::string_view place, std::string_view kind, std::string_view typed,
                   std::span<const std::string_view> known) {
    constexpr std::size_t longest_quote = 60;
    std::string advice;
    if (const std::string_view meant = near_miss_among(typed, known); !meant.empty()) {
        advice.append("; did you mean \"").append(meant).append("\"?");
    } else {
        for (const std::string_view name : known) {
            advice.append(advice.empty() ? "; use one of: " : ", ").append(name);
        }
    }
    const std::string_view quoted = typed.size() <= longest_quote ? typed : "...";
    return {ErrorCode::not_found, {place}, {"unknown ", kind, " \"", quoted, "\"", advice}};
}

}  // namespace veer::detail
