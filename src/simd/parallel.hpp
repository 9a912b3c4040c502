#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "veer/executor.hpp"
#include "veer/float_guard.hpp"

namespace veer::detail {

/// How many tasks `executor` runs at once.
inline std::size_t concurrency_of(const Executor& executor) noexcept {
    return executor.parallel_for == nullptr || executor.concurrency == 0 ? 1 : executor.concurrency;
}

/// Calls `work(i)` for each i below `count`, each under a FloatGuard, and returns when all have ended.
template <class Work>
void parallel_for(const Executor& executor, std::size_t count, Work work) noexcept {
    if (count <= 1 || executor.parallel_for == nullptr) {
        const FloatGuard guard;
        for (std::size_t i = 0; i < count; ++i) {
            work(i);
        }
        return;
    }
    const Executor::Task task = [](void* data, std::size_t index) {
        const FloatGuard guard;
        (*static_cast<Work*>(data))(index);
    };
    executor.parallel_for(executor.context, count, task, &work);
}

/// `parallel_for` in the form that Grid::build takes.
inline auto runner_of(const Executor& executor) noexcept {
    return [&executor](std::size_t tasks, auto work) { parallel_for(executor, tasks, work); };
}

/// Sets `shared` to `value` if that is greater.
inline void raise_to(std::atomic<std::uint32_t>& shared, std::uint32_t value) noexcept {
    std::uint32_t seen = shared;
    while (seen < value && !shared.compare_exchange_weak(seen, value)) {
    }
}

/// Cuts `count` items into runs of at least `grain` and calls `work(begin, end)` for each. There are several
/// runs a thread, so that uneven work evens out.
template <class Work>
void parallel_ranges(const Executor& executor, std::size_t count, std::size_t grain, Work work) noexcept {
    const std::size_t threads = concurrency_of(executor);
    std::size_t tasks = count / grain;
    if (tasks / 8 >= threads) tasks = threads * 8;
    if (threads == 1 || tasks == 0) tasks = 1;
    const std::size_t size = count / tasks;
    const std::size_t longer_runs = count % tasks;
    const auto start = [&](std::size_t task) {
        return task * size + (task < longer_runs ? task : longer_runs);
    };
    parallel_for(executor, tasks, [&](std::size_t task) { work(start(task), start(task + 1)); });
}

}  // namespace veer::detail
