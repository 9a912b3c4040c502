#include <algorithm>
#include <cstdlib>

#include "math/decimal.hpp"
#include "math/number_text.hpp"
#include "math/scalar.hpp"
#include "scene/json/encoding.hpp"
#include "veer/float_guard.hpp"
#include "veer/scene.hpp"

namespace veer {
namespace detail {
namespace {

/// The one float whose shortest text, 7.038531e-26, gives its neighbor when read by way of a double.
constexpr std::uint32_t twice_rounded_float = 0x15AE43FD;

bool is_short_as_float(double number) {
    if (abs(number) > largest<float>) return false;
    const auto narrow = static_cast<float>(number);
    return narrow == number && std::bit_cast<std::uint32_t>(abs(narrow)) != twice_rounded_float;
}

bool is_container(const Value& value) {
    return value.items() != nullptr || value.members() != nullptr;
}

class JsonWriter {
public:
    explicit JsonWriter(const JsonOptions& options) : options_(options) {}

    std::string take_text() { return std::move(text_); }

    void write(const Value& value) {
        if (const bool* boolean = value.boolean()) {
            text_ += *boolean ? "true" : "false";
        } else if (const double* number = value.number(); number != nullptr && is_finite(*number)) {
            write_number(*number);
        } else if (const std::string* text = value.text()) {
            write_text(*text);
        } else if (const Value::Items* items = value.items()) {
            write_children(*items, "[]", std::any_of(items->begin(), items->end(), is_container));
        } else if (const Value::Members* members = value.members()) {
            write_children(*members, "{}", !members->empty());
        } else {
            text_ += "null";
        }
    }

private:
    bool is_indented() const { return options_.indent > 0; }

    void write(const Value::Member& member) {
        write_text(member.key);
        text_ += is_indented() ? ": " : ":";
        write(member.value);
    }

    template <class Children>
    void write_children(const Children& children, std::string_view brackets, bool is_tall) {
        text_ += brackets[0];
        ++depth_;
        for (const auto& child : children) {
            if (&child != children.data()) text_ += is_indented() && !is_tall ? ", " : ",";
            if (is_tall) break_line();
            write(child);
        }
        --depth_;
        if (is_tall) break_line();
        text_ += brackets[1];
    }

    void break_line() {
        if (!is_indented()) return;
        text_ += '\n';
        text_.append(depth_ * static_cast<std::size_t>(options_.indent), ' ');
    }

    void write_number(double number) {
        if (number == 0 && sign_bit(number)) {
            text_ += "-0.0";  // Most parsers read "-0" as the integer 0.
        } else if (abs(number) <= whole_number_limit && floor(number) == number) {
            text_ += NumberText(static_cast<std::int64_t>(number)).view();
        } else {
            if (number < 0) text_ += '-';
            const bool as_float = !options_.exact_doubles && is_short_as_float(number);
            write_decimal(as_float ? to_decimal(static_cast<float>(abs(number))) : to_decimal(abs(number)));
        }
    }

    /// With an exponent only where that is shorter.
    void write_decimal(Decimal decimal) {
        const NumberText number(decimal.digits);
        const std::string_view digits = number.view();
        const auto places = static_cast<std::size_t>(std::abs(decimal.exponent));
        const std::size_t point = digits.size() > 1 ? 1 : 0;
        const std::size_t length_with_exponent = digits.size() + point + std::string_view("e+00").size();

        if (decimal.exponent >= 0 && places + 1 < digits.size()) {
            text_.append(digits.substr(0, places + 1)).append(".").append(digits.substr(places + 1));
        } else if (decimal.exponent >= 0 && places + 1 <= length_with_exponent) {
            text_.append(digits).append(places + 1 - digits.size(), '0');
        } else if (decimal.exponent < 0 && places + 1 + digits.size() <= length_with_exponent) {
            text_.append("0.").append(places - 1, '0').append(digits);
        } else {
            text_.append(digits.substr(0, 1)).append(point, '.').append(digits.substr(1));
            text_.append(decimal.exponent < 0 ? "e-" : "e+").append(places < 10 ? "0" : "");
            text_ += NumberText(places).view();
        }
    }

    void write_text(std::string_view text) {
        text_ += '"';
        while (!text.empty()) {
            const std::size_t length = character_length(text);
            if (length == 0) {
                text_ += "\\ufffd";
            } else if (length == 1) {
                write_ascii(text[0]);
            } else {
                text_ += text.substr(0, length);
            }
            text.remove_prefix(std::max<std::size_t>(length, 1));
        }
        text_ += '"';
    }

    void write_ascii(char letter) {
        constexpr std::string_view hex = "0123456789abcdef";
        if (letter == '\n') {
            text_ += "\\n";
        } else if (letter < ' ') {
            text_ += {'\\', 'u', '0', '0', hex[letter / 16], hex[letter % 16]};
        } else {
            if (letter == '"' || letter == '\\') text_ += '\\';
            text_ += letter;
        }
    }

    JsonOptions options_;
    std::string text_;
    std::size_t depth_ = 0;
};

}  // namespace
}  // namespace detail

std::string to_json(const Value& value, const JsonOptions& options) noexcept try {
    const FloatGuard guard;
    detail::JsonWriter writer(options);
    writer.write(value);
    return writer.take_text();
} catch (const std::exception&) {
    return {};
}

}  // namespace veer
