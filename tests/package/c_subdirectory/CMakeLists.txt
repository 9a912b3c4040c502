cmake_minimum_required(VERSION 3.24)
project(game LANGUAGES C)

set(VEER_SCENE ON)
add_subdirectory(veer)

add_executable(game main.c)
target_link_libraries(game PRIVATE veer::veer)
