# Install rules. Every installed file finds the others by a relative path, so the tree may be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Writes <name>.pc for one of the libraries.
function(veer_install_pkg_config name target)
    file(RELATIVE_PATH prefix_from_here ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
    string(REGEX REPLACE "/$" "" prefix_from_here ${prefix_from_here})
    file(RELATIVE_PATH include_from_prefix ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})

    set(cflags "-I\${includedir}")
    get_target_property(definitions ${target} INTERFACE_COMPILE_DEFINITIONS)
    if(definitions)
        list(TRANSFORM definitions PREPEND -D)
        list(APPEND cflags ${definitions})
    endif()

    set(libs -lveer)
    get_target_property(type ${target} TYPE)
    if(type STREQUAL STATIC_LIBRARY)
        if(VEER_STATIC_AND_SHARED)
            # Given the choice, the linker takes the shared library.
            set(libs -l:libveer.a ${veer_hide_archive})
        endif()
        list(TRANSFORM veer_cxx_runtime PREPEND -l OUTPUT_VARIABLE runtime)
        list(APPEND libs ${runtime} ${CMAKE_THREAD_LIBS_INIT})
    endif()
    list(PREPEND libs "-L\${libdir}")

    list(JOIN cflags " " cflags)
    list(JOIN libs " " libs)
    configure_file(${PROJECT_SOURCE_DIR}/cmake/veer.pc.in ${name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

install(TARGETS ${veer_libraries} EXPORT veer INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/veer adapters/include/veer TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/veer)

install(EXPORT veer NAMESPACE veer:: FILE veer-targets.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/veer)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/veer-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/veer-config.cmake ${PROJECT_BINARY_DIR}/veer-config-version.cmake
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/veer)

veer_install_pkg_config(veer veer)
if(VEER_STATIC_AND_SHARED)
    veer_install_pkg_config(veer-shared veer_shared)
endif()

if(VEER_PROGRAM)
    if(BUILD_SHARED_LIBS)
        file(RELATIVE_PATH libraries_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
        set_target_properties(veer_program PROPERTIES
            INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${libraries_from_program})
    endif()
    install(TARGETS veer_program)
endif()
