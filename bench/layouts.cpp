// Parameters and layouts that could throw flocks and crowds off their fast path, each through the batch call
// and in a world.

#include <bit>

#include "benchmarks.hpp"
#include "crowd_workload.hpp"
#include "flock_steppers.hpp"
#include "veer/components.hpp"
#include "veer/throwing.hpp"

namespace veer::bench {
namespace {

constexpr int layout_steps = 3;
/// The most that a layout may cost, as a multiple of the uniform one, and not be a cliff.
constexpr double cliff = 3;
/// The most that ten times the agents may cost an agent, for a cost that counts as linear.
constexpr double linear = 1.5;

using Layout = FlockLayout<Vec3>;

/// The tag for the lowest of `groups`.
std::string tag_of(std::uint32_t groups) {
    return "group" + std::to_string(std::countr_zero(groups));
}

template <class Component>
void add_rule(World& world, Entity prefab, const FlockRule& rule) {
    const FlockRule plain;
    Component component{.radius = rule.radius, .weight = rule.weight};
    if (rule.mask != plain.mask) component.tag = Name(tag_of(rule.mask));
    if (rule.field_of_view != plain.field_of_view) component.field_of_view = rule.field_of_view;
    if (rule.max_neighbors != plain.max_neighbors)
        component.max_neighbors = static_cast<int>(rule.max_neighbors);
    or_throw(world.emplace(prefab, component));
}

World world_of(const Layout& layout) {
    World world = or_throw(World::make({.space = Space::xyz}));
    std::vector<Entity> prefabs;
    for (const Species& species : layout.species) {
        const Entity prefab = or_throw(world.create_prefab("species" + std::to_string(prefabs.size())));
        or_throw(world.add_tag(prefab, tag_of(species.groups)));
        or_throw(world.emplace<Agent>(
            prefab, {.max_speed = species.max_speed, .max_acceleration = species.max_acceleration}));
        add_rule<Separation>(world, prefab, species.separation);
        add_rule<Alignment>(world, prefab, species.alignment);
        add_rule<Cohesion>(world, prefab, species.cohesion);
        prefabs.push_back(prefab);
    }
    for (std::size_t i = 0; i < layout.boids.size(); ++i) {
        const Entity entity = or_throw(world.spawn(prefabs[layout.kinds.empty() ? 0 : layout.kinds[i]]));
        or_throw(world.set_position(entity, layout.boids[i].position));
        or_throw(world.set_velocity(entity, layout.boids[i].velocity));
    }
    return world;
}

SharedStepper start(const Layout& layout, bool in_world) {
    return in_world ? step_world(world_of(layout)) : step_flock(layout);
}

SharedStepper start(const CrowdTask& task, bool in_world) {
    return in_world ? step_world(crowd_world(task)) : std::make_shared<BatchCrowd>(task);
}

template <class Start>
struct Variant {
    std::string name;
    Start start;
    std::optional<double> target;
    Simd simd = Simd::automatic;
};

/// Compares the variants with the first, once through the batch call and once in a world.
template <class Start>
void compare_variants(const std::string& workload, const std::vector<Variant<Start>>& variants,
                      const Settings& settings) {
    for (const bool in_world : {false, true}) {
        std::vector<Contender> contenders;
        contenders.reserve(variants.size());
        for (const Variant<Start>& each : variants) {
            contenders.push_back(stepping(each.name, start(each.start, in_world), layout_steps, each.target,
                                          {.simd = each.simd}));
        }
        compare(workload + (in_world ? ", world" : ", batch"), Ratio::cost, contenders,
                settings.repeats.value_or(3));
    }
}

Layout open_flock(std::size_t count) {
    return {scatter<Vec3>(count, side_for<Vec3>(count))};
}

template <class Field>
Layout with_rules(Layout layout, Field FlockRule::* field, std::type_identity_t<Field> value) {
    for (Species& each : layout.species) {
        each.separation.*field = each.alignment.*field = each.cohesion.*field = value;
    }
    return layout;
}

Layout seven_nearest(const Layout& layout) {
    return with_rules(layout, &FlockRule::max_neighbors, 7);
}

/// `place(position, index)` gives each boid's new position.
template <class Place>
Layout rearranged(Layout layout, Place place) {
    for (std::size_t i = 0; i < layout.boids.size(); ++i) {
        layout.boids[i].position = place(layout.boids[i].position, static_cast<float>(i));
    }
    return layout;
}

/// Each has its own speed and radius. With `groups` above 1, each aligns only with its own group.
Layout with_species(Layout layout, std::uint32_t count, std::uint32_t groups) {
    layout.species.assign(count, flock_species);
    for (std::uint32_t i = 0; i < count; ++i) {
        const float share = static_cast<float>(i) / static_cast<float>(count);
        Species& species = layout.species[i];
        species.max_speed += 10 * share;
        species.alignment.radius -= 2 * share;
        species.groups = 1U << i % groups;
        if (groups > 1) species.alignment.mask = species.groups;
    }
    for (std::size_t i = 0; i < layout.boids.size(); ++i) {
        layout.kinds.push_back(static_cast<std::uint32_t>(i % count));
    }
    return layout;
}

Layout with_giant(Layout layout) {
    layout.species.push_back(
        {.separation = {.radius = 200}, .alignment = {.radius = 500}, .cohesion = {.radius = 500}});
    layout.kinds.assign(layout.boids.size(), 0);
    layout.kinds[0] = 1;
    return layout;
}

/// All within a cube of `side`, each minding the 7 nearest.
Layout flock_pile(std::size_t count, float side) {
    const float scale = side / side_for<Vec3>(count);
    return seven_nearest(rearranged(open_flock(count), [scale](Vec3 at, float) { return at * scale; }));
}

CrowdTask crowd_pile(std::size_t count) {
    CrowdTask pile = lattice(count);
    pile.starts.assign(count, {});
    return pile;
}

}  // namespace

void flock_mixtures(const Settings& settings) {
    constexpr double mixed = 2;  // Scalar code costs far more, as the last row shows.
    for (const std::size_t count : settings.counts_or({100000})) {
        const Layout uniform = open_flock(count);
        compare_variants<Layout>(
            "flock3d, " + grouped(count),
            {{"uniform", uniform},
             {"field of view", with_rules(uniform, &FlockRule::field_of_view, 4), mixed},
             {"1,000 sets of parameters", with_species(uniform, 1000, 1), mixed},
             {"a set for each agent", with_species(uniform, static_cast<std::uint32_t>(count), 1)},
             {"3 species", with_species(uniform, 3, 3), mixed},
             {"7 nearest", seven_nearest(uniform)},
             {"uniform, in scalar code", uniform, {}, Simd::scalar}},
            settings);
    }
}

void flock_cliffs(const Settings& settings) {
    for (const std::size_t count : settings.counts_or({100000})) {
        const std::string workload = "flock3d, " + grouped(count);
        const Layout uniform = open_flock(count);
        const float half = side_for<Vec3>(count) / 2;
        const auto split = [half](Vec3 at, float) { return at.x < half ? at : at + Vec3{1e6F, 1e6F, 1e6F}; };
        const auto straight = [](Vec3, float i) { return Vec3{i / 2, 0, 0}; };
        const auto diagonal = [](Vec3, float i) { return Vec3{i, i, i} * 0.3F; };
        const auto sparse = [](Vec3 at, float) { return at * 10; };
        compare_variants<Layout>(workload,
                                 {{"uniform", uniform},
                                  {"thin line", rearranged(uniform, straight), cliff},
                                  {"thin diagonal line", rearranged(uniform, diagonal), cliff},
                                  {"two clusters 1e6 apart", rearranged(uniform, split), cliff},
                                  {"one 100 times the radius", with_giant(uniform), cliff},
                                  {"1,000 times sparser", rearranged(uniform, sparse), cliff},
                                  {"7 nearest", seven_nearest(uniform)}},
                                 settings);
        compare_variants<Layout>(workload,
                                 {{"7 nearest", seven_nearest(uniform)},
                                  {"on one point", flock_pile(count, 0), cliff},
                                  {"within one radius", flock_pile(count, 2), cliff}},
                                 settings);
        compare_variants<Layout>(
            workload,
            {{"a tenth as many", flock_pile(count / 10, 0)}, {"on one point", flock_pile(count, 0), linear}},
            settings);
    }
}

void crowd_cliffs(const Settings& settings) {
    for (const std::size_t count : settings.counts_or({100000})) {
        const std::string workload = "crowd, " + grouped(count);
        const CrowdTask uniform = lattice(count);
        CrowdTask formation = lattice(count, 0);
        formation.goals = formation.starts;
        CrowdTask line = uniform;
        CrowdTask clusters = uniform;
        CrowdTask giant = uniform;
        for (std::size_t i = 0; i < count; ++i) {
            line.starts[i] = {0, 1.2F * static_cast<float>(i)};
            if (i >= count / 2) clusters.starts[i].x += 1e6F;
        }
        giant.giant_radius = 100 * giant.kind.radius;
        giant.starts[0] = giant.starts[0] - Vec2{giant.giant_radius, 0};
        compare_variants<CrowdTask>(workload,
                                    {{"uniform", uniform},
                                     {"standing in formation", formation, cliff},
                                     {"thin line", line, cliff},
                                     {"two clusters 1e6 apart", clusters, cliff},
                                     {"one 100 times the radius", giant, cliff},
                                     {"on one point", crowd_pile(count), cliff}},
                                    settings);
        compare_variants<CrowdTask>(
            workload,
            {{"a tenth as many", crowd_pile(count / 10)}, {"on one point", crowd_pile(count), linear}},
            settings);
    }
}

}  // namespace veer::bench
