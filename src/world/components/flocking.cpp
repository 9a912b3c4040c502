// Separation, Alignment and Cohesion. The flock system has computed their accelerations.

#include "veer/components/flocking.hpp"

#include "math/trig.hpp"
#include "world/components/behavior.hpp"
#include "world/debug/sketch.hpp"

namespace veer::detail {
namespace {

template <class Rule>
constexpr auto rule_fields = behavior_fields<Rule>(
    field<&Rule::radius>("radius", "Neighbours are the agents closer than this.")
        .radius_around(Around::self)
        .at_least(0),
    field<&Rule::tag>("tag", "Only agents with this tag count. None: all do."),
    field<&Rule::field_of_view>("fieldOfView", "The full angle seen, about the velocity. None: all round.")
        .in("radians")
        .between(0, 6.3),
    field<&Rule::max_neighbors>("maxNeighbors", "Only so many count, nearest first.").between(1, 1024));

template <class Rule, std::vector<Vec3> FlockScratch::* Results>
[[gnu::flatten]] void steer_rule(const Rule& /*rule*/, Steerer& steerer) {
    steerer.push_limited(in_space((steerer.simulation().flock.*Results)[steerer.slot()], steerer.space()));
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

}  // namespace

template <>
constinit const ComponentSpec Registered<Separation>::spec =
    behavior<Separation, steer_rule<Separation, &FlockScratch::separation>>(
        "Separation", "Keeps away from neighbours, the more the closer they are.", rule_fields<Separation>,
        {.draw = drawn_as<Separation, draw_rule<Separation>>});

template <>
constinit const ComponentSpec Registered<Alignment>::spec =
    behavior<Alignment, steer_rule<Alignment, &FlockScratch::alignment>>(
        "Alignment", "Goes the way that its neighbours go.", rule_fields<Alignment>,
        {.draw = drawn_as<Alignment, draw_rule<Alignment>>});

template <>
constinit const ComponentSpec Registered<Cohesion>::spec =
    behavior<Cohesion, steer_rule<Cohesion, &FlockScratch::cohesion>>(
        "Cohesion", "Heads for its neighbours' centre.", rule_fields<Cohesion>,
        {.draw = drawn_as<Cohesion, draw_rule<Cohesion>>});

}  // namespace veer::detail
