#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "veer/api.h"
#include "veer/world.hpp"

namespace veer {

#pragma push_macro("Status")  // Xlib defines it.
#undef Status

/// How an event relates to what the host was told before. Two events are the same if they have the same
/// tick, kind and entity ids; their numbers may differ.
enum class Occurrence : int {
    fresh,      ///< Not reported before: play its sound.
    repeated,   ///< Reported before, and it still happens.
    cancelled,  ///< Reported before, but with the corrected commands it does not happen: undo its effects.
};

struct RollbackEvent {
    std::uint64_t tick = 0;
    Occurrence occurrence = Occurrence::fresh;
    Event event;
};

/// Steps a world, keeps its last ticks, and runs them again when their commands are corrected.
/// Change the world only through set_commands() and the game's systems: a rewind undoes any other change and
/// cannot repeat it.
class VEER_API Rollback {
public:
    /// `ticks`, from 1 to 10,000, is how many of the latest ticks can be corrected. `world` must stay where
    /// it is for as long as this is used.
    static Result<Rollback> make(World& world, std::size_t ticks) noexcept;

    /// One that was moved from may only be assigned to or destroyed.
    Rollback(Rollback&& other) noexcept;
    Rollback& operator=(Rollback&& other) noexcept;
    ~Rollback();

    /// Replaces what `player` commands before the step of `tick`, which may be past or to come.
    /// A tick's commands apply in order of player, so the order in which they arrive does not matter.
    /// Commands equal to those that were run cause no rewind. Fails if one is invalid, or the tick too old.
    Status set_commands(std::uint64_t tick, std::uint32_t player, std::span<const Command> commands) noexcept;

    /// If a past tick was corrected, rewinds to it and runs up to the present again. If memory runs out, the
    /// world stays at the last tick that could be run, with its events reported, and the next call goes on.
    Status resimulate() noexcept;

    /// resimulate(), and then one new tick.
    Status step() noexcept;

    /// Of all the ticks that the last step() or resimulate() ran, in order. Valid until the next.
    std::span<const RollbackEvent> events() const noexcept;
    /// What the ticks of the last step() or resimulate() passed over, with the commands that were refused.
    std::span<const Error> warnings() const noexcept;

    /// The earliest tick whose commands can still be set.
    std::uint64_t oldest_tick() const noexcept;

    /// The snapshot of the world as it was after `tick`, from oldest_tick() - 1 to the tick before the
    /// present. Restore it into a spare world to hash or save a tick that every peer has confirmed.
    /// Fails while a correction to it waits for resimulate(). Valid until the next call that is not const.
    Result<std::span<const std::byte>> snapshot(std::uint64_t tick) const noexcept;

private:
    class History;

    explicit Rollback(std::unique_ptr<History> history) noexcept;

    std::unique_ptr<History> history_;
};

#pragma pop_macro("Status")

}  // namespace veer
