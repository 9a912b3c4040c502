#include "features/routes/planner/junctions.hpp"

#include <algorithm>
#include <utility>

namespace veer::detail::planner {
namespace {

/// A vertex beside a row of edges.
struct Beside {
    Index place;  ///< In the order in which they are met.
    Index step;

    friend auto operator<=>(const Beside&, const Beside&) = default;
};

/// Appends the corners of the shortest way through `row`, from its first edge's left end to its last one's,
/// or the same on the right. The first edge's ends have the places 0 and 1.
void hug_side(const Triangulation& triangles, std::span<const Index> row, bool left, Posts& posts,
              std::vector<Beside>& way) {
    posts.keep(0);
    const Funnel at_left =
        posts.start(triangles.to(row[0]), 0, triangles.end(row[0]) * 4 + Junctions::add_left);
    const Funnel at_right =
        posts.start(triangles.from(row[0]), 0, triangles.origin(row[0]) * 4 + Junctions::add_right);
    Funnel funnel{at_left.apex, at_right.apex, left ? at_left.apex : at_right.apex};
    posts.hang(left ? funnel.right : funnel.left, funnel.apex);
    for (std::size_t i = 1; i < row.size(); ++i) {
        if (triangles.origin(row[i]) == triangles.origin(row[i - 1])) {
            posts.add_left(funnel, triangles.to(row[i]), triangles.end(row[i]) * 4 + Junctions::add_left);
        } else {
            posts.add_right(funnel, triangles.from(row[i]),
                            triangles.origin(row[i]) * 4 + Junctions::add_right);
        }
    }
    for (Index post = left ? funnel.left : funnel.right; post != none; post = posts[post].parent) {
        way.push_back({post, posts[post].tag});
    }
    std::reverse(way.begin(), way.end());
}

}  // namespace

void Junctions::update(const Mesh& mesh, std::span<const Index> changed) {
    if (changed.empty()) return;
    const Triangulation& triangles = mesh.triangles();
    roles_.resize(triangles.triangle_slots(), solid);
    members_.resize(roles_.size(), none);
    restore_dead_ends(mesh, changed);
    peel(triangles);
    std::erase_if(bridges_, [&](const Bridge& bridge) { return links_[bridge.link].back == none; });
    const std::size_t sorted_bridges = bridges_.size();

    const auto ways_on = [&](Index triangle) {
        return int{leads_on(triangles, triangle * 3)} + int{leads_on(triangles, triangle * 3 + 1)} +
               int{leads_on(triangles, triangle * 3 + 2)};
    };
    for (const Index triangle : reopened_) {
        if (roles_[triangle] != passage || ways_on(triangle) < 3) continue;
        roles_[triangle] = junction;
        members_[triangle] = take_slot(forest_, unused_junctions_);
        for (Index side = 0; side < 3; ++side) {
            loose_.push_back(members_[triangle] * 3 + side);
        }
    }
    links_.resize(forest_.size() * 3);
    for (const Index triangle : reopened_) {
        for (Index edge = triangle * 3; edge < triangle * 3 + 3 && is_junction(triangle); ++edge) {
            links_[link_at(edge)].edge = edge;
        }
    }
    for (const Index link : loose_) {
        if (links_[link].edge != none && links_[link].back == none) connect(triangles, link);
    }
    // Passages that no link has claimed lie on a ring. Others on it may still name a link that is gone.
    for (const Index triangle : reopened_) {
        if (roles_[triangle] != passage || members_[triangle] != none) continue;
        Index edge = leads_on(triangles, triangle * 3) ? triangle * 3 : triangle * 3 + 1;
        do {
            members_[triangle_of(edge)] = ring;
            edge = onward(triangles, edge);
        } while (triangle_of(edge) != triangle);
    }
    reopened_ = {};
    loose_ = {};
    compact_steps();
    span_forest(sorted_bridges);
}

void Junctions::unlink(Index link) {
    if (link >= ring || links_[link].back == none) return;
    for (const Index end : {link, links_[link].back}) {
        unused_steps_ += std::exchange(links_[end].step_count, 0);
        links_[end].back = none;
        loose_.push_back(end);
    }
}

/// Makes the triangle a passage that belongs to nothing.
void Junctions::reopen(Index triangle) {
    const Index member = std::exchange(members_[triangle], none);
    if (roles_[triangle] == junction) {
        for (Index link = member * 3; link < member * 3 + 3; ++link) {
            unlink(link);
            links_[link].edge = none;
        }
        unused_junctions_.push_back(member);
    } else {
        unlink(member);
    }
    roles_[triangle] = passage;
    reopened_.push_back(triangle);
}

/// Puts back into the core each changed triangle, and all on the way from there to the core.
void Junctions::restore_dead_ends(const Mesh& mesh, std::span<const Index> changed) {
    const Triangulation& triangles = mesh.triangles();
    for (const Index triangle : changed) {
        reopen(triangle);
        if (triangles.exists(triangle) && mesh.is_free(triangle)) continue;
        roles_[triangle] = solid;
        reopened_.pop_back();
    }
    const auto is_reopened = [&](Index triangle) {
        return roles_[triangle] == passage && members_[triangle] == none;
    };
    for (const Index triangle : changed) {
        for (Index edge = triangle * 3; edge < triangle * 3 + 3 && roles_[triangle] != solid; ++edge) {
            if (!triangles.is_open(edge) ||
                way_out(triangle_of(triangles.twin(edge))) == triangles.twin(edge))
                continue;
            for (Index up = triangles.twin(edge); up != none && !is_reopened(triangle_of(up));) {
                const Index out = way_out(triangle_of(up));
                reopen(triangle_of(up));
                up = out == none ? none : triangles.twin(out);
            }
        }
    }
}

void Junctions::peel(const Triangulation& triangles) {
    for (std::size_t i = 0; i < reopened_.size(); ++i) {
        const Index triangle = reopened_[i];
        if (roles_[triangle] != passage) continue;
        int ways = 0;
        std::uint8_t role = root;
        for (std::uint8_t side = 0; side < 3; ++side) {
            if (!leads_on(triangles, triangle * 3 + side)) continue;
            ++ways;
            role = side;
        }
        if (ways > 1) continue;
        roles_[triangle] = role;
        if (ways == 1) reopen(triangle_of(triangles.twin(way_out(triangle))));
    }
}

void Junctions::connect(const Triangulation& triangles, Index link) {
    row_.assign(1, links_[link].edge);
    double width = triangles.squared_width(row_[0]);
    while (!is_junction(triangle_of(triangles.twin(row_.back())))) {
        row_.push_back(onward(triangles, row_.back()));
        members_[triangle_of(row_.back())] = link;
        width = min(width, triangles.squared_width(row_.back()));
    }
    const Index back = link_at(triangles.twin(row_.back()));
    links_[link].back = back;
    links_[back].back = link;
    links_[link].width = links_[back].width = width;
    bridges_.push_back({width, link, back});

    record_steps(triangles, links_[link]);
    std::reverse(row_.begin(), row_.end());
    for (Index& edge : row_) {
        edge = triangles.twin(edge);
    }
    record_steps(triangles, links_[back]);
}

/// Every shortest way through `row_` bends only at the corners of the two that hug its sides: its hourglass
/// (Guibas and Hershberger, 1989). Where those two run together, all do.
void Junctions::record_steps(const Triangulation& triangles, Link& link) {
    link.first_step = static_cast<Index>(steps_.size());
    link.jump_length = 0;
    if (row_.size() == 1) return;
    std::vector<Beside> left;
    std::vector<Beside> right;
    hug_side(triangles, row_, true, posts_, left);
    hug_side(triangles, row_, false, posts_, right);

    using Cursor = std::vector<Beside>::iterator;
    const auto add_merged = [&](Cursor a, Cursor a_end, Cursor b, Cursor b_end) {
        std::vector<Beside> both(a, a_end);
        both.insert(both.end(), b, b_end);
        std::sort(both.begin(), both.end());
        both.erase(std::unique(both.begin(), both.end()), both.end());
        for (const Beside beside : both) {
            if (beside.place >= 2) steps_.push_back(beside.step);
        }
    };
    auto on_left = std::find_first_of(left.begin(), left.end(), right.begin(), right.end());
    auto on_right = on_left == left.end() ? right.end() : std::find(right.begin(), right.end(), *on_left);
    add_merged(left.begin(), on_left, right.begin(), on_right);
    if (on_left != left.end()) {
        if (on_left->place >= 2) steps_.push_back(on_left->step);
        const Step jump = on_left->step % 4 == add_left ? jump_from_left : jump_from_right;
        Index last = on_left->step / 4;
        for (; on_left != left.end() && on_right != right.end() && *on_left == *on_right;
             ++on_left, ++on_right) {
            link.jump_length += span_of(triangles.point(last), triangles.point(on_left->step / 4));
            last = on_left->step / 4;
        }
        steps_.push_back(last * 4 + jump);
        add_merged(on_left, left.end(), on_right, right.end());
    }
    link.step_count = static_cast<Index>(steps_.size()) - link.first_step;
}

void Junctions::compact_steps() {
    if (unused_steps_ <= steps_.size() / 2) return;
    std::vector<Index> kept;
    kept.reserve(steps_.size());
    for (Link& link : links_) {
        const auto first = static_cast<Index>(kept.size());
        if (link.step_count > 0) kept.insert(kept.end(), steps(link).begin(), steps(link).end());
        link.first_step = first;
    }
    steps_ = std::move(kept);
    unused_steps_ = 0;
}

/// Kruskal's algorithm. Paths are not compressed, so the way up from a junction tells its region at any
/// width.
void Junctions::span_forest(std::size_t sorted_bridges) {
    const auto wider = [](const Bridge& a, const Bridge& b) { return a.width > b.width; };
    std::vector<Bridge> added(bridges_.begin() + static_cast<std::ptrdiff_t>(sorted_bridges), bridges_.end());
    std::sort(added.begin(), added.end(), wider);
    for (std::size_t place = bridges_.size(); !added.empty();) {
        if (sorted_bridges > 0 && wider(added.back(), bridges_[sorted_bridges - 1])) {
            bridges_[--place] = bridges_[--sorted_bridges];
        } else {
            bridges_[--place] = added.back();
            added.pop_back();
        }
    }
    std::fill(forest_.begin(), forest_.end(), Branch{});
    for (const Bridge& bridge : bridges_) {
        Index large = region_of_junction(bridge.link / 3, 0);
        Index small = region_of_junction(bridge.back / 3, 0);
        if (large == small) continue;
        if (forest_[large].size < forest_[small].size) std::swap(large, small);
        forest_[large].size += forest_[small].size;
        forest_[small].parent = large;
        forest_[small].width = bridge.width;
    }
}

Index Junctions::region_of_junction(Index index, double width) const {
    while (forest_[index].width >= width) {
        index = forest_[index].parent;
    }
    return index;
}

Index Junctions::region(const Triangulation& triangles, Index triangle, double width) const {
    const auto named = [&](Index index) {
        return triangle_of(links_[Index{region_of_junction(index, width) * 3}].edge);
    };
    for (Index edge = way_out(triangle); edge != none; edge = way_out(triangle)) {
        if (width > 0 && triangles.squared_width(edge) < width) return triangle;
        triangle = triangle_of(triangles.twin(edge));
    }
    if (roles_[triangle] == root) return triangle;
    const Index member = members_[triangle];
    if (is_junction(triangle)) return named(member);
    if (member != ring && links_[member].width >= width) return named(member / 3);

    Index least = triangle;
    for (Index first = triangle * 3; first < triangle * 3 + 3; ++first) {
        if (!leads_on(triangles, first)) continue;
        for (Index edge = first; triangles.squared_width(edge) >= width; edge = onward(triangles, edge)) {
            const Index beyond = triangle_of(triangles.twin(edge));
            if (is_junction(beyond)) return named(members_[beyond]);
            if (beyond == triangle) return least;
            least = min(least, beyond);
        }
    }
    return least;
}

std::size_t Junctions::memory_used() const {
    return bytes_of(roles_, members_, links_, unused_junctions_, steps_, bridges_, forest_, row_);
}

}  // namespace veer::detail::planner
