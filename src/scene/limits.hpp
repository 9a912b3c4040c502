#pragma once

// What a scene may not exceed, beside max_scene_bytes. docs/limits.md states each.

#include <cstddef>

namespace veer::detail {

inline constexpr std::size_t most_json_values = 8'000'000;

/// Prefabs and the copies of every scatter included.
inline constexpr std::size_t most_scene_entities = 2'000'000;

inline constexpr std::size_t longest_prefab_chain = 32;
inline constexpr std::size_t most_listed_tags = 256;

/// Of each severity. The rest are counted.
inline constexpr std::size_t most_diagnostics = 1000;

}  // namespace veer::detail
