#include "veer/difference.hpp"

#include <algorithm>

#include "math/memory.hpp"
#include "reflect/digest.hpp"
#include "reflect/writer.hpp"
#include "veer/float_guard.hpp"
#include "world/access.hpp"
#include "world/commands/command_codec.hpp"
#include "world/plane.hpp"
#include "world/rollback/columns.hpp"
#include "world/rollback/keep.hpp"

namespace veer {

using namespace detail;

namespace {

/// The entities or the prefabs of one of the two worlds.
struct Side {
    const Storage& storage;
    const NameTable& names;

    bool is_alive(std::uint32_t slot) const { return slot < storage.slot_count() && storage.is_alive(slot); }
};

/// The first index below `limit` at which the digests differ, or else `limit`.
std::uint32_t first_unequal(std::vector<std::uint64_t>& a, std::vector<std::uint64_t>& b,
                            std::uint32_t limit) {
    const std::size_t size = std::min<std::size_t>(limit, std::max(a.size(), b.size()));
    a.resize(size);
    b.resize(size);
    const auto unequal = std::mismatch(a.begin(), a.end(), b.begin()).first;
    return unequal == a.end() ? limit : static_cast<std::uint32_t>(unequal - a.begin());
}

Value value_at(Side side, const Column& column, std::uint32_t slot) {
    if (slot >= side.storage.slot_count()) return {};
    if (column.kind == Column::Kind::generation) return side.storage.handle(slot).generation;
    if (!side.is_alive(slot)) return {};
    if (column.kind == Column::Kind::id) return side.names.text(side.storage.id(slot));
    if (column.kind == Column::Kind::motion) return (side.storage.*column.motion)[slot];

    const Record& record = spec_of(column.component).record;
    const void* row = side.storage.pool(column.component).find(slot);
    if (row == nullptr) return {};
    if (column.field == nullptr) return "present";
    return write_field(record, *column.field, row, side.names);
}

/// Narrows a difference in `field` of two structs to the innermost record's field that holds it.
void narrow(Difference& difference, const Field& field, const void* first_owner, const void* second_owner) {
    if (field.type != FieldType::record || field.multiplicity == Multiplicity::list) return;
    const Items first = field.items(first_owner);
    const Items second = field.items(second_owner);
    if (first.count != 1 || second.count != 1) return;
    for (const Field& inner : field.record->fields) {
        if (digest_field(inner, first.data) == digest_field(inner, second.data)) continue;
        difference.field.append(".").append(inner.name);
        difference.first = Value(*difference.first.find(inner.name));
        difference.second = Value(*difference.second.find(inner.name));
        return narrow(difference, inner, first.data, second.data);
    }
}

Difference describe_cell(Side first, Side second, const Column& column, std::uint32_t slot) {
    Difference difference{.field = column.name,
                          .first = value_at(first, column, slot),
                          .second = value_at(second, column, slot)};
    const Side& named = first.is_alive(slot) ? first : second;
    difference.entity =
        named.is_alive(slot) ? named.names.text(named.storage.id(slot)) : "free slot " + std::to_string(slot);
    if (column.field != nullptr) {
        // Both have the component, or else its presence, an earlier column, would have differed.
        narrow(difference, *column.field, first.storage.pool(column.component).find(slot),
               second.storage.pool(column.component).find(slot));
    }
    return difference;
}

std::optional<Difference> compare_storages(Side first, Side second) {
    const std::vector<Column> columns = entity_columns();
    std::vector<std::uint64_t> first_digests;
    std::vector<std::uint64_t> second_digests;
    const Column* found = nullptr;
    std::uint32_t slot = no_slot;
    for (const Column& column : columns) {
        digest_column(first.storage, column, first_digests);
        digest_column(second.storage, column, second_digests);
        const std::uint32_t unequal = first_unequal(first_digests, second_digests, slot);
        if (unequal < slot) found = &column;
        slot = unequal;
    }
    if (found == nullptr) return std::nullopt;
    return describe_cell(first, second, *found, slot);
}

Value describe_pending(const QueuedCommand* command, const Simulation& simulation) {
    if (command == nullptr) return {};
    Value record = describe_command(*command, simulation);
    record.members()->insert(record.members()->begin(), {"tick", command->tick});
    return record;
}

std::optional<Difference> compare_timelines(const Simulation& first, const Simulation& second) {
    const QueuedCommand* a = first.commands.first();
    const QueuedCommand* b = second.commands.first();
    while (a != nullptr && b != nullptr && digest_command(*a) == digest_command(*b)) {
        a = first.commands.after(*a);
        b = second.commands.after(*b);
    }
    if (a == nullptr && b == nullptr) return std::nullopt;
    return Difference{
        .field = "timeline", .first = describe_pending(a, first), .second = describe_pending(b, second)};
}

Value::Members globals_of(const Simulation& simulation) {
    return {{"tick", simulation.clock.tick},
            {"settings.space", name_of(simulation.space())},
            {"settings.tickRate", simulation.settings.tick_rate},
            {"settings.seed", simulation.settings.seed},
            {"nextIdNumber", simulation.clock.next_number}};
}

std::optional<Difference> compare_globals(const Simulation& first, const Simulation& second) {
    const Value::Members a = globals_of(first);
    const Value::Members b = globals_of(second);
    const auto [in_a, in_b] = std::mismatch(a.begin(), a.end(), b.begin());
    if (in_a == a.end()) return std::nullopt;
    return Difference{.field = in_a->key, .first = in_a->value, .second = in_b->value};
}

bool is_same_event(const Event& a, const Event& b) {
    const Record& record = *event_records()[a.index()];
    return a.index() == b.index() &&
           digest_record(record, event_payload(a)) == digest_record(record, event_payload(b));
}

std::optional<Difference> compare_events(std::span<const Event> first, const World& world) {
    const std::span<const Event> second = world.events();
    const auto [a, b] =
        std::mismatch(first.begin(), first.end(), second.begin(), second.end(), is_same_event);
    if (a == first.end() && b == second.end()) return std::nullopt;
    const auto describe = [&](const Event& event) -> Value {
        return Value::Members{{std::string(event_name(event)), world.describe(event)}};
    };
    return Difference{.field = "events",
                      .first = a == first.end() ? Value() : describe(*a),
                      .second = b == second.end() ? Value() : describe(*b)};
}

}  // namespace

std::optional<Difference> first_difference(const World& first, const World& second) {
    const FloatGuard guard;
    const Simulation& a = WorldAccess::of(first);
    const Simulation& b = WorldAccess::of(second);
    if (auto found = compare_storages({a.entities, a.names}, {b.entities, b.names})) return found;
    if (auto found = compare_storages({a.prefabs, a.names}, {b.prefabs, b.names})) {
        found->is_prefab = true;
        return found;
    }
    if (auto found = compare_globals(a, b)) return found;
    return compare_timelines(a, b);
}

Result<std::optional<Difference>> SyncTest::step(World& world) noexcept {
    VEER_TRY(keep_snapshot(world, before_));
    auto compared = allocating("sync test", [&] { return step_twice(world); });
    if (!compared) VEER_TRY(world.restore(before_));
    return compared;
}

Result<std::optional<Difference>> SyncTest::step_twice(World& world) {
    VEER_TRY(world.step());
    const std::uint64_t first_hash = world.hash();
    first_events_.assign(world.events().begin(), world.events().end());
    VEER_TRY(keep_snapshot(world, after_));

    VEER_TRY(world.restore(before_));
    VEER_TRY(world.step());
    if (world.hash() == first_hash) return compare_events(first_events_, world);
    VEER_TRY(first_run_.restore(after_));
    return first_difference(first_run_, world);
}

}  // namespace veer
