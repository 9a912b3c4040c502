#pragma once

// From the three ways of writing a FlowField to its cells.

#include "veer/components/navigation.hpp"

namespace veer::detail {

/// The rules that span a FlowField's fields. One with no cells at all is valid, and steers nobody.
Status check_flow_field(const FlowField& field, Space space);

/// Sets the grid and the costs of a valid field, and its directions if it gives them; else they are zero.
void lay_out(const FlowField& field, Space space, FlowCells& cells);

}  // namespace veer::detail
