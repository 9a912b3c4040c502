set(corpus ${PROJECT_SOURCE_DIR}/tests/bindings/corpus.json)
set(CMAKE_UNITY_BUILD OFF)
set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)

add_library(capi_checks STATIC checks.c trials.c)
veer_configure_target(capi_checks)
target_include_directories(capi_checks PUBLIC .)
target_link_libraries(capi_checks PUBLIC veer::veer)

# veer_add_c_test(<name> <source> <argument>...)
function(veer_add_c_test name source)
    add_executable(${name} ${source})
    veer_configure_target(${name})
    target_link_libraries(${name} PRIVATE capi_checks)
    if(NOT MSVC)
        target_compile_options(${name} PRIVATE -O0 -pedantic)
    endif()
    add_test(NAME ${name} COMMAND ${name} ${ARGN})
endfunction()

foreach(program corpus bad_input)
    add_custom_command(OUTPUT ${program}.c
        COMMAND ${veer_python} ${CMAKE_CURRENT_SOURCE_DIR}/generate.py ${program} ${program}.c
        DEPENDS ${veer_model_sources} ${corpus} generate.py c_call.py VERBATIM)
endforeach()

veer_add_c_test(corpus_c corpus.c)
veer_add_c_test(capi_bad_input bad_input.c)
veer_add_c_test(capi_functions functions_test.c)
veer_add_c_test(capi_world world_test.c)
veer_add_c_test(capi_game game_test.c)
veer_add_c_test(capi_routes routes_test.c)
veer_add_c_test(capi_beside_cpp beside_cpp_test.cpp ${corpus})
