#include "scene/json/scanner.hpp"

#include <algorithm>

#include "reflect/bytes.hpp"
#include "scene/limits.hpp"
#include "scene/text.hpp"

namespace veer::detail {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

// In UTF-8: the no-break, narrow no-break and zero-width spaces that come with pasted text.
constexpr std::string_view odd_spaces[] = {"\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x8B"};

// The apostrophe, then the curly double and single quotes.
constexpr std::string_view wrong_quotes[] = {
    "'", "\xE2\x80\x9C", "\xE2\x80\x9D", "\xE2\x80\x9E", "\xE2\x80\x98", "\xE2\x80\x99"};

/// The length of the one among `choices` that begins `text`, or 0.
std::size_t prefix_among(std::string_view text, std::span<const std::string_view> choices) {
    if (is_ascii(text[0]) && text[0] != '\'') return 0;  // Spares nearly every byte the search.
    for (const std::string_view choice : choices) {
        if (text.starts_with(choice)) return choice.size();
    }
    return 0;
}

bool is_space(char byte) {
    return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
}

bool ends_word(char byte) {
    switch (byte) {
        case ',':
        case ':':
        case '[':
        case ']':
        case '{':
        case '}':
        case '"':
        case '/':
            return true;
        default:
            return is_space(byte);
    }
}

bool is_whole_number(std::string_view word) {
    if (word.starts_with('-')) word.remove_prefix(1);
    return !word.empty() && std::all_of(word.begin(), word.end(), is_digit);
}

bool is_json_number(std::string_view word) {
    if (word.size() == 1) return is_digit(word[0]);
    const auto take = [&](std::string_view any_of) {
        const bool found = !word.empty() && any_of.find(word[0]) != nowhere;
        if (found) word.remove_prefix(1);
        return found;
    };
    const auto take_digits = [&] {
        const auto count = std::find_if_not(word.begin(), word.end(), is_digit) - word.begin();
        word.remove_prefix(static_cast<std::size_t>(count));
        return count > 0;
    };
    take("-");
    if (!take("0") && !take_digits()) return false;
    if (take(".") && !take_digits()) return false;
    if (take("eE")) {
        take("+-");
        if (!take_digits()) return false;
    }
    return word.empty();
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
    if (is_digit(word[0]) || word[0] == '-' || word[0] == '+' || word[0] == '.') {
        return "write a number like 5, -0.5 or 1e3";
    }
    return "put text in double quotes";
}

class Scanner {
public:
    Scanner(std::string_view text, Report& report) : text_(text), report_(report) {}

    std::optional<ScannedText> run() {
        const std::size_t errors_before = report_.error_count();
        result_.strict = text_;
        while (at_ < text_.size() && report_.error_count() < most_diagnostics && !is_lost_) {
            scan_next();
        }
        if (at_ >= text_.size() && !is_lost_) check_end();
        if (is_lost_ || at_ < text_.size() || report_.error_count() > errors_before) return std::nullopt;
        return std::move(result_);
    }

private:
    enum class Last { opening, key, colon, value, comma };

    struct Container {
        std::size_t token;
        char closer;
        std::size_t tight_comma = nowhere;  // One that stands between digits.
        bool has_spaced_comma = false;
        bool has_only_whole_numbers = true;
    };

    void scan_next() {
        const char byte = text_[at_];
        if (is_space(byte)) {
            ++at_;
        } else if (byte == '"') {
            scan_string();
        } else if (byte == ',') {
            scan_comma();
        } else if (byte == ':') {
            last_ = Last::colon;
            ++at_;
        } else if (byte == '{' || byte == '[') {
            open(byte == '{' ? '}' : ']');
        } else if (byte == '}' || byte == ']') {
            close();
        } else if (byte == '/' || byte == '#') {
            scan_comment();
        } else if (const std::size_t length = prefix_among(rest(), odd_spaces)) {
            blank(at_ + length);
        } else if (prefix_among(rest(), wrong_quotes) != 0) {
            scan_wrongly_quoted();
        } else {
            scan_word();
        }
    }

    std::string_view rest() const { return text_.substr(at_); }
    std::size_t line_end() const { return std::min(text_.find_first_of("\r\n", at_), text_.size()); }
    bool in_object() const { return !open_.empty() && open_.back().closer == '}'; }

    void complain(std::size_t offset, std::string_view cause, std::string_view fix) {
        report_.error({static_cast<std::uint32_t>(offset)}, cause, fix);
    }

    /// For a fault after which the rest cannot be understood.
    void give_up(std::size_t offset, std::string_view cause, std::string_view fix) {
        complain(offset, cause, fix);
        is_lost_ = true;
    }

    void blank(std::size_t end) {
        result_.strict.replace(at_, end - at_, end - at_, ' ');
        at_ = end;
    }

    /// Notes the key or value that runs from here to `end`.
    void take_token(std::size_t end) {
        if (last_ == Last::value && open_.empty()) {
            return give_up(at_, "there is more text after the end",
                           "put { } round the whole, or remove the rest");
        }
        if (last_ == Last::value) complain(last_end_, "a comma is missing", "add one here");
        if (last_ == Last::key) give_up(last_end_, "a colon is missing after the key", "add one here");

        const bool is_key = in_object() && last_ != Last::colon;
        if (!is_key && !open_.empty()) {
            Container& container = open_.back();
            ++result_.tokens[container.token].children;
            if (container.has_only_whole_numbers && !is_whole_number(text_.substr(at_, end - at_))) {
                container.has_only_whole_numbers = false;
            }
        }
        if (!is_key && ++value_count_ > most_json_values) {
            give_up(at_, concat({"there are more than ", std::to_string(most_json_values), " values"}),
                    "use prefabs and scatter to shorten the scene");
        }
        result_.tokens.push_back({static_cast<std::uint32_t>(at_)});
        last_ = is_key ? Last::key : Last::value;
        at_ = last_end_ = end;
    }

    void open(char closer) {
        if (open_.size() == deepest_nesting) {
            return give_up(
                at_, concat({"brackets are nested more than ", std::to_string(deepest_nesting), " deep"}),
                {});
        }
        take_token(at_ + 1);
        open_.push_back({result_.tokens.size() - 1, closer});
        last_ = Last::opening;
    }

    void close() {
        const std::string_view bracket = text_.substr(at_, 1);
        if (open_.empty()) return give_up(at_, concat({"this ", bracket, " closes nothing"}), "remove it");
        const Container container = open_.back();
        if (bracket[0] != container.closer) {
            const std::uint32_t line = report_.line_of(result_.tokens[container.token].origin);
            return give_up(
                at_, concat({"this ", bracket, " does not match the bracket on line ", std::to_string(line)}),
                concat({"close that with ", {&container.closer, 1}, " first"}));
        }
        if (last_ == Last::comma) result_.strict[last_comma_] = ' ';
        if (container.tight_comma != nowhere && container.has_spaced_comma &&
            container.has_only_whole_numbers) {
            report_.add(Severity::note, {static_cast<std::uint32_t>(container.tight_comma)},
                        "this comma parts two numbers", "if it is a decimal comma, write a point");
        }
        open_.pop_back();
        last_ = Last::value;
        last_end_ = ++at_;
    }

    void scan_comma() {
        if (last_ != Last::value || open_.empty()) {
            complain(at_, "this comma follows no item", last_ == Last::colon ? "give a value" : "remove it");
        } else if (!in_object() && at_ + 1 < text_.size()) {
            // [1,5, 2] is valid JSON, but its spacing suggests that [1.5, 2] was meant.
            const char next = text_[at_ + 1];
            if (next == ' ') open_.back().has_spaced_comma = true;
            if (is_digit(next) && next != '0') open_.back().tight_comma = at_;
        }
        last_ = Last::comma;
        last_comma_ = at_++;
    }

    void scan_comment() {
        if (rest().starts_with("/*")) {
            const std::size_t end = text_.find("*/", at_ + 2);
            if (end == nowhere) return give_up(at_, "this comment is never closed", "end it with */");
            return blank(end + 2);
        }
        if (!rest().starts_with("//")) {
            give_up(at_, concat({in_quotes(text_.substr(at_, 1)), " is not JSON"}),
                    "begin a comment with //, and put text in double quotes");
        }
        blank(line_end());
    }

    void scan_string() {
        std::size_t end = at_ + 1;
        while (end < text_.size() && text_[end] != '"' && text_[end] != '\n' && text_[end] != '\r') {
            end += text_[end] == '\\' ? 2 : 1;
        }
        if (end < text_.size() && text_[end] == '"') return take_token(end + 1);
        give_up(at_, "this text is not closed on its line", "end it with a straight double quote, \"");
    }

    void scan_wrongly_quoted() {
        complain(at_, text_[at_] == '\'' ? "single quotes are not JSON" : "curly quotes are not JSON",
                 "use straight double quotes, \"");
        for (std::size_t end = at_ + 1; end < text_.size() && text_[end] != '\n'; ++end) {
            const std::size_t closer = text_[end] == '"' ? 1 : prefix_among(text_.substr(end), wrong_quotes);
            if (closer != 0) return take_token(end + closer);
        }
        is_lost_ = true;
    }

    std::size_t word_end(std::size_t end) const {
        while (end < text_.size() && !ends_word(text_[end]) &&
               prefix_among(text_.substr(end), odd_spaces) == 0) {
            ++end;
        }
        return end;
    }

    void scan_word() {
        std::size_t end = word_end(at_);
        const std::string_view word = text_.substr(at_, end - at_);
        if (word != "true" && word != "false" && word != "null" && !is_json_number(word)) {
            complain(at_, concat({in_quotes(word), " is not JSON"}), advice_on(word));
            // Outside any bracket, or after a value, this is some other kind of text.
            if (open_.empty() || last_ == Last::value || last_ == Last::key) is_lost_ = true;
            if (is_lost_) return;
        } else if (in_object() && end + 1 < text_.size() && text_[end] == ',' && is_digit(text_[end + 1])) {
            end = word_end(end + 1);
            complain(at_,
                     concat({"the number ", shortened(text_.substr(at_, end - at_)), " has a comma in it"}),
                     "write a decimal point in place of a decimal comma, and do not group thousands");
        }
        take_token(end);
    }

    void check_end() {
        if (result_.tokens.empty()) complain(0, "the text is empty", "the smallest scene is {}");
        if (open_.empty()) return;
        complain(result_.tokens[open_.back().token].origin, "this bracket is never closed",
                 concat({"add ", {&open_.back().closer, 1}, ", or see whether the text was cut short"}));
    }

    std::string_view text_;
    Report& report_;
    ScannedText result_;
    std::vector<Container> open_;
    std::size_t at_ = 0;
    std::size_t last_end_ = 0;  // Of the last key or value.
    std::size_t last_comma_ = 0;
    std::size_t value_count_ = 0;
    Last last_ = Last::opening;
    bool is_lost_ = false;
};

}  // namespace

std::optional<ScannedText> scan_json(std::string_view text, Report& report) {
    return Scanner(text, report).run();
}

}  // namespace veer::detail
