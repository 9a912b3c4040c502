// A horde game, tick by tick: enemies chase a running player among obstacles, and its weapons knock them
// back.

#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

#include "benchmarks.hpp"
#include "crowd_workload.hpp"
#include "stepper.hpp"
#include "veer/components.hpp"
#include "veer/throwing.hpp"

namespace veer::bench {
namespace {

constexpr int horde_ticks = 300;
constexpr int weapons = 20;
constexpr double full_turn = 2 * std::numbers::pi;

Vec3 at_angle(double radius, double angle) {
    return {static_cast<float>(radius * std::cos(angle)), 0, static_cast<float>(radius * std::sin(angle))};
}

/// Point `index` of a sunflower's spiral, which gives each the same `area`.
Vec3 on_spiral(std::size_t index, double area) {
    const double turns = static_cast<double>(index) / std::numbers::phi;
    return at_angle(std::sqrt(static_cast<double>(index) * area / std::numbers::pi), full_turn * turns);
}

struct Tally {
    std::size_t struck = 0;
    std::size_t killed = 0;
    std::size_t contacts = 0;
};

/// Each weapon circles the player, and hurts and knocks back all that it touches.
void swing_weapons(World& world, Tally& tally) {
    const Entity player = world.find("Player").value();
    const Vec3 place = world.position(player).value();
    const double seconds = static_cast<double>(world.tick()) / 30;
    or_throw(world.set_velocity(player, at_angle(5, seconds / 4)));
    std::array<Found, 64> found;
    for (int weapon = 0; weapon < weapons; ++weapon) {
        const Vec3 outward = at_angle(1, seconds * 2 + weapon * full_turn / weapons);
        const Query swing{.center = place + outward * static_cast<float>(5 + weapon % 4 * 4),
                          .radius = 1.5F,
                          .tag = "enemy"};
        const std::size_t count = or_throw(world.query(swing, found));
        require(count <= found.size(), "the horde has piled up");
        for (const Found& enemy : std::span(found).first(count)) {
            or_throw(world.edit<Hitbox>(enemy.entity, [](Hitbox& hitbox) { hitbox.health -= 1; }));
            or_throw(world.impulse(enemy.entity, Vec3{-outward.z, 0, outward.x} * 4.0F));
        }
        tally.struck += count;
    }
}

/// 200 a second die, in groups all over the field, and as many enter at the rim.
void replace_the_dead(World& world, double rim, Tally& tally) {
    if (world.tick() % 3 != 0) return;
    const Vec3 place = at_angle(rim * world.random({}, "reach") * 0.8, full_turn * world.random({}, "angle"));
    const std::size_t dead = or_throw(world.destroy_all({.center = place, .nearest = 20, .tag = "enemy"}));
    for (const std::size_t end = tally.killed + dead; tally.killed < end; ++tally.killed) {
        const Entity enemy = or_throw(world.spawn(world.find_prefab("enemy").value()));
        const double angle = full_turn * static_cast<double>(tally.killed) / std::numbers::phi;
        or_throw(world.set_position(enemy, at_angle(rim, angle)));
    }
}

World horde_world(std::size_t count, Tally& tally) {
    constexpr double area = 2;  // For each enemy, as in `crowd`.
    constexpr std::size_t obstacles = 200;
    const double rim = std::sqrt(static_cast<double>(count + obstacles) * area / std::numbers::pi) + 2;
    Registry rules;
    or_throw(rules.add_system("fight", Phase::after_moving, [&tally, rim](World& world) {
        swing_weapons(world, tally);
        replace_the_dead(world, rim, tally);
    }));
    World world = or_throw(World::make({.tick_rate = 30}, rules));

    const Entity player = or_throw(world.create("Player"));
    or_throw(world.emplace<Agent>(player));
    or_throw(world.emplace<Hitbox>(player, {.health = 1e6F, .team = Team::player, .contact_damage = 10}));
    const Entity enemy = or_throw(world.create_prefab("enemy"));
    or_throw(world.add_tag(enemy, "enemy"));
    or_throw(world.emplace<Agent>(enemy, {.max_speed = 1.5F}));
    or_throw(world.emplace<Seek>(enemy, {.target = player}));
    or_throw(world.emplace<CrowdAvoidance>(enemy));
    or_throw(world.emplace<Hitbox>(enemy, {.health = 1000, .contact_damage = 5}));

    // Every so many places of the spiral hold an obstacle.
    const std::size_t period = count / obstacles + 1;
    for (std::size_t index = 1; index <= count + obstacles; ++index) {
        const bool is_obstacle = index % period == 0 && index / period <= obstacles;
        const Entity entity = or_throw(is_obstacle ? world.create() : world.spawn(enemy));
        if (is_obstacle) {
            or_throw(
                world.emplace<MeshPrimitive>(entity, {.primitive = Primitive::cylinder, .diameter = 1.5F}));
            or_throw(world.emplace<Collider>(entity));
        }
        or_throw(world.set_position(entity, on_spiral(index, area)));
    }
    return world;
}

/// The seconds of each tick but the first, which takes the working memory.
std::vector<double> play_horde(std::size_t count, Tally& tally) {
    tally = {};
    World world = horde_world(count, tally);
    or_throw(world.step());
    std::vector<double> ticks;
    for (int tick = 0; tick < horde_ticks; ++tick) {
        ticks.push_back(processor_seconds([&] { or_throw(world.step()); }));
        require(world.warnings().empty(), "the horde has warned");
        for (const Event& event : world.events()) {
            tally.contacts += event_if<ContactBegan>(event) != nullptr ? 1 : 0;
        }
    }
    require(tally.killed == 2000 && tally.struck > 0 && tally.contacts > 0, "the horde has not fought");
    return ticks;
}

void compare_horde(std::size_t count, const Settings& settings) {
    const auto crowd = [&] {
        World world = crowd_world(lattice(count));
        or_throw(world.step());
        return repeated_seconds(crowd_steps, [&] { or_throw(world.step()); }) / static_cast<double>(count);
    };
    // Every round does the same work in each tick, so the least of its times is the one without noise.
    std::vector<double> best;
    Tally tally;
    const auto fight = [&] {
        const std::vector<double> ticks = play_horde(count, tally);
        if (best.empty()) best = ticks;
        keep_least(best, ticks);
        return std::reduce(ticks.begin(), ticks.end()) / horde_ticks / static_cast<double>(count);
    };
    compare("horde, " + grouped(count), Ratio::cost, {{"crowd", crowd}, {"horde", fight, 1.5}},
            settings.repeats.value_or(3));

    const double median = percentile(best, 50);
    const auto row = [&](const std::string& name, std::size_t percent) {
        const double time = percentile(best, percent);
        return std::vector{name, with_decimals(time * 1e3, 2), with_decimals(time / median, 2)};
    };
    record_table({{"horde", "ms", "Times the median"},
                  row("The median tick", 50),
                  row("The 99th percentile", 99),
                  row("The worst tick", 100)});
    record_table({{"In 10 seconds", "Count"},
                  {"Knocked back", grouped(tally.struck)},
                  {"Contacts begun", grouped(tally.contacts)},
                  {"Killed and replaced", grouped(tally.killed)}});
    compare_threads("horde", [&](const Executor& executor) {
        tally = {};
        World world = horde_world(count, tally);
        world.set_executor(executor);
        for (int tick = 0; tick < horde_ticks / 2; ++tick) {
            or_throw(world.step());
        }
        return world.hash();
    });
    record_amount("horde: the 99th percentile", percentile(best, 99) / median, "medians", 2);
}

}  // namespace

void horde(const Settings& settings) {
    for (const std::size_t count : settings.counts_or({20000})) {
        compare_horde(count, settings);
    }
}

}  // namespace veer::bench
