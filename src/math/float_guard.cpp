#include "veer/float_guard.hpp"

#if (defined(__SSE__) && !defined(__wasm__)) || defined(_M_X64)
#define VEER_HAS_MXCSR
#include <xmmintrin.h>
#elif defined(_M_ARM64)
#include <intrin.h>
#endif

namespace veer {
namespace {

#if defined(VEER_HAS_MXCSR)

// MXCSR: flush to zero (bit 15), rounding (13, 14) and denormals are zero (6); exception masks (7 to 12).
constexpr std::uint64_t bits_to_clear = 0xE040;
constexpr std::uint64_t bits_to_set = 0x1F80;

std::uint64_t read_mode() {
    return _mm_getcsr();
}

void write_mode(std::uint64_t mode) {
    _mm_setcsr(static_cast<unsigned>(mode));
}

#elif defined(__aarch64__) || defined(_M_ARM64)

// FPCR: flush to zero (bit 24), rounding (22, 23), traps (8 to 12, 15) and alternative handling (0, 1).
constexpr std::uint64_t bits_to_clear = 0x01C09F03;
constexpr std::uint64_t bits_to_set = 0;

#if defined(_M_ARM64)
// MSVC has no inline assembly here.
constexpr int fpcr = 0x5A20;  // ARM64_FPCR of <windows.h>.

std::uint64_t read_mode() {
    return static_cast<std::uint64_t>(_ReadStatusReg(fpcr));
}

void write_mode(std::uint64_t mode) {
    _WriteStatusReg(fpcr, static_cast<std::int64_t>(mode));
}
#else
std::uint64_t read_mode() {
    std::uint64_t mode = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

void write_mode(std::uint64_t mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
}
#endif

#else

constexpr std::uint64_t bits_to_clear = 0;
constexpr std::uint64_t bits_to_set = 0;

std::uint64_t read_mode() {
    return 0;
}

void write_mode(std::uint64_t) {}

#endif

std::uint64_t standard_mode(std::uint64_t mode) {
    return (mode & ~bits_to_clear) | bits_to_set;
}

}  // namespace

FloatGuard::FloatGuard() noexcept : saved_(read_mode()) {
    if (standard_mode(saved_) != saved_) write_mode(standard_mode(saved_));
}

FloatGuard::~FloatGuard() {
    if (standard_mode(saved_) != saved_) write_mode(saved_);
}

}  // namespace veer
