#pragma once

// What a scene may not exceed, beside max_scene_bytes. docs/limits.md states each.

#include <cstddef>

namespace veer::detail {

inline constexpr std::size_t most_json_values = 8'000'000;

/// Prefabs, the copies of every scatter, and what waves and the timeline spawn included.
inline constexpr std::size_t most_scene_entities = 2'000'000;
inline constexpr std::size_t most_object_keys = most_scene_entities;

/// The components, tags, list items and map cells of all those entities.
inline constexpr std::size_t most_scene_items = 1U << 24U;

inline constexpr std::size_t longest_prefab_chain = 32;
inline constexpr std::size_t most_listed_tags = 256;

/// Of each severity. The rest are counted.
inline constexpr std::size_t most_diagnostics = 1000;

/// At this many errors, reading stops.
inline constexpr std::size_t most_counted_errors = 10'000;

}  // namespace veer::detail
