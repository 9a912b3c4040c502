// Planning the routes that are asked for, alone or in groups, within the budget of a tick.

#include "features/routes/routing_system.hpp"

#include <algorithm>
#include <tuple>

#include "features/routes/group_column.hpp"
#include "features/routes/pen_system.hpp"
#include "features/routes/route_search_system.hpp"
#include "math/try.hpp"
#include "motion/boundary.hpp"
#include "world/solids/solid_target.hpp"

namespace veer::detail {
namespace {

// In the planner's steps of searching. A search that has begun is finished.
constexpr std::int64_t work_a_tick = 2000;
constexpr std::int64_t work_an_agent = 3;  // On top, so that a large army waits no longer than a small one.
constexpr std::int64_t work_a_sweep = 4;

constexpr std::int64_t least_sharing = 4;
constexpr std::int64_t most_sharing = 64;

auto search_of(const RouteRequest& request) {
    return std::tuple(request.since, request.goal.x, request.goal.y, request.radius, request.feet,
                      request.head, request.is_alone);
}

class RoutePlanning {
public:
    explicit RoutePlanning(Simulation& simulation)
        : simulation_(simulation),
          scratch_(simulation.scratch<Waypoints>()),
          search_(simulation),
          budget_(work_a_tick + work_an_agent * simulation.entities.pool(id_of<Agent>).size()) {}

    /// One that has a route to go on with can wait, so it gets only a part of the budget.
    std::int64_t work_left_for(const RouteRequest& request) const {
        return (request.since < 0 ? budget_ : budget_ / 2) - search_.work();
    }

    /// `group` has one search. Plans for as many of `waiting`, its last part, as the work left allows, and
    /// drops the others from that.
    Status plan(std::span<const RouteRequest>& waiting, std::span<const RouteRequest> group) {
        const RouteRequest& first = waiting.front();
        scratch_.strays.clear();
        scratch_.fence.clear();
        scratch_.routes.resize(most_sharing);
        VEER_TRY(search_.use_map_of(first.slot));
        VEER_TRY(group.size() == 1 ? plan_alone(first) : plan_together(waiting, group));
        for (const RouteRequest& request : scratch_.strays) {
            VEER_TRY(plan_in_pen(request));
        }
        return {};
    }

    /// Where the planner fails, the agent can only try the straight way.
    void go_straight(const RouteRequest& request) {
        veer::Route& route = scratch_.lead;
        route.points.assign({place_on_map(simulation_, request.slot), request.goal});
        route.status = RouteStatus::reached;
        route.cost = infinity<double>;
        scratch_.jams.clear();
        scratch_.posts.clear();
        store_route(simulation_, request, route, 0);
    }

private:
    /// A map with a fence is kept for each pen and radius, so only those get one who need it.
    Status plan_in_pen(const RouteRequest& request) {
        fence_pen(simulation_, request, scratch_.fence);
        VEER_TRY(search_.use_map_of(request.slot));
        return plan_alone(request);
    }

    /// A solid target is met on the near side, and a target beyond a containing boundary at that.
    Vec2 meeting_place(std::uint32_t slot, const Kinematic& target, float radius) const {
        const Space space = simulation_.space();
        Vec3 place = target.position;
        if (is_solid_target(simulation_, slot, target.slot)) {
            const Vec3 from = in_space(simulation_.entities.positions[slot], space);
            const Nearest face = nearest_side(simulation_, target.slot, from);
            place = from - to_float(face.normal * (face.distance - 1.01 * radius));
        }
        const Boundary* boundary = boundary_of(simulation_.entities, slot);
        if (boundary != nullptr && boundary->mode == BoundaryMode::contain)
            place = nearest_inside(bounds_of(*boundary, space), place);
        return project<Vec2>(place, space);
    }

    Status plan_alone(const RouteRequest& request) {
        const std::optional<Destination> destination = destination_of(simulation_, request.slot);
        if (!destination) return {};
        const RouteOptions options = search_.options_for(request, *destination);
        const Vec2 start = place_on_map(simulation_, request.slot);
        veer::Route& best = scratch_.routes[0];
        veer::Route& other = scratch_.routes[1];
        const Kinematic stage = destination->stage == destination->target.position
                                    ? destination->target
                                    : Kinematic{destination->stage, {}};
        const Vec2 place = meeting_place(request.slot, stage, request.radius);
        VEER_TRY(search_.find_round_posts(request, *destination, place, options, best));
        if (place != request.goal && best.status == RouteStatus::reached)
            best.status = RouteStatus::unreachable;

        RouteRequest chosen = request;
        int choice = destination->choice;
        for (std::size_t index = 0; index < destination->alternatives.size(); ++index) {
            const std::optional<Kinematic> goal = locate(simulation_, destination->alternatives[index]);
            if (!goal || goal->position == stage.position) continue;
            const auto point = project<Vec2>(goal->position, simulation_.space());
            VEER_TRY(search_.find(start, point, options, other));
            if (other.status != RouteStatus::reached ||
                (best.status == RouteStatus::reached && best.cost <= other.cost))
                continue;
            std::swap(best, other);
            chosen.goal = point;
            choice = static_cast<int>(index);
        }
        if (scratch_.fence.empty() && leaves_pen(simulation_, request, best.points)) {
            scratch_.strays.push_back(request);
            return {};
        }
        if (destination->routing == Routing::when_hindered && !is_short(best, request, *destination))
            best.points.clear();
        store_route(simulation_, chosen, best, choice);
        return {};
    }

    /// What is only to head for its target goes round what is in its way, but seeks no way through a maze.
    bool is_short(const veer::Route& route, const RouteRequest& request,
                  const Destination& destination) const {
        const float straight = distance(place_on_map(simulation_, request.slot), request.goal);
        const float accepted = destination.is_routed ? 1.5F * destination.remaining : 0;
        return route.status != RouteStatus::out_of_work &&
               route.length <= max(2 * straight, accepted) + 40 * request.radius;
    }

    Status plan_together(std::span<const RouteRequest>& served, std::span<const RouteRequest> group) {
        const RouteRequest& first = served.front();
        const Vec2 middle = middle_of(group);
        const RouteOptions options{.radius = first.radius};
        veer::Route& lead = scratch_.lead;
        VEER_TRY(search_.find(middle, first.goal, options, lead));
        // Searching and lanes add about half.
        const std::int64_t count = 2 * work_left_for(first) / (3 * work_besides_searching(lead));
        served = served.first(
            min(served.size(), static_cast<std::size_t>(clamp(count, least_sharing, most_sharing))));

        scratch_.jams.clear();
        scratch_.posts.clear();
        scratch_.starts.clear();
        for (const RouteRequest& request : served) {
            scratch_.starts.push_back(place_on_map(simulation_, request.slot));
        }
        const std::span routes = std::span(scratch_.routes).first(served.size());
        VEER_TRY(scratch_.finder.find_all(search_.map(), scratch_.starts,
                                          search_.aim_at(first.goal, middle, first.radius), options, routes));
        GroupColumn column(search_.map(), lead, first.radius, scratch_.sights);
        for (const RouteRequest& request : group) {
            column.add_member(place_on_map(simulation_, request.slot));
        }
        for (std::size_t index = 0; index < served.size(); ++index) {
            search_.add_work(routes[index].work + work_besides_searching(routes[index]));
            column.join(routes[index], most_waypoints);
            if (leaves_pen(simulation_, served[index], routes[index].points)) {
                scratch_.strays.push_back(served[index]);
            } else {
                store_route(simulation_, served[index], routes[index], 0);
            }
        }
        search_.add_work(work_a_sweep * column.sweeps());
        return {};
    }

    /// The position of the member that is nearest to the group's center.
    Vec2 middle_of(std::span<const RouteRequest> group) const {
        Vec2d sum;
        for (const RouteRequest& request : group) {
            sum = sum + to_double(place_on_map(simulation_, request.slot));
        }
        const auto center = vector_cast<Vec2>(divide(sum, static_cast<double>(group.size())));
        const auto way = [&](const RouteRequest& request) {
            return distance(place_on_map(simulation_, request.slot), center);
        };
        return place_on_map(simulation_, std::ranges::min_element(group, {}, way)->slot);
    }

    Simulation& simulation_;
    ScratchOf<Waypoints>& scratch_;
    RouteSearch search_;
    std::int64_t budget_;
};

}  // namespace

void plan_routes(Simulation& simulation) {
    std::vector<RouteRequest>& requests = simulation.scratch<Waypoints>().requests;
    std::ranges::sort(requests, {}, [](const RouteRequest& request) {
        return std::pair(search_of(request), request.slot);
    });
    RoutePlanning routing(simulation);
    for (std::size_t first = 0, end = 0;
         first < requests.size() && routing.work_left_for(requests[first]) > 0; first = end) {
        for (end = first + 1; end < requests.size() && !requests[first].is_alone &&
                              search_of(requests[end]) == search_of(requests[first]);) {
            ++end;
        }
        const std::span<const RouteRequest> group = std::span(requests).subspan(first, end - first);
        for (std::size_t next = 0; next < group.size() && routing.work_left_for(group[next]) > 0;) {
            std::span<const RouteRequest> served = group.subspan(next);
            const Status planned = routing.plan(served, group);
            next += served.size();
            if (planned) continue;
            simulation.warn(
                {planned.error().code(),
                 {"route of \"", simulation.names.brief(simulation.entities.id(served.front().slot)), "\""},
                 {planned.error().message()}});
            for (const RouteRequest& request : served) {
                routing.go_straight(request);
            }
        }
    }
}

}  // namespace veer::detail
