// Watches each order's progress, and ends it with an event.

#include <algorithm>

#include "world/solids/solid_target.hpp"
#include "world/steering/order.hpp"
#include "world/steering/slot_loops.hpp"

namespace veer::detail {
namespace {

// Seconds without progress before an order is given up.
constexpr float patience = 4;
constexpr float patience_with_the_idle = 15;  // They are slow to make way.
constexpr float patience_in_traffic = 30;
constexpr float patience_in_line = 240;

constexpr Field arrived_fields[] = {field<&AgentArrived::entity>("entityId", "The agent.")};
constexpr Field unreachable_fields[] = {field<&AgentUnreachable::entity>("entityId", "The agent.")};

/// One agent's order, after a step.
class OrderWatch {
public:
    OrderWatch(Simulation& simulation, std::uint32_t slot, const Destination& destination)
        : simulation_(simulation),
          slot_(slot),
          destination_(destination),
          order_(progress_to_write(simulation, destination.component, slot)),
          position_(in_space(simulation.entities.positions[slot], simulation.space())),
          radius_(radius_of(simulation, slot)),
          standing_(slot < simulation.standings.size() ? simulation.standings[slot] : Standing::alone) {}

    /// Returns whether an event is due, of the kind that the order says.
    bool run(bool is_checked) {
        const Vec3 velocity = simulation_.entities.velocities[slot_];
        // One that is wedged in a crowd may creep for ever, and has stopped trying.
        const bool is_wedged = is_checked && standing_ != Standing::alone &&
                               (order_.rests || destination_.is_gone) && length(velocity) < radius_ / 32;
        const bool is_still = is_zero(velocity) || is_wedged;
        if (destination_.is_gone) {
            if (is_still && order_.best >= 0 && !order_.announced) announce(order_.stage, true);
            return has_news_;
        }
        forget_the_past();
        if (is_checked) note_progress(is_still);
        if (is_still) announce_the_end();
        return has_news_;
    }

private:
    bool is_within(Vec3 point, Vec3 place, float reach) const {
        return is_at_target(Agent3{.position = point}, place, reach);
    }

    /// Another event follows only when the target has moved, or an agent that had arrived has been carried
    /// off by more than its radius: being jostled on the spot is no news, nor is making way in a crowd.
    void forget_the_past() {
        const float stop = destination_.stop_radius;
        const Vec3 target = destination_.target.position;
        if (order_.best < 0 || !is_within(order_.stage, destination_.stage, max(radius_, stop)))
            restart_order(order_, destination_);
        if (!order_.announced) return;
        const bool is_carried_off = standing_ == Standing::alone && !order_.is_unreachable &&
                                    !is_within(position_, destination_.end, stop + 2 * radius_);
        float leeway = order_.is_unreachable || destination_.target.slot != no_slot ? radius_ / 2 : 0;
        if (order_.is_unreachable && destination_.target.slot != no_slot)
            leeway = max(leeway, distance(position_, target) / 4);
        // A move of the target within a wide stop radius is news only if the agent has to follow.
        const bool is_in_range = is_within(position_, destination_.end, stop);
        leeway = max(leeway, is_in_range ? stop : min(stop, radius_));
        if (is_carried_off || !is_within(*order_.announced, target, leeway)) {
            order_.announced.reset();
            restart_order(order_, destination_);
        }
    }

    void note_progress(bool is_still) {
        const Agent& limits = *simulation_.entities.find<Agent>(slot_);
        // The first check without progress may come just after the start.
        const float seconds =
            min(static_cast<float>(check_period(simulation_)) * simulation_.dt(), order_.waited + 0.3F);
        const float remaining = destination_.remaining;
        const bool is_there = remaining <= destination_.stop_radius;
        const bool has_gained = remaining < order_.best - min(radius_, limits.max_speed) / 4;
        // Only a push or an edit takes it so far back, and then it begins again.
        const bool is_set_back = remaining > 4 * order_.best + 8 * radius_ + limits.max_speed * patience;
        order_.is_blocked = standing_ == Standing::blocked;
        if (standing_ == Standing::settled) return;
        // Members that are there would otherwise jostle for one spot for ever.
        const bool is_at_ease =
            is_there && (is_still || standing_ == Standing::alone || standing_ == Standing::called_away);
        if (is_at_ease || is_set_back || (has_gained && !order_.rests) || limits.min_speed > 0) {
            const bool rests = order_.rests && !is_set_back;
            restart_order(order_, destination_);
            order_.rests = rests;
            return;
        }
        const bool is_walled =
            is_obstructed(simulation_, slot_, destination_, destination_.next, radius_ * 0.98F);
        const bool is_free = standing_ == Standing::alone ||
                             (standing_ == Standing::called_away && !is_still) ||
                             (order_.rests && standing_ == Standing::clear);
        if (is_free && !is_walled) return restart_order(order_, destination_);
        if (order_.rests) return;
        order_.waited += seconds;
        const bool is_in_line = standing_ == Standing::queued && !order_.announced && !is_there &&
                                !(is_walled && destination_.is_cut_off) && order_.waited < patience_in_line;
        const float cost = is_in_line ? -queue_refund : seconds / patience_with(limits, is_walled);
        order_.spent = max(order_.spent + cost, 0);
        order_.rests = order_.spent >= 1;
    }

    float patience_with(const Agent& limits, bool is_walled) const {
        if ((is_walled && destination_.is_cut_off) || destination_.remaining <= destination_.stop_radius)
            return patience;
        const bool had_ended = order_.announced.has_value();
        if (standing_ == Standing::travelling && !had_ended) return patience_in_traffic;
        if (standing_ == Standing::blocked && !had_ended && !is_walled) return patience_with_the_idle;
        const bool is_moving = length(simulation_.entities.velocities[slot_]) > limits.max_speed / 8;
        if (!is_moving || had_ended || (!is_walled && standing_ != Standing::clear)) return patience;
        // It may be on its way round, so it has the time for a lap.
        return patience + (6 * order_.best + 20 * radius_) / max(limits.max_speed, 1e-9F);
    }

    void announce_the_end() {
        if (order_.announced && !order_.is_unreachable) return;
        const Vec3 target = destination_.target.position;
        const float stop = destination_.stop_radius;
        const bool is_done = destination_.ends && destination_.remaining <= max(2 * stop, radius_) &&
                             is_within(position_, destination_.end, stop);
        const bool is_settled = standing_ == Standing::settled;
        if (!is_done && !is_settled && !order_.rests) return;

        const float reach = max(stop + destination_.shortfall, radius_);
        const bool is_near = is_beside_target(is_done || is_settled ? destination_.end : position_, reach);
        // A group may reach round a corner.
        const bool is_linked = is_settled && destination_.is_routed && destination_.end == target &&
                               destination_.remaining < 2 * distance(position_, target);
        const bool has_arrived = destination_.ends && is_near &&
                                 (is_linked || !is_obstructed(simulation_, slot_, destination_, target, 0));
        // Within a wide stop radius it may stand still with the way around a wall yet before it.
        const bool has_way_left = destination_.is_routed
                                      ? destination_.next != destination_.end
                                      : destination_.routing == Routing::always && !destination_.is_cut_off;
        if (!has_arrived && has_way_left && !is_settled && !order_.rests) return;
        if (has_arrived || !order_.announced) announce(target, !has_arrived);
    }

    bool is_beside_target(Vec3 place, float reach) const {
        const std::uint32_t target = destination_.target.slot;
        if (!is_solid_target(simulation_, slot_, target))
            return is_within(place, destination_.target.position, reach);
        return nearest_side(simulation_, target, place).distance < radius_ + reach;
    }

    void announce(Vec3 target, bool is_unreachable) {
        has_news_ = true;
        order_.announced = target;
        order_.is_unreachable = is_unreachable;
    }

    const Simulation& simulation_;
    std::uint32_t slot_;
    const Destination& destination_;
    Order& order_;
    Vec3 position_;
    float radius_;
    Standing standing_;
    bool has_news_ = false;
};

void list_orders(Simulation& simulation) {
    simulation.standings.clear();
    simulation.orders.reserve(simulation.catalog->id_count());
    simulation.orders.clear();
    for (const ComponentId id : simulation.catalog->ids()) {
        if (simulation.spec(id).destination != nullptr && !simulation.entities.pool(id).empty())
            simulation.orders.push_back(id);
    }
}

/// Returns those for which an event is due.
std::uint64_t watch_orders(Simulation& simulation, ComponentId id, std::size_t word) {
    const bool is_checked = is_checked_now(simulation, static_cast<std::uint32_t>(word * 64));
    std::uint64_t news = 0;
    for (const std::uint32_t slot : SetBits(awake_in(simulation, id, word), word)) {
        if (!is_checked && !is_zero(simulation.entities.velocities[slot])) continue;
        const std::optional<Destination> destination = destination_of(simulation, slot, id);
        if (destination && OrderWatch(simulation, slot, *destination).run(is_checked)) news |= bit_of(slot);
    }
    return news;
}

void end_orders(Simulation& simulation) {
    for (const ComponentId id : simulation.orders) {
        const auto announce = [&](std::uint32_t slot) {
            const Identity agent = simulation.entities.identity(slot);
            const bool is_unreachable = progress_of(simulation, id, slot).is_unreachable;
            simulation.events.push_back(is_unreachable ? Event(AgentUnreachable{agent})
                                                       : Event(AgentArrived{agent}));
        };
        sift_slots(
            simulation, [&](std::size_t word) { return watch_orders(simulation, id, word); }, announce);
    }
}

bool has_orders(const Simulation& simulation) {
    return std::ranges::any_of(simulation.catalog->ids(), [&](ComponentId id) {
        return !simulation.entities.pool(id).empty() && simulation.spec(id).destination != nullptr;
    });
}

}  // namespace

void register_orders(Catalog& catalog) {
    catalog.add_event<AgentArrived>("An agent came to rest at its target.", arrived_fields);
    catalog.add_event<AgentUnreachable>("An agent came to rest as near to its target as it can get.",
                                        unreachable_fields);
    catalog.add_system({.name = "list orders",
                        .phase = Phase::planning,
                        .order = -1,
                        .component = id_of<Agent>,
                        .run = list_orders});
    catalog.add_system(
        {.name = "end orders", .phase = Phase::moving, .has_work = has_orders, .run = end_orders});
}

}  // namespace veer::detail
