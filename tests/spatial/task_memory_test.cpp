#include "spatial/task_memory.hpp"

#include <gtest/gtest.h>

#include <set>
#include <vector>

namespace veer::detail {
namespace {

/// Starts each task while the one before is at work, as if there were a thread for every task.
struct NestingExecutor {
    static void parallel_for(void* context, std::size_t count, Executor::Task task, void* data) {
        auto& self = *static_cast<NestingExecutor*>(context);
        self = {task, data, count};
        self.start_the_rest();
    }

    void start_the_rest() {
        while (left > 0) {
            task(data, --left);
        }
    }

    Executor::Task task = nullptr;
    void* data = nullptr;
    std::size_t left = 0;
};

TEST(TaskMemory, EachItemIsRunOnceInABlockOfItsOwnWhateverTheExecutorClaims) {
    for (const std::size_t claimed : {1U, 2U, 3U, 64U}) {
        NestingExecutor nesting;
        const Executor executor{NestingExecutor::parallel_for, &nesting, claimed};
        TaskMemory<100, 10> memory;
        std::vector<int> visits(205);
        ASSERT_TRUE(memory.reserve(executor, visits.size()));

        std::set<void*> in_use;
        std::size_t most_in_use = 0;
        memory.run(executor, visits.size(), [&](TaskBlock<100> block, std::size_t begin, std::size_t end) {
            EXPECT_EQ(reinterpret_cast<std::uintptr_t>(block.start) % task_alignment, 0U);
            EXPECT_TRUE(in_use.insert(block.start).second);
            most_in_use = std::max(most_in_use, in_use.size());
            nesting.start_the_rest();
            for (std::size_t item = begin; item < end; ++item) {
                ++visits[item];
            }
            in_use.erase(block.start);
        });
        EXPECT_EQ(visits, std::vector<int>(205, 1)) << claimed;
        EXPECT_EQ(most_in_use, std::min<std::size_t>(claimed, 20));
    }
}

}  // namespace
}  // namespace veer::detail
