# Compiles sources in groups, by a plan from tools/matrix/unity.py. A build from nothing takes a fraction of
# the time; a small change takes longer. Include this after the targets are defined.
if(PROJECT_IS_TOP_LEVEL)
    set(VEER_UNITY_PLAN "" CACHE FILEPATH "Groups of sources to compile as one text")
endif()

function(veer_unity_group target group)
    if(NOT TARGET ${target})
        return()
    endif()
    set_source_files_properties(${ARGN} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP DISABLE_PRECOMPILE_HEADERS ON
        UNITY_BUILD_CODE_AFTER_INCLUDE "#undef VEER_INSTANTIATE")
    # One source's names now surround the next one's, and its unnamed namespace seems to be in a header.
    target_compile_options(${target} PRIVATE -Wno-shadow $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

if(VEER_UNITY_PLAN)
    include(${VEER_UNITY_PLAN})
endif()
