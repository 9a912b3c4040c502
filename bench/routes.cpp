// Routes on maps of tiles, beside Recast and Detour.

#include <algorithm>
#include <cmath>
#include <memory>

#include "benchmarks.hpp"
#include "route_maps.hpp"
#include "veer/random.hpp"
#include "veer/route_map.hpp"
#include "veer/throwing.hpp"

#ifdef VEER_HAS_DETOUR
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

namespace veer::bench {
namespace {

/// One tile with the exact outlines of the map, in polygons of up to six corners.
class DetourMap {
public:
    explicit DetourMap(const RouteWorkload& workload) {
        const auto columns = static_cast<int>(workload.map.grid.columns);
        const auto rows = static_cast<int>(workload.map.grid.rows);
        const float low[] = {0, 0, 0};
        const float high[] = {static_cast<float>(columns), 4, static_cast<float>(rows)};
        rcContext context(false);
        const std::unique_ptr<rcHeightfield, void (*)(rcHeightfield*)> field(rcAllocHeightfield(),
                                                                             rcFreeHeightField);
        const std::unique_ptr<rcCompactHeightfield, void (*)(rcCompactHeightfield*)> compact(
            rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
        const std::unique_ptr<rcContourSet, void (*)(rcContourSet*)> contours(rcAllocContourSet(),
                                                                              rcFreeContourSet);
        const std::unique_ptr<rcPolyMesh, void (*)(rcPolyMesh*)> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
        bool is_built = rcCreateHeightfield(&context, *field, columns, rows, low, high, 1, 1);
        for (int cell = 0; cell < columns * rows && is_built; ++cell) {
            if (workload.map.tiles[cell] != 0)
                is_built =
                    rcAddSpan(&context, *field, cell % columns, cell / columns, 0, 1, RC_WALKABLE_AREA, 1);
        }
        require(is_built && rcBuildCompactHeightfield(&context, 3, 1, *field, *compact) &&
                    rcBuildDistanceField(&context, *compact) &&
                    rcBuildRegions(&context, *compact, 0, 0, 400) &&
                    rcBuildContours(&context, *compact, 0.01F, 0, *contours) &&
                    rcBuildPolyMesh(&context, *contours, 6, *polygons),
                "Recast could not build " + workload.name);
        std::fill_n(polygons->flags, polygons->npolys, 1);

        dtNavMeshCreateParams params{};
        params.verts = polygons->verts;
        params.vertCount = polygons->nverts;
        params.polys = polygons->polys;
        params.polyFlags = polygons->flags;
        params.polyAreas = polygons->areas;
        params.polyCount = polygons->npolys;
        params.nvp = polygons->nvp;
        std::copy_n(high, 3, params.bmax);
        params.cs = params.ch = params.walkableClimb = 1;
        params.buildBvTree = true;
        unsigned char* data = nullptr;
        int size = 0;
        require(dtCreateNavMeshData(&params, &data, &size) &&
                    dtStatusSucceed(mesh_.init(data, size, DT_TILE_FREE_DATA)) &&
                    dtStatusSucceed(query_.init(&mesh_, most_polygons)),
                "Detour could not load " + workload.name);
    }

    dtPolyRef polygon_at(Vec2 point) const {
        const float at[] = {point.x, 1, point.y};
        const float reach[] = {0.1F, 4, 0.1F};
        dtPolyRef polygon = 0;
        query_.findNearestPoly(at, reach, &filter_, &polygon, nullptr);
        return polygon;
    }

    /// The route's length, or 0 if it finds none.
    double find(const MovingAiQuery& query, dtPolyRef first, dtPolyRef last) {
        const float from[] = {query.from.x, 1, query.from.y};
        const float to[] = {query.to.x, 1, query.to.y};
        int count = 0;
        query_.findPath(first, last, from, to, &filter_, path_.data(), &count, most_polygons);
        if (count == 0 || path_[count - 1] != last) return 0;
        query_.findStraightPath(from, to, path_.data(), count, points_.data(), nullptr, nullptr, &count,
                                most_polygons);
        double length = 0;
        for (int i = 3; i < count * 3; i += 3) {
            const double x = points_[i] - points_[i - 3];
            const double z = points_[i + 2] - points_[i - 1];
            length += std::sqrt(x * x + z * z);
        }
        return length;
    }

private:
    static constexpr int most_polygons = 65535;

    dtNavMesh mesh_;
    dtNavMeshQuery query_;
    dtQueryFilter filter_;
    std::vector<dtPolyRef> path_ = std::vector<dtPolyRef>(most_polygons);
    std::vector<float> points_ = std::vector<float>(std::size_t{3} * most_polygons);
};

RouteMap load(const RouteWorkload& workload) {
    return or_throw(RouteMap::make(workload.map.grid, workload.map.tiles, true));
}

/// The mean and the worst share by which the routes that were found are too long, in per cent.
std::pair<double, double> excess_of(const std::vector<double>& lengths, const std::vector<double>& truth) {
    double sum = 0;
    double worst = 0;
    int count = 0;
    for (std::size_t i = 0; i < truth.size(); ++i) {
        if (lengths[i] == 0) continue;
        const double excess = std::max(lengths[i] / truth[i] - 1, 0.0) * 100;
        sum += excess;
        worst = std::max(worst, excess);
        ++count;
    }
    return {sum / count, worst};
}

void check_routes(const RouteWorkload& workload, const RouteMap& map, const std::vector<double>& peers,
                  std::vector<std::vector<std::string>>& table) {
    const std::optional<std::vector<double>> truth = true_lengths(workload);
    RouteFinder finder;
    Route route;
    std::vector<double> lengths;
    for (const MovingAiQuery& query : workload.queries) {
        or_throw(finder.find(map, query.from, query.to, {.radius = 0}, route));
        require(route.status == RouteStatus::reached, "a route on " + workload.name + " was not found");
        for (std::size_t i = 1; i < route.points.size(); ++i) {
            require(is_straight_way(workload, route.points[i - 1], route.points[i]),
                    "a route goes through a solid");
        }
        require(!truth || route.length > (*truth)[lengths.size()] - 1e-6,
                "a route is shorter than the shortest");
        lengths.push_back(route.length);
    }
    if (!truth) return table.push_back({workload.name, "too many corners to tell", "", ""});
    const auto [mean, worst] = excess_of(lengths, *truth);
    record_amount(workload.name + ": too long, mean", mean, "%", 1);
    record_amount(workload.name + ": too long, worst", worst, "%", 10);
    const auto [peers_mean, peers_worst] = excess_of(peers, *truth);
    table.push_back({workload.name, with_decimals(peers_mean, 2) + "%", with_decimals(peers_worst, 1) + "%",
                     grouped(static_cast<std::size_t>(std::count(peers.begin(), peers.end(), 0.0)))});
}

/// Detour is given the polygons of the ends beforehand; Veer's time includes finding its triangles.
void time_queries(const RouteWorkload& workload, int rounds, std::vector<std::vector<std::string>>& table) {
    DetourMap peer(workload);
    const RouteMap map = load(workload);
    std::vector<std::pair<dtPolyRef, dtPolyRef>> ends;
    ends.reserve(workload.queries.size());
    for (const MovingAiQuery& query : workload.queries) {
        ends.emplace_back(peer.polygon_at(query.from), peer.polygon_at(query.to));
    }
    std::vector<double> lengths(ends.size());
    RouteFinder finder;
    Route route;
    const auto each_query = [&](const auto& find) {
        return [&, find] {
            std::size_t i = 0;
            return repeated_seconds(static_cast<int>(ends.size()),
                                    [&] { find(workload.queries[i], i), ++i; });
        };
    };
    const auto detour = [&](const MovingAiQuery& query, std::size_t i) {
        lengths[i] = peer.find(query, ends[i].first, ends[i].second);
    };
    const auto veer = [&](float radius) {
        return each_query([&, radius](const MovingAiQuery& query, std::size_t) {
            or_throw(finder.find(map, query.from, query.to, {radius}, route));
        });
    };
    compare(workload.name + ": a query", Ratio::speed,
            {{"Detour", each_query(detour)}, {"Veer", veer(0), 3}, {"Veer, radius 0.45", veer(0.45F)}},
            rounds);
    check_routes(workload, map, lengths, table);
}

/// The seconds to place or raze a building of 4 by 4 cells, as tiles or as an outline.
double time_buildings(const RouteWorkload& workload, RouteMap& map, bool as_tiles) {
    const CellGrid& grid = workload.map.grid;
    require(std::min(grid.columns, grid.rows) >= 4, workload.name + " is too small for a building");
    const std::vector<std::uint8_t> walls(16, 0);
    std::vector<std::uint8_t> ground(16);
    Random random(2);
    const auto place_and_raze = [&] {
        // Where a query starts there is ground.
        const Vec2 site =
            workload
                .queries[static_cast<std::size_t>(random() * static_cast<double>(workload.queries.size()))]
                .from;
        const std::uint32_t x = std::min(static_cast<std::uint32_t>(site.x), grid.columns - 4);
        const std::uint32_t y = std::min(static_cast<std::uint32_t>(site.y), grid.rows - 4);
        if (as_tiles) {
            for (std::uint32_t cell = 0; cell < 16; ++cell) {
                ground[cell] = workload.map.tiles[(y + cell / 4) * grid.columns + x + cell % 4];
            }
            or_throw(map.set_tiles(x, y, 4, walls));
            return or_throw(map.set_tiles(x, y, 4, ground));
        }
        const Vec2 at{static_cast<float>(x), static_cast<float>(y)};
        const Vec2 corners[] = {at, at + Vec2{3.7F, 1.5F}, at + Vec2{2.2F, 5.2F}, at + Vec2{-1.5F, 3.7F}};
        or_throw(map.set_outline({1, corners, 0, true}));
        or_throw(map.remove_outline(1));
    };
    return repeated_seconds(50, place_and_raze) / 2;
}

void time_changes(const RouteWorkload& workload, int rounds) {
    const std::string name =
        workload.name + ", " + grouped(workload.map.grid.columns) + " by " + grouped(workload.map.grid.rows);
    RouteMap map;
    const Contender loading{"Veer's load", [&] { return processor_seconds([&] { map = load(workload); }); },
                            1};
    compare(name, Ratio::speed,
            {{"Recast", [&] { return processor_seconds([&] { const DetourMap peer(workload); }); }}, loading},
            rounds);
    record_amount(name + ": memory", static_cast<double>(map.memory_used()) / 1e6, "MB", 100);
    compare(name, Ratio::speed,
            {loading,
             {"a building of tiles", [&] { return time_buildings(workload, map, true); }, 100},
             {"a building as an outline", [&] { return time_buildings(workload, map, false); }, 100}},
            rounds);
}

}  // namespace

void routes(const Settings& settings) {
    std::vector<std::vector<std::string>> table = {{"Detour on", "Too long: mean", "Worst", "Not found"}};
    const bool is_generated = settings.maps.empty();
    const std::vector<RouteWorkload> workloads = is_generated ? generated_maps(512) : maps_in(settings.maps);
    for (const RouteWorkload& workload : workloads) {
        time_queries(workload, settings.rounds(), table);
    }
    record_table(table);
    for (const RouteWorkload& workload : is_generated ? generated_maps(1024) : workloads) {
        time_changes(workload, settings.repeats.value_or(3));
    }
}

}  // namespace veer::bench
#else
void veer::bench::routes(const Settings& /*settings*/) {
    require(false, "this build lacks Recast and Detour; ./dev bench provides them");
}
#endif
