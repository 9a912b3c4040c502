// The walls and polygons of a ColliderSet.

#include "spatial/collider_set.hpp"
#include "spatial/views.hpp"

namespace veer::detail {
namespace {

/// More than the rounding of anything computed from `a` and `b`.
float slack_between(Vec2 a, Vec2 b) {
    return (largest_component(a) + largest_component(b)) * 1e-5F;
}

Vec2 nearest_on_edge(const Edge& edge, Vec2 point) {
    const Vec2d along = to_double(edge.to) - to_double(edge.from);
    const double share = dot(to_double(point) - to_double(edge.from), along) / squared_length(along);
    return vector_cast<Vec2>(to_double(edge.from) + along * clamp(share, 0.0, 1.0));
}

}  // namespace

void ColliderSet::add(VectorsIn points, bool is_polygon, std::uint32_t owner, std::uint64_t key,
                      Mobility mobility) {
    SolidTree& tree = trees_[static_cast<std::size_t>(mobility)];
    std::vector<Edge>& edges = edges_[static_cast<std::size_t>(mobility)];
    const auto count = static_cast<std::uint32_t>(is_polygon ? points.count : points.count - 1);
    const bool reversed = is_polygon && twice_area(points) < 0;
    Vec2 low = point_at(points, 0);
    Vec2 high = low;
    for (std::uint32_t i = 0; i < count; ++i) {
        const auto [from, to] = edge_from(points, i);
        const Edge edge = reversed ? Edge{to, from} : Edge{from, to};
        tree.add({.solid = Solid::segment(raised(from), raised(to), space_),
                  .owner = owner,
                  .key = key + i + 1,
                  .kind = SolidKind::wall,
                  .edge = edge});
        if (is_polygon) edges.push_back(edge);
        low = {min(low.x, to.x), min(low.y, to.y)};
        high = {max(high.x, to.x), max(high.y, to.y)};
    }
    if (!is_polygon) return;
    // Only its box counts, which is that of the diagonal.
    tree.add({.solid = Solid::segment(raised(low), raised(high), space_),
              .owner = owner,
              .key = key,
              .kind = SolidKind::polygon,
              .first_edge = static_cast<std::uint32_t>(edges.size() - count),
              .edge_count = count});
}

template <class Visit>
void ColliderSet::visit_polygons_around(Vec2 point, const SolidFilter& filter,
                                        const Visit& visit) const noexcept {
    for (std::size_t index = 0; index < trees_.size(); ++index) {
        if (edges_[index].empty()) continue;
        trees_[index].visit_in(box_around(raised(point), 0), [&](const OwnedSolid& item) {
            if (item.kind != SolidKind::polygon || !filter.admits(item)) return;
            const auto edges = std::span(edges_[index]).subspan(item.first_edge, item.edge_count);
            if (encloses(edges, point)) visit(item.owner, edges);
        });
    }
}

bool ColliderSet::Exit::operator<(const Exit& other) const noexcept {
    if (blocked != other.blocked) return other.blocked;
    const float own[] = {distance, direction.x, direction.y, direction.z};
    const float others[] = {other.distance, other.direction.x, other.direction.y, other.direction.z};
    for (std::size_t i = 0; i < std::size(own); ++i) {
        if (own[i] != others[i]) return own[i] < others[i];
    }
    return owner < other.owner;
}

std::optional<ColliderSet::Exit> ColliderSet::exit_from_polygons(Vec3 point,
                                                                 const SolidFilter& filter) const noexcept {
    const Vec2 position = flat(point);
    Exit best;
    visit_polygons_around(position, filter, [&](std::uint32_t owner, std::span<const Edge> edges) {
        for (const Edge& edge : edges) {
            const Vec2 nearest = nearest_on_edge(edge, position);
            const Vec2 outward = -unit(perpendicular(edge.to - edge.from));
            const float slack = slack_between(edge.from, edge.to);
            const float way = distance(position, nearest);
            Exit exit{false, way, raised(way > slack ? unit(nearest - position) : outward), owner};
            if (best < exit) continue;
            visit_polygons_around(nearest + outward * slack, filter,
                                  [&](std::uint32_t, std::span<const Edge>) { exit.blocked = true; });
            best = min(best, exit);
        }
    });
    return is_finite(best.distance) ? std::optional(best) : std::nullopt;
}

}  // namespace veer::detail
