file(GLOB capi_sources CONFIGURE_DEPENDS *.cpp)
veer_add_part(veer_capi ${capi_sources})
target_compile_definitions(veer_capi PRIVATE $<$<BOOL:${VEER_SCENE}>:VEER_HAS_SCENE>)
if(NOT MSVC)
    # All but one only check and copy arguments, in many small functions.
    target_compile_options(veer_capi PRIVATE $<$<NOT:$<CONFIG:Debug>>:-Os>)
    set_source_files_properties(motion.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O2>)
endif()
