#include "features/routes/planner/cost_search.hpp"

#include <algorithm>

namespace veer::detail::planner {
namespace {

/// A search that would have more nodes takes every second cell, or fourth, and so on.
constexpr double most_nodes = 1 << 21;

/// The mean of the tiles' costs less 1, along the segment (Amanatides and Woo, 1987).
double mean_surcharge(const Terrain& terrain, Point from, Point to) {
    const Point step = to - from;
    double done = 0;
    double end = 1;
    for (int axis = 0; axis < 2; ++axis) {
        if (component(step, axis) == 0) continue;
        const double low = -component(from, axis) / component(step, axis);
        const double high = ((axis == 0 ? terrain.columns() : terrain.rows()) - component(from, axis)) /
                            component(step, axis);
        done = max(done, min(low, high));
        end = min(end, max(low, high));
    }
    if (done >= end) return 0;
    const Point first = from + step * done;
    auto column = static_cast<int>(floor(first.x));
    auto row = static_cast<int>(floor(first.y));
    const auto leaves = [](int cell, double start, double by) {
        return by == 0 ? 2 : (cell + static_cast<int>(by > 0) - start) / by;
    };
    double sum = 0;
    while (done < end) {
        const double across = leaves(column, from.x, step.x);
        const double up = leaves(row, from.y, step.y);
        const double until = clamp(min(across, up), done, end);
        sum += (max(int{terrain.tile(column, row)}, 1) - 1) * (until - done);
        done = until;
        if (across <= up) column += step.x > 0 ? 1 : -1;
        if (up <= across) row += step.y > 0 ? 1 : -1;
    }
    return sum;
}

/// The length of the best way along eight directions.
double octile(Point offset) {
    return largest_component(offset) + 0.41421356 * min(abs(offset.x), abs(offset.y));
}

}  // namespace

double Ground::cost(Point from, Point to) const {
    const double whole = span_of(from, to);
    if (whole == 0) return 0;
    const double tiles = terrain->has_costs() ? whole * (1 + mean_surcharge(*terrain, from, to)) : whole;
    return tiles + disc_cost(from, to, whole);
}

double Ground::step_cost(Point from, Point to) const {
    const auto at = [&](Point p) {
        return max(int{terrain->tile(static_cast<int>(p.x - 0.5), static_cast<int>(p.y - 0.5))}, 1);
    };
    const double whole = from.x == to.x || from.y == to.y ? 1 : 1.4142135623730951;
    return whole * 0.5 * (at(from) + at(to)) + disc_cost(from, to, whole);
}

double Ground::disc_cost(Point from, Point to, double whole) const {
    double sum = 0;
    for (const Disc& disc : discs) {
        if (largest_component(disc.center - from) > disc.radius + whole) continue;
        const double aside = detail::cross(to - from, disc.center - from) / whole;
        if (abs(aside) >= disc.radius) continue;
        const double middle = dot(to - from, disc.center - from) / whole;
        const double half = sqrt(disc.radius * disc.radius - aside * aside);
        sum += disc.extra * max(min(middle + half, whole) - max(middle - half, 0), 0);
    }
    return sum;
}

bool CostSearch::spread(const Map& map, const Ground& ground, const Place& source,
                        std::span<const Point> goals, double most, Radius radius, Work& work) {
    map_ = &map;
    ground_ = &ground;
    source_ = source;
    radius_ = radius;
    goals_ = {};
    for (const Point goal : goals) {
        goals_.add(goal);
    }
    lay_out(most, radius);
    open_.clear();
    for (int corner = 0; corner < 4; ++corner) {
        relax(none, source, 0, node_at(source.at, corner % 2, corner / 2));
    }
    // Eight directions make a way up to 8.3% longer than it will be.
    const double highest_key = most * 1.083 + 4 * pitch_;
    for (std::size_t found = 0; !open_.empty() && open_[0].key <= highest_key;) {
        std::pop_heap(open_.begin(), open_.end());
        const auto [key, node] = open_.back();
        open_.pop_back();
        if (is_closed(node)) continue;
        if (work.is_spent()) return false;
        ++work.done;
        nodes_.to_write(node).is_closed = true;
        while (found < goals.size() && last_node(goals[found]).cost <= key) {
            ++found;
        }
        if (found == goals.size()) break;
        const Place from{center(node), nodes_[node].triangle};
        const int column = nodes_.column(node);
        const int row = nodes_.row(node);
        for (int y = max(row - 1, 0); y <= min(row + 1, rows_ - 1); ++y) {
            for (int x = max(column - 1, 0); x <= min(column + 1, columns_ - 1); ++x) {
                relax(node, from, nodes_[node].cost, nodes_.cell(x, y));
            }
        }
    }
    return true;
}

/// Covers all that a way of cost `most` could touch with nodes.
void CostSearch::lay_out(double most, Radius radius) {
    const Terrain& terrain = *ground_->terrain;
    Box box = goals_;
    box.add(source_.at);
    // Beyond all solids and costs there is nothing to go round.
    Box bounds = terrain.extent();
    if (!terrain.is_enclosed()) {
        bounds.cover(box);
        for (const Ground::Disc& disc : ground_->discs) {
            bounds.cover(Box::of(disc.center, disc.center).grown(disc.radius));
        }
        bounds = bounds.grown(radius.cells() + 2);
        const Box reach = Box{{}, {}}.grown(map_reach);
        bounds = {reach.nearest(bounds.low), reach.nearest(bounds.high)};
    }
    box = box.grown(most / 2 + 2);
    box = {bounds.nearest(box.low), bounds.nearest(box.high)};
    corner_ = {floor(box.low.x), floor(box.low.y)};
    const Point size = box.high - corner_;
    // Without costly tiles to tell apart, nodes need be no closer than the disc is wide.
    const double enough = terrain.has_costs() ? 0 : radius.cells();
    for (pitch_ = 1; pitch_ < enough || (size.x / pitch_ + 1) * (size.y / pitch_ + 1) > most_nodes;) {
        pitch_ *= 2;
    }
    columns_ = static_cast<int>(size.x / pitch_) + 1;
    rows_ = static_cast<int>(size.y / pitch_) + 1;
    nodes_.reset(columns_, rows_);
}

Point CostSearch::center(Index node) const {
    return corner_ + Point{nodes_.column(node) * pitch_ + 0.5, nodes_.row(node) * pitch_ + 0.5};
}

/// One of the four nodes around `p`.
Index CostSearch::node_at(Point p, int right, int up) const {
    const auto line = [&](double x, int more, int count) {
        return static_cast<int>(clamp(floor((x - 0.5) / pitch_) + more, 0, count - 1));
    };
    return nodes_.cell(line(p.x - corner_.x, right, columns_), line(p.y - corner_.y, up, rows_));
}

/// The triangle in which a straight line ends, or none if it crosses a wall or too narrow an edge. A line
/// through a vertex passes it on the left.
Index CostSearch::cross(const Place& from, Point to) const {
    const Triangulation& triangles = map_->triangles();
    for (Index triangle = from.triangle;;) {
        Index exit = none;
        bool is_inside = true;
        for (Index edge = triangle * 3; edge < triangle * 3 + 3; ++edge) {
            if (side_of(triangles.from(edge), triangles.to(edge), to) >= 0) continue;
            is_inside = false;
            if (side_of(from.at, to, triangles.from(edge)) <= 0 &&
                side_of(from.at, to, triangles.to(edge)) > 0)
                exit = edge;
        }
        if (is_inside) return triangle;
        if (exit == none) {
            // The line grazes the first triangle, which lies on its right.
            for (Index edge = triangle * 3; edge < triangle * 3 + 3; ++edge) {
                if (side_of(triangles.from(edge), triangles.to(edge), to) < 0 &&
                    side_of(from.at, to, triangles.to(edge)) == 0 &&
                    side_of(from.at, to, triangles.from(edge)) < 0)
                    exit = edge;
            }
        }
        if (exit == none || !triangles.is_open(exit) || triangles.squared_width(exit) < radius_.width())
            return none;
        triangle = triangle_of(triangles.twin(exit));
    }
}

/// What a cell costs more because the disc does not fit at its center, and may be pushed onto a dearer one.
double CostSearch::crowding(const Place& place) {
    const Terrain& terrain = *ground_->terrain;
    if (radius_.is_point() || !terrain.has_costs()) return 0;
    const auto column = static_cast<int>(place.at.x - 0.5);
    const auto row = static_cast<int>(place.at.y - 0.5);
    const int own = max(int{terrain.tile(column, row)}, 1);
    int dearest = own;
    for (int cell = 0; cell < 9; ++cell) {
        dearest = max(dearest, int{terrain.tile(column + cell % 3 - 1, row + cell / 3 - 1)});
    }
    if (dearest == own) return 0;
    return sweeper_.is_clear(map_->triangles(), place.triangle, place.at, place.at, radius_.cells() - overlap)
               ? 0
               : dearest - own;
}

void CostSearch::relax(Index parent, const Place& from, double cost, Index node) {
    if (is_closed(node)) return;
    const Point to = center(node);
    const double known = nodes_[node].cost;
    if (cost + octile(to - from.at) * 0.999 >= known) return;
    const bool is_step = parent != none && pitch_ == 1;
    auto whole =
        static_cast<float>(cost + (is_step ? ground_->step_cost(from.at, to) : ground_->cost(from.at, to)));
    if (whole >= known) return;
    const Index triangle = cross(from, to);
    if (triangle == none) return;
    whole += static_cast<float>(crowding({to, triangle}));
    if (whole >= known) return;
    nodes_.to_write(node) = {whole, parent, triangle};
    open_.push_back({static_cast<float>(whole + 1.001 * octile(goals_.nearest(to) - to)), node});
    std::push_heap(open_.begin(), open_.end());
}

/// The closed node from which `goal` is cheapest to get to, or none.
CostSearch::Arrival CostSearch::last_node(Point goal) const {
    Arrival best;
    for (int corner = 0; corner < 4; ++corner) {
        const Index node = node_at(goal, corner % 2, corner / 2);
        if (!is_closed(node) || cross({center(node), nodes_[node].triangle}, goal) == none) continue;
        const double cost = nodes_[node].cost + ground_->cost(center(node), goal);
        if (cost < best.cost) best = {node, cost};
    }
    return best;
}

bool CostSearch::trace(Point goal, std::vector<Point>& bends) const {
    bends.clear();
    Index node = last_node(goal).node;
    if (node == none) return false;
    bends.push_back(center(node));
    // A straight line replaces the steps from the last bend for as long as it is free and no dearer.
    for (Index bend = node; nodes_[node].parent != none; node = nodes_[node].parent) {
        const Index after = nodes_[node].parent;
        const double stepped = double{nodes_[bend].cost} - nodes_[after].cost + 1e-5 * nodes_[bend].cost;
        if (ground_->cost(center(bend), center(after)) <= stepped &&
            cross({center(bend), nodes_[bend].triangle}, center(after)) != none)
            continue;
        bend = node;
        bends.push_back(center(bend));
    }
    bends.push_back(center(node));
    return true;
}

}  // namespace veer::detail::planner
