cmake_minimum_required(VERSION 3.24)

file(STRINGS include/veer/version.hpp veer_version_line REGEX " version = ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" veer_release "${veer_version_line}")
# A subproject that names a version here would lend it to a host that has none.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    set(veer_version_argument VERSION ${veer_release})
endif()
project(veer ${veer_version_argument} DESCRIPTION "Steering, flocks, crowds and monsters for games" LANGUAGES C CXX)
set(PROJECT_VERSION ${veer_release})

option(VEER_SCENE "Build scenes, saves and recordings (needs RapidJSON)" ${PROJECT_IS_TOP_LEVEL})
option(VEER_INSTALL "Add Veer's install rules" ${PROJECT_IS_TOP_LEVEL})
option(VEER_EXCEPTIONS "Catch std::bad_alloc in the core, so that running out of memory is an error" ON)
option(VEER_C "Build the C interface (needs every feature)" ON)

# Each is a folder of src/features.
set(veer_features ball crowd flock formation routes shooter tactics)
set(VEER_WITHOUT "" CACHE STRING "Features to leave out, from: ${veer_features}")
foreach(feature IN LISTS VEER_WITHOUT)
    if(NOT feature IN_LIST veer_features)
        message(FATAL_ERROR "VEER_WITHOUT names \"${feature}\", but the features are: ${veer_features}")
    endif()
endforeach()

if(PROJECT_IS_TOP_LEVEL)
    option(VEER_PROGRAM "Build the veer program" ON)
    option(VEER_RASTER "Let the program write PNG and GIF (needs Cairo and giflib)" ON)
    option(VEER_TESTS "Build the tests" ON)
    option(VEER_EXAMPLES "Build the examples" ON)
    option(VEER_BENCH "Build the benchmarks" OFF)
    option(VEER_LUA "Build the modules for Lua 5.4 and LuaJIT (needs VEER_SCENE)" OFF)
    option(VEER_WERROR "Treat compiler warnings as errors" OFF)
    option(VEER_STATIC_AND_SHARED "On Linux, also link veer::shared from the static library's objects" OFF)
    option(VEER_UNITY_BY_LAYER "In a unity build, join whole layers: quicker from nothing, slower after a change" OFF)
endif()

foreach(whole VEER_C VEER_PROGRAM VEER_TESTS VEER_EXAMPLES VEER_BENCH VEER_LUA)
    if(${whole} AND VEER_WITHOUT)
        message(FATAL_ERROR "${whole} needs every feature. Turn it off, or leave VEER_WITHOUT empty.")
    endif()
endforeach()
if(NOT VEER_C AND (VEER_TESTS OR VEER_LUA))
    message(FATAL_ERROR "VEER_TESTS and VEER_LUA need VEER_C.")
endif()

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(VeerFlags)
include(VeerDependencies)
include(VeerKernels)
include(VeerLibrary)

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

if(VEER_EXAMPLES OR VEER_TESTS)
    include(VeerHosts)
endif()

if(VEER_EXAMPLES)
    add_subdirectory(examples)
endif()

if(VEER_LUA)
    add_subdirectory(bindings/lua)
endif()

if(VEER_TESTS)
    add_subdirectory(tests)
endif()

if(VEER_SCENE AND PROJECT_IS_TOP_LEVEL AND NOT VEER_WITHOUT)
    add_subdirectory(tests/matrix)
    add_subdirectory(tests/fuzz)
endif()

if(VEER_INSTALL)
    include(VeerInstall)
endif()
