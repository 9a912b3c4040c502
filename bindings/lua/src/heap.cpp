// The module's own operator new, which counts. It is not exported, so it serves the library that is linked
// in and nothing of the host's. No class of object has to report its size, nor can one forget to.

#include "heap.h"

#include <cstdlib>
#include <new>
#include <utility>

#if defined(__APPLE__)
#include <dlfcn.h>
#include <malloc/malloc.h>
#elif defined(__FreeBSD__)
#include <malloc_np.h>
#else
#include <malloc.h>
#endif

namespace {

thread_local std::ptrdiff_t growth = 0;

#if defined(__APPLE__)
// Blocks pass to and from the system's C++ library, so they must come from the operators that it uses.
void* take_block(std::size_t size) {
    static const auto shared = reinterpret_cast<void* (*)(std::size_t)>(dlsym(RTLD_DEFAULT, "_Znwm"));
    return shared(size);
}

void free_block(void* block) {
    static const auto shared = reinterpret_cast<void (*)(void*)>(dlsym(RTLD_DEFAULT, "_ZdlPv"));
    shared(block);
}
#else
void* take_block(std::size_t size) {
    void* block = std::malloc(size > 0 ? size : 1);
    if (block == nullptr) throw std::bad_alloc();
    return block;
}

void free_block(void* block) {
    std::free(block);
}
#endif

std::ptrdiff_t size_of(void* block) {
#if defined(__APPLE__)
    return static_cast<std::ptrdiff_t>(malloc_size(block));
#elif defined(_WIN32)
    return static_cast<std::ptrdiff_t>(_msize(block));
#else
    return static_cast<std::ptrdiff_t>(malloc_usable_size(block));
#endif
}

}  // namespace

ptrdiff_t take_heap_growth(void) {
    return std::exchange(growth, 0);
}

void* operator new(std::size_t size) {
    void* block = take_block(size);
    growth += size_of(block);
    return block;
}

void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    try {
        return operator new(size);
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}

void operator delete(void* block) noexcept {
    if (block == nullptr) return;
    growth -= size_of(block);
    free_block(block);
}

void operator delete(void* block, std::size_t) noexcept {
    operator delete(block);
}
