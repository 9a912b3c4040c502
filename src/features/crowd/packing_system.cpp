// How a group that is sent to one place packs round it, from whichever side it comes. A member that comes up
// against those who have settled looks along their skyline for a berth nearer to the goal, and walks round.

#include <algorithm>

#include "features/crowd/crowd_systems.hpp"
#include "math/trig.hpp"
#include "motion/boundary.hpp"
#include "world/solids/geometry.hpp"

namespace veer::detail {
namespace {

using Pack = CrowdScratch::Pack;
constexpr int bearings = Pack::bearings;

/// Unit vectors, evenly spaced and anticlockwise.
struct Compass {
    Compass() {
        for (int bearing = 0; bearing < bearings; ++bearing) {
            const SinCos<float> angle = sin_cos(2 * pi<float> * static_cast<float>(bearing) / bearings);
            rays[bearing] = {angle.cos, angle.sin};
        }
    }

    int nearest(Vec2 direction) const {
        const auto along = [&](Vec2 ray) { return dot(ray, direction); };
        return static_cast<int>(std::ranges::max_element(rays, {}, along) - rays.begin());
    }

    std::array<Vec2, bearings> rays;
};

int turned(int bearing, int steps) {
    return (bearing + steps + bearings) % bearings;
}

bool has_lower_goal(const Pack& a, const Pack& b) {
    return std::pair(a.goal.x, a.goal.y) < std::pair(b.goal.x, b.goal.y);
}

Pack* find_pack(std::vector<Pack>& packs, Vec2 goal) {
    const auto found = std::ranges::lower_bound(packs, Pack{.goal = goal}, has_lower_goal);
    return found != packs.end() && found->goal == goal ? &*found : nullptr;
}

/// One for each goal at which somebody is queued, measured for the slimmest of them.
void list_packs(const Simulation& simulation, CrowdScratch& scratch) {
    scratch.packs.clear();
    for (const CrowdMember& member : scratch.members) {
        if (is_queued(member))
            scratch.packs.push_back({member.goal, radius_of(simulation, member.slot), member.slot});
    }
    std::ranges::sort(scratch.packs, {}, [](const Pack& pack) {
        return std::tuple(pack.goal.x, pack.goal.y, pack.radius, pack.scout);
    });
    const auto repeats = std::ranges::unique(scratch.packs, {}, &Pack::goal);
    scratch.packs.erase(repeats.begin(), repeats.end());
}

void raise_skyline(const Compass& compass, Vec2 offset, float radius, Pack& pack) {
    const float span = (radius + pack.radius) * (1 + crowd::margin);
    for (int bearing = 0; bearing < bearings; ++bearing) {
        const float aside = cross(compass.rays[bearing], offset);
        if (abs(aside) >= span) continue;
        const float height = dot(compass.rays[bearing], offset) + sqrt(span * span - aside * aside);
        pack.skyline[bearing] = max(pack.skyline[bearing], height);
    }
}

/// How far from a collider's position a ball rests that comes in against `ray`.
float shore_of(const Simulation& simulation, std::uint32_t collider, Vec3 ray, float radius) {
    const Space space = simulation.space();
    const Solid solid(shape_of(simulation.entities, collider), space);
    const float reach = length(in_space(solid.bounds().high - solid.bounds().low, space)) + 2 * radius;
    const Vec3 start = in_space(simulation.entities.positions[collider], space) + ray * reach;
    const std::optional<CastHit> hit = solid.cast({start, -ray, reach, radius});
    return hit ? reach - hit->distance : 0;
}

/// Adds the target itself, and closes the bearings on which another solid comes before the berth.
void survey(const Simulation& simulation, const Compass& compass, const CrowdMember& scout, Pack& pack) {
    const Space space = simulation.space();
    if (scout.target != no_slot) raise_skyline(compass, {}, radius_of(simulation, scout.target), pack);
    const Boundary* boundary = boundary_of(simulation.entities, scout.slot);
    const Vec3 goal = unproject(pack.goal, space);
    for (int bearing = 0; bearing < bearings; ++bearing) {
        const Vec3 ray = unproject(compass.rays[bearing], space);
        float& height = pack.skyline[bearing];
        float shore = 0;
        if (scout.solid_target != no_slot) {
            shore = shore_of(simulation, scout.solid_target, ray, pack.radius);
            height = max(height, shore);
        }
        const bool is_outside = boundary != nullptr && boundary->mode != BoundaryMode::soft &&
                                !is_inside(bounds_of(*boundary, space), goal + ray * height);
        const CastRequest way_out{goal + ray * shore, ray, height - shore + pack.radius, 0};
        if (is_outside || (has_obstacles(simulation) && cast_quietly(simulation, scout.slot, way_out)))
            height = infinity<float>;
    }
}

void measure_packs(const Simulation& simulation, const Compass& compass, CrowdScratch& scratch) {
    list_packs(simulation, scratch);
    for (const CrowdMember& member : scratch.members) {
        if (!is_finite(member.position.x) || member.has_goal == 0) continue;
        if (!member.memory.settled() && member.standing != Standing::settled) continue;
        if (Pack* pack = find_pack(scratch.packs, member.goal))
            raise_skyline(compass, member.position - member.goal, radius_of(simulation, member.slot), *pack);
    }
    for (Pack& pack : scratch.packs) {
        survey(simulation, compass, scratch.members[pack.scout], pack);
    }
}

/// How many bearings anticlockwise the best berth is; 0 if none is worth the walk. Solids end the search.
int steps_to_berth(const Pack& pack, int bearing, float height, float radius) {
    constexpr float cost_of_walking = 0.04F;  // Height given up for each length not walked.
    const float step_length = 2 * pi<float> * height / bearings;
    float best = height - max(radius / 2, height / 10);
    int best_steps = 0;
    for (const int side : {1, -1}) {
        for (int steps = 1; steps <= bearings / 2; ++steps) {
            const float there = pack.skyline[turned(bearing, side * steps)];
            if (!is_finite(there)) break;
            const float cost = there + cost_of_walking * step_length * static_cast<float>(steps);
            if (cost >= best) continue;
            best = cost;
            best_steps = side * steps;
        }
    }
    return best_steps;
}

void go_round(const Simulation& simulation, const Compass& compass, const Pack& pack, CrowdMember& member) {
    const std::optional<Destination> destination = destination_of(simulation, member.slot);
    if (!destination || member.standing == Standing::settled || destination->order->rests) return;
    const float radius = radius_of(simulation, member.slot);
    const float speed = simulation.entities.find<Agent>(member.slot)->max_speed;
    const Vec2 outward = direction_to(member.goal, member.position);
    const float height = distance(member.position, member.goal) - (radius - pack.radius);
    const int bearing = compass.nearest(outward);
    const float skyline = pack.skyline[bearing];
    const bool is_enclosed = height < skyline - 2 * radius;  // Or a solid stands between it and the goal.
    const bool has_had_its_lap = destination->order->waited * speed > 2 * speed + 2 * pi<float> * height;
    if (is_enclosed || has_had_its_lap || height <= max(destination->stop_radius, 2.5F * radius)) return;
    if (destination->stage != destination->target.position) return;

    const int steps = steps_to_berth(pack, bearing, min(height, skyline), radius);
    if (steps == 0 && height < skyline + radius / 2) return;
    // It stays queued, but comes no nearer to settling.
    if (steps != 0 || destination->order->waited < 1) member.memory.queued = 2 * simulation.dt();
    if (steps == 0) {
        member.preferred = outward * -min(speed, length(member.preferred));
        return;
    }
    const int side = steps > 0 ? 1 : -1;
    const float ahead = max(skyline, pack.skyline[turned(bearing, side)]);
    const float climb = clamp((ahead - height) / radius + 0.25F, -0.6F, 0.6F);
    const float walk = abs(static_cast<float>(steps)) * 2 * pi<float> * height / bearings;
    member.preferred = unit(Vec2{-outward.y, outward.x} * static_cast<float>(side) + outward * climb) *
                       min(speed, 4 * walk + speed / 4);
}

}  // namespace

void pack_groups(Simulation& simulation) {
    CrowdScratch& scratch = simulation.scratch<CrowdAvoidance>();
    if (!scratch.has_queues) return;
    const Compass compass;
    measure_packs(simulation, compass, scratch);
    for (CrowdMember& member : scratch.members) {
        if (is_queued(member)) go_round(simulation, compass, *find_pack(scratch.packs, member.goal), member);
    }
}

}  // namespace veer::detail
