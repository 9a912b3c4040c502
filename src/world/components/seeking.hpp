#pragma once

// The quick way for behaviours that, far from their target, head for it at full speed.

#include "world/components/behavior.hpp"

namespace veer::detail {

/// For ComponentSpec::steer, with the same results as `when_enabled<Behavior, Steer>`. Beyond
/// `NearDistance(behavior, agent, target)`, `Steer` must desire `seek_velocity` and be bound for the target.
template <class Behavior, auto Steer, auto NearDistance>
void seek_or_steer(Cohort& cohort) {
    Seeks seeks{};
    Places enabled = 0;
    cohort.for_each_with<Behavior>([&](const Behavior& behavior, Places places) {
        if (!behavior.enabled) return;
        enabled |= places;
        const std::optional<Sighting> target = sight(cohort.simulation(), behavior.target);
        if (!target || behavior.priority != 0) return;
        seeks.places |= places;
        for (const std::uint32_t place : EachPlace(places)) {
            Steerer steerer(cohort, place);
            steerer.chase(*target);
            seeks.targets.set(place, target->position);
            seeks.near_distances[place] = NearDistance(behavior, steerer.agent(), target->position);
            seeks.weights[place] = behavior.weight;
        }
    });
    if (enabled == 0) return;

    for (const std::uint32_t place : EachPlace(enabled & ~cohort.seek(seeks))) {
        Steerer steerer(cohort, place);
        const Behavior& behavior = *cohort.simulation().entities.find<Behavior>(steerer.slot());
        steerer.blend_as(behavior.weight, behavior.priority);
        Steer(behavior, steerer);
    }
}

}  // namespace veer::detail
