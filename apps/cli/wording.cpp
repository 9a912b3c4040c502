#include "wording.hpp"

#include <array>

namespace veer::cli {
namespace {

bool is_continuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

bool is_printable(char32_t code) {
    const bool control = code < 0x20 || (code >= 0x7F && code < 0xA0);
    const bool no_character = (code >= 0xD800 && code < 0xE000) || code == 0xFFFE || code == 0xFFFF;
    return !control && !no_character && code <= 0x10FFFF;
}

/// The bytes of the printable character at the start of `text`, or 0.
std::size_t printable_length(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return is_printable(lead) ? 1 : 0;
    if (lead < 0xC0 || lead >= 0xF8) return 0;

    const std::size_t length = lead < 0xE0 ? 2 : (lead < 0xF0 ? 3 : 4);
    char32_t code = lead & (0x7FU >> length);
    for (std::size_t i = 1; i < length; ++i) {
        if (i == text.size() || !is_continuation(text[i])) return 0;
        code = (code << 6U) | (static_cast<unsigned char>(text[i]) & 0x3FU);
    }
    constexpr std::array<char32_t, 5> least_code = {0, 0, 0x80, 0x800, 0x10000};
    return code >= least_code[length] && is_printable(code) ? length : 0;
}

}  // namespace

std::string grouped(std::uint64_t number) {
    std::string text = std::to_string(number);
    for (std::size_t end = text.size(); end > 3; end -= 3) {
        text.insert(end - 3, 1, ',');
    }
    return text;
}

std::string counted(std::uint64_t number, std::string_view one, std::string_view many) {
    return grouped(number).append(" ").append(number == 1 ? one : many);
}

std::string printable(std::string_view text, std::size_t most) {
    std::string result;
    for (std::size_t count = 0; !text.empty(); ++count) {
        if (count == most) return result.append("...");
        const std::size_t length = printable_length(text);
        result.append(length == 0 ? "?" : text.substr(0, length));
        text.remove_prefix(length == 0 ? 1 : length);
    }
    return result;
}

std::size_t character_count(std::string_view text) {
    std::size_t count = 0;
    for (const char byte : text) {
        if (!is_continuation(byte)) ++count;
    }
    return count;
}

}  // namespace veer::cli
