#pragma once

#include "features/routes/planner/clearance.hpp"

namespace veer::detail::planner {

/// The working memory of nearest_place().
struct NearestMemory {
    /// The left side of the wall from one vertex to another, or a corner if they are the same.
    using Rim = std::array<Index, 2>;

    struct Candidate {
        double distance;
        Point at;
        Rim rim;  ///< Along which it slides.

        bool operator<(const Candidate& other) const {
            return distance != other.distance ? distance > other.distance : precedes(other.at, at);
        }
    };

    struct Frontier {
        double distance;
        Index triangle;
        Index region;  ///< None if it is not known.

        bool operator<(const Frontier& other) const { return distance > other.distance; }
    };

    Sweeper sweeper;
    Buffer<Frontier, 48> frontier;     ///< A heap.
    Buffer<Candidate, 64> candidates;  ///< A heap.
    Buffer<Rim, 8> touched;
    Indices holders;
    IndexSet<1, 64> seen;
    IndexSet<1, 64> near;
    IndexSet<4, 128> tried;  ///< Pairs of rims.
};

/// The free place nearest to `target`. If `within` is given, it is one that a disc of `joined_by` can reach
/// from that triangle.
std::optional<Place> nearest_place(const Map& map, NearestMemory& memory, Point target, Radius radius,
                                   Index within = none, Radius joined_by = Radius());

/// Where a disc at `p` sets out from: there, or the nearest place with room on its side of the walls.
std::optional<Place> starting_place(const Map& map, NearestMemory& memory, Point p, Radius radius);

}  // namespace veer::detail::planner
