#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <memory>
#include <new>
#include <span>
#include <type_traits>

#include "simd/parallel.hpp"
#include "spatial/scratch.hpp"

namespace veer::detail {

/// A cache line, which also suits the widest vector.
inline constexpr std::size_t task_alignment = 64;

/// Memory that one task has to itself. Its contents are undefined.
template <std::size_t Bytes>
struct TaskBlock {
    /// The place for a T, whose destructor is never called.
    template <class T>
    void* room_for() const {
        static_assert(sizeof(T) <= Bytes && alignof(T) <= task_alignment);
        static_assert(std::is_trivially_destructible_v<T>);
        return start;
    }

    void* start;
};

/// Runs tasks that each need `Bytes` of working memory. That much does not belong on the stack, which may be
/// a job system's fibre. `Grain` is the fewest items that are worth a task.
template <std::size_t Bytes, std::size_t Grain>
class TaskMemory {
public:
    /// False if there is no memory to run `count` items on `executor`.
    [[nodiscard]] bool reserve(const Executor& executor, std::size_t count) noexcept {
        return bytes_.reserve(blocks_for(executor, count) * sizeof(Block) + task_alignment);
    }

    /// As parallel_ranges, with `work(TaskBlock<Bytes>, begin, end)`, for at most the items reserved.
    template <class Work>
    void run(const Executor& executor, std::size_t count, const Work& work) noexcept {
        const std::span<Block> blocks = free_blocks(blocks_for(executor, count));
        const Runs runs(executor, count, Grain);
        std::atomic<std::size_t> next = 0;
        const auto take_a_run = [&](std::size_t /*task*/) {
            for (Block& block : blocks) {
                if (block.is_taken || block.is_taken.exchange(true)) continue;
                const std::size_t run = next++;
                work(TaskBlock<Bytes>{block.bytes}, runs.start(run), runs.start(run + 1));
                block.is_taken = false;
                return;
            }
        };
        // An executor may run more at once than it says. A task that then finds no block leaves its run for
        // another round, and never waits.
        while (next < runs.size()) {
            parallel_for(executor, runs.size() - next, take_a_run);
        }
    }

    std::size_t bytes() const noexcept { return bytes_.bytes(); }

private:
    struct Block {
        alignas(task_alignment) std::byte bytes[Bytes];
        alignas(task_alignment) std::atomic<bool> is_taken = false;
    };

    static std::size_t blocks_for(const Executor& executor, std::size_t count) noexcept {
        return std::clamp<std::size_t>(count / Grain, 1, concurrency_of(executor));
    }

    std::span<Block> free_blocks(std::size_t count) noexcept {
        void* start = bytes_.data();
        std::size_t room = bytes_.bytes();
        auto* const blocks =
            static_cast<Block*>(std::align(alignof(Block), count * sizeof(Block), start, room));
        std::uninitialized_default_construct_n(blocks, count);
        return {blocks, count};
    }

    Scratch<std::byte> bytes_;
};

}  // namespace veer::detail
