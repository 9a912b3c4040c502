#include "reflect/validation.hpp"

#include "math/number_text.hpp"
#include "math/scalar.hpp"
#include "math/try.hpp"
#include "veer/entity.hpp"

namespace veer::detail {
namespace {

/// The most items in one list.
constexpr std::size_t longest_list = 1U << 22U;

/// A number that a float holds is shown as a float, unless it would then look like `other`.
NumberText text_beside(double number, double other) {
    // Above 2^24 a float's shortest text is not the whole number that it holds.
    const bool is_float = abs(number) <= 0x1p24 && static_cast<float>(number) == number;
    const bool is_confusable =
        number != other && abs(other) <= largest<float> && number == static_cast<float>(other);
    return is_float && !is_confusable ? NumberText(static_cast<float>(number)) : NumberText(number);
}

Error out_of_bounds(std::string_view place, std::string_view relation, double bound, double number,
                    std::string_view fix = {}) {
    return {ErrorCode::invalid_argument,
            {place},
            {"must be ", relation, " ", text_beside(bound, number), ", but is ", text_beside(number, bound),
             fix}};
}

Status check_vector(const Field& field, Vec3 vector, std::string_view place) {
    VEER_TRY(check_number(field, vector.x, place));
    VEER_TRY(check_number(field, vector.y, place));
    return check_number(field, vector.z, place);
}

Status check_choice(const Field& field, const void* item, std::string_view place) {
    const Field bounds = field.between(0, static_cast<double>(field.choices.size()) - 1);
    return check_number(bounds, choice_at(item), place);
}

}  // namespace

Status check_number(const Field& field, double number, std::string_view place) {
    if (!is_finite(number)) return Error(ErrorCode::invalid_argument, place, "must be a finite number");

    // A float is held to the bound as a float, so that the bound itself passes however it rounds.
    const bool is_float = field.type == FieldType::real;
    const double lowest = is_float ? static_cast<float>(field.lowest) : field.lowest;
    const double highest = is_float ? static_cast<float>(field.highest) : field.highest;
    if (field.excludes_lowest && number <= lowest) return out_of_bounds(place, "above", lowest, number);
    if (number < lowest) return out_of_bounds(place, "at least", lowest, number);
    if (number > highest) {
        return out_of_bounds(place, "at most", highest, number,
                             field.unit == "radians" ? "; give radians, not degrees" : "");
    }
    return {};
}

Status check_item(const Field& field, const void* item, std::string_view place) {
    switch (field.type) {
        case FieldType::boolean:  // Another language may have written the byte.
            return check_number(field.between(0, 1), as<std::uint8_t>(item), place);
        case FieldType::integer:
            return check_number(field, as<std::int32_t>(item), place);
        case FieldType::count:
            return check_number(field, static_cast<double>(as<std::int64_t>(item)), place);
        case FieldType::real:
            return check_number(field, as<float>(item), place);
        case FieldType::precise:
            return check_number(field, as<double>(item), place);
        case FieldType::choice:
            return check_choice(field, item, place);
        case FieldType::vector:
        case FieldType::rotation:
            return check_vector(field, as<Vec3>(item), place);
        case FieldType::target:
            return check_vector(field, as<Target>(item).point(), place);
        case FieldType::record:
            return check_record(*field.record, item, place);
        default:
            return {};
    }
}

Status check_record(const Record& record, const void* object, std::string_view place) {
    for (const Field& field : record.fields) {
        const Items items = field.items(object);
        if (items.count > longest_list) {
            return Error(ErrorCode::limit_exceeded, {place, ".", field.name},
                         {"may have at most ", NumberText(longest_list), " items"});
        }
        for (std::size_t index = 0; index < items.count; ++index) {
            // The item's own place is empty, or the rest of the path into a nested record.
            const Status checked = check_item(field, items.data + index * field.item_size, {});
            if (checked) continue;
            const Error& error = checked.error();
            if (field.multiplicity != Multiplicity::list) {
                return Error(error.code(), {place, ".", field.name, error.place()}, {error.cause()});
            }
            return Error(error.code(), {place, ".", field.name, "[", NumberText(index), "]", error.place()},
                         {error.cause()});
        }
    }
    return {};
}

}  // namespace veer::detail
