#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "spatial/tile_grid.hpp"

namespace veer::detail {

/// Finds the maps that a box touches, for a level that is made of many. It is a hierarchy of bounding boxes
/// in which each range of nodes is split at its middle one.
class TileIndex {
public:
    void build(std::span<const TileGrid> maps) {
        nodes_.clear();
        for (const TileGrid& map : maps) {
            const Vec2d low = to_double(map.grid.origin);
            const Vec2d size =
                Vec2d{map.grid.columns + 0.0, map.grid.rows + 0.0} * double{map.grid.cell_size};
            const Vec2d slack = size * 1e-6;
            nodes_.push_back(
                {{low - slack, low + size + slack}, {}, static_cast<std::uint32_t>(nodes_.size())});
        }
        split(nodes_);
    }

    /// Calls `visit(index of a map)`, in any order.
    template <class Visit>
    void visit_in(Vec2 low, Vec2 high, const Visit& visit) const {
        visit_range(nodes_, {to_double(low), to_double(high)}, visit);
    }

private:
    struct Box {
        Vec2d low;
        Vec2d high;

        bool meets(const Box& other) const {
            return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
                   other.low.y <= high.y;
        }
    };

    struct Node {
        Box own;
        Box range;
        std::uint32_t map = 0;
    };

    static void split(std::span<Node> nodes) {
        if (nodes.empty()) return;
        Box range = nodes.front().own;
        for (const Node& node : nodes) {
            range = {{min(range.low.x, node.own.low.x), min(range.low.y, node.own.low.y)},
                     {max(range.high.x, node.own.high.x), max(range.high.y, node.own.high.y)}};
        }
        const auto axis = range.high.x - range.low.x > range.high.y - range.low.y ? &Vec2d::x : &Vec2d::y;
        const std::size_t middle = nodes.size() / 2;
        std::ranges::nth_element(nodes, nodes.begin() + static_cast<std::ptrdiff_t>(middle), {},
                                 [&](const Node& node) { return node.own.low.*axis + node.own.high.*axis; });
        nodes[middle].range = range;
        split(nodes.first(middle));
        split(nodes.subspan(middle + 1));
    }

    template <class Visit>
    static void visit_range(std::span<const Node> nodes, const Box& query, const Visit& visit) {
        while (!nodes.empty() && nodes[nodes.size() / 2].range.meets(query)) {
            const std::size_t middle = nodes.size() / 2;
            if (nodes[middle].own.meets(query)) visit(nodes[middle].map);
            if (middle > 0) visit_range(nodes.first(middle), query, visit);
            nodes = nodes.subspan(middle + 1);
        }
    }

    std::vector<Node> nodes_;
};

}  // namespace veer::detail
