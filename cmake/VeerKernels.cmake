# Compiles each *_kernel.cpp once for each instruction set (src/simd/dispatch.hpp).
#
# No -mavx2 is passed. Highway's pragmas widen only the functions in a kernel's own namespace, so an inline
# function from any other header stays safe for every processor, whichever copy the linker keeps.
include(CheckCXXSourceCompiles)
include(CheckCXXSymbolExists)

option(VEER_SIMD "Build SIMD kernels beside the scalar ones" ON)

# Sets `result` to a folder that holds hwy/ and nothing else, so that a cross build can use the headers
# of the machine that builds it without seeing its other headers.
function(veer_find_highway result)
    find_path(VEER_HIGHWAY_DIR hwy/highway.h PATHS /usr/include /usr/local/include
        CMAKE_FIND_ROOT_PATH_BOTH DOC "The folder that holds hwy/highway.h")
    set(source ${VEER_HIGHWAY_DIR})
    if(NOT VEER_HIGHWAY_DIR)
        # Naming a subfolder without a CMakeLists.txt fetches the headers and builds nothing.
        FetchContent_Declare(veer_highway GIT_REPOSITORY https://github.com/google/highway.git
            GIT_TAG 1.0.3 GIT_SHALLOW ON SOURCE_SUBDIR hwy)
        FetchContent_MakeAvailable(veer_highway)
        set(source ${veer_highway_SOURCE_DIR})
    endif()
    file(COPY ${source}/hwy DESTINATION ${PROJECT_BINARY_DIR}/highway FILES_MATCHING PATTERN "*.h")
    set(${result} ${PROJECT_BINARY_DIR}/highway PARENT_SCOPE)
endfunction()

# Sets `result` to the instruction sets of the processor that is built for.
function(veer_simd_targets result highway)
    set(targets scalar)
    if(VEER_SIMD AND APPLE)
        # One build may be for both kinds of processor. src/simd/targets.hpp picks for each.
        list(APPEND targets sse4 avx2 neon)
    elseif(VEER_SIMD)
        set(CMAKE_REQUIRED_QUIET ON)
        set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
        check_cxx_symbol_exists(__x86_64__ "" VEER_FOR_X86_64)
        check_cxx_symbol_exists(__aarch64__ "" VEER_FOR_AARCH64)
        check_cxx_symbol_exists(__wasm__ "" VEER_FOR_WASM)
        if(VEER_FOR_X86_64 OR CMAKE_CXX_COMPILER_ARCHITECTURE_ID STREQUAL x64)
            list(APPEND targets sse4 avx2)
        elseif(VEER_FOR_AARCH64)
            list(APPEND targets neon)
        elseif(CMAKE_CXX_COMPILER_ARCHITECTURE_ID STREQUAL ARM64)
            # Highway does not promise NEON with Microsoft's own compiler.
            set(CMAKE_CXX_STANDARD 20)
            set(CMAKE_REQUIRED_INCLUDES ${highway} ${PROJECT_SOURCE_DIR}/src)
            set(CMAKE_REQUIRED_DEFINITIONS -DVEER_TARGET=neon -DHWY_COMPILE_ONLY_STATIC -DHWY_BASELINE_TARGETS=HWY_NEON)
            check_cxx_source_compiles("#include <simd/lanes.hpp>\nstatic_assert(HWY_TARGET == HWY_NEON);" VEER_MSVC_NEON)
            if(VEER_MSVC_NEON)
                list(APPEND targets neon)
            else()
                message(WARNING "This compiler refuses Highway's NEON, so Veer runs without SIMD. clang-cl takes it.")
            endif()
        elseif(VEER_FOR_WASM)
            list(APPEND targets wasm)
        endif()
    endif()
    set(${result} ${targets} PARENT_SCOPE)
endfunction()

# Sets `result` to sources that hold the given kernels where the processor has `simd`, and else nothing.
# Their names differ by instruction set, as Xcode needs.
function(veer_wrap_kernels result simd)
    string(TOUPPER ${simd} upper)
    foreach(kernel IN LISTS ARGN)
        cmake_path(GET kernel STEM name)
        cmake_path(RELATIVE_PATH kernel BASE_DIRECTORY ${PROJECT_SOURCE_DIR}/src)
        set(wrapper ${PROJECT_BINARY_DIR}/kernels/${name}_${simd}.cpp)
        file(CONFIGURE OUTPUT ${wrapper} @ONLY CONTENT [[
#include "simd/targets.hpp"
#ifdef VEER_HAS_@upper@
#include "@kernel@"  // NOLINT(bugprone-suspicious-include)
#endif
]])
        list(APPEND wrappers ${wrapper})
    endforeach()
    # Together they would share the compiler's budget for inlining, and one's overloads would hide another's.
    set_source_files_properties(${wrappers} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    set(${result} ${wrappers} PARENT_SCOPE)
endfunction()

# `core` is the part that dispatches to them.
function(veer_add_kernels core)
    veer_find_highway(highway)
    veer_simd_targets(targets ${highway})
    foreach(simd IN LISTS targets)
        string(TOUPPER ${simd} upper)
        set(objects veer_kernels_${simd})
        veer_wrap_kernels(sources ${simd} ${ARGN})
        veer_add_part(${objects} ${sources})
        veer_forbid_exceptions(${objects})
        target_include_directories(${objects} SYSTEM PRIVATE ${highway} ${PROJECT_BINARY_DIR}/xxhash)
        target_compile_definitions(${objects} PRIVATE VEER_TARGET=${simd} VEER_HAS_${upper})
        if(simd STREQUAL scalar)
            target_compile_definitions(${objects} PRIVATE HWY_COMPILE_ONLY_SCALAR)
        else()
            target_compile_definitions(${objects} PRIVATE HWY_COMPILE_ONLY_STATIC HWY_BASELINE_TARGETS=HWY_${upper})
        endif()
        if(simd STREQUAL wasm)
            target_compile_options(${objects} PRIVATE -msimd128)
        elseif(simd STREQUAL neon AND NOT APPLE AND NOT MSVC)
            # Highway marks its functions "+crypto", and implicit constructors must match to inline them.
            # No kernel uses a cryptographic instruction.
            target_compile_options(${objects} PRIVATE -march=armv8-a+crypto)
        elseif(simd STREQUAL avx2 AND MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
            # GCC spills 32-byte vectors to a stack that Windows aligns to 16 only.
            target_compile_options(${objects} PRIVATE -Wa,-muse-unaligned-vector-move)
        endif()
        target_compile_definitions(${core} PRIVATE VEER_HAS_${upper})
    endforeach()
endfunction()
