veer_require(GTest 1.12 https://github.com/google/googletest.git v1.15.2)
veer_require(rapidcheck "" https://github.com/emil-e/rapidcheck.git ff6af6fc683159deb51c543b065eba14dfcf329b)

# One program a folder, named <folder>_tests, from all of the folder's sources.
function(veer_add_tests folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    if(NOT sources)
        return()
    endif()
    add_executable(${folder}_tests ${sources})
    veer_configure_target(${folder}_tests)
    target_include_directories(${folder}_tests PRIVATE . ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(${folder}_tests PRIVATE veer::veer GTest::gmock_main rapidcheck ${ARGN})
    if(NOT MSVC)
        # The time goes into compiling the tests, not running them; the library stays optimised.
        target_compile_options(${folder}_tests PRIVATE -O0)
    endif()
    add_test(NAME ${folder} COMMAND ${folder}_tests --gtest_brief=1)
    set_tests_properties(${folder} PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

veer_add_tests(math)
veer_add_tests(behaviors)
veer_add_tests(spatial)
veer_add_tests(batch)
veer_add_tests(world)

if(VEER_SCENE)
    veer_add_tests(scene veer::scene)
    add_subdirectory(scene)
endif()

# These start the program from a shell.
if(VEER_PROGRAM AND UNIX AND NOT CMAKE_CROSSCOMPILING)
    veer_add_tests(cli veer::scene $<TARGET_NAME_IF_EXISTS:veer_raster>)
    add_dependencies(cli_tests veer_program)
    target_compile_definitions(cli_tests PRIVATE VEER_PROGRAM_FOLDER="$<TARGET_FILE_DIR:veer_program>")
endif()
