#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "spatial/slide.hpp"
#include "spatial/solid_tree.hpp"

namespace veer::detail {

/// Shapes that move are kept apart, so that indexing them again leaves the others alone.
enum class Mobility : int { fixed, moving };

struct ColliderHit {
    CastHit hit;
    std::uint32_t owner = 0;
};

/// Solid shapes made ready for queries. Fill it with clear(), add() and build().
/// Queries take finite input, skip the shapes of the owner `ignored`, may run on many threads at once,
/// and do not depend on the order of adding. In a plane they carry the third coordinate unchanged.
class ColliderSet {
public:
    static constexpr std::uint32_t no_owner = 0xFFFFFFFF;

    /// Keeps the memory, so that a rebuild with no more shapes than before allocates nothing.
    void clear(Space space) noexcept;

    /// Removes the shapes of one mobility alone.
    void clear(Mobility mobility) noexcept { tree_of(mobility).clear(); }

    /// `key` is unique; of two hits at the same distance the lower key wins.
    void add(const Shape& shape, std::uint32_t owner, std::uint64_t key, Mobility mobility = Mobility::fixed);

    void build();

    bool empty() const noexcept { return trees_[0].empty() && trees_[1].empty(); }

    /// One for each Mobility.
    const std::array<SolidTree, 2>& trees() const noexcept { return trees_; }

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
        const auto visit_if_near = [&](const OwnedSolid& item) {
            if (item.owner == ignored) return;
            const Nearest nearest = item.solid.nearest(point);
            if (nearest.distance <= reach) visit(item, nearest);
        };
        for (const SolidTree& tree : trees_) {
            if (tree.empty()) continue;
            SolidTree::Found found;
            tree.find(query, found);
            const auto overlaps = [&](const Aabb& box) { return overlap(box, query); };
            if (found.count <= 1) {
                tree.visit_found(found, overlaps, visit_if_near);
            } else {
                tree.walk(overlaps, visit_if_near);  // For its order.
            }
        }
    }

private:
    /// How a ball overlaps the shapes.
    struct Overlap {
        const Solid* deepest = nullptr;
        double depth = 0;  // Of the deepest.
        Vec3d normal;      // Of the deepest.
        Vec3d push;        // The mean of depth times normal.
    };

    SolidTree& tree_of(Mobility mobility) noexcept { return trees_[static_cast<std::size_t>(mobility)]; }
    Aabb box_of_move(Vec3 position, Vec3 displacement, float radius) const noexcept;
    auto moving_cast(std::uint32_t ignored) const noexcept;
    Overlap overlap_at(Vec3 position, float radius, std::uint32_t ignored) const noexcept;
    Vec3 way_out(Vec3 position, float radius, const Overlap& overlap, std::uint32_t ignored) const noexcept;
    Slide slide_in_space(SlideRequest request, std::uint32_t ignored) const noexcept;

    Space space_ = Space::xyz;
    std::array<SolidTree, 2> trees_;
};

}  // namespace veer::detail
