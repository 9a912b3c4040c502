#include "features/routes/world_map_system.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "features/routes/tile_costs.hpp"
#include "math/check.hpp"
#include "math/hash.hpp"
#include "math/memory.hpp"
#include "math/try.hpp"
#include "veer/components/navigation.hpp"
#include "veer/float_guard.hpp"
#include "world/access.hpp"
#include "world/solids/geometry.hpp"

namespace veer {
namespace detail {
namespace {

using SolidEntry = ColliderScratch::Entry;

constexpr std::size_t most_floors = 8;

bool is_left_out(const Simulation& simulation, const SolidEntry& entry, const SolidFilter& heights) {
    if (entry.source != id_of<Collider> || simulation.space() != Space::xz) return false;
    const Heights own = heights_of(entry.shape);
    return !heights.admits(
        {.owner = entry.slot, .is_flat = own.is_flat, .bottom = own.bottom, .top = own.top});
}

/// Appends the convex hull, by Andrew's monotone chain.
void append_hull(std::array<Vec2, 8> corners, std::vector<Vec2>& hull) {
    std::ranges::sort(corners, {}, [](Vec2 corner) { return std::pair(corner.x, corner.y); });
    for (int half = 0; half < 2; ++half) {
        const std::size_t start = hull.size();
        for (const Vec2 corner : corners) {
            while (hull.size() >= start + 2) {
                const Vec2d base = to_double(hull[hull.size() - 2]);
                if (cross(to_double(hull.back()) - base, to_double(corner) - base) > 0) break;
                hull.pop_back();
            }
            hull.push_back(corner);
        }
        hull.pop_back();
        std::ranges::reverse(corners);
    }
}

/// Appends the points of the shape's footprint, and gives the radius round them. A tilted cylinder counts as
/// its box.
float append_footprint(const Shape& shape, Space space, std::vector<Vec2>& points) {
    const auto at = [&](Vec3d local) {
        return project<Vec2>(shape.position + to_float(rotate_euler(local, shape.rotation)), space);
    };
    const bool is_upright = squared_length(in_space(rotate_euler({0, 1, 0}, shape.rotation), space)) < 1e-12;
    const bool is_box = shape.primitive == Primitive::box;
    const float half_axis = max(shape.height / 2 - shape.radius, 0);
    if (shape.primitive == Primitive::sphere || (!is_box && is_upright) ||
        (shape.primitive == Primitive::capsule && half_axis == 0)) {
        points.push_back(at({}));
        return shape.radius;
    }
    if (shape.primitive == Primitive::capsule) {
        points.insert(points.end(), {at({0, -half_axis, 0}), at({0, half_axis, 0})});
        return shape.radius;
    }
    const Vec3d half{is_box ? shape.width / 2 : shape.radius, shape.height / 2,
                     is_box ? shape.depth / 2 : shape.radius};
    std::array<Vec2, 8> corners;
    for (std::size_t index = 0; index < corners.size(); ++index) {
        corners[index] = at({index % 2 == 0 ? half.x : -half.x, index % 4 < 2 ? half.y : -half.y,
                             index < 4 ? half.z : -half.z});
    }
    append_hull(corners, points);
    return 0;
}

/// Calls `visit(low, high)` with the corners of each stretch of a row that is solid.
template <class Visit>
void visit_stretches(const TileGrid& tiles, const Visit& visit) {
    const CellGrid& grid = tiles.grid;
    const auto corner = [&](std::uint32_t column, std::uint32_t row) {
        return grid.origin + Vec2{static_cast<float>(column), static_cast<float>(row)} * grid.cell_size;
    };
    for (std::uint32_t row = 0; row < grid.rows; ++row) {
        for (std::uint32_t start = 0, end = 0; start < grid.columns; start = end + 1) {
            for (end = start; end < grid.columns && tiles.is_solid(end, row);) {
                ++end;
            }
            if (end > start) visit(corner(start, row), corner(end, row + 1));
        }
    }
}

/// The largest, and the first of those, gives the planner its grid.
const TileGrid* main_tiles(const ColliderSet& set) {
    const auto largest =
        std::ranges::max_element(set.tiles, {}, [](const TileGrid& tiles) { return tiles.lines.size(); });
    return largest == set.tiles.end() ? nullptr : &*largest;
}

}  // namespace

Status WorldMap::follow_tiles(const TileGrid* tiles, Floor& floor) {
    const CellGrid grid = tiles != nullptr ? tiles->grid : CellGrid{};
    const bool is_same_grid = floor.solids && grid.origin == floor.grid.origin &&
                              grid.cell_size == floor.grid.cell_size && grid.columns == floor.grid.columns &&
                              grid.rows == floor.grid.rows;
    const auto row_of = [&](std::string_view lines, std::uint32_t row) {
        return lines.substr(letter_index(grid, 0, row), grid.columns);
    };
    std::uint32_t first = 0;
    std::uint32_t end = grid.rows;
    while (is_same_grid && first < end && row_of(tiles->lines, first) == row_of(floor.lines, first)) {
        ++first;
    }
    while (is_same_grid && first < end && row_of(tiles->lines, end - 1) == row_of(floor.lines, end - 1)) {
        --end;
    }
    cells_.clear();
    for (std::uint32_t row = first; row < end; ++row) {
        for (const char letter : row_of(tiles->lines, row)) {
            cells_.push_back(static_cast<std::uint8_t>(cost_of_letter(letter)));
        }
    }
    floor.solids.reset();  // Until the whole map is right again.
    floor.grid = grid;
    if (tiles != nullptr && first < end) floor.lines = tiles->lines;
    if (is_same_grid) return first < end ? floor.map.set_tiles(0, first, grid.columns, cells_) : Status();
    Result<RouteMap> made = RouteMap::make(grid, cells_);
    VEER_TRY(made);
    floor.map = std::move(*made);
    return {};
}

Status WorldMap::follow_outlines(const Simulation& simulation, const SolidFilter& heights,
                                 const TileGrid* main, std::span<const Vec2> fence,
                                 std::span<const std::uint32_t> posts, Floor& floor) {
    points_.clear();
    outlines_.clear();
    ends_.clear();
    const auto end_outline = [&](std::uint64_t id, float radius, bool may_close) {
        const std::size_t count = points_.size() - (ends_.empty() ? 0 : ends_.back());
        if (count == 0) return;
        outlines_.push_back({.id = id, .radius = radius, .closed = may_close && count > 2});
        ends_.push_back(points_.size());
    };
    for (const SolidEntry& entry : simulation.colliders.entries) {
        if (entry.is_moving || is_left_out(simulation, entry, heights)) continue;
        if (entry.source == id_of<Collider>) {
            end_outline(entry.key, append_footprint(entry.shape, simulation.space(), points_), true);
            continue;
        }
        const SolidParts parts = solid_parts(simulation, entry);
        for (const Vec3 point : parts.points) {
            points_.push_back(project<Vec2>(point, simulation.space()));
        }
        end_outline(entry.key, 0, parts.is_polygon);
    }
    for (const TileGrid& tiles : simulation.colliders.set.tiles) {
        std::uint64_t id = tiles.key;
        if (&tiles == main) continue;
        visit_stretches(tiles, [&](Vec2 low, Vec2 high) {
            points_.insert(points_.end(), {low, {high.x, low.y}, high, {low.x, high.y}});
            end_outline(id++, 0, true);
        });
    }
    for (const std::uint32_t slot : posts) {
        const Storage& entities = simulation.entities;
        const Shape shape = entities.has<Collider>(slot) ? shape_of(entities, slot)
                                                         : Shape{.primitive = Primitive::sphere,
                                                                 .position = entities.positions[slot],
                                                                 .radius = radius_of(simulation, slot)};
        end_outline(entities.keys()[slot], append_footprint(shape, simulation.space(), points_), true);
    }
    points_.insert(points_.end(), fence.begin(), fence.end());
    end_outline(floor.left_out, 0, false);
    for (std::size_t index = 0, start = 0; index < outlines_.size(); start = ends_[index++]) {
        outlines_[index].points = std::span(points_).subspan(start, ends_[index] - start);
    }
    return floor.map.set_outlines(outlines_);
}

Result<const RouteMap*> WorldMap::of(const Simulation& simulation, const SolidFilter& heights,
                                     std::span<const Vec2> fence, std::span<const std::uint32_t> posts) {
    const ColliderScratch& solids = simulation.colliders;
    std::uint64_t left_out = 0;
    for (const SolidEntry& entry : solids.entries) {
        if (!entry.is_moving && is_left_out(simulation, entry, heights)) left_out += entry.key;
    }
    for (const Vec2 point : fence) {
        left_out = hash_combine(left_out, std::bit_cast<std::uint64_t>(point));
    }
    const auto found = std::ranges::find(floors_, left_out, &Floor::left_out);
    if (found != floors_.end()) {
        last_ = static_cast<std::size_t>(found - floors_.begin());
    } else if (floors_.size() < most_floors) {
        floors_.emplace_back();
        last_ = floors_.size() - 1;
    } else {
        last_ = (last_ + 1) % most_floors;
    }

    Floor& floor = floors_[last_];
    floor.left_out = left_out;
    const TileGrid* main = main_tiles(solids.set);
    const std::uint64_t digest =
        hash_combine(hash_combine(solids.digest, left_out),
                     (main != nullptr ? main->digest : 0) + static_cast<std::uint64_t>(simulation.space()));
    if (floor.solids == digest && posts.empty()) return &floor.map;
    const bool is_merged = main != nullptr && merge_costs(*main, solids.set.tiles, merged_);
    VEER_TRY(follow_tiles(is_merged ? &merged_ : main, floor));
    VEER_TRY(follow_outlines(simulation, heights, main, fence, posts, floor));
    floor.solids = posts.empty() ? digest : ~digest;  // The next call takes the posts out.
    return &floor.map;
}

}  // namespace detail

Result<RouteMap> route_map(World& world, float height) noexcept {
    using namespace detail;
    const FloatGuard guard;
    Simulation& simulation = WorldAccess::of(world);
    if (simulation.space() == Space::xyz)
        return Error(ErrorCode::invalid_argument, "world", "routes need the space xz or xy");
    VEER_TRY(check_finite("height", height));
    return allocating("world", [&]() -> Result<RouteMap> {
        index_colliders(simulation);
        WorldMap map;
        VEER_TRY(map.of(simulation, filter_at(height, 0.5F)));
        return map.take();
    });
}

}  // namespace veer
