// Describes the world's agents to the batch kernel as species.

#include <algorithm>
#include <array>
#include <utility>

#include "features/flock/flock_components.hpp"
#include "spatial/grid.hpp"
#include "spatial/large_pages.hpp"
#include "world/plane.hpp"

namespace veer::detail {
namespace {

/// Gives each tag that a rule names one of the kernel's group bits. Bit 0 stands for every agent.
class Groups {
public:
    static constexpr std::uint32_t every_agent = 1;

    /// 0, which matches nobody, when the bits have run out.
    std::uint32_t claim(Name tag) {
        if (tag.empty()) return every_agent;
        const auto* found = std::find(tags_.data(), tags_.data() + count_, tag);
        const auto index = static_cast<std::size_t>(found - tags_.data());
        if (index == tags_.size()) {
            ran_out_ = true;
            return 0;
        }
        if (index == count_) tags_[count_++] = tag;
        return 2U << index;
    }

    std::uint32_t of_agent(const Storage& entities, std::uint32_t slot) const {
        std::uint32_t bits = every_agent;
        for (std::size_t index = 0; index < count_; ++index) {
            if (has_tag(entities, slot, tags_[index])) bits |= 2U << index;
        }
        return bits;
    }

    bool ran_out() const { return ran_out_; }

private:
    std::array<Name, 31> tags_;
    std::size_t count_ = 0;
    bool ran_out_ = false;
};

template <class Rule>
FlockRule rule_of(const Storage& entities, std::uint32_t slot, Groups& groups) {
    const Rule* rule = entities.find<Rule>(slot);
    if (rule == nullptr || !rule->enabled || rule->weight == 0 || rule->radius < Grid::min_radius) return {};
    return {.radius = rule->radius,
            .mask = groups.claim(rule->tag),
            .field_of_view = rule->field_of_view.value_or(FlockRule{}.field_of_view),
            .max_neighbors = static_cast<std::uint32_t>(rule->max_neighbors.value_or(0))};
}

Species species_of(const Simulation& simulation, std::uint32_t slot, Groups& groups) {
    const Storage& entities = simulation.entities;
    const Agent* agent = entities.find<Agent>(slot);
    if (agent == nullptr) return {.groups = 0};
    return {.max_speed = agent->max_speed,
            .max_acceleration = agent->max_acceleration,
            .response_time = max(agent->response_time, simulation.dt()),
            .separation = rule_of<Separation>(entities, slot, groups),
            .alignment = rule_of<Alignment>(entities, slot, groups),
            .cohesion = rule_of<Cohesion>(entities, slot, groups)};
}

void list_species(Simulation& simulation) {
    const Storage& entities = simulation.entities;
    FlockScratch& scratch = simulation.scratch<Separation>();
    scratch.classes.sort(entities.pools_of<Agent, Tags, Separation, Alignment, Cohesion>(),
                         entities.slot_count());
    const std::vector<std::uint32_t>& examples = scratch.classes.examples();

    Groups groups;
    scratch.species.clear();
    for (const std::uint32_t slot : examples) {
        scratch.species.push_back(species_of(simulation, slot, groups));
    }
    // Memberships come last, when every rule has claimed its tag.
    for (std::size_t i = 0; i < examples.size(); ++i) {
        if (entities.has<Agent>(examples[i]))
            scratch.species[i].groups = groups.of_agent(entities, examples[i]);
    }
    if (!groups.ran_out()) return;
    simulation.warn({ErrorCode::limit_exceeded, "flocking",
                     "the rules name more than 31 different tags; those beyond find no neighbors"});
}

using Results = FlockScratch::Results;

void zero_results(FlockScratch& scratch) {
    std::fill(scratch.results.begin(), scratch.results.end(), Results{});
}

void make_room_for_results(FlockScratch& scratch, std::size_t count, Space space) {
    std::vector<Results>& results = scratch.results;
    if (std::exchange(scratch.space, space) != space) zero_results(scratch);
    if (count > results.capacity()) {
        results.reserve(max(count, 2 * results.capacity()));
        prefer_large_pages(results.data(), results.capacity() * sizeof(Results));
    }
    results.resize(count);
}

/// The place for one rule's results; empty if nobody has the rule.
template <class Rule>
VectorsOut output_for(Simulation& simulation, Vec3 Results::* result) {
    if (!simulation.entities.any<Rule>()) return {};
    return vectors(simulation.scratch<Separation>().results, result, simulation.space());
}

}  // namespace

void flock(Simulation& simulation) {
    const Storage& entities = simulation.entities;
    FlockScratch& scratch = simulation.scratch<Separation>();
    make_room_for_results(scratch, entities.slot_count(), simulation.space());
    list_species(simulation);

    const FlockInput input{.positions = vectors(entities.positions, simulation.space()),
                           .velocities = vectors(entities.velocities, simulation.space()),
                           .species = scratch.species,
                           .species_indices = strided(scratch.classes.indices()),
                           .ids = strided(entities.keys())};
    const FlockOutput output{.separation = output_for<Separation>(simulation, &Results::separation),
                             .alignment = output_for<Alignment>(simulation, &Results::alignment),
                             .cohesion = output_for<Cohesion>(simulation, &Results::cohesion)};
    // A world holds only finite numbers, so the kernel rejects no agent.
    const Result<BatchReport> report = scratch.kernel.steer(input, output, simulation.machine);
    if (report) return;
    simulation.warn(report.error());
    zero_results(scratch);
}

}  // namespace veer::detail
