// Layouts and parameters that could throw the batch call off its fast path. Nothing moves between calls.

#include "benchmarks.hpp"
#include "flock_workload.hpp"

namespace veer::bench {
namespace {

struct Layout {
    std::vector<Boid<Vec3>> boids;
    std::vector<Species> species = {flock_species};
    std::vector<std::uint32_t> kinds;

    template <class Change>
    void change_rules(Change change) {
        for (Species& each : species) {
            change(each.separation);
            change(each.alignment);
            change(each.cohesion);
        }
    }

    /// `place(position, index)` gives each boid's new position.
    template <class Place>
    void rearrange(Place place) {
        for (std::size_t i = 0; i < boids.size(); ++i) {
            boids[i].position = place(boids[i].position, static_cast<float>(i));
        }
    }
};

void limit_to_seven(Layout& layout) {
    layout.change_rules([](FlockRule& rule) { rule.max_neighbors = 7; });
}

void narrow_views(Layout& layout) {
    layout.change_rules([](FlockRule& rule) { rule.field_of_view = 4; });
}

void mix_species(Layout& layout) {
    layout.species.assign(1000, flock_species);
    for (std::uint32_t i = 0; i < layout.species.size(); ++i) {
        Species& species = layout.species[i];
        species.max_speed += 0.01F * static_cast<float>(i);
        species.groups = 1U << i % 3;
        species.alignment.radius -= 0.002F * static_cast<float>(i);
        species.alignment.mask = species.groups;
    }
    for (std::size_t i = 0; i < layout.boids.size(); ++i) {
        layout.kinds.push_back(static_cast<std::uint32_t>(i % layout.species.size()));
    }
}

void add_far_sighted_agent(Layout& layout) {
    layout.species.push_back({.alignment = {.radius = 500}, .cohesion = {.radius = 500}});
    layout.kinds.assign(layout.boids.size(), 0);
    layout.kinds[0] = 1;
}

void split_in_two(Layout& layout) {
    const float half = side_for<Vec3>(layout.boids.size()) / 2;
    layout.rearrange([half](Vec3 at, float) { return at.x < half ? at : at + Vec3{1e6F, 1e6F, 1e6F}; });
}

void shrink(Layout& layout, float side) {
    const float scale = side / side_for<Vec3>(layout.boids.size());
    layout.rearrange([scale](Vec3 at, float) { return at * scale; });
    limit_to_seven(layout);
}

struct Variant {
    const char* name;
    void (*make)(Layout&);
};

constexpr Variant variants[] = {
    {"uniform", [](Layout&) {}},
    {"field of view", narrow_views},
    {"1000 species, with masks", mix_species},
    {"7 nearest", limit_to_seven},
    {"one agent with 100 times the radius", add_far_sighted_agent},
    {"two clusters 1e6 apart", split_in_two},
    {"thin line along x",
     [](Layout& all) { all.rearrange([](Vec3, float i) { return Vec3{i / 2, 0, 0}; }); }},
    {"thin diagonal line",
     [](Layout& all) { all.rearrange([](Vec3, float i) { return Vec3{i, i, i} * 0.3F; }); }},
    {"1000 times sparser", [](Layout& all) { all.rearrange([](Vec3 at, float) { return at * 10; }); }},
    {"all within one radius, 7 nearest", [](Layout& all) { shrink(all, 2); }},
    {"all on one point, 7 nearest", [](Layout& all) { shrink(all, 0); }},
};

}  // namespace

void flock_layouts(const Settings& settings) {
    constexpr int calls = 3;
    for (const std::size_t count : settings.agent_counts) {
        const Layout uniform{scatter<Vec3>(count, side_for<Vec3>(count))};
        Flock flock;
        const auto run = [&](const Variant& variant) {
            Layout layout = uniform;
            variant.make(layout);
            return processor_seconds([&] {
                for (int call = 0; call < calls; ++call) {
                    require(steer_batch(flock, layout.boids, {}, layout.species, layout.kinds),
                            "the batch call failed");
                }
            });
        };
        std::vector<Contender> contenders;
        for (const Variant& variant : variants) {
            contenders.push_back({variant.name, [&] { return run(variant); }});
        }
        compare("layouts, " + std::to_string(count) + " agents", static_cast<double>(count) * calls,
                contenders, settings.repeats);
    }
}

}  // namespace veer::bench
