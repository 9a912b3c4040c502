set(corpus_script ${CMAKE_CURRENT_SOURCE_DIR}/corpus.py)
add_custom_command(OUTPUT fields.inc COMMAND ${veer_python} ${corpus_script} fields fields.inc
    DEPENDS ${veer_model_sources} corpus.py VERBATIM)
# clang-tidy reads the sources without a build.
if(NOT EXISTS ${CMAKE_CURRENT_BINARY_DIR}/fields.inc)
    execute_process(COMMAND ${veer_python} ${corpus_script} fields ${CMAKE_CURRENT_BINARY_DIR}/fields.inc)
endif()

add_executable(corpus_reference reference.cpp reference_batches.cpp fields.inc)
veer_configure_target(corpus_reference)
# Each source declares its own overloads before it uses the shared templates.
set_target_properties(corpus_reference PROPERTIES UNITY_BUILD OFF)
target_include_directories(corpus_reference PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(corpus_reference PRIVATE veer::veer)
if(NOT MSVC)
    target_compile_options(corpus_reference PRIVATE -O0)
endif()

add_test(NAME c_header_rules COMMAND ${veer_python} ${CMAKE_CURRENT_SOURCE_DIR}/header_test.py)
add_test(NAME corpus_cpp COMMAND ${veer_python} ${corpus_script} check $<TARGET_FILE:corpus_reference>)
add_custom_target(update_corpus COMMAND ${veer_python} ${corpus_script} update $<TARGET_FILE:corpus_reference> VERBATIM)
