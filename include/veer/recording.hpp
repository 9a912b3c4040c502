#pragma once

// Recordings: a world, the commands that it was sent, and hashes to verify a replay by.
// The format is described in docs/formats.md.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "veer/api.h"
#include "veer/result.hpp"
#include "veer/world.hpp"

#ifdef VEER_NO_SCENE
#error "This build of Veer has no scenes, saves or recordings. Configure it with VEER_SCENE=ON."
#endif

namespace veer {

#pragma push_macro("Status")  // Xlib defines it.
#undef Status

struct RecorderOptions {
    /// Ticks between hashes, at least 1. The last tick always has one.
    std::uint64_t hash_every = 1;
};

/// Records a run. Every call takes the same world, which must change only through them and its steps.
class VEER_API Recorder {
public:
    /// Begins at the world's present state, whatever its tick.
    static Result<Recorder> start(const World& world, const RecorderOptions& options = {}) noexcept;

    /// One that was moved from may only be assigned to or destroyed.
    Recorder(Recorder&& other) noexcept;
    Recorder& operator=(Recorder&& other) noexcept;
    ~Recorder();

    /// World::send(). A command that the world refuses is not recorded.
    Status send(World& world, const Command& command) noexcept;
    /// World::schedule(). A command that the world refuses is not recorded.
    Status schedule(World& world, std::uint64_t tick, const Command& command) noexcept;

    /// Call it once after each step. Fails if a step was missed.
    Status after_step(const World& world) noexcept;

    /// The recording so far. It may go on afterwards.
    Result<std::vector<std::byte>> bytes(const World& world) const noexcept;

private:
    struct Tape;

    explicit Recorder(std::unique_ptr<Tape> tape) noexcept;

    std::unique_ptr<Tape> tape_;
};

/// Where a replay parts from its recording.
struct Desync {
    std::uint64_t tick = 0;              ///< The first whose hash differs.
    std::uint64_t last_agreed_tick = 0;  ///< The one with the hash before it.
    std::uint64_t recorded_hash = 0;
    std::uint64_t replayed_hash = 0;

    /// As in Difference. Both are empty if no entity is seen to differ.
    std::string entity;
    std::string field;

    /// Beyond the first 64 slots entities are hashed in groups. If this is false, several differ, and the
    /// first of them is `entity` or one of the 63 slots after it.
    bool is_certain = true;
};

/// Plays a recording.
class VEER_API Replay {
public:
    /// Checks the whole recording, as load_world() does a save, and keeps a copy.
    static Result<Replay> open(std::span<const std::byte> bytes, const Registry& registry = {}) noexcept;

    /// One that was moved from may only be assigned to or destroyed.
    Replay(Replay&& other) noexcept;
    Replay& operator=(Replay&& other) noexcept;
    ~Replay();

    /// Give it the executor that you like, and the host cast that the recorded world had.
    World& world() noexcept;

    /// The last tick that was recorded.
    std::uint64_t last_tick() const noexcept;

    /// Of the release that recorded it. The hashes apply only if it is veer::simulation_version; otherwise
    /// the recording plays unverified.
    std::uint32_t simulation_version() const noexcept;
    /// Whether simulation_version() is that of this release, so that step() compares hashes.
    bool hashes_apply() const noexcept;

    /// Sends the recorded commands, steps, and compares hashes. It may go on after a desync.
    /// Fails after last_tick().
    Result<std::optional<Desync>> step() noexcept;

private:
    class Player;

    explicit Replay(std::unique_ptr<Player> player) noexcept;

    std::unique_ptr<Player> player_;
};

#pragma pop_macro("Status")

}  // namespace veer
