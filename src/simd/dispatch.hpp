#pragma once

// Chooses among the builds of a kernel. To add one, write a file NAME_kernel.cpp that defines a
// function between VEER_KERNEL_BEGIN and VEER_KERNEL_END (simd/lanes.hpp), declare it with
// VEER_DECLARE_KERNEL, and call `VEER_KERNEL(simd, name)(arguments)`.

#include "simd/targets.hpp"
#include "veer/simd.hpp"

/// Declares a function for every instruction set. Use it inside namespace veer::detail.
// clang-format off
#define VEER_DECLARE_KERNEL(declaration) \
    namespace scalar { declaration; }    \
    namespace sse4 { declaration; }      \
    namespace avx2 { declaration; }      \
    namespace neon { declaration; }      \
    namespace wasm { declaration; }
// clang-format on

/// The build of kernel `name` for `simd`, which `resolve_simd` has returned.
#if defined(VEER_HAS_AVX2)
#define VEER_KERNEL(simd, name)                                  \
    ((simd) == ::veer::Simd::avx2   ? ::veer::detail::avx2::name \
     : (simd) == ::veer::Simd::sse4 ? ::veer::detail::sse4::name \
                                    : ::veer::detail::scalar::name)
#elif defined(VEER_HAS_NEON)
#define VEER_KERNEL(simd, name) \
    ((simd) == ::veer::Simd::neon ? ::veer::detail::neon::name : ::veer::detail::scalar::name)
#elif defined(VEER_HAS_WASM)
#define VEER_KERNEL(simd, name) \
    ((simd) == ::veer::Simd::wasm ? ::veer::detail::wasm::name : ::veer::detail::scalar::name)
#else
#define VEER_KERNEL(simd, name) (static_cast<void>(simd), ::veer::detail::scalar::name)
#endif
