# The library's targets: what a host gets by linking one, and the parts whose objects they are made of.

if(BUILD_SHARED_LIBS OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    set(VEER_STATIC_AND_SHARED OFF)
endif()

set(veer_libraries veer)
if(VEER_STATIC_AND_SHARED)
    list(APPEND veer_libraries veer_shared)
endif()

# What a C compiler's driver must be told in order to link C++ objects: "stdc++;m" with GCC.
set(veer_cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_ITEM veer_cxx_runtime ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_DUPLICATES veer_cxx_runtime)

# Objects that serve both libraries have a visible interface. This keeps a host's plug-in from passing it on,
# and concerns no symbol of the host's own.
set(veer_hide_archive -Wl,--exclude-libs,libveer.a)

function(veer_configure_shared target)
    # The name follows C++'s binary interface, which before 1.0 each minor release may change. C's only grows.
    string(REGEX MATCH "^0\\.[0-9]+|^[0-9]+" interface_version ${PROJECT_VERSION})
    set_target_properties(${target} PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${interface_version})
    target_compile_definitions(${target} INTERFACE VEER_SHARED)
    if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
        set(script ${PROJECT_SOURCE_DIR}/cmake/exports.map)
        target_link_options(${target} PRIVATE LINKER:--version-script=${script} LINKER:-Bsymbolic-functions)
        set_target_properties(${target} PROPERTIES LINK_DEPENDS ${script})
    endif()
endfunction()

function(veer_configure_static target)
    foreach(library IN LISTS veer_cxx_runtime)
        target_link_libraries(${target} INTERFACE $<$<LINK_LANGUAGE:C>:${library}>)
    endforeach()
    if(VEER_STATIC_AND_SHARED)
        target_link_options(${target} INTERFACE ${veer_hide_archive})
    endif()
endfunction()

function(veer_configure_library target)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME veer LINKER_LANGUAGE CXX UNITY_BUILD OFF)
    # CMake rejects a C++ feature in a project that has not enabled C++.
    target_compile_features(${target} INTERFACE $<$<BOOL:$<CXX_COMPILER_ID>>:cxx_std_20>)
    target_include_directories(${target} INTERFACE
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/adapters/include>)
    if(NOT VEER_SCENE)
        target_compile_definitions(${target} INTERFACE VEER_NO_SCENE)
    endif()
    # As a flag and not as Threads::Threads, so that an installed Veer has no package to find.
    target_link_libraries(${target} PRIVATE ${CMAKE_THREAD_LIBS_INIT})

    get_target_property(type ${target} TYPE)
    if(type STREQUAL SHARED_LIBRARY)
        veer_configure_shared(${target})
    else()
        veer_configure_static(${target})
    endif()
endfunction()

function(veer_add_libraries)
    # Xcode links nothing for a target that has only the objects of others.
    set(stub ${PROJECT_BINARY_DIR}/library.c)
    file(CONFIGURE OUTPUT ${stub} CONTENT "typedef int veer_not_empty;\n")
    add_library(veer ${stub})
    add_library(veer::veer ALIAS veer)
    if(VEER_STATIC_AND_SHARED)
        add_library(veer_shared SHARED ${stub})
        add_library(veer::shared ALIAS veer_shared)
        set_target_properties(veer_shared PROPERTIES EXPORT_NAME shared)
    endif()
    foreach(library IN LISTS veer_libraries)
        veer_configure_library(${library})
    endforeach()
endfunction()

# Names the text that each source joins under CMAKE_UNITY_BUILD (docs/testing.md): that of its folder, or with
# VEER_UNITY_BY_LAYER that of its layer. Features' files that face the world stay apart from their formulas, so
# that a game that calls only formulas links no world.
function(veer_group_sources part)
    foreach(source IN LISTS ARGN)
        cmake_path(ABSOLUTE_PATH source)
        cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR}/src OUTPUT_VARIABLE path)
        cmake_path(GET path PARENT_PATH group)
        if(VEER_UNITY_BY_LAYER)
            string(REGEX MATCH "^(features|world|net)" group ${path})
        endif()
        if(path MATCHES "^features/([^/]*|.*(components?|systems?|drawing))\\.cpp$")
            string(APPEND group _in_world)
        endif()
        string(MAKE_C_IDENTIFIER ${part}_${group} group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
    set_target_properties(${part} PROPERTIES
        UNITY_BUILD_MODE GROUP UNITY_BUILD_CODE_AFTER_INCLUDE "#undef VEER_INSTANTIATE")
    if(XCODE)
        # It needs objects of different names, which the groups have and the sources do not.
        set_target_properties(${part} PROPERTIES UNITY_BUILD ON)
    endif()
endfunction()

# veer_add_part(<name> <source>...): an object library whose objects go into the library.
function(veer_add_part part)
    add_library(${part} OBJECT ${ARGN})
    veer_configure_target(${part})
    veer_group_sources(${part} ${ARGN})
    set_target_properties(${part} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
        # So that the static library can go into a host's plug-in or a language's module.
        set_target_properties(${part} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    elseif(NOT part MATCHES kernels)
        # Players download it.
        target_compile_options(${part} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-Os>)
    endif()
    if(CMAKE_UNITY_BUILD AND CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
        # So that a host's --gc-sections drops what it does not call.
        target_compile_options(${part} PRIVATE -ffunction-sections -fdata-sections)
    endif()
    target_compile_definitions(${part} PRIVATE VEER_BUILDING)
    if(BUILD_SHARED_LIBS OR VEER_STATIC_AND_SHARED)
        target_compile_definitions(${part} PRIVATE VEER_SHARED)
        if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
            # Exported functions are inlined as hidden ones are.
            target_compile_options(${part} PRIVATE -fno-semantic-interposition)
        endif()
    endif()
    target_include_directories(${part} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
    foreach(library IN LISTS veer_libraries)
        target_sources(${library} PRIVATE $<TARGET_OBJECTS:${part}>)
    endforeach()
endfunction()
