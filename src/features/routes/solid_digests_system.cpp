#include "features/routes/solid_digests_system.hpp"

#include <bit>
#include <span>

#include "math/hash.hpp"
#include "simd/checksum.hpp"
#include "world/solids/geometry.hpp"

namespace veer::detail {

std::int64_t SolidDigests::along(const Simulation& simulation, const Waypoints& waypoints) {
    constexpr int most_solids = 128;
    const std::uint64_t solids = simulation.colliders.digest + static_cast<std::uint64_t>(simulation.space());
    if (built_for_ != solids) {
        built_for_.reset();  // In case memory runs out.
        build(simulation);
        built_for_ = solids;
    }
    int count = 0;
    std::uint64_t sum = 0;
    const auto is_within = [&](Vec3 from_start, Vec3 from_goal, float radius) {
        return sqrt(squared_length(from_start)) + sqrt(squared_length(from_goal)) <=
               waypoints.span + 2 * radius;
    };
    const auto reaches = [&](const Aabb& centers, float radius) {
        return count <= most_solids &&
               is_within(gap_between(centers, {waypoints.start, waypoints.start}),
                         gap_between(centers, {waypoints.goal, waypoints.goal}), radius);
    };
    tree_.search(waypoints.start, reaches, [&](const IndexedBall& ball) {
        const bool counts =
            is_within(ball.center - waypoints.start, ball.center - waypoints.goal, ball.radius);
        sum += counts ? digests_[ball.index] : 0;
        count += counts ? 1 : 0;
        return true;
    });
    return count > most_solids ? solids_stamp(simulation) : static_cast<std::int64_t>(sum >> 12U);
}

void SolidDigests::build(const Simulation& simulation) {
    const Space space = simulation.space();
    tree_.clear();
    digests_.clear();
    for (const ColliderScratch::Entry& entry : simulation.colliders.entries) {
        if (entry.is_moving) continue;
        if (entry.source == id_of<Collider>) {
            const Aabb box = Solid(entry.shape, space).bounds();
            add({in_space(box.low, space), in_space(box.high, space)}, entry.digest);
        } else if (const std::span<const Vec3> points = solid_parts(simulation, entry).points;
                   !points.empty()) {
            Aabb box{points[0], points[0]};
            for (const Vec3 point : points) {
                box = merge(box, {point, point});
            }
            add({in_space(box.low, space), in_space(box.high, space)}, entry.digest);
        }
    }
    for (const TileGrid& tiles : simulation.colliders.set.tiles) {
        add_blocks(simulation, tiles);
    }
    tree_.build();
}

void SolidDigests::add(const Aabb& box, std::uint64_t digest) {
    tree_.add({(box.low + box.high) * 0.5F, distance(box.low, box.high) / 2,
               static_cast<std::uint32_t>(digests_.size())});
    digests_.push_back(digest);
}

/// A map counts as up to 8 by 8 solids, so that an edit of its tiles has a place too.
void SolidDigests::add_blocks(const Simulation& simulation, const TileGrid& tiles) {
    const CellGrid& grid = tiles.grid;
    const std::uint32_t side = max((max(grid.columns, grid.rows) + 7) / 8, 16);
    const auto digest_bytes = VEER_KERNEL(*resolve_simd(simulation.machine.simd), checksum);
    const auto corner = [&](std::uint32_t column, std::uint32_t row) {
        return grid.origin + Vec2{static_cast<float>(column), static_cast<float>(row)} * grid.cell_size;
    };
    for (std::uint32_t bottom = 0; bottom < grid.rows; bottom += side) {
        for (std::uint32_t left = 0; left < grid.columns; left += side) {
            const std::uint32_t top = min(bottom + side, grid.rows);
            const std::uint32_t right = min(left + side, grid.columns);
            const Vec2 low = corner(left, bottom);
            const Vec2 high = corner(right, top);
            std::uint64_t digest =
                hash_combine(std::bit_cast<std::uint64_t>(low), std::bit_cast<std::uint64_t>(high));
            for (std::uint32_t row = bottom; row < top; ++row) {
                const auto letters =
                    std::span(tiles.lines).subspan(letter_index(grid, left, row), right - left);
                digest = hash_combine(digest, digest_bytes(std::as_bytes(letters), 0));
            }
            add({unproject(low, simulation.space()), unproject(high, simulation.space())}, digest);
        }
    }
}

}  // namespace veer::detail
