#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "spatial/collider_set.hpp"
#include "world/catalog.hpp"

namespace veer::detail {

/// The world's solids as queries need them. index_colliders() compares the entities with what is listed here,
/// so it is never stale, and indexes again only what differs.
struct ColliderScratch {
    /// One component of one entity.
    struct Entry {
        ComponentId source = ComponentId::none;
        std::uint32_t slot = 0;
        std::uint64_t key = 0;
        Shape shape;               ///< Of a Collider.
        std::uint64_t digest = 0;  ///< Of its geometry, and the same on every platform.
        bool is_moving = false;    ///< A step may move it.

        /// Its solids' numbers among the fixed ones. Without any it is with those that move.
        std::uint32_t first = 0;
        std::uint32_t end = 0;
    };

    ColliderSet set;
    std::vector<Entry> entries;  ///< By source and slot.
    std::vector<Entry> added;
    std::vector<Entry> merged;
    std::size_t changes = 0;  ///< Of what does not move, since the fixed solids were last indexed.
    std::optional<Space> space;
    std::uint64_t digest = 0;  ///< Of all that does not move.
    float top_speed = 0;       ///< Of the fastest collider.
    bool is_current = false;   ///< Cleared by whatever may have changed a solid.
};

}  // namespace veer::detail
