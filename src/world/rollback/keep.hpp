#pragma once

#include <cstddef>
#include <vector>

#include "math/memory.hpp"
#include "math/try.hpp"
#include "veer/world.hpp"

namespace veer::detail {

/// Makes `snapshot` one of `world`, reusing its memory.
inline Status keep_snapshot(const World& world, std::vector<std::byte>& snapshot) {
    return allocating("snapshot", [&]() -> Status {
        snapshot.resize(world.snapshot_size());
        VEER_TRY(world.snapshot(snapshot));
        return {};
    });
}

}  // namespace veer::detail
