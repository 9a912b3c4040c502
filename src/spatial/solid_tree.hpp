#pragma once

#include <cstdint>
#include <vector>

#include "spatial/box_grid.hpp"
#include "spatial/solid.hpp"

namespace veer::detail {

struct OwnedSolid {
    Solid solid;
    std::uint32_t owner = 0;
    std::uint64_t key = 0;
};

/// Solids in a bounding-volume tree, with a grid before it that answers the small queries.
/// Fill it with clear(), add() and build().
class SolidTree {
public:
    void clear() noexcept;
    void add(const OwnedSolid& item) { items_.push_back(item); }

    /// Does nothing if nothing was added since it last ran.
    void build();

    bool empty() const noexcept { return nodes_.empty(); }

    /// True only if `query` overlaps no solid's box. A few operations, and often wrong near one.
    bool is_far(const Aabb& query) const noexcept {
        return empty() || grid_.entries_in(grid_.cells_of(query)) == 0 || !overlap(query, nodes_[0].box);
    }

    /// The same, and wrong only where the boxes are too many to look at.
    bool is_clear(const Aabb& query) const noexcept;

    /// Calls `visit(const OwnedSolid&)` for each solid whose box `reaches` accepts, in an order that depends
    /// only on the solids and their keys. What `reaches` accepts, it accepts any larger box around.
    template <class Reaches, class Visit>
    void walk(const Reaches& reaches, const Visit& visit) const noexcept {
        for (std::uint32_t index = 0; index < nodes_.size();) {
            const Node& node = nodes_[index];
            if (!reaches(node.box)) {
                index = node.next;
                continue;
            }
            ++index;
            if (node.next == index) visit(items_[node.item]);
        }
    }

    /// The same, quicker and in any order. It may skip the solids whose boxes do not overlap `query`.
    template <class Reaches, class Visit>
    void search(const Aabb& query, const Reaches& reaches, const Visit& visit) const noexcept {
        const BoxGrid::Cells cells = grid_.cells_of(query);
        if (!is_small(cells)) return walk(reaches, visit);
        grid_.any_box(cells, [&](std::uint32_t item) {
            if (overlap(boxes_[item], query) && reaches(boxes_[item])) visit(items_[item]);
            return false;
        });
    }

private:
    /// Nodes are stored parent first. A leaf holds one solid, and its `next` is the following node.
    struct Node {
        Aabb box;
        std::uint32_t next = 0;  // The first node after this one's subtree.
        std::uint32_t item = 0;
    };

    struct Leaf {
        Vec3 center;
        std::uint32_t item = 0;
    };

    /// Whether going through the cells is cheaper than a walk.
    bool is_small(const BoxGrid::Cells& cells) const noexcept {
        constexpr std::uint32_t most_steps = 100;
        return grid_.entries_in(cells) + (cells.last_row - cells.first_row) <= most_steps;
    }

    void build_subtree(Leaf* first, Leaf* last);

    std::vector<OwnedSolid> items_;
    std::vector<Aabb> boxes_;  ///< Of the items.
    std::vector<Leaf> leaves_;
    std::vector<Node> nodes_;
    BoxGrid grid_;
    std::size_t built_count_ = 0;
};

}  // namespace veer::detail
