// luaopen_veer: puts the classes and functions together.

#include <string.h>

#include "functions.h"
#include "generated.h"
#include "rows.h"
#include "shortcuts.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

/// The stack's indices while the module is built.
enum { STATE = 1, VEER = 2 };

/// Its address is the registry's key for the finished module.
static const char module_key = 0;

static const Method* const method_lists[] = {
    batch_methods,    boids_methods,  entity_methods, event_methods, float_array_methods,
    function_methods, random_methods, row_methods,    scene_methods, world_methods,
};

/// Adds a function to the module, to the table of `owner`, or to its metatable.
static void install(lua_State* lua, const Type* owner, const char* name, lua_CFunction function,
                    const void* upvalue) {
    if (owner == NULL) {
        lua_pushvalue(lua, VEER);
    } else if (strncmp(name, "__", 2) == 0) {
        lua_rawgetp(lua, LUA_REGISTRYINDEX, owner);
    } else {
        lua_getfield(lua, VEER, owner->name);
    }
    lua_pushvalue(lua, STATE);
    lua_pushlightuserdata(lua, (void*)upvalue);
    lua_pushcclosure(lua, function, 2);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
}

static void add_class(lua_State* lua, const Type* type) {
    push_new_metatable(lua, type);
    lua_newtable(lua);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, VEER, type->name);
    lua_setfield(lua, -2, "__index");
    lua_pop(lua, 1);
    if (type->destroy == NULL) return;
    install(lua, type, "dispose", dispose_object, type);
    install(lua, type, "__gc", dispose_object, type);
    install(lua, type, "__close", dispose_object, type);
}

static void add_classes(lua_State* lua) {
    for (const Type* const* type = generated_classes; *type != NULL; ++type) {
        add_class(lua, *type);
    }
    add_class(lua, &float_array_type);
    add_class(lua, &random_type);
    push_new_metatable(lua, &entity_type);
    push_new_metatable(lua, &row_type);
    lua_pop(lua, 2);
    lua_newtable(lua);
    lua_setfield(lua, VEER, boids_type.name);
}

static void add_functions(lua_State* lua) {
    for (const Function* const* function = generated_functions; *function != NULL; ++function) {
        install(lua, (*function)->owner, (*function)->name, invoke_upvalue, *function);
    }
    for (size_t list = 0; list < sizeof method_lists / sizeof(const Method*); ++list) {
        for (const Method* method = method_lists[list]; method->name != NULL; ++method) {
            install(lua, method->owner, method->name, method->function, method->owner);
        }
    }
}

/// An executor's threads may outlive the Lua state. For ELF the linker's -z nodelete does this.
static void stay_loaded(void) {
#ifdef _WIN32
    HMODULE self = NULL;
    GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN, &module_key,
                       &self);
#endif
}

EXPORTED int luaopen_veer(lua_State* lua) {
#if LUA_VERSION_NUM >= 502
    luaL_checkversion(lua);
#endif
    // A program that reloads its modules gets the same one again, so that its objects go on working.
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &module_key);
    if (lua_istable(lua, -1)) return 1;

    stay_loaded();
    lua_settop(lua, 0);
    push_module(lua);
    lua_newtable(lua);
    learn_list_fields(lua);
    add_classes(lua);
    add_functions(lua);
    add_shortcuts(lua, VEER);
    lua_pushvalue(lua, VEER);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &module_key);
    return 1;
}
