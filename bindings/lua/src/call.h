// One call from Lua into the module: its working memory, its errors and its calls back into Lua.
//
// A Lua error is a long jump. So all working memory belongs to Lua's collector, and while the library's own
// frames are on the stack, Lua is entered only through protect(). Stack indices are always absolute.
#ifndef VEER_LUA_CALL_H
#define VEER_LUA_CALL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "compat.h"
#include "veer/veer.h"

typedef struct Call Call;
typedef struct Object Object;

/// Work that may raise a Lua error. Returns the number of its results.
typedef int (*Job)(Call* call, void* data);

/// What the module keeps for one Lua state. It is the first upvalue of each of its functions.
typedef struct Module {
    int job_runner;                ///< A reference in the registry.
    const struct Task* task;       ///< What the job runner is to do.
    Call* running;                 ///< The innermost call that is inside the library.
    const void* function_on_loan;  ///< The one whose lent results are being copied.
    uint64_t unreported;           ///< Bytes that the library has taken and the collector not yet heard of.
} Module;

struct Call {
    lua_State* lua;
    Module* module;
    int kept;     ///< The stack index of a table, made on demand, that keeps values from the collector.
    int failure;  ///< The stack index of the error of a job.
    bool failed;  ///< Whether there is one.

    int32_t dimensions;  ///< 0 until the first vector settles it.
    veer_space space;    ///< In a plane, a vector may leave out the third axis.
    Object* world;       ///< That of argument 1, if it is a world or belongs to one.
    int callback;        ///< The stack index of the function argument.
    void* context;       ///< That of the game's function among the arguments.
    bool returns_ids;    ///< Ids are remembered, so that they come back as they were given.
    bool has_text;       ///< The library's error may quote the caller's text, and so is not respelled.

    const void* anonymous;   ///< The call's own agent, if it has no id.
    uint64_t* anonymous_id;  ///< Where the id is that was made up for it.

    size_t used;  ///< Elements of `memory`.
    double memory[256];
};

/// Where a value came from: `parent.name`, or without a name `parent[index]`.
typedef struct Place {
    const struct Place* parent;
    const char* name;
    int index;
} Place;

#define ARGUMENT(name) (&(const Place){NULL, name, 0})
#define FIELD(parent, name) (&(const Place){parent, name, 0})
#define ITEM(parent, index) (&(const Place){parent, NULL, index})

/// Pushes a new module's state.
void push_module(lua_State* lua);

/// Starts a call with exactly `arguments` values on the stack, dropping more and making up fewer with nil.
/// The collector may run.
void begin_call(Call* call, lua_State* lua, int arguments);

/// Zeroed memory that lasts until the call ends.
void* allocate(Call* call, size_t count, size_t size);

/// Keeps the value at `index` alive until the call ends.
void keep(Call* call, int index);

/// Pushes the table of kept values.
void push_kept(Call* call);

/// Raises "place: cause". The format is lua_pushfstring's.
NO_RETURN void fail(Call* call, const Place* place, const char* format, ...);

/// Raises "place: must be `wanted`, not a string", or the like, for the value at `index`.
NO_RETURN void fail_type(Call* call, int index, const Place* place, const char* wanted);

/// Pushes the library's last error, with names and indices as Lua spells them.
void push_last_error(Call* call);

/// Raises the error of a job if there is one, and otherwise the library's unless `status` is VEER_OK.
/// It follows every call of the library, and so also notes the memory that the call has kept.
void check(Call* call, veer_status status);

/// Runs `job` in a call of its own, whose arguments are this call's first and the one at `argument`.
/// It never raises: on an error it sets `failed` and `failure`, and returns false.
bool protect(Call* call, Job job, void* data, int argument);

#endif
