#pragma once

// Small helpers for names and messages.

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

namespace veer::detail {

std::string concat(std::initializer_list<std::string_view> pieces);

/// At most about 80 bytes of `text`, cut between characters.
std::string shortened(std::string_view text);

/// Shortened, in double quotes.
std::string in_quotes(std::string_view text);

bool is_among(std::string_view name, std::span<const std::string_view> names);

inline bool is_ascii(char byte) {
    return static_cast<unsigned char>(byte) < 0x80;
}

inline bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

inline bool continues_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

}  // namespace veer::detail
