#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "spatial/occupancy.hpp"
#include "spatial/slide.hpp"
#include "spatial/solid.hpp"

namespace veer::detail {

struct OwnedSolid {
    Solid solid;
    std::uint32_t owner = 0;
    std::uint64_t key = 0;
};

struct ColliderHit {
    CastHit hit;
    std::uint32_t owner = 0;
};

/// Solid shapes in a bounding-volume tree. Fill it with clear(), add() and build().
/// Queries take finite input, skip the shapes of the owner `ignored`, may run on many threads at once,
/// and do not depend on the order of adding. In a plane they carry the third coordinate unchanged.
class ColliderSet {
public:
    static constexpr std::uint32_t no_owner = 0xFFFFFFFF;

    /// Keeps the memory, so that a rebuild with no more shapes than before allocates nothing.
    void clear(Space space) noexcept;

    /// `key` is unique; of two hits at the same distance the lower key wins.
    void add(const Shape& shape, std::uint32_t owner, std::uint64_t key) noexcept;

    void build() noexcept;

    bool empty() const noexcept { return nodes_.empty(); }

    /// True only if a ball that moves by `displacement` meets nothing. Takes constant time.
    bool is_clear(Vec3 position, Vec3 displacement, float radius) const noexcept;

    /// The first contact of a ray or a swept ball; at distance 0 if it starts inside and is not leaving.
    std::optional<ColliderHit> cast(const CastRequest& request, std::uint32_t ignored = no_owner,
                                    Grazing grazing = Grazing::hits) const noexcept;

    /// detail::slide among these shapes. A ball that starts inside, also at rest or inside several
    /// shapes, walks toward the nearest free place that it finds, by at most `max_escape`.
    Slide slide(const SlideRequest& request, std::uint32_t ignored = no_owner) const noexcept;

    /// detail::bounce among these shapes. A ball that starts inside first walks out by at most its radius.
    Bounce bounce(const BounceRequest& request, std::uint32_t ignored = no_owner) const noexcept;

    /// Calls `visit(const OwnedSolid&, const Nearest&)` for each shape within `reach` of `point`.
    template <class Visit>
    void visit_near(Vec3 point, float reach, std::uint32_t ignored, const Visit& visit) const noexcept {
        const Aabb query = box_around(in_space(point, space_), reach);
        if (empty() || !occupancy_.may_overlap(query)) return;
        walk([&](const Aabb& box) { return overlap(box, query); }, ignored,
             [&](const OwnedSolid& item) {
                 const Nearest nearest = item.solid.nearest(point);
                 if (nearest.distance <= reach) visit(item, nearest);
             });
    }

private:
    /// Nodes are stored parent first. A leaf holds one shape, and its `next` is the following node.
    struct Node {
        Aabb box;
        std::uint32_t next = 0;  // The first node after this one's subtree.
        std::uint32_t item = 0;
    };

    /// How a ball overlaps the shapes.
    struct Overlap {
        const Solid* deepest = nullptr;
        double depth = 0;  // Of the deepest.
        Vec3d normal;      // Of the deepest.
        Vec3d push;        // The mean of depth times normal.
    };

    template <class Reaches, class Visit>
    void walk(const Reaches& reaches, std::uint32_t ignored, const Visit& visit) const noexcept {
        for (std::uint32_t index = 0; index < nodes_.size();) {
            const Node& node = nodes_[index];
            if (!reaches(node.box)) {
                index = node.next;
                continue;
            }
            ++index;
            if (node.next == index && items_[node.item].owner != ignored) visit(items_[node.item]);
        }
    }

    void build_subtree(Node* first, Node* last) noexcept;
    auto moving_cast(std::uint32_t ignored) const noexcept;
    Overlap overlap_at(Vec3 position, float radius, std::uint32_t ignored) const noexcept;
    Vec3 way_out(Vec3 position, float radius, const Overlap& overlap, std::uint32_t ignored) const noexcept;
    Slide slide_in_space(SlideRequest request, std::uint32_t ignored) const noexcept;

    Space space_ = Space::xyz;
    std::vector<OwnedSolid> items_;
    std::vector<Node> leaves_;
    std::vector<Node> nodes_;
    Occupancy occupancy_;
};

}  // namespace veer::detail
