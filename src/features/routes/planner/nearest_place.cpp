// The nearest place where a disc fits touches one wall or corner, or two. A flood of the mesh finds the walls
// and corners by rising distance. The disc is set against each where it is nearest, and slides along it past
// whatever is in the way.

#include "features/routes/planner/nearest_place.hpp"

#include <algorithm>

namespace veer::detail::planner {
namespace {

using Rim = NearestMemory::Rim;

template <class Item, std::size_t N>
void put_on_heap(Buffer<Item, N>& heap, std::type_identity_t<Item> item) {
    heap.push(item);
    std::push_heap(heap.begin(), heap.end());
}

template <class Item, std::size_t N>
Item take_off_heap(Buffer<Item, N>& heap) {
    std::pop_heap(heap.begin(), heap.end());
    return heap.pop();
}

class NearestSearch {
public:
    NearestSearch(const Map& map, NearestMemory& memory, Point target, Radius radius, Index within,
                  Radius joined_by)
        : map_(map),
          triangles_(map.triangles()),
          memory_(memory),
          target_(target),
          radius_(radius),
          joined_by_(joined_by),
          // A point is set off the wall by enough to stay off it as a float.
          offset_(radius.is_point() ? 8 * overlap : radius.cells()),
          within_(within),
          region_(within == none ? none : map.region(within, joined_by)) {}

    std::optional<Place> run() {
        auto& frontier = memory_.frontier;
        auto& candidates = memory_.candidates;
        frontier.clear();
        candidates.clear();
        memory_.seen.clear();
        memory_.tried.clear();
        triangles_at(triangles_, target_, memory_.holders);
        memory_.seen.insert({memory_.holders[0]});
        frontier.push({0, memory_.holders[0], none});
        for (std::size_t patience = 32;;) {
            // All triangles that could hold a nearer place come first, so their order does not matter.
            while (!frontier.empty() &&
                   (candidates.empty() || frontier[0].distance <= candidates[0].distance)) {
                flood_step();
                if (memory_.seen.size() < patience || region_ == none || is_confined_) continue;
                patience *= 4;
                if (candidates.empty()) confine(2 * patience);
            }
            if (candidates.empty()) return {};
            const Point at = candidates[0].at;
            for (memory_.touched.clear(); !candidates.empty() && candidates[0].at == at;) {
                memory_.touched.push(take_off_heap(candidates).rim);
            }
            if (const auto place = attempt(at, memory_.touched)) return place;
        }
    }

private:
    bool is_passable(Index edge) const {
        return triangles_.is_open(edge) && triangles_.squared_width(edge) >= joined_by_.width();
    }

    /// Takes all of the nearest triangles at once.
    void flood_step() {
        const double distance = memory_.frontier[0].distance;
        while (!memory_.frontier.empty() && memory_.frontier[0].distance == distance) {
            NearestMemory::Frontier step = take_off_heap(memory_.frontier);
            const bool is_free = map_.mesh.is_free(step.triangle);
            if (is_free && region_ != none && step.region == none)
                step.region = map_.region(step.triangle, joined_by_);
            if (is_free && step.region == region_) add_rims(step.triangle);
            for (Index edge = step.triangle * 3; edge < step.triangle * 3 + 3 && !is_confined_; ++edge) {
                const Index twin = triangles_.twin(edge);
                if (twin == none || !memory_.seen.insert({triangle_of(twin)})) continue;
                put_on_heap(memory_.frontier, {max(distance, distance_to(triangle_of(twin))),
                                               triangle_of(twin), is_passable(edge) ? step.region : none});
            }
        }
    }

    /// If the region has at most `most` triangles, makes them the frontier, so that one who is shut in does
    /// not flood all the map between itself and the target.
    void confine(std::size_t most) {
        auto& own = memory_.near;
        own.clear();
        own.insert({within_});
        for (std::size_t i = 0; i < own.size(); ++i) {
            const Index first = own[i][0] * 3;
            for (Index edge = first; edge < first + 3; ++edge) {
                if (is_passable(edge)) own.insert({triangle_of(triangles_.twin(edge))});
            }
            if (own.size() > most) return;
        }
        is_confined_ = true;
        memory_.frontier.clear();
        for (std::size_t i = 0; i < own.size(); ++i) {
            put_on_heap(memory_.frontier, {distance_to(own[i][0]), own[i][0], region_});
        }
    }

    double distance_to(Index triangle) const {
        double least = infinity<double>;
        for (Index edge = triangle * 3; edge < triangle * 3 + 3; ++edge) {
            least = min(least, squared_gap(triangles_.from(edge), triangles_.to(edge), target_));
        }
        return sqrt(least);
    }

    /// Sets the disc against all that it could touch with its center in the triangle.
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
        for (Index edge = first; edge < first + 3; ++edge) {
            if (!triangles_.is_open(edge)) add_nook(edge);
        }
    }

    /// Sets the disc between the wall and the next, if they meet in a nook. Sliding alone can lose its way
    /// there among the walls inside solids.
    void add_nook(Index wall) {
        Index after = next(wall);
        while (triangles_.is_open(after)) {
            after = next(triangles_.twin(after));
        }
        if (side_of(triangles_.from(wall), triangles_.to(wall), triangles_.to(after)) <= 0) return;
        const Rim one{triangles_.origin(wall), triangles_.end(wall)};
        const Rim two{triangles_.origin(after), triangles_.end(after)};
        slide(one, two);
        slide(two, one);
    }

    /// Visits the rims among the edges that `is_near` accepts, as far as those lead from `triangle`.
    template <class IsNear, class Visit>
    void for_each_rim(Index triangle, const IsNear& is_near, const Visit& visit) {
        auto& near = memory_.near;
        near.clear();
        near.insert({triangle});
        for (std::size_t i = 0; i < near.size(); ++i) {
            const Index first = near[i][0] * 3;
            for (Index edge = first; edge < first + 3; ++edge) {
                if (!is_near(edge)) continue;
                visit({triangles_.origin(edge), triangles_.origin(edge)});
                if (triangles_.is_open(edge)) {
                    near.insert({triangle_of(triangles_.twin(edge))});
                } else {
                    visit({triangles_.origin(edge), triangles_.end(edge)});
                }
            }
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

    std::optional<Place> attempt(Point at, std::span<const Rim> touched) {
        // A place inside a solid is swept too: the wall that it lies behind leads on to the next.
        triangles_at(triangles_, at, memory_.holders);
        const Index triangle = memory_.holders[0];
        // Beside the tip of a sharp wedge, that wall is all but `offset_` away.
        const double reach = map_.mesh.is_free(triangle) ? offset_ - overlap : offset_ + overlap;
        const auto& obstacles = memory_.sweeper.obstacles(triangles_, triangle, at, at, reach);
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
        if (Triangulation::is_on_frame(min(rim[0], past[0]))) return;
        if (!memory_.tried.insert({rim[0], rim[1], past[0], past[1]})) return;
        const auto offer = [&](Point at) {
            if (largest_component(at) > map_reach || !touches(rim, at) || !touches(past, at)) return;
            at = onto_lattice(at);
            put_on_heap(memory_.candidates, {span_of(at, target_), at, rim});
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
    void offer_on_circle(Point center, Point base, Point along, const Offer& offer) const {
        const Point middle = base + along * dot(center - base, along);
        const double gap = span_of(middle, center);
        if (gap > offset_ + overlap) return;
        const double half = sqrt(max(offset_ * offset_ - gap * gap, 0));
        offer(middle + along * half);
        offer(middle - along * half);
    }

    const Map& map_;
    const Triangulation& triangles_;
    NearestMemory& memory_;
    Point target_;
    Radius radius_;
    Radius joined_by_;
    double offset_;
    Index within_;
    Index region_;
    bool is_confined_ = false;
};

}  // namespace

std::optional<Place> nearest_place(const Map& map, NearestMemory& memory, Point target, Radius radius,
                                   Index within, Radius joined_by) {
    return NearestSearch(map, memory, target, radius, within, joined_by).run();
}

std::optional<Place> starting_place(const Map& map, NearestMemory& memory, Point p, Radius radius) {
    if (const auto place = memory.sweeper.place_of(map.mesh, p, radius)) return place;
    const auto center = memory.sweeper.place_of(map.mesh, p, Radius());
    return nearest_place(map, memory, p, radius, center ? center->triangle : none);
}

}  // namespace veer::detail::planner
