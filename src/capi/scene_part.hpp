#pragma once

// VEER_CALL_SCENE is call_with() for a function that exists only in a library with its scene part.

#include "capi/entry.hpp"

#ifdef VEER_HAS_SCENE

#define VEER_CALL_SCENE(function, ...) call_with(function, __VA_ARGS__)

#else

namespace veer::capi {

template <class... Arguments>
veer_status refuse_without_scene(const char* function, const Arguments&... /*arguments*/) {
    return refuse({ErrorCode::unsupported, function, "needs a library that was built with VEER_SCENE"});
}

}  // namespace veer::capi

#define VEER_CALL_SCENE(function, ...) refuse_without_scene(__func__, __VA_ARGS__)

#endif
