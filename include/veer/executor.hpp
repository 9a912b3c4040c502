#pragma once

#include <cstddef>

#include "veer/simd.hpp"

namespace veer {

/// Lends Veer the host's threads. Results never depend on how the tasks are spread.
struct Executor {
    /// One piece of work. It may run on any thread, beside the other pieces.
    using Task = void (*)(void* task_data, std::size_t index);

    /// Must call `task(task_data, i)` once for each i below `count`, and return when all have ended.
    /// Null runs everything on the calling thread.
    void (*parallel_for)(void* context, std::size_t count, Task task, void* task_data) = nullptr;

    /// Passed back to `parallel_for`.
    void* context = nullptr;

    /// How many tasks can run at once; Veer splits its work by it.
    std::size_t concurrency = 1;
};

/// How a batch call runs. Neither field has any effect on the results.
struct BatchOptions {
    Executor executor;
    Simd simd = Simd::automatic;
};

}  // namespace veer
