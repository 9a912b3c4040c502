// Pathfinding in a plane, without a world: any-angle routes for any radius, on a map that changes.
// Points are rounded to single precision.
#ifndef VEER_C_ROUTES_H
#define VEER_C_ROUTES_H

#include "veer/c/navigation.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Tiles and outlines, and all that routes need to know of them. Every answer depends on what the map holds
/// now, to the bit, and not on the edits that led there.
typedef uint64_t veer_route_map;

/// What a map begins with. The default is an open plane.
typedef struct veer_route_map_options {
    uint32_t size;
    veer_bool enclosed;  ///< Whether all beyond the grid is solid.
    veer_cell_grid
        grid;  ///< One without cells still sets the scale: outlines are rounded to 1/16,384 of a cell.
    VEER_OPTIONAL const uint8_t* tiles;  ///< One a cell: 0 is solid, and 1 to 9 are costs. Null: all 1.
    size_t tiles_count;
} veer_route_map_options;
VEER_API veer_status veer_route_map_options_defaults(veer_route_map_options* out_defaults, size_t size);

/// A new map. It copies the tiles.
VEER_API veer_status veer_route_map_create(VEER_OPTIONAL const veer_route_map_options* options,
                                           veer_route_map* out_map);

/// Frees the map.
VEER_API veer_status veer_route_map_destroy(veer_route_map map);

/// Replaces a block that is `columns` wide. Its lowest corner is `column` and `row` cells from the origin.
VEER_API veer_status veer_route_map_set_tiles(veer_route_map map, uint32_t column, uint32_t row,
                                              uint32_t columns, const uint8_t* tiles, size_t tiles_count);

/// A solid: all that lies within `radius` of a point, a line of points or a polygon.
typedef struct veer_route_outline {
    uint64_t id;  ///< Yours to choose. It has no effect on any result.
    const veer_vec2* points;
    size_t points_count;
    float radius;
    veer_bool closed;  ///< Joins the last point to the first and fills the polygon, unless it crosses itself.
} veer_route_outline;

/// Adds the outline, or replaces the one with its id. Outlines may overlap each other and the tiles.
VEER_API veer_status veer_route_map_set_outline(veer_route_map map, const veer_route_outline* outline);

/// Fails if there is none with that id.
VEER_API veer_status veer_route_map_remove_outline(veer_route_map map, uint64_t id);

/// Makes these the only outlines. Only what differs is rebuilt.
VEER_API veer_status veer_route_map_set_outlines(veer_route_map map, const veer_route_outline* outlines,
                                                 size_t outlines_count);

/// Whether a disc at `point` overlaps nothing solid. It may touch.
VEER_API veer_status veer_route_map_is_free(veer_route_map map, const veer_vec2* point, float radius,
                                            veer_bool* out_is_free);

/// Whether a disc can go straight from `from` to `to`. Nothing passes between solids that touch.
VEER_API veer_status veer_route_map_line_of_sight(veer_route_map map, const veer_vec2* from,
                                                  const veer_vec2* to, float radius, veer_bool* out_is_clear);

/// Whether a route would reach `to`. It does not search the map.
VEER_API veer_status veer_route_map_is_reachable(veer_route_map map, const veer_vec2* from,
                                                 const veer_vec2* to, float radius,
                                                 veer_bool* out_is_reachable);

/// The nearest place where the disc is free. Fails if there is none.
VEER_API veer_status veer_route_map_nearest_free(veer_route_map map, const veer_vec2* point, float radius,
                                                 veer_vec2* out_place);

/// Where a route from `from` to `to` would end.
VEER_API veer_status veer_route_map_nearest_reachable(veer_route_map map, const veer_vec2* from,
                                                      const veer_vec2* to, float radius,
                                                      veer_vec2* out_place);

/// The bytes that the map holds, without the working memory of searches.
VEER_API veer_status veer_route_map_memory_used(veer_route_map map, size_t* out_bytes);

/// Ground that is dearer for one query, such as a jam.
typedef struct veer_cost_disc {
    veer_vec2 center;
    float radius;
    float extra_cost;  ///< From 0 to 1,000; added to the cost of the tiles under it.
} veer_cost_disc;

/// What a route is to be like.
typedef struct veer_route_options {
    uint32_t size;
    float radius;       ///< How far the route keeps from all that is solid: 0.5 by default, and 0 is allowed.
    uint32_t max_work;  ///< Searching stops once `work` reaches this. By default it never does.
    veer_bool corridor;  ///< Whether to give the route's `gates`.
    const veer_cost_disc* cost_discs;
    size_t cost_discs_count;
} veer_route_options;
VEER_API veer_status veer_route_options_defaults(veer_route_options* out_defaults, size_t size);

/// Where a route ends.
typedef int32_t veer_route_status;
enum {
    VEER_ROUTE_STATUS_REACHED = 0,      ///< At the target.
    VEER_ROUTE_STATUS_UNREACHABLE = 1,  ///< As near to the target as the radius can get.
    VEER_ROUTE_STATUS_OUT_OF_WORK = 2,  ///< Short of the target, or by a way that may not be the cheapest.
    VEER_ROUTE_STATUS_NO_ROOM = 3       ///< At the start: the radius fits nowhere that it is joined to.
};

/// An opening that a route goes through, between two points of solids, as the traveller sees them.
typedef struct veer_route_gate {
    veer_vec2 left;
    veer_vec2 right;
} veer_route_gate;

/// A way across a map.
typedef struct veer_route {
    veer_route_status status;
    uint32_t work;  ///< The steps of searching. The same on every machine.
    double length;
    double cost;              ///< The length, with each stretch times the cost of its ground.
    const veer_vec2* points;  ///< From the start to the end, both included.
    size_t points_count;
    const veer_route_gate* gates;  ///< In order. Each shares an end with the next.
    size_t gates_count;
    uint64_t reserved[2];
} veer_route;

/// A short route. A start without room first moves to the nearest place that has it.
VEER_API veer_status veer_route_map_find(veer_route_map map, const veer_vec2* from, const veer_vec2* to,
                                         VEER_OPTIONAL const veer_route_options* options,
                                         veer_route* out_route);

/// A route for each of `starts`, from one search. `max_work` limits the sum of their `work`.
VEER_API veer_status veer_route_map_find_all(veer_route_map map, const veer_vec2* starts, size_t starts_count,
                                             const veer_vec2* to,
                                             VEER_OPTIONAL const veer_route_options* options,
                                             const veer_route** out_routes, size_t* out_routes_count);

#ifdef __cplusplus
}
#endif

#endif
