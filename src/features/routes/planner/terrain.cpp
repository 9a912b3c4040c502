#include "features/routes/planner/terrain.hpp"

#include <algorithm>

namespace veer::detail::planner {
namespace {

constexpr double square_width = 8;

std::pair<int, int> square_at(Point p) {
    return {static_cast<int>(floor(p.x / square_width)), static_cast<int>(floor(p.y / square_width))};
}

/// `box` is a copy, since GCC 12 takes a reference here for unread and drops the caller's stores to it.
template <class Visit>
void for_each_square(Box box, const Visit& visit) {
    const auto [left, bottom] = square_at(box.low);
    const auto [right, top] = square_at(box.high);
    for (int x = left; x <= right; ++x) {
        for (int y = bottom; y <= top; ++y) {
            visit(std::pair(x, y));
        }
    }
}

/// Calls `found(begin, end, winding)` for the runs of equal `winding_at(step)`, other than 0, that meet the
/// stretch from `low` to `high` of a line of `steps`. Runs end at multiples of `longest_segment`.
template <class WindingAt, class Found>
void for_each_run(double low, double high, int steps, const WindingAt& winding_at, const Found& found) {
    const int last = static_cast<int>(clamp(floor(high), -1, steps - 1));
    int begin = static_cast<int>(clamp(-floor(-low) - 1, 0, steps));
    while (begin <= last) {
        const int winding = winding_at(begin);
        int end = begin + 1;
        if (winding != 0) {
            while (begin % longest_segment != 0 && winding_at(begin - 1) == winding) {
                --begin;
            }
            while (end % longest_segment != 0 && winding_at(end) == winding) {
                ++end;
            }
            found(begin, end, winding);
        }
        begin = end;
    }
}

}  // namespace

Terrain::Terrain(int columns, int rows, bool enclosed)
    : columns_(columns),
      rows_(rows),
      outside_(enclosed ? 0 : 1),
      tiles_(static_cast<std::size_t>(columns) * rows, outside_) {}

void Terrain::set_tile(int column, int row, std::uint8_t cost) {
    std::uint8_t& stored = tiles_[static_cast<std::size_t>(row) * columns_ + column];
    dear_tiles_ += static_cast<std::size_t>(cost > 1) - static_cast<std::size_t>(stored > 1);
    stored = cost;
}

void Terrain::add(const Segment& segment) {
    for_each_square(segment.box(), [&](std::pair<int, int> square) { squares_[square].push_back(segment); });
}

void Terrain::remove(const Segment& segment) {
    for_each_square(segment.box(), [&](std::pair<int, int> square) {
        std::vector<Segment>& segments = squares_[square];
        *std::find(segments.begin(), segments.end(), segment) = segments.back();
        segments.pop_back();
        if (segments.empty()) squares_.erase(square);
    });
}

Box Terrain::extent() const {
    Box box;
    if (!tiles_.empty()) box = {{}, {static_cast<double>(columns_), static_cast<double>(rows_)}};
    if (is_enclosed()) return box;
    for (const auto& square : squares_) {
        const Point low{square.first.first * square_width, square.first.second * square_width};
        box.cover(Box{low, low + Point{square_width, square_width}});
    }
    return box;
}

void Terrain::list_tile_rims(const Box& box, std::vector<Segment>& out) const {
    const auto solid = [&](int column, int row) { return static_cast<int>(tile(column, row) == 0); };
    const auto spot = [](int x, int y) { return Spot{x * coarse_steps, y * coarse_steps}; };
    for (int y = static_cast<int>(max(-floor(-box.low.y), 0)); y <= min(box.high.y, rows_); ++y) {
        for_each_run(
            box.low.x, box.high.x, columns_, [&](int x) { return solid(x, y) - solid(x, y - 1); },
            [&](int begin, int end, int winding) { out.push_back({spot(begin, y), spot(end, y), winding}); });
    }
    for (int x = static_cast<int>(max(-floor(-box.low.x), 0)); x <= min(box.high.x, columns_); ++x) {
        for_each_run(
            box.low.y, box.high.y, rows_, [&](int y) { return solid(x - 1, y) - solid(x, y); },
            [&](int begin, int end, int winding) { out.push_back({spot(x, begin), spot(x, end), winding}); });
    }
}

void Terrain::list_outline_rims(const Box& box, std::vector<Segment>& out) const {
    const auto [left, bottom] = square_at(box.low);
    const auto [right, top] = square_at(box.high);
    auto square = squares_.lower_bound({left, bottom});
    while (square != squares_.end() && square->first.first <= right) {
        const auto [x, y] = square->first;
        if (y < bottom || y > top) {
            square = squares_.lower_bound({y < bottom ? x : x + 1, bottom});
            continue;
        }
        for (const Segment& segment : square->second) {
            // Only the square that holds the overlap's lowest corner reports it.
            const Box own = segment.box();
            if (own.meets(box) && square_at(box.nearest(own.low)) == square->first) out.push_back(segment);
        }
        ++square;
    }
}

void Terrain::list_walls(const Box& box, std::vector<Segment>& out) const {
    if (squares_.empty()) return list_tile_rims(box, out);
    std::vector<Segment> rims;
    list_tile_rims(box, rims);
    list_outline_rims(box, rims);
    std::vector<Segment> near;
    for (const Segment& rim : rims) {
        const Box around = rim.box().grown(2.0 / coarse_steps);
        near.clear();
        list_outline_rims(around, near);
        if (near.empty()) {
            out.push_back(rim);  // Tiles never cut each other's rims.
            continue;
        }
        list_tile_rims(around, near);
        snap_round(rim, near, out);
    }
}

std::size_t Terrain::memory_used() const {
    constexpr std::size_t map_node = 64;
    std::size_t bytes = tiles_.capacity();
    for (const auto& square : squares_) {
        bytes += map_node + square.second.capacity() * sizeof(Segment);
    }
    return bytes;
}

}  // namespace veer::detail::planner
