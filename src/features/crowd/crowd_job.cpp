#include "features/crowd/crowd_job.hpp"

#include <algorithm>

#include "spatial/nearest.hpp"

namespace veer::detail {
namespace {

/// Whether the agent has begun to wait at a surface that it heads straight into, with no side to slide to.
bool is_held_dead_ahead(const crowd::Intent<Vec2>& intent, Vec2 normal) {
    const bool waits = intent.progress.waited > crowd::stuck_time / 4 && intent.progress.stuck == 0;
    return waits && abs(cross(normal, intent.preferred)) * 1024 < -dot(normal, intent.preferred);
}

void add_enclosure(const boids::Bounds<Vec2>& region, const crowd::Body<Vec2>& body,
                   crowd::NearWalls<Vec2>& near) {
    const auto add = [&](Vec2 inward, float room) { near.add_surface(inward, body.radius + room); };
    if (region.type == BoundaryType::sphere) {
        if (body.position != region.center)
            add(direction_to(body.position, region.center),
                region.radius - distance(body.position, region.center));
        return;
    }
    add({1, 0}, body.position.x - region.min.x);
    add({-1, 0}, region.max.x - body.position.x);
    add({0, 1}, body.position.y - region.min.y);
    add({0, -1}, region.max.y - body.position.y);
}

/// A filter for NearestSearch that accepts nothing, and keeps its own list by the distance to the edge.
struct EdgeSearch {
    const CrowdJob& job;
    const SizeClass& among;
    std::uint32_t place;
    float range;
    crowd::NearAgents& nearest;

    std::uint32_t range_key() const { return crowd::nearness_key(range); }

    /// No agent whose center is this far away or further has a lower key.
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

SeenAgent seen_at(const CrowdJob& job, std::uint32_t place) {
    const SizeClass& among =
        place >= job.classes.back().first_place ? job.classes.back() : job.classes.front();
    return {&job.public_records[place].body, among.grid->indices()[place - among.first_place]};
}

}  // namespace

void CrowdJob::look_after(std::uint32_t place, std::span<const std::uint32_t> neighbors) const noexcept {
    SeenAgent seen[crowd::min_watched];
    std::ranges::transform(neighbors, seen, [this](std::uint32_t other) { return seen_at(*this, other); });
    aftercare.visit(seen_at(*this, place), {seen, neighbors.size()});
}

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
    const bool upright = obstacles.space == Space::xy;
    const auto in_world = [&](Vec2 v) { return Vec3{v.x, upright ? v.y : 0, upright ? 0 : v.y}; };
    const auto in_plane = [&](Vec3 v) { return Vec2{v.x, upright ? v.y : v.z}; };
    const Vec3 point = in_world(body.position);
    float reach = crowd::NearWalls<Vec2>::reach_of(body, intent, timing);
    reach += (largest_component(point) + reach) * 1e-5F;
    if (!obstacles.has_enclosures && obstacles.solids->is_clear(point, {}, reach)) {
        found.effect = crowd::no_walls<Vec2>;
        found.count = 0;
        return;
    }

    crowd::NearWalls<Vec2> near(body, intent, timing);
    const Surroundings around = obstacles.surroundings ? obstacles.surroundings(index) : Surroundings{};
    if (around.enclosure) add_enclosure(*around.enclosure, body, near);
    // Further out than sliding begins, which would turn the agent after the guards have had their say.
    const Vec3 longest_move{2 * intent.max_speed * timing.step, 0, 0};
    const float skin = obstacles.surroundings ? 1.25F * contact_skin(point, longest_move, body.radius) : 0;
    const auto add_face = [&](const OwnedSolid& owned, const Nearest& face) {
        if (owned.kind == SolidKind::wall) return near.add_segment({owned.edge.from, owned.edge.to}, skin);
        Vec2 normal = in_plane(to_float(face.normal));
        if (is_held_dead_ahead(intent, normal)) {
            // The normal from a little to the right tips it off a curve, and is the same on a flat face.
            const Vec2 beside = body.position + perpendicular(normal) * (body.radius / 64);
            normal = in_plane(to_float(owned.solid.nearest(in_world(beside)).normal));
        }
        near.add_surface(normal, static_cast<float>(face.distance) - skin);
    };
    if (const auto exit = obstacles.solids->exit_from_polygons(point, around.filter)) {
        near.add_surface(in_plane(exit->direction), -exit->distance);
    } else {
        obstacles.solids->visit_near(point, reach, around.filter, add_face);
    }
    found.effect = near.finish();
    found.count = static_cast<std::uint32_t>(near.contacts().size());
    std::ranges::copy(near.contacts(), found.contacts);
}

}  // namespace veer::detail
