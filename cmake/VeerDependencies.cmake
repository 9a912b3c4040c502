# Each dependency is found installed, or else fetched at a pinned release. A part asks only for its own.
include(FetchContent)

# veer_require(<package> <version> <git url> <git tag>)
macro(veer_require package version url tag)
    find_package(${package} ${version} QUIET)
    if(NOT ${package}_FOUND)
        FetchContent_Declare(${package} GIT_REPOSITORY ${url} GIT_TAG ${tag} GIT_SHALLOW ON)
        FetchContent_MakeAvailable(${package})
    endif()
endmacro()
