#include "veer/simd.hpp"

#include <array>

#include "simd/targets.hpp"

#if defined(_MSC_VER) && defined(VEER_HAS_AVX2)
#include <intrin.h>
#endif

namespace veer {
namespace {

constexpr std::array<std::string_view, 6> names = {"auto", "scalar", "sse4", "avx2", "neon", "wasm"};

#if defined(VEER_HAS_AVX2) && defined(_MSC_VER)
struct Processor {
    bool sse4 = false;
    bool avx2 = false;
};

Processor ask_processor() {
    int basic[4];
    int extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    const bool system_saves_wide_registers = (basic[2] >> 27 & 1) != 0 && (_xgetbv(0) & 6) == 6;
    return {(basic[2] >> 20 & 1) != 0, system_saves_wide_registers && (extended[1] >> 5 & 1) != 0};
}

bool processor_runs(Simd simd) {
    static const Processor processor = ask_processor();  // Asking takes microseconds in a virtual machine.
    return simd == Simd::avx2 ? processor.avx2 : processor.sse4;
}
#elif defined(VEER_HAS_AVX2)
bool processor_runs(Simd simd) {
    __builtin_cpu_init();
    return (simd == Simd::avx2 ? __builtin_cpu_supports("avx2") : __builtin_cpu_supports("sse4.2")) != 0;
}
#endif

}  // namespace

std::string_view simd_name(Simd simd) noexcept {
    const auto index = static_cast<std::size_t>(simd);
    return index < names.size() ? names[index] : "unknown";
}

Result<Simd> parse_simd(std::string_view name) noexcept {
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (names[i] == name) return static_cast<Simd>(i);
    }
    return Error(ErrorCode::invalid_argument, {"simd"},
                 {"must be auto, scalar, sse4, avx2, neon or wasm, not \"", name, "\""});
}

bool simd_available(Simd simd) noexcept {
#ifdef VEER_HAS_AVX2
    if (simd == Simd::sse4 || simd == Simd::avx2) return processor_runs(simd);
#endif
#ifdef VEER_HAS_NEON
    if (simd == Simd::neon) return true;
#endif
#ifdef VEER_HAS_WASM
    if (simd == Simd::wasm) return true;
#endif
    return simd == Simd::automatic || simd == Simd::scalar;
}

Simd best_simd() noexcept {
    for (const Simd simd : {Simd::avx2, Simd::sse4, Simd::neon, Simd::wasm}) {
        if (simd_available(simd)) return simd;
    }
    return Simd::scalar;
}

Result<Simd> resolve_simd(Simd simd) noexcept {
    if (simd == Simd::automatic) return best_simd();
    if (simd_available(simd)) return simd;
    return Error(ErrorCode::unsupported, {"simd"},
                 {simd_name(simd), " is not available here; the best that is: ", simd_name(best_simd())});
}

}  // namespace veer
