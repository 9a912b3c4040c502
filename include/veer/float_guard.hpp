#pragma once

#include <cstdint>

#include "veer/api.h"

namespace veer {

/// While it lives, this thread rounds to nearest, keeps subnormal numbers and does not trap.
///
/// A host linked with -ffast-math flushes subnormals to zero, which changes results. Worlds and batch calls
/// guard themselves; put a guard around calls to the plain functions. It only reads the control register
/// when the mode is already right. It acts on x86 and AArch64; WebAssembly has no other mode.
class [[nodiscard]] FloatGuard {
public:
    /// Sets the mode, and remembers the one that it found.
    VEER_API FloatGuard() noexcept;
    /// Restores the mode that the constructor found.
    VEER_API ~FloatGuard();

    FloatGuard(const FloatGuard&) = delete;
    FloatGuard& operator=(const FloatGuard&) = delete;

private:
    std::uint64_t saved_;
};

}  // namespace veer
