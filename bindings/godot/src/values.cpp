// veer_value, the tree of plain data in which components, commands and events travel.
#include "convert.hpp"

namespace veer::godot {
namespace {

constexpr int deepest_value = 64;
constexpr int deepest_place = 12;  // That an error spells out.

veer_value* make_items(Call& call, veer_value& value, veer_value_kind kind, std::size_t count) {
    auto* items = reinterpret_cast<veer_value*>(call.allocate(count * sizeof(veer_value)));
    value = {.kind = kind, .items = items, .items_count = count};
    return items;
}

/// Two coordinates lie in the world's plane, as they do in a scene.
template <class Number>
veer_value coordinates(Call& call, const Variant& vector, std::size_t count) {
    veer_value value{};
    veer_value* items = make_items(call, value, VEER_VALUE_LIST, count);
    for (std::size_t i = 0; i < count; ++i) {
        items[i] = {.kind = VEER_VALUE_NUMBER,
                    .number = static_cast<double>(static_cast<const Number*>(vector.inside())[i])};
    }
    return value;
}

veer_value text_value(Call& call, const std::string& text) {
    return {.kind = VEER_VALUE_TEXT, .text = call.keep(text)};
}

veer_value read_nested(Call& call, const Variant& from, int depth) {
    if (depth > deepest_value) throw Refusal{"is nested more than 64 deep, or contains itself"};
    switch (from.type()) {
        case VEER_GODOT(NIL):
            return {};
        case VEER_GODOT(BOOL):
            return {.kind = VEER_VALUE_BOOLEAN, .boolean = from.to_boolean() ? 1 : 0};
        case VEER_GODOT(INT):
        case VEER_GODOT(FLOAT):
            return {.kind = VEER_VALUE_NUMBER, .number = from.to_number()};
        case VEER_GODOT(STRING):
        case VEER_GODOT(STRING_NAME):
            return text_value(call, from.to_text());
        case VEER_GODOT(COLOR):
            return text_value(call, "#" + from.call("to_html", {Variant::boolean(false)}).to_text());
        case VEER_GODOT(VECTOR2):
            return coordinates<float>(call, from, 2);
        case VEER_GODOT(VECTOR3):
            return coordinates<float>(call, from, 3);
        case VEER_GODOT(VECTOR2I):
            return coordinates<std::int32_t>(call, from, 2);
        case VEER_GODOT(VECTOR3I):
            return coordinates<std::int32_t>(call, from, 3);
        default:
            break;
    }
    const bool is_record = from.type() == VEER_GODOT(DICTIONARY);
    if (!is_record && !from.is_list())
        from.refuse("plain data: a number, String, vector, Array or Dictionary");
    const Variant keys = is_record ? from.call("keys") : Variant();
    veer_value value{};
    veer_value* items = make_items(call, value, is_record ? VEER_VALUE_RECORD : VEER_VALUE_LIST, from.size());
    for (std::size_t i = 0; i < value.items_count; ++i) {
        const char* key =
            is_record ? within([] { return "a key"; }, [&] { return call.keep(keys.at(i).to_text()); })
                      : nullptr;
        items[i] = within(
            [&] { return depth > deepest_place ? ""
                         : is_record           ? key
                                               : "[" + std::to_string(i) + "]"; },
            [&] { return read_nested(call, is_record ? from.get(keys.at(i)) : from.at(i), depth + 1); });
        items[i].key = key;
    }
    return value;
}

Variant list_value_to_variant(const View& view, std::span<const veer_value> items, const Meaning* meaning) {
    const veer_field_type type = meaning != nullptr ? meaning->type : VEER_FIELD_RECORD;
    const bool is_vector =
        type == VEER_FIELD_VECTOR || type == VEER_FIELD_TARGET || type == VEER_FIELD_ROTATION;
    if (is_vector && items.size() == 3 && items[0].kind == VEER_VALUE_NUMBER) {
        const std::array<float, 3> xyz{static_cast<float>(items[0].number),
                                       static_cast<float>(items[1].number),
                                       static_cast<float>(items[2].number)};
        return type == VEER_FIELD_ROTATION ? View().vector(xyz.data()) : view.vector(xyz.data());
    }
    Variant list = Variant::list(VEER_GODOT(ARRAY), items.size());
    for (std::size_t i = 0; i < items.size(); ++i)
        list.set_at(i, value_to_variant(view, items[i], meaning));
    return list;
}

}  // namespace

veer_value read_value(Call& call, const Variant& from) {
    return read_nested(call, from, 0);
}

Variant value_to_variant(const View& view, const veer_value& value, const Meaning* meaning) {
    const auto is = [&](veer_field_type type) { return meaning != nullptr && meaning->type == type; };
    switch (value.kind) {
        case VEER_VALUE_BOOLEAN:
            return Variant::boolean(value.boolean != 0);
        case VEER_VALUE_NUMBER:
            return is(VEER_FIELD_INTEGER) ? Variant::integer(static_cast<std::int64_t>(value.number))
                                          : Variant::number(value.number);
        case VEER_VALUE_TEXT: {
            const Variant text = Variant::text(value.text);
            return is(VEER_FIELD_COLOR) ? Variant::make(VEER_GODOT(COLOR), &text) : text;
        }
        case VEER_VALUE_LIST:
            return list_value_to_variant(view, {value.items, value.items_count}, meaning);
        case VEER_VALUE_RECORD: {
            Variant record = Variant::make(VEER_GODOT(DICTIONARY));
            for (const veer_value& item : std::span(value.items, value.items_count)) {
                record.set(item.key, value_to_variant(
                                         view, item, meaning != nullptr ? meaning->find(item.key) : nullptr));
            }
            return record;
        }
        default:
            return {};
    }
}

}  // namespace veer::godot
