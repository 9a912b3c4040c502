// A route map as a C99 host uses it.

#include "checks.h"

static const veer_vec2 west = {0.5, 0.5};
static const veer_vec2 east = {2.5, 0.5};

/// Three cells by three, with a wall up the middle that leaves the top row open.
static veer_route_map walled_map(void) {
    static const uint8_t tiles[] = {1, 0, 1, 1, 0, 1, 1, 1, 1};
    veer_route_map_options options;
    veer_route_map map = 0;
    MUST(veer_route_map_options_defaults(&options, sizeof options));
    options.enclosed = 1;
    options.grid.columns = options.grid.rows = 3;
    options.tiles = tiles;
    options.tiles_count = 8;
    FAILS(veer_route_map_create(&options, &map), VEER_INVALID_ARGUMENT, "options.tiles: must have 9 items");
    options.tiles_count = 9;
    MUST(veer_route_map_create(&options, &map));
    return map;
}

static void finds_routes(veer_route_map map) {
    const veer_cost_disc jam = {{1.5, 2}, 0.25F, 2};
    const veer_vec2 starts[] = {west, east};
    veer_route_options options;
    veer_route route;
    const veer_route* routes = NULL;
    size_t count = 0;
    MUST(veer_route_options_defaults(&options, sizeof options));
    options.radius = 0;
    options.corridor = 1;
    MUST(veer_route_map_find(map, &west, &east, &options, &route));
    SAME(route.status, VEER_ROUTE_STATUS_REACHED);
    CHECK(route.points_count == 4 && route.points[2].x == 2 && route.points[2].y == 2);
    CHECK(route.gates_count > 0 && route.gates[route.gates_count / 2].right.y == 2);
    CHECK(fabs(route.length - 4.1623) < 1e-4 && route.cost == route.length);

    options.cost_discs = &jam;
    options.cost_discs_count = 1;
    MUST(veer_route_map_find_all(map, starts, 2, &east, &options, &routes, &count));
    CHECK(count == 2 && routes[0].cost > route.cost && routes[1].points_count == 1);
}

static void answers_questions(veer_route_map map) {
    const veer_vec2 in_wall = {1.25, 0.5};
    veer_bool answer = 0;
    veer_vec2 place;
    size_t bytes = 0;
    CHECK(MUST(veer_route_map_is_free(map, &west, 0.5F, &answer)) && answer);
    CHECK(MUST(veer_route_map_line_of_sight(map, &west, &east, 0, &answer)) && !answer);
    CHECK(MUST(veer_route_map_is_reachable(map, &west, &east, 0.5F, &answer)) && answer);
    CHECK(MUST(veer_route_map_nearest_free(map, &in_wall, 0.25F, &place)) && place.x == 0.75);
    FAILS(veer_route_map_nearest_free(map, &west, 9, &place), VEER_NOT_FOUND, "fits nowhere");
    CHECK(MUST(veer_route_map_memory_used(map, &bytes)) && bytes > 0);
}

static void follows_edits(veer_route_map map) {
    const veer_vec2 ends[] = {{1.5, 2}, {1.5, 3}};
    const veer_route_outline door = {7, ends, 2, 0, 0};
    const uint8_t ground = 1;
    veer_route route;
    veer_vec2 place;
    MUST(veer_route_map_set_outline(map, &door));
    CHECK(MUST(veer_route_map_find(map, &west, &east, NULL, &route)) &&
          route.status == VEER_ROUTE_STATUS_UNREACHABLE);
    CHECK(MUST(veer_route_map_nearest_reachable(map, &west, &east, 0.5F, &place)) && place.x == 0.5);
    MUST(veer_route_map_remove_outline(map, 7));
    CHECK(MUST(veer_route_map_find(map, &west, &east, NULL, &route)) &&
          route.status == VEER_ROUTE_STATUS_REACHED);
    MUST(veer_route_map_set_outlines(map, &door, 1));
    MUST(veer_route_map_set_tiles(map, 1, 0, 1, &ground, 1));
    CHECK(MUST(veer_route_map_find(map, &west, &east, NULL, &route)) && route.length == 2);
}

int main(void) {
    const veer_route_map map = walled_map();
    finds_routes(map);
    answers_questions(map);
    follows_edits(map);
    MUST(veer_route_map_destroy(map));
    return finish();
}
