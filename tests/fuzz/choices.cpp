#include "fuzz/choices.hpp"

#include <cmath>
#include <limits>

namespace veer::fuzz {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double extremes[] = {
    -0.0, 1e-45, 1e-38, 1e-20, 1e-9,  1e-3,  1e3,      1e6,
    1e9,  -1e9,  1e19,  3e38,  -3e38, 1e300, infinity, std::numeric_limits<double>::quiet_NaN()};

veer_value number_value(double number) {
    return {.kind = VEER_VALUE_NUMBER, .number = number};
}

}  // namespace

double Choices::number() {
    constexpr std::uint32_t ordinary = 96;
    const std::uint32_t choice = below(ordinary + std::size(extremes));
    if (choice >= ordinary) return extremes[choice - ordinary];
    return choice < 64 ? choice / 4.0 : (64.0 - choice) / 2;
}

float Choices::real() {
    const double wide = number();
    return static_cast<float>(wide > std::numeric_limits<float>::max() ? infinity : wide);
}

std::vector<float> Choices::reals(std::size_t count) {
    std::vector<float> values(count);
    for (float& value : values) {
        value = real();
    }
    return values;
}

const char* Choices::name() {
    static constexpr const char* names[] = {"A", "B", "Ball", "C#1", "Missile#0", "#0", ""};
    return one_of(names);
}

veer_value Choices::keep(veer_value_kind kind, std::vector<veer_value> items) {
    const std::vector<veer_value>& kept = kept_.emplace_back(std::move(items));
    return {.kind = kind, .items = kept.data(), .items_count = kept.size()};
}

veer_value Choices::item_for(const veer_field_info& field) {
    switch (field.type) {
        case VEER_FIELD_BOOLEAN:
            return {.kind = VEER_VALUE_BOOLEAN, .boolean = static_cast<veer_bool>(below(2))};
        case VEER_FIELD_INTEGER:
            return number_value(std::floor(number()));
        case VEER_FIELD_NUMBER: {
            const double options[] = {number(), field.lowest, field.highest};
            return number_value(below(4) == 3 ? one_of(options) : options[0]);
        }
        case VEER_FIELD_CHOICE:
            return text_value(field.choices[below(field.choices_count)]);
        case VEER_FIELD_COLOR:
            return text_value("red");
        case VEER_FIELD_LINE:
            return text_value(below(2) == 0 ? "..#." : "2..9");
        case VEER_FIELD_RECORD:
            return record_for({field.fields, field.fields_count});
        case VEER_FIELD_NAME:
        case VEER_FIELD_ENTITY:
            return text_value(name());
        default:
            break;
    }
    if (field.type == VEER_FIELD_TARGET && below(2) == 0) return text_value(name());
    return keep(VEER_VALUE_LIST, {number_value(number()), number_value(number()), number_value(number())});
}

veer_value Choices::value_for(const veer_field_info& field) {
    if (field.is_list == 0) return item_for(field);
    std::vector<veer_value> items(below(6));
    for (veer_value& item : items) {
        item = item_for(field);
    }
    return keep(VEER_VALUE_LIST, std::move(items));
}

veer_value Choices::record_for(std::span<const veer_field_info> fields, std::vector<veer_value> members) {
    for (const veer_field_info& field : fields) {
        if (field.is_state != 0 || (field.is_required == 0 && below(3) != 1)) continue;
        members.push_back(value_for(field));
        members.back().key = field.name;
    }
    return keep(VEER_VALUE_RECORD, std::move(members));
}

}  // namespace veer::fuzz
