#include <algorithm>

#include "features/shooter/monster.hpp"
#include "features/shooter/shooter_systems.hpp"
#include "world/plane.hpp"
#include "world/queries/query.hpp"

namespace veer::detail {

Target nearest_tagged(Simulation& simulation, std::uint32_t slot, Name tag, const RetargetOptions& options) {
    const Storage& entities = simulation.entities;
    if (tag.empty()) return {};
    const Vec3 position = entities.positions[slot];
    Found nearest;
    const Query query{.center = position, .nearest = 1, .tag = tag, .ignored = entities.handle(slot)};
    if (find_entities(simulation, query, ComponentId::none, {&nearest, 1}) == 0) return {};

    TargetPicker picker(options);
    picker.consider(entities.keys()[nearest.entity.index], nearest.distance);
    const std::uint32_t current = options.current ? entities.slot_with_key(*options.current) : no_slot;
    if (current != slot && entities.has<Transform>(current) && has_tag(entities, current, tag)) {
        picker.consider(entities.keys()[current],
                        length(in_space(entities.positions[current] - position, simulation.space())));
        if (picker.choice() == options.current) return entities.handle(current);
    }
    return nearest.entity;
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
