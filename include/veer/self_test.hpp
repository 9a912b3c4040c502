#pragma once

#include "veer/api.h"
#include "veer/result.hpp"

namespace veer {

#pragma push_macro("Status")  // Xlib defines it.
#undef Status

/// Checks that the library, as it is linked into this program and runs on this processor, gives the known
/// bits of its simulation version. Call it once before joining a lockstep or rollback game.
/// It allocates a little. The error names the part that differs; docs/determinism.md lists the causes.
VEER_API Status self_test() noexcept;

#pragma pop_macro("Status")

}  // namespace veer
