#pragma once

#include <cstdint>
#include <vector>

#include "world/commands/command_queue.hpp"
#include "world/entities/storage.hpp"

namespace veer::detail {

struct Simulation;

/// A copy of what a step has changed, so that one which fails can be taken back. Each part is copied before
/// its first change, by a keep_ call. Those do nothing a second time, or between steps.
class Checkpoint {
public:
    /// Begins a step. Keeps the clock, and the components that Veer's systems write in place.
    void open(const Simulation& simulation);
    void close() { is_open_ = false; }

    /// Positions with their remainders, rotations, velocities and forwards.
    void keep_motion(const Simulation& simulation);

    /// Which entities there are, and their motion.
    void keep_slots(const Simulation& simulation);
    void keep_pool(const Simulation& simulation, ComponentId id);

    /// All of the above.
    void keep_entities(const Simulation& simulation);
    void keep_prefabs(const Simulation& simulation);
    void keep_commands(const Simulation& simulation);

    /// Returns to the state at open(). Allocates nothing.
    void put_back(Simulation& simulation) const;

private:
    struct Kept {
        bool motion = false;
        bool slots = false;
        bool prefabs = false;
        bool commands = false;
    };

    bool is_open_ = false;
    Kept kept_;
    std::vector<std::uint8_t> kept_pools_;  // By ComponentId.
    std::uint64_t tick_ = 0;
    std::uint64_t next_number_ = 0;
    Storage entities_;
    Storage prefabs_;
    CommandQueue commands_;
};

}  // namespace veer::detail
