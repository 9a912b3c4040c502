#pragma once

// Runs a Script for one shooter or bullet. All that it remembers is a row of doubles. Those may come from a
// save, so no value in them can lead it astray.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "features/shooter/script/script.hpp"

namespace veer::detail {

/// What one script may do in a tick, in steps and terms.
inline constexpr std::int64_t most_script_work = 1'000'000;

/// The numbers that one action's loops and calls may hold: two each, and a call's parameters.
inline constexpr std::size_t deepest_script_stack = 1000;

/// A bullet that a script has fired.
struct ScriptedShot {
    double direction = 0;
    double speed = 0;
    std::uint32_t routine = 0;
    std::uint32_t first_argument = 0;  ///< In ScriptRunner::arguments.
};

/// Directions are in degrees, clockwise from the plane's second axis. Speeds are in the script's units.
struct ScriptedMotion {
    double direction = 0;
    double speed = 0;
    double drift_x = 0;  ///< With `drift_y`, the velocity that `accelerate` adds.
    double drift_y = 0;

    friend bool operator==(const ScriptedMotion&, const ScriptedMotion&) = default;
};

struct ScriptSenses {
    double tick_rate = 60;
    FunctionRef<double()> aim;  ///< The direction to the target.
    FunctionRef<double()> random;
};

struct ScriptOutcome {
    enum class Fault : std::uint8_t { none, too_long, too_deep };

    Fault fault = Fault::none;  ///< After one, the script has ended, and has fired nothing in this tick.
    bool has_ended = false;
    bool has_vanished = false;
    bool is_changing = false;  ///< A change of motion is under way.
    int sleep = 1;             ///< Ticks until it has more to do.
    std::int64_t work = 0;
};

class ScriptRunner {
public:
    /// Starts the top actions.
    void begin(const Script& script, const ScriptedMotion& start);

    /// Starts the action of a bullet, which must have one.
    void begin(const Script& script, const ScriptedShot& shot);

    void load(std::span<const double> memory);

    /// Plays a tick, of at most `allowance` work.
    ScriptOutcome run(const Script& script, const ScriptSenses& senses, std::int64_t allowance);

    /// For load(). Only after begin() or run(), and good until the next call.
    std::span<const double> memory();

    ScriptedMotion motion;
    Vec2 velocity;  ///< The host's own note: what it last made of `motion`.

    // run() appends to these.
    std::vector<ScriptedShot> shots;
    std::vector<double> arguments;

private:
    class Turn;

    /// An even change of one of the numbers of `motion`, between two ticks.
    struct Ramp {
        double from = 0;
        double to = 0;
        double start = 0;
        double end = 0;
    };

    void restart(const ScriptedMotion& start);
    void add_thread(std::uint32_t entry, std::span<const double> parameters);

    double now_ = 0;  // Ticks since it began.
    std::array<Ramp, 4> ramps_;
    std::uint32_t active_ramps_ = 0;  // A bit each.
    std::span<const double> loaded_threads_;
    std::vector<double> threads_;
    std::vector<double> stack_;
    std::vector<double> memory_;
};

}  // namespace veer::detail
