// Handles to entities. Wherever one is taken, an entity's id does as well; a prefab's name only in spawn().

#include <stdio.h>
#include <string.h>

#include "functions.h"
#include "generated.h"
#include "objects.h"

/// Room for the longest id.
enum { ID_BYTES = 1100 };

typedef struct Entity {
    veer_entity handle;
    veer_world world;
} Entity;

veer_entity find_entity(Call* call, int index, const Place* place) {
    const Entity* entity = to_userdata(call, index, &entity_type);
    if (entity != NULL) {
        if (entity->world != call->world->own_handle) fail(call, place, "belongs to another world");
        return entity->handle;
    }
    if (lua_type(call->lua, index) != LUA_TSTRING) fail_type(call, index, place, "an entity or an id");
    const char* id = read_string(call, index, place);
    call->has_text = true;
    veer_entity found = 0;
    check(call, veer_world_find(call->world->handle, id, &found));
    return found;
}

const char* to_entity_id(Call* call, int index, const Place* place) {
    const Entity* entity = to_userdata(call, index, &entity_type);
    if (entity == NULL) return NULL;
    check_not_on_loan(call, &world_id_function);
    const char* lent = NULL;
    const bool is_own = call->world != NULL && call->world->own_handle == entity->world;
    if (veer_world_id(is_own ? call->world->handle : entity->world, entity->handle, &lent) != VEER_OK) {
        push_last_error(call);
        fail(call, place, "%s", lua_tostring(call->lua, -1));
    }
    char id[ID_BYTES];
    snprintf(id, sizeof id, "%s", lent);
    return copy_text(call, id);
}

static void read_entity(Call* call, int index, const Place* place, const Type* type, void* out) {
    *(veer_entity*)out = find_entity(call, index, place);
    if (*(veer_entity*)out == 0) {
        fail(call, place, "no entity has the id \"%s\"", lua_tostring(call->lua, index));
    }
}

/// A name that is both a prefab's and an entity's means the prefab.
static void read_original(Call* call, int index, const Place* place, const Type* type, void* out) {
    veer_entity* original = out;
    *original = find_entity(call, index, place);
    if (lua_type(call->lua, index) != LUA_TSTRING) return;
    const char* name = lua_tostring(call->lua, index);
    veer_entity prefab = 0;
    check(call, veer_world_find_prefab(call->world->handle, name, &prefab));
    if (prefab != 0) *original = prefab;
    if (*original == 0) fail(call, place, "no prefab or entity is called \"%s\"", name);
}

const Type original_type = {sizeof(veer_entity), read_original, NULL};

static void push_entity(Call* call, const Type* type, const void* data) {
    lua_State* lua = call->lua;
    const veer_entity handle = *(const veer_entity*)data;
    if (handle == 0) {
        lua_pushnil(lua);
        return;
    }
    push_state(call, STATE_ENTITIES);
    const int known = lua_gettop(lua);
    lua_pushlstring(lua, (const char*)&handle, sizeof handle);
    lua_pushvalue(lua, -1);
    lua_rawget(lua, known);
    if (lua_isnil(lua, -1)) {
        lua_pop(lua, 1);
        *(Entity*)push_userdata(call, type, sizeof(Entity)) = (Entity){handle, call->world->own_handle};
        lua_pushvalue(lua, -2);
        lua_pushvalue(lua, -2);
        lua_rawset(lua, known);
    }
    lua_replace(lua, known);
    lua_settop(lua, known);
}

const Type entity_type = {sizeof(veer_entity), read_entity, push_entity, .name = "Entity"};

static void push_entity_halves(Call* call, const Type* type, const void* data) {
    const uint32_t* halves = data;
    const veer_entity handle = halves[0] | (veer_entity)halves[1] << 32U;
    PUSH(call, entity_type, &handle);
}

const Type entity_halves_type = {2 * sizeof(uint32_t), NULL, push_entity_halves};

static int entity_field(lua_State* lua) {
    Call call;
    begin_call(&call, lua, 2);
    const Entity* entity = check_userdata(&call, 1, &self_place, &entity_type);
    const char* key = lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : "";
    if (strcmp(key, "index") == 0) {
        push_whole(&call, (int64_t)(entity->handle & UINT32_MAX) + 1);
    } else if (strcmp(key, "generation") == 0) {
        push_whole(&call, (int64_t)(entity->handle >> 32U));
    } else {
        lua_pushnil(lua);
    }
    return 1;
}

const Method entity_methods[] = {{&entity_type, "__index", entity_field}, {NULL}};
