#pragma once

// A Value of any shape as bytes, for a field that no table can describe.

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "veer/result.hpp"
#include "veer/value.hpp"

namespace veer::detail {

/// Members are put in the order of their keys, so that every language gives the same bytes.
Result<std::vector<std::byte>> encode_tree(const Value& tree, std::string_view place);

/// No bytes are an empty list.
Result<Value> decode_tree(std::span<const std::byte> bytes, std::string_view place);

}  // namespace veer::detail
