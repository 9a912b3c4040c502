#pragma once

#include <string_view>

#include "veer/api.h"
#include "veer/result.hpp"

namespace veer {

/// The instructions that batch calls run on. Every choice gives the same bits.
enum class Simd : int {
    automatic,  ///< The fastest that is available.
    scalar,     ///< Available everywhere.
    sse4,
    avx2,
    neon,
    wasm,  ///< WebAssembly's 128-bit instructions.
};

/// "auto", "scalar", "sse4", "avx2", "neon" or "wasm".
VEER_API std::string_view simd_name(Simd simd) noexcept;

/// The inverse of `simd_name`. The error for another text lists the names.
VEER_API Result<Simd> parse_simd(std::string_view name) noexcept;

/// Whether this build holds kernels for `simd` and this processor can run them.
VEER_API bool simd_available(Simd simd) noexcept;

/// What `Simd::automatic` stands for here.
VEER_API Simd best_simd() noexcept;

/// `simd` itself, or `best_simd()` for `automatic`. Fails if it is not available.
VEER_API Result<Simd> resolve_simd(Simd simd) noexcept;

}  // namespace veer
