#pragma once

// What the pool needs from the system. POSIX threads are used where they exist, because std::thread
// reports a refusal only by throwing.

// WebAssembly has threads only when it is built with shared memory.
#if !defined(__wasm__) || defined(__wasm_atomics__)
#define VEER_HAS_THREADS

#include <thread>

#if __has_include(<pthread.h>)
#include <pthread.h>
#endif

namespace veer::detail {

class Thread {
public:
    using Body = void* (*)(void*);

#if __has_include(<pthread.h>)
    bool start(Body body, void* argument) noexcept {
        return pthread_create(&handle_, nullptr, body, argument) == 0;
    }
    void join() noexcept { pthread_join(handle_, nullptr); }

private:
    pthread_t handle_{};
#else
    bool start(Body body, void* argument) noexcept {
        handle_ = std::thread(body, argument);
        return true;
    }
    void join() noexcept { handle_.join(); }

private:
    std::thread handle_;
#endif
};

}  // namespace veer::detail

#endif
