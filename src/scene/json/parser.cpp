// The only file that includes nlohmann-json, which is slow to compile.

#include "scene/json/parser.hpp"

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>
#include <numeric>

#include "math/memory.hpp"
#include "scene/json/encoding.hpp"
#include "scene/json/scanner.hpp"
#include "scene/limits.hpp"
#include "scene/text.hpp"
#include "veer/float_guard.hpp"

namespace veer {
namespace detail {
namespace {

using Json = nlohmann::json;

/// Receives the parser's events. Each but a closing bracket answers to the scanner's next token.
class ValueBuilder {
public:
    ValueBuilder(const ScannedText& text, Report& report) : text_(text), report_(report) {}

    Value take_result() { return std::move(result_); }

    bool null() { return add({}); }
    bool boolean(bool value) { return add(value); }
    bool number_integer(std::int64_t value) { return add(value); }
    bool number_unsigned(std::uint64_t value) { return add(value); }
    bool string(const std::string& value) { return add(value); }
    static bool binary(const Json::binary_t& /*value*/) { return false; }

    bool number_float(double value, const std::string& /*text*/) {
#ifdef __cpp_lib_to_chars
        // The parser's own value comes from strtod, which fails where the decimal mark is not one byte.
        const char* const start = text_.strict.data();
        std::from_chars(start + token().origin, start + text_.strict.size(), value);
#endif
        return add(value);
    }

    bool start_array(std::size_t /*unknown_size*/) { return open<Value::Items>(); }
    bool start_object(std::size_t /*unknown_size*/) { return open<Value::Members>(); }

    bool key(const std::string& name) {
        open_.back()->members()->push_back({name, {}, token().origin});
        ++next_token_;
        return true;
    }

    bool end_array() {
        open_.pop_back();
        return true;
    }

    bool end_object() {
        Value::Members& members = *open_.back()->members();
        open_.pop_back();
        if (members.size() > 1) drop_repeated_keys(members);
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& error) {
        constexpr int number_overflow = 406;
        if (error.id == number_overflow) {
            report_.error({token().origin}, "this number is too large");
            return false;
        }
        // The message runs "[id] parse error at ...: syntax error while ... - CAUSE; last read: ...".
        std::string_view cause = error.what();
        if (const std::size_t dash = cause.find(" - "); dash != std::string_view::npos)
            cause.remove_prefix(dash + 3);
        report_.error({static_cast<std::uint32_t>(position - 1)}, cause.substr(0, cause.find("; last read")));
        return false;
    }

private:
    const Token& token() const { return text_.tokens.at(next_token_); }

    Value& place(Value value) {
        value.origin = token().origin;
        ++next_token_;
        if (open_.empty()) return result_ = std::move(value);
        if (Value::Items* items = open_.back()->items()) return items->emplace_back(std::move(value));
        return open_.back()->members()->back().value = std::move(value);
    }

    bool add(Value value) {
        place(std::move(value));
        return true;
    }

    template <class Children>
    bool open() {
        Children children;
        children.reserve(token().children);
        open_.push_back(&place(std::move(children)));
        return true;
    }

    /// The keys that lead to the value being built, each followed by a dot.
    std::string path() const {
        std::string keys;
        for (const Value* container : open_) {
            if (const auto* members = container->members()) keys += shortened(members->back().key) + ".";
        }
        return keys;
    }

    void drop_repeated_keys(Value::Members& members) {
        order_.resize(members.size());
        std::iota(order_.begin(), order_.end(), 0U);
        std::sort(order_.begin(), order_.end(), [&](std::uint32_t a, std::uint32_t b) {
            const int by_key = members[a].key.compare(members[b].key);
            return by_key != 0 ? by_key < 0 : a < b;
        });

        const Value::Member* first = nullptr;
        for (const std::uint32_t index : order_) {
            Value::Member& member = members[index];
            if (first == nullptr || member.key != first->key) {
                first = &member;
            } else {
                report_repeat(member, *first);
                member.key_origin = no_origin;
            }
        }
        std::erase_if(members, [](const Value::Member& member) { return member.key_origin == no_origin; });
    }

    void report_repeat(const Value::Member& repeat, const Value::Member& first) {
        // Past the limit it is only counted, so the search for its line is spared.
        if (report_.error_count() >= most_diagnostics) return report_.error({}, {});
        report_.error({repeat.key_origin, {}, path() + repeat.key},
                      "is given twice, first on line " + std::to_string(report_.line_of(first.key_origin)),
                      "remove or rename one");
    }

    const ScannedText& text_;
    Report& report_;
    std::size_t next_token_ = 0;
    Value result_;
    std::vector<Value*> open_;  // A container does not move while it is open, since its parent does not grow.
    std::vector<std::uint32_t> order_;
};

}  // namespace

std::optional<Value> parse_json(std::string_view text, Report& report) {
    const std::optional<ScannedText> scanned = scan_json(text, report);
    if (!scanned) return std::nullopt;
    ValueBuilder builder(*scanned, report);
    if (!Json::sax_parse(scanned->strict, &builder)) return std::nullopt;
    return builder.take_result();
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
