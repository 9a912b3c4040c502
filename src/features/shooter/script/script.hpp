#pragma once

// A bullet script, compiled. Its model is BulletML (Kenta Cho, version 0.21); docs/bullets.md has the
// language.

#include <cstdint>
#include <optional>
#include <vector>

#include "features/shooter/script/expression.hpp"
#include "veer/components/shooter.hpp"
#include "veer/fields.hpp"

namespace veer::detail {

/// Some of a script's terms, or of its arguments.
struct Stretch {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

/// A direction or a speed, and what it is measured from. Without terms it is not given.
struct Amount {
    enum class Basis : std::uint8_t { absolute, relative, sequence, aim };

    Basis basis = Basis::absolute;
    Stretch terms;

    explicit operator bool() const { return terms.count != 0; }
};

struct Step {
    enum class Kind : std::uint8_t {
        fire,              ///< The routine `target`, with the direction `first` and the speed `second`.
        wait,              ///< For `time`.
        change_direction,  ///< To `first`, over `time`.
        change_speed,
        accelerate,  ///< To `first` and `second`.
        vanish,
        call,        ///< The routine `target`.
        begin_loop,  ///< `time` is its count, or it has none; `target` is the step after it.
        end_loop,    ///< `target` is its first step within.
        end_routine,
    };

    Kind kind = Kind::end_routine;
    Amount first;
    Amount second;
    Stretch time;
    std::uint32_t target = 0;
    Stretch arguments;
};

/// An action or a kind of bullet.
struct Routine {
    std::optional<std::uint32_t> entry;  ///< Its first step. A plain bullet has none.
    std::uint32_t parameters = 0;        ///< The highest that it uses.

    // A bullet's alone.
    bool is_inline = false;  ///< It has the parameters of the routine that it is written in.
    Amount direction;
    Amount speed;
    MissileSettings missile;
};

struct Script {
    std::vector<Term> terms;
    std::vector<Stretch> arguments;
    std::vector<Step> steps;
    std::vector<Routine> routines;
    std::vector<std::uint32_t> tops;  ///< The first steps of the actions that start side by side.
    double rank = 0;
    TimeUnit time_unit = TimeUnit::second;
    std::int64_t digest = 0;  ///< Of its source; from 1 to 2^52.
};

/// `settings` is the table of MissileSettings. An error's place is the path to the fault.
Result<Script> compile_script(const BulletPattern& pattern, const Record& settings);

}  // namespace veer::detail
