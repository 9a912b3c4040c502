#include "features/routes/planner/corridor_search.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace veer::detail::planner {
namespace {

/// The estimate of what is left counts this share more. It spares most of the search for a way that is only a
/// little shorter, and bounds the excess (Pohl, 1970).
constexpr double greed = 0.08;

/// A way through an edge is followed only if it beats the earlier ones by this factor, at an end or at the
/// goal.
constexpr float least_gain = 0.995F;

}  // namespace

void CorridorSearch::begin(const Map& map, const Place& source, Radius radius) {
    map_ = &map;
    source_ = source;
    width_ = radius.width();
    climb(source.triangle, ascent_);
    has_left_ = false;
    goal_triangle_ = none;
    posts_.keep(0);
    ways_.clear();
    if (++round_ == 0) {
        records_.clear();
        round_ = 1;
    }
    if (records_.size() < map.junctions.link_slots()) records_.resize(map.junctions.link_slots());
}

CorridorSearch::Record& CorridorSearch::record_of(Index link) {
    if (records_[link].round != round_) records_[link] = {.round = round_};
    return records_[link];
}

CorridorSearch::Ends CorridorSearch::ends_of(const Funnel& funnel) const {
    return {static_cast<float>(posts_[funnel.left].distance),
            static_cast<float>(posts_[funnel.right].distance)};
}

/// Whether ways from the other side have come sooner to all of the funnel's gate. Their distance is convex
/// along it, and the funnel's falls from each end no faster than the gate is long.
bool CorridorSearch::turns_back(const Funnel& funnel, Ends oncoming) const {
    const Ends own = ends_of(funnel);
    if (own.left <= oncoming.right || own.right <= oncoming.left) return false;
    const double width = span_of(posts_[funnel.left].at, posts_[funnel.right].at);
    const double to_least = (own.left - own.right + width) / 2;
    return (own.left - to_least - oncoming.right) * width > (oncoming.left - oncoming.right) * to_least;
}

void CorridorSearch::climb(Index triangle, std::vector<Index>& edges) const {
    edges.clear();
    for (Index edge = map_->junctions.way_out(triangle); edge != none;
         edge = map_->junctions.way_out(triangle)) {
        edges.push_back(edge);
        triangle = triangle_of(map_->triangles().twin(edge));
    }
}

Index CorridorSearch::top_of(const std::vector<Index>& climbed, const Place& place) const {
    return climbed.empty() ? place.triangle : triangle_of(map_->triangles().twin(climbed.back()));
}

/// Finds the edges from the goal to the core, or to where it meets the source's way there.
void CorridorSearch::descend_to(const Place& goal) {
    if (std::exchange(goal_triangle_, goal.triangle) == goal.triangle) return;
    climb(goal.triangle, descent_);
    goal_top_ = top_of(descent_, goal);
    const auto parting = std::mismatch(descent_.rbegin(), descent_.rend(), ascent_.rbegin(), ascent_.rend());
    shared_ = static_cast<std::size_t>(parting.first - descent_.rbegin());
    descent_.resize(descent_.size() - shared_);
}

bool CorridorSearch::is_joined_to(const Place& goal) {
    descend_to(goal);
    const auto fit = [&](std::span<const Index> edges) {
        return std::ranges::all_of(
            edges, [&](Index edge) { return map_->triangles().squared_width(edge) >= width_; });
    };
    if (width_ > 0 && !(fit(descent_) && fit(std::span(ascent_).first(ascent_.size() - shared_))))
        return false;
    const auto region = [&](Index top) { return map_->junctions.region(map_->triangles(), top, width_); };
    const Index own_top = top_of(ascent_, source_);
    return own_top == goal_top_ || region(own_top) == region(goal_top_);
}

bool CorridorSearch::reach(const Place& goal, Work& work, std::vector<Index>& edges) {
    const Triangulation& triangles = map_->triangles();
    descend_to(goal);
    edges.assign(ascent_.begin(), ascent_.end() - static_cast<std::ptrdiff_t>(shared_));
    if (goal_top_ != top_of(ascent_, source_)) {
        aim_at(goal);
        resume();
        while (!open_.empty() &&
               std::bit_cast<float>(static_cast<std::uint32_t>(open_[0] >> 32U)) < best_length_ &&
               !work.is_spent()) {
            ++work.done;
            expand(pop(), true);
        }
        if (best_edge_ == none) {
            const auto gap = [&](const Way& way) {
                return squared_gap(posts_[way.funnel.left].at, posts_[way.funnel.right].at, aim_);
            };
            const auto nearest = std::min_element(
                ways_.begin(), ways_.end(), [&](const Way& a, const Way& b) { return gap(a) < gap(b); });
            if (nearest != ways_.end()) trace(nearest->parent, nearest->edge, none, edges);
            return false;
        }
        trace(best_parent_, best_edge_, goal_top_, edges);
    }
    for (std::size_t i = descent_.size(); i-- > 0;) {
        edges.push_back(triangles.twin(descent_[i]));
    }
    return true;
}

/// The straight line to a goal deep in a dead end says little, so the search aims at that dead end's mouth.
void CorridorSearch::aim_at(const Place& goal) {
    const Index kept = posts_.size();
    Funnel funnel = posts_.start(goal.at);
    for (std::size_t i = 0; i < descent_.size(); ++i) {
        cross(funnel, i == 0 ? none : descent_[i - 1], descent_[i]);
    }
    goal_ = goal.at;
    aim_ = posts_[funnel.apex].at;
    beyond_aim_ = posts_[funnel.apex].distance;
    posts_.keep(kept);
    goal_link_ = map_->junctions.is_junction(goal_top_) ? none : map_->junctions.link_through(goal_top_);
    best_length_ = infinity<double>;
    best_edge_ = none;
}

/// Orders the open ways for the new goal, and tries the ways that have already passed it.
void CorridorSearch::resume() {
    const Junctions& junctions = map_->junctions;
    open_.clear();
    const Index back = goal_link_ >= Junctions::ring ? none : junctions.link(goal_link_).back;
    const Index own = junctions.is_junction(goal_top_) ? junctions.link_at(goal_top_ * 3) : none;
    for (Index index = 0; index < ways_.size(); ++index) {
        const Way way = ways_[index];
        records_[way.entry].goal = infinity<float>;
        if (way.entry / 3 == own / 3)
            finish(way.funnel, map_->triangles().twin(junctions.link(way.entry).edge), way.parent, way.edge);
        if (!way.is_expanded) {
            push(index, estimate(way.funnel));
        } else if (way.entry / 3 == goal_link_ / 3 || way.entry / 3 == back / 3) {
            expand(index, false);
        }
    }
    leave_source(!has_left_);
    has_left_ = true;
}

void CorridorSearch::leave_source(bool is_first) {
    const Triangulation& triangles = map_->triangles();
    if (is_first) {
        top_funnel_ = posts_.start(source_.at);
        for (std::size_t i = 0; i < ascent_.size(); ++i) {
            cross(top_funnel_, i == 0 ? none : ascent_[i - 1], ascent_[i]);
        }
    }
    const Index last = ascent_.empty() ? none : ascent_.back();
    const Index first =
        first_edge(triangles, last == none ? source_.triangle : triangle_of(triangles.twin(last)));
    for (const Index edge : {first, next(first), previous(first)}) {
        if (!map_->junctions.leads_on(triangles, edge)) continue;
        Funnel funnel = top_funnel_;
        cross(funnel, last, edge);
        walk(funnel, none, edge, is_first);
    }
}

/// Unless `is_first`, it only looks for the goal.
void CorridorSearch::expand(Index way, bool is_first) {
    const Triangulation& triangles = map_->triangles();
    ways_[way].is_expanded = true;
    const Index entry = ways_[way].entry;
    const Funnel arrived = ways_[way].funnel;
    const Point& corner = triangles.from(map_->junctions.link(previous(entry)).edge);
    for (const Index index : {next(entry), previous(entry)}) {
        const Junctions::Link& link = map_->junctions.link(index);
        const bool holds_goal = index == goal_link_ || link.back == goal_link_;
        if (!holds_goal && (link.width < width_ || !is_first)) continue;
        Funnel funnel = arrived;
        if (index == next(entry)) {
            posts_.add_left(funnel, corner);
        } else {
            posts_.add_right(funnel, corner);
        }
        if (holds_goal) {
            walk(funnel, way, link.edge, is_first);
            continue;
        }
        Record& record = record_of(index);
        if (turns_back(funnel, record.in)) continue;
        const Ends ends = ends_of(funnel);
        record.out = {min(record.out.left, ends.left), min(record.out.right, ends.right)};
        follow(funnel, way, link);
    }
}

/// Takes the funnel, whose gate is the edge `last`, on to `edge` of the triangle beyond.
void CorridorSearch::cross(Funnel& funnel, Index last, Index edge) {
    const Triangulation& triangles = map_->triangles();
    if (last == none || triangles.end(edge) != triangles.end(last))
        posts_.add_left(funnel, triangles.to(edge));
    if (last == none || triangles.origin(edge) != triangles.origin(last))
        posts_.add_right(funnel, triangles.from(edge));
}

/// Goes from `edge` to the next junction a triangle at a time, as the goal may branch off on the way.
void CorridorSearch::walk(Funnel funnel, Index parent, Index edge, bool may_offer) {
    const Triangulation& triangles = map_->triangles();
    const Junctions& junctions = map_->junctions;
    for (Index last = edge; triangles.squared_width(last) >= width_;) {
        const Index entry = triangles.twin(last);
        if (junctions.is_junction(triangle_of(entry))) {
            if (may_offer) offer(funnel, junctions.link_at(entry), parent, edge);
            return;
        }
        if (triangle_of(entry) == goal_top_) finish(funnel, last, parent, edge);
        const Index onward = junctions.onward(triangles, last);
        if (onward == edge) return;
        cross(funnel, last, onward);
        last = onward;
    }
}

void CorridorSearch::follow(Funnel funnel, Index parent, const Junctions::Link& link) {
    for (const Index step : map_->junctions.steps(link)) {
        const Point& at = map_->triangles().point(step / 4);
        if (step % 4 == Junctions::add_left) {
            posts_.add_left(funnel, at);
        } else if (step % 4 == Junctions::add_right) {
            posts_.add_right(funnel, at);
        } else {
            const Index from = step % 4 == Junctions::jump_from_left ? funnel.left : funnel.right;
            funnel = posts_.start(at, posts_[from].distance + link.jump_length);
        }
    }
    offer(funnel, link.back, parent, link.edge);
}

void CorridorSearch::offer(const Funnel& funnel, Index entry, Index parent, Index edge) {
    const Junctions::Link& link = map_->junctions.link(entry);
    if (triangle_of(link.edge) == goal_top_) finish(funnel, map_->triangles().twin(link.edge), parent, edge);
    Record& record = record_of(entry);
    if (turns_back(funnel, record.out)) return;
    const auto [left, right] = ends_of(funnel);
    const double whole = estimate(funnel);
    if (left >= record.in.left * least_gain && right >= record.in.right * least_gain &&
        whole >= record.goal * least_gain)
        return;
    record.in = {min(record.in.left, left), min(record.in.right, right)};
    record.goal = min(record.goal, static_cast<float>(whole));
    ways_.push_back({funnel, entry, parent, edge, false});
    push(static_cast<Index>(ways_.size() - 1), whole);
}

/// Notes the way that has come through `last` to where the goal branches off, if it is the shortest yet.
void CorridorSearch::finish(Funnel funnel, Index last, Index parent, Index edge) {
    const Index kept = posts_.size();
    for (std::size_t i = descent_.size(); i-- > 0;) {
        cross(funnel, last, map_->triangles().twin(descent_[i]));
        last = map_->triangles().twin(descent_[i]);
    }
    const double whole = posts_.distance_to(funnel, goal_);
    posts_.keep(kept);
    if (whole >= best_length_) return;
    best_length_ = whole;
    best_parent_ = parent;
    best_edge_ = edge;
}

/// The least length of a way through the funnel's gate to the goal. A goal behind the gate is as far as its
/// mirror image (Cui, Harabor and Grastien, 2017).
double CorridorSearch::estimate(const Funnel& funnel) const {
    const Point right = posts_[funnel.right].at;
    const Point gate = posts_[funnel.left].at - right;
    const double behind = detail::cross(gate, aim_ - right);
    const Point aim = behind > 0 ? aim_ - perpendicular(gate) * (2 * behind / squared_length(gate)) : aim_;
    return posts_.distance_to(funnel, aim) + beyond_aim_;
}

void CorridorSearch::push(Index way, double whole) {
    const Funnel& funnel = ways_[way].funnel;
    const double come = min(posts_[funnel.left].distance, posts_[funnel.right].distance) + beyond_aim_;
    const auto key = static_cast<float>(whole + greed * max(whole - come, 0));
    const std::uint64_t item = std::uint64_t{std::bit_cast<std::uint32_t>(key)} << 32U | way;
    std::size_t place = open_.size();
    open_.push_back(item);
    for (; place > 0 && item < open_[(place - 1) / 2]; place = (place - 1) / 2) {
        open_[place] = open_[(place - 1) / 2];
    }
    open_[place] = item;
}

/// The hole sinks to the bottom without a branch that could be mispredicted, and the last item rises from
/// there.
Index CorridorSearch::pop() {
    const auto way = static_cast<Index>(open_[0]);
    const std::uint64_t item = open_.back();
    const std::size_t size = open_.size() - 1;
    std::size_t place = 0;
    for (std::size_t child = 1; child < size; child = 2 * place + 1) {
        child += static_cast<std::size_t>(open_[child + 1] < open_[child]);
        open_[place] = open_[child];
        place = child;
    }
    for (; place > 0 && item < open_[(place - 1) / 2]; place = (place - 1) / 2) {
        open_[place] = open_[(place - 1) / 2];
    }
    open_[place] = item;
    open_.pop_back();
    return way;
}

/// Appends the edges of `way`, and those from `edge` on to the triangle `top` or the next junction.
void CorridorSearch::trace(Index way, Index edge, Index top, std::vector<Index>& edges) {
    const Triangulation& triangles = map_->triangles();
    turns_.assign(1, edge);
    for (; way != none; way = ways_[way].parent) {
        turns_.push_back(ways_[way].edge);
    }
    for (std::size_t turn = turns_.size(); turn-- > 0;) {
        for (Index last = turns_[turn];; last = map_->junctions.onward(triangles, last)) {
            edges.push_back(last);
            const Index beyond = triangle_of(triangles.twin(last));
            if (map_->junctions.is_junction(beyond) || (turn == 0 && beyond == top)) break;
        }
    }
}

}  // namespace veer::detail::planner
