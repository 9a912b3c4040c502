// Describes the world's agents to the batch kernel as species.

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "math/hash.hpp"
#include "spatial/grid.hpp"
#include "spatial/large_pages.hpp"
#include "veer/components/body.hpp"
#include "veer/components/flocking.hpp"
#include "world/cohort.hpp"
#include "world/plane.hpp"
#include "world/systems/systems.hpp"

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

/// Sorts slots into species. Entities that share their components' rows are of one species.
class SpeciesFinder {
public:
    explicit SpeciesFinder(Simulation& simulation)
        : simulation_(simulation),
          entities_(simulation.entities),
          scratch_(simulation.flock),
          table_(simulation.flock.seen) {
        constexpr std::size_t most_remembered = 8192;
        table_.assign(std::bit_ceil(min<std::size_t>(entities_.slot_count() / 8 + 8, most_remembered)), {});
        last_ = table_.data();
        scratch_.species.assign(1, Species{.groups = 0});  // For whatever is no agent.
        scratch_.examples.assign(1, no_slot);
    }

    void classify_all() {
        const std::uint32_t slot_count = entities_.slot_count();
        if (share_rows(0, slot_count)) {
            scratch_.species_indices.clear();
            species_of(0);
            return;
        }
        scratch_.species_indices.resize(slot_count);
        for_each_cohort(0, slot_count,
                        [&](std::uint32_t first, std::uint32_t count) { classify(first, count); });
    }

    /// Memberships come last, when every rule has claimed its tag.
    void finish() {
        for (std::size_t index = 1; index < scratch_.species.size(); ++index) {
            scratch_.species[index].groups = groups_.of_agent(entities_, scratch_.examples[index]);
        }
        if (!groups_.ran_out()) return;
        simulation_.warn({ErrorCode::limit_exceeded, "flocking",
                          "the rules name more than 31 different tags; those beyond find no neighbours"});
    }

private:
    using Rows = FlockScratch::Rows;
    using Seen = FlockScratch::Seen;

    bool share_rows(std::uint32_t first, std::uint32_t count) const {
        return std::ranges::all_of(pools_, [&](const Pool* pool) { return pool->is_one_run(first, count); });
    }

    /// Sets the species of `count` slots from `first` on.
    void classify(std::uint32_t first, std::uint32_t count) {
        std::uint32_t* const indices = &scratch_.species_indices[first];
        if (share_rows(first, count)) {
            std::fill_n(indices, count, species_of(first));
            return;
        }
        for (std::uint32_t place = 0; place < count; ++place) {
            indices[place] = species_of(first + place);
        }
    }

    std::uint32_t species_of(std::uint32_t slot) {
        const Rows rows = {pools_[0]->row(slot), pools_[1]->row(slot), pools_[2]->row(slot),
                           pools_[3]->row(slot), pools_[4]->row(slot)};
        if (rows[0] == 0) return 0;  // No Agent.
        if (is_same(rows, last_->rows)) return last_->species;

        // Of two places, an empty one is taken first. A species that is pushed out is merely added again.
        const std::size_t place = place_of(rows);
        const bool is_taken = table_[place].species != 0 && !is_same(rows, table_[place].rows);
        last_ = &table_[is_taken ? place ^ 1U : place];
        if (!is_same(rows, last_->rows)) *last_ = {rows, add_species(slot)};
        return last_->species;
    }

    static bool is_same(const Rows& a, const Rows& b) {
        return a[0] == b[0] && a[1] == b[1] && a[2] == b[2] && a[3] == b[3] && a[4] == b[4];
    }

    std::size_t place_of(const Rows& rows) const {
        std::uint64_t hash = 0;
        for (const std::uint32_t each : rows) {
            hash = (hash + each) * golden_step;
        }
        return static_cast<std::size_t>(hash >> 32U) & (table_.size() - 1);
    }

    std::uint32_t add_species(std::uint32_t slot) {
        const Agent& agent = *entities_.find<Agent>(slot);
        scratch_.species.push_back({.max_speed = agent.max_speed,
                                    .max_acceleration = agent.max_acceleration,
                                    .response_time = max(agent.response_time, simulation_.dt()),
                                    .separation = rule_of<Separation>(entities_, slot, groups_),
                                    .alignment = rule_of<Alignment>(entities_, slot, groups_),
                                    .cohesion = rule_of<Cohesion>(entities_, slot, groups_)});
        scratch_.examples.push_back(slot);
        return static_cast<std::uint32_t>(scratch_.species.size() - 1);
    }

    Simulation& simulation_;
    const Storage& entities_;
    std::array<const Pool*, 5> pools_{&entities_.pool(id_of<Agent>), &entities_.pool(id_of<Tags>),
                                      &entities_.pool(id_of<Separation>), &entities_.pool(id_of<Alignment>),
                                      &entities_.pool(id_of<Cohesion>)};
    FlockScratch& scratch_;
    std::vector<Seen>& table_;
    Seen* last_ = nullptr;
    Groups groups_;
};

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
    return vectors(simulation.flock.results, result, simulation.space());
}

}  // namespace

void flock(Simulation& simulation) {
    const Storage& entities = simulation.entities;
    if (!entities.any<Separation>() && !entities.any<Alignment>() && !entities.any<Cohesion>()) return;

    FlockScratch& scratch = simulation.flock;
    make_room_for_results(scratch, entities.slot_count(), simulation.space());
    SpeciesFinder finder(simulation);
    finder.classify_all();
    finder.finish();
    const std::span<const Species> species = scratch.species;

    const FlockInput input{.positions = vectors(entities.positions, simulation.space()),
                           .velocities = vectors(entities.velocities, simulation.space()),
                           .species = scratch.species_indices.empty() ? species.last(1) : species,
                           .species_indices = strided(scratch.species_indices),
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
