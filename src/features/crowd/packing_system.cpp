// How a group that is sent to one place packs round it, from whichever side it comes.

#include <algorithm>

#include "features/crowd/crowd_systems.hpp"
#include "world/solids/geometry.hpp"

namespace veer::detail {
namespace {

using Pack = CrowdScratch::Pack;

/// The share of the ground that a settled group is expected to cover.
constexpr float packing_density = 0.6F;

bool has_lower_goal(const Pack& a, const Pack& b) {
    return std::pair(a.goal.x, a.goal.y) < std::pair(b.goal.x, b.goal.y);
}

Pack* find_pack(std::vector<Pack>& packs, Vec2 goal) {
    const auto found = std::ranges::lower_bound(packs, Pack{goal}, has_lower_goal);
    return found != packs.end() && found->goal == goal ? &*found : nullptr;
}

void measure_packs(Simulation& simulation, CrowdScratch& scratch) {
    scratch.packs.reserve(scratch.members.size());
    scratch.packs.clear();
    for (const CrowdMember& member : scratch.members) {
        if (is_queued(member)) scratch.packs.push_back({member.goal});
    }
    std::ranges::sort(scratch.packs, has_lower_goal);
    for (const CrowdMember& member : scratch.members) {
        if (!is_finite(member.position.x) || member.has_goal == 0 || !member.memory.settled()) continue;
        Pack* pack = find_pack(scratch.packs, member.goal);
        const float radius = pack == nullptr ? 0 : radius_of(simulation, member.slot);
        if (pack != nullptr) pack->area += radius * radius;
    }
}

/// Where walls leave no room for a round group, it settles once it has tried for long enough.
void go_round(const Simulation& simulation, const Pack& pack, CrowdMember& member) {
    constexpr float inward_share = 0.35F;
    const std::optional<Destination> destination = destination_of(simulation, member.slot);
    if (!destination || member.standing == Standing::settled || destination->order->rests) return;
    const float radius = radius_of(simulation, member.slot);
    const float core = member.target == no_slot ? 0 : radius_of(simulation, member.target);
    const float rim = sqrt(core * core + (pack.area + radius * radius) / packing_density) - 0.4F * radius;
    const float way = destination->remaining + distance(destination->stage, destination->target.position);
    if (way <= max(max(rim, core + (core > 0 ? 1.6F : 2.5F) * radius), destination->stop_radius))
        return;

    const float speed = simulation.entities.find<Agent>(member.slot)->max_speed;
    if (destination->order->waited * speed > 4 * speed + 2 * pi<float> * min(way, 2 * rim)) return;
    member.memory.queued = 0;
    if (core > 0 && destination->order->waited < 1) return;  // Those beside the target may yet make room.
    if (way > 1.25F * distance(member.position, member.goal) + radius) return;  // Its way leads elsewhere.
    const Vec2 inward = direction_to(member.position, member.goal);
    const Vec2 along =
        perpendicular(inward) * (dot(perpendicular(inward), member.velocity) > 0 ? 1.0F : -1.0F);
    member.preferred = unit(along + inward * inward_share) * speed;
}

}  // namespace

void pack_groups(Simulation& simulation) {
    CrowdScratch& scratch = simulation.scratch<CrowdAvoidance>();
    if (!scratch.has_queues) return;
    measure_packs(simulation, scratch);
    for (CrowdMember& member : scratch.members) {
        if (is_queued(member)) go_round(simulation, *find_pack(scratch.packs, member.goal), member);
    }
}

}  // namespace veer::detail
