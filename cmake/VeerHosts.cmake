# The engines that the adapters' examples and tests run against. The library needs none of them.

find_package(PkgConfig QUIET)
if(PkgConfig_FOUND AND NOT CMAKE_CROSSCOMPILING)
    pkg_check_modules(box2d QUIET IMPORTED_TARGET box2d>=2.4.1 box2d<3)
    pkg_check_modules(bullet QUIET IMPORTED_TARGET bullet)
endif()

# ./dev entt installs it there.
find_package(EnTT 3.16 QUIET CONFIG HINTS ${PROJECT_SOURCE_DIR}/build/entt/lib/EnTT/cmake)

foreach(host IN ITEMS box2d bullet EnTT)
    if(NOT ${host}_FOUND)
        message(STATUS "${host} is not installed, so its adapter's example and tests are left out")
    endif()
endforeach()
