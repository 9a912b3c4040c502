#include "features/crowd/crowd_job.hpp"

#include "spatial/nearest.hpp"

namespace veer::detail {
namespace {

/// Whether the agent has begun to wait at a surface that it heads straight into, with no side to slide to.
bool is_held_dead_ahead(const crowd::Intent<Vec2>& intent, Vec2 normal) {
    const bool waits = intent.progress.waited > crowd::stuck_time / 4 && intent.progress.stuck == 0;
    return waits && abs(cross(normal, intent.preferred)) * 1024 < -dot(normal, intent.preferred);
}

/// A filter for NearestSearch that accepts nothing, and keeps its own list by the distance to the edge.
struct EdgeSearch {
    const CrowdJob& job;
    const SizeClass& among;
    std::uint32_t place;
    float range;
    crowd::NearAgents& nearest;

    std::uint32_t range_key() const { return crowd::nearness_key(range); }

    /// No agent whose centre is this far away or further has a lower key.
    std::uint32_t least_key(float center_distance) const {
        return crowd::nearness_key(crowd::edge_distance(center_distance, among.max_radius));
    }

    bool accepts(std::uint32_t slot, Vec3 /*offset*/, float distance_squared) const {
        const std::uint32_t other = among.first_place + slot;
        const PublicRecord& record = job.public_records[other];
        if (other == place || (record.layer & job.public_records[place].mask) == 0) return false;
        const float to_edge = crowd::edge_distance(sqrt(distance_squared), record.body.radius);
        const std::uint32_t key = crowd::nearness_key(to_edge);
        if (key < range_key()) nearest.offer({key, among.grid->id(slot), other});
        return false;
    }

    bool may_accept(const Grid::Branch& branch) const {
        const PublicRecord& self = job.public_records[place];
        if ((branch.groups & self.mask) == 0) return false;
        if (!nearest.full()) return true;
        const std::uint32_t key =
            least_key(sqrt(squared_gap(branch.box, vector_cast<Vec3>(self.body.position))));
        const crowd::NearAgent& worst = nearest.items().back();
        return key != worst.key ? key < worst.key : branch.lowest_id < worst.scrambled_id;
    }

    void run() const {
        const Vec3 center = vector_cast<Vec3>(job.public_records[place].body.position);
        const float furthest = (range + among.max_radius) * 1.001F;
        NearSlot none[1];
        for (float reach = among.grid->row_width();; reach *= 2) {
            NearestSearch<EdgeSearch>(*among.grid, center, *this, none).run(min(reach, furthest));
            if (reach >= furthest) return;
            if (nearest.full() && nearest.items().back().key < least_key(reach * 0.999F)) return;
        }
    }
};

}  // namespace

std::uint32_t CrowdJob::find_neighbors(std::uint32_t place, float range, std::uint32_t most,
                                       std::uint32_t* neighbors) const noexcept {
    crowd::NearAgents nearest(most);
    for (const SizeClass& among : classes) {
        EdgeSearch{*this, among, place, range, nearest}.run();
    }
    for (const crowd::NearAgent& near : nearest.items()) {
        *neighbors++ = static_cast<std::uint32_t>(near.index);
    }
    return static_cast<std::uint32_t>(nearest.items().size());
}

void CrowdJob::find_walls(std::uint32_t place, std::uint32_t index, const crowd::Intent<Vec2>& intent,
                          FoundWalls& found) const noexcept {
    const crowd::Body<Vec2>& body = public_records[place].body;
    crowd::NearWalls<Vec2> near(body, intent, timing);
    if (obstacles.walls != nullptr) obstacles.walls->find_near(body.position, near);
    if (obstacles.colliders != nullptr) {
        const bool upright = obstacles.space == Space::xy;
        const auto in_world = [&](Vec2 v) { return Vec3{v.x, upright ? v.y : 0, upright ? 0 : v.y}; };
        const auto in_plane = [&](Vec3 v) { return Vec2{v.x, upright ? v.y : v.z}; };
        const Vec3 point = in_world(body.position);
        // Further out than sliding begins, which would turn the agent after the guards have had their say.
        const float skin =
            1.25F * contact_skin(point, {2 * intent.max_speed * timing.step, 0, 0}, body.radius);
        const auto add_face = [&](const OwnedSolid& owned, const Nearest& face) {
            Vec2 normal = in_plane(to_float(face.normal));
            if (is_held_dead_ahead(intent, normal)) {
                // The normal from a little to the right tips it off a curve, and is the same on a flat face.
                const Vec2 beside = body.position + perpendicular(normal) * (body.radius / 64);
                normal = in_plane(to_float(owned.solid.nearest(in_world(beside)).normal));
            }
            near.add_surface(normal, static_cast<float>(face.distance) - skin);
        };
        obstacles.colliders->visit_near(point, near.reach(), obstacles.owners[index], add_face);
    }
    found.effect = near.finish();
    found.count = static_cast<std::uint32_t>(near.contacts().size());
    std::ranges::copy(near.contacts(), found.contacts);
}

}  // namespace veer::detail
