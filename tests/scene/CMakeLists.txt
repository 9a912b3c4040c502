# The checks of what is made from the field tables. The folder's own test program is added by its parent.

add_test(NAME field_reference COMMAND field_reference check ${PROJECT_SOURCE_DIR}/docs/components.md)

# Debian installs jsonschema for its own Python, which need not be the first on the path.
find_program(VEER_SCHEMA_PYTHON python3 HINTS /usr/bin)
if(VEER_SCHEMA_PYTHON AND TARGET veer_program AND NOT CMAKE_CROSSCOMPILING)
    add_test(NAME schema COMMAND ${VEER_SCHEMA_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/schema_test.py
        $<TARGET_FILE:veer_program> ${PROJECT_SOURCE_DIR}/scenes)
    set_tests_properties(schema PROPERTIES SKIP_RETURN_CODE 77)
endif()
