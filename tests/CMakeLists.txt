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
veer_add_tests(net)

if(VEER_SCENE)
    veer_add_tests(scene)
    set_source_files_properties(scene/samples_test.cpp PROPERTIES
        COMPILE_DEFINITIONS VEER_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/scene/samples")
    veer_add_tests(allocation)
    if(CMAKE_SYSTEM_NAME STREQUAL Linux)
        add_subdirectory(soak)
    endif()
    veer_add_tests(debug)
    add_subdirectory(scene)
    veer_add_tests(rollback)
    target_compile_definitions(rollback_tests PRIVATE VEER_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/rollback/samples")
endif()

# These start the program from a shell.
if(VEER_PROGRAM AND UNIX AND NOT CMAKE_CROSSCOMPILING)
    veer_add_tests(cli $<TARGET_NAME_IF_EXISTS:veer_raster>)
    add_dependencies(cli_tests veer_program)
    target_compile_definitions(cli_tests PRIVATE VEER_PROGRAM_FOLDER="$<TARGET_FILE_DIR:veer_program>")
    if(TARGET faulty_veer)
        add_dependencies(cli_tests faulty_veer)
        target_compile_definitions(cli_tests PRIVATE VEER_FAULTY_PROGRAM="$<TARGET_FILE:faulty_veer>")
    endif()
endif()

if(box2d_FOUND AND bullet_FOUND)
    veer_add_tests(adapters PkgConfig::box2d PkgConfig::bullet)
endif()
if(EnTT_FOUND)
    veer_add_tests(entt EnTT::EnTT)
endif()

# ./dev package --check builds these outside the checkout. The target tells the linter their flags.
add_library(package_jobs OBJECT EXCLUDE_FROM_ALL package/c/main.c package/cpp/main.cpp)
veer_configure_target(package_jobs)
target_link_libraries(package_jobs PRIVATE veer::veer)

# Likewise for what the scripts of the manual and of the npm package compile.
if(VEER_SCENE)
    add_library(script_hosts OBJECT EXCLUDE_FROM_ALL docs/host.cpp ${PROJECT_SOURCE_DIR}/bindings/js/wasm/host.cpp)
    veer_configure_target(script_hosts)
    target_link_libraries(script_hosts PRIVATE veer::veer)
endif()

if(TARGET shooter_net)
    veer_add_tests(shooter_net shooter_net_game)
    if(UNIX AND NOT CMAKE_CROSSCOMPILING)
        add_test(NAME shooter_net_programs
            COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/shooter_net/programs_test.sh $<TARGET_FILE:shooter_net>)
    endif()
endif()

# The C interface's tests are partly generated from its headers.
find_package(Python3 3.10 COMPONENTS Interpreter)
if(VEER_SCENE AND Python3_FOUND AND NOT CMAKE_CROSSCOMPILING)
    set(veer_python ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_SOURCE_DIR}/tools/bindings ${Python3_EXECUTABLE} -B)
    file(GLOB veer_model_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/veer/c/*.h)
    list(APPEND veer_model_sources ${PROJECT_SOURCE_DIR}/tools/bindings/header.py)
    add_subdirectory(bindings)
    add_subdirectory(capi)
elseif(VEER_SCENE AND NOT CMAKE_CROSSCOMPILING)
    message(WARNING "Python 3.10 or later was not found, so the C interface and the manual are not tested.")
endif()

if(VEER_PROGRAM AND VEER_RASTER AND CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING
        AND NOT BUILD_SHARED_LIBS AND Python3_FOUND)
    add_subdirectory(docs)
endif()
