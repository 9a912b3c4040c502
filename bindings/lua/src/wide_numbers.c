// Numbers of 64 bits. From 2^53 on, which LuaJIT would round, they are text such as "0xffffffffffffffff".

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "types.h"

#define EXACT_LIMIT (UINT64_C(1) << 53U)

/// The npm package makes up the same ones, and so parts a coincident pair in the same direction.
#define MADE_UP_IDS (UINT64_C(1) << 63U)

/// The type that LuaJIT reports for its boxed numbers, such as 7ULL.
enum { LUAJIT_CDATA = 10 };

static bool parse_hexadecimal(const char* text, uint64_t* out) {
    if (strncmp(text, "0x", 2) != 0) return false;
    const size_t digits = strspn(text + 2, "0123456789abcdefABCDEF");
    if (digits == 0 || digits > 16 || text[2 + digits] != '\0') return false;
    *out = strtoull(text, NULL, 16);
    return true;
}

static bool parse_boxed(lua_State* lua, int index, uint64_t* out) {
    if (!luaL_callmeta(lua, index, "__tostring")) return false;
    const char* text = lua_tostring(lua, -1);
    char* suffix = NULL;
    if (text != NULL && text[0] >= '0' && text[0] <= '9') *out = strtoull(text, &suffix, 10);
    const bool is_number = suffix != NULL && (strcmp(suffix, "ULL") == 0 || strcmp(suffix, "LL") == 0);
    lua_pop(lua, 1);
    return is_number;
}

static bool parse_number(lua_State* lua, int index, uint64_t* out) {
#if LUA_VERSION_NUM >= 503
    if (lua_isinteger(lua, index)) {
        *out = (uint64_t)lua_tointeger(lua, index);
        return lua_tointeger(lua, index) >= 0;
    }
#endif
    const double number = lua_tonumber(lua, index);
    if (!(number >= 0 && number < (double)EXACT_LIMIT)) return false;
    *out = (uint64_t)number;
    return (double)*out == number;
}

static bool parse_wide(Call* call, int index, const Place* place, uint64_t* out) {
    switch (lua_type(call->lua, index)) {
        case LUA_TNUMBER:
            return parse_number(call->lua, index, out);
        case LUA_TSTRING:
            return parse_hexadecimal(read_string(call, index, place), out);
        case LUAJIT_CDATA:
            return parse_boxed(call->lua, index, out);
        default:
            return false;
    }
}

static void read_uint64(Call* call, int index, const Place* place, const Type* type, void* out) {
    if (!parse_wide(call, index, place, out)) {
        fail(call, place,
             "must be a whole number from 0 to 2^53 - 1, or text such as \"0xffffffffffffffff\"");
    }
}

static void push_hexadecimal(Call* call, const char* prefix, uint64_t number) {
    char text[24];
    snprintf(text, sizeof text, "%s%016" PRIx64, prefix, number);
    lua_pushstring(call->lua, text);
}

static void push_uint64(Call* call, const Type* type, const void* data) {
    const uint64_t number = *(const uint64_t*)data;
    if (number < EXACT_LIMIT) {
        push_whole(call, (int64_t)number);
    } else {
        push_hexadecimal(call, "0x", number);
    }
}

const Type uint64_type = {sizeof(uint64_t), read_uint64, push_uint64};

static void push_hash(Call* call, const Type* type, const void* data) {
    push_hexadecimal(call, "", *(const uint64_t*)data);
}

const Type hash_type = {sizeof(uint64_t), NULL, push_hash};

static void read_id(Call* call, int index, const Place* place, const Type* type, void* out) {
    lua_State* lua = call->lua;
    if (!parse_wide(call, index, place, out)) {
        if (lua_type(lua, index) != LUA_TSTRING) {
            fail(call, place, "must be a string, or a whole number from 0 to 2^53 - 1");
        }
        check(call, veer_agent_id(lua_tostring(lua, index), out));
    }
    const bool is_plain = lua_type(lua, index) == LUA_TNUMBER && *(uint64_t*)out < EXACT_LIMIT;
    if (is_plain || !call->returns_ids) return;
    push_kept(call);
    lua_pushlstring(lua, out, sizeof(uint64_t));
    lua_pushvalue(lua, index);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

/// An agent in a list is known by its position there, and the call's own by being the same table.
void make_up_id(Call* call, int index, const Place* place, uint64_t* out) {
    const void* agent = lua_topointer(call->lua, index);
    const bool is_listed = place->name == NULL;
    *out = MADE_UP_IDS | (is_listed ? (uint32_t)(place->index - 1) : UINT32_MAX);
    if (!is_listed) {
        call->anonymous = agent;
        call->anonymous_id = out;
    } else if (agent == call->anonymous) {
        *call->anonymous_id = *out;
    }
}

static void push_id(Call* call, const Type* type, const void* data) {
    if (call->anonymous != NULL && *call->anonymous_id == *(const uint64_t*)data) {
        lua_pushnil(call->lua);
        return;
    }
    if (!lua_isnil(call->lua, call->kept)) {
        lua_pushlstring(call->lua, data, sizeof(uint64_t));
        lua_rawget(call->lua, call->kept);
        if (!lua_isnil(call->lua, -1)) return;
        lua_pop(call->lua, 1);
    }
    push_uint64(call, type, data);
}

const Type id_type = {sizeof(uint64_t), read_id, push_id};
