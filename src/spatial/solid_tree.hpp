#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "spatial/box_grid.hpp"
#include "spatial/outline.hpp"
#include "spatial/prefetch.hpp"
#include "spatial/solid.hpp"

namespace veer::detail {

enum class SolidKind : std::uint8_t {
    shape,
    wall,
    tile,
    polygon,  ///< Stands for the inside of some walls. Only the bounds of its Solid count.
};

struct OwnedSolid {
    Solid solid;
    std::uint32_t owner = 0;
    std::uint64_t key = 0;
    SolidKind kind = SolidKind::shape;
    bool is_moving = false;
    bool is_flat = false;
    float bottom = -infinity<float>;  ///< Heights, in the plane xz.
    float top = infinity<float>;
    Edge edge;                     ///< Of a wall.
    std::uint32_t first_edge = 0;  ///< Of a polygon, among its set's.
    std::uint32_t edge_count = 0;
};

/// Solids in a bounding-volume tree, with a grid before it that answers the small queries.
/// Fill it with clear(), add() and build().
class SolidTree {
public:
    void clear() noexcept;
    void add(const OwnedSolid& item) { items_.push_back(item); }

    std::uint32_t size() const noexcept { return static_cast<std::uint32_t>(items_.size()); }

    /// Leaves the solids of those numbers in their places, but so low that no filter admits them.
    void retire(std::uint32_t first, std::uint32_t end) noexcept {
        for (; first < end; ++first) {
            items_[first].top = -infinity<float>;
        }
    }

    /// Does nothing if nothing was added since it last ran.
    void build();

    bool empty() const noexcept { return nodes_.empty(); }

    // Only if it is not empty.
    const Aabb& extent() const noexcept { return nodes_.front().box; }
    const BoxGrid& grid() const noexcept { return grid_; }

    /// Holds a solid, with a margin for rounding.
    struct Hull {
        Vec3 center;
        float radius;
    };

    /// By the numbers that the grid lists.
    const Hull* hulls() const noexcept { return hulls_.data(); }

    /// Starts to fetch what a query will read of one solid.
    void prefetch_solid(std::uint32_t item) const noexcept {
        constexpr std::size_t cache_line = 64;
        const auto* bytes = reinterpret_cast<const std::byte*>(&items_[item]);
        for (std::size_t offset = 0; offset < sizeof(OwnedSolid); offset += cache_line) {
            prefetch(bytes + offset);
        }
        prefetch(&boxes_[item]);
    }

    /// The solids whose boxes overlap a query, in any order.
    struct Found {
        static constexpr std::uint32_t capacity = 128;

        bool is_complete;  ///< False if they are too many to list, and a walk is cheaper.
        std::uint32_t count;
        std::uint32_t items[capacity];

        bool is_nothing() const noexcept { return is_complete && count == 0; }
    };

    void find(const Aabb& query, Found& found) const noexcept;

    /// True only if `query` overlaps no solid's box.
    bool is_clear(const Aabb& query) const noexcept {
        if (empty()) return true;
        Found found;
        find(query, found);
        return found.is_nothing();
    }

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

    /// The same, quicker and in any order, but it may skip the solids that were not found.
    template <class Reaches, class Visit>
    void visit_found(const Found& found, const Reaches& reaches, const Visit& visit) const noexcept {
        if (!found.is_complete) return walk(reaches, visit);
        for (const std::uint32_t item : std::span(found.items, found.count)) {
            if (reaches(boxes_[item])) visit(items_[item]);
        }
    }

    /// Calls `visit` for each solid whose box overlaps `query`, in any order.
    template <class Visit>
    void visit_in(const Aabb& query, const Visit& visit) const noexcept {
        if (empty()) return;
        Found found;
        find(query, found);
        visit_found(found, [&](const Aabb& box) { return overlap(box, query); }, visit);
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

    void build_subtree(Leaf* first, Leaf* last);

    std::vector<OwnedSolid> items_;
    std::vector<Aabb> boxes_;  ///< Of the items.
    std::vector<Hull> hulls_;
    std::vector<Leaf> leaves_;
    std::vector<Node> nodes_;
    BoxGrid grid_;
    std::size_t built_count_ = 0;
};

}  // namespace veer::detail
