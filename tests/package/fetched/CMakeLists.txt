cmake_minimum_required(VERSION 3.24)
project(game LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(veer GIT_REPOSITORY ${VEER_URL} GIT_TAG main)
FetchContent_MakeAvailable(veer)

add_executable(game main.cpp)
target_link_libraries(game PRIVATE veer::veer)
