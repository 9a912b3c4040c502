# The Lua module. As a part of Veer's build (VEER_LUA) it is made for Lua 5.4 and for LuaJIT, in lua/5.4 and
# lua/jit. As a project of its own, which is how the rockspec builds it, it is made for LUA_INCLUDE_DIR, and on
# Windows LUA_LIBRARY. LUA_PROGRAM, if given, writes the annotations of scenes.
cmake_minimum_required(VERSION 3.24)

get_filename_component(veer_root ${CMAKE_CURRENT_SOURCE_DIR}/../.. ABSOLUTE)

if(NOT TARGET veer)
    project(veer_lua LANGUAGES C CXX)
    if(DEFINED ENV{VEER_LIBRARY})
        # A static library that is already built, from this same source.
        find_package(Threads REQUIRED)
        add_library(veer::veer INTERFACE IMPORTED)
        target_include_directories(veer::veer INTERFACE ${veer_root}/include)
        target_link_libraries(veer::veer INTERFACE $ENV{VEER_LIBRARY} Threads::Threads)
    else()
        set(VEER_SCENE ON)
        set(BUILD_SHARED_LIBS OFF)
        add_subdirectory(${veer_root} veer EXCLUDE_FROM_ALL)
    endif()
endif()

# Generated while configuring, so that the linter finds the header in a folder that is never built.
set(CMAKE_UNITY_BUILD OFF)
set(output ${PROJECT_BINARY_DIR}/lua)
file(GLOB generator_inputs CONFIGURE_DEPENDS
    generate/* src/*.lua ${veer_root}/include/veer/veer.h ${veer_root}/include/veer/c/*.h
    ${veer_root}/tools/bindings/*.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${generator_inputs})
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
execute_process(COMMAND ${Python3_EXECUTABLE} -B -X utf8 ${CMAKE_CURRENT_SOURCE_DIR}/generate/generate.py ${output}
    COMMAND_ERROR_IS_FATAL ANY)

file(GLOB sources CONFIGURE_DEPENDS src/*.c)

# veer_add_lua_module(<target> <folder> <Lua's include folder>...). The host supplies Lua's own functions.
function(veer_add_lua_module target folder)
    add_library(${target} MODULE ${sources} src/heap.cpp ${output}/generated.c)
    # The expression keeps Visual Studio and Xcode from adding a folder for each configuration.
    set_target_properties(${target} PROPERTIES OUTPUT_NAME veer PREFIX "" LIBRARY_OUTPUT_DIRECTORY $<1:${folder}>
        C_STANDARD 99 C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden CXX_STANDARD 20)
    target_include_directories(${target} PRIVATE src ${output})
    target_include_directories(${target} SYSTEM PRIVATE ${ARGN})
    target_link_libraries(${target} PRIVATE veer::veer)
    if(MSVC)
        target_compile_options(${target} PRIVATE /utf-8)
        return()
    endif()
    target_compile_options(${target} PRIVATE -fno-strict-aliasing -Wall -Wextra -Wpedantic -Wshadow -Wconversion
        -Wno-sign-conversion -Wno-unused-parameter -Wno-missing-field-initializers $<$<BOOL:${VEER_WERROR}>:-Werror>)
    if(MINGW)
        target_link_options(${target} PRIVATE -static LINKER:--gc-sections)
    elseif(APPLE)
        target_link_options(${target} PRIVATE LINKER:-undefined,dynamic_lookup LINKER:-exported_symbol,_luaopen_veer)
    elseif(NOT WIN32)
        # It is never unloaded: an executor's threads may outlive the Lua state.
        target_link_options(${target} PRIVATE -static-libstdc++ LINKER:--gc-sections LINKER:-z,nodelete
            LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
    endif()
endfunction()

function(veer_write_scene_types target interpreter)
    add_custom_command(TARGET ${target} POST_BUILD VERBATIM
        COMMAND ${interpreter} ${CMAKE_CURRENT_SOURCE_DIR}/generate/scene-types.lua $<TARGET_FILE:${target}>
            ${output}/types/veer-scene.lua)
endfunction()

if(PROJECT_NAME STREQUAL veer_lua)
    veer_add_lua_module(veer_lua ${output} ${LUA_INCLUDE_DIR})
    if(WIN32)
        if(NOT LUA_LIBRARY)
            message(FATAL_ERROR "On Windows, set LUA_LIBRARY to the import library or the DLL of the Lua that will load it.")
        endif()
        target_link_libraries(veer_lua PRIVATE ${LUA_LIBRARY})
    endif()
    if(LUA_PROGRAM)
        veer_write_scene_types(veer_lua "${LUA_PROGRAM}")
    endif()
    return()
endif()

find_package(PkgConfig REQUIRED)
pkg_search_module(LUA_54 REQUIRED lua5.4 lua-5.4 lua54)
pkg_search_module(LUA_JIT REQUIRED luajit)
find_program(VEER_LUA_54_PROGRAM NAMES lua5.4 lua54 REQUIRED)
find_program(VEER_LUA_JIT_PROGRAM luajit REQUIRED)

veer_add_lua_module(veer_lua_54 ${output}/5.4 ${LUA_54_INCLUDE_DIRS})
veer_add_lua_module(veer_lua_jit ${output}/jit ${LUA_JIT_INCLUDE_DIRS})
veer_write_scene_types(veer_lua_54 ${VEER_LUA_54_PROGRAM})
add_custom_target(veer_lua DEPENDS veer_lua_54 veer_lua_jit)

if(VEER_TESTS)
    add_test(NAME lua_54 COMMAND ${VEER_LUA_54_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/tests/run.lua ${output}/5.4)
    add_test(NAME lua_jit COMMAND ${VEER_LUA_JIT_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/tests/run.lua ${output}/jit)
    if(TARGET veer_program)
        set_tests_properties(lua_54 lua_jit PROPERTIES ENVIRONMENT VEER_PROGRAM=$<TARGET_FILE:veer_program>)
    endif()
endif()
