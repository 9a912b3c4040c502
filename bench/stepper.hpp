#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "measure.hpp"
#include "veer/flock.hpp"
#include "veer/world.hpp"

namespace veer::bench {

/// A workload in Veer's hands, through the batch call or in a world, that can be run again and again.
class Stepper {
public:
    virtual ~Stepper() = default;

    virtual std::size_t agents() const = 0;
    /// Returns to the start. Working memory is kept.
    virtual void rewind() = 0;
    /// Steers and moves.
    virtual void step(const BatchOptions& options) = 0;
    /// Equal for equal states.
    virtual std::uint64_t digest() const = 0;
};

using SharedStepper = std::shared_ptr<Stepper>;
using Clock = double (*)(const std::function<void()>&);

SharedStepper step_world(World world);

/// Throws unless the scene loads.
World load_world(std::string_view scene, const std::vector<std::string>& overrides = {});

/// Rewinds and takes `steps` steps. Returns the seconds for one agent and step.
double time_steps(Stepper& stepper, int steps, const BatchOptions& options = {},
                  Clock clock = processor_seconds);

/// A contender that takes `steps` steps, and throws unless every round ends in the same state.
Contender stepping(std::string name, const SharedStepper& stepper, int steps,
                   std::optional<double> target = {}, const BatchOptions& options = {});

/// Plays a game on one thread and on two. `play` gives the hash that it ends with.
void compare_threads(const std::string& game, const std::function<std::uint64_t(const Executor&)>& play);

std::uint64_t digest_of(std::span<const std::byte> bytes);

/// Calls `work(first, end)` for ranges that cover `count`: how a host would spread its own part of a step.
void for_ranges(const Executor& executor, std::size_t count,
                const std::function<void(std::size_t, std::size_t)>& work);

}  // namespace veer::bench
