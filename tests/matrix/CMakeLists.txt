# veer_hashes prints what ./dev matrix compares. It needs no test framework, so it builds for every target.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(veer_hashes EXCLUDE_FROM_ALL ${sources})
veer_configure_target(veer_hashes)
veer_forbid_exceptions(veer_hashes)
target_link_libraries(veer_hashes PRIVATE veer::veer)
if(NOT MSVC)
    # Quicker to compile, and the linker then meets a second copy of every inline function.
    target_compile_options(veer_hashes PRIVATE -O0)
endif()
