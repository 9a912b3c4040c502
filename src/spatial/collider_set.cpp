// Filling the set and casting through it.
#include "spatial/collider_set.hpp"

namespace veer::detail {
namespace {

/// Tests a swept ball against boxes, one pair of faces at a time.
class SweptBall {
public:
    SweptBall(Vec3 origin, Vec3 direction, float radius) noexcept
        : origin_(to_double(origin)),
          inverse_{invert(direction.x), invert(direction.y), invert(direction.z)},
          radius_(1.000001 * radius) {}

    bool reaches(const Aabb& box, double distance) const noexcept {
        double enter = 0;
        double leave = distance;
        const auto narrow = [&](double low, double high, double origin, double inverse) {
            const double to_low = (low - radius_ - origin) * inverse;
            const double to_high = (high + radius_ - origin) * inverse;
            enter = max(enter, min(to_low, to_high));
            leave = min(leave, max(to_low, to_high));
        };
        narrow(box.low.x, box.high.x, origin_.x, inverse_.x);
        narrow(box.low.y, box.high.y, origin_.y, inverse_.y);
        narrow(box.low.z, box.high.z, origin_.z, inverse_.z);
        return enter <= leave * 1.000001;
    }

private:
    static double invert(double value) noexcept { return value == 0 ? 1e200 : 1 / value; }

    Vec3d origin_;
    Vec3d inverse_;
    double radius_;
};

}  // namespace

Heights heights_of(const Shape& shape) noexcept {
    constexpr float flatness = 0.02F;
    const bool is_box = shape.primitive == Primitive::box;
    const Vec3 size = is_box ? Vec3{shape.width, shape.height, shape.depth}
                             : Vec3{2 * shape.radius, shape.height, 2 * shape.radius};
    float height = shape.primitive == Primitive::sphere ? size.x : size.y;
    if (shape.primitive == Primitive::capsule) height = max(height, size.x);
    if (shape.rotation.x != 0 || shape.rotation.z != 0) {
        const Aabb box = Solid(shape, Space::xyz).bounds();
        height = box.high.y - box.low.y;
    }
    return {shape.position.y - height / 2, shape.position.y + height / 2,
            height <= flatness * min(size.x, size.z)};
}

void ColliderSet::clear(Space space) noexcept {
    space_ = space;
    clear(Mobility::fixed);
    clear(Mobility::moving);
    tiles.clear();
    tile_index_.build(tiles);
}

void ColliderSet::clear(Mobility mobility) noexcept {
    trees_[static_cast<std::size_t>(mobility)].clear();
    edges_[static_cast<std::size_t>(mobility)].clear();
}

void ColliderSet::add(const Shape& shape, std::uint32_t owner, std::uint64_t key, Mobility mobility,
                      bool is_moving) {
    OwnedSolid item{.solid = Solid(shape, space_), .owner = owner, .key = key, .is_moving = is_moving};
    if (space_ == Space::xz) {
        const Heights heights = heights_of(shape);
        item.bottom = heights.bottom;
        item.top = heights.top;
        item.is_flat = heights.is_flat;
    }
    trees_[static_cast<std::size_t>(mobility)].add(item);
}

void ColliderSet::build() {
    for (SolidTree& tree : trees_) {
        tree.build();
    }
    tile_index_.build(tiles);
}

Aabb ColliderSet::box_of_move(Vec3 position, Vec3 displacement, float radius) const noexcept {
    const Vec3 from = in_space(position, space_);
    const Vec3 to = in_space(position + displacement, space_);
    const float padded = radius + 2 * contact_skin(from, displacement, radius);
    return merge(box_around(from, padded), box_around(to, padded));
}

[[gnu::flatten]] bool ColliderSet::is_clear(Vec3 position, Vec3 displacement, float radius) const noexcept {
    const Aabb query = box_of_move(position, displacement, radius);
    bool is_open = true;
    tile_index_.visit_in(flat(query.low), flat(query.high), [&](std::uint32_t index) {
        is_open = is_open && tiles[index].visit_cells(flat(query.low), flat(query.high),
                                                      [](std::uint32_t, std::uint32_t) { return false; });
    });
    return is_open && trees_[0].is_clear(query) && trees_[1].is_clear(query);
}

/// A stretch at a time, so that a long cast looks only at the cells along it, and only as far as `reach`.
void ColliderSet::cast_through_tiles(const TileGrid& map, const CastRequest& request, const float& reach,
                                     FunctionRef<void(const OwnedSolid&)> try_item) const noexcept {
    const CellGrid& grid = map.grid;
    const Vec2 half =
        Vec2{static_cast<float>(grid.columns), static_cast<float>(grid.rows)} * (grid.cell_size / 2);
    const double abreast = dot(to_double(grid.origin + half) - to_double(flat(request.origin)),
                               to_double(flat(request.direction)));
    const double span = length(half) * 1.001 + request.radius;
    const double stretch = 2.0 * max(grid.cell_size, request.radius);
    const double start = max(abreast - span, 0.0);
    const auto count = static_cast<std::uint32_t>(min(2 * span / stretch + 1, 1e9));
    for (std::uint32_t index = 0; index < count && start + index * stretch <= reach; ++index) {
        const double from = start + index * stretch;
        const auto way = static_cast<float>(min(stretch, reach - from));
        const Aabb box = box_of_move(request.origin + request.direction * static_cast<float>(from),
                                     request.direction * way, request.radius);
        map.visit_cells(flat(box.low), flat(box.high), [&](std::uint32_t column, std::uint32_t row) {
            try_item(map.solid_at(column, row, space_));
            return true;
        });
    }
}

[[gnu::flatten]] std::optional<ColliderHit> ColliderSet::cast(const CastRequest& request,
                                                              const SolidFilter& filter,
                                                              Grazing grazing) const noexcept {
    if (const std::optional<Exit> exit = exit_from_polygons(request.origin, filter)) {
        if (dot(exit->direction, request.direction) <= 0)
            return ColliderHit{{0, exit->direction}, exit->owner};
    }
    const Aabb query = box_of_move(request.origin, request.direction * request.max_distance, request.radius);
    std::optional<ColliderHit> first;
    std::uint64_t first_key = 0;
    float reach = request.max_distance;
    const auto try_item = [&](const OwnedSolid& item) {
        if (item.kind == SolidKind::polygon || !filter.admits(item)) return;
        const std::optional<CastHit> hit = item.solid.cast(request, grazing);
        if (!hit || hit->distance > reach) return;
        if (first && hit->distance == reach && item.key > first_key) return;
        first = ColliderHit{*hit, item.owner};
        first_key = item.key;
        reach = hit->distance;
    };
    for (const SolidTree& tree : trees_) {
        if (tree.empty()) continue;
        SolidTree::Found found;
        tree.find(query, found);
        if (found.is_nothing()) continue;
        // In a plane the boxes are flat; the ball runs just within their reach on the third axis.
        const SweptBall ball(in_space(request.origin, space_), in_space(request.direction, space_),
                             max(request.radius, 1e-30F));
        tree.visit_found(found, [&](const Aabb& box) { return ball.reaches(box, reach); }, try_item);
    }
    tile_index_.visit_in(flat(query.low), flat(query.high), [&](std::uint32_t index) {
        cast_through_tiles(tiles[index], request, reach, try_item);
    });
    return first;
}

}  // namespace veer::detail
