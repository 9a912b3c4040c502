cmake_minimum_required(VERSION 3.24)
project(game LANGUAGES CXX)

find_package(veer 0.2 REQUIRED)

add_executable(game main.cpp)
target_link_libraries(game PRIVATE veer::veer)

add_library(plugin MODULE main.cpp)
target_link_libraries(plugin PRIVATE veer::veer)
