#pragma once

// Telling whether an edit of the solids can have made a route worse than another, or blocked it.

#include <cstdint>
#include <optional>
#include <vector>

#include "spatial/ball_tree.hpp"
#include "world/steering/order.hpp"

namespace veer::detail {

/// The part of the solids' digest that fits a field.
inline std::int64_t solids_stamp(const Simulation& simulation) {
    return static_cast<std::int64_t>(simulation.colliders.digest >> 12U);
}

/// A digest of each fixed solid, by its place. It is built afresh from the solids, so it is no part of the
/// state, and a peer that rewinds gets the same answers.
class SolidDigests {
public:
    /// Of the solids that may touch the ellipse of the waypoints; or of all, if those are many.
    std::int64_t along(const Simulation& simulation, const Waypoints& waypoints);

private:
    void build(const Simulation& simulation);
    void add(const Aabb& box, std::uint64_t digest);
    void add_blocks(const Simulation& simulation, const TileGrid& tiles);

    std::optional<std::uint64_t> built_for_;
    BallTree tree_;
    std::vector<std::uint64_t> digests_;
};

}  // namespace veer::detail
