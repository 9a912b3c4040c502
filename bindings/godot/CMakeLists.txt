# The GDExtension, as a project of its own that links a static library built from this same source.
#   VEER_LIBRARY    that library
#   VEER_GODOT_API  a folder in which Godot has run with --dump-gdextension-interface --dump-extension-api
cmake_minimum_required(VERSION 3.24)
project(veer_godot LANGUAGES CXX)

get_filename_component(veer_root ${PROJECT_SOURCE_DIR}/../.. ABSOLUTE)

file(GLOB generator_inputs CONFIGURE_DEPENDS generate/*.py ${veer_root}/include/veer/veer.h
    ${veer_root}/include/veer/c/*.h ${veer_root}/tools/bindings/*.py ${VEER_GODOT_API}/extension_api.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${generator_inputs})
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
execute_process(COMMAND ${Python3_EXECUTABLE} -B -X utf8 ${PROJECT_SOURCE_DIR}/generate/tables.py
    ${VEER_GODOT_API}/extension_api.json ${PROJECT_BINARY_DIR}/generated COMMAND_ERROR_IS_FATAL ANY)

find_package(Threads REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(veer_godot MODULE ${sources} ${PROJECT_BINARY_DIR}/generated/generated.cpp)
set_target_properties(veer_godot PROPERTIES PREFIX "" CXX_STANDARD 20 CXX_EXTENSIONS OFF CXX_VISIBILITY_PRESET hidden
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
target_include_directories(veer_godot PRIVATE src ${veer_root}/include)
target_include_directories(veer_godot SYSTEM PRIVATE ${VEER_GODOT_API} ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(veer_godot PRIVATE ${VEER_LIBRARY} Threads::Threads)
target_compile_options(veer_godot PRIVATE -fno-strict-aliasing -Wall -Wextra -Wpedantic -Wshadow -Wconversion
    -Wno-sign-conversion -Wno-missing-field-initializers $<$<BOOL:${VEER_WERROR}>:-Werror>)
if(MINGW)
    target_link_options(veer_godot PRIVATE -s -static LINKER:--gc-sections)
elseif(APPLE)
    target_link_options(veer_godot PRIVATE LINKER:-exported_symbol,_veer_godot_init)
else()
    target_link_options(veer_godot PRIVATE -s -static-libstdc++ -static-libgcc LINKER:--gc-sections
        LINKER:--no-undefined LINKER:--version-script=${PROJECT_SOURCE_DIR}/exports.map)
endif()
