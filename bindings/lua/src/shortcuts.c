#include "shortcuts.h"

#include <stdbool.h>
#include <string.h>

#include "veer/c/crowd.h"

#if LUA_VERSION_NUM == 501

static const char* next_line(lua_State* lua, void* cursor, size_t* out_size) {
    const char* const** lines = (const char* const**)cursor;
    if (**lines == NULL) return NULL;
    *out_size = strlen(**lines);
    return *(*lines)++;
}

static void push_addresses(lua_State* lua) {
    lua_newtable(lua);
    for (const Address* address = shortcut_addresses; address->name != NULL; ++address) {
        // As bytes, since a light userdata need not hold a function's address.
        lua_pushlstring(lua, (const char*)&address->function, sizeof address->function);
        lua_setfield(lua, -2, address->name);
    }
}

static bool is_luajit(lua_State* lua) {
    const int top = lua_gettop(lua);
    lua_getfield(lua, LUA_REGISTRYINDEX, "_LOADED");
    if (lua_istable(lua, -1)) lua_getfield(lua, -1, "jit");
    const bool has_jit = lua_istable(lua, -1);
    lua_settop(lua, top);
    return has_jit;
}

void add_shortcuts(lua_State* lua, int veer) {
    if (!is_luajit(lua)) return;
    const int top = lua_gettop(lua);
    const char* const* lines = shortcut_lines;
    if (lua_load(lua, next_line, (void*)&lines, "=veer") != 0) lua_error(lua);
    lua_pushvalue(lua, veer);
    push_addresses(lua);
    lua_pushinteger(lua, sizeof(veer_crowd_memory) / sizeof(uint32_t));
    // It fails where a host withholds the FFI or a standard library. The functions then work as they are.
    lua_pcall(lua, 3, 0, 0);
    lua_settop(lua, top);
}

#else

void add_shortcuts(lua_State* lua, int veer) {}

#endif
