#include "scene/json/encoding.hpp"

#include <cstring>

#include "scene/text.hpp"

namespace veer::detail {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
constexpr std::string_view save_as_utf8 = "save the file as UTF-8";

enum class Encoding { utf8, utf16_little, utf16_big, utf32 };

/// JSON begins with an ASCII character, so without a mark the zero bytes tell.
Encoding detect_encoding(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) return Encoding::utf32;
    if (bytes.starts_with("\xFF\xFE")) return Encoding::utf16_little;
    if (bytes.starts_with("\xFE\xFF")) return Encoding::utf16_big;
    if (bytes.size() < 2 || (bytes[0] == 0) == (bytes[1] == 0)) return Encoding::utf8;
    return bytes[0] == 0 ? Encoding::utf16_big : Encoding::utf16_little;
}

void append_utf8(std::string& text, std::uint32_t code) {
    constexpr std::uint32_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    const int following = (code >= 0x80 ? 1 : 0) + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
    text += static_cast<char>(leads[following] | (code >> (6 * following)));
    for (int index = following - 1; index >= 0; --index) {
        text += static_cast<char>(0x80U | ((code >> (6 * index)) & 0x3FU));
    }
}

/// Stops at the first fault, and then returns false.
bool append_utf16(std::string& text, std::string_view bytes, bool big_endian) {
    const auto take_unit = [&]() -> std::uint32_t {
        const auto first = static_cast<unsigned char>(bytes[0]);
        const auto second = static_cast<unsigned char>(bytes[1]);
        bytes.remove_prefix(2);
        return big_endian ? first * 256U + second : second * 256U + first;
    };
    text.reserve(bytes.size() / 2);
    while (bytes.size() >= 2) {
        std::uint32_t code = take_unit();
        if (code >= 0xD800 && code < 0xE000) {
            const std::uint32_t low = bytes.size() >= 2 ? take_unit() : 0;
            if (code >= 0xDC00 || low < 0xDC00 || low >= 0xE000) return false;
            code = 0x10000 + ((code - 0xD800) << 10U) + (low - 0xDC00);
        }
        append_utf8(text, code);
    }
    return bytes.empty();
}

bool begins_with_ascii_word(std::string_view text) {
    std::uint64_t word = 0;
    if (text.size() < sizeof(word)) return false;
    std::memcpy(&word, text.data(), sizeof(word));
    return (word & 0x8080808080808080) == 0;
}

std::size_t valid_utf8_length(std::string_view text) {
    std::size_t index = 0;
    while (index < text.size()) {
        if (begins_with_ascii_word(text.substr(index))) {
            index += sizeof(std::uint64_t);
            continue;
        }
        const std::size_t length = character_length(text.substr(index));
        if (length == 0) break;
        index += length;
    }
    return index;
}

}  // namespace

std::size_t character_length(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return 1;
    const std::size_t length = 2 + (lead >= 0xE0 ? 1 : 0) + (lead >= 0xF0 ? 1 : 0);
    if (lead < 0xC0 || lead > 0xF4 || text.size() < length) return 0;

    std::uint32_t code = lead & (0x7FU >> length);
    for (const char byte : text.substr(1, length - 1)) {
        if (!continues_character(byte)) return 0;
        code = (code << 6U) | (static_cast<unsigned char>(byte) & 0x3FU);
    }
    constexpr std::uint32_t lowest_by_length[] = {0, 0, 0x80, 0x800, 0x10000};
    const bool is_surrogate = code >= 0xD800 && code < 0xE000;
    return code < lowest_by_length[length] || code > 0x10FFFF || is_surrogate ? 0 : length;
}

std::optional<std::string_view> decode(std::string_view bytes, std::string& storage, Report& report) {
    if (bytes.size() > max_scene_bytes) {
        report.error({}, concat({"the text is larger than ", std::to_string(max_scene_bytes >> 20U), " MiB"}),
                     "use prefabs and scatter to shorten it");
        return std::nullopt;
    }
    const Encoding encoding = detect_encoding(bytes);
    if (encoding == Encoding::utf32) {
        report.error({}, "the text is UTF-32", save_as_utf8);
        return std::nullopt;
    }

    std::string_view text = bytes;
    bool is_whole = true;
    if (encoding != Encoding::utf8) {
        is_whole = append_utf16(storage, bytes, encoding == Encoding::utf16_big);
        text = storage;
    }
    while (text.starts_with(utf8_mark)) {
        text.remove_prefix(utf8_mark.size());
    }
    report.set_text(text);

    const std::size_t valid = valid_utf8_length(text);
    if (is_whole && valid == text.size()) return text;
    report.error({static_cast<std::uint32_t>(valid)},
                 is_whole ? "this character is not UTF-8" : "this character is not valid UTF-16",
                 save_as_utf8);
    return std::nullopt;
}

}  // namespace veer::detail
