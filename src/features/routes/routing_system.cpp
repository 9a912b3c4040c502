#include "features/routes/routing_system.hpp"

#include <algorithm>
#include <tuple>

#include "features/routes/group_column.hpp"
#include "math/trig.hpp"
#include "math/try.hpp"
#include "motion/boundary.hpp"
#include "veer/components/crowd.hpp"
#include "world/solids/geometry.hpp"

namespace veer::detail {
namespace {

// In the planner's steps of searching. A search that has begun is finished.
constexpr std::int64_t work_a_tick = 4000;
constexpr std::int64_t work_an_agent = 4;  // On top, so that a large army waits no longer than a small one.
constexpr std::int64_t work_a_route = 25;
constexpr std::int64_t work_a_point = 10;  // Of a route, for pulling it taut.
constexpr std::int64_t work_a_sweep = 4;
constexpr std::int64_t work_a_post = 60;
constexpr std::uint32_t work_of_a_detour = 2000;
constexpr float work_round_jams = 4000;  // For an agent that fits in a cell. It grows with the area.

constexpr std::int64_t least_sharing = 4;
constexpr std::int64_t most_sharing = 64;
constexpr std::size_t most_posts = 512;
constexpr float jam_cost = 30;
constexpr float reach_of_a_detour = 80;  // In radii, along the route that it leaves.

std::int64_t work_besides_searching(const veer::Route& route) {
    return work_a_route + work_a_point * static_cast<std::int64_t>(route.points.size());
}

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

/// Where the agent's centre has to stay: within its containing Boundary, or else on the field that it
/// follows.
std::optional<boids::Bounds<Vec3>> pen_of(const Simulation& simulation, const RouteRequest& request) {
    const Storage& entities = simulation.entities;
    const Space space = simulation.space();
    const Boundary* boundary = boundary_of(entities, request.slot);
    if (boundary != nullptr && boundary->mode == BoundaryMode::contain) return bounds_of(*boundary, space);
    const FollowFlowField* follow = entities.find<FollowFlowField>(request.slot);
    if (follow == nullptr || !follow->enabled) return std::nullopt;
    const std::uint32_t owner = entities.slot_of(follow->field);
    const auto tiles = std::ranges::find(simulation.colliders.set.tiles, owner, &TileGrid::owner);
    if (tiles == simulation.colliders.set.tiles.end()) return std::nullopt;

    const CellGrid& grid = tiles->grid;
    const Vec2 half =
        Vec2{static_cast<float>(grid.columns), static_cast<float>(grid.rows)} * (grid.cell_size / 2);
    const Vec2 offset = project<Vec2>(entities.positions[request.slot], space) - (grid.origin + half);
    if (abs(offset.x) > half.x || abs(offset.y) > half.y || min(half.x, half.y) <= request.radius)
        return std::nullopt;
    const Vec2 inset{request.radius, request.radius};
    return boids::Bounds<Vec3>{.type = BoundaryType::box,
                               .min = unproject(grid.origin + inset, space),
                               .max = unproject(grid.origin + half * 2.0F - inset, space)};
}

class RoutePlanning {
public:
    explicit RoutePlanning(Simulation& simulation)
        : simulation_(simulation),
          scratch_(simulation.scratch<Waypoints>()),
          budget_(work_a_tick + work_an_agent * simulation.entities.pool(id_of<Agent>).size()) {}

    bool has_work_left() const { return work_ < budget_; }

    /// `group` has one search. Plans for as many of `waiting`, its last part, as the work left allows, and
    /// drops the others from that.
    Status plan(std::span<const RouteRequest>& waiting, std::span<const RouteRequest> group) {
        const RouteRequest& first = waiting.front();
        scratch_.strays.clear();
        scratch_.fence.clear();
        scratch_.routes.resize(most_sharing);
        heights_ = heights_at(simulation_, first.slot);
        VEER_TRY(use_map());
        VEER_TRY(group.size() == 1 ? plan_alone(first) : plan_together(waiting, group));
        for (const RouteRequest& request : scratch_.strays) {
            VEER_TRY(plan_in_pen(request));
        }
        return {};
    }

    /// Where the planner fails, the agent can only try the straight way.
    void go_straight(const RouteRequest& request) {
        veer::Route& route = scratch_.lead;
        route.points.assign({position_of(request.slot), request.goal});
        route.status = RouteStatus::reached;
        scratch_.jams.clear();
        scratch_.posts.clear();
        store_route(simulation_, request, route, 0);
    }

private:
    /// Of `heights_` and the fence. Most requests need the same one as the last.
    Status use_map(std::span<const std::uint32_t> posts = {}) {
        const bool is_plain = scratch_.fence.empty() && posts.empty();
        const std::pair heights(heights_.feet, heights_.head);
        if (is_plain && plain_heights_ == heights) return {};
        plain_heights_.reset();
        const Result<const RouteMap*> map = scratch_.map.of(simulation_, heights_, scratch_.fence, posts);
        VEER_TRY(map);
        map_ = *map;
        if (is_plain) plain_heights_ = heights;
        return {};
    }

    Vec2 position_of(std::uint32_t slot) const {
        return project<Vec2>(simulation_.entities.positions[slot], simulation_.space());
    }

    /// Whether the route leads out of the agent's pen.
    bool strays(const RouteRequest& request, const veer::Route& route) const {
        const std::optional<boids::Bounds<Vec3>> pen = pen_of(simulation_, request);
        if (!pen) return false;
        return std::ranges::any_of(route.points, [&](Vec2 point) {
            const Vec3 place = unproject(point, simulation_.space());
            return distance(place, nearest_inside(*pen, place)) > request.radius / 16;
        });
    }

    /// A map with a fence is kept for each pen and radius, so only those get one who need it.
    Status plan_in_pen(const RouteRequest& request) {
        constexpr int sides = 64;
        const Space space = simulation_.space();
        const boids::Bounds<Vec3> pen = pen_of(simulation_, request).value_or(boids::Bounds<Vec3>{});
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
        VEER_TRY(use_map());
        return plan_alone(request);
    }

    /// All sides of a solid may be equally near to a goal inside it. This prefers the one that faces `start`.
    Vec2 aim_at(Vec2 goal, Vec2 start, float radius) const {
        return map_->is_free(goal, 0).value_or(true) ? goal : goal + direction_to(goal, start) * (radius / 4);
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
        VEER_TRY(scratch_.finder.find(*map_, start, aim_at(goal, start, options.radius), options, route));
        work_ += route.work + work_besides_searching(route);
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

    /// Lists the nearest of those who stand still and never make way for the agent. False unless one of them
    /// is at the place where it was last held up.
    bool list_posts(const RouteRequest& request, const Destination& destination) {
        const Storage& entities = simulation_.entities;
        const CrowdAvoidance* own = entities.find<CrowdAvoidance>(request.slot);
        const auto jam = project<Vec2>(scratch_.jams.back(), simulation_.space());
        const auto gap = [&](std::uint32_t slot) {
            return std::pair(distance(position_of(slot), jam) - radius_of(simulation_, slot), slot);
        };
        std::vector<std::uint32_t>& posts = scratch_.posts;
        posts.clear();
        for (const std::uint32_t slot : entities.with<Agent>()) {
            if (!is_zero(entities.velocities[slot]) || slot == request.slot ||
                slot == destination.target.slot)
                continue;
            const CrowdAvoidance* other = entities.find<CrowdAvoidance>(slot);
            const bool holds_ground = own != nullptr && own->enabled && other != nullptr && other->enabled &&
                                      other->immovable && (other->layer & own->mask) != 0;
            const bool is_solid = entities.has<Collider>(slot) && entities.find<Collider>(slot)->enabled;
            if (!holds_ground && !is_solid) continue;
            const SolidFilter theirs = filter_for(simulation_, slot);
            if (theirs.feet <= heights_.head && heights_.feet <= theirs.head) posts.push_back(slot);
        }
        const auto kept = static_cast<std::ptrdiff_t>(min(posts.size(), most_posts));
        std::ranges::partial_sort(posts, posts.begin() + kept, {}, gap);
        posts.erase(posts.begin() + kept, posts.end());
        return !posts.empty() && gap(posts.front()).first < 3 * request.radius;
    }

    /// Those who never make way are solids to an agent whom they have held up, if that leaves it a way.
    Status find_round_posts(const RouteRequest& request, const Destination& destination, Vec2 goal,
                            const RouteOptions& options, veer::Route& route) {
        if (!scratch_.jams.empty() && list_posts(request, destination)) {
            work_ += work_a_post * static_cast<std::int64_t>(scratch_.posts.size());
            VEER_TRY(use_map(scratch_.posts));
            VEER_TRY(find(position_of(request.slot), goal, options, route));
            VEER_TRY(use_map());
            if (route.status == RouteStatus::reached) return {};
        }
        scratch_.posts.clear();
        return find(position_of(request.slot), goal, options, route);
    }

    Status plan_alone(const RouteRequest& request) {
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
        VEER_TRY(find_round_posts(request, *destination, place, options, best));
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
        if (scratch_.fence.empty() && strays(request, best)) {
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
        const float straight = distance(position_of(request.slot), request.goal);
        const float accepted = destination.is_routed ? 1.5F * destination.remaining : 0;
        return route.status != RouteStatus::out_of_work &&
               route.length <= max(2 * straight, accepted) + 40 * request.radius;
    }

    Status plan_together(std::span<const RouteRequest>& served, std::span<const RouteRequest> group) {
        const RouteRequest& first = served.front();
        const Vec2 middle = middle_of(group);
        const RouteOptions options{.radius = first.radius};
        veer::Route& lead = scratch_.lead;
        VEER_TRY(find(middle, first.goal, options, lead));
        // Lanes cost about as much again as the routes.
        const std::int64_t count = (budget_ - work_) / (2 * work_besides_searching(lead));
        served = served.first(
            min(served.size(), static_cast<std::size_t>(clamp(count, least_sharing, most_sharing))));

        scratch_.jams.clear();
        scratch_.posts.clear();
        scratch_.starts.clear();
        for (const RouteRequest& request : served) {
            scratch_.starts.push_back(position_of(request.slot));
        }
        const std::span routes = std::span(scratch_.routes).first(served.size());
        VEER_TRY(scratch_.finder.find_all(*map_, scratch_.starts, aim_at(first.goal, middle, first.radius),
                                          options, routes));
        GroupColumn column(*map_, lead, first.radius);
        for (const RouteRequest& request : group) {
            column.add_member(position_of(request.slot));
        }
        for (std::size_t index = 0; index < served.size(); ++index) {
            work_ += routes[index].work + work_besides_searching(routes[index]);
            column.join(routes[index], most_waypoints);
            if (strays(served[index], routes[index])) {
                scratch_.strays.push_back(served[index]);
            } else {
                store_route(simulation_, served[index], routes[index], 0);
            }
        }
        work_ += work_a_sweep * column.sweeps();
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

    Simulation& simulation_;
    ScratchOf<Waypoints>& scratch_;
    const RouteMap* map_ = nullptr;
    SolidFilter heights_;
    std::optional<std::pair<float, float>> plain_heights_;  // Of `map_`, if it has no fence and no posts.
    std::int64_t budget_;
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
        for (std::size_t next = 0; next < group.size() && routing.has_work_left();) {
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
