#include "world/commands/command_codec.hpp"

#include <algorithm>
#include <cstring>

#include "reflect/digest.hpp"
#include "reflect/field.hpp"
#include "reflect/leaves.hpp"
#include "reflect/packing.hpp"
#include "reflect/suggest.hpp"
#include "reflect/writer.hpp"
#include "veer/float_guard.hpp"
#include "world/commands/commands.hpp"
#include "world/plane.hpp"

namespace veer::detail {
namespace {

bool gives_two_axes(const Value* vector) {
    if (vector == nullptr) return false;
    if (vector->items() != nullptr) return vector->items()->size() == 2;
    return vector->members() != nullptr && vector->members()->size() == 2;
}

/// Turns one command's record into its entry for the queue.
class Encoder {
public:
    Encoder(const Simulation& simulation, const Value& command, Reader& reader)
        : simulation_(simulation), catalog_(*simulation.catalog), command_(command), reader_(reader) {}

    std::vector<std::byte> encode(std::uint64_t tick) {
        const std::optional<std::uint16_t> kind = read_kind();
        if (!kind) return {};
        const CommandSpec& spec = catalog_.commands()[*kind];
        const Record& record = spec.record;
        const std::string place(record.name);

        Value arguments = command_;
        std::erase_if(*arguments.members(), [&](const Value::Member& member) {
            return member.key == "command" || (takes_value(spec) && member.key == "value");
        });
        const std::size_t problems_before = reader_.problems.size();
        Draft draft(record);
        reader_.read_record(record, arguments, draft.data(), place);
        if (reader_.problems.size() != problems_before) return {};
        pack(record, draft.data(), arguments_, Aliases::keep);

        QueuedCommand header{.tick = tick, .kind = *kind};
        if (spec.form == CommandForm::spawn) {
            check_prefab(place);
            header.is_planar = gives_two_axes(command_.find("position")) ? 1 : 0;
        } else if (names_component(spec) && !read_component(header, place)) {
            return {};
        }
        if (spec.form == CommandForm::set) {
            encode_set(header, place);
        } else {
            if (spec.form == CommandForm::add) encode_fields(header);
            if (entries_.empty()) append(header, {});
        }
        for (std::size_t at = 0; at < entries_.size(); at += as<QueuedCommand>(&entries_[at]).part_size) {
            as<QueuedCommand>(&entries_[at]).size = static_cast<std::uint32_t>(entries_.size() - at);
        }
        return std::move(entries_);
    }

private:
    std::optional<std::uint16_t> read_kind() {
        const Value* name = command_.find("command");
        if (name == nullptr || name->text() == nullptr) {
            reader_.report(
                {ErrorCode::invalid_argument, "command", "is missing; give its name, such as \"despawn\""},
                command_.origin);
            return std::nullopt;
        }
        std::vector<std::string_view> known;
        for (const CommandSpec& spec : catalog_.commands()) {
            if (spec.record.name == *name->text()) return static_cast<std::uint16_t>(known.size());
            known.push_back(spec.record.name);
        }
        reader_.report(unknown_name("command", "command", *name->text(), known), name->origin);
        return std::nullopt;
    }

    void check_prefab(const std::string& place) {
        const Value* prefab = command_.find("prefab");
        if (prefab == nullptr || prefab->text() == nullptr) return;
        const Status known = check_prefab_name(simulation_, place + ".prefab", *prefab->text());
        if (!known) reader_.report(known.error(), prefab->origin);
    }

    bool names_component(const CommandSpec& spec) const {
        if (spec.form != CommandForm::filter) return spec.form != CommandForm::plain;
        const Value* name = command_.find("component");
        return name != nullptr && name->text() != nullptr && !name->text()->empty();
    }

    bool read_component(QueuedCommand& header, const std::string& place) {
        const Value& name = *command_.find("component");
        const Result<ComponentId> id = name.text() != nullptr
                                           ? catalog_.find(*name.text())
                                           : wrong_kind(place + ".component", "text in quotes", name);
        if (id) header.component = *id;
        if (!id) reader_.report(id.error(), name.origin);
        return id.has_value();
    }

    void encode_set(QueuedCommand header, const std::string& place) {
        const Value& field = *command_.find("field");
        const Value* value = command_.find("value");
        if (field.text() == nullptr || value == nullptr) {
            return reader_.report(
                {ErrorCode::invalid_argument, place, "needs a component, a field and a \"value\""},
                command_.origin);
        }
        const Record& record = catalog_.spec(header.component).record;
        encode_path(header, record, std::string(record.name), *field.text(), field.origin, *value);
    }

    void encode_fields(QueuedCommand header) {
        const Value* fields = command_.find("value");
        if (fields == nullptr || fields->is_null()) return;
        const Record& record = catalog_.spec(header.component).record;
        const std::string place(record.name);
        if (fields->members() == nullptr)
            return reader_.report(wrong_kind(place, "an object", *fields), fields->origin);
        for (const Value::Member& member : *fields->members()) {
            if (reader_.find_field(record, member.key, place, member.key_origin) != nullptr)
                encode_path(header, record, place, member.key, member.key_origin, member.value);
        }
    }

    /// Walks `path`, such as "missile.speed", down from `record`.
    void encode_path(QueuedCommand header, const Record& record, const std::string& place,
                     std::string_view path, std::uint32_t origin, const Value& value) {
        const std::string_view name = path.substr(0, path.find('.'));
        const Field* field = reader_.find_field(record, name, place, origin);
        if (field == nullptr) return;
        header.path[header.depth++] = static_cast<std::uint8_t>(field - record.fields.data());
        const std::string field_place = place + "." + std::string(name);

        const bool has_members = field->type == FieldType::record &&
                                 field->multiplicity != Multiplicity::list &&
                                 header.depth < header.path.size();
        if (name.size() < path.size()) {
            if (!has_members)
                return reader_.report({ErrorCode::not_found, field_place, "has no fields"}, origin);
            return encode_path(header, *field->record, field_place, path.substr(name.size() + 1), origin,
                               value);
        }
        // A record is always queued by its members, so that the command is the same after a save.
        if (has_members && value.is_null() && field->multiplicity == Multiplicity::one) {
            return encode_members(header, *field, field_place, default_value(record, *field));
        }
        if (!has_members || value.members() == nullptr) return encode_value(header, field_place, value);
        encode_members(header, *field, field_place, value);
    }

    void encode_members(QueuedCommand header, const Field& field, const std::string& place,
                        const Value& value) {
        for (const Value::Member& member : *value.members()) {
            encode_path(header, *field.record, place, member.key, member.key_origin, member.value);
        }
    }

    void encode_value(QueuedCommand header, const std::string& place, const Value& value) {
        const Record& component = catalog_.spec(header.component).record;
        Draft patch(component);
        const auto [record, field, owner] = follow_path(catalog_, header, patch.data());
        reader_.read_field(*record, *field, value, owner, place);
        const bool is_vector = field->type == FieldType::vector && field->multiplicity != Multiplicity::list;
        header.is_planar = is_vector && gives_two_axes(&value) ? 1 : 0;

        std::vector<std::byte> packed;
        pack(component, patch.data(), packed, Aliases::keep);
        append(header, packed);
    }

    void append(QueuedCommand header, std::span<const std::byte> patch) {
        header.patch_offset = static_cast<std::uint32_t>(sizeof(header) + arguments_.size());
        header.part_size = header.patch_offset + static_cast<std::uint32_t>(patch.size());
        for (const auto part : {std::as_bytes(std::span(&header, 1)).subspan(0),
                                std::span<const std::byte>(arguments_), patch}) {
            entries_.insert(entries_.end(), part.begin(), part.end());
        }
    }

    const Simulation& simulation_;
    const Catalog& catalog_;
    const Value& command_;
    Reader& reader_;
    std::vector<std::byte> arguments_;
    std::vector<std::byte> entries_;
};

void drop_third_axis(Value& vector, Space space) {
    vector.items()->erase(vector.items()->begin() + (space == Space::xz ? 1 : 2));
}

/// The member of `record` called `key`, which is added if need be.
Value& member_of(Value& record, std::string_view key) {
    if (record.members() == nullptr) record = Value::Members{};
    if (const Value* found = record.find(key)) return const_cast<Value&>(*found);
    return record.members()->emplace_back(Value::Member{std::string(key), {}}).value;
}

/// All that the command changes, as a part of its component's record: {"missile": {"speed": 7}}.
Value changed_fields(const QueuedCommand& command, const Simulation& simulation) {
    Value component;
    for (const QueuedCommand* part = &command; part != nullptr; part = part->next_part()) {
        const Record* record = &simulation.spec(part->component).record;
        Value* value = &component;
        for (std::size_t level = 0; level < part->depth; ++level) {
            const Field& field = record->fields[part->path[level]];
            value = &member_of(*value, field.name);
            record = field.record;
        }
        const FieldPlace patched = patched_field(*simulation.catalog, *part);
        *value = write_field(*patched.record, *patched.field, patched.owner, simulation.names);
        if (part->is_planar != 0) drop_third_axis(*value, simulation.space());
    }
    return component;
}

}  // namespace

Status check_prefab_name(const Simulation& simulation, std::string_view place, std::string_view name) {
    const Storage& prefabs = simulation.prefabs;
    if (prefabs.slot_of(Name(name)) != no_slot) return {};

    std::vector<std::string> names;
    constexpr std::uint32_t most_suggestions = 200;  // Keeps many wrong names from taking quadratic time.
    for (std::uint32_t slot = 0; slot < prefabs.slot_count() && slot < most_suggestions; ++slot) {
        if (prefabs.is_alive(slot)) names.push_back(simulation.names.text(prefabs.id(slot)));
    }
    const std::vector<std::string_view> known(names.begin(), names.end());
    return unknown_name(place, "prefab", name, known);
}

void learn_mentions(Simulation& simulation, const Reader& reader, std::size_t first_mention) {
    for (const Mention& mention : std::span(reader.mentions).subspan(first_mention)) {
        // A path is kept as indices. Learning its text would make a save depend on how it was written.
        const bool is_path = mention.place == "set.field" || mention.place == "setAll.field";
        if (!is_path) simulation.names.learn(mention.text);
    }
}

void queue_command(Simulation& simulation, std::uint64_t tick, const Value& command, Reader& reader) {
    if (command.members() == nullptr)
        return reader.report(wrong_kind("command", "an object", command), command.origin);
    const std::size_t problems_before = reader.problems.size();
    const std::size_t mentions_before = reader.mentions.size();
    const std::vector<std::byte> entries = Encoder(simulation, command, reader).encode(tick);
    if (reader.problems.size() != problems_before || entries.empty()) return;
    learn_mentions(simulation, reader, mentions_before);
    simulation.commands.insert(entries);
}

Status check_command(const Simulation& simulation, const Value& command) {
    if (command.members() == nullptr) return wrong_kind("command", "an object", command);
    const FloatGuard guard;
    Reader reader(simulation.space());
    Encoder(simulation, command, reader).encode(0);
    return reader.status();
}

Value describe_command(const QueuedCommand& command, const Simulation& simulation) {
    const CommandSpec& spec = spec_of(*simulation.catalog, command);
    const Record& record = spec.record;
    Value result = write_record(record, command.arguments(), simulation.names);
    if (command.depth > 0 && spec.form == CommandForm::add) {
        member_of(result, "value") = changed_fields(command, simulation);
    } else if (command.depth > 0) {
        Value::Member changed = std::move(changed_fields(command, simulation).members()->front());
        member_of(result, "field") = changed.key;
        member_of(result, "value") = std::move(changed.value);
    } else if (command.is_planar != 0) {
        drop_third_axis(member_of(result, "position"), simulation.space());
    }
    result.members()->insert(result.members()->begin(), {"command", record.name});
    return result;
}

std::uint64_t digest_command(const Catalog& catalog, const QueuedCommand& command) {
    const Record& record = spec_of(catalog, command).record;
    Digest digest;
    digest.add(command.tick);
    digest.add(text_hash(record.name));
    digest.add(command.is_planar);
    if (spec_of(catalog, command).form != CommandForm::set) {
        digest.add(digest_record(record, command.arguments()));
    } else if (record.name ==
               "set") {  // The path is hashed as resolved, since it can be written in several ways.
        digest.add(as<SetArguments>(command.arguments()).entity_id);
        digest.add(as<SetArguments>(command.arguments()).component);
    } else {
        digest.add(as<SetAllArguments>(command.arguments()).group);
        digest.add(as<SetAllArguments>(command.arguments()).component);
    }
    if (command.depth == 0) return digest.value();
    for (const QueuedCommand* part = &command; part != nullptr; part = part->next_part()) {
        const FieldPlace patched = patched_field(catalog, *part);
        digest.add(text_hash(patched.record->name) + part->is_planar);
        digest.add(digest_field(*patched.field, patched.owner));
    }
    return digest.value();
}

}  // namespace veer::detail
