// What each WebAssembly module needs beside the library: callbacks into JavaScript, and an end to failures
// that needs no operating system.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>

#include "veer/c/game.h"

extern "C" {

// Imported from src/runtime/engine.ts.
veer_bool veer_js_cast(void* context, const veer_cast* cast, veer_entity caster, veer_hit* out_hit);
double veer_js_random(void* context);
veer_status veer_js_game(void* context, veer_world world, const void* at, size_t count);
void veer_js_memory_grew();
[[noreturn]] void veer_js_out_of_memory();

veer_cast_callback veer_js_cast_callback() {
    return veer_js_cast;
}

veer_random_callback veer_js_random_callback() {
    return veer_js_random;
}

veer_system_callback veer_js_system_callback() {
    return [](void* context, veer_world world) { return veer_js_game(context, world, nullptr, 0); };
}

veer_command_callback veer_js_command_callback() {
    return [](void* context, veer_world world, const veer_value* fields) {
        return veer_js_game(context, world, fields, 1);
    };
}

veer_behavior_callback veer_js_behavior_callback() {
    return [](void* context, veer_world world, veer_steered_agent* agents, size_t count) {
        return veer_js_game(context, world, agents, count);
    };
}

}  // extern "C"

// The standard library's `new` would abort, since there are no C++ exceptions here. JavaScript throws
// instead. The standard `delete` already calls free().

void* operator new(std::size_t size, const std::nothrow_t& /*unused*/) noexcept {
    return std::malloc(size == 0 ? 1 : size);
}

void* operator new(std::size_t size) {
    void* memory = operator new(size, std::nothrow);
    if (memory == nullptr) veer_js_out_of_memory();
    return memory;
}

#ifdef __wasm__

// The linker puts this between malloc and sbrk. Growth empties JavaScript's views of the memory, and being
// told spares it a check at every access.
extern "C" void* __real_sbrk(std::intptr_t increment);
extern "C" void* __wrap_sbrk(std::intptr_t increment) {
    void* start = __real_sbrk(increment);
    if (increment != 0) veer_js_memory_grew();
    return start;
}

// Without these, the standard library's last words would need printf and a file to write to.
extern "C" [[noreturn]] void abort_message(const char* /*format*/, ...) {
    __builtin_trap();
}

void std::__libcpp_verbose_abort(const char* /*format*/, ...) {
    __builtin_trap();
}

// Only the standard containers throw, when they are asked for more than memory could hold.
extern "C" void* __cxa_allocate_exception(std::size_t /*size*/) noexcept {
    veer_js_out_of_memory();
}

extern "C" void __cxa_throw(void* /*exception*/, void* /*type*/, void* (* /*destroy*/)(void*)) {
    veer_js_out_of_memory();
}

#endif
