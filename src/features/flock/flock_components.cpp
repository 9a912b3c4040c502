// Separation, Alignment and Cohesion. The flock system has computed their accelerations.

#include "features/flock/flock_components.hpp"

#include "features/features.hpp"
#include "math/trig.hpp"
#include "world/debug/sketch.hpp"

namespace veer::detail {
namespace {

using Results = FlockScratch::Results;

template <class Rule>
constexpr auto rule_fields = behavior_fields<Rule>(
    field<&Rule::radius>("radius", "Neighbors are the agents closer than this.")
        .radius_around(Around::self)
        .at_least(0),
    field<&Rule::tag>("tag", "Only agents with this tag count. None: all do."),
    field<&Rule::field_of_view>("fieldOfView", "The full angle seen, about the velocity. None: all round.")
        .in("radians")
        .between(0, 6.3),
    field<&Rule::max_neighbors>("maxNeighbors", "Only so many count, nearest first.").between(1, 1024));

/// Rules of priority 0 are blended for the whole chunk at once.
template <class Rule, Vec3 Results::* Own>
void steer_by_rule(Chunk& chunk) {
    const auto results =
        std::span(chunk.simulation().scratch<Separation>().results).subspan(chunk.first_slot(), chunk.size());
    std::array<float, chunk_size> weights{};
    bool has_weights = false;
    chunk.for_each_with<Rule>([&](const Rule& rule, SlotMask places) {
        if (!rule.enabled) return;
        if (rule.priority == 0) {
            fill_places(weights, places, rule.weight);
            has_weights = true;
            return;
        }
        for (Steerer steerer : Steerers(chunk, places, rule.weight, rule.priority)) {
            steerer.push_limited(results[steerer.place()].*Own);
        }
    });
    if (has_weights) chunk.push_limited(strided(results, Own), weights);
}

template <class Rule>
void draw_rule(const Rule& rule, Sketch& sketch) {
    const Storage& entities = sketch.simulation().entities;
    const Vec3 heading = unit(entities.velocities[sketch.slot()]);
    const bool sees_all_round =
        !rule.field_of_view || *rule.field_of_view >= 2 * pi<float> || is_zero(heading);
    const float least_cosine = sees_all_round ? -2 : cos(*rule.field_of_view / 2);
    const auto nearness = [&](std::uint32_t other, Vec3 offset) -> std::optional<float> {
        if (squared_length(offset) >= rule.radius * rule.radius) return std::nullopt;
        if (!rule.tag.empty() && !has_tag(entities, other, rule.tag)) return std::nullopt;
        if (dot(heading, offset) < least_cosine * length(offset)) return std::nullopt;
        return squared_length(offset);
    };
    sketch.neighbors(rule.max_neighbors ? static_cast<std::size_t>(*rule.max_neighbors) : entities.size(),
                     nearness);
}

template <class Rule, Vec3 Results::* Own>
void add_rule(Catalog& catalog, std::string_view help) {
    catalog.add<Rule>(
        help, rule_fields<Rule>,
        {.needs = id_of<Agent>, .steer = steer_by_rule<Rule, Own>, .draw = drawn_as<Rule, draw_rule<Rule>>});
}

}  // namespace

void register_flocking_rules(Catalog& catalog) {
    add_rule<Separation, &Results::separation>(catalog,
                                               "Keeps away from neighbors, the more the closer they are.");
    add_rule<Alignment, &Results::alignment>(catalog, "Goes the way that its neighbors go.");
    add_rule<Cohesion, &Results::cohesion>(catalog, "Heads for its neighbors' center.");
    catalog.add_system({.name = "flock",
                        .phase = Phase::planning,
                        .has_work = has_any<Separation, Alignment, Cohesion>,
                        .run = flock});
}

// Behaviors are summed in this order, so a change alters simulation bits.
void register_flock(Catalog& catalog) {
    register_flocking_rules(catalog);
    register_boid_behaviors(catalog);
}

}  // namespace veer::detail
