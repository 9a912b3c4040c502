// The pure functions whose form in Lua does not follow from their declaration.

#include "functions.h"

#include "generated.h"

static int solve_intercept_time(lua_State* lua) {
    Call call;
    begin_call(&call, lua, 4);
    if (lua_type(lua, 4) == LUA_TNUMBER) {
        lua_createtable(lua, 0, 1);
        lua_pushvalue(lua, 4);
        lua_setfield(lua, -2, "maxPrediction");
        lua_replace(lua, 4);
    }
    return invoke(&call, &solve_intercept_time_function, 1);
}

static int assign_roles(lua_State* lua) {
    Call call;
    begin_call(&call, lua, 4);
    veer_match match;
    READ(&call, 1, ARGUMENT("match"), match_type, &match);
    size_t count = 0;
    veer_team_player* team = read_array(&call, 2, ARGUMENT("team"), &team_player_type, &count);
    const double dt = read_number(&call, 3, ARGUMENT("dt"));
    veer_ball_team_options options;
    read_options(&call, 4, &ball_team_options_type, &options);
    check(&call, veer_assign_roles(call.dimensions, &match, team, count, dt, &options));
    for (size_t index = 0; index < count; ++index) {
        lua_rawgeti(lua, 2, (int)index + 1);
        PUSH(&call, team_memory_type, &team[index].memory);
        lua_setfield(lua, -2, "memory");
        lua_pop(lua, 1);
    }
    return 0;
}

static int build_flow_field(lua_State* lua) {
    Call call;
    begin_call(&call, lua, 4);
    veer_cell_grid grid;
    READ(&call, 1, ARGUMENT("grid"), cell_grid_type, &grid);
    size_t cells = 0;
    const float* costs = read_array(&call, 2, ARGUMENT("costs"), &float_type, &cells);
    size_t goal_count = 0;
    const veer_vec2* goals = read_array(&call, 3, ARGUMENT("goals"), &vec2_type, &goal_count);
    veer_flow_options options;
    read_options(&call, 4, &flow_options_type, &options);
    float* directions = push_float_array(&call, 2 * cells);
    veer_flow_report report;
    check(&call, veer_build_flow_field(&grid, costs, cells, goals, goal_count, &options, directions,
                                       2 * cells, &report));
    PUSH(&call, flow_report_type, &report);
    return 2;
}

static int version(lua_State* lua) {
    lua_pushstring(lua, veer_version());
    return 1;
}

static int simulation_version(lua_State* lua) {
    lua_pushinteger(lua, veer_simulation_version());
    return 1;
}

const Method function_methods[] = {
    {NULL, "version", version},
    {NULL, "simulationVersion", simulation_version},
    {NULL, "solveInterceptTime", solve_intercept_time},
    {NULL, "assignRoles", assign_roles},
    {NULL, "buildFlowField", build_flow_field},
    {NULL},
};
