file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS
    math/*.cpp behaviors/*.cpp spatial/*.cpp batch/*.cpp world/*.cpp net/*.cpp)
file(GLOB kernel_sources CONFIGURE_DEPENDS batch/kernels/*.cpp)
list(REMOVE_ITEM core_sources ${kernel_sources})

add_library(veer ${core_sources})
add_library(veer::veer ALIAS veer)
veer_configure_core_target(veer)
target_include_directories(veer
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
veer_add_kernels(veer ${kernel_sources})

find_package(Threads)
if(Threads_FOUND)
    target_link_libraries(veer PRIVATE Threads::Threads)
endif()

if(VEER_SCENE)
    add_subdirectory(scene)
endif()
