# For ./dev fuzz. It builds only in the preset "fuzz", which has libFuzzer.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(veer_fuzz EXCLUDE_FROM_ALL ${sources})
veer_configure_target(veer_fuzz)
target_include_directories(veer_fuzz PRIVATE .. ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(veer_fuzz PRIVATE veer::veer)
target_link_options(veer_fuzz PRIVATE -fsanitize=fuzzer)
