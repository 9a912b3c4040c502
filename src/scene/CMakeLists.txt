veer_require(nlohmann_json 3.11 https://github.com/nlohmann/json.git v3.11.3)

# xxHash is used as one header, the same for every platform. A copy stands alone, so that a cross build
# sees none of the host's other headers.
find_path(VEER_XXHASH_DIR xxhash.h PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH)
if(NOT VEER_XXHASH_DIR)
    FetchContent_Declare(xxhash GIT_REPOSITORY https://github.com/Cyan4973/xxHash.git GIT_TAG v0.8.2 GIT_SHALLOW ON)
    FetchContent_MakeAvailable(xxhash)
    set(VEER_XXHASH_DIR ${xxhash_SOURCE_DIR})
endif()
configure_file(${VEER_XXHASH_DIR}/xxhash.h xxhash/xxhash.h COPYONLY)

# Writes every scenes/*.json into `output` as the array `scene_files`, in order of name.
function(veer_embed_scenes output)
    file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenes/*.json)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
    list(TRANSFORM files REPLACE "^.*/(.*)\\.json$" "\\1" OUTPUT_VARIABLE names)
    list(SORT names)
    set(index 0)
    foreach(name IN LISTS names)
        file(READ "${PROJECT_SOURCE_DIR}/scenes/${name}.json" bytes HEX)
        string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
        string(APPEND texts "constexpr char text_${index}[] = {${bytes}};\n")
        string(APPEND entries "    {\"${name}\", {text_${index}, sizeof(text_${index})}},\n")
        math(EXPR index "${index} + 1")
    endforeach()
    file(CONFIGURE OUTPUT ${output} CONTENT "@texts@constexpr SceneFile scene_files[] = {\n@entries@};\n" @ONLY)
endfunction()
veer_embed_scenes(${CMAKE_CURRENT_BINARY_DIR}/generated/scene_files.inc)

file(GLOB scene_sources CONFIGURE_DEPENDS *.cpp json/*.cpp save/*.cpp)
veer_add_part(veer_scene ${scene_sources})
target_include_directories(veer_scene PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_include_directories(veer_scene SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/xxhash)
target_link_libraries(veer_scene PRIVATE nlohmann_json::nlohmann_json)

if(VEER_TESTS)
    add_subdirectory(reference)
endif()
