#pragma once

// The basic behaviors in a world, and the quick way for those that head for a far target at full speed.

#include "world/steering/behavior.hpp"

namespace veer::detail {

/// For ComponentSpec::steer, with the same results as `when_enabled<Behavior, Steer>`. Beyond
/// `NearDistance(behavior, steerer, target)`, `Steer` must desire `seek_velocity` and be bound for the
/// target.
template <class Behavior, auto Steer, auto NearDistance>
void seek_or_steer(Chunk& chunk) {
    Seeks seeks{};
    SlotMask enabled = 0;
    chunk.for_each_with<Behavior>([&](const Behavior& behavior, SlotMask places) {
        if (!behavior.enabled) return;
        enabled |= places;
        const std::optional<Kinematic> target = locate(chunk.simulation(), behavior.target);
        if (!target || behavior.priority != 0) return;
        seeks.places |= places;
        for (const std::uint32_t place : SetBits(places)) {
            Steerer steerer(chunk, place);
            steerer.chase(*target);
            seeks.targets.set(place, target->position);
            seeks.near_distances[place] = NearDistance(behavior, steerer, target->position);
            seeks.weights[place] = behavior.weight;
        }
    });
    if (enabled == 0) return;

    for (const std::uint32_t place : SetBits(enabled & ~chunk.seek(seeks))) {
        Steerer steerer(chunk, place);
        const Behavior& behavior = *chunk.simulation().entities.find<Behavior>(steerer.slot());
        steerer.blend_as(behavior.weight, behavior.priority);
        Steer(behavior, steerer);
    }
}

void register_seeking(Catalog& catalog);
void register_arrive(Catalog& catalog);
void register_pursuit(Catalog& catalog);
void register_wander(Catalog& catalog);
void register_obstacle_avoidance(Catalog& catalog);

}  // namespace veer::detail
