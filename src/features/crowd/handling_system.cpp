// What a few members need to know of their neighbors once the kernel has decided.

#include "features/crowd/crowd_systems.hpp"
#include "motion/turning.hpp"
#include "world/solids/geometry.hpp"

namespace veer::detail {
namespace {

using Neighbors = std::span<const SeenAgent>;

/// The share of `velocity` that closes at most half of each gap, as the kernel's guards allow.
float safe_share(Vec2 velocity, const crowd::Body<Vec2>& body, Neighbors neighbors, float dt) {
    float share = 1;
    for (const auto& [other, index] : neighbors) {
        const float span = body.radius + other->radius;
        const float gap = distance(body.position, other->position) - span;
        const float closing = dot(velocity, direction_to(body.position, other->position)) * dt;
        if (gap > -crowd::piled * span && closing * share > max(gap, 0) / 2)
            share = max(gap, 0) / 2 / closing;
    }
    return share;
}

/// One that cannot go where it faces turns on the spot. One that has a least speed cannot wait, and so may
/// overlap another.
void keep_to_handling(Simulation& simulation, const Agent& limits, CrowdMember& member,
                      const crowd::Body<Vec2>& body, Neighbors neighbors) {
    Vec3& course = course_to_write(simulation.entities, member.slot);
    const auto heading = project<Vec2>(course, simulation.space());
    const Vec2 wish = member.velocity + member.memory.held;
    Vec2 velocity = is_zero(member.velocity) ? wish * 0.01F : member.velocity;
    if (length(velocity) < limits.min_speed)
        velocity = (is_zero(velocity) ? heading : unit(velocity)) * limits.min_speed;
    if (limits.max_turn_rate)
        velocity = limit_turn(heading, velocity, *limits.max_turn_rate * simulation.dt(), limits.min_speed);
    if (is_zero(velocity)) return;
    course = unproject(unit(velocity), simulation.space());
    const float share = safe_share(velocity, body, neighbors, simulation.dt());
    member.velocity = velocity * max(share, limits.min_speed / length(velocity)) + Vec2{};
    member.memory.held = wish - member.velocity;
}

/// A shove is a move like any other, and may close no more of a gap.
bool would_be_shoved_into_another(const Simulation& simulation, const CrowdMember& member,
                                  const crowd::Body<Vec2>& body, Neighbors neighbors) {
    const Vec3 position = unproject(body.position, simulation.space());
    const Slide shoved = slide_for(simulation, member.slot,
                                   {.position = position,
                                    .radius = body.radius,
                                    .max_escape = longest_escape(simulation, member.slot, {})});
    return safe_share(project<Vec2>(shoved.position - position, simulation.space()), body, neighbors, 1) < 1;
}

/// A queue that moves at its head costs no patience further back: each learns of it from the one before.
Standing standing_among(const Simulation& simulation, std::span<const CrowdMember> members,
                        const crowd::Body<Vec2>& body, const Destination& destination, Neighbors neighbors) {
    const Vec2 ahead = direction_to(body.position, project<Vec2>(destination.next, simulation.space()));
    Standing standing = Standing::clear;
    for (const auto& [other, index] : neighbors) {
        const Vec2 offset = other->position - body.position;
        const float span = body.radius + other->radius;
        if (dot(offset, ahead) < 0 || length(offset) > 2 * span) continue;
        if (other->settled > 0 && body.goal_distance >= 0 && other->goal == body.goal) {
            standing = Standing::travelling;  // It will settle behind that one.
            continue;
        }
        if (is_zero(other->heading)) {
            if (standing == Standing::clear && abs(cross(offset, ahead)) < 1.25F * span)
                standing = Standing::blocked;
            continue;
        }
        standing = Standing::travelling;
        const CrowdMember& theirs = members[index];
        if (theirs.order == ComponentId::none) continue;
        const float spent = progress_of(simulation, theirs.order, theirs.slot).spent;
        if (spent + 2 * queue_refund < destination.order->spent) return Standing::queued;
    }
    return standing;
}

}  // namespace

void heed_neighbors(Simulation& simulation, std::span<CrowdMember> members, SeenAgent self,
                    Neighbors neighbors) {
    CrowdMember& member = members[self.index];
    const Agent& limits = *simulation.entities.find<Agent>(member.slot);
    if (limits.max_turn_rate || limits.min_speed > 0)
        keep_to_handling(simulation, limits, member, *self.body, neighbors);
    if (member.is_run_into && would_be_shoved_into_another(simulation, member, *self.body, neighbors))
        simulation.drives.braced[member.slot] = 1;
    if (member.standing != Standing::travelling || !is_checked_now(simulation, member.slot)) return;
    const std::optional<Destination> destination = destination_of(simulation, member.slot, member.order);
    if (destination && destination->order->waited >= held_up_time)
        member.standing = standing_among(simulation, members, *self.body, *destination, neighbors);
}

}  // namespace veer::detail
