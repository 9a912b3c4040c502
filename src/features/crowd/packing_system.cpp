// How a group that is sent to one place packs round it, from whichever side it comes. A member that comes up
// against those who have settled looks along their skyline for a berth nearer to the goal, and walks round.

#include <algorithm>

#include "features/crowd/crowd_systems.hpp"
#include "math/trig.hpp"
#include "motion/boundary.hpp"
#include "world/solids/solid_target.hpp"

namespace veer::detail {
namespace {

using Pack = CrowdScratch::Pack;
constexpr int bearings = Pack::bearings;

/// The share of the ground that a settled group is expected to cover.
constexpr float packing_density = 0.55F;

/// How far a member will walk for each length that it may come nearer.
constexpr float walk_for_gain = 8;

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

int bearing_after(int bearing, int steps) {
    return (bearing + steps + bearings) % bearings;
}

bool has_settled(const CrowdMember& member) {
    return member.memory.settled() || member.standing == Standing::settled;
}

Pack* pack_of(CrowdScratch& scratch, const CrowdMember& member) {
    if (!is_finite(member.position.x) || member.has_goal == 0) return nullptr;
    const auto found =
        std::ranges::lower_bound(scratch.packs, std::pair(member.goal.x, member.goal.y), {},
                                 [](const Pack& pack) { return std::pair(pack.goal.x, pack.goal.y); });
    return found != scratch.packs.end() && found->goal == member.goal ? &*found : nullptr;
}

/// One for each goal at which somebody is queued, measured for the slimmest of them.
void list_packs(const Simulation& simulation, CrowdScratch& scratch) {
    scratch.packs.reserve(scratch.members.size());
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

/// Adds the target itself, and closes the bearings on which another solid comes before the
/// berth.
void survey(const Simulation& simulation, const Compass& compass, const CrowdMember& scout, Pack& pack) {
    const Space space = simulation.space();
    float core = scout.target == no_slot ? 0 : radius_of(simulation, scout.target);
    if (core > 0) raise_skyline(compass, {}, core, pack);
    const Boundary* boundary = boundary_of(simulation.entities, scout.slot);
    const Vec3 goal = unproject(pack.goal, space);
    for (int bearing = 0; bearing < bearings; ++bearing) {
        const Vec3 ray = unproject(compass.rays[bearing], space);
        float& height = pack.skyline[bearing];
        float shore = 0;
        if (scout.solid_target != no_slot) {
            shore = shore_of(simulation, scout.solid_target, ray, pack.radius);
            height = max(height, shore);
            core += max(shore - pack.radius, 0) / bearings;
        }
        const bool is_outside = boundary != nullptr && boundary->mode != BoundaryMode::soft &&
                                !is_inside(bounds_of(*boundary, space), goal + ray * height);
        const CastRequest way_out{goal + ray * shore, ray, height - shore + pack.radius, 0};
        if (is_outside || (has_obstacles(simulation) && cast_quietly(simulation, scout.slot, way_out))) {
            height = infinity<float>;
            ++pack.closed;
        }
    }
    pack.core = core;
}

float rim_of(const Pack& pack) {
    const float open_share = max(1 - static_cast<float>(pack.closed) / bearings, 0.25F);
    const float packed =
        sqrt(pack.core * pack.core + pack.area / (packing_density * open_share)) - pack.radius / 2;
    return max(packed, pack.core + 1.75F * pack.radius);
}

bool is_on_last_leg(const Simulation& simulation, const CrowdMember& member) {
    const std::optional<Destination> destination = destination_of(simulation, member.slot);
    return destination && destination->next == destination->end;
}

void measure_packs(const Simulation& simulation, const Compass& compass, CrowdScratch& scratch) {
    list_packs(simulation, scratch);
    for (const CrowdMember& member : scratch.members) {
        Pack* pack = pack_of(scratch, member);
        if (pack == nullptr || (!has_settled(member) && !is_queued(member))) continue;
        const float radius = radius_of(simulation, member.slot);
        pack->area += radius * radius;
        if (has_settled(member)) raise_skyline(compass, member.position - member.goal, radius, *pack);
    }
    for (Pack& pack : scratch.packs) {
        survey(simulation, compass, scratch.members[pack.scout], pack);
        pack.reach = pack.core + 2 * (rim_of(pack) - pack.core) + 4 * pack.radius;
    }
    // Those who are further off do not count yet, so a group that trickles in stays round as it grows.
    scratch.comers.reserve(scratch.members.size());
    scratch.comers.clear();
    for (const CrowdMember& member : scratch.members) {
        Pack* pack = pack_of(scratch, member);
        if (pack == nullptr || has_settled(member)) continue;
        const float height = distance(member.position, member.goal);
        if (!is_queued(member)) {
            if (height > pack->reach || !is_on_last_leg(simulation, member)) continue;
            const float radius = radius_of(simulation, member.slot);
            pack->area += radius * radius;
        }
        scratch.comers.emplace_back(height, member.slot);
    }
    std::ranges::sort(scratch.comers);
    for (Pack& pack : scratch.packs) {
        pack.rim = rim_of(pack);
    }
}

/// A queued member's search for a berth. The one that it takes is taken for those who choose after it.
class Berthing {
public:
    Berthing(const Simulation& simulation, const Compass& compass, Pack& pack, CrowdMember& member)
        : simulation_(simulation),
          compass_(compass),
          pack_(pack),
          member_(member),
          radius_(radius_of(simulation, member.slot)),
          outward_(direction_to(member.goal, member.position)),
          along_{-outward_.y, outward_.x},
          height_(distance(member.position, member.goal) - (radius_ - pack.radius)),
          bearing_(compass.nearest(outward_)) {}

    /// Takes the berth that it is over, if that lies within the rim.
    bool lands() {
        if (skyline(0) > pack_.rim) return false;
        const float drop = height_ - skyline(0);
        const bool is_by_target = member_.target != no_slot || member_.solid_target != no_slot;
        if (!is_queued(member_)) {
            // It is still on its way.
        } else if (drop > radius_ / 4) {
            member_.preferred = outward_ * -length(member_.preferred);
            // Avoidance makes the last stretch to a target slow.
            if (is_by_target && destination_of(simulation_, member_.slot)->order->waited < 2) stay_queued();
        } else if (!is_by_target && pack_.closed == 0 && height_ > 2.5F * radius_) {
            member_.preferred = {};  // It would only push the group off its goal. At a door it has to.
        }
        // Beside a wall it settles slowly, lest it block a door. But this goal is itself beside one.
        if (is_queued(member_) && pack_.closed > bearings / 3) member_.memory.queued += simulation_.dt();
        take(outward_, min(height_, skyline(0)));
        return true;
    }

    void go_round() {
        const std::optional<Destination> destination = destination_of(simulation_, member_.slot);
        if (!destination || destination->order->rests || destination->stage != destination->target.position)
            return;
        const float speed = simulation_.entities.find<Agent>(member_.slot)->max_speed;
        const bool is_enclosed = height_ < skyline(0) - 3 * radius_;  // Or a solid stands before the goal.
        const float worth = min(walk_for_gain * (height_ - pack_.rim + radius_), 1.5F * pi<float> * height_);
        const float walk_left = worth + (2 - destination->order->waited) * speed;
        if (is_enclosed || height_ <= max(destination->stop_radius, pack_.rim + (pack_.rim - pack_.core) / 4))
            return;

        const int steps = steps_to_berth();
        const float walk = 2 * pi<float> * height_ * abs(static_cast<float>(steps)) / bearings;
        if (steps == 0 || walk > walk_left) return;
        const int side = steps > 0 ? 1 : -1;
        float ahead = 0;
        for (int step = 0; step <= min(side * steps, 3); ++step) {
            ahead = max(ahead, skyline(side * step));
        }
        const float climb = clamp(2 * (ahead - height_) / radius_ + 0.5F, -0.5F, 1.5F);
        member_.preferred = unit(along_ * static_cast<float>(side) + outward_ * climb) * speed;
        if (is_queued(member_)) stay_queued();
        take(compass_.rays[bearing_after(bearing_, steps)], skyline(steps));
    }

private:
    float skyline(int steps) const { return pack_.skyline[bearing_after(bearing_, steps)]; }

    void take(Vec2 ray, float height) { raise_skyline(compass_, ray * height, radius_, pack_); }

    /// It comes no nearer to settling.
    void stay_queued() { member_.memory.queued = 2 * simulation_.dt(); }

    /// How many bearings anticlockwise the nearest berth is that lies within the rim, or else the lowest; 0
    /// if none is worth the walk. Solids end the search. It looks three times as far on the side that it
    /// moves to.
    int steps_to_berth() const {
        const int side = dot(member_.velocity, along_) > 0 ? 1 : -1;
        const float here = min(height_, skyline(0));
        float best = here - max(radius_ / 2, here / 8);
        int best_steps = 0;
        bool is_open[] = {true, true};
        for (int reach = 1; reach <= 3 * bearings / 4; ++reach) {
            for (const int way : {0, 1}) {
                const int steps = way == 0 ? side * reach : -side * ((reach + 2) / 3);
                is_open[way] = is_open[way] && is_finite(skyline(steps));
                if (!is_open[way] || skyline(steps) >= best) continue;
                if (skyline(steps) <= pack_.rim) return steps;
                best = skyline(steps) - radius_ / 2;
                best_steps = steps;
            }
        }
        return best_steps;
    }

    const Simulation& simulation_;
    const Compass& compass_;
    Pack& pack_;
    CrowdMember& member_;
    float radius_;
    Vec2 outward_;
    Vec2 along_;
    float height_;  // Its distance from the goal, were it as slim as the scout.
    int bearing_;
};

}  // namespace

void pack_groups(Simulation& simulation) {
    CrowdScratch& scratch = simulation.scratch<CrowdAvoidance>();
    if (!scratch.has_queues) return;
    const Compass compass;
    measure_packs(simulation, compass, scratch);
    const auto berthing = [&](CrowdMember& member) {
        return Berthing(simulation, compass, *pack_of(scratch, member), member);
    };
    std::erase_if(scratch.comers,
                  [&](const auto& comer) { return berthing(scratch.members[comer.second]).lands(); });
    for (const auto& [height, slot] : scratch.comers) {
        berthing(scratch.members[slot]).go_round();
    }
}

}  // namespace veer::detail
