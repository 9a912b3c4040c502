// Threads and instruction sets. Neither choice changes a result.
#ifndef VEER_C_MACHINE_H
#define VEER_C_MACHINE_H

#include "veer/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The instructions that batch calls and worlds run on.
typedef int32_t veer_simd;
enum {
    VEER_SIMD_AUTO = 0,    ///< The fastest that is available.
    VEER_SIMD_SCALAR = 1,  ///< Available everywhere.
    VEER_SIMD_SSE4 = 2,
    VEER_SIMD_AVX2 = 3,
    VEER_SIMD_NEON = 4,
    VEER_SIMD_WASM = 5
};

/// `simd` itself, or what the automatic choice stands for here. Fails if it is not available.
VEER_API veer_status veer_resolve_simd(veer_simd simd, veer_simd* out_simd);

/// Threads to spread work over.
typedef uint64_t veer_executor;

/// Starts threads. `threads` counts the caller's, which works too; 0 means one for each processor.
VEER_API veer_status veer_executor_create(uint32_t threads, veer_executor* out_executor);

/// One piece of work. It may run on any thread, beside the other pieces.
typedef void (*veer_task_callback)(void* task_data, size_t index);

/// Must call `task(task_data, i)` once for each i below `count`, and return when all have ended.
typedef void (*veer_parallel_for_callback)(void* context, size_t count, veer_task_callback task,
                                           void* task_data);

/// Lends Veer the host's threads, of which `concurrency`, from 1 to 256, can run at once.
VEER_API veer_status veer_executor_create_hosted(veer_parallel_for_callback parallel_for,
                                                 void* parallel_for_context, uint32_t concurrency,
                                                 veer_executor* out_executor);

/// A world that was given the executor goes on using it.
VEER_API veer_status veer_executor_destroy(veer_executor executor);

#ifdef __cplusplus
}
#endif

#endif
