// Structs as tables and arrays as lists, by the generated descriptions of their members.

#include <limits.h>
#include <string.h>

#include "types.h"

/// The most that one level of a conversion puts on the stack.
enum { SLOTS_OF_A_LEVEL = 16 };

#define AT(CType, record, offset) (*(CType*)((char*)(record) + (offset)))

int read_length(Call* call, int index, const Place* place) {
    lua_State* lua = call->lua;
    if (!lua_istable(lua, index)) fail_type(call, index, place, "a list");
    const size_t length = lua_rawlen(lua, index);
    if (length >= INT_MAX) fail(call, place, "is too long");
    if (length == 0) {
        lua_pushnil(lua);
        if (lua_next(lua, index)) fail(call, place, "must be a list, with its first item at 1");
    }
    return (int)length;
}

void* read_array(Call* call, int index, const Place* place, const Type* item, size_t* out_count) {
    lua_State* lua = call->lua;
    float* floats = item == &float_type ? to_float_array(call, index, out_count) : NULL;
    if (floats != NULL) return floats;

    const int count = read_length(call, index, place);
    char* items = allocate(call, count, item->size);
    const int slot = lua_gettop(lua) + 1;
    for (int number = 1; number <= count; ++number) {
        lua_rawgeti(lua, index, number);
        item->read(call, slot, ITEM(place, number), item, items + (number - 1) * item->size);
        lua_pop(lua, 1);
    }
    *out_count = count;
    return items;
}

static void push_array(Call* call, const Type* item, const char* items, size_t count) {
    lua_createtable(call->lua, (int)count, 0);
    for (size_t index = 0; index < count; ++index) {
        item->push(call, item, items + index * item->size);
        lua_rawseti(call->lua, -2, (int)index + 1);
    }
}

enum { CROWD_MEMORY_WORDS = sizeof(veer_crowd_memory) / sizeof(uint32_t) };

static void read_crowd_memory(Call* call, int index, const Place* place, const Type* type, void* out) {
    size_t count = 0;
    const uint32_t* words = read_array(call, index, place, &uint32_type, &count);
    if (count != CROWD_MEMORY_WORDS) fail(call, place, "must be the memory of an earlier call");
    memcpy(out, words, type->size);
}

static void push_crowd_memory(Call* call, const Type* type, const void* data) {
    push_array(call, &uint32_type, data, CROWD_MEMORY_WORDS);
}

const Type crowd_memory_type = {sizeof(veer_crowd_memory), read_crowd_memory, push_crowd_memory};

static const char* read_bytes(Call* call, int index, const Place* place, size_t* out_count) {
    if (lua_type(call->lua, index) != LUA_TSTRING) fail_type(call, index, place, "a string");
    keep(call, index);
    call->has_text = true;
    return lua_tolstring(call->lua, index, out_count);
}

void read_member(Call* call, int index, const Place* place, const Member* member, void* record) {
    const Type* type = member->type;
    if (lua_isnil(call->lua, index)) {
        if (member->when_nil == NIL_IS_ERROR) fail(call, place, "is required");
        return;
    }
    if (member->flag_offset != NO_FLAG) AT(veer_bool, record, member->flag_offset) = true;
    void* out = &AT(char, record, member->offset);
    switch (member->shape) {
        case SHAPE_VALUE:
            type->read(call, index, place, type, out);
            break;
        case SHAPE_POINTER:
            *(void**)out = allocate(call, 1, type->size);
            type->read(call, index, place, type, *(void**)out);
            break;
        case SHAPE_ARRAY:
            *(void**)out = read_array(call, index, place, type, &AT(size_t, record, member->count_offset));
            break;
        case SHAPE_BYTES:
            *(const char**)out = read_bytes(call, index, place, &AT(size_t, record, member->count_offset));
            break;
    }
}

void push_member(Call* call, const Member* member, const void* record) {
    const Type* type = member->type;
    const void* data = &AT(const char, record, member->offset);
    const bool is_absent =
        member->flag_offset != NO_FLAG && !AT(const veer_bool, record, member->flag_offset);
    if (is_absent || (member->shape == SHAPE_POINTER && *(const void* const*)data == NULL)) {
        lua_pushnil(call->lua);
        return;
    }
    switch (member->shape) {
        case SHAPE_VALUE:
            type->push(call, type, data);
            break;
        case SHAPE_POINTER:
            type->push(call, type, *(const void* const*)data);
            break;
        case SHAPE_ARRAY:
            push_array(call, type, *(const char* const*)data, AT(const size_t, record, member->count_offset));
            break;
        case SHAPE_BYTES:
            lua_pushlstring(call->lua, *(const char* const*)data,
                            AT(const size_t, record, member->count_offset));
            break;
    }
}

static bool is_among(const Member* members, const char* name) {
    while (members->name != NULL && strcmp(members->name, name) != 0) {
        ++members;
    }
    return members->name != NULL;
}

void check_field_names(Call* call, int index, const Place* place, const Member* members) {
    lua_State* lua = call->lua;
    if (!lua_istable(lua, index)) return;
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        const char* key = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : NULL;
        if (key != NULL && is_among(members, key)) continue;
        lua_pushstring(lua, members->name);
        for (const Member* member = members + 1; member->name != NULL; ++member) {
            lua_pushfstring(lua, ", %s", member->name);
            lua_concat(lua, 2);
        }
        if (key == NULL) fail(call, place, "must have named fields: %s", lua_tostring(lua, -1));
        fail(call, FIELD(place, key), "is unknown; the fields are: %s", lua_tostring(lua, -1));
    }
}

static bool is_own_id(const Member* member) {
    return member->type == &id_type && strcmp(member->name, "id") == 0;
}

void read_record(Call* call, int index, const Place* place, const Type* type, void* out) {
    lua_State* lua = call->lua;
    luaL_checkstack(lua, SLOTS_OF_A_LEVEL, NULL);
    if (!has_fields(call, index)) fail_type(call, index, place, "a table");
    if (type->is_closed) check_field_names(call, index, place, type->members);
    memset(out, 0, type->size);
    if (type->fill != NULL) type->fill(out);
    const int slot = lua_gettop(lua) + 1;
    for (const Member* member = type->members; member->name != NULL; ++member) {
        lua_getfield(lua, index, member->name);
        read_member(call, slot, FIELD(place, member->name), member, out);
        if (is_own_id(member) && lua_isnil(lua, slot)) {
            make_up_id(call, index, place, &AT(uint64_t, out, member->offset));
        }
        lua_pop(lua, 1);
    }
}

void read_options(Call* call, int index, const Type* type, void* out) {
    if (lua_isnil(call->lua, index)) {
        type->fill(out);
    } else {
        read_record(call, index, ARGUMENT("options"), type, out);
    }
}

void push_record(Call* call, const Type* type, const void* data) {
    luaL_checkstack(call->lua, SLOTS_OF_A_LEVEL, NULL);
    int count = 0;
    while (type->members[count].name != NULL) {
        ++count;
    }
    lua_createtable(call->lua, 0, count);
    for (const Member* member = type->members; member->name != NULL; ++member) {
        push_member(call, member, data);
        lua_setfield(call->lua, -2, member->name);
    }
}
