// The library's objects and entities, as userdata.
#ifndef VEER_LUA_OBJECTS_H
#define VEER_LUA_OBJECTS_H

#include "types.h"

/// A world's user value is its state table, which a rollback or replicator of that world shares.
struct Object {
    uint64_t handle;  ///< While a game's function runs, that of the world which it is lent.
    uint64_t own_handle;
    uint64_t loan;  ///< Changes when a game's function begins or ends.
    bool is_disposed;
    veer_space space;   ///< Of a world or a neighbor grid.
    Object* world;      ///< Itself, the world that it belongs to, or null.
    bool has_executor;  ///< Of a world.
};

/// The keys of a state table.
enum { STATE_WORLD = 1, STATE_ENTITIES, STATE_HANDLERS, STATE_LAYOUTS, STATE_RULES, STATE_HOST_CAST };

/// Pushes a new metatable for `type`, and registers it.
void push_new_metatable(lua_State* lua, const Type* type);

/// Pushes a userdata of `size` bytes with the metatable of `type`.
void* push_userdata(Call* call, const Type* type, size_t size);

/// The userdata at `index` if it is of `type`, or null.
void* to_userdata(Call* call, int index, const Type* type);

/// As to_userdata(), but fails on anything else.
void* check_userdata(Call* call, int index, const Place* place, const Type* type);

/// The place of a method's object.
extern const Place self_place;

/// Fails unless the value is an object of `type` that has not been disposed. Argument 1 gives the call its
/// world and space.
Object* check_object(Call* call, int index, const Place* place, const Type* type);

void read_object(Call* call, int index, const Place* place, const Type* type, void* out);

/// A new object belongs to the call's world, if there is one.
void push_object(Call* call, const Type* type, const void* data);

/// dispose(), and the finalizer. Its second upvalue is the object's type.
int dispose_object(lua_State* lua);

/// Pushes one entry of the state table of the call's world.
void push_state(Call* call, int key);

/// Sets one entry of it to the value at `index`.
void set_state(Call* call, int key, int index);

/// Has the new world on top of the stack keep the functions of the registry, or nil, at that index.
void keep_rules(Call* call, int registry);

/// Call it after the world's whole state was replaced.
void note_space(Call* call, Object* world);

/// A handle of the call's world, or an id. Equal handles are the same userdata.
extern const Type entity_type;

/// A slot followed by a generation.
extern const Type entity_halves_type, original_type;

/// As entity_type, but an id that nobody bears gives 0.
veer_entity find_entity(Call* call, int index, const Place* place);

/// The id of the handle at `index`, or null if it is no handle.
const char* to_entity_id(Call* call, int index, const Place* place);

#endif
