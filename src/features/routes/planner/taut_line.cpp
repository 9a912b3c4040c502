#include "features/routes/planner/taut_line.hpp"

namespace veer::detail::planner {

void TautLine::pull(const Mesh& mesh, Point from, Point to, std::span<const Index> edges, Radius radius,
                    std::vector<Point>& out) {
    const Triangulation& triangles = mesh.triangles();
    mesh_ = &mesh;
    radius_ = radius.cells();
    posts_.keep(0);
    Funnel funnel = posts_.start(from);
    beside_.clear();
    beside_.push({from, 0, 0, edges.empty() ? none : triangle_of(edges[0])});
    for (std::size_t i = 0; i < edges.size(); ++i) {
        if (i == 0 || triangles.end(edges[i]) != triangles.end(edges[i - 1])) {
            beside_.push({triangles.to(edges[i]), 1, posts_.size(), triangle_of(edges[i])});
            posts_.add_left(funnel, triangles.to(edges[i]));
        }
        if (i == 0 || triangles.origin(edges[i]) != triangles.origin(edges[i - 1])) {
            beside_.push({triangles.from(edges[i]), -1, posts_.size(), triangle_of(edges[i])});
            posts_.add_right(funnel, triangles.from(edges[i]));
        }
    }
    beside_.push({to, 0, posts_.size(), none});
    ahead_.assign(1, beside_[beside_.size() - 1]);
    for (Index post = posts_.last_corner(funnel, to); post != 0; post = posts_[post].parent) {
        ahead_.push_back(beside_[post]);
    }
    if (radius.is_point()) {
        for (std::size_t i = ahead_.size(); i-- > 0;) {
            out.push_back(ahead_[i].at);
        }
        return;
    }
    inflate();
    for (std::size_t i = 1; i + 1 < settled_.size(); ++i) {
        round_corner(settled_[i], tangent(settled_[i - 1], settled_[i]).direction,
                     tangent(settled_[i], settled_[i + 1]).direction, 0, out);
    }
    out.push_back(to);
}

/// Gives the pegs of a point's line their radius. That moves the line by no more than the radius, so each
/// vertex that it must now go round overlaps it. A funnel of discs would miss those beside its ends.
void TautLine::inflate() {
    settled_.assign(1, beside_[0]);
    // Rounding could take a peg and drop it again for ever.
    for (std::size_t changes_left = 64 + 8 * beside_.size(); !ahead_.empty();) {
        const Peg peg = settled_.back();
        const Peg after = ahead_.back();
        const Peg before = settled_[max(settled_.size(), 2) - 2];
        if (changes_left > 0 && peg.side != 0 && is_slack(before, peg, after)) {
            settled_.pop_back();
            --changes_left;
            continue;
        }
        const Index first = min(before.place, min(peg.place, after.place));
        const Index last = max(ahead_[max(ahead_.size(), 2) - 2].place, max(peg.place, after.place));
        if (const auto found = changes_left > 0 ? intruder(peg, after, first, last) : std::nullopt) {
            ahead_.push_back(*found);
            --changes_left;
            continue;
        }
        settled_.push_back(after);
        ahead_.pop_back();
    }
}

TautLine::Stretch TautLine::tangent(const Peg& a, const Peg& b) const {
    const Point apart = b.at - a.at;
    const double shift = (b.side - a.side) * radius_;
    const Point along =
        apart * sqrt(max(squared_length(apart) - shift * shift, 0)) - perpendicular(apart) * shift;
    const Point direction = is_zero(along) ? along : along * (1 / sqrt(squared_length(along)));
    const Point outwards = perpendicular(direction) * -radius_;
    return {a.at + outwards * a.side, b.at + outwards * b.side, direction};
}

/// Whether the line turns away from the peg. A hairpin may seem to, by turning more than half a circle.
bool TautLine::is_slack(const Peg& before, const Peg& peg, const Peg& after) const {
    const Point in = tangent(before, peg).direction;
    const Point out = tangent(peg, after).direction;
    if (cross(in, out) * peg.side > 0) return false;
    return dot(in, out) >= 0 || cross(peg.at - before.at, after.at - peg.at) * peg.side < 0;
}

/// The vertex that reaches furthest into the stretch from `a` to `b`. The corridor's own, from `first` to
/// `last`, come first, as the stretch may have moved to their wrong side.
std::optional<TautLine::Peg> TautLine::intruder(const Peg& a, const Peg& b, Index first, Index last) {
    const Stretch stretch = tangent(a, b);
    const double reach = radius_ - 2 * overlap;
    const double whole = dot(stretch.to - stretch.from, stretch.direction);
    std::optional<Peg> deepest;
    double least = reach;
    const auto consider = [&](const Peg& peg) {
        const double along = dot(peg.at - stretch.from, stretch.direction);
        const double gap = cross(stretch.direction, peg.at - stretch.from) * peg.side;
        if (gap > least || gap < -radius_ - overlap || along <= 0 || along >= whole || peg.side == 0) return;
        if (gap == least && !(deepest && precedes(peg.at, deepest->at))) return;
        least = gap;
        deepest = peg;
    };
    for (Index place = first; place <= last; ++place) {
        consider(beside_[place]);
    }
    if (deepest) return deepest;
    const Index holder = holder_of(stretch.from, a);
    if (holder == none) return {};
    for (const Index edge : sweeper_.obstacles(mesh_->triangles(), holder, stretch.from, stretch.to, reach)) {
        for (const Point at : {mesh_->triangles().from(edge), mesh_->triangles().to(edge)}) {
            consider({at, cross(stretch.direction, at - stretch.from) > 0 ? 1.0 : -1.0, a.place,
                      triangle_of(edge)});
        }
    }
    return deepest;
}

/// A free triangle that holds `p`, or none.
Index TautLine::holder_of(Point p, const Peg& near) {
    free_triangles_at(*mesh_, onto_lattice(p), holders_, near.triangle);
    return holders_.empty() ? none : holders_[0];
}

/// Whether the disc is free from `corner` to where the headings `in` and `out` touch the arc round `peg`.
bool TautLine::is_clear(const Peg& peg, Point corner, Point in, Point out) {
    const Index holder = holder_of(corner, peg);
    const auto is_free_to = [&](Point heading) {
        const Point touch = peg.at + perpendicular(heading) * (-peg.side * radius_);
        return sweeper_.is_clear(mesh_->triangles(), holder, corner, touch, radius_ - 2 * overlap);
    };
    return holder == none || (is_free_to(in) && is_free_to(out));
}

/// Appends corners outside the arc round `peg` from the heading `in` to `out`: one for each 30 degrees, and
/// more where one would stand too near to something else.
void TautLine::round_corner(const Peg& peg, Point in, Point out, int depth, std::vector<Point>& points) {
    const double cosine = dot(in, out);
    if (cosine > 0.86) {
        const Point corner = peg.at + perpendicular(in + out) * (-peg.side * radius_ / (1 + cosine));
        if (radius_ * (1 - cosine) < overlap || depth > 12 || is_clear(peg, corner, in, out))
            return points.push_back(corner);
    }
    if (is_zero(in) || is_zero(out)) return;
    const Point middle = unit(cosine > 0 ? in + out : perpendicular(in - out) * peg.side);
    round_corner(peg, in, middle, depth + 1, points);
    round_corner(peg, middle, out, depth + 1, points);
}

}  // namespace veer::detail::planner
