#pragma once

// Stands in for a player's mouse. It looks at its own peer's world, predictions and all, and changes nothing.

#include <vector>

#include "game.hpp"

namespace rts {

/// The players give no input after this tick.
constexpr std::uint64_t last_input = std::uint64_t{60} * tick_rate;

class Player {
public:
    /// `battlefield` must outlive it.
    Player(int side, const Battlefield& battlefield)
        : side_(side), places_(battlefield.places), random_(side + 1) {}

    /// For the world's next tick. The two sides take turns, so that there is an order every second, and a
    /// tower is placed or razed every 5 s.
    std::vector<veer::Command> input(const veer::World& world) {
        const std::uint64_t tick = world.tick() + 1;
        const int second = static_cast<int>(tick / tick_rate);
        if (tick > last_input || tick % tick_rate != 0 || second % 2 != side_) return {};
        std::vector<veer::Command> commands{order(world, second / 2)};
        if (second % 5 == 0) commands.push_back(build_or_raze(world));
        return commands;
    }

private:
    /// Each squad in turn. Once all have set out, one order in three is an attack, on a unit or a tower.
    veer::Command order(const veer::World& world, int count) {
        const int squad = side_ * squads_a_side + count % squads_a_side;
        const std::vector<veer::Entity> enemies =
            count % 2 == 0 ? owned<Unit>(world, 1 - side_) : owned<veer::Collider>(world, 1 - side_);
        if (count < squads_a_side || count % 3 != 0 || enemies.empty())
            return veer::Command::make("move", {{"squad", squad}, {"point", disputed_place()}});
        const veer::Entity enemy = enemies[random_.next_bits() % enemies.size()];
        return veer::Command::make("attack", {{"squad", squad}, {"enemy", world.id(enemy)}});
    }

    /// It keeps two towers.
    veer::Command build_or_raze(const veer::World& world) {
        const std::vector<veer::Entity> towers = owned<veer::Collider>(world, side_);
        if (towers.size() < 2)
            return veer::Command::make("build", {{"side", side_}, {"point", disputed_place()}});
        return veer::Command::make("raze", {{"building", world.id(towers.front())}});
    }

    /// Anywhere in the half of the map that lies between the camps.
    veer::Vec3 disputed_place() {
        return places_[places_.size() / 4 + random_.next_bits() % (places_.size() / 2)];
    }

    template <class Component>
    static std::vector<veer::Entity> owned(const veer::World& world, int side) {
        std::vector<veer::Entity> entities;
        for (const veer::Entity entity : world.view<Component, Health>()) {
            if (world.get<Health>(entity)->side == side) entities.push_back(entity);
        }
        return entities;
    }

    int side_;
    const std::vector<veer::Vec3>& places_;
    veer::Random random_;
};

}  // namespace rts
