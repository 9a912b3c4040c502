#include "veer/neighbor_grid.hpp"

#include <algorithm>

#include "capi/arrays.hpp"
#include "math/try.hpp"

namespace veer::capi {

/// A grid that remembers which axes it was built from.
struct SpacedGrid {
    NeighborGrid points;
    Space space = Space::xyz;
};

template <>
inline constexpr std::string_view object_kind<SpacedGrid> = "a neighbor grid";

template <class Io>
void link(Io& io, veer_near_point& c, NearPoint& cpp) {
    VEER_FIELD(index);
    VEER_FIELD(distance_squared);
}

namespace {

using NearPoints = std::vector<NearPoint>;

/// Calls `query` with the axes of `center` that the grid has. An empty grid takes any point.
template <class Query>
Result<std::size_t> ask_grid(const SpacedGrid& grid, Vec3 center, const Query& query) {
    if (grid.space == Space::xyz && grid.points.size() != 0) return query(center);
    return query(Vec2{center.x, grid.space == Space::xz ? center.z : center.y});
}

Result<NearPoints> points_within(const SpacedGrid& grid, Vec3 center, float radius) {
    constexpr std::size_t usual_most = 64;
    NearPoints found(usual_most);
    while (true) {
        const auto count =
            ask_grid(grid, center, [&](auto at) { return grid.points.within(at, radius, found); });
        VEER_TRY(count);
        const bool has_fitted = *count <= found.size();
        found.resize(*count);
        if (has_fitted) return found;
    }
}

Result<NearPoints> nearest_points(const SpacedGrid& grid, Vec3 center, std::uint32_t most, float radius) {
    NearPoints found(std::min<std::size_t>(most, grid.points.size()));
    const auto count =
        ask_grid(grid, center, [&](auto at) { return grid.points.nearest(at, found, radius); });
    VEER_TRY(count);
    found.resize(*count);
    return found;
}

}  // namespace
}  // namespace veer::capi

using namespace veer;
using namespace veer::capi;

veer_status veer_neighbor_grid_create(veer_neighbor_grid* out_grid) {
    return call_with([] { return adopt(SpacedGrid()); }, VEER_OUT(out_grid));
}

veer_status veer_neighbor_grid_destroy(veer_neighbor_grid grid) {
    return destroy({"grid", object_kind<SpacedGrid>, grid});
}

veer_status veer_neighbor_grid_build(veer_neighbor_grid grid, veer_space space, size_t count, size_t stride,
                                     const float* positions, size_t positions_count, float typical_radius) {
    return enter([&](Call& call) {
        auto* built = call.object<SpacedGrid>("grid", grid);
        const HostArrays arrays(call, space, count);
        const VectorsIn points = arrays.vectors({"positions"}, positions, positions_count, stride);
        if (call.ok() && call.check(built->points.build(points, typical_radius)))
            built->space = arrays.space();
    });
}

veer_status veer_neighbor_grid_within(veer_neighbor_grid grid, const veer_vec* center, float radius,
                                      const veer_near_point** out_points, size_t* out_points_count) {
    return call_with(points_within, VEER_OUT_ARRAY(out_points), VEER_IN(grid), VEER_IN(center),
                     VEER_IN(radius));
}

veer_status veer_neighbor_grid_nearest(veer_neighbor_grid grid, const veer_vec* center, uint32_t count,
                                       float radius, const veer_near_point** out_points,
                                       size_t* out_points_count) {
    return call_with(nearest_points, VEER_OUT_ARRAY(out_points), VEER_IN(grid), VEER_IN(center),
                     VEER_IN(count), VEER_IN(radius));
}
