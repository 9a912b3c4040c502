# A benchmark is one file here and one line in benchmarks.hpp.
veer_require(nlohmann_json 3.11 https://github.com/nlohmann/json.git v3.11.3)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(veer_bench ${sources})
veer_configure_target(veer_bench)
target_link_libraries(veer_bench PRIVATE veer::veer nlohmann_json::nlohmann_json)
if(NOT MSVC)
    target_compile_options(veer_bench PRIVATE -O3)
endif()
