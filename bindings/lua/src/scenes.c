// New worlds: empty, or from scenes and saves.

#include <string.h>

#include "functions.h"
#include "generated.h"
#include "objects.h"

/// Turns argument 1 from a table, or the name of a built-in scene, into the scene's text.
static void resolve_scene(Call* call, bool may_be_name) {
    lua_State* lua = call->lua;
    if (lua_istable(lua, 1)) {
        lua_pushvalue(lua, 1);
        const int first = lua_gettop(lua);
        lua_createtable(lua, 0, 1);
        lua_pushboolean(lua, true);
        lua_setfield(lua, -2, "exactDoubles");
        invoke(call, &to_json_function, first);
        lua_replace(lua, 1);
        return;
    }
    if (lua_type(lua, 1) != LUA_TSTRING) fail_type(call, 1, ARGUMENT("scene"), "a string or a table");
    if (may_be_name && memchr(lua_tostring(lua, 1), '{', lua_rawlen(lua, 1)) == NULL) {
        invoke(call, &find_builtin_scene_function, 1);
        lua_getfield(lua, -1, "text");
        lua_replace(lua, 1);
    }
}

static int load_scene(lua_State* lua) {
    Call call;
    begin_call(&call, lua, 3);
    resolve_scene(&call, false);
    if (try_invoke(&call, &load_scene_with_function, 1) == VEER_OK) {
        lua_getfield(lua, -1, "world");
        keep_rules(&call, 3);
        lua_pop(lua, 1);
        return 1;
    }
    lua_createtable(lua, 0, 2);
    lua_pushliteral(lua, "");
    lua_setfield(lua, -2, "description");
    invoke(&call, &check_scene_with_function, 1);
    lua_setfield(lua, -2, "diagnostics");
    return 1;
}

static int world_from_scene(lua_State* lua) {
    Call call;
    begin_call(&call, lua, 3);
    resolve_scene(&call, true);
    invoke(&call, &load_scene_with_function, 1);
    lua_getfield(lua, -1, "world");
    keep_rules(&call, 3);
    return 1;
}

static int world_from_save(lua_State* lua) {
    Call call;
    begin_call(&call, lua, 2);
    invoke(&call, &load_world_with_function, 1);
    lua_getfield(lua, -1, "world");
    keep_rules(&call, 2);
    lua_getfield(lua, -2, "simulationVersion");
    return 2;
}

static int world_new(lua_State* lua) {
    Call call;
    begin_call(&call, lua, 2);
    invoke(&call, &world_create_with_function, 1);
    keep_rules(&call, 2);
    return 1;
}

const Method scene_methods[] = {
    {NULL, "loadScene", load_scene},
    {&world_type, "new", world_new},
    {&world_type, "fromScene", world_from_scene},
    {&world_type, "fromSave", world_from_save},
    {NULL},
};
