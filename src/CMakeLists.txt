# One library, made of parts that differ in their flags and dependencies.
add_library(veer)
add_library(veer::veer ALIAS veer)
set_target_properties(veer PROPERTIES LINKER_LANGUAGE CXX)
target_compile_features(veer PUBLIC cxx_std_20)
target_compile_definitions(veer INTERFACE $<$<BOOL:${BUILD_SHARED_LIBS}>:VEER_SHARED>)
target_include_directories(veer INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)

find_package(Threads)
if(Threads_FOUND)
    target_link_libraries(veer PRIVATE Threads::Threads)
endif()

# veer_add_part(<name> <source>...): an object library whose objects go into the library.
function(veer_add_part part)
    add_library(${part} OBJECT ${ARGN})
    veer_configure_target(${part})
    set_target_properties(${part} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
        # So that the static library can go into a host's plug-in or a language's module.
        set_target_properties(${part} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    endif()
    target_compile_definitions(${part} PRIVATE VEER_BUILDING $<$<BOOL:${BUILD_SHARED_LIBS}>:VEER_SHARED>)
    target_include_directories(${part} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
    target_sources(veer PRIVATE $<TARGET_OBJECTS:${part}>)
endfunction()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS
    math/*.cpp behaviors/*.cpp spatial/*.cpp batch/*.cpp world/*.cpp net/*.cpp)
file(GLOB kernel_sources CONFIGURE_DEPENDS batch/kernels/*.cpp)
list(REMOVE_ITEM core_sources ${kernel_sources})

veer_add_part(veer_core ${core_sources})
veer_forbid_exceptions(veer_core)
veer_add_kernels(veer_core ${kernel_sources})

if(VEER_SCENE)
    add_subdirectory(scene)
endif()

add_subdirectory(capi)
