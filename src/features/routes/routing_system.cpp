#include "features/routes/routing_system.hpp"

#include <algorithm>
#include <tuple>

#include "math/trig.hpp"
#include "motion/boundary.hpp"
#include "world/entities/editing.hpp"
#include "world/solids/geometry.hpp"

namespace veer::detail {
namespace {

// In the planner's steps of searching. A search that has begun is finished.
constexpr std::int64_t work_a_tick = 4000;
constexpr std::int64_t work_a_route = 25;  // For what is done besides.
constexpr std::uint32_t work_of_a_detour = 2000;
constexpr float work_round_jams = 4000;  // For an agent that fits in a cell. It grows with the area.

constexpr std::size_t most_sharing = 64;
constexpr std::size_t most_waypoints = 48;
constexpr float jam_cost = 30;
constexpr float reach_of_a_detour = 80;  // In radii, along the route that it leaves.

auto search_of(const RouteRequest& request) {
    return std::tuple(request.since, request.goal.x, request.goal.y, request.radius, request.feet,
                      request.head, request.is_alone);
}

SolidFilter heights_at(const Simulation& simulation, std::uint32_t slot) {
    SolidFilter heights = filter_for(simulation, slot);
    heights.ignored = SolidFilter::no_owner;
    heights.skips_shapes = false;
    return heights;
}

/// Where an agent keeps in its group's column.
struct Lane {
    float share = 0.5F;  ///< From 0 at its right edge to 1 at its left.
    float width = 0;
};

class RoutePlanning {
public:
    explicit RoutePlanning(Simulation& simulation)
        : simulation_(simulation), scratch_(simulation.scratch<Waypoints>()) {}

    bool has_work_left() const { return work_ < work_a_tick; }

    /// `group` has one search, of which `served` are planned now.
    Status plan(std::span<const RouteRequest> served, std::span<const RouteRequest> group) {
        const RouteRequest& first = served.front();
        work_ += work_a_route * static_cast<std::int64_t>(served.size());
        scratch_.strays.clear();
        if (map_ == nullptr || first.feet != heights_.feet || first.head != heights_.head) {
            heights_ = heights_at(simulation_, first.slot);
            const Result<const RouteMap*> map = scratch_.map.of(simulation_, heights_);
            map_ = map ? *map : nullptr;
            VEER_TRY(map);
        }
        if (scratch_.routes.size() <= served.size()) scratch_.routes.resize(served.size() + 1);
        VEER_TRY(first.is_alone || group.size() == 1 ? plan_alone(first, false)
                                                     : plan_together(served, group));
        for (const RouteRequest& request : scratch_.strays) {
            VEER_TRY(plan_in_pen(request));
        }
        return {};
    }

    /// Where the planner fails, the agent can only try the straight way.
    void go_straight(const RouteRequest& request) {
        veer::Route& route =
            scratch_.routes.empty() ? scratch_.routes.emplace_back() : scratch_.routes.front();
        route.points.assign({position_of(request.slot), request.goal});
        route.status = RouteStatus::reached;
        scratch_.jams.clear();
        store(request, route, 0);
    }

private:
    Vec2 position_of(std::uint32_t slot) const {
        return project<Vec2>(simulation_.entities.positions[slot], simulation_.space());
    }

    /// Whether the route leads out of the agent's containing Boundary.
    bool strays(const RouteRequest& request, const veer::Route& route) const {
        const Boundary* boundary = boundary_of(simulation_.entities, request.slot);
        if (boundary == nullptr || boundary->mode != BoundaryMode::contain) return false;
        const boids::Bounds<Vec3> pen = bounds_of(*boundary, simulation_.space());
        return std::ranges::any_of(route.points, [&](Vec2 point) {
            const Vec3 place = unproject(point, simulation_.space());
            return distance(place, nearest_inside(pen, place)) > request.radius / 16;
        });
    }

    /// A map with a fence is kept for each pen and radius, so only those get one who need it.
    Status plan_in_pen(const RouteRequest& request) {
        constexpr int sides = 64;
        const Space space = simulation_.space();
        const Boundary& pen = *boundary_of(simulation_.entities, request.slot);
        const float room = 1.02F * request.radius;  // The pen holds the agent's centre.
        scratch_.fence.clear();
        if (pen.type == BoundaryType::box) {
            const Vec2 low = project<Vec2>(pen.min, space) - Vec2{room, room};
            const Vec2 high = project<Vec2>(pen.max, space) + Vec2{room, room};
            scratch_.fence.assign({low, {high.x, low.y}, high, {low.x, high.y}, low});
        } else {
            for (int corner = 0; corner <= sides; ++corner) {
                const SinCos<float> angle =
                    sin_cos(2 * pi<float> * static_cast<float>(corner % sides) / sides);
                scratch_.fence.push_back(project<Vec2>(pen.center, space) +
                                         Vec2{angle.cos, angle.sin} * (pen.radius + room));
            }
        }
        map_ = nullptr;
        const Result<const RouteMap*> map = scratch_.map.of(simulation_, heights_, scratch_.fence);
        VEER_TRY(map);
        map_ = *map;
        const Status planned = plan_alone(request, true);
        map_ = nullptr;
        return planned;
    }

    /// A solid target is met on the near side, and a target beyond a containing boundary at that.
    Vec2 meeting_place(std::uint32_t slot, const Kinematic& target, float radius) const {
        const Space space = simulation_.space();
        Vec3 place = target.position;
        if (simulation_.entities.has<Collider>(target.slot) &&
            simulation_.entities.find<Collider>(target.slot)->enabled) {
            const Vec3 from = in_space(simulation_.entities.positions[slot], space);
            const Nearest face = Solid(shape_of(simulation_.entities, target.slot), space).nearest(from);
            place = from - to_float(face.normal * (face.distance - 1.01 * radius));
        }
        const Boundary* boundary = boundary_of(simulation_.entities, slot);
        if (boundary != nullptr && boundary->mode == BoundaryMode::contain)
            place = nearest_inside(bounds_of(*boundary, space), place);
        return project<Vec2>(place, space);
    }

    RouteOptions options_for(const RouteRequest& request, const Destination& destination) {
        const auto* old = simulation_.entities.find<Waypoints>(request.slot);
        scratch_.jams.clear();
        if (old != nullptr) scratch_.jams.assign(old->jams.begin(), old->jams.end());
        if (request.is_jammed) {
            const Vec3 position = unproject(position_of(request.slot), simulation_.space());
            scratch_.jams.push_back(position +
                                    direction_to(position, destination.next) * (3.1F * request.radius));
        }
        scratch_.discs.clear();
        for (std::size_t index = 0; index < scratch_.jams.size(); ++index) {
            // Each is wider than the last, so that a long line of units is soon seen whole.
            const float radius = request.radius * (3 + static_cast<float>(index));
            scratch_.discs.push_back(
                {project<Vec2>(scratch_.jams[index], simulation_.space()), radius, jam_cost});
        }
        RouteOptions options{.radius = request.radius, .cost_discs = scratch_.discs};
        if (destination.routing == Routing::when_hindered) options.max_work = work_of_a_detour;
        return options;
    }

    /// Ground with costs is searched cell by cell, so only the start of a long route is led round its jams.
    Status find(Vec2 start, Vec2 goal, RouteOptions options, veer::Route& route) {
        const std::span<const CostDisc> jams = std::exchange(options.cost_discs, {});
        VEER_TRY(scratch_.finder.find(*map_, start, goal, options, route));
        work_ += route.work;
        if (jams.empty() || route.status == RouteStatus::out_of_work) return {};

        std::size_t rejoin = 0;
        float skipped = 0;
        for (; rejoin + 1 < route.points.size() && skipped < reach_of_a_detour * options.radius; ++rejoin) {
            skipped += distance(route.points[rejoin], route.points[rejoin + 1]);
        }
        options.cost_discs = jams;
        const float width = clamp(2 * options.radius / scratch_.map.cell_size(), 1, 100);
        options.max_work = min(options.max_work, static_cast<std::uint32_t>(work_round_jams * width * width));
        veer::Route& detour = scratch_.detour;
        VEER_TRY(scratch_.finder.find(*map_, start, route.points[rejoin], options, detour));
        work_ += detour.work;
        if (detour.status == RouteStatus::out_of_work ||
            distance(detour.points.back(), route.points[rejoin]) > options.radius / 16)
            return {};
        detour.points.insert(detour.points.end(),
                             route.points.begin() + static_cast<std::ptrdiff_t>(rejoin) + 1,
                             route.points.end());
        route.points = detour.points;
        route.length += detour.length - skipped;
        route.cost += detour.cost - skipped;
        return {};
    }

    Status plan_alone(const RouteRequest& request, bool is_fenced) {
        const std::optional<Destination> destination = destination_of(simulation_, request.slot);
        if (!destination) return {};
        const RouteOptions options = options_for(request, *destination);
        const Vec2 start = position_of(request.slot);
        veer::Route& best = scratch_.routes[0];
        veer::Route& other = scratch_.routes[1];
        const Kinematic stage = destination->stage == destination->target.position
                                    ? destination->target
                                    : Kinematic{destination->stage, {}};
        const Vec2 place = meeting_place(request.slot, stage, request.radius);
        VEER_TRY(find(start, place, options, best));
        if (place != request.goal && best.status == RouteStatus::reached)
            best.status = RouteStatus::unreachable;

        RouteRequest chosen = request;
        int choice = destination->choice;
        for (std::size_t index = 0; index < destination->alternatives.size(); ++index) {
            const std::optional<Kinematic> goal = locate(simulation_, destination->alternatives[index]);
            if (!goal || goal->position == stage.position) continue;
            const auto point = project<Vec2>(goal->position, simulation_.space());
            VEER_TRY(find(start, point, options, other));
            if (other.status != RouteStatus::reached ||
                (best.status == RouteStatus::reached && best.cost <= other.cost))
                continue;
            std::swap(best, other);
            chosen.goal = point;
            choice = static_cast<int>(index);
        }
        if (!is_fenced && strays(request, best)) {
            scratch_.strays.push_back(request);
            return {};
        }
        if (destination->routing == Routing::when_hindered && !is_short(best, request, *destination))
            best.points.clear();
        store(chosen, best, choice);
        return {};
    }

    /// What is only to head for its target goes round what is in its way, but seeks no way through a maze.
    bool is_short(const veer::Route& route, const RouteRequest& request,
                  const Destination& destination) const {
        const float straight = distance(position_of(request.slot), request.goal);
        const float accepted = destination.is_routed ? 1.5F * destination.remaining : 0;
        return route.status != RouteStatus::out_of_work &&
               route.length <= max(2 * straight, accepted) + 40 * request.radius;
    }

    Status plan_together(std::span<const RouteRequest> served, std::span<const RouteRequest> group) {
        const RouteRequest& first = served.front();
        scratch_.jams.clear();
        scratch_.starts.clear();
        for (const RouteRequest& request : served) {
            scratch_.starts.push_back(position_of(request.slot));
        }
        scratch_.starts.push_back(middle_of(group));
        const std::span routes = std::span(scratch_.routes).first(served.size() + 1);
        VEER_TRY(
            scratch_.finder.find_all(*map_, scratch_.starts, first.goal, {.radius = first.radius}, routes));
        work_ += routes.back().work;

        const std::vector<Vec2>& lead = routes.back().points;
        const Vec2 left = perpendicular(direction_to(lead.front(), lead[min(lead.size() - 1, 1)]));
        float least = infinity<float>;
        float most = -infinity<float>;
        for (const RouteRequest& request : group) {
            least = min(least, dot(left, position_of(request.slot)));
            most = max(most, dot(left, position_of(request.slot)));
        }
        const float width = min(most - least, 2.5F * first.radius * sqrt(static_cast<float>(group.size())));
        for (std::size_t index = 0; index < served.size(); ++index) {
            work_ += routes[index].work;
            keep_together(routes[index], routes.back(), first.radius);
            if (width > 0)
                keep_lane(routes[index].points,
                          {(dot(left, scratch_.starts[index]) - least) / (most - least), width},
                          first.radius);
            if (strays(served[index], routes[index])) {
                scratch_.strays.push_back(served[index]);
            } else {
                store(served[index], routes[index], 0);
            }
        }
        return {};
    }

    /// The position of the member that is nearest to the group's centre.
    Vec2 middle_of(std::span<const RouteRequest> group) const {
        Vec2d sum;
        for (const RouteRequest& request : group) {
            sum = sum + to_double(position_of(request.slot));
        }
        const auto center = vector_cast<Vec2>(divide(sum, static_cast<double>(group.size())));
        const auto way = [&](const RouteRequest& request) {
            return distance(position_of(request.slot), center);
        };
        return position_of(std::ranges::min_element(group, {}, way)->slot);
    }

    /// A member whose own way is on the other side of something takes the middle one's, if that costs little
    /// more.
    void keep_together(veer::Route& route, const veer::Route& lead, float radius) {
        constexpr float most_extra = 0.1F;
        if (route.points.size() < 3 || lead.points.size() < 3 || route.status != lead.status) return;
        const auto passes = [&](const veer::Route& one, Vec2 corner) {
            return std::ranges::any_of(one.points,
                                       [&](Vec2 own) { return distance(own, corner) <= 3 * radius; });
        };
        if (passes(route, lead.points[1]) || passes(lead, route.points[1])) return;
        const Vec2 start = route.points.front();
        const float extra = distance(start, lead.points[1]) - distance(lead.points[0], lead.points[1]);
        if (lead.cost + extra > route.cost * (1 + most_extra)) return;
        work_ += 2;
        if (!map_->line_of_sight(start, lead.points[1], radius / 2).value_or(false)) return;
        route.points = lead.points;
        route.points.front() = start;
    }

    /// Moves each corner outward by the agent's place in the column, as far as there is room, so that a group
    /// rounds it abreast.
    void keep_lane(std::vector<Vec2>& points, Lane lane, float radius) {
        const auto is_free = [&](Vec2 from, Vec2 to) {
            const Result<bool> sees = map_->line_of_sight(from, to, radius);
            work_ += 2;
            return sees && *sees;
        };
        Vec2 before = points.front();
        for (std::size_t index = 1; index + 1 < min(points.size(), most_waypoints); ++index) {
            const Vec2 corner = points[index];
            const Vec2 in = direction_to(std::exchange(before, corner), corner);
            const Vec2 out = direction_to(corner, points[index + 1]);
            const bool turns_left = cross(in, out) > 0;
            const Vec2 outward = unit(perpendicular(in + out)) * (turns_left ? -1.0F : 1.0F);
            for (float shift = lane.width * (turns_left ? 1 - lane.share : lane.share); shift > radius / 2;
                 shift /= 2) {
                const Vec2 moved = corner + outward * shift;
                if (!is_free(points[index - 1], moved) || !is_free(moved, points[index + 1])) continue;
                points[index] = moved;
                break;
            }
        }
    }

    void store(const RouteRequest& request, const veer::Route& route, int choice) {
        const Space space = simulation_.space();
        const std::span<const Vec2> way = std::span(route.points).subspan(route.points.size() > 1 ? 1 : 0);
        Waypoints fresh{.goal = unproject(request.goal, space),
                        .choice = choice,
                        .reaches = route.status == RouteStatus::reached,
                        .is_cut = way.size() > most_waypoints,
                        .planned_on = static_cast<std::int64_t>(simulation_.clock.tick),
                        .solids = solids_stamp(simulation_)};
        scratch_.points.clear();
        for (std::size_t index = 0; index < way.size(); ++index) {
            if (index < most_waypoints) scratch_.points.push_back(within_world(unproject(way[index], space)));
            if (index > 0) fresh.beyond += distance(way[index - 1], way[index]);
        }
        const Record& table = simulation_.spec(id_of<Waypoints>).record;
        for (const auto& [name, list] :
             {std::pair("points", &scratch_.points), std::pair("jams", &scratch_.jams)}) {
            if (!list->empty())
                borrow_list(*field_named(table, name), {std::as_bytes(std::span(*list)).data(), list->size()},
                            &fresh);
        }
        const auto* old = simulation_.entities.find<Waypoints>(request.slot);
        const bool is_news = old == nullptr || old->solids != fresh.solids || old->goal != fresh.goal;
        const bool is_cut_off = !fresh.reaches && (old == nullptr || old->reaches);
        const std::optional<Destination> before = destination_of(simulation_, request.slot);
        store_component(simulation_, {simulation_.entities, request.slot}, fresh);
        const std::optional<Destination> after = destination_of(simulation_, request.slot);
        if (!before || !after || !after->is_routed) return;

        const bool ends_elsewhere = distance(before->end, after->end) > request.radius;
        if (ends_elsewhere && (after->order->is_unreachable || is_cut_off)) after->order->announced.reset();
        // Losing the way and finding it again is no fresh start, or two ways could take turns for ever.
        const bool is_other_way = is_news && abs(before->remaining - after->remaining) > 2 * request.radius;
        if (ends_elsewhere || request.is_jammed || is_other_way || !before->is_routed)
            restart_order(*after->order, *after);
    }

    Simulation& simulation_;
    ScratchOf<Waypoints>& scratch_;
    const RouteMap* map_ = nullptr;
    SolidFilter heights_;
    std::int64_t work_ = 0;
};

}  // namespace

void load_map(Simulation& simulation, std::uint32_t slot) {
    // A map that cannot be made is reported when a route needs it.
    static_cast<void>(simulation.scratch<Waypoints>().map.of(simulation, heights_at(simulation, slot)));
}

void plan_routes(Simulation& simulation) {
    std::vector<RouteRequest>& requests = simulation.scratch<Waypoints>().requests;
    std::ranges::sort(requests, {}, [](const RouteRequest& request) {
        return std::pair(search_of(request), request.slot);
    });
    RoutePlanning routing(simulation);
    for (std::size_t first = 0, end = 0; first < requests.size() && routing.has_work_left(); first = end) {
        for (end = first + 1; end < requests.size() && !requests[first].is_alone &&
                              search_of(requests[end]) == search_of(requests[first]);) {
            ++end;
        }
        const std::span<const RouteRequest> group = std::span(requests).subspan(first, end - first);
        for (std::size_t next = 0; next < group.size() && routing.has_work_left(); next += most_sharing) {
            const auto served = group.subspan(next, min(most_sharing, group.size() - next));
            const Status planned = routing.plan(served, group);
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
