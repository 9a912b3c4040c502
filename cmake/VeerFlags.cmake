# Compiler flags. All are private: none reaches a host's own targets.

# Warnings, and arithmetic that gives the same bits everywhere (docs/determinism.md).
function(veer_configure_target target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF INTERPROCEDURAL_OPTIMIZATION OFF
        UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
    if(MSVC)
        # C5030 is about attributes of other compilers, such as [[gnu::flatten]].
        target_compile_options(${target} PRIVATE /W4 /wd5030 /fp:precise /utf-8 $<$<BOOL:${VEER_WERROR}>:/WX>)
        if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
            # To clang-cl, /fp:precise allows fused multiply-adds.
            target_compile_options(${target} PRIVATE /clang:-ffp-contract=off /clang:-fno-math-errno /clang:-fno-lto)
        elseif(MSVC_VERSION LESS 1930)
            message(FATAL_ERROR "Veer needs Visual Studio 2022 or later: earlier ones fuse multiply-adds.")
        endif()
        return()
    endif()
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wconversion -Wno-sign-conversion -Wshadow -Wno-missing-field-initializers
        $<$<BOOL:${VEER_WERROR}>:-Werror>
        -fno-fast-math -ffp-contract=off -fno-math-errno -fno-lto)
    if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
        # To GCC, an unnamed namespace in an included source is in a header.
        target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>)
    endif()
endfunction()

# Shortens a first build of this checkout. A compiler cache does more for later ones, and cannot use these.
function(veer_precompile_headers target)
    if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CXX_COMPILER_LAUNCHER MATCHES cache)
        target_precompile_headers(${target} ${ARGN})
    endif()
endfunction()

function(veer_precompile_standard_headers target)
    veer_precompile_headers(${target} PRIVATE
        <algorithm> <array> <memory> <optional> <span> <string> <string_view> <variant> <vector>)
endfunction()

# For the kernels, and for the core where exceptions are not to be had.
function(veer_forbid_exceptions target)
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -fno-exceptions -fno-rtti)
    endif()
endfunction()
