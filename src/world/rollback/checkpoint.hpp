#pragma once

#include <cstdint>

#include "world/entities/storage.hpp"

namespace veer::detail {

struct Simulation;

/// A copy of what the next step can change, so that a step that runs out of memory can be taken back.
class Checkpoint {
public:
    /// Copies no more than this world needs. If that fails, put_back() does nothing.
    void keep(const Simulation& simulation);

    /// Returns to the state that was kept. Allocates nothing.
    void put_back(Simulation& simulation) const;

private:
    enum class Extent : std::uint8_t {
        none,
        clock,     // Only motion changes, and nothing allocates once it has begun to.
        motion,    // Also the columns, and the components that systems write.
        entities,  // Also which entities there are, all their components, and the prefabs.
    };

    static Extent extent_needed(const Simulation& simulation);
    static void copy(Extent extent, const Storage& from, Storage& to, const Simulation& simulation);

    Extent extent_ = Extent::none;
    std::uint64_t tick_ = 0;
    std::uint64_t next_number_ = 0;
    Storage entities_;
    Storage prefabs_;
};

}  // namespace veer::detail
