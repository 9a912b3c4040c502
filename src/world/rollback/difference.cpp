#include "veer/difference.hpp"

#include <algorithm>
#include <map>

#include "math/memory.hpp"
#include "reflect/digest.hpp"
#include "reflect/writer.hpp"
#include "veer/float_guard.hpp"
#include "world/access.hpp"
#include "world/commands/command_codec.hpp"
#include "world/plane.hpp"
#include "world/rollback/attributes.hpp"
#include "world/rollback/keep.hpp"

namespace veer {

using namespace detail;

namespace {

/// An attribute of the entities or the prefabs of one of the two worlds.
struct Side {
    const Storage& storage;
    const NameTable& names;
    const Attribute* attribute = nullptr;  ///< Null if only the other world's registry has it.

    bool is_alive(std::uint32_t slot) const { return slot < storage.slot_count() && storage.is_alive(slot); }
    const void* row(std::uint32_t slot) const { return storage.pool(attribute->component).find(slot); }

    void digest(std::vector<std::uint64_t>& digests) const {
        digests.clear();
        if (attribute != nullptr) digest_attribute(storage, *attribute, digests);
    }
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

Value value_at(Side side, std::uint32_t slot) {
    if (side.attribute == nullptr || slot >= side.storage.slot_count()) return {};
    const Attribute& attribute = *side.attribute;
    if (attribute.kind == Attribute::Kind::generation) return side.storage.handle(slot).generation;
    if (!side.is_alive(slot)) return {};
    if (attribute.kind == Attribute::Kind::id) return side.names.text(side.storage.id(slot));
    if (attribute.kind == Attribute::Kind::motion) return (side.storage.*attribute.motion)[slot];

    const Record& record = side.storage.catalog().spec(attribute.component).record;
    const void* row = side.row(slot);
    if (row == nullptr) return {};
    if (attribute.field == nullptr) return "present";
    return write_field(record, *attribute.field, row, side.names);
}

/// A field and the struct that has it.
struct Member {
    const Field& field;
    const void* owner;

    /// The struct that it holds, if it is one.
    const void* inner() const {
        if (field.type != FieldType::record || field.multiplicity == Multiplicity::list) return nullptr;
        return field.items(owner).count == 1 ? field.items(owner).data : nullptr;
    }
};

/// Narrows a difference in two members to the innermost record's field that holds it.
void narrow(Difference& difference, Member first, Member second) {
    if (first.inner() == nullptr || second.inner() == nullptr) return;
    for (const Field& field : first.field.record->fields) {
        const Field* other = field_named(*second.field.record, field.name);
        if (other == nullptr || digest_field(field, first.inner()) == digest_field(*other, second.inner()))
            continue;
        difference.field.append(".").append(field.name);
        difference.first = Value(*difference.first.find(field.name));
        difference.second = Value(*difference.second.find(field.name));
        return narrow(difference, {field, first.inner()}, {*other, second.inner()});
    }
}

Difference describe_cell(Side first, Side second, std::uint32_t slot) {
    Difference difference{.field = (first.attribute != nullptr ? first : second).attribute->name,
                          .first = value_at(first, slot),
                          .second = value_at(second, slot)};
    const Side& named = first.is_alive(slot) ? first : second;
    difference.entity =
        named.is_alive(slot) ? named.names.text(named.storage.id(slot)) : "free slot " + std::to_string(slot);
    const auto is_field = [&](Side side) {
        return side.attribute != nullptr && side.attribute->field != nullptr && side.row(slot) != nullptr;
    };
    if (is_field(first) && is_field(second))
        narrow(difference, {*first.attribute->field, first.row(slot)},
               {*second.attribute->field, second.row(slot)});
    return difference;
}

std::optional<Difference> compare_storages(Side first, Side second) {
    // The worlds may have different registries, so attributes are paired by name.
    const std::vector<Attribute> ours = attributes_in(first.storage.catalog());
    const std::vector<Attribute> theirs = attributes_in(second.storage.catalog());
    std::map<std::string_view, const Attribute*> unpaired;
    for (const Attribute& attribute : theirs) {
        unpaired.emplace(attribute.name, &attribute);
    }

    std::vector<std::uint64_t> first_digests;
    std::vector<std::uint64_t> second_digests;
    std::optional<Difference> found;
    std::uint32_t slot = no_slot;
    const auto compare = [&](const Attribute* in_first, const Attribute* in_second) {
        first.attribute = in_first;
        second.attribute = in_second;
        first.digest(first_digests);
        second.digest(second_digests);
        const std::uint32_t unequal = first_unequal(first_digests, second_digests, slot);
        if (unequal < slot) found = describe_cell(first, second, unequal);
        slot = unequal;
    };
    for (const Attribute& attribute : ours) {
        compare(&attribute, std::exchange(unpaired[attribute.name], nullptr));
    }
    for (const Attribute& attribute : theirs) {
        if (unpaired[attribute.name] != nullptr) compare(nullptr, &attribute);
    }
    return found;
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
    while (a != nullptr && b != nullptr &&
           digest_command(*first.catalog, *a) == digest_command(*second.catalog, *b)) {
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
    const Record* record = record_of(a);
    return record == record_of(b) &&
           digest_record(*record, payload_of(a)) == digest_record(*record, payload_of(b));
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
    Result<World> first_run = World::make(world.settings(), world.registry());
    VEER_TRY(first_run);
    VEER_TRY(first_run->restore(after_));
    return first_difference(*first_run, world);
}

}  // namespace veer
