#include "reflect/reader.hpp"

#include <cstring>

#include "math/try.hpp"
#include "reflect/leaves.hpp"
#include "reflect/name_table.hpp"
#include "reflect/packing.hpp"
#include "reflect/suggest.hpp"
#include "reflect/tree.hpp"

namespace veer::detail {
namespace {

template <class Stored, class Read>
Status keep(const Result<Read>& read, void* item) {
    VEER_TRY(read);
    const auto stored = static_cast<Stored>(*read);
    std::memcpy(item, &stored, sizeof(stored));
    return {};
}

/// A member of the forms that write_field() gives to handles and to names without text.
std::optional<std::uint32_t> word_member(const Value& value, std::string_view key) {
    constexpr Field word = Field{.type = FieldType::count}.between(0, 0xFFFFFFFF);
    const Value* member = value.find(key);
    if (member == nullptr) return std::nullopt;
    const Result<double> number = read_number(word, *member, key);
    return number ? std::optional(static_cast<std::uint32_t>(*number)) : std::nullopt;
}

void read_lines(Reader& reader, const Field& field, const Value::Items& lines, void* owner,
                const std::string& place) {
    std::string text;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const Value& line = lines[index];
        if (line.text() == nullptr) {
            const std::string line_place = place + "[" + std::to_string(index) + "]";
            return reader.report(wrong_kind(line_place, "a line of text in quotes", line), line.origin);
        }
        if (index > 0) text += '\n';
        text += *line.text();
    }
    std::byte* letters = field.resize(owner, text.size());
    if (!text.empty()) std::memcpy(letters, text.data(), text.size());
}

void read_tree(Reader& reader, const Field& field, const Value& tree, void* owner, const std::string& place) {
    const Result<std::vector<std::byte>> bytes = encode_tree(tree, place);
    if (!bytes) return reader.report(bytes.error(), tree.origin);
    std::byte* letters = field.resize(owner, bytes->size());
    if (!bytes->empty()) std::memcpy(letters, bytes->data(), bytes->size());
}

}  // namespace

Status Reader::status() const {
    if (problems.empty()) return {};
    return problems.front().error;
}

const Field* Reader::find_field(const Record& record, std::string_view name, const std::string& place,
                                std::uint32_t origin) {
    if (const Field* field = field_named(record, name)) {
        if (!field->is_state || reads_state) return field;
        report({ErrorCode::invalid_argument, {place, ".", name}, {"is written by the world; leave it out"}},
               origin);
        return nullptr;
    }
    std::vector<std::string_view> known;
    for (const Field& field : record.fields) {
        if (!field.is_state) known.push_back(field.name);
    }
    report(unknown_name(place, "field", name, known), origin);
    return nullptr;
}

void Reader::read_record(const Record& record, const Value& value, void* object, const std::string& place) {
    if (value.members() == nullptr) return report(wrong_kind(place, "an object", value), value.origin);

    bool knows_every_member = true;
    for (const Value::Member& member : *value.members()) {
        const Field* field = find_field(record, member.key, place, member.key_origin);
        knows_every_member = knows_every_member && field != nullptr;
        if (field != nullptr) read_field(record, *field, member.value, object, place + "." + member.key);
    }
    if (!knows_every_member) return;  // What is missing may just be misspelt.

    for (const Field& field : record.fields) {
        const Value* given = value.find(field.name);
        // An empty name is written as null, so a save may hold that where a scene may not.
        if (!field.is_required || (given != nullptr && (reads_state || !given->is_null()))) continue;
        report({ErrorCode::invalid_argument, {place}, {"lacks \"", field.name, "\"; add it"}}, value.origin);
    }
}

void Reader::read_field(const Record& record, const Field& field, const Value& value, void* owner,
                        const std::string& place) {
    if (value.is_null()) return copy_field(field, Draft(record).data(), owner);

    if (field.multiplicity != Multiplicity::list) {
        // An item that is there is kept, since a record or a plane's vector may give only a part of it.
        const Items present = field.items(owner);
        std::byte* item = present.count == 1 ? const_cast<std::byte*>(present.data) : field.resize(owner, 1);
        return read_item(field, value, item, place);
    }

    if (field.is_tree) return read_tree(*this, field, value, owner, place);
    if (value.items() == nullptr) return report(wrong_kind(place, "a list in [ ]", value), value.origin);
    const Value::Items& values = *value.items();
    if (field.type == FieldType::letter) return read_lines(*this, field, values, owner, place);
    std::byte* items = field.resize(owner, values.size());
    for (std::size_t index = 0; index < values.size(); ++index) {
        read_item(field, values[index], items + index * field.item_size,
                  place + "[" + std::to_string(index) + "]");
    }
}

void Reader::read_item(const Field& field, const Value& value, void* item, const std::string& place) {
    if (field.type == FieldType::record) return read_record(*field.record, value, item, place);
    if (const Status read = read_leaf(field, value, item, place); !read) report(read.error(), value.origin);
}

Status Reader::read_leaf(const Field& field, const Value& value, void* item, const std::string& place) {
    switch (field.type) {
        case FieldType::boolean:
            return keep<bool>(read_boolean(value, place), item);
        case FieldType::integer:
            return keep<std::int32_t>(read_number(field, value, place), item);
        case FieldType::count:
            return keep<std::int64_t>(read_number(field, value, place), item);
        case FieldType::real:
            return keep<float>(read_number(field, value, place), item);
        case FieldType::precise:
            return keep<double>(read_number(field, value, place), item);
        case FieldType::choice:
            return keep<std::int32_t>(read_choice(field, value, place), item);
        case FieldType::vector:
            return keep<Vec3>(read_vector(field, value, space_, as<Vec3>(item), place), item);
        case FieldType::rotation:
            return keep<Vec3>(read_rotation(field, value, space_, place), item);
        case FieldType::color:
            return keep<Color>(read_color(value, place), item);
        case FieldType::name:
            return keep<Name>(field.is_prefab ? read_prefab(value, place) : read_name(value, place, false),
                              item);
        case FieldType::entity:
            return keep<EntityRef>(read_entity(value, place), item);
        case FieldType::target:
            return keep<Target>(read_target(value, place), item);
        case FieldType::identity:
            return keep<Name>(read_name(value, place, true), &as<Identity>(item).id);
        default:
            return Error(ErrorCode::unsupported, place, "cannot be read");
    }
}

Result<Name> Reader::read_name(const Value& value, const std::string& place, bool is_entity) {
    if (const std::string* text = value.text()) {
        VEER_TRY(is_entity ? check_reference_length(place, *text) : check_name_length(place, *text));
        if (!text->empty()) mentions.push_back({*text, place, value.origin, is_entity});
        return Name(*text);
    }
    const auto low = word_member(value, "stemLow");
    const auto high = word_member(value, "stemHigh");
    const auto suffix = word_member(value, "suffix");
    if (!low || !high || !suffix)
        return wrong_kind(place, is_entity ? "an id in quotes" : "a name in quotes", value);

    Name name;
    name.stem_low = *low;
    name.stem_high = *high;
    name.suffix = *suffix;
    return name;
}

Result<Name> Reader::read_prefab(const Value& value, const std::string& place) {
    if (value.text() == nullptr) return read_name(value, place, false);
    VEER_TRY(check_name_length(place, *value.text()));
    mentions.push_back({.text = *value.text(), .place = place, .origin = value.origin, .is_prefab = true});
    return Name(*value.text());
}

Result<EntityRef> Reader::read_entity(const Value& value, const std::string& place) {
    const auto index = word_member(value, "index");
    const auto generation = word_member(value, "generation");
    if (index && generation) return EntityRef(Entity{*index, *generation});

    const Result<Name> id = read_name(value, place, true);
    VEER_TRY(id);
    return EntityRef(*id);
}

Result<Target> Reader::read_target(const Value& value, const std::string& place) {
    if (value.text() != nullptr || value.find("index") != nullptr || value.find("suffix") != nullptr) {
        const Result<EntityRef> entity = read_entity(value, place);
        VEER_TRY(entity);
        return Target(*entity);
    }
    if (value.items() == nullptr && value.members() == nullptr)
        return wrong_kind(place, "an id or a point", value);
    const Result<Vec3> point = read_vector(Field{}, value, space_, {}, place);
    VEER_TRY(point);
    return Target(*point);
}

}  // namespace veer::detail
