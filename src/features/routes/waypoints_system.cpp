// Handing a planned route to its agent's order.

#include "features/routes/routing_system.hpp"
#include "world/entities/editing.hpp"
#include "world/solids/geometry.hpp"

namespace veer::detail {

void store_route(Simulation& simulation, const RouteRequest& request, const veer::Route& route, int choice) {
    ScratchOf<Waypoints>& scratch = simulation.scratch<Waypoints>();
    const Space space = simulation.space();
    const std::span<const Vec2> way = std::span(route.points).subspan(route.points.size() > 1 ? 1 : 0);
    Waypoints fresh{.goal = unproject(request.goal, space),
                    .choice = choice,
                    .reaches = route.status == RouteStatus::reached,
                    .is_cut = way.size() > most_waypoints,
                    .rounds_posts = !scratch.posts.empty(),
                    .planned_on = static_cast<std::int64_t>(simulation.clock.tick),
                    .solids = solids_stamp(simulation)};
    scratch.points.clear();
    for (std::size_t index = 0; index < way.size(); ++index) {
        if (index < most_waypoints) scratch.points.push_back(within_world(unproject(way[index], space)));
        if (index > 0) fresh.beyond += distance(way[index - 1], way[index]);
    }
    const Record& table = simulation.spec(id_of<Waypoints>).record;
    for (const auto& [name, list] :
         {std::pair("points", &scratch.points), std::pair("jams", &scratch.jams)}) {
        if (!list->empty())
            borrow_list(*field_named(table, name), {std::as_bytes(std::span(*list)).data(), list->size()},
                        &fresh);
    }
    const auto* old = simulation.entities.find<Waypoints>(request.slot);
    const bool is_news = old == nullptr || old->solids != fresh.solids || old->goal != fresh.goal;
    const bool is_cut_off = !fresh.reaches && (old == nullptr || old->reaches);
    const std::optional<Destination> before = destination_of(simulation, request.slot);
    if (fresh.reaches && !way.empty() && before && before->alternatives.size() <= 1) {
        // No ground costs less than 1. A lane may be longer than the route whose cost it has.
        const double length = distance(route.points.front(), way.front()) + fresh.beyond;
        fresh.start = within_world(unproject(route.points.front(), space));
        fresh.span = static_cast<float>(min(max(route.cost, length) * 1.001 + 2 * request.radius, 1e29));
        fresh.nearby = scratch.solids.along(simulation, fresh);
    }
    store_component(simulation, {simulation.entities, request.slot}, fresh);
    const std::optional<Destination> after = destination_of(simulation, request.slot);
    if (!before || !after || !after->is_routed) return;

    const bool ends_elsewhere = distance(before->end, after->end) > request.radius;
    Order& order = progress_to_write(simulation, after->component, request.slot);
    if (ends_elsewhere && (order.is_unreachable || is_cut_off)) order.announced.reset();
    // Losing the way and finding it again is no fresh start, or two ways could take turns for ever.
    const bool is_other_way = is_news && abs(before->remaining - after->remaining) > 2 * request.radius;
    if (ends_elsewhere || request.is_jammed || is_other_way || !before->is_routed)
        restart_order(order, *after);
}

}  // namespace veer::detail
