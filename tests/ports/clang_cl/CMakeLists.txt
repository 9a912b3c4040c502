# Compiles to assembly with clang-cl and Veer's flags, for ./dev matrix clang-cl. It needs no Windows SDK.
cmake_minimum_required(VERSION 3.24)
project(clang_cl LANGUAGES CXX)

set(root ${PROJECT_SOURCE_DIR}/../../..)
include(${root}/cmake/VeerFlags.cmake)

file(WRITE ${PROJECT_BINARY_DIR}/cstdint "#include <stdint.h>\nnamespace std { using ::int64_t, ::uint64_t; }\n")
file(WRITE ${PROJECT_BINARY_DIR}/sum.cpp "float sum(float a, float b, float c) { return a * b + c; }\n")
add_library(sample OBJECT ${PROJECT_BINARY_DIR}/sum.cpp ${root}/src/math/float_guard.cpp)
veer_configure_target(sample)
target_include_directories(sample PRIVATE ${PROJECT_BINARY_DIR} ${root}/include)
target_compile_options(sample PRIVATE /FA /clang:-ffreestanding)
