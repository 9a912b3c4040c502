#include "veer/c/routes.h"

#include <atomic>

#include "capi/links.hpp"
#include "math/try.hpp"
#include "veer/route_map.hpp"

namespace veer::capi {

/// A map with the working memory of its searches, which several threads may run at once.
struct HostedRouteMap {
    struct Seat {
        std::atomic<bool> is_taken = false;
        RouteFinder finder;
    };

    RouteMap map;
    std::unique_ptr<std::array<Seat, 16>> seats = std::make_unique<std::array<Seat, 16>>();

    /// `search` must not throw. If all seats are taken it gets a new finder, which gives the same routes.
    template <class Search>
    Status with_finder(const Search& search) const {
        for (Seat& seat : *seats) {
            if (seat.is_taken.exchange(true, std::memory_order_acquire)) continue;
            const Status done = search(seat.finder);
            seat.is_taken.store(false, std::memory_order_release);
            return done;
        }
        RouteFinder finder;
        return search(finder);
    }
};

template <>
inline constexpr std::string_view object_kind<HostedRouteMap> = "a route map";

struct RouteMapOptions {
    bool enclosed = false;
    CellGrid grid;
    std::span<const std::uint8_t> tiles;
};

template <class Io>
void link(Io& io, veer_route_map_options& c, RouteMapOptions& cpp) {
    VEER_FIELD(enclosed);
    VEER_FIELD(grid);
    VEER_ARRAY_FIELD(tiles);
}

template <class Io>
void link(Io& io, veer_route_outline& c, RouteOutline& cpp) {
    VEER_FIELD(id);
    VEER_ARRAY_FIELD(points);
    VEER_FIELD(radius);
    VEER_FIELD(closed);
}

template <class Io>
void link(Io& io, veer_cost_disc& c, CostDisc& cpp) {
    VEER_FIELD(center);
    VEER_FIELD(radius);
    VEER_FIELD(extra_cost);
}

template <class Io>
void link(Io& io, veer_route_options& c, RouteOptions& cpp) {
    VEER_FIELD(radius);
    VEER_FIELD(max_work);
    VEER_FIELD(corridor);
    VEER_ARRAY_FIELD(cost_discs);
}

template <class Io>
void link(Io& io, veer_route_gate& c, RouteGate& cpp) {
    VEER_FIELD(left);
    VEER_FIELD(right);
}

template <class Io>
void link(Io& io, veer_route& c, Route& cpp) {
    VEER_FIELD(status);
    VEER_FIELD(work);
    VEER_FIELD(length);
    VEER_FIELD(cost);
    VEER_ARRAY_FIELD(points);
    VEER_ARRAY_FIELD(gates);
}

namespace {

Result<std::uint64_t> make_route_map(const RouteMapOptions& options) {
    Result<RouteMap> made = RouteMap::make(options.grid, options.tiles, options.enclosed);
    if (!made) return Error(made.error().code(), {"options.", made.error().place()}, {made.error().cause()});
    return adopt(HostedRouteMap{*std::move(made)});
}

Result<Route> find_route(const HostedRouteMap& hosted, Vec2 from, Vec2 to, const RouteOptions& options) {
    Route route;
    VEER_TRY(hosted.with_finder(
        [&](RouteFinder& finder) { return finder.find(hosted.map, from, to, options, route); }));
    return route;
}

Result<std::vector<Route>> find_routes(const HostedRouteMap& hosted, std::span<const Vec2> starts, Vec2 to,
                                       const RouteOptions& options) {
    std::vector<Route> routes(starts.size());
    VEER_TRY(hosted.with_finder(
        [&](RouteFinder& finder) { return finder.find_all(hosted.map, starts, to, options, routes); }));
    return routes;
}

template <auto Question>
auto ask_at(const HostedRouteMap& hosted, Vec2 point, float radius) {
    return (hosted.map.*Question)(point, radius);
}

template <auto Question>
auto ask_between(const HostedRouteMap& hosted, Vec2 from, Vec2 to, float radius) {
    return (hosted.map.*Question)(from, to, radius);
}

}  // namespace
}  // namespace veer::capi

using namespace veer;
using namespace veer::capi;

VEER_DEFAULTS(veer_route_map_options, RouteMapOptions{})
VEER_DEFAULTS(veer_route_options, RouteOptions{})

veer_status veer_route_map_create(const veer_route_map_options* options, veer_route_map* out_map) {
    return call_with(make_route_map, VEER_OUT(out_map), VEER_IN(options));
}

veer_status veer_route_map_destroy(veer_route_map map) {
    return destroy({"map", object_kind<HostedRouteMap>, map});
}

veer_status veer_route_map_set_tiles(veer_route_map map, uint32_t column, uint32_t row, uint32_t columns,
                                     const uint8_t* tiles, size_t tiles_count) {
    const auto set = [](HostedRouteMap& hosted, uint32_t x, uint32_t y, uint32_t width,
                        std::span<const uint8_t> block) { return hosted.map.set_tiles(x, y, width, block); };
    return call_with(set, NoOutput{}, VEER_IN(map), VEER_IN(column), VEER_IN(row), VEER_IN(columns),
                     VEER_IN_ARRAY(tiles));
}

veer_status veer_route_map_set_outline(veer_route_map map, const veer_route_outline* outline) {
    const auto set = [](HostedRouteMap& hosted, const RouteOutline& one) {
        return hosted.map.set_outline(one);
    };
    return call_with(set, NoOutput{}, VEER_IN(map), VEER_IN(outline));
}

veer_status veer_route_map_remove_outline(veer_route_map map, uint64_t id) {
    const auto remove = [](HostedRouteMap& hosted, uint64_t which) {
        return hosted.map.remove_outline(which);
    };
    return call_with(remove, NoOutput{}, VEER_IN(map), VEER_IN(id));
}

veer_status veer_route_map_set_outlines(veer_route_map map, const veer_route_outline* outlines,
                                        size_t outlines_count) {
    const auto set = [](HostedRouteMap& hosted, std::span<const RouteOutline> all) {
        return hosted.map.set_outlines(all);
    };
    return call_with(set, NoOutput{}, VEER_IN(map), VEER_IN_ARRAY(outlines));
}

veer_status veer_route_map_is_free(veer_route_map map, const veer_vec2* point, float radius,
                                   veer_bool* out_is_free) {
    return call_with(ask_at<&RouteMap::is_free>, VEER_OUT(out_is_free), VEER_IN(map), VEER_IN(point),
                     VEER_IN(radius));
}

veer_status veer_route_map_line_of_sight(veer_route_map map, const veer_vec2* from, const veer_vec2* to,
                                         float radius, veer_bool* out_is_clear) {
    return call_with(ask_between<&RouteMap::line_of_sight>, VEER_OUT(out_is_clear), VEER_IN(map),
                     VEER_IN(from), VEER_IN(to), VEER_IN(radius));
}

veer_status veer_route_map_is_reachable(veer_route_map map, const veer_vec2* from, const veer_vec2* to,
                                        float radius, veer_bool* out_is_reachable) {
    return call_with(ask_between<&RouteMap::is_reachable>, VEER_OUT(out_is_reachable), VEER_IN(map),
                     VEER_IN(from), VEER_IN(to), VEER_IN(radius));
}

veer_status veer_route_map_nearest_free(veer_route_map map, const veer_vec2* point, float radius,
                                        veer_vec2* out_place) {
    return call_with(ask_at<&RouteMap::nearest_free>, VEER_OUT(out_place), VEER_IN(map), VEER_IN(point),
                     VEER_IN(radius));
}

veer_status veer_route_map_nearest_reachable(veer_route_map map, const veer_vec2* from, const veer_vec2* to,
                                             float radius, veer_vec2* out_place) {
    return call_with(ask_between<&RouteMap::nearest_reachable>, VEER_OUT(out_place), VEER_IN(map),
                     VEER_IN(from), VEER_IN(to), VEER_IN(radius));
}

veer_status veer_route_map_memory_used(veer_route_map map, size_t* out_bytes) {
    return call_with([](const HostedRouteMap& hosted) { return hosted.map.memory_used(); },
                     VEER_OUT(out_bytes), VEER_IN(map));
}

veer_status veer_route_map_find(veer_route_map map, const veer_vec2* from, const veer_vec2* to,
                                const veer_route_options* options, veer_route* out_route) {
    return call_with(find_route, VEER_OUT(out_route), VEER_IN(map), VEER_IN(from), VEER_IN(to),
                     VEER_IN(options));
}

veer_status veer_route_map_find_all(veer_route_map map, const veer_vec2* starts, size_t starts_count,
                                    const veer_vec2* to, const veer_route_options* options,
                                    const veer_route** out_routes, size_t* out_routes_count) {
    return call_with(find_routes, VEER_OUT_ARRAY(out_routes), VEER_IN(map), VEER_IN_ARRAY(starts),
                     VEER_IN(to), VEER_IN(options));
}
