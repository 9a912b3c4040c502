# A benchmark is one file here and one line in benchmarks.hpp.
# Each side of a comparison is compiled as its users would.
set(CMAKE_UNITY_BUILD OFF)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(veer_bench ${sources} ../examples/rts/battlefield.cpp)
veer_configure_target(veer_bench)
target_link_libraries(veer_bench PRIVATE veer::veer)
if(NOT MSVC)
    target_compile_options(veer_bench PRIVATE -O3)
endif()

# The crowd peers are optional. `./dev bench` provides both.
set(VEER_RVO2_DIR ${PROJECT_SOURCE_DIR}/build/peers/node_modules/rvo2/src CACHE PATH "RVO2's sources")
file(GLOB rvo2_sources CONFIGURE_DEPENDS ${VEER_RVO2_DIR}/*.cpp)
if(rvo2_sources)
    add_library(rvo2 STATIC ${rvo2_sources})
    target_include_directories(rvo2 SYSTEM PUBLIC ${VEER_RVO2_DIR})
    target_compile_options(rvo2 PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O3>)
    target_link_libraries(veer_bench PRIVATE rvo2)
    target_compile_definitions(veer_bench PRIVATE VEER_HAS_RVO2)
endif()

find_path(DETOUR_INCLUDE_DIR DetourCrowd.h PATH_SUFFIXES recastnavigation)
find_library(DETOUR_LIBRARY Detour)
find_library(DETOUR_CROWD_LIBRARY DetourCrowd)
find_library(RECAST_LIBRARY Recast)
if(DETOUR_INCLUDE_DIR AND DETOUR_LIBRARY AND DETOUR_CROWD_LIBRARY AND RECAST_LIBRARY)
    target_include_directories(veer_bench SYSTEM PRIVATE ${DETOUR_INCLUDE_DIR})
    target_link_libraries(veer_bench PRIVATE ${DETOUR_CROWD_LIBRARY} ${DETOUR_LIBRARY} ${RECAST_LIBRARY})
    target_compile_definitions(veer_bench PRIVATE VEER_HAS_DETOUR)
endif()

target_link_libraries(veer_bench PRIVATE $<TARGET_NAME_IF_EXISTS:veer_libbulletml>)
