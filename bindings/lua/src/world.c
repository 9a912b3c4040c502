// The methods of a world whose form in Lua does not follow from their declaration.

#include <string.h>

#include "functions.h"
#include "generated.h"
#include "objects.h"

static veer_world begin_method(Call* call, lua_State* lua, int arguments) {
    begin_call(call, lua, arguments);
    return check_object(call, 1, &self_place, &world_type)->handle;
}

static int world_settings(lua_State* lua) {
    Call call;
    veer_world_settings settings = {.size = sizeof settings};
    check(&call, veer_world_get_settings(begin_method(&call, lua, 1), &settings));
    PUSH(&call, world_settings_type, &settings);
    return 1;
}

static veer_status add_components(veer_world world, veer_entity entity, const veer_value* components) {
    veer_status status = VEER_OK;
    for (size_t index = 0; index < components->items_count && status == VEER_OK; ++index) {
        status = veer_world_add(world, entity, components->items[index].key, &components->items[index]);
    }
    return status;
}

/// Makes an entity or a prefab with `create`, and gives it the components of argument 3.
static int create_with_components(lua_State* lua, const Function* create) {
    Call call;
    const veer_world world = begin_method(&call, lua, 3);
    const Place* place = ARGUMENT("components");
    veer_value components = {.kind = VEER_VALUE_RECORD};
    if (!lua_isnil(lua, 3)) READ(&call, 3, place, value_type, &components);
    if (components.kind != VEER_VALUE_RECORD)
        fail(&call, place, "must be a table with components' names as keys");
    if (components.items_count > 0) check(&call, veer_world_check_components(world, &components));
    invoke(&call, create, 1);
    check(&call, add_components(world, find_entity(&call, lua_gettop(lua), place), &components));
    return 1;
}

static int world_create(lua_State* lua) {
    return create_with_components(lua, &world_create_entity_function);
}

static int world_create_prefab(lua_State* lua) {
    return create_with_components(lua, &world_create_prefab_function);
}

static int world_alive(lua_State* lua) {
    Call call;
    const veer_world world = begin_method(&call, lua, 2);
    veer_bool alive = false;
    check(&call, veer_world_alive(world, find_entity(&call, 2, ARGUMENT("entity")), &alive));
    lua_pushboolean(lua, alive);
    return 1;
}

static int world_entities(lua_State* lua) {
    static const Member fields[] = {{"component"}, {"tag"}, {NULL}};
    Call call;
    begin_method(&call, lua, 3);
    lua_pushnil(lua);
    lua_replace(lua, 3);
    if (!lua_isnil(lua, 2)) {
        if (!lua_istable(lua, 2)) fail_type(&call, 2, ARGUMENT("filter"), "a table");
        check_field_names(&call, 2, ARGUMENT("filter"), fields);
        lua_getfield(lua, 2, "component");
        lua_getfield(lua, 2, "tag");
        lua_replace(lua, 3);
        lua_replace(lua, 2);
    }
    return invoke(&call, &world_entities_function, 1);
}

/// Where a column is to be copied: a FloatArray, or else the table at `index`.
typedef struct Destination {
    int index;
    const Place* place;
    float* floats;
    size_t room;
} Destination;

/// Puts a new table in the place of nil. Call it before reading a column: it can start a finalizer, which
/// might change the world.
static Destination take_destination(Call* call, int index, const Place* place) {
    if (lua_isnil(call->lua, index)) {
        lua_newtable(call->lua);
        lua_replace(call->lua, index);
    }
    Destination into = {index, place, NULL, 0};
    into.floats = to_float_array(call, index, &into.room);
    if (into.floats == NULL && !lua_istable(call->lua, index))
        fail_type(call, index, place, "a table or a FloatArray");
    return into;
}

/// Fills the destination and pushes it. Nothing in here can start a finalizer.
static void push_column(Call* call, const Destination* into, const float* values, size_t count) {
    lua_State* lua = call->lua;
    if (into->floats == NULL) {
        store_floats(call, into->index, values, count);
        for (size_t number = lua_rawlen(lua, into->index); number > count;
             number = lua_rawlen(lua, into->index)) {
            push_whole(call, (int64_t)number);
            lua_pushnil(lua);
            lua_rawset(lua, into->index);
        }
    } else {
        if (into->room < count)
            fail(call, into->place, "has room for %d numbers, not %d", (int)into->room, (int)count);
        if (count > 0) memcpy(into->floats, values, count * sizeof(float));
        memset(into->floats + count, 0, (into->room - count) * sizeof(float));
    }
    lua_pushvalue(lua, into->index);
}

static int read_column(lua_State* lua, veer_column column) {
    Call call;
    const veer_world world = begin_method(&call, lua, 2);
    const Destination into = take_destination(&call, 2, ARGUMENT("into"));
    const float* values = NULL;
    size_t count = 0;
    check(&call, veer_world_column(world, column, &values, &count));
    push_column(&call, &into, values, count);
    return 1;
}

static int world_interpolate(lua_State* lua) {
    Call call;
    const veer_world world = begin_method(&call, lua, 4);
    const double share = read_number(&call, 2, ARGUMENT("share"));
    const Destination into[] = {take_destination(&call, 3, ARGUMENT("positions")),
                                take_destination(&call, 4, ARGUMENT("forwards"))};
    const float* values[] = {NULL, NULL};
    size_t counts[] = {0, 0};
    check(&call, veer_world_interpolate(world, share, &values[0], &counts[0], &values[1], &counts[1]));
    push_column(&call, &into[0], values[0], counts[0]);
    push_column(&call, &into[1], values[1], counts[1]);
    return 2;
}

static int world_positions(lua_State* lua) {
    return read_column(lua, VEER_COLUMN_POSITIONS);
}

static int world_velocities(lua_State* lua) {
    return read_column(lua, VEER_COLUMN_VELOCITIES);
}

static int world_forwards(lua_State* lua) {
    return read_column(lua, VEER_COLUMN_FORWARDS);
}

static int world_cast(lua_State* lua) {
    Call call;
    begin_method(&call, lua, 2);
    invoke(&call, &world_cast_function, 1);
    if (lua_isnil(lua, -1)) return 1;
    lua_getfield(lua, -1, "hit");
    lua_getfield(lua, -2, "collider");
    lua_setfield(lua, -2, "collider");
    return 1;
}

static int world_snapshot(lua_State* lua) {
    Call call;
    const veer_world world = begin_method(&call, lua, 1);
    size_t size = 0;
    check(&call, veer_world_snapshot_size(world, &size));
    uint8_t* bytes = lua_newuserdata(lua, size);
    check(&call, veer_world_snapshot(world, bytes, size, &size));
    lua_pushlstring(lua, (const char*)bytes, size);
    return 1;
}

static int world_set_host_cast(lua_State* lua) {
    Call call;
    const veer_world world = begin_method(&call, lua, 2);
    const bool is_set = !lua_isnil(lua, 2);
    if (is_set) check_callable(&call, 2, ARGUMENT("cast"));
    if (is_set && call.world->has_executor) {
        fail(&call, ARGUMENT("cast"), "this world has an executor, whose threads cannot call Lua");
    }
    check(&call, veer_world_set_host_cast(world, is_set ? cast_for_world : NULL, call.module));
    set_state(&call, STATE_HOST_CAST, 2);
    return 0;
}

static int world_set_executor(lua_State* lua) {
    Call call;
    begin_method(&call, lua, 2);
    const bool is_set = !lua_isnil(lua, 2);
    push_state(&call, STATE_HOST_CAST);
    if (is_set && !lua_isnil(lua, -1)) {
        fail(&call, ARGUMENT("executor"), "this world has a host cast, which other threads cannot call");
    }
    invoke(&call, &world_set_executor_function, 1);
    call.world->has_executor = is_set;
    return 0;
}

const Method world_methods[] = {
    {&world_type, "settings", world_settings},          {&world_type, "create", world_create},
    {&world_type, "createPrefab", world_create_prefab}, {&world_type, "alive", world_alive},
    {&world_type, "entities", world_entities},          {&world_type, "positions", world_positions},
    {&world_type, "velocities", world_velocities},      {&world_type, "forwards", world_forwards},
    {&world_type, "interpolate", world_interpolate},    {&world_type, "cast", world_cast},
    {&world_type, "snapshot", world_snapshot},          {&world_type, "setHostCast", world_set_host_cast},
    {&world_type, "setExecutor", world_set_executor},   {NULL},
};
