# RapidJSON is headers alone. A copy stands alone, so that a cross build sees none of the host's other headers.
find_path(VEER_RAPIDJSON_DIR rapidjson/reader.h PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH)
if(NOT VEER_RAPIDJSON_DIR)
    # SOURCE_SUBDIR has no CMakeLists.txt, so nothing of RapidJSON's own is configured.
    FetchContent_Declare(rapidjson GIT_REPOSITORY https://github.com/Tencent/rapidjson.git GIT_TAG v1.1.0
        GIT_SHALLOW ON GIT_SUBMODULES "" SOURCE_SUBDIR include)
    FetchContent_MakeAvailable(rapidjson)
    set(VEER_RAPIDJSON_DIR ${rapidjson_SOURCE_DIR}/include)
endif()
file(COPY ${VEER_RAPIDJSON_DIR}/rapidjson DESTINATION ${CMAKE_CURRENT_BINARY_DIR}/rapidjson)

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

file(GLOB scene_sources CONFIGURE_DEPENDS *.cpp import/*.cpp json/*.cpp save/*.cpp)
veer_add_part(veer_scene ${scene_sources})
target_include_directories(veer_scene PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_include_directories(veer_scene SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/xxhash)
target_include_directories(veer_scene SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/rapidjson)

if(VEER_TESTS)
    add_subdirectory(reference)
endif()
