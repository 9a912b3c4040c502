#include "reflect/leaves.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "math/number_text.hpp"
#include "math/scalar.hpp"
#include "math/try.hpp"
#include "reflect/suggest.hpp"
#include "reflect/validation.hpp"

namespace veer::detail {
namespace {

Error invalid(std::string_view place, std::initializer_list<std::string_view> cause) {
    return {ErrorCode::invalid_argument, {place}, cause};
}

std::string_view kind_of(const Value& value) {
    if (value.boolean() != nullptr) return *value.boolean() ? "true" : "false";
    if (value.number() != nullptr) return "a number";
    if (value.text() != nullptr) return "text";
    if (value.items() != nullptr) return "a list";
    return value.members() != nullptr ? "an object" : "null";
}

bool looks_like_a_number(std::string_view text) {
    return text.find_first_of("0123456789") != std::string_view::npos &&
           text.find_first_not_of("0123456789+-.,eE ") == std::string_view::npos;
}

/// The Values of x, y and z; null for the axis that a plane's vector leaves out.
using Coordinates = std::array<const Value*, 3>;

Result<Coordinates> coordinates_of_list(const Value::Items& items, Space space, std::string_view place) {
    if (items.size() == 3) return Coordinates{items.data(), &items[1], &items[2]};
    if (items.size() == 2 && space == Space::xz) return Coordinates{items.data(), nullptr, &items[1]};
    if (items.size() == 2 && space == Space::xy) return Coordinates{items.data(), &items[1], nullptr};
    const std::string_view wanted =
        space == Space::xyz ? "3 numbers" : "3 numbers, or 2 for the plane's axes";
    return invalid(place, {"must have ", wanted, ", but has ", NumberText(items.size())});
}

Result<Coordinates> coordinates_of_record(const Value& value, Space space, std::string_view place) {
    constexpr std::array<std::string_view, 3> axes = {"x", "y", "z"};
    for (const Value::Member& member : *value.members()) {
        if (std::find(axes.begin(), axes.end(), member.key) != axes.end()) continue;
        return invalid(place, {"has no axis \"", member.key, "\"; use x, y and z"});
    }
    const Coordinates found = {value.find("x"), value.find("y"), value.find("z")};
    const std::array<bool, 3> is_needed = {true, space != Space::xz, space != Space::xy};
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        if (found[axis] != nullptr || !is_needed[axis]) continue;
        return invalid(place, {"lacks \"", axes[axis], "\", which this space steers; add it"});
    }
    return found;
}

Result<Color> color_of_text(std::string_view text, std::string_view place) {
    constexpr std::array<std::string_view, 12> names = {"black",   "white",  "gray",   "red",
                                                        "green",   "blue",   "yellow", "cyan",
                                                        "magenta", "orange", "purple", "brown"};
    constexpr std::array<std::string_view, 12> codes = {"#000",    "#fff",    "#808080", "#f00",
                                                        "#008000", "#00f",    "#ff0",    "#0ff",
                                                        "#f0f",    "#ffa500", "#800080", "#a52a2a"};
    if (!text.starts_with('#')) {
        const auto named = std::find(names.begin(), names.end(), text);
        if (named == names.end()) return unknown_name(place, "color (or write \"#rrggbb\")", text, names);
        text = codes[static_cast<std::size_t>(named - names.begin())];
    }
    const std::string_view digits = text.substr(1);
    const bool has_known_length = digits.size() == 3 || digits.size() == 6 || digits.size() == 8;
    if (!has_known_length || digits.find_first_not_of("0123456789abcdefABCDEF") != std::string_view::npos) {
        return invalid(place, {"must be written \"#rrggbb\", but is \"", text, "\""});
    }
    const std::size_t width = digits.size() == 3 ? 1 : 2;
    const auto channel = [&](std::size_t index) {
        unsigned level = 0;
        std::from_chars(digits.data() + index * width, digits.data() + (index + 1) * width, level, 16);
        return static_cast<std::uint8_t>(width == 1 ? level * 17 : level);
    };
    return Color{channel(0), channel(1), channel(2)};
}

}  // namespace

Error wrong_kind(std::string_view place, std::string_view expected, const Value& value) {
    return invalid(place, {"must be ", expected, ", but is ", kind_of(value)});
}

Result<bool> read_boolean(const Value& value, std::string_view place) {
    if (value.boolean() != nullptr) return *value.boolean();
    return wrong_kind(place, value.text() != nullptr ? "true or false, without quotes" : "true or false",
                      value);
}

Result<double> read_number(const Field& field, const Value& value, std::string_view place) {
    if (value.text() != nullptr && looks_like_a_number(*value.text())) {
        const bool has_comma = value.text()->find(',') != std::string::npos;
        return invalid(place, {"must be a number, but is the text \"", *value.text(), "\"; remove the quotes",
                               has_comma ? " and use a decimal point" : ""});
    }
    if (value.number() == nullptr) return wrong_kind(place, "a number", value);

    double number = *value.number();
    if (field.type == FieldType::real && abs(number) <= 2 * largest_number)
        number = static_cast<float>(number);
    VEER_TRY(check_number(field, number, place));
    const bool is_whole = field.type == FieldType::integer || field.type == FieldType::count;
    if (is_whole && floor(number) != number) {
        return invalid(place, {"must be a whole number, but is ", NumberText(number)});
    }
    return number;
}

Result<std::int32_t> read_choice(const Field& field, const Value& value, std::string_view place) {
    if (value.text() == nullptr) return wrong_kind(place, "text", value);
    const auto found = std::find(field.choices.begin(), field.choices.end(), *value.text());
    if (found == field.choices.end()) return unknown_name(place, field.name, *value.text(), field.choices);
    return static_cast<std::int32_t>(found - field.choices.begin());
}

Result<Vec3> read_vector(const Field& field, const Value& value, Space space, Vec3 before,
                         std::string_view place) {
    if (value.items() == nullptr && value.members() == nullptr) {
        return wrong_kind(place, "a vector such as [1, 0, 2]", value);
    }
    const Result<Coordinates> given = value.items() != nullptr
                                          ? coordinates_of_list(*value.items(), space, place)
                                          : coordinates_of_record(value, space, place);
    VEER_TRY(given);

    std::array<float, 3> axes = {before.x, before.y, before.z};
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        if ((*given)[axis] == nullptr) continue;
        const Result<double> number = read_number(field, *(*given)[axis], place);
        VEER_TRY(number);
        axes[axis] = static_cast<float>(*number);
    }
    return Vec3{axes[0], axes[1], axes[2]};
}

Result<Vec3> read_rotation(const Field& field, const Value& value, Space space, std::string_view place) {
    if (value.number() == nullptr || space == Space::xyz)
        return read_vector(field, value, Space::xyz, {}, place);
    const Result<double> number = read_number(field, value, place);
    VEER_TRY(number);
    const auto angle = static_cast<float>(*number);
    return space == Space::xz ? Vec3{0, angle, 0} : Vec3{0, 0, angle};
}

Result<Color> read_color(const Value& value, std::string_view place) {
    if (value.text() != nullptr) return color_of_text(*value.text(), place);

    Coordinates given = {value.find("r"), value.find("g"), value.find("b")};
    if (const Value::Items* items = value.items();
        items != nullptr && (items->size() == 3 || items->size() == 4)) {
        given = {items->data(), &(*items)[1], &(*items)[2]};
    }
    std::array<std::uint8_t, 3> levels{};
    for (std::size_t channel = 0; channel < levels.size(); ++channel) {
        if (given[channel] == nullptr)
            return invalid(place, {"must be \"#rrggbb\", or [r, g, b] from 0 to 1"});
        // Engines let a color glow past 1; that is shown at full strength.
        const Result<double> level = read_number(Field{}.at_least(0), *given[channel], place);
        VEER_TRY(level);
        levels[channel] = static_cast<std::uint8_t>(floor(min(*level, 1.0) * 255 + 0.5));
    }
    return Color{levels[0], levels[1], levels[2]};
}

}  // namespace veer::detail
