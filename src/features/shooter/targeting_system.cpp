
#include <algorithm>

#include "features/shooter/monster.hpp"
#include "features/shooter/shooter_systems.hpp"
#include "world/plane.hpp"

namespace veer::detail {

Target nearest_tagged(Simulation& simulation, std::uint32_t slot, Name tag, const RetargetOptions& options) {
    const Storage& entities = simulation.entities;
    TargetPicker picker(options);
    const std::span<const std::uint32_t> candidates = simulation.tags.placed_with(entities, tag);
    for (const std::uint32_t other : candidates) {
        const Vec3 offset =
            in_space(entities.positions[other] - entities.positions[slot], simulation.space());
        if (other != slot) picker.consider(entities.keys()[other], length(offset));
    }
    const std::optional<std::uint64_t> chosen = picker.choice();
    for (const std::uint32_t other : candidates) {
        if (entities.keys()[other] == chosen) return entities.handle(other);
    }
    return {};
}

Target find_target(Simulation& simulation, std::uint32_t slot, const MonsterAI& monster) {
    const Storage& entities = simulation.entities;
    if (monster.target.is_point()) return monster.target;
    const std::uint32_t named = entities.slot_of(monster.target.entity());
    if (entities.has<Transform>(named)) return entities.handle(named);

    RetargetOptions options{.retarget_margin = monster.retarget_margin};
    const std::uint32_t current = entities.slot_of(monster.current_target);
    if (current != no_slot) options.current = entities.keys()[current];
    return nearest_tagged(simulation, slot, monster.target_tag, options);
}

void sort_turns(Simulation& simulation) {
    using Turn = ShooterScratch::Turn;
    std::vector<Turn>& turns = simulation.scratch<Missile>().turns;
    std::sort(turns.begin(), turns.end(), [](const Turn& a, const Turn& b) { return a.key < b.key; });
}

}  // namespace veer::detail
