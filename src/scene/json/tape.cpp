#include "scene/json/tape.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <functional>

#include "math/scalar.hpp"
#include "scene/limits.hpp"
#include "scene/text.hpp"

namespace veer::detail {
namespace {

std::string_view string_of(const Tape& tape, const Token& token) {
    return {tape.strings + token.link, token.size};
}

/// Reports each key that its object already has, and takes away its origin.
class KeyChecker {
public:
    KeyChecker(Tape& tape, Report& report) : tape_(tape), report_(report) {}

    /// Checks the value at `index` and all that is in it. False if reading cannot go on.
    bool check(std::uint32_t index) {
        const Token& token = tape_.tokens[index];
        if (!is_bracket(token)) return true;
        const bool is_object = tape_.text[token.origin] == '{';
        if (is_object && token.size > 1 && !check_keys(index)) return false;
        for (std::uint32_t child = index + 1; child < token.link; child = after(child)) {
            if (is_object) path_.push_back(child++);
            if (!check(child)) return false;
            if (is_object) path_.pop_back();
        }
        return true;
    }

private:
    /// A place in a hash table with linear probing. No key is token 0.
    struct Seen {
        std::uint32_t key = 0;
        std::uint32_t hash = 0;
    };

    bool is_bracket(const Token& token) const {
        return tape_.text[token.origin] == '{' || tape_.text[token.origin] == '[';
    }

    std::uint32_t after(std::uint32_t value) const {
        const Token& token = tape_.tokens[value];
        return is_bracket(token) ? token.link : value + 1;
    }

    std::string_view name_of(std::uint32_t key) const { return string_of(tape_, tape_.tokens[key]); }

    bool check_keys(std::uint32_t index) {
        const Token& object = tape_.tokens[index];
        const std::size_t count = std::min<std::size_t>(object.size, most_object_keys);
        seen_.assign(std::bit_ceil(2 * count), {});
        std::uint32_t key = index + 1;
        for (std::size_t number = 0; number < count; ++number, key = after(key + 1)) {
            const std::uint32_t first = first_like(key);
            if (first != key) report_repeat(key, first);
            if (report_.has_given_up()) return false;
        }
        if (count == object.size) return true;
        report_.error({tape_.tokens[key].origin},
                      concat({"an object has more than ", std::to_string(most_object_keys), " keys"}),
                      "use prefabs and scatter to shorten the scene");
        return false;
    }

    std::uint32_t first_like(std::uint32_t key) {
        const std::string_view name = name_of(key);
        const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>()(name));
        for (std::size_t probe = hash;; ++probe) {
            Seen& seen = seen_[probe & (seen_.size() - 1)];
            if (seen.key == 0) seen = {key, hash};
            if (seen.hash == hash && name_of(seen.key) == name) return seen.key;
        }
    }

    void report_repeat(std::uint32_t key, std::uint32_t first) {
        const std::uint32_t origin = std::exchange(tape_.tokens[key].origin, no_origin);
        // Past the limit it is only counted, so the search for its line is spared.
        if (report_.error_count() >= most_diagnostics) return report_.error({}, {});
        std::string path;
        for (const std::uint32_t outer : path_) {
            path += shortened(name_of(outer)) + ".";
        }
        report_.error(
            {origin, {}, path + shortened(name_of(key))},
            "is given twice, first on line " + std::to_string(report_.line_of(tape_.tokens[first].origin)),
            "remove or rename one");
    }

    Tape& tape_;
    Report& report_;
    std::vector<std::uint32_t> path_;  // The keys that lead to the value being checked.
    std::vector<Seen> seen_;
};

/// The double nearest to a JSON number. RapidJSON's own conversion can be off in the last bit, and not every
/// standard library has from_chars for doubles. strtod reads the locale's decimal mark, so it gets none:
/// 1.25 goes in as 125e-2.
double nearest_double(std::string_view number, std::string& scratch) {
    const char* const begin = number.data();
    const char* const end = begin + number.size();
    std::int64_t whole = 0;
    const std::from_chars_result read = std::from_chars(begin, end, whole);
    if (read.ptr == end && read.ec == std::errc()) return static_cast<double>(whole);

    const char* const mark =
        std::find_if(read.ptr, end, [](char byte) { return byte == 'e' || byte == 'E'; });
    std::int64_t exponent = 0;
    if (mark != end) {
        constexpr std::int64_t beyond_any_digits = std::int64_t{1} << 40U;
        for (const char digit : std::string_view(mark, end)) {
            if (is_digit(digit)) exponent = std::min(exponent * 10 + (digit - '0'), beyond_any_digits);
        }
        if (mark[1] == '-') exponent = -exponent;
    }
    scratch.assign(begin, read.ptr);
    if (read.ptr != mark) {
        scratch.append(read.ptr + 1, mark);
        exponent -= mark - read.ptr - 1;
    }
    scratch.append("e").append(std::to_string(exponent));
    return std::strtod(scratch.c_str(), nullptr);
}

class ValueBuilder {
public:
    ValueBuilder(Tape& tape, Report& report) : tape_(tape), report_(report) {}

    Value take_value() {
        const Token token = take_token();
        Value value = content_of(token);
        value.origin = token.origin;
        return value;
    }

private:
    Token take_token() {
        const Token token = tape_.tokens.front();
        tape_.tokens.pop_front();
        return token;
    }

    Value content_of(const Token& token) {
        switch (tape_.text[token.origin]) {
            case 'n':
                return {};
            case 't':
                return true;
            case 'f':
                return false;
            case '"':
                return string_of(tape_, token);
            case '[':
                return take_items(token.size);
            case '{':
                return take_members(token.size);
            default:
                return number_of(token);
        }
    }

    double number_of(const Token& token) {
        const double number = nearest_double(tape_.text.substr(token.origin, token.size), digits_);
        if (!is_finite(number)) report_.error({token.origin}, "this number is too large");
        return number;
    }

    Value::Items take_items(std::uint32_t count) {
        Value::Items items;
        items.reserve(count);
        for (std::uint32_t index = 0; index < count; ++index) {
            items.push_back(take_value());
        }
        return items;
    }

    Value::Members take_members(std::uint32_t count) {
        Value::Members members;
        members.reserve(count);
        for (std::uint32_t index = 0; index < count; ++index) {
            const Token key = take_token();
            Value value = take_value();
            if (key.origin == no_origin) continue;
            members.push_back({std::string(string_of(tape_, key)), std::move(value), key.origin});
        }
        return members;
    }

    Tape& tape_;
    Report& report_;
    std::string digits_;
};

}  // namespace

std::optional<Value> to_value(Tape& tape, Report& report) {
    if (!KeyChecker(tape, report).check(0)) return std::nullopt;
    const std::size_t errors_before = report.error_count();
    Value value = ValueBuilder(tape, report).take_value();
    if (report.error_count() > errors_before) return std::nullopt;
    return value;
}

}  // namespace veer::detail
