#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "veer/components/body.hpp"
#include "world/simulation.hpp"
#include "world/steering/motion_job.hpp"

namespace veer::detail {

/// Cuts the slots from `begin` up to `end` into chunks, and calls `visit(first slot, count)` for each.
template <class Visit>
void for_each_chunk(std::size_t begin, std::size_t end, const Visit& visit) {
    for (auto first = static_cast<std::uint32_t>(begin); first < end; first += chunk_size) {
        visit(first, min(chunk_size, static_cast<std::uint32_t>(end) - first));
    }
}

/// Calls `visit(const Component*, SlotMask)` for each run of places that share their row in the pool; with
/// null for a run that has none. Place 0 is the slot `first`.
template <class Component, class Visit>
void for_each_run(const Pool& pool, std::uint32_t first, std::uint32_t count, const Visit& visit) {
    const bool is_one_run = pool.is_one_run(first, count);
    for (std::uint32_t begin = 0, end = 0; begin < count; begin = end) {
        const std::uint32_t row = pool.row(first + begin);
        end = is_one_run ? count : begin + 1;
        while (end < count && pool.row(first + end) == row) {
            ++end;
        }
        visit(static_cast<const Component*>(pool.find(first + begin)), places_between(begin, end));
    }
}

/// The weighted sum of the accelerations asked for at one priority.
struct Level {
    Vec3 sum;
    int priority = 0;
};

/// The agents in a few consecutive slots while their behaviors run, and what those have asked for. It is
/// kept in columns, so that the usual agent is blended on SIMD. A Steerer stands for one of the agents.
class Chunk {
public:
    explicit Chunk(Simulation& simulation);

    /// Turns to the `count` slots from `first` on, at most `chunk_size`. False if none holds an agent.
    bool begin(std::uint32_t first, std::uint32_t count);

    const Simulation& simulation() const { return simulation_; }
    std::uint32_t first_slot() const { return first_; }
    std::uint32_t size() const { return blend_.count; }

    /// Runs a component's `steer`, which can ask which it is.
    void run(ComponentId behavior) {
        behavior_ = behavior;
        simulation_.spec(behavior).steer(*this);
    }
    ComponentId behavior() const { return behavior_; }

    /// Calls `visit(const Component&, SlotMask)` for each run of waking agents that share their row of it.
    template <class Component, class Visit>
    void for_each_with(const Visit& visit, ComponentId id = id_of<Component>) const {
        const auto visit_agents = [&](const Component* component, SlotMask places) {
            if (component != nullptr && (places & awake_) != 0) visit(*component, places & awake_);
        };
        if (awake_ != 0)
            for_each_run<Component>(simulation_.entities.pool(id), first_, blend_.count, visit_agents);
    }

    /// Steerer::push_limited at priority 0 for every place.
    void push_limited(Strided<const Vec3> accelerations, std::span<const float, chunk_size> weights);

    /// Steerer::desire of `seek_velocity` at priority 0, and Steerer::bound_for the target, for those places
    /// that are far from theirs. Returns them; the caller steers the others.
    SlotMask seek(const Seeks& seeks);

    /// Steerer::desire at priority 0 of what a game's behavior has left in `desired`, for those of `places`
    /// that it can. Returns them.
    SlotMask desire(const Vec3* desired, std::span<const float, chunk_size> weights, SlotMask places);

    /// Steerer::push at priority 0, for those of `places` that it can. Returns them.
    SlotMask push(std::span<const Vec3, chunk_size> accelerations, float weight, SlotMask places);

    /// Those for which any behavior has asked for an acceleration so far.
    SlotMask steered() const { return blend_.disturbed; }

    // Each of these returns every place that a behavior must look at, and may return more.

    /// Those within `reach` of `point`.
    SlotMask near_point(Vec3 point, float reach) const;

    /// Those that `contain` may push back from the walls of `box`.
    SlotMask near_walls(const Aabb& box) const;

    /// Those of `places` whose cast along their intent may hit something. Without `radius`, each has its own.
    SlotMask near_obstacles(SlotMask places, float look_ahead, std::optional<float> radius) const;

    /// Sets the agents' drives from what their behaviors have asked for, and runs `after_blending`.
    void drive();

private:
    friend class Steerer;

    /// A Level that costs nothing to make.
    struct Ranked {
        float sum[3];
        int priority;
    };

    void take_limits(std::uint32_t count);
    void add_ranked(std::uint32_t place, int priority, Vec3 acceleration);
    void slow_the_idle();
    SlotMask bound_and_restless() const;
    void drive_one(std::uint32_t place);

    Blend blend_;
    Simulation& simulation_;
    Simd simd_;
    float dt_;
    ComponentId behavior_ = ComponentId::none;
    std::uint32_t first_ = 0;
    std::uint32_t uniform_row_ = 0;  ///< The Agent's row whose limits all places hold, or 0.

    SlotMask agents_ = 0;
    SlotMask awake_ = 0;
    SlotMask turn_limited_ = 0;
    SlotMask restless_ = 0;  ///< Those with a least speed.
    SlotMask halting_ = 0;
    SlotMask idling_ = 0;
    SlotMask capped_ = 0;
    SlotMask ranked_ = 0;  ///< Those with a priority other than 0.

    /// Those whom an order has sent on by seek(), with that order, its targets and its weights.
    SlotMask cruising_ = 0;
    ComponentId cruise_order_ = ComponentId::none;
    Seeks cruises_;

    std::array<float, chunk_size> distances_to_go_;
    std::array<int, chunk_size> errand_priorities_;  ///< Of the last behavior to give a distance.
    std::array<std::uint32_t, chunk_size> targets_;
    std::array<float, chunk_size> idle_speeds_;  ///< Only of `idling_`.
    std::array<float, chunk_size> speed_caps_;   ///< Only of `capped_`.
    std::array<std::uint8_t, chunk_size> overrulings_;

    /// Only of `ranked_`: the priorities other than 0, the highest first.
    std::array<std::uint8_t, chunk_size> ranked_counts_;
    std::array<std::array<Ranked, most_behaviors>, chunk_size> ranked_levels_;
};

}  // namespace veer::detail
