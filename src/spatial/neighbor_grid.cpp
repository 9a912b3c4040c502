#include "veer/neighbor_grid.hpp"

#include <algorithm>

#include "spatial/nearest.hpp"
#include "spatial/views.hpp"
#include "veer/float_guard.hpp"

namespace veer {
namespace detail {
namespace {

template <Vector V>
Status check_query(const Grid* grid, V center, float radius) {
    VEER_TRY(check_finite("center", center));
    VEER_TRY(check_non_negative("radius", radius));
    if (radius != 0) VEER_TRY(check_in_range("radius", radius, Grid::min_radius, Grid::max_radius));
    if (grid == nullptr || grid->dimensions() == V::dimensions) return {};
    return Error(ErrorCode::invalid_argument, {"center"},
                 {"must be ", NumberText(grid->dimensions()), "D, as the grid's points are"});
}

/// Keeps the points with the lowest indices in `out`, and counts all.
class LowestIndices {
public:
    explicit LowestIndices(std::span<NearPoint> out) : out_(out) {}

    void add(NearPoint point) {
        const std::size_t place = count_++;
        if (place < out_.size()) out_[place] = point;
        if (place < out_.size() || out_.empty()) return;

        if (place == out_.size()) std::make_heap(out_.begin(), out_.end(), by_index);
        if (point.index > out_.front().index) return;
        std::pop_heap(out_.begin(), out_.end(), by_index);
        out_.back() = point;
        std::push_heap(out_.begin(), out_.end(), by_index);
    }

    std::size_t finish() {
        std::sort(out_.begin(), out_.begin() + std::min(count_, out_.size()), by_index);
        return count_;
    }

private:
    static constexpr auto by_index = [](NearPoint a, NearPoint b) { return a.index < b.index; };

    std::span<NearPoint> out_;
    std::size_t count_ = 0;
};

template <Vector V>
Result<std::size_t> find_within(const Grid* grid, V center, float radius, std::span<NearPoint> out) {
    const FloatGuard guard;
    VEER_TRY(check_query(grid, center, radius));
    if (grid == nullptr) return std::size_t{0};

    const auto point = vector_cast<Vec3>(center);
    LowestIndices found(out);
    grid->for_each_range(grid->grown(box_at(point), radius), [&](SlotRange slots) {
        for (std::uint32_t slot = slots.begin; slot < slots.end; ++slot) {
            const float distance_squared = squared_length(grid->position(slot) - point);
            if (distance_squared < radius * radius) found.add({grid->indices()[slot], distance_squared});
        }
        return true;
    });
    return found.finish();
}

template <Vector V>
Result<std::size_t> find_nearest(const Grid* grid, V center, float radius, std::span<NearPoint> out) {
    const FloatGuard guard;
    VEER_TRY(check_query(grid, center, radius));
    if (grid == nullptr) return std::size_t{0};

    const AnyPoint filter;
    const std::size_t count = NearestSearch(*grid, vector_cast<Vec3>(center), filter, out).run(radius);
    for (NearPoint& found : out.first(count)) {
        found.index = grid->indices()[found.index];
    }
    return count;
}

Status check_points(VectorsIn positions, float typical_radius) {
    VEER_TRY(check_view("positions", positions, positions));
    VEER_TRY(check_in_range("typical_radius", typical_radius, Grid::min_radius, Grid::max_radius));
    for (std::size_t i = 0; i < positions.count; ++i) {
        if (is_finite(vector_at(positions, i))) continue;
        return Error(ErrorCode::invalid_argument, {"positions[", NumberText(i), "]"}, {"must be finite"});
    }
    return {};
}

}  // namespace
}  // namespace detail

struct NeighborGrid::Points {
    detail::Grid grid;

    /// Null if there are no points.
    static const detail::Grid* grid_of(const std::unique_ptr<Points>& points) {
        return points && points->grid.size() > 0 ? &points->grid : nullptr;
    }
};

NeighborGrid::NeighborGrid() noexcept = default;
NeighborGrid::NeighborGrid(NeighborGrid&& other) noexcept = default;
NeighborGrid& NeighborGrid::operator=(NeighborGrid&& other) noexcept = default;
NeighborGrid::~NeighborGrid() = default;

Status NeighborGrid::build(VectorsIn positions, float typical_radius) noexcept {
    const FloatGuard guard;
    VEER_TRY(detail::check_points(positions, typical_radius));
    if (!points_) points_.reset(new (std::nothrow) Points);
    if (!points_) return Error(ErrorCode::out_of_memory, "positions", "no memory for the neighbor grid");

    const auto run_the_one_task = [](std::size_t /*tasks*/, auto work) { work(0); };
    return points_->grid.build({.positions = positions, .row_width = typical_radius}, 1, run_the_one_task);
}

Result<std::size_t> NeighborGrid::within(Vec3 center, float radius, std::span<NearPoint> out) const noexcept {
    return detail::find_within(Points::grid_of(points_), center, radius, out);
}

Result<std::size_t> NeighborGrid::within(Vec2 center, float radius, std::span<NearPoint> out) const noexcept {
    return detail::find_within(Points::grid_of(points_), center, radius, out);
}

Result<std::size_t> NeighborGrid::nearest(Vec3 center, std::span<NearPoint> out,
                                          float radius) const noexcept {
    return detail::find_nearest(Points::grid_of(points_), center, radius, out);
}

Result<std::size_t> NeighborGrid::nearest(Vec2 center, std::span<NearPoint> out,
                                          float radius) const noexcept {
    return detail::find_nearest(Points::grid_of(points_), center, radius, out);
}

std::size_t NeighborGrid::size() const noexcept {
    return points_ ? points_->grid.size() : 0;
}

std::size_t NeighborGrid::memory_used() const noexcept {
    return points_ ? sizeof(Points) + points_->grid.memory_used() : 0;
}

}  // namespace veer
