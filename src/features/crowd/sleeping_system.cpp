// Which members can be left out of a step: those at rest, with nothing to do and nobody moving near them.
// That follows from the state alone, so nothing has to wake them, and a rewind finds the same ones.

#include <algorithm>
#include <bit>

#include "features/crowd/crowd_systems.hpp"
#include "world/solids/geometry.hpp"
#include "world/steering/slot_loops.hpp"

namespace veer::detail {
namespace {

/// Fewer gain less than looking for those who move costs.
constexpr std::size_t least_sleepers = 256;

/// The ground, in cells as wide as any member sees. Cells that are `side` apart count as one.
class StirGrid {
public:
    /// Each implies those before it.
    enum Stir : std::uint8_t { seen = 1, disturbed = 3, trodden = 7 };
    static constexpr std::uint8_t sought = 8;  ///< Some member is queued for a goal there.

    StirGrid(const Simulation& simulation, CrowdScratch& scratch) : cells_(scratch.stir) {
        float radius = 0;
        float sight = 0;
        for (const CrowdKind& kind : scratch.kinds) {
            radius = max(radius, kind.radius);
            sight = max(sight, kind.neighbor_distance + 2 * kind.max_speed * simulation.dt());
        }
        scale_ = 1 / max(2.0 * radius + max(sight, radius), 1e-6);
        cells_.assign(std::size_t{side} * side, 0);
        wake_in_turn(static_cast<std::uint32_t>(simulation.clock.tick));
    }

    void add_mover(Vec2 position) {
        const auto [x, y] = cell_of(position);
        if ((cells_[index_of(x, y)] & trodden) == trodden) return;
        stir_square(x - 1, y - 1, 3);
        cells_[index_of(x, y)] |= trodden;
    }

    void add_goal(Vec2 goal) {
        const auto [x, y] = cell_of(goal);
        cells_[index_of(x, y)] |= sought;
        has_goals_ = true;
    }

    /// A queued member measures the whole of its group, so all of that must be seen.
    std::uint8_t stir_at(Vec2 position, const CrowdMemory& memory) const {
        const auto [x, y] = cell_of(position);
        const auto stir = static_cast<std::uint8_t>(cells_[index_of(x, y)] & disturbed);
        if (stir != 0 || !has_goals_) return stir;
        const auto [goal_x, goal_y] = cell_of(memory.goal);
        return (cells_[index_of(goal_x, goal_y)] & sought) != 0 ? seen : 0;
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

    /// Squares of 8 by 8 cells wake once in 32 ticks, to notice what shows in no motion: a neighbor that has
    /// gone, or a radius that was edited.
    void wake_in_turn(std::uint32_t tick) {
        for (std::uint32_t row = 0; row < side / 8; ++row) {
            stir_square(8 * (0 - 7 * row - tick), 8 * row, 8);
        }
    }

    /// Disturbs the square that begins at that cell, and has the cells around it seen.
    void stir_square(std::uint32_t x, std::uint32_t y, std::uint32_t width) {
        for (std::uint32_t row = 0; row < width + 2; ++row) {
            for (std::uint32_t column = 0; column < width + 2; ++column) {
                const bool is_inner = row - 1 < width && column - 1 < width;
                cells_[index_of(x + column - 1, y + row - 1)] |= is_inner ? disturbed : seen;
            }
        }
    }

    std::vector<std::uint8_t>& cells_;
    bool has_goals_ = false;
    double scale_ = 1;
};

std::size_t count_bits(std::span<const std::uint64_t> words) {
    std::size_t count = 0;
    for (const std::uint64_t bits : words) {
        count += static_cast<std::size_t>(std::popcount(bits));
    }
    return count;
}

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
    scratch.sleeper_count = 0;
    // Debug drawing shows what an agent would do if it were awake.
    if (members.size() < least_sleepers || simulation.steer_watched) return;

    sleepers.resize((entities.slot_count() + 63) / 64);
    for_each_word(simulation, [&](std::size_t word) { sleepers[word] = idle_in(simulation, word); });
    if (count_bits(sleepers) < least_sleepers) return sleepers.clear();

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
    for_each_word(simulation, [&](std::size_t word) {
        for (const std::uint32_t slot : SetBits(sleepers[word], word)) {
            const std::uint8_t stir = grid.stir_at(position_of(slot), memory_of(slot));
            if (stir != 0) sleepers[word] &= ~bit_of(slot);
            if (stir == StirGrid::seen) scratch.bystanders[word] |= bit_of(slot);
        }
    });
    scratch.sleeper_count = count_bits(sleepers);
}

}  // namespace veer::detail
