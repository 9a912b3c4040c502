#pragma once

// Include this in one file of a test program.

#include <cstdlib>
#include <new>

#include "support/allocation_count.hpp"

// NOLINTBEGIN(misc-definitions-in-headers): the language forbids them to be inline.
// These replace the allocator for the whole test program.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    const int number = veer::test::allocations++;
    if (number >= veer::test::allocation_limit || number == veer::test::failing_allocation) return nullptr;
    veer::test::allocated_bytes += size;
    return std::malloc(size == 0 ? 1 : size);
}

void* operator new(std::size_t size) {
    void* memory = operator new(size, std::nothrow);
    if (memory == nullptr) throw std::bad_alloc();
    return memory;
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
// NOLINTEND(misc-definitions-in-headers)
