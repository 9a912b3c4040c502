// The readers of Moving AI files, and routes on what they read. An input is a map, a zero byte, and queries.

#include <algorithm>

#include "fuzz/targets.hpp"
#include "veer/moving_ai.hpp"
#include "veer/route_map.hpp"

namespace veer::fuzz {
namespace {

void check_route(const RouteMap& map, const MovingAiQuery& query, float radius) {
    Route route;
    require(RouteFinder().find(map, query.from, query.to, {radius}, route).has_value(),
            "a query has a route");
    const bool is_reached = route.status == RouteStatus::reached;
    require(is_reached == *map.is_reachable(query.from, query.to, radius),
            "a route reaches what is reachable");
    if (!*map.is_free(query.from, radius)) return;
    for (std::size_t i = 1; i < route.points.size(); ++i) {
        require(*map.line_of_sight(route.points[i - 1], route.points[i], radius), "a route keeps clear");
    }
}

void read_map(std::span<const std::byte> input) {
    const std::string_view text(reinterpret_cast<const char*>(input.data()), input.size());
    const std::size_t split = std::min(text.find('\0'), text.size());
    const Result<MovingAiMap> read = read_moving_ai_map(text.substr(0, split));
    if (!read) return require(!read.error().place().empty(), "an error has a place");
    const Result<RouteMap> map = RouteMap::make(read->grid, read->tiles, true);
    require(map.has_value(), "a map that is read can be made");
    const auto queries = read_moving_ai_queries(text.substr(std::min(split + 1, text.size())), read->grid);
    if (!queries) return;
    for (const MovingAiQuery& query : *queries) {
        for (const float radius : {0.0F, 0.5F, 0.8F}) {
            check_route(*map, query, radius);
        }
    }
}

std::vector<Bytes> map_seeds() {
    using namespace std::string_view_literals;
    constexpr std::string_view seed =
        "type octile\nheight 6\nwidth "
        "9\nmap\n....@....\n.T.....G.\n...@.....\n....@@.S.\n.W..O....\n....@..@.\n\0"
        "version 1\n0\ta.map\t9\t6\t0\t5\t8\t5\t12.5\r\n1 a.map 9 6 8 0 4 4 0\n"sv;
    const std::span<const std::byte> bytes = std::as_bytes(std::span(seed));
    return {Bytes(bytes.begin(), bytes.end())};
}

}  // namespace

const Target map_target = {"map", read_map, map_seeds};

}  // namespace veer::fuzz
