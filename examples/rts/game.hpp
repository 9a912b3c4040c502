#pragma once

// The rules of a real-time strategy game. Veer finds the ways and moves the crowds; the game adds orders,
// buildings and hit points. All of its state is in the world, so all of it rewinds.

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string_view>
#include <vector>
#include <veer/throwing.hpp>
#include <veer/veer.hpp>

#include "battlefield.hpp"

namespace rts {

using veer::field;
using veer::or_throw;

constexpr int tick_rate = 30;
constexpr int squads_a_side = 8;
constexpr int units_a_squad = 50;
constexpr int units_a_side = squads_a_side * units_a_squad;

/// Of units and buildings.
struct Health {
    static constexpr std::string_view type_name = "Health";
    int side = 0;
    int points = 1;
    float radius = 0;  ///< A blow lands from a cell beyond this.
};

/// What became of a unit's last order.
enum class Outcome : int { no_order, under_way, arrived, unreachable, target_gone };

struct Unit {
    static constexpr std::string_view type_name = "Unit";
    int squad = 0;  ///< Blue's numbers follow Red's.
    int damage = 1;
    Outcome outcome = Outcome::no_order;
};

struct Move {
    static constexpr std::string_view type_name = "move";
    int squad = 0;
    veer::Vec3 point;
};

struct Attack {
    static constexpr std::string_view type_name = "attack";
    int squad = 0;
    veer::EntityRef enemy;
};

struct Build {
    static constexpr std::string_view type_name = "build";
    int side = 0;
    veer::Vec3 point;
};

struct Raze {
    static constexpr std::string_view type_name = "raze";
    veer::EntityRef building;
};

/// All that a group order takes. Units of one size share a search, and the squad settles round its target.
inline veer::Status send_squad(veer::World& world, int squad, const veer::Target& target) {
    return world.each<Unit>([&](veer::Entity entity, Unit& unit) {
        if (unit.squad != squad || world.get<veer::Navigate>(entity)->target == target) return;
        or_throw(world.emplace<veer::Navigate>(entity, {.target = target}));
        unit.outcome = Outcome::under_way;
    });
}

/// A building is a Collider. Routes go round it from this tick on, with nothing to bake.
inline void build(veer::World& world, const Build& order) {
    const veer::Entity tower = or_throw(world.create());
    or_throw(world.emplace<veer::MeshPrimitive>(tower, {.position = order.point, .width = 4, .depth = 4}));
    or_throw(world.emplace<veer::Collider>(tower));
    or_throw(world.emplace<Health>(tower, {.side = order.side, .points = 400, .radius = 2.8F}));
}

/// It may have fallen while the order was on its way.
inline veer::Status raze(veer::World& world, const Raze& order) {
    const std::optional<veer::Entity> building = world.find(order.building.id());
    return building && world.has<veer::Collider>(*building) ? world.destroy(*building) : veer::Status();
}

inline bool is_target_gone(const veer::World& world, veer::Entity unit) {
    const veer::Target target = world.get<veer::Navigate>(unit)->target;
    return !target.is_point() && !world.find(target.entity().id());
}

/// Veer ends every order with one of two events.
inline void note_outcomes(veer::World& world) {
    const veer::Column<Unit> units = or_throw(world.column<Unit>());
    for (const veer::Event& event : world.events()) {
        if (const auto* arrived = veer::event_if<veer::AgentArrived>(event)) {
            units.find(arrived->entity.handle)->outcome = Outcome::arrived;
        } else if (const auto* failed = veer::event_if<veer::AgentUnreachable>(event)) {
            const veer::Entity unit = failed->entity.handle;
            units.find(unit)->outcome =
                is_target_gone(world, unit) ? Outcome::target_gone : Outcome::unreachable;
        }
    }
}

/// Once a second each unit strikes the nearest enemy in its reach, whatever its order.
inline veer::Status fight(veer::World& world) {
    const int enemy = static_cast<int>(world.tick() % 2);  // The sides take turns, so one grid serves a tick.
    std::vector<Health*> victims;
    std::vector<veer::Vec3> positions;
    or_throw(world.each<Health>([&](veer::Entity entity, Health& health) {
        if (health.side != enemy) return;
        victims.push_back(&health);
        positions.push_back(world.positions()[entity.index]);
    }));
    veer::NeighborGrid grid;
    or_throw(grid.build(veer::vectors(positions), 5));
    or_throw(world.each<const Unit, Health>([&](veer::Entity entity, const Unit& unit, const Health& own) {
        if (own.side == enemy || (world.tick() / 2 + entity.index) % (tick_rate / 2) != 0) return;
        std::array<veer::NearPoint, 1> nearest;
        if (or_throw(grid.nearest(world.positions()[entity.index], nearest, 5)) == 0) return;
        Health& victim = *victims[nearest[0].index];
        const float reach = own.radius + victim.radius + 1;
        if (nearest[0].distance_squared < reach * reach) victim.points -= unit.damage;
    }));
    return world.each<const Health>([&](veer::Entity entity, const Health& health) {
        if (health.points <= 0) or_throw(world.destroy(entity));
    });
}

inline veer::Registry make_rules() {
    static constexpr std::string_view outcomes[] = {"noOrder", "underWay", "arrived", "unreachable",
                                                    "targetGone"};
    veer::Registry rules;
    or_throw(rules.add_component<Health>(
        "Can be destroyed.", {field<&Health::side>("side", "0 for red, 1 for blue.").between(0, 1),
                              field<&Health::points>("points", "What is left."),
                              field<&Health::radius>("radius", "Its size as a target.")}));
    or_throw(rules.add_component<Unit>(
        "Takes orders and fights.",
        {field<&Unit::squad>("squad", "Its group."), field<&Unit::damage>("damage", "Points a blow."),
         field<&Unit::outcome>("outcome", "Of its last order.").one_of(outcomes)}));
    or_throw(rules.add_command<Move>(
        "Sends a squad to a point.",
        {field<&Move::squad>("squad", "Who."), field<&Move::point>("point", "Where to.").required()},
        [](veer::World& world, const Move& order) { return send_squad(world, order.squad, order.point); }));
    or_throw(rules.add_command<Attack>(
        "Sends a squad after a unit or a building.",
        {field<&Attack::squad>("squad", "Who."), field<&Attack::enemy>("enemy", "Its id.").required()},
        [](veer::World& world, const Attack& order) { return send_squad(world, order.squad, order.enemy); }));
    or_throw(rules.add_command<Build>("Places a tower.",
                                      {field<&Build::side>("side", "Whose.").between(0, 1),
                                       field<&Build::point>("point", "Its center.").required()},
                                      build));
    or_throw(rules.add_command<Raze>("Removes a tower.",
                                     {field<&Raze::building>("building", "Its id.").required()}, raze));
    or_throw(rules.add_system("note outcomes", veer::Phase::after_moving, note_outcomes));
    or_throw(rules.add_system("fight", veer::Phase::after_moving, fight));
    return rules;
}

/// Of every 25 units, 18 are infantry, 6 are riders and one is a ram.
inline void enlist(veer::World& world, int number, veer::Vec3 place) {
    struct Kind {
        float radius, speed;
        int points, damage;
    };
    const Kind kind = number % 25 == 0  ? Kind{0.9F, 4, 120, 6}
                      : number % 4 == 0 ? Kind{0.45F, 6, 40, 2}
                                        : Kind{0.3F, 5, 20, 1};
    const veer::Entity unit = or_throw(world.create());
    or_throw(world.set_position(unit, place));
    or_throw(world.emplace<veer::Agent>(unit, {.max_speed = kind.speed, .radius = kind.radius}));
    or_throw(world.emplace<veer::CrowdAvoidance>(unit));
    or_throw(world.emplace<veer::Navigate>(unit));
    or_throw(world.emplace<Health>(unit, {number / units_a_side, kind.points, kind.radius}));
    or_throw(world.emplace<Unit>(unit, {.squad = number / units_a_squad, .damage = kind.damage}));
}

/// The armies start in opposite corners.
inline veer::World make_world(const Battlefield& battlefield, const veer::Registry& rules = make_rules()) {
    const std::vector<veer::Vec3>& places = battlefield.places;
    if (places.size() / 2 < units_a_side) throw std::runtime_error("the map has no room for two armies");
    veer::World world = or_throw(veer::World::make({.tick_rate = tick_rate}, rules));
    or_throw(world.emplace<veer::TileMap>(or_throw(world.create("Ground")),
                                          {.origin = battlefield.origin, .map = battlefield.tiles}));
    int number = 0;
    for (const auto first : {places.begin(), places.end() - units_a_side}) {
        std::vector<veer::Vec3> camp(first, first + units_a_side);
        std::ranges::stable_sort(camp, {}, [](veer::Vec3 place) { return place.x - place.z; });
        for (const veer::Vec3 place : camp) {
            enlist(world, number++, place);
        }
    }
    return world;
}

}  // namespace rts
