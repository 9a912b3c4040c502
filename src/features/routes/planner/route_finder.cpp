#include <algorithm>

#include "features/routes/planner/cost_search.hpp"
#include "features/routes/planner/map_data.hpp"
#include "features/routes/planner/nearest_place.hpp"
#include "features/routes/planner/taut_line.hpp"
#include "math/check.hpp"
#include "math/memory.hpp"
#include "veer/float_guard.hpp"

namespace veer {
namespace detail::planner {
namespace {

/// A route, or a leg of one, in cells.
struct Leg {
    std::vector<Point> points;
    std::vector<Index> edges;
    double length = 0;
    double cost = 0;
};

/// One start of a group.
struct Traveller {
    Point from;
    std::optional<Place> start;
    Place end;
    RouteStatus status = RouteStatus::reached;
    Leg route;  ///< From `start`.
    std::uint32_t work = 0;
    bool is_planned = false;
};

class Planner {
public:
    Ground& ground() { return ground_; }

    /// Plans for travellers of whom only `from` is set.
    void plan(const Map& map, std::span<Traveller> travellers, Point target, Radius radius,
              std::uint32_t max_work) {
        map_ = &map;
        radius_ = radius;
        work_ = {0, max_work};
        for (Traveller& traveller : travellers) {
            traveller.start = starting_place(map, nearest_, traveller.from, radius);
            traveller.is_planned = false;
            traveller.status = RouteStatus::no_room;
            traveller.work = 0;
        }
        for (std::size_t first = 0; first < travellers.size(); ++first) {
            if (!travellers[first].start || travellers[first].is_planned) continue;
            // All who can reach each other have the same end.
            group_.assign(1, &travellers[first]);
            const Index region = first + 1 < travellers.size() ? region_of(travellers[first]) : none;
            for (Traveller& other : travellers.subspan(first + 1)) {
                if (other.start && !other.is_planned && region_of(other) == region) group_.push_back(&other);
            }
            plan_group(target);
        }
    }

    /// The way of a traveller's center to where it has room, without that place.
    const std::vector<Point>& way_in(const Traveller& traveller) {
        leg_.points.assign(traveller.start && traveller.start->at == traveller.from ? 0 : 1, traveller.from);
        if (leg_.points.empty() || !traveller.start ||
            sweeper_.sees(map_->mesh, traveller.from, traveller.start->at))
            return leg_.points;
        if (const auto center = sweeper_.place_of(map_->mesh, traveller.from, Radius())) {
            connect(*center, *traveller.start, Radius(), leg_);
            leg_.points.pop_back();
        }
        return leg_.points;
    }

private:
    Index region_of(const Traveller& traveller) const {
        return map_->region(traveller.start->triangle, radius_);
    }

    void plan_group(Point target) {
        const Place start = *group_[0]->start;
        // One traveller searches forwards, so that a search that is cut short still gives it a way to go.
        const bool is_shared = group_.size() > 1;
        search_.begin(*map_, start, radius_);
        auto reached = sweeper_.place_of(map_->mesh, target, radius_);
        if (reached && !search_.is_joined_to(*reached))
            reached = reachable_place(*map_, sweeper_, start, target, radius_);
        const Place end =
            reached
                ? *reached
                : nearest_place(*map_, nearest_, target, radius_, start.triangle, radius_).value_or(start);
        if (is_shared) search_.begin(*map_, end, radius_);
        for (Traveller* traveller : group_) {
            const std::uint32_t before = work_.done;
            std::vector<Index>& edges = traveller->route.edges;
            traveller->is_planned = true;
            traveller->status = reached ? RouteStatus::reached : RouteStatus::unreachable;
            traveller->end = end;
            if (!search_.reach(is_shared ? *traveller->start : end, work_, edges)) {
                traveller->status = RouteStatus::out_of_work;
                if (is_shared) edges.clear();
                traveller->end = last_stop(*traveller->start, edges);
            } else if (is_shared) {
                std::reverse(edges.begin(), edges.end());
                std::ranges::for_each(edges, [&](Index& edge) { edge = map_->triangles().twin(edge); });
            }
            pull(traveller->start->at, traveller->end.at, radius_, traveller->route);
            traveller->work = work_.done - before;
        }
        // No ground costs less than 1, so a shortest route that meets nothing dear is also the cheapest.
        std::erase_if(group_, [](const Traveller* each) {
            return each->status == RouteStatus::out_of_work || each->route.cost <= each->route.length * 1.001;
        });
        if (!group_.empty()) cheapen_group(end);
    }

    /// The last middle of an edge at which the disc is free. Drops the edges from there on.
    Place last_stop(const Place& start, std::vector<Index>& edges) {
        while (!edges.empty()) {
            const Index edge = edges.back();
            edges.pop_back();
            const Point middle =
                onto_lattice((map_->triangles().from(edge) + map_->triangles().to(edge)) * 0.5);
            const bool is_open_country =
                Triangulation::is_on_frame(min(map_->triangles().origin(edge), map_->triangles().end(edge)));
            if (!is_open_country && sweeper_.place_of(map_->mesh, middle, radius_))
                return {middle, triangle_of(edge)};
        }
        return start;
    }

    void pull(Point from, Point to, Radius radius, Leg& leg) {
        leg.points.assign(1, from);
        line_.pull(map_->mesh, from, to, leg.edges, radius, leg.points);
        leg.length = 0;
        leg.cost = 0;
        for (std::size_t i = 1; i < leg.points.size(); ++i) {
            leg.length += span_of(leg.points[i - 1], leg.points[i]);
            if (ground_.has_costs()) leg.cost += ground_.cost(leg.points[i - 1], leg.points[i]);
        }
        if (!ground_.has_costs()) leg.cost = leg.length;
    }

    /// The shortest leg between two places that are joined. Legs are short, and are not cut off.
    void connect(const Place& from, const Place& to, Radius radius, Leg& leg) {
        Work work;
        search_.begin(*map_, from, radius);
        search_.reach(to, work, leg.edges);
        work_.done += work.done;
        pull(from.at, to.at, radius, leg);
    }

    void cheapen_group(const Place& end) {
        double most = 0;
        bends_.clear();
        for (const Traveller* traveller : group_) {
            most = max(most, traveller->route.cost);
            bends_.push_back(traveller->start->at);
        }
        // One traveller searches forwards: a jam is mostly near to it, and hides the map behind from the
        // search.
        const bool is_shared = group_.size() > 1;
        if (!is_shared) bends_[0] = end.at;
        std::uint32_t before = work_.done;
        const bool is_whole = cost_search_.spread(*map_, ground_, is_shared ? end : *group_[0]->start, bends_,
                                                  most, radius_, work_);
        for (Traveller* traveller : group_) {
            if (cost_search_.trace(is_shared ? traveller->start->at : end.at, bends_)) {
                if (!is_shared) std::reverse(bends_.begin(), bends_.end());
                reroute(*traveller);
            } else if (!is_whole) {
                traveller->status = RouteStatus::out_of_work;
            }
            traveller->work += work_.done - before;
            before = work_.done;
        }
    }

    /// Routes the traveller by way of `bends_`, less those that save nothing, if that is cheaper.
    void reroute(Traveller& traveller) {
        stops_.clear();
        for (const Point bend : bends_) {
            if (const auto place = reachable_place(*map_, sweeper_, *traveller.start, bend, radius_)) {
                stops_.push_back(*place);
            } else if (const auto near = nearest_place(*map_, nearest_, bend, radius_,
                                                       traveller.start->triangle, radius_)) {
                stops_.push_back(*near);
            }
        }
        if (stops_.empty()) return;
        stops_.push_back(traveller.end);
        whole_.points.assign(1, traveller.start->at);
        whole_.edges.clear();
        whole_.length = whole_.cost = 0;
        Place anchor = *traveller.start;
        connect(anchor, stops_[0], radius_, last_);
        // Legs are copied, not swapped, so that each keeps the memory that it needs.
        for (std::size_t i = 1; i < stops_.size(); ++i) {
            connect(stops_[i - 1], stops_[i], radius_, leg_);
            connect(anchor, stops_[i], radius_, direct_);
            if (direct_.cost <= last_.cost + leg_.cost) {
                last_ = direct_;
                continue;
            }
            append(last_, whole_);
            anchor = stops_[i - 1];
            last_ = leg_;
        }
        append(last_, whole_);
        if (whole_.cost < traveller.route.cost) traveller.route = whole_;
    }

    void append(const Leg& leg, Leg& whole) const {
        whole.points.insert(whole.points.end(), leg.points.begin() + 1, leg.points.end());
        for (const Index edge : leg.edges) {
            // Going in and out by the same edge is no part of a corridor.
            if (!whole.edges.empty() && whole.edges.back() == map_->triangles().twin(edge)) {
                whole.edges.pop_back();
            } else {
                whole.edges.push_back(edge);
            }
        }
        whole.length += leg.length;
        whole.cost += leg.cost;
    }

    const Map* map_ = nullptr;
    Radius radius_;
    Work work_;
    Ground ground_;
    Sweeper sweeper_;
    NearestMemory nearest_;
    CorridorSearch search_;
    CostSearch cost_search_;
    TautLine line_;
    std::vector<Traveller*> group_;
    std::vector<Point> bends_;
    std::vector<Place> stops_;
    Leg leg_;
    Leg last_;  ///< From the last stop that was kept to the latest.
    Leg direct_;
    Leg whole_;
};

/// The error of `check`, at an item of a list.
Status in_item(std::string_view list, std::size_t index, const Status& check) {
    if (check) return {};
    return Error(check.error().code(), {list, "[", NumberText(index), "]", check.error().place()},
                 {check.error().cause()});
}

}  // namespace
}  // namespace detail::planner

struct RouteFinder::Memory {
    using Point = detail::planner::Point;

    void find(const detail::RouteMapData& data, std::span<const Vec2> starts, Vec2 to,
              const RouteOptions& options, std::span<Route> routes) {
        planner.ground().terrain = &data.terrain;
        planner.ground().discs.clear();
        for (const CostDisc& disc : options.cost_discs) {
            planner.ground().discs.push_back(
                {data.in_cells(disc.center), data.in_cells(disc.radius), disc.extra_cost});
        }
        travellers.resize(detail::max(travellers.size(), starts.size()));
        for (std::size_t i = 0; i < starts.size(); ++i) {
            travellers[i].from = data.in_cells(starts[i]);
        }
        planner.plan(data.map, std::span(travellers).first(starts.size()), data.in_cells(to),
                     detail::planner::Radius(data.in_cells(options.radius)), options.max_work);
        for (std::size_t i = 0; i < starts.size(); ++i) {
            write(data, travellers[i], options.corridor, routes[i]);
            // The lattice is finer than floats are, except very near to the origin.
            routes[i].points.front() = starts[i];
            if (routes[i].status == RouteStatus::reached) routes[i].points.back() = to;
        }
    }

    void write(const detail::RouteMapData& data, const detail::planner::Traveller& traveller, bool corridor,
               Route& route) {
        route.status = traveller.status;
        route.work = traveller.work;
        route.points.clear();
        route.gates.clear();
        route.length = 0;
        route.cost = 0;
        const auto add = [&](Point point) {
            const Vec2 rounded = data.in_units(point);
            if (route.points.empty() || route.points.back() != rounded) route.points.push_back(rounded);
        };
        const std::vector<Point>& way_in = planner.way_in(traveller);
        std::ranges::for_each(way_in, add);
        if (!traveller.start) return;
        for (std::size_t i = 0; i < way_in.size(); ++i) {
            const Point after = i + 1 < way_in.size() ? way_in[i + 1] : traveller.start->at;
            route.length += detail::planner::span_of(way_in[i], after);
            route.cost += planner.ground().cost(way_in[i], after);
        }
        std::ranges::for_each(traveller.route.points, add);
        route.length = (route.length + traveller.route.length) * data.grid.cell_size;
        route.cost = (route.cost + traveller.route.cost) * data.grid.cell_size;
        if (!corridor) return;
        for (const detail::planner::Index edge : traveller.route.edges) {
            route.gates.push_back({data.in_units(data.map.triangles().to(edge)),
                                   data.in_units(data.map.triangles().from(edge))});
        }
    }

    detail::planner::Planner planner;
    std::vector<detail::planner::Traveller> travellers;
};

RouteFinder::RouteFinder() noexcept = default;
RouteFinder::RouteFinder(RouteFinder&& other) noexcept = default;
RouteFinder& RouteFinder::operator=(RouteFinder&& other) noexcept = default;
RouteFinder::~RouteFinder() = default;

Status RouteFinder::find(const RouteMap& map, Vec2 from, Vec2 to, const RouteOptions& options,
                         Route& route) noexcept {
    const FloatGuard guard;
    VEER_TRY(detail::RouteMapData::check_made(map.data_));
    VEER_TRY(map.data_->check_point("from", from));
    return find_all(map, {&from, 1}, to, options, {&route, 1});
}

Status RouteFinder::find_all(const RouteMap& map, std::span<const Vec2> starts, Vec2 to,
                             const RouteOptions& options, std::span<Route> routes) noexcept {
    using detail::planner::in_item;
    const FloatGuard guard;
    VEER_TRY(detail::RouteMapData::check_made(map.data_));
    const detail::RouteMapData& data = *map.data_;
    for (std::size_t i = 0; i < starts.size(); ++i) {
        VEER_TRY(in_item("starts", i, data.check_point("", starts[i])));
    }
    VEER_TRY(data.check_point("to", to));
    VEER_TRY(data.check_radius("options.radius", options.radius));
    for (std::size_t i = 0; i < options.cost_discs.size(); ++i) {
        const CostDisc& disc = options.cost_discs[i];
        VEER_TRY(in_item("options.cost_discs", i, data.check_point(".center", disc.center)));
        VEER_TRY(in_item("options.cost_discs", i, data.check_radius(".radius", disc.radius)));
        VEER_TRY(in_item("options.cost_discs", i,
                         detail::check_in_range(".extra_cost", disc.extra_cost, 0, 1000)));
    }
    if (routes.size() != starts.size())
        return Error(ErrorCode::invalid_argument, "routes", "must have an item for each start");
    return detail::allocating("route", [&]() -> Status {
        if (!memory_) memory_ = std::make_unique<Memory>();
        memory_->find(data, starts, to, options, routes);
        return {};
    });
}

}  // namespace veer
