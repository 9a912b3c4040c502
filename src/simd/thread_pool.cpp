#include "veer/thread_pool.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <new>

#include "simd/thread.hpp"

#ifdef VEER_HAS_THREADS
#include <condition_variable>
#include <mutex>
#endif

namespace veer {

#ifdef VEER_HAS_THREADS

class ThreadPool::Workers {
public:
    ~Workers() {
        {
            const std::lock_guard lock(mutex_);
            stopping_ = true;
        }
        wake_.notify_all();
        for (std::size_t i = 0; i < started_; ++i) {
            threads_[i].join();
        }
    }

    bool start_one() noexcept {
        const auto body = [](void* self) -> void* {
            static_cast<Workers*>(self)->serve();
            return nullptr;
        };
        if (!threads_[started_].start(body, this)) return false;
        ++started_;
        return true;
    }

    std::size_t started() const noexcept { return started_; }
    static std::size_t processors() noexcept { return std::thread::hardware_concurrency(); }

    void run(std::size_t count, Executor::Task task, void* task_data) noexcept {
        if (busy_.exchange(true)) {
            for (std::size_t i = 0; i < count; ++i) {
                task(task_data, i);
            }
            return;
        }
        task_ = task;
        task_data_ = task_data;
        count_ = count;
        unfinished_ = count;
        unclaimed_ = count;
        if (sleepers_ > 0) {
            const std::lock_guard lock(mutex_);
            wake_.notify_all();
        }
        run_unclaimed_tasks();
        while (unfinished_ > 0) {
            std::this_thread::yield();
        }
        busy_ = false;
    }

private:
    static constexpr int polls_before_sleep = 500;

    /// The job's fields are read only after a claim, which keeps the job from ending.
    void run_unclaimed_tasks() noexcept {
        std::size_t left = unclaimed_;
        while (left > 0) {
            if (!unclaimed_.compare_exchange_weak(left, left - 1)) continue;
            task_(task_data_, count_ - left);
            --unfinished_;
            left = unclaimed_;
        }
    }

    /// False when the pool is stopping.
    bool wait_for_work() noexcept {
        for (int poll = 0; poll < polls_before_sleep; ++poll) {
            if (unclaimed_ > 0) return true;
            std::this_thread::yield();
        }
        std::unique_lock lock(mutex_);
        ++sleepers_;
        wake_.wait(lock, [this] { return stopping_ || unclaimed_ > 0; });
        --sleepers_;
        return !stopping_;
    }

    void serve() noexcept {
        while (wait_for_work()) {
            run_unclaimed_tasks();
        }
    }

    Executor::Task task_ = nullptr;
    void* task_data_ = nullptr;
    std::size_t count_ = 0;
    std::atomic<std::size_t> unclaimed_ = 0;
    std::atomic<std::size_t> unfinished_ = 0;
    std::atomic<std::size_t> sleepers_ = 0;
    std::atomic<bool> busy_ = false;

    std::mutex mutex_;
    std::condition_variable wake_;
    bool stopping_ = false;
    std::size_t started_ = 0;
    std::array<detail::Thread, max_threads> threads_;
};

#else

/// A system without threads refuses every one.
class ThreadPool::Workers {
public:
    bool start_one() noexcept { return false; }
    std::size_t started() const noexcept { return 0; }
    static std::size_t processors() noexcept { return 1; }

    void run(std::size_t count, Executor::Task task, void* task_data) noexcept {
        for (std::size_t i = 0; i < count; ++i) {
            task(task_data, i);
        }
    }
};

#endif

ThreadPool::ThreadPool() noexcept = default;
ThreadPool::ThreadPool(ThreadPool&& other) noexcept = default;
ThreadPool& ThreadPool::operator=(ThreadPool&& other) noexcept = default;
ThreadPool::~ThreadPool() = default;

Result<ThreadPool> ThreadPool::make(std::size_t threads) noexcept {
    if (threads > max_threads) return Error(ErrorCode::invalid_argument, "threads", "must be at most 256");
    if (threads == 0) threads = std::clamp<std::size_t>(Workers::processors(), 1, max_threads);

    ThreadPool pool;
    if (threads == 1) return pool;
    pool.workers_.reset(new (std::nothrow) Workers);
    if (!pool.workers_) return Error(ErrorCode::out_of_memory, "threads", "no memory for the pool");
    while (pool.size() < threads) {
        if (!pool.workers_->start_one()) {
            return Error(ErrorCode::limit_exceeded, "threads", "the system refused to start that many");
        }
    }
    return pool;
}

std::size_t ThreadPool::size() const noexcept {
    return workers_ ? workers_->started() + 1 : 1;
}

Executor ThreadPool::executor() const noexcept {
    if (!workers_) return {};
    const auto parallel_for = [](void* workers, std::size_t count, Executor::Task task, void* task_data) {
        static_cast<Workers*>(workers)->run(count, task, task_data);
    };
    return {.parallel_for = parallel_for, .context = workers_.get(), .concurrency = size()};
}

}  // namespace veer
