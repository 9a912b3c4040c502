// Flocks, crowds and neighbor grids over flat lists of numbers, which are copied, or FloatArrays.

#include "functions.h"
#include "generated.h"
#include "objects.h"

/// One of the caller's lists that receives floats.
typedef struct Output {
    int table;  ///< The stack index of the table that they are copied to; 0 if there is none.
    float* values;
    size_t count;
} Output;

static size_t floats_of_a_vector(veer_space space) {
    return space == VEER_SPACE_XY ? 2 : 3;
}

static size_t count_vectors(Call* call, const Place* place, veer_space space, size_t floats) {
    const size_t width = floats_of_a_vector(space);
    if (floats % width != 0) {
        PUSH(call, space_type, &space);
        fail(call, place, "has %d numbers, but the space \"%s\" takes %d for each agent", (int)floats,
             lua_tostring(call->lua, -1), (int)width);
    }
    return floats / width;
}

static void check_indices(Call* call, const Place* place, const uint32_t* indices, size_t count,
                          size_t limit) {
    for (size_t at = 0; at < count; ++at) {
        if (indices[at] >= limit) fail(call, ITEM(place, (int)at + 1), "must be from 1 to %d", (int)limit);
    }
}

/// Pushes the field `name` of argument 3. Gives its stack index if it is a table, and 0 if it is nil.
static int open_table(Call* call, const char* name, bool is_required) {
    const Place* place = FIELD(ARGUMENT("output"), name);
    lua_getfield(call->lua, 3, name);
    const int index = lua_gettop(call->lua);
    if (lua_isnil(call->lua, index) && !is_required) return 0;
    if (!lua_istable(call->lua, index)) fail_type(call, index, place, "a table to fill");
    return index;
}

/// What a table holds already is kept where the call writes nothing: the third axis in a plane.
static Output open_output(Call* call, const char* name, size_t count, bool is_required) {
    lua_State* lua = call->lua;
    Output output = {0, NULL, 0};
    lua_getfield(lua, 3, name);
    output.values = to_float_array(call, lua_gettop(lua), &output.count);
    lua_pop(lua, 1);
    if (output.values == NULL) output.table = open_table(call, name, is_required);
    if (output.table == 0) return output;

    output.count = count;
    output.values = allocate(call, count, sizeof(float));
    for (size_t at = 1; call->space == VEER_SPACE_XZ && at < count; at += 3) {
        lua_rawgeti(lua, output.table, (int)at + 1);
        output.values[at] = to_float(lua_tonumber(lua, -1));
        lua_pop(lua, 1);
    }
    return output;
}

static void close_output(Call* call, Output output) {
    if (output.table != 0) store_floats(call, output.table, output.values, output.count);
}

/// Checks the output's keys, and reads the options.
static veer_batch_options read_settings(Call* call, const Member* output_fields) {
    if (!lua_istable(call->lua, 3)) fail_type(call, 3, ARGUMENT("output"), "a table");
    check_field_names(call, 3, ARGUMENT("output"), output_fields);
    veer_batch_options options;
    read_options(call, 4, &batch_options_type, &options);
    return options;
}

static int push_report(Call* call, const veer_batch_report* report) {
    PUSH(call, batch_report_type, report);
    if (report->rejected == 0) {
        lua_pushnil(call->lua);
        lua_setfield(call->lua, -2, "firstRejected");
    }
    return 1;
}

static int flock_steer(lua_State* lua) {
    static const Member fields[] = {{"acceleration"}, {"separation"}, {"alignment"}, {"cohesion"}, {NULL}};
    enum { OUTPUTS = 4 };
    Call call;
    begin_call(&call, lua, 4);
    const veer_flock flock = check_object(&call, 1, &self_place, &flock_type)->handle;
    const Place* place = ARGUMENT("input");
    veer_flock_input input;
    READ(&call, 2, place, flock_input_type, &input);
    call.space = input.space;
    input.count = count_vectors(&call, FIELD(place, "positions"), input.space, input.positions_count);
    check_indices(&call, FIELD(place, "speciesIndices"), input.species_indices, input.species_indices_count,
                  input.species_count);
    const veer_batch_options options = read_settings(&call, fields);

    Output lists[OUTPUTS];
    for (int index = 0; index < OUTPUTS; ++index) {
        lists[index] = open_output(&call, fields[index].name, input.positions_count, false);
    }
    const veer_flock_output output = {
        .size = sizeof output,
        .acceleration = lists[0].values,
        .acceleration_count = lists[0].count,
        .separation = lists[1].values,
        .separation_count = lists[1].count,
        .alignment = lists[2].values,
        .alignment_count = lists[2].count,
        .cohesion = lists[3].values,
        .cohesion_count = lists[3].count,
    };
    veer_batch_report report;
    check(&call, veer_flock_steer(flock, &input, &output, &options, &report));
    for (int index = 0; index < OUTPUTS; ++index) {
        close_output(&call, lists[index]);
    }
    return push_report(&call, &report);
}

/// A word that the table lacks is zero, so an agent that is new starts afresh.
static uint32_t* read_memories(Call* call, int table, size_t count) {
    const Place* place = FIELD(ARGUMENT("output"), "memories");
    uint32_t* words = allocate(call, count, sizeof(uint32_t));
    const int slot = lua_gettop(call->lua) + 1;
    for (int number = 1; number <= (int)count; ++number) {
        lua_rawgeti(call->lua, table, number);
        if (!lua_isnil(call->lua, slot))
            READ(call, slot, ITEM(place, number), uint32_type, &words[number - 1]);
        lua_pop(call->lua, 1);
    }
    return words;
}

static void store_memories(Call* call, int table, const veer_crowd_output* output) {
    for (size_t at = 0; at < output->memories_count; ++at) {
        push_whole(call, output->memories[at]);
        lua_rawseti(call->lua, table, (int)at + 1);
    }
}

static void store_flags(Call* call, int table, const uint8_t* flags, size_t count) {
    for (size_t at = 0; table != 0 && at < count; ++at) {
        lua_pushboolean(call->lua, flags[at]);
        lua_rawseti(call->lua, table, (int)at + 1);
    }
}

static int crowd_avoid(lua_State* lua) {
    static const Member fields[] = {{"velocities"}, {"memories"}, {"settled"}, {"stuck"}, {NULL}};
    Call call;
    begin_call(&call, lua, 4);
    const veer_crowd crowd = check_object(&call, 1, &self_place, &crowd_type)->handle;
    const Place* place = ARGUMENT("input");
    veer_crowd_input input;
    READ(&call, 2, place, crowd_input_type, &input);
    call.space = input.space;
    input.count = count_vectors(&call, FIELD(place, "positions"), input.space, input.positions_count);
    check_indices(&call, FIELD(place, "kindIndices"), input.kind_indices, input.kind_indices_count,
                  input.kinds_count);
    const veer_batch_options options = read_settings(&call, fields);

    const Output velocities = open_output(&call, "velocities", input.positions_count, true);
    const int memories = open_table(&call, "memories", true);
    const int settled = open_table(&call, "settled", false);
    const int stuck = open_table(&call, "stuck", false);
    veer_crowd_output output = {
        .size = sizeof output,
        .velocities = velocities.values,
        .velocities_count = velocities.count,
        .memories_count = input.count * VEER_CROWD_MEMORY_WORDS,
        .settled = allocate(&call, input.count, 1),
        .settled_count = input.count,
        .stuck = allocate(&call, input.count, 1),
        .stuck_count = input.count,
    };
    output.memories = read_memories(&call, memories, output.memories_count);
    veer_batch_report report;
    check(&call, veer_crowd_avoid(crowd, &input, &output, &options, &report));
    close_output(&call, velocities);
    store_memories(&call, memories, &output);
    store_flags(&call, settled, output.settled, input.count);
    store_flags(&call, stuck, output.stuck, input.count);
    return push_report(&call, &report);
}

/// Copies floats back to the field `name` of argument 1, unless they were changed in place.
static void store_field(Call* call, const char* name, const float* values, size_t count) {
    lua_getfield(call->lua, 1, name);
    if (lua_istable(call->lua, -1)) store_floats(call, lua_gettop(call->lua), values, count);
}

static int integrate_batch(lua_State* lua) {
    Call call;
    begin_call(&call, lua, 2);
    const Place* place = ARGUMENT("motion");
    veer_motion motion;
    READ(&call, 1, place, motion_type, &motion);
    motion.count = count_vectors(&call, FIELD(place, "positions"), motion.space, motion.positions_count);
    check_indices(&call, FIELD(place, "speciesIndices"), motion.species_indices, motion.species_indices_count,
                  motion.species_count);
    const float dt = to_float(read_number(&call, 2, ARGUMENT("dt")));
    veer_batch_report report;
    check(&call, veer_integrate_batch(&motion, dt, &report));
    store_field(&call, "positions", motion.positions, motion.positions_count);
    store_field(&call, "velocities", motion.velocities, motion.positions_count);
    return push_report(&call, &report);
}

typedef struct Points {
    veer_space space;
    const float* positions;
    size_t floats;
} Points;

static int neighbor_grid_build(lua_State* lua) {
    static const Member members[] = {
        {"space", &space_type, SHAPE_VALUE, NIL_IS_ERROR, offsetof(Points, space), 0, NO_FLAG},
        {"positions", &float_type, SHAPE_ARRAY, NIL_IS_ERROR, offsetof(Points, positions),
         offsetof(Points, floats), NO_FLAG},
        {NULL},
    };
    static const Type points_type = {sizeof(Points), read_record, .members = members, .is_closed = true};
    Call call;
    begin_call(&call, lua, 3);
    Object* grid = check_object(&call, 1, &self_place, &neighbor_grid_type);
    const Place* place = ARGUMENT("points");
    Points points;
    READ(&call, 2, place, points_type, &points);
    const size_t count = count_vectors(&call, FIELD(place, "positions"), points.space, points.floats);
    const float radius = to_float(read_number(&call, 3, ARGUMENT("typicalRadius")));
    check(&call, veer_neighbor_grid_build(grid->handle, points.space, count, 0, points.positions,
                                          points.floats, radius));
    grid->space = points.space;
    return 0;
}

static int neighbor_grid_nearest(lua_State* lua) {
    static const double any_distance = 1e18;
    Call call;
    begin_call(&call, lua, 4);
    if (lua_isnil(lua, 4)) {
        lua_pushnumber(lua, any_distance);
        lua_replace(lua, 4);
    }
    return invoke(&call, &neighbor_grid_nearest_function, 1);
}

const Method batch_methods[] = {
    {&flock_type, "steer", flock_steer},
    {&crowd_type, "avoid", crowd_avoid},
    {&neighbor_grid_type, "build", neighbor_grid_build},
    {&neighbor_grid_type, "nearest", neighbor_grid_nearest},
    {NULL, "integrateBatch", integrate_batch},
    {NULL},
};
