# One library, made of parts that differ in their flags and dependencies (cmake/VeerLibrary.cmake).
find_package(Threads)
veer_add_libraries()

# xxHash is used as one header, the same for every platform. A copy stands alone, so that a cross build
# sees none of the host's other headers.
find_path(VEER_XXHASH_DIR xxhash.h PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH)
if(NOT VEER_XXHASH_DIR)
    FetchContent_Declare(xxhash GIT_REPOSITORY https://github.com/Cyan4973/xxHash.git GIT_TAG v0.8.2 GIT_SHALLOW ON)
    FetchContent_MakeAvailable(xxhash)
    set(VEER_XXHASH_DIR ${xxhash_SOURCE_DIR})
endif()
configure_file(${VEER_XXHASH_DIR}/xxhash.h ${PROJECT_BINARY_DIR}/xxhash/xxhash.h COPYONLY)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS
    math/*.cpp simd/*.cpp spatial/*.cpp motion/*.cpp reflect/*.cpp world/*.cpp features/*.cpp net/*.cpp)
foreach(feature IN LISTS VEER_WITHOUT)
    file(GLOB_RECURSE left_out features/${feature}/*.cpp)
    list(REMOVE_ITEM core_sources ${left_out})
    string(TOUPPER VEER_NO_${feature} macro)
    add_compile_definitions(${macro})
endforeach()
if(shooter IN_LIST VEER_WITHOUT)
    # Replication is of missiles.
    file(GLOB left_out net/*.cpp)
    list(REMOVE_ITEM core_sources ${left_out})
endif()
set(kernel_sources ${core_sources})
list(FILTER kernel_sources INCLUDE REGEX "_kernel\\.cpp$")
list(REMOVE_ITEM core_sources ${kernel_sources})

veer_add_part(veer_core ${core_sources})
if(VEER_EXCEPTIONS)
    target_compile_options(veer_core PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-fexceptions -fno-rtti>)
else()
    veer_forbid_exceptions(veer_core)
endif()
veer_precompile_standard_headers(veer_core)
veer_add_kernels(veer_core ${kernel_sources})

if(VEER_SCENE)
    add_subdirectory(scene)
endif()

if(VEER_C)
    add_subdirectory(capi)
endif()

if(NOT CMAKE_UNITY_BUILD)
    foreach(part veer_capi veer_scene)
        if(TARGET ${part})
            veer_precompile_standard_headers(${part})
        endif()
    endforeach()
endif()
