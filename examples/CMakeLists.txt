# One program a folder, named <folder>_example. Each checks its own outcome, and so is also a test.
function(veer_add_example folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(${folder}_example ${sources})
    veer_configure_target(${folder}_example)
    target_link_libraries(${folder}_example PRIVATE veer::veer ${ARGN})
    if(VEER_TESTS)
        add_test(NAME ${folder}_example COMMAND ${folder}_example)
    endif()
endfunction()

veer_add_example(rollback)

if(VEER_SCENE)
    veer_add_example(rts)  # The map reader is part of the scene loader.
endif()

# A server and its clients. Its tests are in tests/shooter_net.
if(VEER_SCENE)
    add_subdirectory(shooter_net)
endif()

find_path(DETOUR_INCLUDE_DIR DetourNavMesh.h PATH_SUFFIXES recastnavigation)
find_library(DETOUR_LIBRARY Detour)
if(DETOUR_INCLUDE_DIR AND DETOUR_LIBRARY)
    veer_add_example(detour ${DETOUR_LIBRARY})
    target_include_directories(detour_example SYSTEM PRIVATE ${DETOUR_INCLUDE_DIR})
else()
    message(STATUS "Detour is not installed, so its example is left out")
endif()

if(box2d_FOUND)
    veer_add_example(box2d PkgConfig::box2d)
endif()
if(bullet_FOUND)
    veer_add_example(bullet PkgConfig::bullet)
endif()
if(EnTT_FOUND)
    veer_add_example(entt EnTT::EnTT)
endif()
