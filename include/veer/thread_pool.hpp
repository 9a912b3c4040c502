#pragma once

#include <cstddef>
#include <memory>

#include "veer/api.h"
#include "veer/executor.hpp"
#include "veer/result.hpp"

namespace veer {

/// Threads for a host that has no job system. Running work on them allocates nothing.
/// Idle threads poll for a fraction of a millisecond, so that the phases of a step start at once, then sleep.
class VEER_API ThreadPool {
public:
    static constexpr std::size_t max_threads = 256;

    /// `threads` counts the caller's, which works too: 1 starts none. 0 means one for each processor.
    /// Fails above `max_threads`, or if the system refuses a thread.
    static Result<ThreadPool> make(std::size_t threads) noexcept;

    /// A pool of the calling thread alone.
    ThreadPool() noexcept;
    ThreadPool(ThreadPool&& other) noexcept;
    ThreadPool& operator=(ThreadPool&& other) noexcept;
    ~ThreadPool();

    /// The number of threads, with the caller's.
    std::size_t size() const noexcept;

    /// Valid until the pool is destroyed; moving the pool keeps it valid.
    /// Work that arrives while the pool is busy runs on the thread that brought it.
    Executor executor() const noexcept;

private:
    class Workers;
    std::unique_ptr<Workers> workers_;
};

}  // namespace veer
