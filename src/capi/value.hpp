#pragma once

#include "capi/entry.hpp"
#include "veer/c/value.h"
#include "veer/value.hpp"

namespace veer::capi {

void link(Load& io, const veer_value& c, Value& cpp);
void link(Store& io, veer_value& c, const Value& cpp);

}  // namespace veer::capi
