// Fast marching: Sethian, "A Fast Marching Level Set Method for Monotonically Advancing Fronts" (1996).
// Unlike a search over eight neighbors it gives directions at any angle.

#include <algorithm>

#include "features/routes/flow_field.hpp"

namespace veer::detail {
namespace {

constexpr double never = infinity<double>;

/// When a front reaches a cell, given when it reached the earlier neighbor on each axis.
double arrival_time(double across, double along, double cost) {
    const double lead = abs(across - along);
    if (!(lead < cost)) return min(across, along) + cost;
    return (across + along + sqrt(2 * cost * cost - lead * lead)) / 2;
}

/// The slope from `time` down to the earlier of two neighbors: negative toward the first.
double descent(double time, double first, double second) {
    if (min(first, second) >= time) return 0;
    return first <= second ? first - time : time - second;
}

}  // namespace

FlowBuilder::Around FlowBuilder::around(std::uint32_t cell) const {
    const std::uint32_t column = cell % grid_.columns;
    return {.left = column > 0 ? times_[cell - 1] : never,
            .right = column + 1 < grid_.columns ? times_[cell + 1] : never,
            .below = cell >= grid_.columns ? times_[cell - grid_.columns] : never,
            .above = cell + grid_.columns < times_.size() ? times_[cell + grid_.columns] : never};
}

/// Spreads `front_` over the cells that have no time yet and whose cost is not 0.
template <class CostOf>
void FlowBuilder::march(const CostOf& cost_of) {
    const auto is_later = [](const Arrival& a, const Arrival& b) {
        return a.time != b.time ? a.time > b.time : a.cell > b.cell;
    };
    const auto reach = [&](std::uint32_t cell) {
        if (times_[cell] != never || cost_of(cell) == 0) return;
        const Around near = around(cell);
        const double time =
            arrival_time(min(near.left, near.right), min(near.below, near.above), cost_of(cell));
        front_.push_back({time, cell});
        std::push_heap(front_.begin(), front_.end(), is_later);
    };

    std::make_heap(front_.begin(), front_.end(), is_later);
    while (!front_.empty()) {
        std::pop_heap(front_.begin(), front_.end(), is_later);
        const auto [time, cell] = front_.back();
        front_.pop_back();
        if (times_[cell] != never) continue;
        times_[cell] = time;
        const std::uint32_t column = cell % grid_.columns;
        if (column > 0) reach(cell - 1);
        if (column + 1 < grid_.columns) reach(cell + 1);
        if (cell >= grid_.columns) reach(cell - grid_.columns);
        if (cell + grid_.columns < times_.size()) reach(cell + grid_.columns);
    }
}

Vec2 FlowBuilder::downhill(std::uint32_t cell) const {
    const Around near = around(cell);
    Vec2d slope{descent(times_[cell], near.left, near.right), descent(times_[cell], near.below, near.above)};
    if (slope.x != 0 && slope.y != 0) {
        // Between two ways round a corner lies the wall itself: it takes the steeper.
        const std::uint32_t beside = slope.x < 0 ? cell - 1 : cell + 1;
        const std::uint32_t diagonal = slope.y < 0 ? beside - grid_.columns : beside + grid_.columns;
        if (times_[diagonal] == never) (abs(slope.x) < abs(slope.y) ? slope.x : slope.y) = 0;
    }
    return vector_cast<Vec2>(unit(slope));
}

/// A thin wall points to neither side, or it would pull agents through from the other.
Vec2 FlowBuilder::out_of_wall(std::uint32_t cell) const {
    const Around near = around(cell);
    const auto depth = [&](double time) { return min(time, times_[cell]); };
    return vector_cast<Vec2>(
        unit(Vec2d{depth(near.left) - depth(near.right), depth(near.below) - depth(near.above)}));
}

FlowReport FlowBuilder::build(const CellGrid& grid, std::span<const float> costs,
                              std::span<const std::uint32_t> goal_cells, std::span<Vec2> directions,
                              std::span<float> times) {
    grid_ = grid;
    const std::uint32_t count = grid.columns * grid.rows;
    times_.assign(count, never);
    for (const std::uint32_t cell : goal_cells) {
        front_.push_back({0, cell});
    }
    march([&](std::uint32_t cell) { return double{costs[cell]}; });

    FlowReport report;
    for (std::uint32_t cell = 0; cell < count; ++cell) {
        directions[cell] = times_[cell] == never ? Vec2{} : downhill(cell);
        if (times_[cell] == never && costs[cell] != 0) ++report.unreachable_cells;
        if (!times.empty())
            times[cell] =
                times_[cell] == never ? infinity<float> : static_cast<float>(min(times_[cell], 1e20));
    }

    // A second front goes into the walls, from the cells beside them, to lead out whoever is pushed in.
    for (std::uint32_t cell = 0; cell < count; ++cell) {
        times_[cell] = times_[cell] == never && costs[cell] == 0 ? never : 0;
    }
    for (std::uint32_t cell = 0; cell < count; ++cell) {
        if (times_[cell] == 0) continue;
        const Around near = around(cell);
        if (min(min(near.left, near.right), min(near.below, near.above)) == 0) front_.push_back({1, cell});
    }
    march([](std::uint32_t /*cell*/) { return 1.0; });
    for (std::uint32_t cell = 0; cell < count; ++cell) {
        if (times_[cell] != 0 && times_[cell] != never) directions[cell] = out_of_wall(cell);
    }
    return report;
}

void FlowBuilder::lead_out_of_tight_cells(std::span<const float> costs, std::uint32_t width,
                                          std::span<Vec2> directions, std::span<float> times) {
    // `front_` is a queue here, whose times count steps. `times_` holds the cell that each is led to.
    for (std::uint32_t cell = 0; cell < times.size(); ++cell) {
        times_[cell] = cell;
        if (is_finite(times[cell])) front_.push_back({0, cell});
    }
    for (std::size_t next = 0; next < front_.size(); ++next) {
        const Arrival from = front_[next];
        const auto reach = [&](std::uint32_t cell, Vec2 back) {
            if (is_finite(times[cell]) || costs[cell] == 0) return;
            times_[cell] = times_[from.cell];
            const Vec2 onward =
                from.time < width ? directions[static_cast<std::size_t>(times_[cell])] : Vec2{};
            directions[cell] = dot(back, onward) < 0 ? back : unit(back + onward * 2.0F);
            times[cell] = times[from.cell] + 1;
            front_.push_back({from.time + 1, cell});
        };
        const std::uint32_t column = from.cell % grid_.columns;
        if (column > 0) reach(from.cell - 1, {1, 0});
        if (column + 1 < grid_.columns) reach(from.cell + 1, {-1, 0});
        if (from.cell >= grid_.columns) reach(from.cell - grid_.columns, {0, 1});
        if (from.cell + grid_.columns < times.size()) reach(from.cell + grid_.columns, {0, -1});
    }
    front_.clear();
}

namespace {

/// The cell of `center`, which is in cells, or if that is a wall the nearest open one.
std::uint32_t open_cell_at(const CellGrid& grid, std::span<const float> costs, Vec2d center) {
    std::uint32_t best = cell_at(grid, center);
    if (costs[best] != 0) return best;
    double least = infinity<double>;
    for (std::uint32_t cell = 0; cell < costs.size(); ++cell) {
        const std::uint32_t row = cell / grid.columns;
        const double gap = squared_length(center - Vec2d{cell % grid.columns + 0.5, row + 0.5});
        if (costs[cell] == 0 || gap >= least) continue;
        least = gap;
        best = cell;
    }
    return best;
}

}  // namespace

void list_goal_cells(const CellGrid& grid, std::span<const float> costs, Vec2 goal, double radius,
                     std::vector<std::uint32_t>& cells) {
    const Vec2d center = in_cells(grid, goal);
    cells.push_back(open_cell_at(grid, costs, center));
    const double reach = radius / grid.cell_size;
    const std::uint32_t first = cell_at(grid, center - Vec2d{reach, reach});
    const std::uint32_t last = cell_at(grid, center + Vec2d{reach, reach});
    for (std::uint32_t row = first / grid.columns; row <= last / grid.columns; ++row) {
        for (std::uint32_t column = first % grid.columns; column <= last % grid.columns; ++column) {
            const std::uint32_t cell = row * grid.columns + column;
            if (costs[cell] != 0 && distance(center, Vec2d{column + 0.5, row + 0.5}) < reach) {
                cells.push_back(cell);
            }
        }
    }
}

}  // namespace veer::detail
