# The checks of what is made from the field tables. The folder's own test program is added by its parent.

add_test(NAME field_reference COMMAND field_reference check ${PROJECT_SOURCE_DIR}/docs/components.md)

# Debian installs jsonschema for its own Python, which need not be the first on the path.
find_program(VEER_SCHEMA_PYTHON python3 HINTS /usr/bin)
if(VEER_SCHEMA_PYTHON AND TARGET veer_program AND NOT CMAKE_CROSSCOMPILING)
    add_test(NAME schema COMMAND ${VEER_SCHEMA_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/schema_test.py
        $<TARGET_FILE:veer_program> ${PROJECT_SOURCE_DIR}/scenes)
    set_tests_properties(schema PROPERTIES SKIP_RETURN_CODE 77)
endif()

# Few machines have locales with other decimal marks, so they are compiled here from glibc's sources of them
# (Debian's package `locales`). German has a comma, and Pashto a mark of two bytes.
find_program(VEER_LOCALEDEF localedef)
if(VEER_LOCALEDEF AND EXISTS /usr/share/i18n/locales/ps_AF AND NOT CMAKE_CROSSCOMPILING)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/locales)
    file(MAKE_DIRECTORY ${folder})
    add_custom_command(OUTPUT ${folder}/de_DE.UTF-8/LC_NUMERIC ${folder}/ps_AF.UTF-8/LC_NUMERIC
        COMMAND ${VEER_LOCALEDEF} -i de_DE -f UTF-8 ${folder}/de_DE.UTF-8
        COMMAND ${VEER_LOCALEDEF} -i ps_AF -f UTF-8 ${folder}/ps_AF.UTF-8 VERBATIM)
    add_custom_target(test_locales DEPENDS ${folder}/de_DE.UTF-8/LC_NUMERIC)
    add_dependencies(scene_tests test_locales)
    set_source_files_properties(json_test.cpp TARGET_DIRECTORY scene_tests PROPERTIES
        COMPILE_DEFINITIONS VEER_LOCALES="${folder}")
endif()
