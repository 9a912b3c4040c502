#include <algorithm>
#include <span>

#include "veer/result.hpp"

namespace veer {
namespace {

constexpr std::string_view separator = ": ";
constexpr std::string_view ellipsis = "...";
constexpr std::size_t longest_place = 100;

bool continues_utf8_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

/// Joins `pieces` into `out` and returns the length. Text that does not fit is cut between characters.
std::size_t join(std::initializer_list<std::string_view> pieces, std::span<char> out) {
    std::size_t length = 0;
    for (const std::string_view piece : pieces) {
        const std::size_t copied = piece.copy(out.data() + length, out.size() - length);
        length += copied;
        if (copied == piece.size()) continue;

        length -= ellipsis.size();
        while (length > 0 && continues_utf8_character(out[length])) {
            --length;
        }
        return length + ellipsis.copy(out.data() + length, ellipsis.size());
    }
    return length;
}

}  // namespace

Error::Error(ErrorCode code, std::string_view place, std::string_view cause) noexcept
    : Error(code, std::initializer_list<std::string_view>{place},
            std::initializer_list<std::string_view>{cause}) {}

Error::Error(ErrorCode code, std::initializer_list<std::string_view> place,
             std::initializer_list<std::string_view> cause) noexcept
    : code_(code), text_{} {
    const std::span<char> text(text_, sizeof(text_) - 1);
    place_length_ = static_cast<std::uint16_t>(join(place, text.first(longest_place)));
    std::fill(text.begin() + place_length_, text.end(), '\0');
    separator.copy(text_ + place_length_, separator.size());
    const std::size_t cause_start = place_length_ + separator.size();
    text_[cause_start + join(cause, text.subspan(cause_start))] = '\0';
}

std::string_view Error::place() const noexcept {
    return {text_, place_length_};
}

std::string_view Error::cause() const noexcept {
    return text_ + place_length_ + separator.size();
}

}  // namespace veer
