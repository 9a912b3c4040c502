#include "spatial/ball_tree.hpp"

#include <algorithm>
#include <array>

#include "math/memory.hpp"

namespace veer::detail {

void BallTree::build(std::span<const std::uint64_t> ranks) {
    nodes_.clear();
    if (balls_.empty()) return;
    make_room(dealt_, balls_.size());
    dealt_.resize(balls_.size());
    make_room(nodes_, 2 * balls_.size());  // Each node that is split has two children or more.
    nodes_.push_back(leaf_of(0, static_cast<std::uint32_t>(balls_.size()), 0));
    for (std::size_t number = 0; number < nodes_.size(); ++number) {
        split(number, ranks);
    }
}

BallTree::Node BallTree::leaf_of(std::uint32_t begin, std::uint32_t end, int depth) const noexcept {
    Aabb centers{balls_[begin].center, balls_[begin].center};
    float radius = 0;
    for (const IndexedBall& ball : std::span(balls_).subspan(begin, end - begin)) {
        centers = merge(centers, {ball.center, ball.center});
        radius = max(radius, ball.radius);
    }
    return {centers, radius, begin, end, -1, static_cast<std::uint8_t>(depth)};
}

void BallTree::split(std::size_t number, std::span<const std::uint64_t> ranks) {
    constexpr std::uint32_t most_in_a_leaf = 12;
    constexpr std::uint32_t most_slabs = 16;
    constexpr int deepest = 24;  // Bounds the stack of a search.
    const Node node = nodes_[number];
    const std::span balls = std::span(balls_).subspan(node.begin, node.end - node.begin);
    const Vec3 size = node.centers.high - node.centers.low;
    if (node.centers.low == node.centers.high && !ranks.empty())
        std::ranges::sort(balls, {}, [&](const IndexedBall& ball) { return ranks[ball.index]; });
    const float width = largest_component(size);
    if (balls.size() <= most_in_a_leaf || node.depth == deepest || width < 1e-30F) return;

    const int axis = size.x == width ? 0 : (size.y == width ? 1 : 2);
    const float Vec3::* const coordinate = std::array{&Vec3::x, &Vec3::y, &Vec3::z}[axis];
    const auto slabs = static_cast<int>(min((node.end - node.begin) / 8 + 1, most_slabs));
    const float scale = static_cast<float>(slabs) / width;
    const auto slab_of = [&, low = node.centers.low.*coordinate](const IndexedBall& ball) {
        return min(static_cast<int>((ball.center.*coordinate - low) * scale), slabs - 1);
    };
    std::array<std::uint32_t, most_slabs + 1> places{};
    for (const IndexedBall& ball : balls) {
        ++places[slab_of(ball) + 1];
    }
    for (int slab = 1; slab < slabs; ++slab) {
        places[slab] += places[slab - 1];
    }
    for (const IndexedBall& ball : balls) {
        dealt_[places[slab_of(ball)]++] = ball;
    }
    std::copy_n(dealt_.begin(), balls.size(), balls.begin());

    nodes_[number].axis = static_cast<std::int8_t>(axis);
    nodes_[number].begin = static_cast<std::uint32_t>(nodes_.size());
    std::uint32_t begin = 0;
    for (const std::uint32_t end : std::span(places).first(slabs)) {
        if (end > begin) nodes_.push_back(leaf_of(node.begin + begin, node.begin + end, node.depth + 1));
        begin = end;
    }
    nodes_[number].end = static_cast<std::uint32_t>(nodes_.size());
}

}  // namespace veer::detail
