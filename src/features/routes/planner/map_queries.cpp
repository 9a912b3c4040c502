// What a RouteMap answers without finding a route.

#include "features/routes/planner/map_data.hpp"
#include "features/routes/planner/nearest_place.hpp"
#include "math/memory.hpp"
#include "math/try.hpp"
#include "veer/float_guard.hpp"

namespace veer {
namespace {

using detail::planner::NearestMemory;
using detail::planner::Point;
using detail::planner::Radius;
using detail::planner::Sweeper;

/// Checks the arguments, and gives them to `answer` in cells, after the map and working memory.
template <class Answer, class Memory, class Data, class Ask>
Result<Answer> ask(const std::unique_ptr<Data>& data, std::string_view first, Vec2 from, Vec2 to,
                   float radius, const Ask& answer) noexcept {
    const FloatGuard guard;
    VEER_TRY(Data::check_made(data));
    VEER_TRY(data->check_point(first, from));
    VEER_TRY(data->check_point("to", to));
    VEER_TRY(data->check_radius("radius", radius));
    return detail::allocating("map", [&]() -> Result<Answer> {
        Memory memory;
        return answer(data->map, memory, data->in_cells(from), data->in_cells(to),
                      Radius(data->in_cells(radius)));
    });
}

}  // namespace

Result<bool> RouteMap::is_free(Vec2 point, float radius) const noexcept {
    const auto answer = [](const auto& map, Sweeper& sweeper, Point at, Point, Radius disc) {
        return sweeper.place_of(map.mesh, at, disc).has_value();
    };
    return ask<bool, Sweeper>(data_, "point", point, point, radius, answer);
}

Result<bool> RouteMap::line_of_sight(Vec2 from, Vec2 to, float radius) const noexcept {
    const auto answer = [](const auto& map, Sweeper& sweeper, Point a, Point b, Radius disc) {
        if (disc.is_point()) return sweeper.sees(map.mesh, a, b);
        const auto place = sweeper.place_of(map.mesh, a, Radius());
        // As lenient as routes are, and then some for their rounding to floats.
        const double reach = disc.cells() - 3 * detail::planner::overlap;
        return place && sweeper.is_clear(map.triangles(), place->triangle, a, b, reach);
    };
    return ask<bool, Sweeper>(data_, "from", from, to, radius, answer);
}

Result<bool> RouteMap::is_reachable(Vec2 from, Vec2 to, float radius) const noexcept {
    const auto answer = [](const auto& map, NearestMemory& memory, Point a, Point b, Radius disc) {
        const auto start = starting_place(map, memory, a, disc);
        return start && reachable_place(map, memory.sweeper, *start, b, disc);
    };
    return ask<bool, NearestMemory>(data_, "from", from, to, radius, answer);
}

Result<Vec2> RouteMap::nearest_free(Vec2 point, float radius) const noexcept {
    const auto answer = [&](const auto& map, NearestMemory& memory, Point at, Point,
                            Radius disc) -> Result<Vec2> {
        if (memory.sweeper.place_of(map.mesh, at, disc)) return point;
        if (const auto place = nearest_place(map, memory, at, disc)) return data_->in_units(place->at);
        return Error(ErrorCode::not_found, "radius", "fits nowhere on the map");
    };
    return ask<Vec2, NearestMemory>(data_, "point", point, point, radius, answer);
}

Result<Vec2> RouteMap::nearest_reachable(Vec2 from, Vec2 to, float radius) const noexcept {
    const auto answer = [&](const auto& map, NearestMemory& memory, Point a, Point b, Radius disc) {
        const auto start = starting_place(map, memory, a, disc);
        if (!start) return from;
        if (reachable_place(map, memory.sweeper, *start, b, disc)) return to;
        return data_->in_units(
            nearest_place(map, memory, b, disc, start->triangle, disc).value_or(*start).at);
    };
    return ask<Vec2, NearestMemory>(data_, "from", from, to, radius, answer);
}

}  // namespace veer
