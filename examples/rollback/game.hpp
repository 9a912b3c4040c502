#pragma once

// The rules of a skirmish. Two squads circle their rally points, and fighters that meet wear each other down.
// All of its state is in the world, so all of it rewinds.

#include <string_view>
#include <veer/throwing.hpp>
#include <veer/veer.hpp>

namespace skirmish {

using veer::field;
using veer::or_throw;

struct Fighter {
    static constexpr std::string_view type_name = "Fighter";
    int side = 0;
    int hit_points = 10;
};

struct Circle {
    static constexpr std::string_view type_name = "Circle";
    veer::Target center;
    float radius = 3;
    bool enabled = true;
    float weight = 1;
    int priority = 0;
};

struct CircleState {
    double angle = 0;
};

struct Rally {
    static constexpr std::string_view type_name = "rally";
    int side = 0;
    veer::Vec3 point;
};

struct FighterFell {
    static constexpr std::string_view type_name = "fighter.fell";
    veer::Identity entity;
    int side = 0;
};

inline const char* prefab_of(int side) {
    return side == 0 ? "Red" : "Blue";
}

/// Chases a point that goes round the center at an uneven pace. It computes in doubles, as JavaScript does.
inline std::optional<veer::Vec3> circle(const Circle& circle, CircleState& state,
                                        const veer::SteeredAgent& agent) {
    const std::optional<veer::Located>& center = agent.locate(circle.center);
    if (!center) return std::nullopt;
    state.angle += agent.world.random(agent.entity, "pace") / 20;
    const double x = center->position.x + circle.radius * or_throw(veer::trig::cos(state.angle));
    const double z = center->position.z + circle.radius * or_throw(veer::trig::sin(state.angle));
    return veer::Vec3{static_cast<float>(x - agent.position.x), 0, static_cast<float>(z - agent.position.z)};
}

inline veer::Status rally(veer::World& world, const Rally& order) {
    return world.each<const Fighter>([&](veer::Entity entity, const Fighter& fighter) {
        if (fighter.side != order.side) return;
        or_throw(world.edit<Circle>(entity, [&](Circle& circle) { circle.center = order.point; }));
    });
}

inline int enemies_near(veer::World& world, veer::Entity entity, int side) {
    const veer::Vec3 here = world.positions()[entity.index];
    int count = 0;
    or_throw(world.each<const Fighter>([&](veer::Entity other, const Fighter& fighter) {
        const double x = double{world.positions()[other.index].x} - here.x;
        const double z = double{world.positions()[other.index].z} - here.z;
        if (fighter.side != side && x * x + z * z < 4) ++count;
    }));
    return count;
}

/// Each enemy within reach lands a blow on one tick in twenty. A fighter that falls is replaced at its base.
inline veer::Status fight(veer::World& world) {
    or_throw(world.each<Fighter>([&](veer::Entity entity, Fighter& fighter) {
        if (world.random(entity, "blow") * 20 < enemies_near(world, entity, fighter.side))
            --fighter.hit_points;
    }));
    return world.each<const Fighter>([&](veer::Entity entity, const Fighter& fighter) {
        if (fighter.hit_points > 0) return;
        const int side = fighter.side;
        or_throw(world.emit_event(FighterFell{world.identity(entity), side}));
        or_throw(world.destroy(entity));
        or_throw(world.spawn(world.find_prefab(prefab_of(side)).value_or(veer::Entity{})));
    });
}

inline veer::Registry make_rules() {
    veer::Registry rules;
    or_throw(rules.add_component<Fighter>(
        "Fights for a side.", {field<&Fighter::side>("side", "0 for red, 1 for blue.").between(0, 1),
                               field<&Fighter::hit_points>("hitPoints", "Blows it can take.").at_least(0)}));
    or_throw(rules.add_behavior<Circle, CircleState>(
        "Goes round a point.",
        {field<&Circle::center>("center", "What it goes round."),
         field<&Circle::radius>("radius", "How far out.").at_least(0).radius_around(veer::Around::target)},
        {field<&CircleState::angle>("angle", "Radians.")}, circle));
    or_throw(rules.add_command<Rally>("Sends a side's fighters to a point.",
                                      {field<&Rally::side>("side", "Whose.").between(0, 1),
                                       field<&Rally::point>("point", "Where to.").required()},
                                      rally));
    or_throw(rules.add_event<FighterFell>(
        "A fighter lost its last hit point.",
        {field<&FighterFell::entity>("entity", "Who."), field<&FighterFell::side>("side", "Whose it was.")}));
    or_throw(rules.add_system("fight", veer::Phase::after_moving, fight));
    return rules;
}

inline veer::World make_world() {
    veer::World world = or_throw(veer::World::make({}, make_rules()));
    for (const int side : {0, 1}) {
        const veer::Vec3 base{side == 0 ? -8.0F : 8.0F, 0, 0};
        const veer::Entity prefab = or_throw(world.create_prefab(prefab_of(side)));
        or_throw(world.set_position(prefab, base));
        or_throw(world.emplace<Fighter>(prefab, {.side = side}));
        or_throw(world.emplace<Circle>(prefab, {.center = base}));
        or_throw(world.emplace<veer::Separation>(prefab, {.weight = 1}));
        for (int count = 0; count < 8; ++count) {
            or_throw(world.spawn(prefab));
        }
    }
    return world;
}

}  // namespace skirmish
