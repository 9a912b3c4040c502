#pragma once

// The counters of allocations.hpp, for the other files of a program that has it.

#include <atomic>
#include <climits>

namespace veer::test {

/// How often operator new has been called.
inline std::atomic<int> allocations = 0;

/// Once `allocations` has reached this, operator new has no more memory.
inline std::atomic<int> allocation_limit = INT_MAX;

/// Only the allocation of this number fails, as a large one may while small ones go on.
inline std::atomic<int> failing_allocation = -1;

}  // namespace veer::test
