// Detour finds the route, and Veer walks it.

#include <DetourNavMeshQuery.h>
#include <DetourNode.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <utility>
#include <vector>
#include <veer/navigation.hpp>

#include "level.hpp"

namespace {

constexpr float search_box[] = {2, 2, 2};

/// Detour also reports success when it has run out of room, or has only come near the end.
bool is_complete(dtStatus status) {
    return dtStatusSucceed(status) && !dtStatusDetail(status, DT_BUFFER_TOO_SMALL | DT_PARTIAL_RESULT);
}

/// The corners of the shortest way; none if Detour has not found the whole of it.
std::vector<veer::Vec3> find_route(const dtNavMeshQuery& query, veer::Vec3 from, veer::Vec3 to) {
    const dtQueryFilter filter;
    const float start[] = {from.x, from.y, from.z};
    const float end[] = {to.x, to.y, to.z};
    dtPolyRef first = 0;
    dtPolyRef last = 0;
    query.findNearestPoly(start, search_box, &filter, &first, nullptr);
    query.findNearestPoly(end, search_box, &filter, &last, nullptr);

    // A way has no more polygons than the search has nodes.
    const int most_polygons = query.getNodePool()->getMaxNodes();
    std::vector<dtPolyRef> polygons(most_polygons);
    int length = 0;
    if (!is_complete(
            query.findPath(first, last, start, end, &filter, polygons.data(), &length, most_polygons))) {
        return {};
    }

    // At most a corner between each two polygons, and the ends. Detour calls a full buffer too small.
    const int room = length + 2;
    std::vector<float> corners(std::size_t{3} * room);
    int count = 0;
    if (!is_complete(query.findStraightPath(start, end, polygons.data(), length, corners.data(), nullptr,
                                            nullptr, &count, room))) {
        return {};
    }
    std::vector<veer::Vec3> route;
    for (const float* corner = corners.data(); std::ssize(route) < count; corner += 3) {
        route.push_back({corner[0], corner[1], corner[2]});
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
    if (!load_level(mesh)) return fail("The level did not load");
    // With a node for each polygon, a search of this mesh of one tile cannot run out.
    const int polygon_count = std::as_const(mesh).getTile(0)->header->polyCount;
    if (dtStatusFailed(query.init(&mesh, polygon_count))) return fail("Detour has no memory for a search");

    veer::Agent3 walker{.position = {1, 0, 1}, .max_speed = 4};
    const std::vector<veer::Vec3> route = find_route(query, walker.position, {29, 0, 21});
    if (route.empty()) return fail("Detour found no route");

    // A route grazes the mesh's corners, so bake the mesh for the body's radius plus the corridor's.
    const veer::FollowPathOptions options{.radius = 0.25};
    veer::PathProgress3 progress;
    float farthest_off = 0;
    for (int tick = 0; tick < 90 * 60; ++tick) {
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
