// Detour finds the route, and Veer walks it.

#include <DetourNavMeshQuery.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>
#include <veer/navigation.hpp>

#include "level.hpp"

namespace {

constexpr int most_corners = 64;
constexpr float search_box[] = {2, 2, 2};

/// The corners of the shortest way; none if there is no way.
std::vector<veer::Vec3> find_route(const dtNavMeshQuery& query, veer::Vec3 from, veer::Vec3 to) {
    const dtQueryFilter filter;
    const float start[] = {from.x, from.y, from.z};
    const float end[] = {to.x, to.y, to.z};
    dtPolyRef first = 0;
    dtPolyRef last = 0;
    query.findNearestPoly(start, search_box, &filter, &first, nullptr);
    query.findNearestPoly(end, search_box, &filter, &last, nullptr);

    dtPolyRef polygons[most_corners];
    int polygon_count = 0;
    query.findPath(first, last, start, end, &filter, polygons, &polygon_count, most_corners);
    if (polygon_count == 0 || polygons[polygon_count - 1] != last) return {};

    float corners[most_corners][3];
    int count = 0;
    query.findStraightPath(start, end, polygons, polygon_count, corners[0], nullptr, nullptr, &count,
                           most_corners);
    std::vector<veer::Vec3> route;
    for (const auto& [x, y, z] : std::span(corners, static_cast<std::size_t>(count))) {
        route.push_back({x, y, z});
    }
    return route;
}

float distance_off_mesh(const dtNavMeshQuery& query, veer::Vec3 position) {
    const dtQueryFilter filter;
    const float point[] = {position.x, position.y, position.z};
    float nearest[3] = {};
    dtPolyRef polygon = 0;
    query.findNearestPoly(point, search_box, &filter, &polygon, nearest);
    return std::hypot(nearest[0] - position.x, nearest[2] - position.z);
}

int fail(const char* reason) {
    std::fprintf(stderr, "%s\n", reason);
    return 1;
}

}  // namespace

int main() {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    if (!load_level(mesh) || dtStatusFailed(query.init(&mesh, 256))) return fail("The level did not load");

    veer::Agent3 walker{.position = {1, 0, 1}, .max_speed = 4};
    const std::vector<veer::Vec3> route = find_route(query, walker.position, {13, 0, 9});
    if (route.empty()) return fail("Detour found no route");

    // A route grazes the mesh's corners, so bake the mesh for the body's radius plus the corridor's.
    const veer::FollowPathOptions options{.radius = 0.25};
    veer::PathProgress3 progress;
    float farthest_off = 0;
    for (int tick = 0; tick < 30 * 60; ++tick) {
        const auto steering = veer::follow_path(walker, route, progress, options);
        if (!steering) return fail(steering.error().message());
        if (steering->finished) {
            std::printf("Walked %zu corners in %.1f s, at most %.2f off the mesh\n", route.size(),
                        tick / 60.0, farthest_off);
            return farthest_off <= options.radius ? 0 : fail("The walker left its corridor");
        }
        progress = steering->progress;
        walker = *veer::integrate(walker, steering->acceleration, 1.0F / 60);
        farthest_off = std::max(farthest_off, distance_off_mesh(query, walker.position));
    }
    return fail("The walker did not arrive");
}
