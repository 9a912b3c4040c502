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

/// Cuts `count` items into runs of at least `grain`. There are several runs a thread, so that uneven work
/// evens out.
class Runs {
public:
    Runs(const Executor& executor, std::size_t count, std::size_t grain) noexcept : runs_(count / grain) {
        const std::size_t threads = concurrency_of(executor);
        if (runs_ / 8 >= threads) runs_ = threads * 8;
        if (threads == 1 || runs_ == 0) runs_ = 1;
        length_ = count / runs_;
        longer_runs_ = count % runs_;
    }

    std::size_t size() const noexcept { return runs_; }

    /// The first item of a run, which is also the end of the one before.
    std::size_t start(std::size_t run) const noexcept {
        return run * length_ + (run < longer_runs_ ? run : longer_runs_);
    }

private:
    std::size_t runs_;
    std::size_t length_;
    std::size_t longer_runs_;
};

/// Calls `work(begin, end)` for each of the Runs.
template <class Work>
void parallel_ranges(const Executor& executor, std::size_t count, std::size_t grain, Work work) noexcept {
    const Runs runs(executor, count, grain);
    parallel_for(executor, runs.size(), [&](std::size_t run) { work(runs.start(run), runs.start(run + 1)); });
}

}  // namespace veer::detail
