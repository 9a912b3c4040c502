// A game's own behavior and system, against what Veer has built in and against a plain array.

#include <algorithm>
#include <cmath>

#include "benchmarks.hpp"
#include "veer/throwing.hpp"
#include "veer/veer.hpp"

namespace veer::bench {
namespace {

struct Chase {
    static constexpr std::string_view type_name = "Chase";
    Target target;
    bool enabled = true;
    float weight = 1;
    int priority = 0;
};

struct Health {
    static constexpr std::string_view type_name = "Health";
    float points = 1;
    float regeneration = 0.01F;
};

constexpr auto chase = [](const Chase& behavior, const SteeredAgent& agent) -> std::optional<Vec3> {
    const std::optional<Located>& target = agent.locate(behavior.target);
    if (!target) return std::nullopt;
    const Vec3 offset = target->position - agent.position;
    const float distance = std::sqrt(offset.x * offset.x + offset.y * offset.y + offset.z * offset.z);
    return distance > 0 ? offset * (agent.max_speed / distance) : Vec3{};
};

void regenerate(Health& health) {
    health.points = std::min(health.points + health.regeneration, 1000.0F);
}

template <class Component>
World world_of(const Registry& rules, std::size_t count, const Component& component) {
    World world = or_throw(World::make({}, rules));
    or_throw(world.set_position(or_throw(world.create("Prey")), {-5000, 0, -5000}));
    for (std::size_t index = 0; index < count; ++index) {
        const Entity entity = or_throw(world.create());
        const std::size_t row = index / 300;
        or_throw(world.set_position(entity, {static_cast<float>(index % 300), 0, static_cast<float>(row)}));
        or_throw(world.emplace(entity, component));
    }
    or_throw(world.step());
    return world;
}

}  // namespace

void game(const Settings& settings) {
    Registry chasing;
    or_throw(chasing.add_behavior<Chase>("", {field<&Chase::target>("target", "")}, chase));
    Registry healing;
    or_throw(healing.add_component<Health>("", {field<&Health::points>("points", "").at_least(0),
                                                field<&Health::regeneration>("regeneration", "")}));
    or_throw(healing.add_system("regenerate", Phase::after_moving, [](World& world) {
        return world.each<Health>([](Entity /*entity*/, Health& health) { regenerate(health); });
    }));

    for (const std::size_t count : settings.counts_or({100000})) {
        const auto timed = [count](const std::function<void()>& work) {
            return [=] { return repeated_seconds(200, work) / static_cast<double>(count); };
        };
        const auto stepping = [&](World& world) { return timed([&] { or_throw(world.step()); }); };

        World seekers = world_of(chasing, count, Seek{"Prey"});
        World chasers = world_of(chasing, count, Chase{"Prey"});
        compare("Seek, " + grouped(count), Ratio::cost,
                {{"built in", stepping(seekers)}, {"a game's copy", stepping(chasers), 1.5}},
                settings.rounds());
        require(or_throw(distance(seekers.positions().back(), chasers.positions().back())) < 0.1F,
                "the copy differs");

        std::vector<Health> plain(count);
        std::ranges::for_each(plain, regenerate);
        World world = world_of(healing, count, Health{});
        compare("regeneration, " + grouped(count), Ratio::cost,
                {{"a plain array",
                  timed([&] { std::ranges::for_each(plain, [](Health& health) { regenerate(health); }); })},
                 {"a system, whole step", stepping(world), 2}},
                settings.rounds());
        require(world.get<Health>(*world.view<Health>().begin()).value_or(Health{}).points ==
                    plain.front().points,
                "the system differs");
    }
}

}  // namespace veer::bench
