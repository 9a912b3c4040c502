// Separation, Alignment and Cohesion. The flock system has computed their accelerations.

#include "veer/components/flocking.hpp"

#include "world/components/behavior.hpp"

namespace veer::detail {
namespace {

template <class Rule>
constexpr auto rule_fields = behavior_fields<Rule>(
    field<&Rule::radius>("radius", "Neighbours are the agents closer than this.").in("units").at_least(0),
    field<&Rule::tag>("tag", "Only agents with this tag count. None: all do."),
    field<&Rule::field_of_view>("fieldOfView", "The full angle seen, about the velocity. None: all round.")
        .in("radians")
        .between(0, 6.3),
    field<&Rule::max_neighbors>("maxNeighbors", "Only so many count, nearest first.").between(1, 1024));

template <class Rule, std::vector<Vec3> FlockScratch::* Results>
[[gnu::flatten]] void steer_rule(const Rule& /*rule*/, Steerer& steerer) {
    steerer.push_limited(in_space((steerer.simulation().flock.*Results)[steerer.slot()], steerer.space()));
}

}  // namespace

template <>
constinit const ComponentSpec Registered<Separation>::spec =
    behavior<Separation, steer_rule<Separation, &FlockScratch::separation>>(
        "Separation", "Keeps away from neighbours, the more the closer they are.", rule_fields<Separation>);

template <>
constinit const ComponentSpec Registered<Alignment>::spec =
    behavior<Alignment, steer_rule<Alignment, &FlockScratch::alignment>>(
        "Alignment", "Goes the way that its neighbours go.", rule_fields<Alignment>);

template <>
constinit const ComponentSpec Registered<Cohesion>::spec =
    behavior<Cohesion, steer_rule<Cohesion, &FlockScratch::cohesion>>(
        "Cohesion", "Heads for its neighbours' centre.", rule_fields<Cohesion>);

}  // namespace veer::detail
