#include "batch/parallel.hpp"
#include "world/cohort.hpp"
#include "world/systems/systems.hpp"

namespace veer::detail {
namespace {

/// The behaviours that any entity has, in their order.
class ActiveBehaviors {
public:
    explicit ActiveBehaviors(const Storage& entities) {
        for (const ComponentId id : component_ids()) {
            if (entities.pool(id).empty()) continue;
            if (const auto steer = spec_of(id).steer) behaviors_[count_++] = steer;
        }
    }

    void run(Cohort& cohort) const {
        for (const auto steer : std::span(behaviors_).first(count_)) {
            steer(cohort);
        }
    }

private:
    std::array<void (*)(Cohort&), most_behaviors> behaviors_;
    std::size_t count_ = 0;
};

}  // namespace

void steer(Simulation& simulation) {
    constexpr std::size_t slots_a_task = 256;
    if (!simulation.entities.any<Agent>()) return;
    const ActiveBehaviors behaviors(simulation.entities);
    const auto steer_slots = [&](std::size_t begin, std::size_t end) {
        Cohort cohort(simulation);
        for_each_cohort(begin, end, [&](std::uint32_t first, std::uint32_t count) {
            if (!cohort.begin(first, count)) return;
            behaviors.run(cohort);
            cohort.drive();
        });
    };
    parallel_ranges(simulation.machine.executor, simulation.entities.slot_count(), slots_a_task, steer_slots);
}

}  // namespace veer::detail
