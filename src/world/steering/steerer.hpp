#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "motion/motion.hpp"
#include "motion/seek.hpp"
#include "world/entities/course.hpp"
#include "world/plane.hpp"
#include "world/steering/chunk.hpp"

namespace veer::detail {

/// Where something is and how it moves, in the world's space.
struct Kinematic {
    Vec3 position;
    Vec3 velocity;
    std::uint32_t slot = no_slot;  ///< no_slot for a point.
};

/// Nothing if the entity is gone or has no position.
inline std::optional<Kinematic> locate(const Simulation& simulation, EntityRef entity) {
    const Storage& entities = simulation.entities;
    const std::uint32_t slot = entities.slot_of(entity);
    if (!entities.has<Transform>(slot)) return std::nullopt;
    return Kinematic{in_space(entities.positions[slot], simulation.space()), entities.velocities[slot], slot};
}

inline std::optional<Kinematic> locate(const Simulation& simulation, const Target& target) {
    if (target.is_point()) return Kinematic{in_space(target.point(), simulation.space()), {}};
    return locate(simulation, target.entity());
}

/// One agent of a chunk while its behaviors run: what they may read, and what they have asked for.
class Steerer {
public:
    Steerer(Chunk& chunk, std::uint32_t place) : chunk_(chunk), place_(place) {}

    // What a behavior reads.

    const Simulation& simulation() const { return chunk_.simulation_; }
    std::uint32_t place() const { return place_; }
    std::uint32_t slot() const { return chunk_.first_ + place_; }
    Space space() const { return simulation().space(); }
    float dt() const { return chunk_.dt_; }
    Vec3 forward() const { return course_of(simulation().entities, slot()); }

    Agent3 agent() const {
        return {.position = position(),
                .velocity = velocity(),
                .max_speed = blend().max_speed[place_],
                .max_acceleration = max_acceleration(),
                .response_time = blend().response_time[place_],
                .id = simulation().entities.keys()[slot()]};
    }

    template <class Component>
    StateOf<Component>& state() {
        return *chunk_.simulation_.entities.find_to_write<StateOf<Component>>(slot());
    }

    /// The weighted mean of the velocities that the behaviors so far desire; without any, the present one.
    Vec3 intent() const {
        return is_steered() ? divide(blend().desired_sum.at(place_), blend().weight_sum[place_]) : velocity();
    }

    /// Whether they desire, on the whole, that it stand still.
    bool intends_to_rest() const { return is_steered() && is_zero(blend().desired_sum.at(place_)); }

    /// How far away the place is that the agent is bound for; infinite if there is none.
    float distance_to_go() const { return chunk_.distances_to_go_[place_]; }

    /// The entity that it is bound for, or no_slot.
    std::uint32_t target_slot() const { return chunk_.targets_[place_]; }

    // What a behavior asks for, at the weight and priority last given to blend_as().

    void blend_as(float weight, int priority) {
        weight_ = weight;
        priority_ = priority;
    }

    /// Steers toward a velocity. Nothing means nothing to react to.
    void desire(const std::optional<Vec3>& velocity) {
        if (velocity) add(*velocity, acceleration_toward(agent(), *velocity));
    }

    /// Adds an acceleration of any size, even one that has overflowed.
    void push(Vec3 acceleration) {
        constexpr float cap = 1e18F;  // Far beyond any limit, and no weighted sum of such overflows.
        if (is_zero(acceleration)) return;
        const auto capped = [&](float part) {
            return abs(part) > 0 ? clamp(part, -cap, cap) : 0;
        };  // NaN is 0.
        acceleration = {capped(acceleration.x), capped(acceleration.y), capped(acceleration.z)};
        add(velocity_meant_by(limit(acceleration, max_acceleration())), acceleration);
    }

    /// The same, quicker, for an acceleration within the agent's limit.
    void push_limited(Vec3 acceleration) {
        if (!is_zero(acceleration)) add(velocity_meant_by(acceleration), acceleration);
    }

    /// Stops dead, unless another behavior asks for something. The agent must be able to within a tick.
    void halt() {
        const SlotMask disturbed = blend().disturbed;
        add({}, divide(-velocity(), dt()));
        blend().disturbed = disturbed;
        if (weight_ > 0) chunk_.halting_ |= only(place_);
    }

    /// Slows down, and halts when it can.
    void brake() {
        if (length(velocity()) <= max_acceleration() * dt()) return halt();
        desire(Vec3{});
    }

    /// Drops what the behaviors so far have asked for, so that this one can ask in their place.
    void overrule() {
        blend().desired_sum.set(place_, {});
        blend().weight_sum[place_] = 0;
        blend().acceleration_sum.set(place_, {});
        for (SlotMask* places : {&blend().disturbed, &chunk_.halting_, &chunk_.capped_, &chunk_.ranked_}) {
            *places &= ~only(place_);
        }
        ++chunk_.overrulings_[place_];
    }

    /// Brakes to `speed` if no behavior, earlier or later, asks for anything in this step.
    void slow_when_idle(float speed = 0) {
        if (weight_ == 0) return;
        chunk_.idle_speeds_[place_] =
            is_among(chunk_.idling_) ? min(chunk_.idle_speeds_[place_], speed) : speed;
        chunk_.idling_ |= only(place_);
    }

    /// Tells obstacle avoidance that what lies beyond `destination` is not in the way, and has an agent that
    /// cannot turn tightly plan its turn.
    void bound_for(Vec3 destination) {
        chunk_.errand_priorities_[place_] = priority_;
        chunk_.distances_to_go_[place_] = min(distance_to_go(), distance(position(), destination));
    }

    /// The same, and that the target itself is no obstacle.
    void bound_for(const Kinematic& target) {
        bound_for(target.position);
        chase(target);
    }

    /// Only that the target is no obstacle.
    void chase(const Kinematic& target) {
        if (target.slot != no_slot) chunk_.targets_[place_] = target.slot;
    }

    /// Keeps the agent to `speed`, whatever any behavior asks. It brakes to that within its limits.
    void cap_speed(float speed) {
        chunk_.speed_caps_[place_] = min(speed_cap(), speed);
        chunk_.capped_ |= only(place_);
    }

    // The outcome.

    /// The most that the agent's speed may be after this step.
    float top_speed() const {
        const float max_speed = blend().max_speed[place_];
        if (speed_cap() >= max_speed) return max_speed;
        const float after_braking = length(velocity()) - max_acceleration() * dt();
        return min(max(speed_cap(), after_braking), max_speed);
    }

    /// Whether any behavior has asked for anything.
    bool is_steered() const { return blend().weight_sum[place_] > 0; }

    struct Cruise {
        Vec3 target;
        ComponentId order;
    };

    /// If an order alone steers it, straight for a point that is still far. That spares finding its
    /// Destination.
    std::optional<Cruise> cruise() const {
        if (!is_among(chunk_.cruising_) || target_slot() != no_slot ||
            blend().weight_sum[place_] != chunk_.cruises_.weights[place_] || overrulings() > 0)
            return std::nullopt;
        return Cruise{chunk_.cruises_.targets.at(place_), chunk_.cruise_order_};
    }

    bool halts() const { return is_among(chunk_.halting_ & ~blend().disturbed); }

    /// Whether something more urgent than the place that it is bound for asks for an acceleration.
    bool is_diverted() const {
        bool diverted = false;
        for_each_level([&](const Level& level) {
            diverted =
                diverted || (level.priority > chunk_.errand_priorities_[place_] && !is_zero(level.sum));
        });
        return diverted;
    }

    Vec3 acceleration() const {
        if (!is_among(chunk_.ranked_)) return limit(blend().acceleration_sum.at(place_), max_acceleration());
        AccelerationBudget<Vec3> budget(max_acceleration());
        for_each_level([&](const Level& level) { budget.spend(level.sum); });
        return budget.total();
    }

    // For debug drawing, which compares these before and after each behavior.

    /// Calls `visit(const Level&)` with the highest priority first. Priority 0 is always among them.
    template <class Visit>
    void for_each_level(const Visit& visit) const {
        const std::size_t count = is_among(chunk_.ranked_) ? chunk_.ranked_counts_[place_] : 0;
        const std::span ranked(chunk_.ranked_levels_[place_].data(), count);
        for (const auto& [sum, priority] : ranked) {
            if (priority > 0) visit(Level{{sum[0], sum[1], sum[2]}, priority});
        }
        visit(Level{blend().acceleration_sum.at(place_), 0});
        for (const auto& [sum, priority] : ranked) {
            if (priority < 0) visit(Level{{sum[0], sum[1], sum[2]}, priority});
        }
    }

    int overrulings() const { return chunk_.overrulings_[place_]; }

private:
    Blend& blend() const { return chunk_.blend_; }
    bool is_among(SlotMask places) const { return (places & only(place_)) != 0; }
    Vec3 position() const { return in_space(simulation().entities.positions[slot()], space()); }
    Vec3 velocity() const { return blend().velocity.at(place_); }
    float max_acceleration() const { return blend().max_acceleration[place_]; }
    float speed_cap() const {
        return is_among(chunk_.capped_) ? chunk_.speed_caps_[place_] : infinity<float>;
    }

    Vec3 velocity_meant_by(Vec3 acceleration) const {
        return velocity() + acceleration * blend().response_time[place_];
    }

    void add(Vec3 desired, Vec3 acceleration) {
        if (weight_ == 0) return;
        Blend& sums = blend();
        sums.desired_sum.set(place_, sums.desired_sum.at(place_) + desired * weight_);
        sums.weight_sum[place_] += weight_;
        if (!is_zero(acceleration)) sums.disturbed |= only(place_);
        if (priority_ != 0) return chunk_.add_ranked(place_, priority_, acceleration * weight_);
        sums.acceleration_sum.set(place_, sums.acceleration_sum.at(place_) + acceleration * weight_);
    }

    Chunk& chunk_;
    std::uint32_t place_;
    float weight_ = 1;
    int priority_ = 0;
};

/// The agents of a chunk that have the same values of a behavior. A loop over it gives each one's Steerer.
class Steerers {
public:
    Steerers(Chunk& chunk, SlotMask places, float weight, int priority)
        : chunk_(chunk), places_(places), weight_(weight), priority_(priority) {}

    const Simulation& simulation() const { return chunk_.simulation(); }

    SlotMask places() const { return places_; }
    Steerers among(SlotMask places) const { return {chunk_, places_ & places, weight_, priority_}; }

    // Those that a behavior has to look at, among some others: see Chunk.

    Steerers near_point(Vec3 point, float reach) const {
        return is_worth_a_kernel(places_) ? among(chunk_.near_point(point, reach)) : *this;
    }
    Steerers near_walls(const Aabb& box) const {
        return is_worth_a_kernel(places_) ? among(chunk_.near_walls(box)) : *this;
    }
    Steerers near_obstacles(float look_ahead, std::optional<float> radius) const {
        return is_worth_a_kernel(places_) ? among(chunk_.near_obstacles(places_, look_ahead, radius)) : *this;
    }

    /// All but those that have an enabled `Behavior`, and that some behavior has steered so far.
    template <class Behavior>
    Steerers unless_steered_with() const {
        SlotMask having = 0;
        chunk_.for_each_with<Behavior>([&](const Behavior& behavior, SlotMask places) {
            if (behavior.enabled) having |= places;
        });
        return among(~(having & chunk_.steered()));
    }

    /// Steerer::push for each, with an acceleration for every place.
    void push(std::span<const Vec3, chunk_size> accelerations) const {
        const bool is_quick = priority_ == 0 && is_worth_a_kernel(places_);
        const SlotMask served = is_quick ? chunk_.push(accelerations, weight_, places_) : 0;
        for (Steerer steerer : among(~served)) {
            steerer.push(accelerations[steerer.place()]);
        }
    }

    Steerers begin() const { return *this; }
    static SlotMask end() { return 0; }
    bool operator==(SlotMask other) const { return places_ == other; }
    void operator++() { places_ &= places_ - 1; }

    Steerer operator*() const {
        Steerer steerer(chunk_, *SetBits(places_));
        steerer.blend_as(weight_, priority_);
        return steerer;
    }

private:
    Chunk& chunk_;
    SlotMask places_;
    float weight_;
    int priority_;
};

}  // namespace veer::detail
