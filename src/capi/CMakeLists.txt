file(GLOB capi_sources CONFIGURE_DEPENDS *.cpp)
veer_add_part(veer_capi ${capi_sources})
target_compile_definitions(veer_capi PRIVATE $<$<BOOL:${VEER_SCENE}>:VEER_HAS_SCENE>)
if(NOT MSVC)
    # It only checks and copies arguments, in many small functions.
    target_compile_options(veer_capi PRIVATE $<$<NOT:$<CONFIG:Debug>>:-Os>)
endif()
