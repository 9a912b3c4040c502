#pragma once

// What is solid: no agent or ball moves through it, casts hit it and routes go round it. See docs/solids.md.

#include <string_view>

#include "veer/list.hpp"
#include "veer/vec.hpp"

namespace veer {

/// Makes the entity's shape solid.
struct Collider {
    static constexpr std::string_view type_name = "Collider";
    bool enabled = true;
};

/// A run of walls with no thickness, in a plane.
struct Wall {
    static constexpr std::string_view type_name = "Wall";
    List<Vec3> points;   ///< In world coordinates, whatever the entity's position.
    bool solid = false;  ///< Closes it into a polygon. An agent that starts inside walks out.
    bool enabled = true;
};

/// A grid of squares in a plane. Change a part of it with Command::set_tiles().
struct TileMap {
    static constexpr std::string_view type_name = "TileMap";
    Vec3 origin;  ///< The corner with the lowest coordinates.
    float cell_size = 1;
    /// A line a row, as seen in a picture: the last line is at `origin`. '#' is solid, '.' is open, and a
    /// digit from 1 to 9 is a cost that routes heed.
    List<char> map;
    bool enabled = true;
};

}  // namespace veer
