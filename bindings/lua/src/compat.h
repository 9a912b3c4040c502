// Gives Lua 5.1, 5.2 and LuaJIT the few calls of Lua 5.4 that the module uses.
#ifndef VEER_LUA_COMPAT_H
#define VEER_LUA_COMPAT_H

#include <lauxlib.h>
#include <lua.h>

#if LUA_VERSION_NUM < 503
#define lua_geti(lua, table, n) (lua_pushinteger(lua, n), lua_gettable(lua, table))
#endif

#if LUA_VERSION_NUM < 502
#define lua_rawlen lua_objlen
#define lua_getuservalue lua_getfenv
#define lua_setuservalue lua_setfenv
#define lua_rawgetp(lua, table, key) (lua_pushlightuserdata(lua, (void*)(key)), lua_rawget(lua, table))
#define lua_rawsetp(lua, table, key) \
    (lua_pushlightuserdata(lua, (void*)(key)), lua_insert(lua, -2), lua_rawset(lua, table))
#endif

#ifdef LUA_GCISRUNNING
#define is_collector_running(lua) (lua_gc(lua, LUA_GCISRUNNING, 0) > 0)
#else
#define is_collector_running(lua) 1  // Lua 5.1 cannot tell.
#endif

#if defined(__GNUC__)
#define NO_RETURN __attribute__((noreturn))
#elif defined(_MSC_VER)
#define NO_RETURN __declspec(noreturn)
#else
#define NO_RETURN
#endif

#endif
