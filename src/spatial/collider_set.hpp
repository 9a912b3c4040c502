#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "spatial/slide.hpp"
#include "spatial/tile_index.hpp"
#include "veer/function_ref.hpp"

namespace veer::detail {

/// Solids that move or have lately changed are kept apart, so that indexing them again leaves the others
/// alone. No result depends on it.
enum class Mobility : int { fixed, moving };

struct ColliderHit {
    CastHit hit;
    std::uint32_t owner = 0;
};

struct Heights {
    float bottom = 0;
    float top = 0;
    bool is_flat = false;  ///< It is far wider and deeper than it is high.
};

Heights heights_of(const Shape& shape) noexcept;

/// Which solids a query passes over.
struct SolidFilter {
    static constexpr std::uint32_t no_owner = 0xFFFFFFFF;

    SolidFilter(std::uint32_t owner = no_owner) noexcept : ignored(owner) {}

    bool admits(const OwnedSolid& item) const noexcept {
        return item.owner != ignored && (item.is_flat ? middle : feet) < item.top && item.bottom < head &&
               !(fixed_only && item.is_moving) && !(skips_shapes && item.kind == SolidKind::shape);
    }

    /// Whether the heights of the two askers overlap.
    bool is_level_with(const SolidFilter& other) const noexcept {
        return feet <= other.head && other.feet <= head;
    }

    std::uint32_t ignored;
    // Heights, in the plane xz. What ends below the feet is floor, as is what is flat and below the middle.
    float feet = -infinity<float>;
    float middle = -infinity<float>;
    float head = infinity<float>;
    bool fixed_only = false;
    bool skips_shapes = false;
};

/// Shapes, walls, polygons and tiles, made ready for queries. Fill it with clear(), add() and build().
/// Queries take finite input, may run on many threads at once, and do not depend on the order of adding. In a
/// plane they carry the third coordinate unchanged.
class ColliderSet {
public:
    static constexpr std::uint32_t no_owner = SolidFilter::no_owner;

    /// Keeps the memory, so that a rebuild with no more shapes than before allocates nothing.
    void clear(Space space) noexcept;

    /// Removes the shapes and walls of one mobility alone.
    void clear(Mobility mobility) noexcept;

    /// `key` is unique; of two hits at the same distance the lower key wins.
    void add(const Shape& shape, std::uint32_t owner, std::uint64_t key, Mobility mobility = Mobility::fixed,
             bool is_moving = false);

    /// Walls without thickness, in a plane. The points have passed check_outline().
    void add(VectorsIn points, bool is_polygon, std::uint32_t owner, std::uint64_t key,
             Mobility mobility = Mobility::fixed);

    void build();

    /// The fixed solids are numbered as they are added. This is the number of the next.
    std::uint32_t fixed_count() const noexcept { return trees_[0].size(); }

    /// Takes some fixed solids away, with no need to build again.
    void retire(std::uint32_t first, std::uint32_t end) noexcept { trees_[0].retire(first, end); }

    /// Only in a plane. Set them before build().
    std::vector<TileGrid> tiles;

    bool empty() const noexcept { return trees_[0].empty() && trees_[1].empty() && tiles.empty(); }

    bool may_have_moving() const noexcept { return !trees_[1].empty(); }

    /// One for each Mobility.
    const std::array<SolidTree, 2>& trees() const noexcept { return trees_; }

    /// True only if a ball that moves by `displacement` meets nothing. Takes constant time.
    bool is_clear(Vec3 position, Vec3 displacement, float radius) const noexcept;

    /// The first contact of a ray or a swept ball; at distance 0 if it starts inside and is not leaving.
    std::optional<ColliderHit> cast(const CastRequest& request, const SolidFilter& filter = {},
                                    Grazing grazing = Grazing::hits) const noexcept;

    /// detail::slide among these solids. A ball that starts inside, also at rest or inside several, walks
    /// toward the nearest free place that it finds, by at most `max_escape`. One that only moving solids
    /// overlap goes through no fixed one to get there.
    Slide slide(const SlideRequest& request, const SolidFilter& filter = {}) const noexcept;

    /// detail::bounce among these solids. A ball that starts inside first walks out by at most its radius.
    Bounce bounce(const BounceRequest& request, const SolidFilter& filter = {}) const noexcept;

    /// The way out of the polygons that hold a point.
    struct Exit {
        bool blocked = true;  ///< Another polygon lies beyond it.
        float distance = infinity<float>;
        Vec3 direction;
        std::uint32_t owner = 0;

        bool operator<(const Exit& other) const noexcept;
    };
    std::optional<Exit> exit_from_polygons(Vec3 point, const SolidFilter& filter) const noexcept;

    /// Calls `visit(const OwnedSolid&, const Nearest&)`, in any order, for each shape, wall and tile within
    /// `reach` of `point`.
    template <class Visit>
    void visit_near(Vec3 point, float reach, const SolidFilter& filter, const Visit& visit) const noexcept {
        const Aabb query = box_around(in_space(point, space_), reach);
        const auto visit_if_near = [&](const OwnedSolid& item) {
            if (item.kind == SolidKind::polygon || !filter.admits(item)) return;
            const Nearest nearest = item.solid.nearest(point);
            if (nearest.distance <= reach) visit(item, nearest);
        };
        for (const SolidTree& tree : trees_) {
            tree.visit_in(query, visit_if_near);
        }
        visit_tiles(query, visit_if_near);
    }

    /// The same for the moving shapes whose boxes are within reach, without their nearest points.
    template <class Visit>
    void visit_moving(Vec3 point, float reach, const SolidFilter& filter, const Visit& visit) const noexcept {
        trees_[1].visit_in(box_around(in_space(point, space_), reach), [&](const OwnedSolid& item) {
            if (item.is_moving && filter.admits(item)) visit(item);
        });
    }

private:
    /// How a ball overlaps the solids.
    struct Overlap {
        Solid deepest;
        std::uint64_t deepest_key = 0;
        double depth = 0;  // Of the deepest.
        double fixed_depth = 0;
        Vec3d normal;  // Of the deepest.
        Vec3d push;    // The mean of depth times normal.
    };

    template <class Visit>
    void visit_tiles(const Aabb& query, const Visit& visit) const noexcept {
        tile_index_.visit_in(flat(query.low), flat(query.high), [&](std::uint32_t index) {
            tiles[index].visit_cells(flat(query.low), flat(query.high),
                                     [&](std::uint32_t column, std::uint32_t row) {
                                         visit(tiles[index].solid_at(column, row, space_));
                                         return true;
                                     });
        });
    }

    template <class Visit>
    void visit_polygons_around(Vec2 point, const SolidFilter& filter, const Visit& visit) const noexcept;

    Vec2 flat(Vec3 point) const noexcept { return {point.x, space_ == Space::xy ? point.y : point.z}; }
    Vec3 raised(Vec2 point) const noexcept {
        return space_ == Space::xy ? Vec3{point.x, point.y, 0} : Vec3{point.x, 0, point.y};
    }

    Aabb box_of_move(Vec3 position, Vec3 displacement, float radius) const noexcept;
    void cast_through_tiles(const TileGrid& map, const CastRequest& request, const float& reach,
                            FunctionRef<void(const OwnedSolid&)> try_item) const noexcept;
    auto moving_cast(const SolidFilter& filter) const noexcept;
    Overlap overlap_at(Vec3 position, float radius, const SolidFilter& filter) const noexcept;
    Vec3 way_out(Vec3 position, float radius, const Overlap& overlap, const SolidFilter& filter,
                 bool is_fenced) const noexcept;
    Slide slide_in_space(SlideRequest request, const SolidFilter& filter) const noexcept;

    Space space_ = Space::xyz;
    std::array<SolidTree, 2> trees_;
    TileIndex tile_index_;
    std::array<std::vector<Edge>, 2> edges_;  // Of each tree's polygons, anticlockwise.
};

}  // namespace veer::detail
