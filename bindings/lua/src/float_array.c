// FloatArray: floats that batch calls use in place. The userdata holds nothing else, so that LuaJIT's FFI
// can cast it to float*.

#include <limits.h>
#include <string.h>

#include "functions.h"
#include "objects.h"

const Type float_array_type = {.name = "FloatArray"};

static size_t length_of(Call* call, int index) {
    return lua_rawlen(call->lua, index) / sizeof(float);
}

float* to_float_array(Call* call, int index, size_t* out_count) {
    float* floats = to_userdata(call, index, &float_array_type);
    if (floats == NULL) return NULL;
    if (index >= call->kept) keep(call, index);  // An argument is safe where it is.
    *out_count = length_of(call, index);
    return floats;
}

float* push_float_array(Call* call, size_t count) {
    if (count >= INT_MAX / sizeof(float)) fail(call, NULL, "not enough memory");
    return memset(push_userdata(call, &float_array_type, count * sizeof(float)), 0, count * sizeof(float));
}

void store_floats(Call* call, int index, const float* values, size_t count) {
    for (size_t at = 0; at < count; ++at) {
        lua_pushnumber(call->lua, values[at]);
        lua_rawseti(call->lua, index, (int)at + 1);
    }
}

static int float_array_new(lua_State* lua) {
    Call call;
    begin_call(&call, lua, 1);
    if (lua_type(lua, 1) == LUA_TNUMBER) {
        push_float_array(&call, read_whole(&call, 1, ARGUMENT("length"), 0, INT_MAX));
        return 1;
    }
    size_t count = 0;
    const float* values = read_array(&call, 1, ARGUMENT("values"), &float_type, &count);
    memcpy(push_float_array(&call, count), values, count * sizeof(float));
    return 1;
}

/// The element of argument 1 that argument 2 names, or null. Lua calls a metamethod only with a FloatArray,
/// and the metatable is hidden. These two run for every element, and so do without a Call unless they fail.
static float* find_element(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TUSERDATA);
    const double number = lua_type(lua, 2) == LUA_TNUMBER ? lua_tonumber(lua, 2) : 0;
    const size_t length = lua_rawlen(lua, 1) / sizeof(float);
    if (!(number >= 1 && number <= (double)length) || (double)(size_t)number != number) return NULL;
    return (float*)lua_touserdata(lua, 1) + ((size_t)number - 1);
}

static int float_array_get(lua_State* lua) {
    const float* element = find_element(lua);
    if (element == NULL) return 0;
    lua_pushnumber(lua, *element);
    return 1;
}

static int float_array_set(lua_State* lua) {
    float* element = find_element(lua);
    if (element != NULL && lua_type(lua, 3) == LUA_TNUMBER) {
        *element = to_float(lua_tonumber(lua, 3));
        return 0;
    }
    Call call;
    begin_call(&call, lua, 3);
    read_whole(&call, 2, ARGUMENT("index"), 1, (double)length_of(&call, 1));
    fail_type(&call, 3, ARGUMENT("value"), "a number");
}

static int float_array_length(lua_State* lua) {
    lua_pushinteger(lua, (lua_Integer)(lua_rawlen(lua, 1) / sizeof(float)));
    return 1;
}

const Method float_array_methods[] = {
    {&float_array_type, "new", float_array_new},
    {&float_array_type, "__index", float_array_get},
    {&float_array_type, "__newindex", float_array_set},
    {&float_array_type, "__len", float_array_length},
    {NULL},
};
