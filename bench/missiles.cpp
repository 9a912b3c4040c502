// Missiles in a steady state: fired, flown, tested against moving hitboxes and removed.

#include "benchmarks.hpp"
#include "veer/components.hpp"
#include "veer/random.hpp"
#include "veer/throwing.hpp"
#include "veer/world.hpp"

namespace veer::bench {
namespace {

constexpr int ticks_to_fill = 240;
constexpr int ticks_timed = 120;

/// Two teams in a field of 4,000 by 2,250, whatever their number. Each fighter keeps about 250 missiles up.
World battle(int hitboxes) {
    World world = or_throw(World::make({.space = Space::xy}));
    Random random(1);
    const auto draw = [&](double most) { return static_cast<float>(random() * most); };
    for (int index = 0; index < hitboxes; ++index) {
        const Entity fighter = or_throw(world.create());
        or_throw(world.set_position(fighter, {draw(4000), draw(2250), 0}));
        or_throw(world.emplace(fighter, Hitbox{10, 1e9F, index % 2 == 0 ? Team::monster : Team::player}));
        or_throw(world.emplace(fighter,
                               MovementPattern{.pattern = PatternKind::sine, .speed = 0, .phase = draw(6)}));
        or_throw(world.emplace(fighter, MonsterAI{.shoot_interval = 0.3,
                                                  .shoot_cooldown = draw(0.3),
                                                  .volley = {VolleyShape::ring, 26, 0, 0.1F}}));
    }
    for (int tick = 0; tick < ticks_to_fill; ++tick) {
        or_throw(world.step());
    }
    return world;
}

/// The seconds for one missile and step.
double time_battle(int hitboxes) {
    World world = battle(hitboxes);
    double missile_steps = 0;
    const double seconds = processor_seconds([&] {
        for (int tick = 0; tick < ticks_timed; ++tick) {
            missile_steps += static_cast<double>(world.size()) - hitboxes;
            or_throw(world.step());
        }
    });
    const double share_of_plan = missile_steps / ticks_timed / (250 * hitboxes);
    require(share_of_plan > 0.95 && share_of_plan < 1.05, "the battle has the wrong number of missiles");
    return seconds / missile_steps;
}

}  // namespace

void missiles(const Settings& settings) {
    compare("missiles", Ratio::cost,
            {{"5,000, with 20 hitboxes", [] { return time_battle(20); }},
             {"50,000, with 200 hitboxes", [] { return time_battle(200); }}},
            settings.rounds());
}

}  // namespace veer::bench
