file(GLOB capi_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER capi_sources EXCLUDE REGEX "/motion\\.cpp$")
veer_add_part(veer_capi ${capi_sources})
target_compile_definitions(veer_capi PRIVATE $<$<BOOL:${VEER_SCENE}>:VEER_HAS_SCENE>)
if(NOT MSVC)
    # They only check and copy arguments, in many small functions.
    target_compile_options(veer_capi PRIVATE $<$<NOT:$<CONFIG:Debug>>:-Os>)
endif()

# This one loops over agents. It is a part of its own, since Xcode has no flags by source and configuration.
veer_add_part(veer_capi_motion motion.cpp)
