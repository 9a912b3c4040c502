// Describes the world's agents to the batch kernel as species.

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "math/hash.hpp"
#include "spatial/large_pages.hpp"
#include "veer/components/body.hpp"
#include "veer/components/flocking.hpp"
#include "world/cohort.hpp"
#include "world/plane.hpp"
#include "world/systems/systems.hpp"

namespace veer::detail {

/// The species that this step has met, by a hash of their components' rows. The flock rules share it.
template <>
struct ScratchOf<Separation> {
    using Rows = std::array<std::uint32_t, 5>;

    struct Seen {
        Rows rows{};
        std::uint32_t species = 0;
    };

    std::vector<Seen> table;  ///< Its size is a power of two.
};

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
    constexpr float smallest_radius = 1e-12F;  // The kernel's.
    if (rule == nullptr || !rule->enabled || rule->weight == 0 || rule->radius < smallest_radius) return {};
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
          table_(simulation.scratch<Separation>().table) {
        constexpr std::size_t most_remembered = 8192;
        table_.assign(std::bit_ceil(min<std::size_t>(entities_.slot_count() / 8 + 8, most_remembered)), {});
        last_ = table_.data();
        scratch_.species.assign(1, Species{.groups = 0});  // For whatever is no agent.
        scratch_.examples.assign(1, no_slot);
    }

    /// Sets the species of `count` slots from `first` on.
    void classify(std::uint32_t first, std::uint32_t count) {
        std::uint32_t* const indices = &scratch_.species_indices[first];
        if (share_rows<Agent, Tags, Separation, Alignment, Cohesion>(first, count)) {
            std::fill_n(indices, count, species_of(first));
            return;
        }
        for (std::uint32_t place = 0; place < count; ++place) {
            indices[place] = species_of(first + place);
        }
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
    using Rows = ScratchOf<Separation>::Rows;
    using Seen = ScratchOf<Separation>::Seen;

    template <class... Components>
    bool share_rows(std::uint32_t first, std::uint32_t count) const {
        return (entities_.pool(id_of<Components>).is_one_run(first, count) && ...);
    }

    std::uint32_t species_of(std::uint32_t slot) {
        const Rows rows = {row<Agent>(slot), row<Tags>(slot), row<Separation>(slot), row<Alignment>(slot),
                           row<Cohesion>(slot)};
        if (rows[0] == 0) return 0;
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

    template <class Component>
    std::uint32_t row(std::uint32_t slot) const {
        return entities_.pool(id_of<Component>).row(slot);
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
    FlockScratch& scratch_;
    std::vector<Seen>& table_;
    Seen* last_ = nullptr;
    Groups groups_;
};

/// The place for one rule's results; empty if nobody has the rule.
template <class Rule>
VectorsOut output_for(const Simulation& simulation, std::vector<Vec3>& column) {
    const std::size_t count = simulation.entities.any<Rule>() ? simulation.entities.slot_count() : 0;
    if (count > column.capacity()) {
        column.reserve(max(count, 2 * column.capacity()));
        prefer_large_pages(column.data(), column.capacity() * sizeof(Vec3));
    }
    column.resize(count);
    return vectors(column, simulation.space());
}

void zero_results(FlockScratch& scratch) {
    for (std::vector<Vec3>* column : {&scratch.separation, &scratch.alignment, &scratch.cohesion}) {
        std::fill(column->begin(), column->end(), Vec3{});
    }
}

}  // namespace

void flock(Simulation& simulation) {
    const Storage& entities = simulation.entities;
    if (!entities.any<Separation>() && !entities.any<Alignment>() && !entities.any<Cohesion>()) return;

    FlockScratch& scratch = simulation.flock;
    if (std::exchange(scratch.space, simulation.space()) != simulation.space()) zero_results(scratch);
    scratch.species_indices.resize(entities.slot_count());
    SpeciesFinder finder(simulation);
    for_each_cohort(0, entities.slot_count(),
                    [&](std::uint32_t first, std::uint32_t count) { finder.classify(first, count); });
    finder.finish();

    const FlockInput input{.positions = vectors(entities.positions, simulation.space()),
                           .velocities = vectors(entities.velocities, simulation.space()),
                           .species = scratch.species,
                           .species_indices = strided(scratch.species_indices),
                           .ids = strided(entities.keys())};
    const FlockOutput output{.separation = output_for<Separation>(simulation, scratch.separation),
                             .alignment = output_for<Alignment>(simulation, scratch.alignment),
                             .cohesion = output_for<Cohesion>(simulation, scratch.cohesion)};
    // A world holds only finite numbers, so the kernel rejects no agent.
    const Result<BatchReport> report = scratch.kernel.steer(input, output, simulation.machine);
    if (report) return;
    simulation.warn(report.error());
    zero_results(scratch);
}

}  // namespace veer::detail
