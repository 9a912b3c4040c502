// Loads shortcuts.lua, which under LuaJIT puts faster functions in front of the plain ones.
#ifndef VEER_LUA_SHORTCUTS_H
#define VEER_LUA_SHORTCUTS_H

#include "compat.h"

/// A function of the C interface, for the FFI. The module exports none.
typedef struct Address {
    const char* name;
    void (*function)(void);
} Address;

/// Generated. Each ends with null.
extern const char* const shortcut_lines[];
extern const Address shortcut_addresses[];

/// Changes the module at the stack's index `veer`. In another Lua, or without the FFI, it does nothing.
void add_shortcuts(lua_State* lua, int veer);

#endif
