// The nearest place where a disc fits touches one wall or corner, or two. A flood of the mesh finds the walls
// and corners by rising distance. The disc is set against each where it is nearest, and slides along it past
// whatever is in the way.

#include <algorithm>
#include <array>
#include <queue>
#include <set>

#include "features/routes/planner/clearance.hpp"

namespace veer::detail::planner {
namespace {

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

class NearestSearch {
public:
    NearestSearch(const Map& map, Point target, Radius radius, Index within, Radius joined_by)
        : map_(map),
          triangles_(map.triangles()),
          target_(target),
          radius_(radius),
          joined_by_(joined_by),
          // A point is set off the wall by enough to stay off it as a float.
          offset_(radius.is_point() ? 8 * overlap : radius.cells()),
          region_(within == none ? none : map.region(within, joined_by)),
          is_seen_(triangles_.triangle_slots()),
          is_near_(is_seen_.size()) {}

    std::optional<Place> run() {
        const Index first = triangles_.locate(target_);
        is_seen_[first] = true;
        frontier_.push({0, first, none});
        for (;;) {
            // All triangles that could hold a nearer place come first, so their order does not matter.
            while (!frontier_.empty() &&
                   (candidates_.empty() || frontier_.top().distance <= candidates_.top().distance)) {
                flood_step();
            }
            if (candidates_.empty()) return {};
            const Point at = candidates_.top().at;
            std::vector<Rim> touched;
            for (; !candidates_.empty() && candidates_.top().at == at; candidates_.pop()) {
                touched.push_back(candidates_.top().rim);
            }
            if (const auto place = attempt(at, touched)) return place;
        }
    }

private:
    /// Takes all of the nearest triangles at once.
    void flood_step() {
        const double distance = frontier_.top().distance;
        while (!frontier_.empty() && frontier_.top().distance == distance) {
            Frontier step = frontier_.top();
            frontier_.pop();
            const bool is_free = map_.mesh.is_free(step.triangle);
            if (is_free && region_ != none && step.region == none)
                step.region = map_.region(step.triangle, joined_by_);
            if (is_free && step.region == region_) add_rims(step.triangle);
            for (Index edge = step.triangle * 3; edge < step.triangle * 3 + 3; ++edge) {
                const Index twin = triangles_.twin(edge);
                if (twin == none || is_seen_[triangle_of(twin)]) continue;
                is_seen_[triangle_of(twin)] = true;
                const bool is_joined =
                    triangles_.is_open(edge) && triangles_.squared_width(edge) >= joined_by_.width();
                frontier_.push({max(distance, distance_to(triangle_of(twin))), triangle_of(twin),
                                is_joined ? step.region : none});
            }
        }
    }

    double distance_to(Index triangle) const {
        double least = infinity<double>;
        for (Index edge = triangle * 3; edge < triangle * 3 + 3; ++edge) {
            least = min(least, squared_gap(triangles_.from(edge), triangles_.to(edge), target_));
        }
        return sqrt(least);
    }

    /// Sets the disc against all that it could touch with its centre in the triangle.
    void add_rims(Index triangle) {
        const Index first = triangle * 3;
        // No point of a triangle is further from its nearest corner than the longest edge over the root of 3.
        const double longest = max(triangles_.squared_width(first), max(triangles_.squared_width(first + 1),
                                                                        triangles_.squared_width(first + 2)));
        if (longest * 4 < radius_.width() * 2.9) return;
        const auto is_near = [&](Index edge) {
            const auto nears = [&](Index side) {
                return comes_within(edge, {triangles_.origin(side), triangles_.end(side)}, offset_);
            };
            return nears(first) || nears(first + 1) || nears(first + 2);
        };
        for_each_rim(triangle, is_near, [&](Rim rim) { slide(rim, rim); });
    }

    /// Visits the rims among the edges that `is_near` accepts, as far as those lead from `triangle`.
    template <class IsNear, class Visit>
    void for_each_rim(Index triangle, const IsNear& is_near, const Visit& visit) {
        near_.assign(1, triangle);
        is_near_[triangle] = true;
        for (std::size_t i = 0; i < near_.size(); ++i) {
            for (Index edge = near_[i] * 3; edge < near_[i] * 3 + 3; ++edge) {
                if (!is_near(edge)) continue;
                visit({triangles_.origin(edge), triangles_.origin(edge)});
                if (!triangles_.is_open(edge)) {
                    visit({triangles_.origin(edge), triangles_.end(edge)});
                } else if (const Index beyond = triangle_of(triangles_.twin(edge)); !is_near_[beyond]) {
                    is_near_[beyond] = true;
                    near_.push_back(beyond);
                }
            }
        }
        for (const Index each : near_) {
            is_near_[each] = false;
        }
    }

    /// The edges of the mesh do not cross, so two are nearest at an end.
    bool comes_within(Index edge, Rim rim, double reach) const {
        const Point a = triangles_.from(edge);
        const Point b = triangles_.to(edge);
        const Point p = triangles_.point(rim[0]);
        const Point q = triangles_.point(rim[1]);
        return min(min(squared_gap(a, b, p), squared_gap(a, b, q)),
                   min(squared_gap(p, q, a), squared_gap(p, q, b))) <= (reach + overlap) * (reach + overlap);
    }

    std::optional<Place> attempt(Point at, const std::vector<Rim>& touched) {
        // A place inside a solid is swept too: the wall that it lies behind leads on to the next.
        triangles_at(triangles_, at, holders_);
        const Index triangle = holders_[0];
        const auto& obstacles = sweeper_.obstacles(triangles_, triangle, at, at, offset_ - overlap);
        if (obstacles.empty()) {
            if (!map_.mesh.is_free(triangle)) return {};
            if (region_ == none || map_.region(triangle, joined_by_) == region_) return Place{at, triangle};
            // Beyond whatever stops it next, a rim may face the right region.
            for (const Rim along : touched) {
                for_each_rim(
                    triangle, [&](Index edge) { return comes_within(edge, along, 2 * offset_); },
                    [&](Rim rim) { slide(along, rim); });
            }
            return {};
        }
        const auto gap = [&](Index edge) {
            return squared_gap(triangles_.from(edge), triangles_.to(edge), at);
        };
        const Index blocker = *std::min_element(obstacles.begin(), obstacles.end(), [&](Index a, Index b) {
            if (gap(a) != gap(b)) return gap(a) < gap(b);
            return triangles_.origin(a) != triangles_.origin(b)
                       ? precedes(triangles_.from(a), triangles_.from(b))
                       : precedes(triangles_.to(a), triangles_.to(b));
        });
        const Index a = triangles_.origin(blocker);
        const Index b = triangles_.end(blocker);
        for (const Rim rim : {Rim{a, a}, Rim{b, b}, Rim{a, b}, Rim{b, a}}) {
            if (rim[0] != rim[1] && triangles_.is_open(blocker)) break;
            for (const Rim along : touched) {
                slide(along, rim);
            }
        }
        return {};
    }

    /// Offers the places that touch both rims, or the nearest that touches one. Each pair counts once.
    void slide(Rim rim, Rim past) {
        if (Triangulation::is_on_frame(min(rim[0], past[0])) || !tried_.insert({rim, past}).second) return;
        const auto offer = [&](Point at) {
            if (largest_component(at) > map_reach || !touches(rim, at) || !touches(past, at)) return;
            at = onto_lattice(at);
            candidates_.push({span_of(at, target_), at, rim});
        };
        const Rim one = comes_first(past, rim) ? past : rim;
        const Rim two = one == rim ? past : rim;
        const Point p = triangles_.point(one[0]);
        const Point q = triangles_.point(two[0]);
        if (two[0] == two[1]) {
            if (one == two) return offer(p + (p == target_ ? Point{1, 0} : unit(target_ - p)) * offset_);
            return offer_on_circle(p, (p + q) * 0.5, perpendicular(unit(q - p)), offer);
        }
        const Point along = unit(triangles_.point(two[1]) - q);
        const Point base = q + perpendicular(along) * offset_;
        if (one == two)
            return offer(base +
                         along * clamp(dot(target_ - q, along), 0, span_of(q, triangles_.point(two[1]))));
        if (one[0] == one[1]) return offer_on_circle(p, base, along, offer);
        const Point normal = perpendicular(unit(triangles_.point(one[1]) - p));
        if (abs(dot(along, normal)) > 1e-9)
            offer(base + along * ((offset_ - dot(base - p, normal)) / dot(along, normal)));
    }

    bool touches(Rim rim, Point at) const {
        const double reach = offset_ + 2 * overlap;
        return squared_gap(triangles_.point(rim[0]), triangles_.point(rim[1]), at) <= reach * reach;
    }

    /// Corners, then walls, each by position.
    bool comes_first(Rim one, Rim two) const {
        if ((one[0] == one[1]) != (two[0] == two[1])) return one[0] == one[1];
        const std::size_t end = one[0] == two[0] ? 1 : 0;
        return precedes(triangles_.point(one[end]), triangles_.point(two[end]));
    }

    template <class Offer>
    void offer_on_circle(Point centre, Point base, Point along, const Offer& offer) const {
        const Point middle = base + along * dot(centre - base, along);
        const double gap = span_of(middle, centre);
        if (gap > offset_ + overlap) return;
        const double half = sqrt(max(offset_ * offset_ - gap * gap, 0));
        offer(middle + along * half);
        offer(middle - along * half);
    }

    const Map& map_;
    const Triangulation& triangles_;
    Point target_;
    Radius radius_;
    Radius joined_by_;
    double offset_;
    Index region_;
    std::vector<bool> is_seen_;
    std::vector<bool> is_near_;  ///< All false between calls of for_each_rim().
    std::vector<Index> near_;
    std::priority_queue<Frontier> frontier_;
    std::priority_queue<Candidate> candidates_;
    std::set<std::array<Rim, 2>> tried_;
    std::vector<Index> holders_;
    Sweeper sweeper_;
};

}  // namespace

std::optional<Place> nearest_place(const Map& map, Point target, Radius radius, Index within,
                                   Radius joined_by) {
    return NearestSearch(map, target, radius, within, joined_by).run();
}

}  // namespace veer::detail::planner
