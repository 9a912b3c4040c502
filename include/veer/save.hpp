#pragma once

// Saves: a whole world as bytes that every platform and every later release can read.
// The format is described in docs/formats.md.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "veer/api.h"
#include "veer/result.hpp"
#include "veer/world.hpp"

#ifdef VEER_NO_SCENE
#error "This build of Veer has no scenes, saves or recordings. Configure it with VEER_SCENE=ON."
#endif

namespace veer {

/// All of the simulation state; not the executor, the instruction set, the host cast or the last events.
VEER_API Result<std::vector<std::byte>> save_world(const World& world) noexcept;

struct LoadedWorld {
    World world;

    /// Of the release that saved it. If that is not veer::simulation_version, the world is still as it was
    /// saved, but goes on differently than it would have there.
    std::uint32_t simulation_version = 0;
};

/// Checks every byte and value, so the bytes may come from anyone. Fails with `corrupt_data` if they are
/// truncated or altered, and with `unsupported` if they need a newer release, or something that `registry`
/// lacks.
VEER_API Result<LoadedWorld> load_world(std::span<const std::byte> bytes,
                                        const Registry& registry = {}) noexcept;

enum class StoredKind : int { other, save, recording };

/// What the first eight bytes claim to be.
VEER_API StoredKind stored_kind(std::span<const std::byte> bytes) noexcept;

}  // namespace veer
