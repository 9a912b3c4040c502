cmake_minimum_required(VERSION 3.24)
project(game LANGUAGES CXX)

add_subdirectory(veer)

add_executable(game main.cpp)
target_link_libraries(game PRIVATE veer::veer)
