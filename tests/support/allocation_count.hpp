#pragma once

// The counters of allocations.hpp, for the other files of a program that has it.

#include <atomic>
#include <climits>
#include <cstddef>

namespace veer::test {

/// How often operator new has been called.
inline std::atomic<int> allocations = 0;

/// How much it has been asked for in all.
inline std::atomic<std::size_t> allocated_bytes = 0;

/// Once `allocations` has reached this, operator new has no more memory.
inline std::atomic<int> allocation_limit = INT_MAX;

/// Only the allocation of this number fails, as a large one may while small ones go on.
inline std::atomic<int> failing_allocation = -1;

}  // namespace veer::test
