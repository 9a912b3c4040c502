// Building the tree and casting through it.
#include "spatial/collider_set.hpp"

#include <algorithm>

namespace veer::detail {
namespace {

float Vec3::* longest_axis(const Aabb& box) noexcept {
    const Vec3 size = box.high - box.low;
    if (size.x >= size.y && size.x >= size.z) return &Vec3::x;
    return size.z >= size.y ? &Vec3::z : &Vec3::y;
}

Vec3 center_of(const Aabb& box) noexcept {
    return box.low * 0.5F + box.high * 0.5F;
}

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
    items_.clear();
    nodes_.clear();
}

void ColliderSet::add(const Shape& shape, std::uint32_t owner, std::uint64_t key) noexcept {
    items_.push_back({Solid(shape, space_), owner, key});
}

void ColliderSet::build() noexcept {
    nodes_.clear();
    leaves_.clear();
    if (items_.empty()) return;
    for (std::uint32_t item = 0; item < items_.size(); ++item) {
        leaves_.push_back({items_[item].solid.bounds(), 0, item});
    }
    build_subtree(leaves_.data(), leaves_.data() + leaves_.size());
    occupancy_.reset(nodes_.front().box, leaves_.size());
    for (const Node& leaf : leaves_) {
        occupancy_.mark(leaf.box);
    }
}

// Splits at the median of a total order, so the tree is the same for any order of adding.
void ColliderSet::build_subtree(Node* first, Node* last) noexcept {
    const std::size_t index = nodes_.size();
    nodes_.push_back(*first);
    if (last - first > 1) {
        Aabb centers = box_around(center_of(first->box), 0);
        for (const Node* leaf = first; leaf != last; ++leaf) {
            centers = merge(centers, box_around(center_of(leaf->box), 0));
        }
        const auto axis = longest_axis(centers);
        Node* const middle = first + (last - first) / 2;
        std::nth_element(first, middle, last, [&](const Node& a, const Node& b) {
            const float place_a = center_of(a.box).*axis;
            const float place_b = center_of(b.box).*axis;
            return place_a != place_b ? place_a < place_b : items_[a.item].key < items_[b.item].key;
        });
        build_subtree(first, middle);
        build_subtree(middle, last);
        const Node& left = nodes_[index + 1];
        nodes_[index].box = merge(left.box, nodes_[left.next].box);
    }
    nodes_[index].next = static_cast<std::uint32_t>(nodes_.size());
}

bool ColliderSet::is_clear(Vec3 position, Vec3 displacement, float radius) const noexcept {
    if (empty()) return true;
    const Vec3 from = in_space(position, space_);
    const Vec3 to = in_space(position + displacement, space_);
    const float padded = radius + 2 * contact_skin(from, displacement, radius);
    return !occupancy_.may_overlap(merge(box_around(from, padded), box_around(to, padded)));
}

std::optional<ColliderHit> ColliderSet::cast(const CastRequest& request, std::uint32_t ignored,
                                             Grazing grazing) const noexcept {
    if (is_clear(request.origin, request.direction * request.max_distance, request.radius))
        return std::nullopt;

    // In a plane the boxes are flat; the ball runs just within their reach on the third axis.
    const Vec3 origin = in_space(request.origin, space_);
    const SweptBall ball(origin, in_space(request.direction, space_), max(request.radius, 1e-30F));
    std::optional<ColliderHit> first;
    std::uint64_t first_key = 0;
    float reach = request.max_distance;
    walk([&](const Aabb& box) { return ball.reaches(box, reach); }, ignored,
         [&](const OwnedSolid& item) {
             const std::optional<CastHit> hit = item.solid.cast(request, grazing);
             if (!hit || hit->distance > reach) return;
             if (first && hit->distance == reach && item.key > first_key) return;
             first = ColliderHit{*hit, item.owner};
             first_key = item.key;
             reach = hit->distance;
         });
    return first;
}

}  // namespace veer::detail
