// Moves each agent on to its next waypoint, and notices who needs a new route.

#include <algorithm>
#include <optional>

#include "features/routes/routing_system.hpp"
#include "veer/components/crowd.hpp"
#include "world/entities/editing.hpp"
#include "world/solids/solid_target.hpp"
#include "world/steering/slot_loops.hpp"

namespace veer::detail {
namespace {

/// Seconds without progress before an agent looks for a way round others who are going nowhere, and round a
/// jam of travellers.
constexpr float jammed_time = 1.5F;
constexpr float jammed_time_in_traffic = 6;

/// Whether an agent is near the corner at `next`, or past it. That must not be the last point.
bool is_at_corner(const Simulation& simulation, std::uint32_t slot, const Waypoints& waypoints,
                  std::size_t next) {
    const Vec3 position = in_space(simulation.entities.positions[slot], simulation.space());
    const Vec3 corner = waypoints.points[next];
    const float reach = 2 * radius_of(simulation, slot) + length(simulation.entities.velocities[slot]) / 4;
    return distance(position, corner) <= reach ||
           dot(position - corner, waypoints.points[next + 1] - corner) > 0;
}

class Follower {
public:
    Follower(Simulation& simulation, std::uint32_t slot, const Destination& destination)
        : simulation_(simulation),
          slot_(slot),
          destination_(destination),
          waypoints_(simulation.entities.find<Waypoints>(slot)),
          position_(in_space(simulation.entities.positions[slot], simulation.space())),
          radius_(radius_of(simulation, slot)) {}

    /// It leaves a corner as soon as it is near and can see beyond, so it need not touch it.
    void advance() const {
        if (!destination_.is_routed) return;
        for (auto next = static_cast<std::size_t>(waypoints_->next); next + 1 < waypoints_->points.size();
             ++next) {
            if (!is_at_corner(simulation_, slot_, *waypoints_, next)) return;
            const Vec3 corner = waypoints_->points[next];
            const Vec3 beyond = waypoints_->points[next + 1];
            const float way = distance(position_, corner);
            if (waypoints_->rounds_posts && way > 1.5F * radius_) return;
            if (way > radius_ / 4 && !sees(beyond, way, 0.9F)) return;
            ++edit().next;
            edit().beyond = max(waypoints_->beyond - distance(corner, beyond), 0);
        }
    }

    bool is_jammed() const {
        const Order& order = *destination_.order;
        const bool is_held =
            (order.waited >= jammed_time && (order.is_blocked || faces_a_parked_solid())) ||
            (destination_.routing == Routing::always && order.waited >= jammed_time_in_traffic);
        return is_held && !order.announced && destination_.remaining > 6 * radius_ &&
               (waypoints_ == nullptr || waypoints_->jams.size() < most_jams);
    }

    /// Whether it has waypoints that lead elsewhere.
    bool is_stale() const {
        if (waypoints_ == nullptr || destination_.is_routed) return false;
        return !waypoints_->points.empty() || distance(waypoints_->goal, destination_.stage) > 2 * radius_;
    }

    /// A route stays good if the solids have changed only where neither it nor a cheaper one could lead.
    void review_solids(SolidDigests& solids) const {
        if (waypoints_ == nullptr || waypoints_->span == 0 || waypoints_->solids == solids_stamp(simulation_))
            return;
        if (solids.along(simulation_, *waypoints_) == waypoints_->nearby) {
            edit().solids = solids_stamp(simulation_);
        } else {
            edit().span = 0;
        }
    }

    bool needs_route() const {
        const bool is_checked = is_checked_now(simulation_, slot_);
        if (waypoints_ == nullptr || is_stale()) {
            if (destination_.routing == Routing::always) return true;
            return is_checked && destination_.order->waited >= hindered_time &&
                   (is_jammed() || !sees(destination_.stage, destination_.remaining, 0.98F));
        }
        const bool has_arrived =
            destination_.order->announced && !destination_.order->is_unreachable && waypoints_->reaches;
        const auto age = static_cast<std::int64_t>(simulation_.clock.tick) - waypoints_->planned_on;
        if (age < static_cast<std::int64_t>(check_period(simulation_))) return false;
        if (!has_arrived && waypoints_->solids != solids_stamp(simulation_)) return true;
        if (!destination_.is_routed) return is_checked && !destination_.order->rests && is_jammed();
        const bool is_on_last_leg =
            static_cast<std::size_t>(waypoints_->next) + 1 == waypoints_->points.size();
        if (waypoints_->is_cut && is_on_last_leg) return true;
        if (distance(waypoints_->goal, destination_.stage) > max(radius_, destination_.remaining / 8))
            return true;
        if (!is_checked) return false;
        // One that gave up in a crowd may have been pushed off its route.
        if (destination_.order->rests) return waypoints_->reaches && !sees(destination_.next, 0, 0.9F);
        return is_jammed() ||
               !sees(destination_.next, 0, destination_.order->waited >= hindered_time ? 0.9F : 0.5F);
    }

    RouteRequest request() const {
        const SolidFilter heights = filter_for(simulation_, slot_);
        const bool has_jams = waypoints_ != nullptr && !waypoints_->jams.empty();
        const bool is_served = destination_.is_routed &&
                               (!is_checked_now(simulation_, slot_) || sees(destination_.next, 0, 0.5F));
        return {.since = is_served ? waypoints_->planned_on : -1,
                .goal = project<Vec2>(destination_.stage, simulation_.space()),
                .radius = radius_,
                .feet = heights.feet,
                .head = heights.head,
                .is_alone = has_jams || is_jammed() || destination_.alternatives.size() > 1 ||
                            destination_.routing != Routing::always ||
                            is_solid_target(simulation_, slot_, destination_.target.slot),
                .is_jammed = is_jammed(),
                .slot = slot_};
    }

private:
    Waypoints& edit() const { return *simulation_.entities.find_to_write<Waypoints>(slot_); }

    /// The map leaves out the solids that can move.
    bool faces_a_parked_solid() const {
        if (destination_.next == position_ || simulation_.colliders.set.empty()) return false;
        const CastRequest cast{position_, direction_to(position_, destination_.next), 3 * radius_,
                               0.98F * radius_};
        const std::optional<ColliderHit> hit =
            simulation_.colliders.set.cast(cast, filter_for(simulation_, slot_));
        return hit && hit->owner != destination_.target.slot && simulation_.entities.has<Agent>(hit->owner) &&
               is_zero(simulation_.entities.velocities[hit->owner]);
    }

    /// Whether nothing fixed is in the way to `place`, for `sure` and some radii more, of a ball that has
    /// that `share` of its radius.
    bool sees(Vec3 place, float sure, float share) const {
        if (place == position_) return true;
        SolidFilter filter = filter_for(simulation_, slot_);
        filter.fixed_only = true;
        filter.skips_shapes = false;
        const CastRequest cast{position_, direction_to(position_, place),
                               min(distance(position_, place), sure + 16 * radius_), radius_ * share};
        const std::optional<ColliderHit> hit = simulation_.colliders.set.cast(cast, filter, Grazing::passes);
        return !hit ||
               (hit->owner == destination_.target.slot && is_solid_target(simulation_, slot_, hit->owner));
    }

    Simulation& simulation_;
    std::uint32_t slot_;
    const Destination& destination_;
    const Waypoints* waypoints_;
    Vec3 position_;
    float radius_;
};

/// Whether an agent whose only order is Navigate has nothing to do in a tick without a check. It spares most
/// units the making of a Destination.
bool is_under_way(const Simulation& simulation, std::uint32_t slot) {
    const Navigate& navigate = *simulation.entities.find<Navigate>(slot);
    const auto* waypoints = simulation.entities.find<Waypoints>(slot);
    if (waypoints == nullptr) return navigate.target == Target();
    if (!navigate.enabled || navigate.weight == 0 || !navigate.target.is_point() ||
        in_space(navigate.target.point(), simulation.space()) != waypoints->goal ||
        waypoints->solids != solids_stamp(simulation))
        return false;
    const auto next = static_cast<std::size_t>(waypoints->next);
    if (next + 1 < waypoints->points.size()) return !is_at_corner(simulation, slot, *waypoints, next);
    return next < waypoints->points.size() && !waypoints->is_cut;
}

/// Moves the agent on along its waypoints, and writes nothing else. True if attend_to() has work with it.
bool follow_route(Simulation& simulation, std::uint32_t slot) {
    std::optional<Destination> destination = destination_of(simulation, slot);
    if (!destination || destination->routing == Routing::never)
        return simulation.entities.has<Waypoints>(slot);
    const Follower follower(simulation, slot, *destination);
    if (destination->is_routed) {
        const int before = simulation.entities.find<Waypoints>(slot)->next;
        follower.advance();
        if (simulation.entities.find<Waypoints>(slot)->next != before)
            *destination = destination_of(simulation, slot).value_or(*destination);
    }
    return follower.is_stale() || follower.needs_route();
}

/// Asks for a route if the agent needs one, and takes away waypoints that lead elsewhere.
void attend_to(Simulation& simulation, std::uint32_t slot, ScratchOf<Waypoints>& scratch) {
    const std::optional<Destination> destination = destination_of(simulation, slot);
    if (destination && destination->routing != Routing::never) {
        const Follower follower(simulation, slot, *destination);
        follower.review_solids(scratch.solids);
        if (follower.needs_route()) scratch.requests.push_back(follower.request());
        if (!follower.is_stale()) return;
    }
    static_cast<void>(remove_component(simulation, {simulation.entities, slot}, id_of<Waypoints>));
}

/// A bit for each of the 64 slots of a `word` whose order `id` has gone without progress.
std::uint64_t hindered_in(const Simulation& simulation, ComponentId id, std::uint32_t word) {
    std::uint64_t hindered = 0;
    for (const std::uint32_t slot : SetBits(awake_in(simulation, id, word), word)) {
        if (progress_of(simulation, id, slot).waited >= hindered_time) hindered |= bit_of(slot);
    }
    return hindered;
}

/// Follows the routes of the 64 slots of a `word`. Gives a bit for each that needs attending to.
std::uint64_t follow_word(Simulation& simulation, std::uint32_t word) {
    const auto members = [&](ComponentId id) { return simulation.entities.pool(id).members(word); };
    const bool is_checked = is_checked_now(simulation, word * 64);
    const bool may_be_hindered = !simulation.colliders.set.empty() || has_any<CrowdAvoidance>(simulation);
    std::uint64_t followers =
        members(id_of<Waypoints>) | members(id_of<Navigate>) | members(id_of<FollowFlowField>);
    std::uint64_t plain = is_checked ? 0 : members(id_of<Navigate>);
    for (const ComponentId id : simulation.orders) {
        if (is_checked && may_be_hindered) followers |= hindered_in(simulation, id, word);
        if (id != id_of<Navigate>) plain &= ~members(id);
    }
    std::uint64_t needy = 0;
    for (const std::uint32_t slot : SetBits(followers & ~simulation.drives.sleepers_in(word), word)) {
        if ((plain & bit_of(slot)) != 0 && is_under_way(simulation, slot)) continue;
        if (follow_route(simulation, slot)) needy |= bit_of(slot);
    }
    return needy;
}

void follow_routes(Simulation& simulation) {
    ScratchOf<Waypoints>& scratch = simulation.scratch<Waypoints>();
    if (scratch.map.empty() && has_any<Navigate>(simulation))
        load_map(simulation, *simulation.entities.with<Navigate>());
    scratch.requests.clear();
    sift_slots(
        simulation,
        [&](std::size_t word) { return follow_word(simulation, static_cast<std::uint32_t>(word)); },
        [&](std::uint32_t slot) { attend_to(simulation, slot, scratch); });
    plan_routes(simulation);
}

bool may_need_routes(const Simulation& simulation) {
    if (simulation.space() == Space::xyz) return false;
    return has_any<Waypoints>(simulation) || (has_any<Agent>(simulation) && !simulation.orders.empty());
}

}  // namespace

void register_routing(Catalog& catalog) {
    catalog.add_system({.name = "follow routes",
                        .phase = Phase::planning,
                        .has_work = may_need_routes,
                        .run = follow_routes});
}

}  // namespace veer::detail
