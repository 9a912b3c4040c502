#include "features/routes/route_search_system.hpp"

#include <algorithm>

#include "math/try.hpp"
#include "veer/components/crowd.hpp"

namespace veer::detail {
namespace {

// In the planner's steps of searching.
constexpr std::int64_t work_a_post = 60;
constexpr std::uint32_t work_of_a_detour = 2000;
constexpr float work_round_jams = 4000;  // For an agent that fits in a cell. It grows with the area.

constexpr std::size_t most_posts = 512;
constexpr float jam_cost = 30;
constexpr float reach_of_a_detour = 80;  // In radii, along the route that it leaves.

SolidFilter heights_at(const Simulation& simulation, std::uint32_t slot) {
    SolidFilter heights = filter_for(simulation, slot);
    heights.ignored = SolidFilter::no_owner;
    heights.skips_shapes = false;
    return heights;
}

}  // namespace

void load_map(Simulation& simulation, std::uint32_t slot) {
    // A map that cannot be made is reported when a route needs it.
    static_cast<void>(simulation.scratch<Waypoints>().map.of(simulation, heights_at(simulation, slot)));
}

Status RouteSearch::use_map_of(std::uint32_t slot) {
    heights_ = heights_at(simulation_, slot);
    return use_map();
}

/// Of `heights_` and the fence. Most requests need the same one as the last.
Status RouteSearch::use_map(std::span<const std::uint32_t> posts) {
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

Vec2 RouteSearch::aim_at(Vec2 goal, Vec2 start, float radius) const {
    return map_->is_free(goal, 0).value_or(true) ? goal : goal + direction_to(goal, start) * (radius / 4);
}

RouteOptions RouteSearch::options_for(const RouteRequest& request, const Destination& destination) {
    const auto* old = simulation_.entities.find<Waypoints>(request.slot);
    scratch_.jams.clear();
    if (old != nullptr) scratch_.jams.assign(old->jams.begin(), old->jams.end());
    if (request.is_jammed) {
        const Vec3 position = unproject(place_on_map(simulation_, request.slot), simulation_.space());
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
Status RouteSearch::find(Vec2 start, Vec2 goal, RouteOptions options, veer::Route& route) {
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
    detour.points.insert(detour.points.end(), route.points.begin() + static_cast<std::ptrdiff_t>(rejoin) + 1,
                         route.points.end());
    route.points = detour.points;
    route.length += detour.length - skipped;
    route.cost += detour.cost - skipped;
    return {};
}

/// Lists the nearest of those who stand still and never make way for the agent. False unless one of them
/// is at the place where it was last held up.
bool RouteSearch::list_posts(const RouteRequest& request, const Destination& destination) {
    const Storage& entities = simulation_.entities;
    const CrowdAvoidance* own = entities.find<CrowdAvoidance>(request.slot);
    const auto jam = project<Vec2>(scratch_.jams.back(), simulation_.space());
    const auto gap = [&](std::uint32_t slot) {
        return std::pair(distance(place_on_map(simulation_, slot), jam) - radius_of(simulation_, slot), slot);
    };
    std::vector<std::uint32_t>& posts = scratch_.posts;
    posts.clear();
    for (const std::uint32_t slot : entities.with<Agent>()) {
        if (!is_zero(entities.velocities[slot]) || slot == request.slot || slot == destination.target.slot)
            continue;
        const CrowdAvoidance* other = entities.find<CrowdAvoidance>(slot);
        const bool holds_ground = own != nullptr && own->enabled && other != nullptr && other->enabled &&
                                  other->immovable && (other->layer & own->mask) != 0;
        const bool is_solid = entities.has<Collider>(slot) && entities.find<Collider>(slot)->enabled;
        if (!holds_ground && !is_solid) continue;
        if (heights_.is_level_with(filter_for(simulation_, slot))) posts.push_back(slot);
    }
    const auto kept = static_cast<std::ptrdiff_t>(min(posts.size(), most_posts));
    std::ranges::partial_sort(posts, posts.begin() + kept, {}, gap);
    posts.erase(posts.begin() + kept, posts.end());
    return !posts.empty() && gap(posts.front()).first < 3 * request.radius;
}

Status RouteSearch::find_round_posts(const RouteRequest& request, const Destination& destination, Vec2 goal,
                                     const RouteOptions& options, veer::Route& route) {
    if (!scratch_.jams.empty() && list_posts(request, destination)) {
        work_ += work_a_post * static_cast<std::int64_t>(scratch_.posts.size());
        VEER_TRY(use_map(scratch_.posts));
        VEER_TRY(find(place_on_map(simulation_, request.slot), goal, options, route));
        VEER_TRY(use_map());
        if (route.status == RouteStatus::reached) return {};
    }
    scratch_.posts.clear();
    return find(place_on_map(simulation_, request.slot), goal, options, route);
}

}  // namespace veer::detail
