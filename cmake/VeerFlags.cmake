# Compiler flags. All are private: none reaches a host's own targets.

# Warnings, and arithmetic that gives the same bits everywhere (docs/determinism.md).
function(veer_configure_target target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF INTERPROCEDURAL_OPTIMIZATION OFF)
    if(MSVC)
        # C5030 is about attributes of other compilers, such as [[gnu::flatten]].
        target_compile_options(${target} PRIVATE /W4 /wd5030 /fp:precise /utf-8 $<$<BOOL:${VEER_WERROR}>:/WX>)
        return()
    endif()
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wconversion -Wno-sign-conversion -Wshadow -Wno-missing-field-initializers
        $<$<BOOL:${VEER_WERROR}>:-Werror>
        -fno-fast-math -ffp-contract=off -fno-math-errno -fno-lto)
endfunction()

# Shortens a first build of this checkout. A compiler cache does more for later ones, and cannot use these.
function(veer_precompile_headers target)
    if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
        target_precompile_headers(${target} ${ARGN})
    endif()
endfunction()

# For the kernels, and for the core where exceptions are not to be had.
function(veer_forbid_exceptions target)
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -fno-exceptions -fno-rtti)
    endif()
endfunction()
