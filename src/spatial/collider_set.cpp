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

void ColliderSet::clear(Space space) noexcept {
    space_ = space;
    clear(Mobility::fixed);
    clear(Mobility::moving);
}

void ColliderSet::add(const Shape& shape, std::uint32_t owner, std::uint64_t key, Mobility mobility) {
    tree_of(mobility).add({Solid(shape, space_), owner, key});
}

void ColliderSet::build() {
    for (SolidTree& tree : trees_) {
        tree.build();
    }
}

Aabb ColliderSet::box_of_move(Vec3 position, Vec3 displacement, float radius) const noexcept {
    const Vec3 from = in_space(position, space_);
    const Vec3 to = in_space(position + displacement, space_);
    const float padded = radius + 2 * contact_skin(from, displacement, radius);
    return merge(box_around(from, padded), box_around(to, padded));
}

[[gnu::flatten]] bool ColliderSet::is_clear(Vec3 position, Vec3 displacement, float radius) const noexcept {
    const Aabb query = box_of_move(position, displacement, radius);
    return trees_[0].is_clear(query) && trees_[1].is_clear(query);
}

[[gnu::flatten]] std::optional<ColliderHit> ColliderSet::cast(const CastRequest& request,
                                                              std::uint32_t ignored,
                                                              Grazing grazing) const noexcept {
    const Aabb query = box_of_move(request.origin, request.direction * request.max_distance, request.radius);
    std::optional<ColliderHit> first;
    std::uint64_t first_key = 0;
    float reach = request.max_distance;
    const auto try_item = [&](const OwnedSolid& item) {
        if (item.owner == ignored) return;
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
    return first;
}

}  // namespace veer::detail
