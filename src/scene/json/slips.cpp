#include "scene/json/slips.hpp"

#include "scene/json/encoding.hpp"
#include "scene/text.hpp"

namespace veer::detail {
namespace {

/// The length of the apostrophe or the curly quote that begins `text`, or 0.
std::size_t wrong_quote_length(std::string_view text) {
    for (const std::string_view quote :
         {"'", "\xE2\x80\x9C", "\xE2\x80\x9D", "\xE2\x80\x9E", "\xE2\x80\x98", "\xE2\x80\x99"}) {
        if (text.starts_with(quote)) return quote.size();
    }
    return 0;
}

/// What stands at the start of `text` before any space or punctuation of JSON's.
std::string_view first_word(std::string_view text) {
    constexpr std::string_view enders = ",:[]{}\"/ \t\r\n";
    std::size_t length = 0;
    while (length < text.size() && enders.find(text[length]) == std::string_view::npos &&
           (is_ascii(text[length]) || odd_space_length(text.substr(length)) == 0)) {
        ++length;
    }
    return text.substr(0, length);
}

bool is_space(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
}

bool starts_number(std::string_view word) {
    return !word.empty() && (is_digit(word[0]) || word[0] == '-');
}

/// The fix for a bare word that is not JSON.
std::string_view advice_on(std::string_view word) {
    if (word == "True" || word == "TRUE") return "write true";
    if (word == "False" || word == "FALSE") return "write false";
    if (word == "None" || word == "NULL" || word == "Null" || word == "undefined") return "write null";
    if (word.starts_with("```")) return "remove the Markdown fence";
    if (word == "NaN" || word.ends_with("Infinity")) return "write a finite number";
    if (word.starts_with("\xE2\x88\x92") || word.starts_with("\xE2\x80\x93"))
        return "write a plain minus sign, -";
    if (starts_number(word) || word[0] == '+' || word[0] == '.') return "write a number like 5, -0.5 or 1e3";
    return "put text in double quotes";
}

Wanted wanted_at(rapid::ParseErrorCode code) {
    switch (code) {
        case rapid::kParseErrorObjectMissName:
            return Wanted::key;
        case rapid::kParseErrorObjectMissColon:
            return Wanted::colon;
        case rapid::kParseErrorObjectMissCommaOrCurlyBracket:
        case rapid::kParseErrorArrayMissCommaOrSquareBracket:
        case rapid::kParseErrorDocumentRootNotSingular:
            return Wanted::comma;
        default:
            return Wanted::value;
    }
}

class Slip {
public:
    using Outcome = std::optional<Resumption>;

    Slip(std::string_view text, const Stop& stop, const Brackets& brackets, Report& report)
        : text_(text),
          stop_(stop),
          brackets_(brackets),
          report_(report),
          at_(stop.token),
          wanted_(wanted_at(stop.error.Code())) {}

    Outcome explain() {
        if (at_ == text_.size()) return at_the_end();
        if (stop_.error.Code() == rapid::kParseErrorNumberTooBig)
            return fail(at_, "this number is too large");
        const char byte = text_[at_];
        if (byte == '"' && wanted_ == Wanted::value) return in_a_string();
        if (rest().starts_with("/*")) return fail(at_, "this comment is never closed", "end it with */");
        if (byte == '/' || byte == '#') {
            return fail(at_, concat({in_quotes({&byte, 1}), " is not JSON"}),
                        "begin a comment with //, and put text in double quotes");
        }
        if (byte == '}' || byte == ']') return at_a_closer();
        if (wanted_ == Wanted::colon)
            return fail(stop_.last_end, "a colon is missing after the key", "add one here");
        if (byte == ':') return fail(at_, "this colon follows no key", "remove it, or give a key in { }");
        if (byte == ',') return at_a_comma();
        if (wanted_ == Wanted::comma) return after_a_value();
        if (byte == '{' || byte == '[') return at_an_opener();
        if (wrong_quote_length(rest()) != 0) return in_wrong_quotes();
        return has_decimal_comma() ? at_a_decimal_comma() : at_a_word();
    }

private:
    std::string_view rest() const { return text_.substr(at_); }
    bool is_outermost() const { return brackets_.open.empty(); }
    bool is_in_object() const { return !is_outermost() && brackets_.open.back().closer == '}'; }
    std::string line_of(const Bracket& bracket) { return std::to_string(report_.line_of(bracket.origin)); }

    Outcome fail(std::size_t offset, std::string_view cause, std::string_view fix = {}) {
        report_.error({static_cast<std::uint32_t>(offset)}, cause, fix);
        return std::nullopt;
    }

    Outcome go_on(std::size_t offset, Wanted wanted) const {
        if (is_outermost()) return std::nullopt;  // This is some other kind of text.
        return Resumption{static_cast<std::uint32_t>(offset), wanted};
    }

    /// As if the key or value that was wanted ended at `end`.
    Outcome go_on_after(std::size_t end) const {
        return go_on(end, wanted_ == Wanted::key ? Wanted::colon : Wanted::comma);
    }

    Outcome never_closed(const Bracket& bracket, std::uint32_t seeming_end) {
        return fail(seeming_end, concat({"the bracket on line ", line_of(bracket), " is never closed"}),
                    concat({"add ", {&bracket.closer, 1}, ", which by the indentation belongs here"}));
    }

    Outcome at_the_end() {
        if (is_outermost()) return fail(0, "the text is empty", "the smallest scene is {}");
        // A text that was cut short seldom ends in a closer.
        const bool ends_in_closer = text_[stop_.last] == '}' || text_[stop_.last] == ']';
        const std::optional<Bracket>& suspect = brackets_.suspect();
        if (suspect && ends_in_closer) return never_closed(*suspect, suspect->seeming_end);
        const Bracket& innermost = brackets_.open.back();
        if (brackets_.open.size() == 1 && ends_in_closer && is_space(text_[stop_.last - 1])) {
            return fail(stop_.last_end,
                        concat({"the bracket on line ", line_of(innermost), " is never closed"}),
                        concat({"add ", {&innermost.closer, 1}, ", here or further up"}));
        }
        return fail(innermost.origin, "this bracket is never closed",
                    concat({"add ", {&innermost.closer, 1}, ", or see whether the text was cut short"}));
    }

    Outcome in_a_string() {
        const std::size_t offset = stop_.error.Offset();
        if (offset == text_.size() || text_[offset] == '\n' || text_[offset] == '\r')
            return fail(at_, "this text is not closed on its line",
                        "end it with a straight double quote, \"");
        if (static_cast<unsigned char>(text_[offset]) < ' ')
            return fail(offset, "text holds a control character", "remove it, or write \\t for a tab");
        switch (stop_.error.Code()) {
            case rapid::kParseErrorStringInvalidEncoding:
                return fail(offset, "this character is not UTF-8", save_as_utf8);
            case rapid::kParseErrorStringUnicodeEscapeInvalidHex:
                return fail(offset, "\\u must be followed by 4 hexadecimal digits",
                            "write \\\\ for a backslash");
            case rapid::kParseErrorStringUnicodeSurrogateInvalid:
                return fail(offset, "a \\u escape is half of a surrogate pair", "write the character itself");
            default:
                return fail(offset + 1, "this character cannot follow a backslash",
                            "write \\\\ for a backslash");
        }
    }

    Outcome at_a_closer() {
        const std::string_view closer = text_.substr(at_, 1);
        if (is_outermost()) return fail(at_, concat({"this ", closer, " closes nothing"}), "remove it");
        const Bracket& bracket = brackets_.open.back();
        if (closer[0] != bracket.closer) {
            return fail(at_,
                        concat({"this ", closer, " does not match the bracket on line ", line_of(bracket)}),
                        concat({"close that with ", {&bracket.closer, 1}, " first"}));
        }
        fail(at_, "the key before this has no value", "give it one, after a colon");
        return go_on(at_, Wanted::comma);
    }

    /// Only a key can be wanted here, as in a list of objects of which one is left open.
    Outcome at_an_opener() {
        const Bracket& bracket = brackets_.open.back();
        if (bracket.seeming_end != no_origin) return never_closed(bracket, bracket.seeming_end);
        return fail(at_, "a key is missing before this bracket",
                    concat({"give one, or close the bracket on line ", line_of(bracket), " first"}));
    }

    Outcome at_a_comma() {
        const bool follows_colon = wanted_ == Wanted::value && is_in_object();
        fail(at_, "this comma follows no item", follows_colon ? "give a value" : "remove it");
        return go_on(at_ + 1, is_in_object() ? Wanted::key : Wanted::value);
    }

    Outcome after_a_value() {
        const std::string_view word = first_word(rest());
        // The parser takes the 0 of 01 and the true of trueish for values.
        if (at_ == stop_.last_end && !word.empty() && !first_word(text_.substr(stop_.last, 1)).empty()) {
            at_ = stop_.last;
            return at_a_word();
        }
        if (is_outermost() && !word.starts_with("```"))
            return fail(at_, "there is more text after the end",
                        "put { } round the whole, or remove the rest");
        if (word.empty() || starts_number(word) || wrong_quote_length(word) != 0 || word == "true" ||
            word == "false" || word == "null") {
            fail(stop_.last_end, "a comma is missing", "add one here");
            return go_on(at_, is_in_object() ? Wanted::key : Wanted::value);
        }
        at_a_word();
        return std::nullopt;
    }

    Outcome in_wrong_quotes() {
        fail(at_, text_[at_] == '\'' ? "single quotes are not JSON" : "curly quotes are not JSON",
             "use straight double quotes, \"");
        for (std::size_t end = at_ + 1; end < text_.size() && text_[end] != '\n'; ++end) {
            if (text_[end] == '"') return go_on_after(end + 1);
            if (is_ascii(text_[end]) && text_[end] != '\'') continue;
            if (const std::size_t length = wrong_quote_length(text_.substr(end)))
                return go_on_after(end + length);
        }
        return std::nullopt;
    }

    bool has_decimal_comma() const {
        return wanted_ == Wanted::key && is_digit(text_[at_]) && at_ == stop_.last_end + 1 &&
               text_[stop_.last_end] == ',' && starts_number(text_.substr(stop_.last));
    }

    Outcome at_a_decimal_comma() {
        std::size_t end = stop_.last_end;
        while (end + 1 < text_.size() && text_[end] == ',' && is_digit(text_[end + 1])) {
            end += 1 + first_word(text_.substr(end + 1)).size();
        }
        const std::string number = shortened(text_.substr(stop_.last, end - stop_.last));
        fail(stop_.last, concat({"the number ", number, " has a comma in it"}),
             "write a decimal point in place of a decimal comma, and do not group thousands");
        return go_on(end, Wanted::comma);
    }

    Outcome at_a_word() {
        const std::string_view word = first_word(rest());
        if (const std::size_t valid = valid_utf8_length(word); valid < word.size())
            return fail(at_ + valid, "this character is not UTF-8", save_as_utf8);
        fail(at_, concat({in_quotes(word), " is not JSON"}),
             wanted_ == Wanted::key ? "put text in double quotes" : advice_on(word));
        return go_on_after(at_ + word.size());
    }

    std::string_view text_;
    const Stop& stop_;
    const Brackets& brackets_;
    Report& report_;
    std::size_t at_;
    Wanted wanted_;
};

}  // namespace

std::optional<Resumption> explain_slip(std::string_view text, const Stop& stop, const Brackets& brackets,
                                       Report& report) {
    return Slip(text, stop, brackets, report).explain();
}

}  // namespace veer::detail
