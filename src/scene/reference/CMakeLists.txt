add_executable(field_reference main.cpp)
veer_configure_target(field_reference)
target_include_directories(field_reference PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(field_reference PRIVATE veer::veer)
