# Read by find_package(veer). Defines veer::veer, and veer::shared if both libraries are installed.
include(${CMAKE_CURRENT_LIST_DIR}/veer-targets.cmake)
