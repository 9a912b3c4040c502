#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "behaviors/basic.hpp"
#include "behaviors/motion.hpp"
#include "veer/components/body.hpp"
#include "world/course.hpp"
#include "world/plane.hpp"
#include "world/simulation.hpp"

namespace veer::detail {

/// Where something is and how it moves, in the world's space.
struct Sighting {
    Vec3 position;
    Vec3 velocity;
    std::uint32_t slot = no_slot;  ///< no_slot for a point.
};

/// Nothing if the entity is gone or has no position.
inline std::optional<Sighting> sight(const Simulation& simulation, EntityRef entity) {
    const Storage& entities = simulation.entities;
    const std::uint32_t slot = entities.slot_of(entity);
    if (!entities.has<Transform>(slot)) return std::nullopt;
    return Sighting{in_space(entities.positions[slot], simulation.space()), entities.velocities[slot], slot};
}

inline std::optional<Sighting> sight(const Simulation& simulation, const Target& target) {
    if (target.is_point()) return Sighting{in_space(target.point(), simulation.space()), {}};
    return sight(simulation, target.entity());
}

/// One agent while its behaviours run: what they may read, and what they have asked for.
class Steerer {
public:
    explicit Steerer(Simulation& simulation) : simulation_(simulation), dt_(simulation.dt()) {}

    /// Turns to the agent in `slot`.
    void begin(std::uint32_t slot, const Agent& limits) {
        const Storage& entities = simulation_.entities;
        slot_ = slot;
        agent_ = {.position = in_space(entities.positions[slot], space()),
                  .velocity = entities.velocities[slot],
                  .max_speed = limits.max_speed,
                  .max_acceleration = limits.max_acceleration,
                  .response_time = max(limits.response_time, dt_),
                  .id = entities.keys()[slot]};
        level_count_ = 0;
        wishes_ = {};
    }

    // What a behaviour reads.

    const Simulation& simulation() const { return simulation_; }
    const Agent3& agent() const { return agent_; }
    std::uint32_t slot() const { return slot_; }
    Space space() const { return simulation_.space(); }
    float dt() const { return dt_; }
    Vec3 forward() const { return course_of(simulation_.entities, slot_); }

    template <class Component>
    StateOf<Component>& state() {
        return *simulation_.entities.find_to_write<StateOf<Component>>(slot_);
    }

    /// The weighted mean of the velocities that the behaviours so far desire; without any, the present one.
    Vec3 intent() const { return wishes_.weight > 0 ? divide(wishes_.sum, wishes_.weight) : agent_.velocity; }

    /// How far away the place is that the agent is bound for; infinite if there is none.
    float distance_to_go() const { return wishes_.distance_to_go; }

    /// The entity that it is bound for, or no_slot.
    std::uint32_t quarry() const { return wishes_.quarry; }

    // What a behaviour asks for, at the weight and priority last given to blend_as().

    void blend_as(float weight, int priority) {
        weight_ = weight;
        priority_ = priority;
    }

    /// Steers toward a velocity. Nothing means nothing to react to.
    void desire(const std::optional<Vec3>& velocity) {
        if (velocity) add(*velocity, acceleration_toward(agent_, *velocity));
    }

    /// Adds an acceleration of any size, even one that has overflowed.
    void push(Vec3 acceleration) {
        constexpr float cap = 1e18F;  // Far beyond any limit, and no weighted sum of such overflows.
        if (is_zero(acceleration)) return;
        const auto capped = [&](float part) {
            return abs(part) > 0 ? clamp(part, -cap, cap) : 0;
        };  // NaN is 0.
        acceleration = {capped(acceleration.x), capped(acceleration.y), capped(acceleration.z)};
        add(velocity_meant_by(limit(acceleration, agent_.max_acceleration)), acceleration);
    }

    /// The same, quicker, for an acceleration within the agent's limit.
    void push_limited(Vec3 acceleration) {
        if (!is_zero(acceleration)) add(velocity_meant_by(acceleration), acceleration);
    }

    /// Stops dead, unless another behaviour asks for something. The agent must be able to within a tick.
    void halt() {
        const bool was_disturbed = wishes_.is_disturbed;
        add({}, divide(-agent_.velocity, dt_));
        wishes_.is_disturbed = was_disturbed;
        wishes_.halts = wishes_.halts || weight_ > 0;
    }

    /// Drops what the behaviours so far have asked for, so that this one can ask in their place.
    void overrule() {
        level_count_ = 0;
        wishes_ = {.distance_to_go = wishes_.distance_to_go,
                   .quarry = wishes_.quarry,
                   .overrulings = static_cast<std::uint8_t>(wishes_.overrulings + 1)};
    }

    /// Tells obstacle avoidance that what lies beyond `destination` is not in the way.
    void bound_for(Vec3 destination) {
        wishes_.distance_to_go = min(wishes_.distance_to_go, distance(agent_.position, destination));
    }

    /// The same, and that the target itself is no obstacle.
    void bound_for(const Sighting& target) {
        bound_for(target.position);
        if (target.slot != no_slot) wishes_.quarry = target.slot;
    }

    /// Keeps the agent to `speed`, whatever any behaviour asks. It brakes to that within its limits.
    void cap_speed(float speed) { wishes_.speed_cap = min(wishes_.speed_cap, speed); }

    // The outcome.

    /// The most that the agent's speed may be after this step.
    float top_speed() const {
        if (wishes_.speed_cap >= agent_.max_speed) return agent_.max_speed;
        const float after_braking = length(agent_.velocity) - agent_.max_acceleration * dt_;
        return min(max(wishes_.speed_cap, after_braking), agent_.max_speed);
    }

    /// Whether any behaviour has asked for anything.
    bool is_steered() const { return wishes_.weight > 0; }

    bool halts() const { return wishes_.halts && !wishes_.is_disturbed; }

    Vec3 acceleration() const {
        if (level_count_ == 1) return limit(levels_[0].sum, agent_.max_acceleration);
        AccelerationBudget<Vec3> budget(agent_.max_acceleration);
        for (std::size_t level = 0; level < level_count_; ++level) {
            budget.spend(levels_[level].sum);
        }
        return budget.total();
    }

    // For debug drawing, which compares these before and after each behaviour.

    /// The weighted sum at one priority.
    struct Level {
        Vec3 sum;
        int priority = 0;
    };

    std::span<const Level> levels() const { return std::span(levels_).first(level_count_); }
    int overrulings() const { return wishes_.overrulings; }

private:
    struct Wishes {
        Vec3 sum;
        float weight = 0;
        float distance_to_go = infinity<float>;
        std::uint32_t quarry = no_slot;
        float speed_cap = infinity<float>;
        bool halts = false;
        bool is_disturbed = false;
        std::uint8_t overrulings = 0;
    };

    Vec3 velocity_meant_by(Vec3 acceleration) const {
        return agent_.velocity + acceleration * agent_.response_time;
    }

    void add(Vec3 desired, Vec3 acceleration) {
        if (weight_ == 0) return;
        wishes_.sum = wishes_.sum + desired * weight_;
        wishes_.weight += weight_;
        wishes_.is_disturbed = wishes_.is_disturbed || !is_zero(acceleration);
        Vec3& sum = level_of(priority_).sum;
        sum = sum + acceleration * weight_;
    }

    /// The levels are kept with the highest priority first.
    Level& level_of(int priority) {
        std::size_t place = 0;
        while (place < level_count_ && levels_[place].priority > priority) {
            ++place;
        }
        if (place < level_count_ && levels_[place].priority == priority) return levels_[place];
        for (std::size_t level = level_count_++; level > place; --level) {
            levels_[level] = levels_[level - 1];
        }
        return levels_[place] = {{}, priority};
    }

    Simulation& simulation_;
    float dt_;
    std::uint32_t slot_ = 0;
    Agent3 agent_;
    float weight_ = 1;
    int priority_ = 0;
    Wishes wishes_;
    std::size_t level_count_ = 0;
    std::array<Level, component_count> levels_;
};

}  // namespace veer::detail
