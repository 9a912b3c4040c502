// save_world(). read_world.cpp reads the same parts in the same order.

#include <algorithm>
#include <bit>
#include <map>
#include <unordered_map>

#include "math/memory.hpp"
#include "math/try.hpp"
#include "reflect/writer.hpp"
#include "scene/save/envelope.hpp"
#include "scene/save/remainders.hpp"
#include "scene/save/rows.hpp"
#include "veer/float_guard.hpp"
#include "veer/version.hpp"
#include "world/access.hpp"
#include "world/commands/command_codec.hpp"
#include "world/commands/commands.hpp"
#include "world/plane.hpp"

namespace veer {

using namespace detail;

namespace {

/// Writes a pool's rows. One that the world may share is written once, however the world holds it.
class RowWriter {
public:
    RowWriter(const Pool& pool, const ComponentSpec& spec) : pool_(pool), spec_(spec) {}

    /// Writes 0 and the row, or else the number, from 1, of an earlier row that is equal.
    void write(ByteWriter& writer, std::uint32_t slot) {
        if (spec_.is_written) {
            writer.number(0);
            return write_row(writer, spec_.record, pool_.find(slot));
        }
        std::size_t& number = by_place_[pool_.row(slot)];
        if (number != 0) return writer.number(number);

        ByteWriter row;
        write_row(row, spec_.record, pool_.find(slot));
        const auto [entry, is_new] = by_content_.try_emplace(std::move(row.bytes), by_content_.size() + 1);
        number = entry->second;
        writer.number(is_new ? 0 : number);
        if (is_new) writer.append(entry->first);
    }

private:
    const Pool& pool_;
    const ComponentSpec& spec_;
    std::unordered_map<std::uint32_t, std::size_t> by_place_;
    std::map<std::vector<std::byte>, std::size_t> by_content_;
};

void write_pool(ByteWriter& writer, const Pool& pool, const ComponentSpec& spec) {
    writer.text(spec.record.name);
    write_table(writer, spec.record);
    writer.number(pool.size());
    RowWriter rows(pool, spec);
    std::uint32_t next_slot = 0;
    for (const std::uint32_t slot : pool.slots()) {
        writer.number(slot - next_slot);
        rows.write(writer, slot);
        next_slot = slot + 1;
    }
}

void write_remainders(ByteWriter& writer, const Storage& storage) {
    const auto count = std::ranges::count_if(storage.remainders, [](Vec3 left) { return !is_zero(left); });
    if (count == 0) return;
    writer.text(saved_remainder_record.name);
    write_table(writer, saved_remainder_record);
    writer.number(static_cast<std::uint64_t>(count));
    for (std::uint32_t slot = 0, next_slot = 0; slot < storage.slot_count(); ++slot) {
        const SavedRemainder row{storage.remainders[slot]};
        if (is_zero(row.remainder)) continue;
        writer.number(slot - next_slot);
        writer.number(0);
        write_row(writer, saved_remainder_record, &row);
        next_slot = slot + 1;
    }
}

void write_storage(ByteWriter& writer, const Storage& storage) {
    writer.number(storage.slot_count());
    for (std::uint32_t slot = 0; slot < storage.slot_count(); ++slot) {
        writer.number(storage.handle(slot).generation);
        if (!storage.is_alive(slot)) continue;
        writer.name(storage.id(slot));
        for (const auto* column :
             {&storage.positions, &storage.rotations, &storage.velocities, &storage.forwards}) {
            writer.vector((*column)[slot]);
        }
    }
    for (const ComponentId id : storage.catalog().ids()) {
        if (!storage.pool(id).empty()) write_pool(writer, storage.pool(id), storage.catalog().spec(id));
    }
    write_remainders(writer, storage);
    writer.text({});
}

/// A prefab's name as text is refused once the prefab is gone, but as a hash it is queued all the same.
void hide_missing_prefab(Value& command, const Storage& prefabs) {
    for (Value::Member& member : *command.members()) {
        if (member.key != "prefab" || member.value.text() == nullptr) continue;
        const Name name(*member.value.text());
        if (prefabs.slot_of(name) != no_slot) continue;
        member.value = write_hashed_name(name);
    }
}

void write_timeline(ByteWriter& writer, const Simulation& simulation) {
    for (const QueuedCommand* command = simulation.commands.first(); command != nullptr;
         command = simulation.commands.after(*command)) {
        Value record = describe_command(*command, simulation);
        if (spec_of(*simulation.catalog, *command).form == CommandForm::spawn)
            hide_missing_prefab(record, simulation.prefabs);
        writer.number(command->tick);
        writer.value(record);
    }
    writer.number(0);
}

/// Sorted, so that the bytes do not depend on the world's history.
void write_names(ByteWriter& writer, const NameTable& names) {
    std::vector<std::string_view> stems(names.stem_count());
    for (std::size_t index = 0; index < stems.size(); ++index) {
        stems[index] = names.stem(index);
    }
    std::sort(stems.begin(), stems.end());
    writer.number(stems.size());
    for (const std::string_view stem : stems) {
        writer.text(stem);
    }
}

void write_world(ByteWriter& writer, const Simulation& simulation) {
    writer.text(name_of(simulation.space()));
    writer.fixed(std::bit_cast<std::uint64_t>(simulation.settings.tick_rate), 8);
    writer.number(simulation.settings.seed);
    writer.number(simulation.clock.tick);
    writer.number(simulation.clock.next_number);

    write_names(writer, names_in_use(simulation));
    write_storage(writer, simulation.prefabs);
    write_storage(writer, simulation.entities);
    write_timeline(writer, simulation);
}

}  // namespace

Result<std::vector<std::byte>> save_world(const World& world) noexcept try {
    const FloatGuard guard;
    VEER_TRY(WorldAccess::of(world).check_between_steps("save"));
    ByteWriter writer;
    write_world(writer, WorldAccess::of(world));
    return seal({.kind = StoredKind::save, .content = writer.bytes, .simulation = simulation_version});
} catch (const std::exception&) {
    return out_of_memory("save");
}

}  // namespace veer
