#pragma once

#include <cstdint>
#include <string_view>

#include "scene/text.hpp"

namespace veer::detail {

/// The length of the no-break or zero-width space that begins `text`, or 0. They come with pasted text.
inline std::size_t odd_space_length(std::string_view text) {
    for (const std::string_view space : {"\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x8B", "\xEF\xBB\xBF"}) {
        if (text.starts_with(space)) return space.size();
    }
    return 0;
}

/// RapidJSON's stream. It knows where each token begins, and takes the strings that the parser unescapes,
/// so that the parser allocates nothing.
class Cursor {
public:
    /// `strings` has room for the whole text and one more character.
    Cursor(std::string_view text, char* strings) : text_(text), strings_(strings) { go_to(0); }

    /// Reads `lead_in` next, and then the text from `offset` on.
    void resume(std::string_view lead_in, std::uint32_t offset) {
        at_ = lead_in.data();
        end_ = at_ + lead_in.size();
        token_ = offset;
        is_in_lead_in_ = true;
    }

    bool is_in_lead_in() const { return is_in_lead_in_; }

    /// The offset of the token that is being read, or of the comment.
    std::uint32_t token() const { return token_; }

    /// The bytes of space that the token's line begins with, and whether the token comes right after them.
    std::uint32_t indent() const { return indent_; }
    bool token_starts_line() const { return token_ == line_ + indent_; }

    // NOLINTBEGIN(readability-identifier-naming): RapidJSON's names.
    using Ch = char;

    char Peek() const { return at_ == end_ ? '\0' : *at_; }
    std::size_t Tell() const {
        return is_in_lead_in_ ? token_ : static_cast<std::size_t>(at_ - text_.data());
    }

    /// Any line ending reads as "\n", which alone ends a comment.
    char Take() {
        if (at_ == end_) return '\0';
        const char byte = *at_++;
        return byte == '\r' ? '\n' : byte;
    }

    char* PutBegin() { return written_ = strings_; }
    void Put(char byte) { *written_++ = byte; }
    std::size_t PutEnd(const char* begin) {
        strings_ = written_ - 1;  // The next string overwrites the closing zero.
        return static_cast<std::size_t>(written_ - begin);
    }

    /// The parser calls this before every token and after every comment.
    friend void SkipWhitespace(Cursor& cursor) { cursor.skip_space(); }
    // NOLINTEND(readability-identifier-naming)

private:
    static bool ends_line(char byte) { return byte == '\n' || byte == '\r'; }

    void go_to(std::uint32_t offset) {
        at_ = text_.data() + offset;
        end_ = text_.data() + text_.size();
        is_in_lead_in_ = false;
    }

    void skip_space() {
        if (is_in_lead_in_) {
            if (at_ != end_) return;
            go_to(token_);
        }
        const char* at = at_;
        const char* line = at == text_.data() || ends_line(at[-1]) ? at : nullptr;
        while (at != end_) {
            if (ends_line(*at)) {
                line = ++at;
            } else if (*at == ' ' || *at == '\t') {
                ++at;
            } else {
                const std::size_t length = is_ascii(*at) ? 0 : odd_space_length({at, end_});
                if (length == 0) break;
                at += length;
            }
        }
        at_ = at;
        token_ = static_cast<std::uint32_t>(at - text_.data());
        if (line == nullptr) return;
        line_ = static_cast<std::uint32_t>(line - text_.data());
        indent_ = token_ - line_;
    }

    std::string_view text_;
    const char* at_ = nullptr;
    const char* end_ = nullptr;
    char* strings_;
    char* written_ = nullptr;
    std::uint32_t token_ = 0;
    std::uint32_t line_ = 0;  // Where the token's line begins.
    std::uint32_t indent_ = 0;
    bool is_in_lead_in_ = false;
};

}  // namespace veer::detail
