#include "world/names.hpp"

#include <algorithm>

#include "world/access.hpp"
#include "world/commands/commands.hpp"

namespace veer::detail {
namespace {

using NameVisitor = FunctionRef<void(Name)>;

bool leads_to_names(const Field& field) {
    if (field.type == FieldType::record) return holds_names(*field.record);
    return field.type == FieldType::name || field.type == FieldType::entity ||
           field.type == FieldType::target || field.type == FieldType::identity;
}

void trace_record(const Record& record, const void* object, NameVisitor visit) {
    for (const Field& field : record.fields) {
        if (!leads_to_names(field)) continue;
        for_each_item(field, object, [&](const void* item) {
            if (field.type == FieldType::record) trace_record(*field.record, item, visit);
            if (field.type == FieldType::name) visit(as<Name>(item));
            if (field.type == FieldType::entity) visit(as<EntityRef>(item).id());
            if (field.type == FieldType::target) visit(as<Target>(item).entity().id());
            if (field.type == FieldType::identity) visit(as<Identity>(item).id);
        });
    }
}

void trace_storage(const Storage& storage, NameVisitor visit) {
    Name last;  // Neighbors mostly share their stem.
    for (std::uint32_t slot = 0, left = storage.size(); left > 0; ++slot) {
        if (!storage.is_alive(slot)) continue;
        --left;
        const Name id = storage.id(slot);
        if (id.stem_low != last.stem_low || id.stem_high != last.stem_high) visit(id);
        last = id;
    }
    for (const ComponentId id : storage.catalog().ids()) {
        const Record& record = storage.catalog().spec(id).record;
        if (storage.pool(id).empty() || !holds_names(record)) continue;
        storage.pool(id).for_each_row([&](const void* row) { trace_record(record, row, visit); });
    }
}

void trace_state(const Simulation& simulation, NameVisitor visit) {
    trace_storage(simulation.entities, visit);
    trace_storage(simulation.prefabs, visit);
    const CommandQueue& queue = simulation.commands;
    for (const QueuedCommand* command = queue.first(); command != nullptr; command = queue.after(*command)) {
        trace_record(spec_of(*simulation.catalog, *command).record, command->arguments(), visit);
        if (command->depth == 0) continue;
        for (const QueuedCommand* part = command; part != nullptr; part = part->next_part()) {
            trace_record(simulation.spec(part->component).record, part->patch(), visit);
        }
    }
}

/// How many names would fit into all that can refer to one.
std::uint64_t room_for_references(const Simulation& simulation) {
    std::uint64_t bytes = simulation.commands.bytes_in_use() + simulation.events.size() * sizeof(Event);
    for (const ComponentId id : simulation.catalog->ids()) {
        bytes += simulation.entities.pool(id).bytes_in_use() + simulation.prefabs.pool(id).bytes_in_use();
    }
    return bytes / sizeof(Name) + simulation.entities.size() + simulation.prefabs.size();
}

/// Passing over a free slot costs much less than following a reference.
std::uint64_t cost_of_slots(const Storage& storage) {
    return storage.size() == 0 ? 0 : storage.slot_count() / 8;
}

}  // namespace

bool holds_names(const Record& record) {
    return std::ranges::any_of(record.fields, leads_to_names);
}

void for_each_name(const Event& event, FunctionRef<void(Name)> visit) {
    trace_record(*record_of(event), payload_of(event), visit);
}

NameTable names_in_use(const Simulation& simulation) {
    NameTable used;
    trace_state(simulation, [&](Name name) { used.learn_from(simulation.names, name); });
    return used;
}

void tidy_names(Simulation& simulation) {
    // A change pays for this many references to be traced.
    constexpr std::uint64_t references_a_change = 8;

    NameTable& names = simulation.names;
    NameUpkeep& upkeep = simulation.name_upkeep;
    if (simulation.stepped != nullptr || names.stem_count() == 0) return;
    const std::uint64_t references = room_for_references(simulation);
    const std::uint64_t stems = names.stem_count();
    const std::uint64_t released = upkeep.references - std::min(upkeep.references, references);
    const std::uint64_t learnt = stems - std::min(stems, upkeep.stems);
    upkeep = {.debt = upkeep.debt + 1 + released + learnt, .references = references, .stems = stems};

    const std::uint64_t cost =
        references + stems + cost_of_slots(simulation.entities) + cost_of_slots(simulation.prefabs);
    if (references > 0 && upkeep.debt * references_a_change < cost) return;

    const auto mark = [&](Name name) { names.mark(name); };
    trace_state(simulation, mark);
    for (const Event& event : simulation.events) {
        for_each_name(event, mark);
    }
    names.sweep(
        [&](std::uint64_t hash, std::string_view stem) { simulation.former_names.remember(hash, stem); });
    upkeep.debt = 0;
    upkeep.stems = names.stem_count();
}

void recall_names(const Simulation& simulation, const Record& record, const void* object, NameTable& table) {
    trace_record(record, object, [&](Name name) {
        if (name.empty() || table.find_stem(name)) return;
        std::optional<std::string_view> stem = simulation.names.find_stem(name);
        if (!stem) stem = simulation.former_names.find_stem(name);
        if (stem) table.learn_stem(*stem);
    });
}

}  // namespace veer::detail
