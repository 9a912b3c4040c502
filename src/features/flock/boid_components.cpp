// PredatorFlee and LeaderFollow.

#include "features/flock/boids.hpp"
#include "features/flock/flock_components.hpp"
#include "veer/components/boids.hpp"

namespace veer::detail {
namespace {

constexpr Field predator_fields[] = {
    field<&Predator::entity_id>("entityId", "The predator.").needed().required(),
    field<&Predator::flee_distance>("fleeDistance", "It is ignored beyond this.")
        .radius_around(Around::target)
        .at_least(0),
    field<&Predator::flee_weight>("fleeWeight", "The push at no distance.").in("units/s²").at_least(0),
};

constexpr Record predator_record = record<Predator>("Predator", "One to flee from.", predator_fields);

constexpr auto predator_flee_fields = behavior_fields<PredatorFlee>(
    field<&PredatorFlee::predators>("predators", "Those to flee from.").needed().of(predator_record));

[[gnu::flatten]] void steer_from_predators(const PredatorFlee& flee, const Steerers& steerers) {
    std::array<Vec3, chunk_size> sums;
    SlotMask alarmed = 0;
    for (const Predator& predator : flee.predators) {
        const std::optional<Kinematic> seen = locate(steerers.simulation(), predator.entity_id);
        if (!seen) continue;
        const Steerers prey = steerers.near_point(seen->position, predator.flee_distance);
        alarmed |= prey.places();
        for (const Steerer steerer : prey) {
            const Vec3 push = predator_repulsion(steerer.agent().position, seen->position,
                                                 predator.flee_distance, predator.flee_weight);
            sums[steerer.place()] = sums[steerer.place()] + push;
        }
    }
    steerers.among(alarmed).push(sums);
}

constexpr auto follow_fields = behavior_fields<LeaderFollow>(
    field<&LeaderFollow::entity_id>("entityId", "The leader.").needed(),
    field<&LeaderFollow::follow_distance>("followDistance", "There is no pull within this.")
        .radius_around(Around::target)
        .at_least(0),
    field<&LeaderFollow::follow_weight>("followWeight", "The pull for each unit beyond.")
        .in("1/s²")
        .at_least(0));

/// The pull is a spring, and so needs a damper. Just under critical damping, a follower reaches its distance
/// in a finite time and hardly overshoots.
Vec3 damped_pull(Vec3 pull, const LeaderFollow& follow, const Kinematic& leader, Steerer& steerer) {
    if (is_zero(pull)) {
        steerer.slow_when_idle(length(leader.velocity));
        return pull;
    }
    const float damping = min(1.8F * sqrt(follow.follow_weight), 1 / steerer.dt());
    return pull + (leader.velocity - steerer.agent().velocity) * damping;
}

[[gnu::flatten]] void steer_follow(const LeaderFollow& follow, const Steerers& steerers) {
    const std::optional<Kinematic> leader = locate(steerers.simulation(), follow.entity_id);
    if (follow.follow_weight == 0) return;
    if (!leader) {
        for (Steerer steerer : steerers.unless_steered_with<Alignment>()) {
            steerer.slow_when_idle();
        }
        return;
    }
    std::array<Vec3, chunk_size> pulls;
    for (const Steerer steerer : steerers) {
        pulls[steerer.place()] = leader_attraction(steerer.agent().position, leader->position,
                                                   follow.follow_distance, follow.follow_weight);
    }
    // In a flock, Alignment sets the pace.
    for (Steerer steerer : steerers.unless_steered_with<Alignment>()) {
        pulls[steerer.place()] = damped_pull(pulls[steerer.place()], follow, *leader, steerer);
    }
    steerers.push(pulls);
}

}  // namespace

void register_boid_behaviors(Catalog& catalog) {
    add_behavior<PredatorFlee, steer_from_predators>(catalog, "Is pushed away from each predator in range.",
                                                     predator_flee_fields);
    add_behavior<LeaderFollow, steer_follow>(catalog, "Is pulled toward a leader that is far off.",
                                             follow_fields);
}

}  // namespace veer::detail
