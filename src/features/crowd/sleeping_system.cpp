// Which members can be left out of a step: those at rest, with nothing to do and nobody moving near them.
// That follows from the state alone, so nothing has to wake them, and a rewind finds the same ones.

#include <algorithm>
#include <bit>

#include "features/crowd/crowd_systems.hpp"
#include "simd/parallel.hpp"
#include "world/solids/geometry.hpp"

namespace veer::detail {
namespace {

/// Fewer gain less than looking for those who move costs.
constexpr int least_sleepers = 256;

constexpr std::size_t words_a_task = 32;

/// The ground, in cells as wide as any member sees. Cells that are `side` apart count as one.
class StirGrid {
public:
    /// Each implies those before it.
    enum Stir : std::uint8_t { seen = 1, disturbed = 3, trodden = 7 };
    static constexpr std::uint8_t sought = 8;  ///< Some member is queued for a goal there.

    StirGrid(const Simulation& simulation, CrowdScratch& scratch)
        : cells_(scratch.stir), tick_(static_cast<std::uint32_t>(simulation.clock.tick)) {
        float radius = 0;
        float sight = 0;
        for (const CrowdKind& kind : scratch.kinds) {
            radius = max(radius, kind.radius);
            sight = max(sight, kind.neighbor_distance + 2 * kind.max_speed * simulation.dt());
        }
        scale_ = 1 / max(2.0 * radius + max(sight, radius), 1e-6);
        cells_.assign(std::size_t{side} * side, 0);
    }

    void add_mover(Vec2 position) {
        const auto [x, y] = cell_of(position);
        if ((cells_[index_of(x, y)] & trodden) == trodden) return;
        for (std::uint32_t row = 0; row < 5; ++row) {
            for (std::uint32_t column = 0; column < 5; ++column) {
                const bool is_inner = row % 4 != 0 && column % 4 != 0;
                cells_[index_of(x + column - 2, y + row - 2)] |= is_inner ? disturbed : seen;
            }
        }
        cells_[index_of(x, y)] |= trodden;
    }

    void add_goal(Vec2 goal) {
        const auto [x, y] = cell_of(goal);
        cells_[index_of(x, y)] |= sought;
    }

    /// A queued member measures the whole of its group, so all of that must be seen.
    std::uint8_t stir_at(Vec2 position, const CrowdMemory& memory) const {
        const auto [x, y] = cell_of(position);
        if (has_turn(x, y)) return disturbed;
        const auto [goal_x, goal_y] = cell_of(memory.goal);
        const bool is_seen = has_turn(x - 1, y - 1) || has_turn(x + 1, y - 1) || has_turn(x - 1, y + 1) ||
                             has_turn(x + 1, y + 1) || (cells_[index_of(goal_x, goal_y)] & sought) != 0;
        return static_cast<std::uint8_t>((cells_[index_of(x, y)] & disturbed) | (is_seen ? seen : 0));
    }

private:
    static constexpr std::uint32_t side = 256;

    static std::size_t index_of(std::uint32_t x, std::uint32_t y) { return y % side * side + x % side; }

    std::pair<std::uint32_t, std::uint32_t> cell_of(Vec2 position) const {
        const auto line = [&](float part) {
            return static_cast<std::uint32_t>(
                static_cast<std::int64_t>(clamp(part * scale_, -0x1p40, 0x1p40) + 0x1p40));
        };
        return {line(position.x), line(position.y)};
    }

    /// Squares of 8 by 8 cells wake once in 32 ticks, to notice what shows in no motion: a neighbour that has
    /// gone, or a radius that was edited.
    bool has_turn(std::uint32_t x, std::uint32_t y) const { return (x / 8 + 7 * (y / 8) + tick_) % 32 == 0; }

    std::vector<std::uint8_t>& cells_;
    std::uint32_t tick_;
    double scale_ = 1;
};

bool foresees_a_moving_solid(const Simulation& simulation, std::uint32_t slot, const CrowdAvoidance& crowd) {
    const float range = simulation.colliders.top_speed * sidestep_foresight * crowd.time_horizon +
                        2 * radius_of(simulation, slot);
    bool found = false;
    simulation.colliders.set.visit_moving(
        simulation.entities.positions[slot], range, {}, [&](const OwnedSolid& item) {
            found = found || !is_zero(simulation.entities.velocities[item.owner]);
        });
    return found;
}

/// It stands where the last step found it, and asked for nothing there.
bool stands_idle(const Simulation& simulation, std::uint32_t slot) {
    const Storage& entities = simulation.entities;
    const CrowdAvoidance* crowd = crowd_membership(entities, slot);
    if (crowd == nullptr || entities.find<Agent>(slot)->min_speed > 0) return false;
    const StateOf<CrowdAvoidance>& state = *entities.find<StateOf<CrowdAvoidance>>(slot);
    return is_zero(state.cruise) && is_zero(state.last_velocity) && is_zero(state.memory.held) &&
           state.memory.waited == 0 && state.memory.queued == 0 &&
           state.memory.anchor == project<Vec2>(entities.positions[slot], simulation.space()) &&
           (simulation.colliders.top_speed == 0 || !foresees_a_moving_solid(simulation, slot, *crowd));
}

std::uint64_t idle_in(const Simulation& simulation, std::size_t word) {
    const Storage& entities = simulation.entities;
    std::uint64_t idle = 0;
    for (const std::uint32_t slot : SetBits(entities.pool(id_of<CrowdAvoidance>).members(word), word)) {
        if (is_zero(entities.velocities[slot]) && stands_idle(simulation, slot)) idle |= bit_of(slot);
    }
    for (const ComponentId id : simulation.behaviors) {
        const ComponentSpec& spec = simulation.spec(id);
        if (spec.steer == nullptr) continue;
        for (const std::uint32_t slot : SetBits(idle & entities.pool(id).members(word), word)) {
            if (spec.is_done == nullptr || !spec.is_done(simulation, slot)) idle &= ~bit_of(slot);
        }
    }
    return idle;
}

}  // namespace

void find_sleepers(Simulation& simulation) {
    const Storage& entities = simulation.entities;
    const Pool& members = entities.pool(id_of<CrowdAvoidance>);
    CrowdScratch& scratch = simulation.scratch<CrowdAvoidance>();
    std::vector<std::uint64_t>& sleepers = simulation.drives.sleepers;
    scratch.bystanders.clear();
    // Debug drawing shows what an agent would do if it were awake.
    if (members.size() < least_sleepers || simulation.steer_watched) return;

    const auto for_each_word = [&](const auto& visit) {
        parallel_ranges(simulation.machine.executor, sleepers.size(), words_a_task,
                        [&](std::size_t begin, std::size_t end) {
                            for (std::size_t word = begin; word < end; ++word) {
                                visit(word);
                            }
                        });
    };
    sleepers.resize((entities.slot_count() + 63) / 64);
    for_each_word([&](std::size_t word) { sleepers[word] = idle_in(simulation, word); });
    int idle = 0;
    for (const std::uint64_t bits : sleepers) {
        idle += std::popcount(bits);
    }
    if (idle < least_sleepers) return sleepers.clear();

    const auto position_of = [&](std::uint32_t slot) {
        return project<Vec2>(entities.positions[slot], simulation.space());
    };
    const auto memory_of = [&](std::uint32_t slot) -> const CrowdMemory& {
        return entities.find<StateOf<CrowdAvoidance>>(slot)->memory;
    };
    StirGrid grid(simulation, scratch);
    for (std::size_t word = 0; word < sleepers.size(); ++word) {
        for (const std::uint32_t slot : SetBits(members.members(word) & ~sleepers[word], word)) {
            grid.add_mover(position_of(slot));
            if (memory_of(slot).queued > 0) grid.add_goal(memory_of(slot).goal);
        }
    }
    scratch.bystanders.resize(sleepers.size());
    for_each_word([&](std::size_t word) {
        for (const std::uint32_t slot : SetBits(sleepers[word], word)) {
            const std::uint8_t stir = grid.stir_at(position_of(slot), memory_of(slot));
            if (stir != 0) sleepers[word] &= ~bit_of(slot);
            if (stir == StirGrid::seen) scratch.bystanders[word] |= bit_of(slot);
        }
    });
}

}  // namespace veer::detail
