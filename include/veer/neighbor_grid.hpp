#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "veer/api.h"
#include "veer/result.hpp"
#include "veer/strided.hpp"
#include "veer/vec.hpp"

namespace veer {

#pragma push_macro("Status")  // Xlib defines it.
#undef Status

/// A point that a query found.
struct NearPoint {
    std::uint32_t index = 0;  ///< Its place in the positions that the grid was built from.
    float distance_squared = 0;
};

/// Finds the points near a place, in 2D or 3D. The points may lie anywhere: memory follows their number
/// alone. Queries allocate nothing and may run on several threads at once.
class VEER_API NeighborGrid {
public:
    /// A radius that sets no practical limit; also the largest that is allowed.
    static constexpr float any_distance = 1e18F;

    /// A grid with no points.
    NeighborGrid() noexcept;
    NeighborGrid(NeighborGrid&& other) noexcept;
    NeighborGrid& operator=(NeighborGrid&& other) noexcept;
    ~NeighborGrid();

    /// Replaces the points with a copy of `positions`. `typical_radius` tunes the speed of queries and never
    /// changes their results. Allocates only when there are more points than ever before.
    /// A bad argument, such as a position that is not finite, leaves the earlier points in place.
    Status build(VectorsIn positions, float typical_radius) noexcept;

    /// Counts the points closer to `center` than `radius`, and writes them to `out` by rising index.
    /// If the count is more than `out.size()`, those with the lowest indices are written.
    Result<std::size_t> within(Vec3 center, float radius, std::span<NearPoint> out) const noexcept;
    /// The same for a center in the plane.
    Result<std::size_t> within(Vec2 center, float radius, std::span<NearPoint> out) const noexcept;

    /// Fills `out` with the points nearest to `center` and closer than `radius`: nearest first, and of
    /// equally near ones the lower index first. Returns how many it wrote.
    Result<std::size_t> nearest(Vec3 center, std::span<NearPoint> out,
                                float radius = any_distance) const noexcept;
    /// The same for a center in the plane.
    Result<std::size_t> nearest(Vec2 center, std::span<NearPoint> out,
                                float radius = any_distance) const noexcept;

    /// The number of points.
    std::size_t size() const noexcept;

    /// The bytes of memory held.
    std::size_t memory_used() const noexcept;

private:
    struct Points;
    std::unique_ptr<Points> points_;
};

#pragma pop_macro("Status")

}  // namespace veer
