cmake_minimum_required(VERSION 3.24)

file(STRINGS include/veer/version.hpp veer_version_line REGEX " version = ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" veer_release "${veer_version_line}")
project(veer VERSION ${veer_release}
    DESCRIPTION "Steering, flocks, crowds and monsters for games" LANGUAGES C CXX)

option(VEER_SCENE "Build the scene loader (needs nlohmann-json)" ${PROJECT_IS_TOP_LEVEL})
option(VEER_PROGRAM "Build the veer program" ${PROJECT_IS_TOP_LEVEL})
option(VEER_RASTER "Let the program write PNG and GIF (needs Cairo and giflib)" ON)
option(VEER_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(VEER_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(VEER_BENCH "Build the benchmarks" OFF)
option(VEER_WERROR "Treat compiler warnings as errors" OFF)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(VeerFlags)
include(VeerDependencies)
include(VeerKernels)

if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

add_subdirectory(src)

if(VEER_PROGRAM)
    add_subdirectory(apps/cli)
endif()

if(VEER_BENCH)
    add_subdirectory(bench)
endif()

if(VEER_TESTS)
    enable_testing()
endif()

if(VEER_EXAMPLES)
    add_subdirectory(examples)
endif()

if(VEER_TESTS)
    add_subdirectory(tests)
endif()

if(VEER_SCENE AND PROJECT_IS_TOP_LEVEL)
    add_subdirectory(tests/matrix)
endif()

include(VeerUnity)
