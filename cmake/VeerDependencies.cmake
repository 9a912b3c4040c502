# Each dependency is found installed, or else fetched at a pinned release. A part asks only for its own.
include(FetchContent)

# veer_require(<package> <version> <git url> <git tag or commit>)
macro(veer_require package version url tag)
    find_package(${package} ${version} QUIET)
    if(NOT ${package}_FOUND)
        # A shallow clone has only the commits that a branch or a tag names.
        set(veer_is_shallow ON)
        if("${tag}" MATCHES "^[0-9a-f]+$")
            set(veer_is_shallow OFF)
        endif()
        FetchContent_Declare(${package} GIT_REPOSITORY ${url} GIT_TAG ${tag} GIT_SHALLOW ${veer_is_shallow})
        FetchContent_MakeAvailable(${package})
    endif()
endmacro()
