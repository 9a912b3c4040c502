// Routes on maps of tiles and outlines, before and after edits.

#include <array>
#include <vector>

#include "hashes.hpp"
#include "inputs.hpp"
#include "tally.hpp"
#include "veer/route_map.hpp"

namespace veer::matrix {
namespace {

constexpr std::uint32_t map_side = 32;

/// On a lattice of `steps` a cell. A coarse one makes ties.
Vec2 lattice_point(Inputs<Vec2>& inputs, std::uint32_t side, std::uint32_t steps) {
    const auto number = [&] {
        return static_cast<float>(inputs.below(side * steps)) / static_cast<float>(steps);
    };
    return {number(), number()};
}

std::vector<std::uint8_t> make_tiles(Inputs<Vec2>& inputs, std::size_t count, std::uint32_t dearest) {
    std::vector<std::uint8_t> tiles(count);
    for (std::uint8_t& tile : tiles) {
        tile = static_cast<std::uint8_t>(inputs.below(8) == 0 ? 0 : 1 + inputs.below(dearest));
    }
    return tiles;
}

void tally_route(const Route& route, Tally& tally) {
    tally.add(route.status, route.length, route.cost, route.work);
    for (const Vec2 point : route.points) {
        tally.add(point);
    }
    for (const RouteGate gate : route.gates) {
        tally.add(gate.left, gate.right);
    }
}

void print_route_map(const std::string& name, std::uint32_t outlines, std::uint32_t dearest) {
    Inputs<Vec2> inputs(outlines + dearest, Scale::ordinary);
    const std::vector<std::uint8_t> tiles = make_tiles(inputs, std::size_t{map_side} * map_side, dearest);
    RouteMap map = must(RouteMap::make({.columns = map_side, .rows = map_side}, tiles, outlines == 0));
    RouteFinder finder;
    Tally tally;
    for (std::uint32_t round = 0; round < 40; ++round) {
        const std::uint32_t steps = round % 2 == 0 ? 2 : 1024;
        const auto point = [&] { return lattice_point(inputs, map_side, steps); };
        const std::array starts{point(), point(), point()};
        const Vec2 to = point();
        if (outlines > 0) {
            const std::array corners{to, to + lattice_point(inputs, 4, steps),
                                     to - lattice_point(inputs, 4, steps)};
            must(map.set_outline({round % outlines, std::span(corners).first(1 + round % 3),
                                  round % 4 == 0 ? 0.3F : 0, true}));
        }
        must(map.set_tiles(round % 29, round * 7 % 29, 3, make_tiles(inputs, 9, dearest)));

        const std::array jam{CostDisc{point(), 4, 3}};
        const RouteOptions options{.radius = std::array{0.0F, 0.3F, 0.5F, 0.7F, 1.0F}[round % 5],
                                   .cost_discs = std::span(jam).first(dearest > 1 ? 1 : 0),
                                   .max_work = round % 7 == 0 ? 9U : 100000U,
                                   .corridor = true};
        std::array<Route, 4> routes;
        must(finder.find_all(map, starts, to, options, std::span(routes).first(3)));
        must(finder.find(map, starts[0], to, options, routes[3]));
        for (const Route& route : routes) {
            tally_route(route, tally);
        }
        tally.add(map.nearest_free(to, options.radius), map.line_of_sight(starts[0], to, options.radius));
    }
    tally.print("routes/" + name);
}

}  // namespace

void print_route_maps() {
    print_route_map("tiles", 0, 1);
    print_route_map("outlines", 25, 1);
    print_route_map("costs", 10, 4);
}

}  // namespace veer::matrix
