#pragma once

// What a RouteMap should answer, by brute force and with none of its code.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include "veer/route_map.hpp"

namespace veer::test {

inline constexpr double endless = std::numeric_limits<double>::infinity();

inline Vec2d precise(Vec2 p) {
    return {p.x, p.y};
}

inline double apart(Vec2d a, Vec2d b) {
    return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/// Positive if `p` is left of the line from `a` to `b`.
inline double turn(Vec2d a, Vec2d b, Vec2d p) {
    return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
}

inline double gap_to_segment(Vec2d a, Vec2d b, Vec2d p) {
    const double x = b.x - a.x;
    const double y = b.y - a.y;
    const double along = (p.x - a.x) * x + (p.y - a.y) * y;
    const double share = along <= 0 ? 0 : along >= x * x + y * y ? 1 : along / (x * x + y * y);
    return apart({a.x + x * share, a.y + y * share}, p);
}

/// All within `radius` of a point, a segment or a convex polygon that runs anticlockwise.
struct ConvexSolid {
    std::vector<Vec2> points;
    float radius = 0;

    /// Whether the segment has a part more than `depth` inside the polygon.
    bool is_pierced(Vec2d from, Vec2d to, double depth) const {
        if (points.size() < 3) return false;
        double first = 0;
        double last = 1;
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Vec2d a = precise(points[i]);
            const Vec2d b = precise(points[(i + 1) % points.size()]);
            const double start = turn(a, b, from) - depth * apart(a, b);
            const double end = turn(a, b, to) - depth * apart(a, b);
            if (start <= 0 && end <= 0) return false;
            if (start < 0) first = std::max(first, start / (start - end));
            if (end < 0) last = std::min(last, start / (start - end));
        }
        return first < last;
    }

    /// A negative `room` lets the segment graze by that much.
    bool blocks(Vec2d from, Vec2d to, double room) const {
        const double reach = room + radius;
        if (is_pierced(from, to, std::max(-reach, 0.0))) return true;
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Vec2d a = precise(points[i]);
            const Vec2d b = precise(points[(i + 1) % points.size()]);
            const double gap = std::min(std::min(gap_to_segment(a, b, from), gap_to_segment(a, b, to)),
                                        std::min(gap_to_segment(from, to, a), gap_to_segment(from, to, b)));
            const bool crosses =
                turn(a, b, from) * turn(a, b, to) < 0 && turn(from, to, a) * turn(from, to, b) < 0;
            if ((crosses ? -gap : gap) < reach && (reach > 0 || points.size() < 3)) return true;
        }
        return false;
    }
};

/// The contents of a map whose cells have size 1.
class RouteTruth {
public:
    RouteTruth(const CellGrid& grid, const std::vector<std::uint8_t>& tiles, bool enclosed,
               const std::vector<ConvexSolid>& solids) {
        for (const ConvexSolid& solid : solids) {
            add(solid);
        }
        const auto width = static_cast<float>(grid.columns);
        const auto height = static_cast<float>(grid.rows);
        for (std::uint32_t cell = 0; cell < tiles.size(); ++cell) {
            const std::uint32_t row = cell / grid.columns;
            const Vec2 low{static_cast<float>(cell % grid.columns), static_cast<float>(row)};
            if (tiles[cell] == 0) add_box(low, low + Vec2{1, 1});
        }
        if (!enclosed) return;
        add_box({-99, -99}, {width + 99, 0});
        add_box({-99, height}, {width + 99, height + 99});
        add_box({-99, -99}, {0, height + 99});
        add_box({width, -99}, {width + 99, height + 99});
    }

    /// Whether the segment keeps `room` from every solid.
    bool is_clear(Vec2d from, Vec2d to, double room) const {
        const double reach = std::max(room, 0.0);
        const Vec2d low{std::min(from.x, to.x) - reach, std::min(from.y, to.y) - reach};
        const Vec2d high{std::max(from.x, to.x) + reach, std::max(from.y, to.y) + reach};
        for (const Boxed& each : solids_) {
            if (each.low.x > high.x || each.low.y > high.y || each.high.x < low.x || each.high.y < low.y)
                continue;
            if (each.solid.blocks(from, to, room)) return false;
        }
        return true;
    }

    /// For each target, the length of a way that keeps `room`, or `endless`. It is Dijkstra's algorithm on
    /// the visibility graph of twelve points round every corner, so it may be a little long and miss a tight
    /// gap.
    std::vector<double> lengths(Vec2 from, const std::vector<Vec2>& targets, double room) const {
        std::vector<Vec2d> nodes(targets.size());
        std::transform(targets.begin(), targets.end(), nodes.begin(), precise);
        for (const Boxed& each : solids_) {
            for (std::size_t i = 0; i < each.solid.points.size() * 12; ++i) {
                const double angle = (static_cast<double>(i % 12) + 0.5) * 0.5235987755982988;
                const Vec2d node =
                    precise(each.solid.points[i / 12]) +
                    Vec2d{std::cos(angle), std::sin(angle)} * ((room + each.solid.radius) * 1.036);
                if (is_clear(node, node, room)) nodes.push_back(node);
            }
        }
        nodes.push_back(precise(from));
        std::vector<double> best(nodes.size(), endless);
        std::vector<char> is_done(nodes.size());
        best.back() = 0;
        for (std::size_t node = nodes.size() - 1; node < nodes.size();) {
            is_done[node] = 1;
            std::size_t nearest = nodes.size();
            for (std::size_t other = 0; other < nodes.size(); ++other) {
                if (is_done[other] != 0) continue;
                const double length = best[node] + apart(nodes[node], nodes[other]);
                if (length < best[other] && is_clear(nodes[node], nodes[other], room)) best[other] = length;
                if (best[other] < (nearest < nodes.size() ? best[nearest] : endless)) nearest = other;
            }
            node = nearest;
        }
        best.resize(targets.size());
        return best;
    }

private:
    struct Boxed {
        ConvexSolid solid;
        Vec2d low{endless, endless};
        Vec2d high{-endless, -endless};
    };

    void add(const ConvexSolid& solid) {
        Boxed& boxed = solids_.emplace_back(Boxed{solid});
        for (const Vec2 p : solid.points) {
            boxed.low = {std::min<double>(boxed.low.x, p.x - solid.radius),
                         std::min<double>(boxed.low.y, p.y - solid.radius)};
            boxed.high = {std::max<double>(boxed.high.x, p.x + solid.radius),
                          std::max<double>(boxed.high.y, p.y + solid.radius)};
        }
    }

    void add_box(Vec2 low, Vec2 high) { add({{low, {high.x, low.y}, high, {low.x, high.y}}}); }

    std::vector<Boxed> solids_;
};

}  // namespace veer::test
