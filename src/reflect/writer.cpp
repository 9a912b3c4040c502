#include "reflect/writer.hpp"

#include "reflect/tree.hpp"
#include "veer/color.hpp"

namespace veer::detail {
namespace {

Value write_name(Name name, const NameTable& names) {
    if (std::optional<std::string> text = names.find(name)) return std::move(*text);
    return write_hashed_name(name);
}

Value write_entity(EntityRef reference, const NameTable& names) {
    if (!reference.is_handle()) return write_name(reference.id(), names);
    return Value::Members{{"index", reference.handle().index}, {"generation", reference.handle().generation}};
}

Value write_color(Color color) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text = "#";
    for (const std::uint8_t level : {color.red, color.green, color.blue}) {
        text += digits[level / 16];
        text += digits[level % 16];
    }
    return text;
}

Value write_item(const Field& field, const void* item, const NameTable& names) {
    switch (field.type) {
        case FieldType::boolean:
            return as<bool>(item);
        case FieldType::integer:
            return as<std::int32_t>(item);
        case FieldType::count:
            return as<std::int64_t>(item);
        case FieldType::real:
            return as<float>(item);
        case FieldType::precise:
            return as<double>(item);
        case FieldType::choice:
            return field.choices[static_cast<std::size_t>(choice_at(item))];
        case FieldType::vector:
        case FieldType::rotation:
            return as<Vec3>(item);
        case FieldType::color:
            return write_color(as<Color>(item));
        case FieldType::letter:
            return std::string(1, as<char>(item));
        case FieldType::name:
            return write_name(as<Name>(item), names);
        case FieldType::entity:
            return write_entity(as<EntityRef>(item), names);
        case FieldType::target:
            if (as<Target>(item).is_point()) return as<Target>(item).point();
            return write_entity(as<Target>(item).entity(), names);
        case FieldType::identity:
            if (as<Identity>(item).id.empty()) return {};
            return names.text(as<Identity>(item).id);
        case FieldType::record:
            return write_record(*field.record, item, names);
    }
    return {};
}

Value write_lines(Items letters) {
    Value::Items lines;
    std::string_view rest(reinterpret_cast<const char*>(letters.data), letters.count);
    for (bool has_more = !rest.empty(); has_more;) {
        const std::size_t end = rest.find('\n');
        lines.emplace_back(rest.substr(0, end));
        has_more = end != std::string_view::npos;
        if (has_more) rest.remove_prefix(end + 1);
    }
    return lines;
}

/// An empty name is "none". That is null, unless null would be read as a default that is not empty.
bool is_none(const Field& field, const Value& item, const Record& record) {
    if (item.text() == nullptr || !item.text()->empty()) return false;
    const Draft defaults(record);
    const Items fallback = field.items(defaults.data());
    return fallback.count == 1 && write_item(field, fallback.data, {}) == item;
}

}  // namespace

Value write_hashed_name(Name name) {
    return Value::Members{{"stemLow", name.stem_low}, {"stemHigh", name.stem_high}, {"suffix", name.suffix}};
}

Value write_field(const Record& record, const Field& field, const void* owner, const NameTable& names) {
    const Items items = field.items(owner);
    if (field.multiplicity != Multiplicity::list) {
        Value item = items.count == 0 ? Value() : write_item(field, items.data, names);
        return is_none(field, item, record) ? Value() : std::move(item);
    }
    if (field.is_tree) return decode_tree({items.data, items.count}, field.name).value_or({});
    if (field.type == FieldType::letter) return write_lines(items);
    Value::Items list;
    list.reserve(items.count);
    for_each_item(field, owner, [&](const void* item) { list.push_back(write_item(field, item, names)); });
    return list;
}

Value write_record(const Record& record, const void* object, const NameTable& names) {
    Value::Members members;
    members.reserve(record.fields.size());
    for (const Field& field : record.fields) {
        members.push_back({std::string(field.name), write_field(record, field, object, names)});
    }
    return members;
}

Value default_value(const Record& record, const Field& field) {
    return write_field(record, field, Draft(record).data(), {});
}

}  // namespace veer::detail
