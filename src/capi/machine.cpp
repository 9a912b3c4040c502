#include "veer/c/machine.h"

#include "capi/machine.hpp"
#include "math/check.hpp"
#include "veer/thread_pool.hpp"

namespace veer::capi {
namespace {

Result<std::uint64_t> start_threads(std::uint32_t threads) {
    Result<ThreadPool> pool = ThreadPool::make(threads);
    VEER_TRY(pool);
    return adopt(SharedExecutor{pool->executor(), std::make_shared<ThreadPool>(std::move(*pool))});
}

}  // namespace
}  // namespace veer::capi

using namespace veer;
using namespace veer::capi;

veer_status veer_resolve_simd(veer_simd simd, veer_simd* out_simd) {
    return call_with(resolve_simd, VEER_OUT(out_simd), VEER_IN(simd));
}

veer_status veer_executor_create(uint32_t threads, veer_executor* out_executor) {
    return call_with(start_threads, VEER_OUT(out_executor), VEER_IN(threads));
}

veer_status veer_executor_create_hosted(veer_parallel_for_callback parallel_for, void* parallel_for_context,
                                        uint32_t concurrency, veer_executor* out_executor) {
    const auto output = VEER_OUT(out_executor);
    return enter([&](Call& call) {
        call.require({"parallel_for"}, parallel_for != nullptr);
        call.check(detail::check_in_range<double>("concurrency", concurrency, 1, ThreadPool::max_threads));
        output.check(call);
        if (!call.ok()) return;
        deliver(call, output,
                adopt(SharedExecutor{{parallel_for, parallel_for_context, concurrency}, nullptr}));
    });
}

veer_status veer_executor_destroy(veer_executor executor) {
    return destroy({"executor", object_kind<SharedExecutor>, executor});
}
