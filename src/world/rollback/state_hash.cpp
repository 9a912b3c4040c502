// The state hash: by field and by name, so that it survives new components and fields.

#include <array>
#include <bit>

#include "math/vector.hpp"
#include "reflect/digest.hpp"
#include "reflect/field.hpp"
#include "world/commands/command_codec.hpp"

namespace veer {

using namespace detail;

namespace {

std::uint64_t digest_pool(const Pool& pool, const Record& record) {
    Digest digest;
    digest.add(text_hash(record.name));
    // A shared row may be long, and its users need not be neighbors.
    struct Known {
        std::uint32_t row = 0;
        std::uint64_t digest = 0;
    };
    std::array<Known, 61> recent;
    for (const std::uint32_t slot : pool.slots()) {
        Known& known = recent[pool.row(slot) % recent.size()];
        if (known.row != pool.row(slot)) known = {pool.row(slot), digest_record(record, pool.find(slot))};
        digest.add(slot);
        digest.add(known.digest);
    }
    return digest.value();
}

std::uint64_t digest_storage(const Storage& storage) {
    Digest digest;
    for (std::uint32_t slot = 0; slot < storage.slot_count(); ++slot) {
        digest.add(storage.handle(slot));
        if (!storage.is_alive(slot)) continue;
        digest.add(storage.id(slot));
        digest.add(storage.positions[slot]);
        digest.add(storage.rotations[slot]);
        digest.add(storage.velocities[slot]);
        digest.add(storage.forwards[slot]);
        if (!is_zero(storage.remainders[slot])) digest.add(storage.remainders[slot]);
    }
    std::uint64_t pools = 0;
    for (const ComponentId id : storage.catalog().ids()) {
        if (!storage.pool(id).empty())
            pools += digest_pool(storage.pool(id), storage.catalog().spec(id).record);
    }
    digest.add(pools);
    return digest.value();
}

}  // namespace

std::uint64_t World::hash() const noexcept {
    const Simulation& simulation = *state_;
    Digest digest;
    digest.add(static_cast<std::uint64_t>(simulation.settings.space));
    digest.add(std::bit_cast<std::uint64_t>(simulation.settings.tick_rate));
    digest.add(simulation.settings.seed);
    digest.add(simulation.clock.tick);
    digest.add(simulation.clock.next_number);
    digest.add(digest_storage(simulation.entities));
    digest.add(digest_storage(simulation.prefabs));
    for (const QueuedCommand* command = simulation.commands.first(); command != nullptr;
         command = simulation.commands.after(*command)) {
        digest.add(digest_command(*simulation.catalog, *command));
    }
    return digest.value();
}

}  // namespace veer
