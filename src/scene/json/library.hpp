#pragma once

// RapidJSON, in a namespace of its own, so that a host may link another release of it.

#define RAPIDJSON_NAMESPACE veer_rapidjson

#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

namespace veer::detail {
namespace rapid = veer_rapidjson;
}  // namespace veer::detail
