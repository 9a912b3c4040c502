cmake_minimum_required(VERSION 3.24)
project(game LANGUAGES C)

find_package(veer 0.1 REQUIRED) # A later release serves a host that asks for an earlier one.

add_executable(game main.c)
target_link_libraries(game PRIVATE veer::veer)

add_executable(shared_game main.c)
target_link_libraries(shared_game PRIVATE veer::shared)
