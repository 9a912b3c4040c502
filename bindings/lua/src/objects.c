#include "objects.h"

#include "generated.h"

/// What an executor counts as. Its threads' stacks are not on the heap.
enum { EXECUTOR_BYTES = 1 << 20 };

void push_new_metatable(lua_State* lua, const Type* type) {
    lua_newtable(lua);
    lua_pushfstring(lua, "veer.%s", type->name);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -3, "__name");
    lua_setfield(lua, -2, "__metatable");
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, type);
}

void* push_userdata(Call* call, const Type* type, size_t size) {
    void* userdata = lua_newuserdata(call->lua, size);
    lua_rawgetp(call->lua, LUA_REGISTRYINDEX, type);
    lua_setmetatable(call->lua, -2);
    return userdata;
}

void* to_userdata(Call* call, int index, const Type* type) {
    lua_State* lua = call->lua;
    if (lua_type(lua, index) != LUA_TUSERDATA || !lua_getmetatable(lua, index)) return NULL;
    lua_rawgetp(lua, LUA_REGISTRYINDEX, type);
    const bool matches = lua_rawequal(lua, -1, -2);
    lua_pop(lua, 2);
    return matches ? lua_touserdata(lua, index) : NULL;
}

void* check_userdata(Call* call, int index, const Place* place, const Type* type) {
    void* userdata = to_userdata(call, index, type);
    if (userdata != NULL) return userdata;
    const char* hint = place == &self_place ? "; call methods with a colon" : "";
    fail(call, place, "must be a veer.%s%s", type->name, hint);
}

const Place self_place = {NULL, "self", 0};

Object* check_object(Call* call, int index, const Place* place, const Type* type) {
    Object* object = check_userdata(call, index, place, type);
    if (object->is_disposed) fail(call, place, "this %s has been disposed", type->name);
    if (index == 1) {
        call->world = object->world;
        call->space = object->world != NULL ? object->world->space : object->space;
        call->dimensions = 3;
    }
    return object;
}

void read_object(Call* call, int index, const Place* place, const Type* type, void* out) {
    *(uint64_t*)out = check_object(call, index, place, type)->handle;
}

void note_space(Call* call, Object* world) {
    veer_world_settings settings = {.size = sizeof settings};
    check(call, veer_world_get_settings(world->handle, &settings));
    world->space = settings.space;
}

/// Gives the new world on top of the stack its space and its state table.
static void set_up_world(Call* call, Object* world) {
    lua_State* lua = call->lua;
    note_space(call, world);
    world->world = world;

    lua_createtable(lua, STATE_HOST_CAST, 0);
    lua_pushvalue(lua, -2);
    lua_rawseti(lua, -2, STATE_WORLD);
    lua_newtable(lua);
    lua_createtable(lua, 0, 1);
    lua_pushliteral(lua, "v");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
    lua_rawseti(lua, -2, STATE_ENTITIES);
    lua_newtable(lua);
    lua_rawseti(lua, -2, STATE_HANDLERS);
    lua_newtable(lua);
    lua_rawseti(lua, -2, STATE_LAYOUTS);
    lua_setuservalue(lua, -2);
}

void push_object(Call* call, const Type* type, const void* data) {
    Object* object = push_userdata(call, type, sizeof(Object));
    *object = (Object){.handle = *(const uint64_t*)data, .space = VEER_SPACE_XYZ};
    object->own_handle = object->handle;
    if (type == &executor_type) call->module->unreported += EXECUTOR_BYTES;
    if (type == &world_type) {
        set_up_world(call, object);
    } else if (type == &registry_type) {
        lua_newtable(call->lua);
        lua_setuservalue(call->lua, -2);
    } else if (call->world != NULL) {
        if (type == &replay_type) note_space(call, call->world);
        object->world = call->world;
        lua_getuservalue(call->lua, 1);
        lua_setuservalue(call->lua, -2);
    }
}

void push_state(Call* call, int key) {
    lua_getuservalue(call->lua, 1);
    lua_rawgeti(call->lua, -1, key);
    lua_remove(call->lua, -2);
}

void set_state(Call* call, int key, int index) {
    lua_getuservalue(call->lua, 1);
    lua_pushvalue(call->lua, index);
    lua_rawseti(call->lua, -2, key);
    lua_pop(call->lua, 1);
}

int dispose_object(lua_State* lua) {
    Call call;
    begin_call(&call, lua, 1);
    const Type* type = lua_touserdata(lua, lua_upvalueindex(2));
    Object* object = check_userdata(&call, 1, &self_place, type);
    if (!object->is_disposed) check(&call, type->destroy(object->handle));
    object->is_disposed = true;
    return 0;
}
