# The manual's examples. Those in JavaScript and Lua need the packages, so ./dev package --check runs them.
# ./dev dotnet runs those in C#.
find_program(VEER_PYTHON python3 REQUIRED)

add_test(NAME docs COMMAND ${VEER_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/run_examples.py
    --build ${PROJECT_BINARY_DIR} --without js ts lua csharp)
add_test(NAME docs_runner COMMAND ${VEER_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/runner_test.py ${PROJECT_BINARY_DIR})
set_tests_properties(docs docs_runner PROPERTIES ENVIRONMENT "CC=${CMAKE_C_COMPILER};CXX=${CMAKE_CXX_COMPILER}")
