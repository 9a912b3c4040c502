#include "scene/json/parser.hpp"

#include <algorithm>
#include <memory>

#include "math/memory.hpp"
#include "reflect/bytes.hpp"
#include "scene/json/encoding.hpp"
#include "scene/json/slips.hpp"
#include "scene/json/tape.hpp"
#include "scene/limits.hpp"
#include "scene/text.hpp"
#include "veer/float_guard.hpp"

namespace veer {
namespace detail {
namespace {

constexpr unsigned parse_flags = rapid::kParseInsituFlag | rapid::kParseValidateEncodingFlag |
                                 rapid::kParseCommentsFlag | rapid::kParseTrailingCommasFlag |
                                 rapid::kParseNumbersAsStringsFlag;

constexpr std::size_t longest_character = 4;

/// Runs RapidJSON over a text, and records its events.
class Parser : public rapid::BaseReaderHandler<rapid::UTF8<>, Parser> {
public:
    Parser(std::string_view text, Report& report)
        : report_(report),
          strings_(new char[text.size() + longest_character]),
          tape_{text, strings_.get()},
          cursor_(text, strings_.get()) {}

    std::optional<Value> run() {
        std::string lead_in;
        for (std::size_t slips = 0; slips < most_diagnostics; ++slips) {
            const rapid::ParseResult result = parse();
            if (!result.IsError()) return slips == 0 ? to_value(tape_, report_) : std::nullopt;
            if (result.Code() == rapid::kParseErrorTermination) break;

            brackets_.see_child(cursor_, last_end_);
            const std::optional<Resumption> next =
                explain_slip(tape_.text, {result, cursor_.token(), last_, last_end_}, brackets_, report_);
            if (!next) break;
            last_ = cursor_.token();
            last_end_ = next->offset;
            lead_in = lead_in_to(next->wanted);
            cursor_.resume(lead_in, next->offset);
        }
        return std::nullopt;
    }

    // NOLINTBEGIN(readability-identifier-naming): RapidJSON's names. False stops it, after an error.
    bool Default() { return add_value({}); }
    bool StartObject() { return open('}'); }
    bool StartArray() { return open(']'); }
    bool EndObject(unsigned /*count*/) { return close(); }
    bool EndArray(unsigned /*count*/) { return close(); }

    bool RawNumber(const char* /*unused*/, unsigned length, bool /*copy*/) {
        return add_value({.size = length});
    }

    bool String(const char* letters, unsigned length, bool /*copy*/) {
        return check_escapes({letters, length}) && add_value(string_token(letters, length));
    }

    bool Key(const char* letters, unsigned length, bool /*copy*/) {
        if (!cursor_.is_in_lead_in()) add(string_token(letters, length));
        return check_escapes({letters, length});
    }
    // NOLINTEND(readability-identifier-naming)

private:
    rapid::ParseResult parse() {
        const rapid::ParseResult result = rapid::Reader().Parse<parse_flags>(cursor_, *this);
        // To the parser a zero byte is the end.
        if (result.IsError() || cursor_.Tell() == tape_.text.size()) return result;
        return {rapid::kParseErrorDocumentRootNotSingular, cursor_.Tell()};
    }

    /// JSON that puts a new parser inside the open brackets, so that one reading finds every slip.
    std::string lead_in_to(Wanted wanted) const {
        constexpr std::string_view in_object[] = {"{", R"({"")", R"({"":)", R"({"":"")"};  // By Wanted.
        std::string text;
        for (const Bracket& bracket : brackets_.open) {
            const Wanted here = &bracket == &brackets_.open.back() ? wanted : Wanted::value;
            if (bracket.closer == '}') text += in_object[static_cast<std::size_t>(here)];
            if (bracket.closer == ']') text += here == Wanted::comma ? R"(["")" : "[";
        }
        return text;
    }

    bool refuse(std::string_view cause, std::string_view fix = {}) {
        report_.error({cursor_.token()}, cause, fix);
        return false;
    }

    Token string_token(const char* letters, unsigned length) const {
        return {.size = length, .link = static_cast<std::uint32_t>(letters - tape_.strings)};
    }

    /// RapidJSON lets the second half of a surrogate pair pass alone.
    bool check_escapes(std::string_view letters) {
        const bool has_escapes = cursor_.Tell() - cursor_.token() > letters.size() + 2;
        if (!has_escapes || valid_utf8_length(letters) == letters.size()) return true;
        return refuse("a \\u escape is half of a surrogate pair", "write the character itself");
    }

    void add(Token token) {
        brackets_.see_child(cursor_, last_end_);
        token.origin = last_ = cursor_.token();
        last_end_ = static_cast<std::uint32_t>(cursor_.Tell());
        tape_.tokens.push_back(token);
        ++token_count_;
    }

    bool add_value(Token token) {
        if (cursor_.is_in_lead_in()) return true;
        if (++value_count_ > most_json_values) {
            return refuse(concat({"there are more than ", std::to_string(most_json_values), " values"}),
                          "use prefabs and scatter to shorten the scene");
        }
        if (!brackets_.open.empty()) {
            Bracket& parent = brackets_.open.back();
            ++parent.children;
            if (parent.closer == ']' && parent.has_only_whole_numbers) watch_commas(parent);
        }
        add(token);
        return true;
    }

    /// [1,5, 2] is valid JSON, but its spacing suggests that [1.5, 2] was meant.
    void watch_commas(Bracket& list) const {
        const std::uint32_t origin = cursor_.token();
        const std::string_view item = tape_.text.substr(origin, cursor_.Tell() - origin);
        list.has_only_whole_numbers =
            std::all_of(item.begin(), item.end(), [](char byte) { return is_digit(byte) || byte == '-'; });
        if (tape_.text.substr(last_end_).starts_with(", ")) list.has_spaced_comma = true;
        if (tape_.text[origin - 1] == ',' && is_digit(item[0]) && item[0] != '0')
            list.tight_comma = origin - 1;
    }

    bool open(char closer) {
        if (cursor_.is_in_lead_in()) return true;
        if (brackets_.open.size() == deepest_nesting)
            return refuse(
                concat({"brackets are nested more than ", std::to_string(deepest_nesting), " deep"}));
        if (!add_value({})) return false;
        brackets_.open.push_back(
            {.closer = closer, .origin = last_, .token = token_count_ - 1, .indent = cursor_.indent()});
        return true;
    }

    bool close() {
        const Bracket& bracket = brackets_.open.back();
        tape_.tokens[bracket.token] = {bracket.origin, bracket.children, token_count_};
        if (bracket.tight_comma != no_origin && bracket.has_spaced_comma && bracket.has_only_whole_numbers) {
            report_.add(Severity::note, {bracket.tight_comma}, "this comma parts two numbers",
                        "if it is a decimal comma, write a point");
        }
        brackets_.close(cursor_, last_end_);
        last_ = cursor_.token();
        last_end_ = last_ + 1;
        return true;
    }

    Report& report_;
    std::unique_ptr<char[]> strings_;  // Not cleared, so that what is not needed takes no memory.
    Tape tape_;
    Cursor cursor_;
    Brackets brackets_;
    std::uint32_t last_ = 0;  // The start and end of the last key, value or bracket.
    std::uint32_t last_end_ = 0;
    std::uint32_t token_count_ = 0;
    std::size_t value_count_ = 0;
};

}  // namespace

std::optional<Value> parse_json(std::string_view text, Report& report) {
    return Parser(text, report).run();
}

}  // namespace detail

Result<Value> from_json(std::string_view text) noexcept try {
    const FloatGuard guard;
    detail::Report report({});
    std::string storage;
    const std::optional<std::string_view> decoded = detail::decode(text, storage, report);
    std::optional<Value> value = decoded ? detail::parse_json(*decoded, report) : std::nullopt;
    for (const Diagnostic& found : report.finish()) {
        if (found.severity != Severity::error) continue;
        return Error(ErrorCode::invalid_argument,
                     {std::to_string(found.line), ":", std::to_string(found.column)},
                     {found.field, found.field.empty() ? "" : " ", found.cause, found.fix.empty() ? "" : "; ",
                      found.fix});
    }
    return std::move(value).value();
} catch (const std::exception&) {
    return detail::out_of_memory("JSON");
}

}  // namespace veer
