#pragma once

#include "veer/api.h"
#include "veer/result.hpp"

namespace veer {

/// Checks that the library, as it is linked into this program and runs on this processor, gives the known
/// bits of its simulation version. Call it once before joining a lockstep or rollback game.
/// It allocates a little. The error names the part that differs; docs/determinism.md lists the causes.
VEER_API Status self_test() noexcept;

}  // namespace veer
