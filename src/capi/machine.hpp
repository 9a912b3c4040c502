#pragma once

#include <memory>

#include "capi/entry.hpp"
#include "veer/executor.hpp"
#include "veer/simd.hpp"

namespace veer::capi {

/// An executor, and whatever it runs on. A copy keeps that alive.
struct SharedExecutor {
    Executor executor;
    std::shared_ptr<void> threads;
};

template <>
inline constexpr std::string_view object_kind<SharedExecutor> = "an executor";

template <>
inline constexpr Simd last_of<Simd> = Simd::wasm;

}  // namespace veer::capi
