#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "math/vector.hpp"
#include "spatial/aabb.hpp"

namespace veer::detail {

struct IndexedBall {
    Vec3 center;
    float radius = 0;
    std::uint32_t index = 0;  ///< The caller's.
};

/// Along each axis, how far apart two boxes are. Rounding never makes it less for boxes within these.
inline Vec3 gap_between(const Aabb& a, const Aabb& b) noexcept {
    const auto gap = [&](float Vec3::* axis) {
        return max(max(a.low.*axis - b.high.*axis, b.low.*axis - a.high.*axis), 0);
    };
    return {gap(&Vec3::x), gap(&Vec3::y), gap(&Vec3::z)};
}

/// Balls of any sizes, in a bounding-volume tree that is cheap enough to build on every tick: each node deals
/// its balls into slabs of one width along its longest axis. Fill it with clear(), add() and build().
class BallTree {
public:
    void clear() noexcept {
        balls_.clear();
        nodes_.clear();
    }
    void reserve(std::size_t count) {
        balls_.reserve(count);
        dealt_.reserve(count);
        nodes_.reserve(2 * count);
    }
    void add(const IndexedBall& ball) { balls_.push_back(ball); }

    /// `ranks`, by index, orders the balls of a pile on one spot. It allocates only for more than before.
    void build(std::span<const std::uint64_t> ranks = {});

    std::size_t size() const noexcept { return balls_.size(); }

    /// Calls `visit(const IndexedBall&)` for the balls of each leaf that `reaches(centers, radius)` accepts,
    /// given the box of its centers and its largest radius. Nearer ones to `origin` tend to come first.
    /// When `visit` returns false, the rest of that ball's pile may be passed over.
    template <class Reaches, class Visit>
    void search(Vec3 origin, const Reaches& reaches, const Visit& visit) const {
        if (!nodes_.empty() && reaches(nodes_[0].centers, nodes_[0].radius))
            descend(nodes_[0], origin, reaches, visit);
    }

    /// Calls `visit(const IndexedBall&)` for each ball that touches this one, or misses it by a rounding.
    template <class Visit>
    void visit_touching(Vec3 center, float radius, const Visit& visit) const {
        const float padded = radius + 1e-6F * largest_component(center);
        const auto reaches = [&](const Aabb& centers, float other_radius) {
            const float reach = (padded + other_radius) * 1.0001F;
            return squared_length(gap_between(centers, {center, center})) <= reach * reach;
        };
        search(center, reaches, [&](const IndexedBall& ball) {
            if (reaches({ball.center, ball.center}, ball.radius)) visit(ball);
            return true;
        });
    }

private:
    struct Node {
        Aabb centers;
        float radius = 0;
        std::uint32_t begin = 0;  // Of its children, or in a leaf of its balls.
        std::uint32_t end = 0;
        std::int8_t axis = -1;  // Along which its children lie in order. Negative in a leaf.
        std::uint8_t depth = 0;
    };

    template <class Reaches, class Visit>
    void descend(const Node& node, Vec3 origin, const Reaches& reaches, const Visit& visit) const {
        if (node.axis < 0) {
            for (std::uint32_t at = node.begin; at < node.end; ++at) {
                if (!visit(balls_[at]) && node.centers.low == node.centers.high) return;
            }
            return;
        }
        const float along = component(origin, node.axis);
        std::uint32_t middle = node.begin;
        while (middle + 1 < node.end && component(nodes_[middle].centers.high, node.axis) < along) {
            ++middle;
        }
        // Outward from there, until a slab with the node's own radius and extent across is out of reach.
        const auto enter = [&](const Node& child, bool is_above) {
            if (reaches(child.centers, child.radius)) {
                descend(child, origin, reaches, visit);
                return true;
            }
            Aabb rest = node.centers;
            set_component(is_above ? rest.low : rest.high, node.axis,
                          component(is_above ? child.centers.low : child.centers.high, node.axis));
            return reaches(rest, node.radius);
        };
        if (reaches(nodes_[middle].centers, nodes_[middle].radius))
            descend(nodes_[middle], origin, reaches, visit);
        for (std::uint32_t at = middle; at > node.begin && enter(nodes_[at - 1], false); --at) {
        }
        for (std::uint32_t at = middle + 1; at < node.end && enter(nodes_[at], true); ++at) {
        }
    }

    Node leaf_of(std::uint32_t begin, std::uint32_t end, int depth) const noexcept;
    void split(std::size_t number, std::span<const std::uint64_t> ranks);

    std::vector<IndexedBall> balls_;
    std::vector<IndexedBall> dealt_;
    std::vector<Node> nodes_;
};

}  // namespace veer::detail
