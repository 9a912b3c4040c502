// The module's functions: most are described by generated tables, and the rest are written out.
#ifndef VEER_LUA_FUNCTIONS_H
#define VEER_LUA_FUNCTIONS_H

#include "types.h"

/// A function of the C interface. Its arguments and results are the members of a struct, its frame.
typedef struct Function {
    const Type* owner;  ///< Its class, or null.
    const char* name;
    veer_status (*run)(Call* call, void* frame);
    size_t frame_size;
    const Member* arguments;  ///< The last has no name, as has the last result.
    const Member* results;
    int argument_count;
    int32_t dimensions;  ///< 0 if the arguments settle it.
    bool lends;          ///< Its results point into the library's memory.
    bool returns_ids;
} Function;

/// A function that is written out. One whose name begins with "__" goes into the metatable.
/// Its second upvalue is its owner.
typedef struct Method {
    const Type* owner;  ///< Its class, or null.
    const char* name;   ///< Null ends a list.
    lua_CFunction function;
} Method;

extern const Method batch_methods[], boids_methods[], entity_methods[], event_methods[],
    float_array_methods[], function_methods[], random_methods[], row_methods[], scene_methods[],
    world_methods[];

/// Classes that the C interface has no object for.
extern const Type boids_type, float_array_type, random_type;

/// Fails if the results of `function` are being copied.
void check_not_on_loan(Call* call, const Function* function);

/// Runs `function` on the stack's values from index `first` on. If that succeeds, it pushes the results.
veer_status try_invoke(Call* call, const Function* function, int first);

/// The same, but a failure is raised. Returns the number of results.
int invoke(Call* call, const Function* function, int first);

/// For a function without results. If it succeeds, the error of a callback is left for check() to raise.
void invoke_holding_failure(Call* call, const Function* function, int first);

/// The Lua function for the Function that is its second upvalue.
int invoke_upvalue(lua_State* lua);

#endif
