#pragma once

// The systems of a shoot-'em-up.

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "features/shooter/clearance.hpp"
#include "features/shooter/curve.hpp"
#include "features/shooter/shooter_components.hpp"
#include "spatial/collider_set.hpp"
#include "world/simulation.hpp"

namespace veer::detail {

/// The working memory of them all. No result depends on what an earlier step left in it.
template <>
struct ScratchOf<Missile> {
    /// A `fire` command, which is carried out once the entity has moved.
    struct Trigger {
        Entity entity;
        std::optional<Vec3> direction;
    };

    /// An entity that has something to do in this step.
    struct Turn {
        std::uint64_t key = 0;
        std::uint32_t slot = 0;
        std::int64_t volleys = 0;
    };

    struct Move {
        std::uint32_t slot = 0;
        Vec3 position;
    };

    struct Strike {
        std::uint32_t target = 0;
        float damage = 0;
    };

    /// What tasks have left to one thread among 64 slots, a bit each.
    struct Backlog {
        std::uint64_t unmoved = 0;
        std::uint64_t unsure = 0;  ///< It has moved, and may have met something or be spent.
        float reach = 0;           ///< Of one that has moved.
    };

    std::int64_t shots_left = 0;  ///< The missiles that this step may still fire.
    std::vector<Trigger> triggers;
    std::vector<Turn> turns;
    std::vector<Move> moves;
    std::vector<Strike> strikes;
    std::vector<Backlog> backlogs;
    std::vector<Vec2> starts;  ///< By slot, of the moves that are unsure.
    std::vector<Aabb> areas;
    std::vector<std::uint64_t> outside;  ///< A bit a slot: it is not in the first of those.
    std::vector<EnteringWave> entering;
    std::vector<std::uint32_t> grazed;  ///< By one missile in this step.
    std::vector<EntityRef> grazes;
    ArcTables arcs;
    std::array<ColliderSet, 2> hitboxes;                       ///< By team: a ball around each one's move.
    std::array<Aabb, 2> team_bounds;                           ///< Around those.
    std::vector<std::array<Clearance<32>, 2>> clear_of_teams;  ///< By task and team.
    Clearance<128> clear_of_solids;
    std::optional<std::uint64_t> fixed_solids;  ///< The digest of those that it knows, unless some move.
    float margin = 1;                           ///< Somewhat more than most missiles' radius and move.
};

using ShooterScratch = ScratchOf<Missile>;

/// The handle of the entity with `tag` that is nearest to the one in `slot`, or nothing.
Target nearest_tagged(Simulation& simulation, std::uint32_t slot, Name tag, const RetargetOptions& options);

/// What the monster in `slot` would aim at now: a point, a living entity's handle, or nothing.
Target find_target(Simulation& simulation, std::uint32_t slot, const MonsterAI& monster);

/// Puts the turns in the order of their entities' keys, so that the ids which they make up, and who meets a
/// limit, do not depend on the order in which the entities were made.
void sort_turns(Simulation& simulation);

/// Moves what has a MovementPattern.
void move_along_patterns(Simulation& simulation);

/// Homes and moves missiles, deals their damage, and removes what is spent or dead.
void fly_missiles(Simulation& simulation);

/// Removes a missile that has hit nothing.
void expire_missile(Simulation& simulation, std::uint32_t slot);

/// The prefab's slot, or no_slot and a warning that names item `index` of `list` on the entity in `slot`.
std::uint32_t prefab_for(Simulation& simulation, std::uint32_t slot, std::string_view list, int index,
                         Name name);

/// Begins the phases that bosses' health has fallen to.
void change_phases(Simulation& simulation);

/// Removes what has left the play area.
void clear_play_area(Simulation& simulation);

/// Adds the command `fire`, and the system in which monsters pick targets, and they and players fire.
void register_shooting(Catalog& catalog);

/// Spawns the waves that are due. Their monsters first act in the next step.
void send_waves(Simulation& simulation);

void register_patterns(Catalog& catalog);
void register_fighters(Catalog& catalog);
void register_bullet_patterns(Catalog& catalog);
void register_levels(Catalog& catalog);

/// Its system must come before the one that removes the dead.
void register_contacts(Catalog& catalog);

}  // namespace veer::detail
