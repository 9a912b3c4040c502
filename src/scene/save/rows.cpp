#include "scene/save/rows.hpp"

#include <algorithm>
#include <cstring>
#include <string>

#include "veer/color.hpp"

namespace veer::detail {
namespace {

/// Files hold these names.
std::string_view name_of_type(FieldType type) {
    switch (type) {
        case FieldType::boolean:
            return "bool";
        case FieldType::integer:
            return "i32";
        case FieldType::count:
            return "i64";
        case FieldType::real:
            return "f32";
        case FieldType::precise:
            return "f64";
        case FieldType::choice:
            return "choice";
        case FieldType::vector:
        case FieldType::rotation:
            return "vector";
        case FieldType::color:
            return "color";
        case FieldType::letter:
            return "letter";
        case FieldType::name:
            return "name";
        case FieldType::entity:
            return "entity";
        case FieldType::target:
            return "target";
        case FieldType::identity:
            return "identity";
        case FieldType::record:
            return "record";
    }
    return {};
}

bool is_saved(const Field& field) {
    return field.alias == Alias::none;
}

template <class Word>
void write_bits(ByteWriter& writer, const void* item) {
    Word word = 0;
    std::memcpy(&word, item, sizeof(word));
    writer.fixed(word, sizeof(word));
}

template <class Word>
void read_bits(ByteReader& reader, void* item) {
    const auto word = static_cast<Word>(reader.fixed(sizeof(Word)));
    std::memcpy(item, &word, sizeof(word));
}

void write_handle(ByteWriter& writer, Entity handle) {
    writer.number(handle.index);
    writer.number(handle.generation);
}

Entity read_handle(ByteReader& reader) {
    const std::uint32_t index = reader.word();
    return {index, reader.word()};
}

/// What a reference or a target begins with. Files hold these numbers.
enum Form : std::uint8_t { nothing, by_id, by_handle, point };

void write_target(ByteWriter& writer, const Target& target) {
    if (target.is_point()) {
        writer.number(point);
        writer.vector(target.point());
    } else if (target.entity().is_handle()) {
        writer.number(by_handle);
        write_handle(writer, target.entity().handle());
    } else if (target.entity().empty()) {
        writer.number(nothing);
    } else {
        writer.number(by_id);
        writer.name(target.entity().id());
    }
}

Target read_target(ByteReader& reader, Form last_form) {
    const std::uint64_t form = reader.number(last_form);
    if (form == point) return reader.vector();
    if (form == by_handle) return read_handle(reader);
    return form == by_id ? EntityRef(reader.name()) : EntityRef();
}

void write_item(ByteWriter& writer, const Field& field, const void* item) {
    switch (field.type) {
        case FieldType::boolean:
            return writer.number(as<bool>(item) ? 1 : 0);
        case FieldType::integer:
        case FieldType::real:
            return write_bits<std::uint32_t>(writer, item);
        case FieldType::count:
        case FieldType::precise:
            return write_bits<std::uint64_t>(writer, item);
        case FieldType::choice:
            return writer.number(static_cast<std::uint64_t>(choice_at(item)));
        case FieldType::vector:
        case FieldType::rotation:
            return writer.vector(as<Vec3>(item));
        case FieldType::color:
            writer.fixed(as<Color>(item).red, 1);
            writer.fixed(as<Color>(item).green, 1);
            return writer.fixed(as<Color>(item).blue, 1);
        case FieldType::letter:
            return write_bits<std::uint8_t>(writer, item);
        case FieldType::name:
            return writer.name(as<Name>(item));
        case FieldType::entity:
            return write_target(writer, as<EntityRef>(item));
        case FieldType::target:
            return write_target(writer, as<Target>(item));
        case FieldType::identity:
            write_handle(writer, as<Identity>(item).handle);
            return writer.name(as<Identity>(item).id);
        case FieldType::record:
            return write_row(writer, *field.record, item);
    }
}

void read_choice(ByteReader& reader, const SavedField& saved, void* item) {
    const std::uint32_t index = reader.word();
    if (index >= saved.choices.size())
        return reader.fail({"is malformed: ", saved.field->name, " has no such choice"});
    if (saved.choices[index] < 0) return reader.fail_as_newer("choice for", saved.field->name);
    std::memcpy(item, &saved.choices[index], sizeof(std::int32_t));
}

void read_item(ByteReader& reader, const SavedField& saved, void* item) {
    switch (saved.field->type) {
        case FieldType::boolean:
            as<bool>(item) = reader.number(1) == 1;
            return;
        case FieldType::integer:
        case FieldType::real:
            return read_bits<std::uint32_t>(reader, item);
        case FieldType::count:
        case FieldType::precise:
            return read_bits<std::uint64_t>(reader, item);
        case FieldType::choice:
            return read_choice(reader, saved, item);
        case FieldType::vector:
        case FieldType::rotation:
            as<Vec3>(item) = reader.vector();
            return;
        case FieldType::color:
            read_bits<std::uint8_t>(reader, &as<Color>(item).red);
            read_bits<std::uint8_t>(reader, &as<Color>(item).green);
            return read_bits<std::uint8_t>(reader, &as<Color>(item).blue);
        case FieldType::letter:
            return read_bits<std::uint8_t>(reader, item);
        case FieldType::name:
            as<Name>(item) = reader.name();
            return;
        case FieldType::entity:
            as<EntityRef>(item) = read_target(reader, by_handle).entity();
            return;
        case FieldType::target:
            as<Target>(item) = read_target(reader, point);
            return;
        case FieldType::identity:
            as<Identity>(item).handle = read_handle(reader);
            as<Identity>(item).id = reader.name();
            return;
        case FieldType::record:
            return read_row(reader, saved.inner, item);
    }
}

std::vector<std::int32_t> read_choices(ByteReader& reader, std::span<const std::string_view> ours) {
    std::vector<std::int32_t> numbers(reader.count());
    for (std::int32_t& number : numbers) {
        const auto found = std::find(ours.begin(), ours.end(), reader.text());
        number = found == ours.end() ? -1 : static_cast<std::int32_t>(found - ours.begin());
    }
    return numbers;
}

SavedField read_field(ByteReader& reader, const Record& record) {
    const std::string_view name = reader.text();
    const std::string_view type = reader.text();
    const auto field = std::find_if(record.fields.begin(), record.fields.end(), [&](const Field& ours) {
        return ours.name == name && name_of_type(ours.type) == type && is_saved(ours);
    });
    if (field == record.fields.end()) {
        reader.fail_as_newer(std::string(type).append(" field"),
                             std::string(record.name).append(".").append(name));
        return {};
    }
    SavedField saved{.field = &*field, .is_counted = reader.number(1) == 1};
    if (field->type == FieldType::choice) saved.choices = read_choices(reader, field->choices);
    if (field->type == FieldType::record) saved.inner = read_table(reader, *field->record);
    return saved;
}

bool can_hold(const Field& field, std::size_t count) {
    if (field.multiplicity == Multiplicity::list) return true;
    return count == 1 || (count == 0 && field.multiplicity == Multiplicity::optional);
}

}  // namespace

void write_table(ByteWriter& writer, const Record& record) {
    writer.number(
        static_cast<std::uint64_t>(std::count_if(record.fields.begin(), record.fields.end(), is_saved)));
    for (const Field& field : record.fields) {
        if (!is_saved(field)) continue;
        writer.text(field.name);
        writer.text(name_of_type(field.type));
        writer.number(field.multiplicity == Multiplicity::one ? 0 : 1);
        if (field.type == FieldType::record) write_table(writer, *field.record);
        if (field.type != FieldType::choice) continue;
        writer.number(field.choices.size());
        for (const std::string_view choice : field.choices) {
            writer.text(choice);
        }
    }
}

void write_row(ByteWriter& writer, const Record& record, const void* object) {
    for (const Field& field : record.fields) {
        if (!is_saved(field)) continue;
        if (field.multiplicity != Multiplicity::one) writer.number(field.items(object).count);
        for_each_item(field, object, [&](const void* item) { write_item(writer, field, item); });
    }
}

SavedTable read_table(ByteReader& reader, const Record& record) {
    SavedTable table;
    for (std::size_t left = reader.count(); left > 0 && reader.ok(); --left) {
        SavedField saved = read_field(reader, record);
        if (!reader.ok()) break;
        if (std::any_of(table.begin(), table.end(),
                        [&](const SavedField& earlier) { return earlier.field == saved.field; })) {
            reader.fail({"is malformed: it lists ", record.name, ".", saved.field->name, " twice"});
        }
        table.push_back(std::move(saved));
    }
    return table;
}

void read_row(ByteReader& reader, const SavedTable& table, void* object) {
    for (const SavedField& saved : table) {
        const Field& field = *saved.field;
        const std::size_t count = saved.is_counted ? reader.count() : 1;
        if (!can_hold(field, count))
            return reader.fail({"is malformed: ", field.name, " has a wrong number of values"});
        std::byte* items = field.resize(object, count);
        for (std::size_t index = 0; index < count && reader.ok(); ++index) {
            read_item(reader, saved, items + index * field.item_size);
        }
    }
}

}  // namespace veer::detail
