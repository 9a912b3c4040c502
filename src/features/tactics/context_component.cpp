#include "features/tactics/context.hpp"

#include "features/tactics/tactics_components.hpp"
#include "math/number_text.hpp"
#include "world/solids/geometry.hpp"

namespace veer::detail {
namespace {

/// In each of the two lists.
constexpr std::size_t most_context_items = 32;

constexpr Field interest_fields[] = {
    field<&Interest::target>("target", "An entity's id or a point.").needed().required(),
    field<&Interest::weight>("weight", "How much it counts; less with distance.").at_least(0),
};

constexpr Field danger_fields[] = {
    field<&Danger::target>("target", "An entity's id or a point.").needed().required(),
    field<&Danger::radius>("radius", "The distance to keep between centers.")
        .radius_around(Around::target)
        .at_least(0),
};

constexpr Record interest_record = record<Interest>("Interest", "A place to reach.", interest_fields);
constexpr Record danger_record = record<Danger>("Danger", "A place to keep away from.", danger_fields);

constexpr auto context_fields = behavior_fields<ContextSteering>(
    field<&ContextSteering::interests>("interests", "At most 32.").of(interest_record),
    field<&ContextSteering::dangers>("dangers", "At most 32.").of(danger_record),
    field<&ContextSteering::look_ahead>("lookAhead", "A danger farther along a direction does not count.")
        .radius_around(Around::self)
        .above(0),
    field<&ContextSteering::avoid_colliders>("avoidColliders", "Whether colliders are dangers too."));

Status check_context(const ContextSteering& context, Space /*space*/) {
    if (max(context.interests.size(), context.dangers.size()) <= most_context_items) return {};
    const std::string_view list = context.interests.size() > most_context_items ? "interests" : "dangers";
    return Error(ErrorCode::limit_exceeded, {"ContextSteering.", list},
                 {"may have at most ", NumberText(most_context_items), " items"});
}

/// Fills `room` with the places of those `items` that are there, each with its `number`.
template <Vector V, class Item, class Placed>
std::span<const Placed> place_items(const Simulation& simulation, const List<Item>& items,
                                    float Item::* number, std::array<Placed, most_context_items>& room) {
    std::size_t count = 0;
    for (const Item& item : items) {
        const std::optional<Kinematic> seen = locate(simulation, item.target);
        if (seen) room[count++] = {project<V>(seen->position, simulation.space()), item.*number};
    }
    return std::span(room).first(count);
}

template <Vector V>
void choose_direction(const ContextSteering& steering, Steerer& steerer) {
    const Simulation& simulation = steerer.simulation();
    const Space space = steerer.space();
    const BasicAgent<V> agent = project<V>(steerer.agent(), space);
    std::array<Attraction<V>, most_context_items> interests;
    std::array<Zone<V>, most_context_items> dangers;
    const Context<V> context{
        agent.position, place_items<V>(simulation, steering.interests, &Interest::weight, interests),
        place_items<V>(simulation, steering.dangers, &Danger::radius, dangers), steering.look_ahead};

    const bool casts = steering.avoid_colliders && has_obstacles(simulation);
    const float radius = radius_of(simulation, steerer.slot());
    const auto free_way = [&](V direction, float reach) {
        if (!casts) return reach;
        const CastRequest request{steerer.agent().position, unproject(direction, space), reach, radius};
        const std::optional<CastHit> hit = cast_for(simulation, steerer.slot(), request);
        return hit ? hit->distance : reach;
    };
    const std::optional<V> velocity = context_velocity(agent, context, free_way);
    if (!velocity && !steering.interests.empty()) return steerer.slow_when_idle();
    if (!velocity) return;
    if (const Attraction<V>* goal = context.strongest())
        steerer.bound_for(unproject(context.safe_place_for(goal->position), space));
    if (is_zero(*velocity) && can_rest_at(agent, agent.position, 0.0F, steerer.dt())) return steerer.halt();
    steerer.desire(unproject(*velocity, space));
}

void steer_by_context(const ContextSteering& steering, Steerer& steerer) {
    if (steerer.space() == Space::xyz) return choose_direction<Vec3>(steering, steerer);
    choose_direction<Vec2>(steering, steerer);
}

}  // namespace

void register_context_steering(Catalog& catalog) {
    add_behavior<ContextSteering, steer_by_context>(
        catalog, "Takes the most interesting of the least dangerous directions.", context_fields,
        {.check = checked_as<ContextSteering, check_context>});
}

}  // namespace veer::detail
