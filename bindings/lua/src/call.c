#include "call.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "heap.h"

/// LuaJIT limits its own stack and not C's. With this many slots a call, endless recursion through the
/// module overflows Lua's first, which is an ordinary error.
enum { SLOTS_OF_A_CALL = LUA_VERSION_NUM < 502 ? 128 : 2 };

enum { LONGEST_ERROR = 2048 };

typedef struct Task {
    Job job;
    void* data;
    const Call* caller;
} Task;

/// Has the collector do the work that it would have done had it allocated the library's memory itself.
static void report_memory(lua_State* lua, Module* module) {
    enum { LEAST_KILOBYTES = 64, MOST_KILOBYTES = 1 << 20 };
    const uint64_t kilobytes = module->unreported / 1024;
    if (kilobytes < LEAST_KILOBYTES || !is_collector_running(lua)) return;
    module->unreported = 0;
    lua_gc(lua, LUA_GCSTEP, kilobytes < MOST_KILOBYTES ? (int)kilobytes : MOST_KILOBYTES);
}

void begin_call(Call* call, lua_State* lua, int arguments) {
    memset(call, 0, offsetof(Call, memory));
    call->lua = lua;
    call->module = lua_touserdata(lua, lua_upvalueindex(1));
    call->kept = arguments + 1;
    call->failure = arguments + 2;
    call->space = VEER_SPACE_XYZ;
    luaL_checkstack(lua, arguments + SLOTS_OF_A_CALL + LUA_MINSTACK, "calls nest too deeply");
    lua_settop(lua, arguments);
    lua_settop(lua, arguments + SLOTS_OF_A_CALL);
    report_memory(lua, call->module);
}

void push_kept(Call* call) {
    if (lua_isnil(call->lua, call->kept)) {
        lua_newtable(call->lua);
        lua_replace(call->lua, call->kept);
    }
    lua_pushvalue(call->lua, call->kept);
}

void keep(Call* call, int index) {
    push_kept(call);
    lua_pushvalue(call->lua, index);
    lua_pushboolean(call->lua, true);
    lua_rawset(call->lua, -3);
    lua_pop(call->lua, 1);
}

void* allocate(Call* call, size_t count, size_t size) {
    if (count > SIZE_MAX / 2 / size) fail(call, NULL, "not enough memory");
    const size_t elements = (count * size + sizeof(double) - 1) / sizeof(double);
    void* block = call->memory + call->used;
    if (elements <= sizeof call->memory / sizeof(double) - call->used) {
        call->used += elements;
    } else {
        block = lua_newuserdata(call->lua, count * size);
        keep(call, lua_gettop(call->lua));
        lua_pop(call->lua, 1);
    }
    return memset(block, 0, count * size);
}

/// Appends to the string on top of the stack.
static void append_place(lua_State* lua, const Place* place) {
    if (place->parent != NULL) append_place(lua, place->parent);
    if (place->name == NULL) {
        lua_pushfstring(lua, "[%d]", place->index);
    } else {
        lua_pushfstring(lua, place->parent != NULL ? ".%s" : "%s", place->name);
    }
    lua_concat(lua, 2);
}

NO_RETURN static void raise_top(lua_State* lua) {
    lua_error(lua);
    abort();  // Not reached, but Lua's headers do not say so.
}

void fail(Call* call, const Place* place, const char* format, ...) {
    lua_State* lua = call->lua;
    luaL_where(lua, 1);
    if (place != NULL) append_place(lua, place);
    lua_pushstring(lua, place != NULL ? ": " : "");
    va_list arguments;
    va_start(arguments, format);
    lua_pushvfstring(lua, format, arguments);
    va_end(arguments);
    lua_concat(lua, 3);
    raise_top(lua);
}

void fail_type(Call* call, int index, const Place* place, const char* wanted) {
    const char* article = lua_isnil(call->lua, index) ? "" : "a ";
    fail(call, place, "must be %s, not %s%s", wanted, article, luaL_typename(call->lua, index));
}

/// Turns "terms[0].max_speed" into "terms[1].maxSpeed".
static void add_respelled(luaL_Buffer* buffer, const char* text) {
    while (*text != '\0') {
        char* end = NULL;
        const bool is_bracket = text[0] == '[' && isdigit((unsigned char)text[1]);
        const unsigned long index = is_bracket ? strtoul(text + 1, &end, 10) : 0;
        if (is_bracket && *end == ']') {
            char digits[24];
            snprintf(digits, sizeof digits, "[%lu", index + 1);
            luaL_addstring(buffer, digits);
            text = end;
        } else if (text[0] == '_' && text[1] >= 'a' && text[1] <= 'z') {
            luaL_addchar(buffer, (char)(text[1] - 'a' + 'A'));
            text += 2;
        } else {
            luaL_addlstring(buffer, text++, 1);
        }
    }
}

void push_last_error(Call* call) {
    // Copied first: a finalizer may run at any allocation, and make another call fail.
    char text[LONGEST_ERROR];
    snprintf(text, sizeof text, "%s", veer_last_error());
    if (call->has_text) {
        lua_pushstring(call->lua, text);
        return;
    }
    luaL_Buffer buffer;
    luaL_buffinit(call->lua, &buffer);
    add_respelled(&buffer, text);
    luaL_pushresult(&buffer);
}

void check(Call* call, veer_status status) {
    const ptrdiff_t growth = take_heap_growth();
    if (growth > 0) call->module->unreported += (uint64_t)growth;
    if (call->failed) {
        lua_pushvalue(call->lua, call->failure);
        raise_top(call->lua);
    }
    if (status == VEER_OK) return;
    push_last_error(call);
    fail(call, NULL, "%s", lua_tostring(call->lua, -1));
}

static int run_task(lua_State* lua) {
    const Task* task = ((Module*)lua_touserdata(lua, lua_upvalueindex(1)))->task;
    Call call;
    begin_call(&call, lua, 2);
    call.dimensions = task->caller->dimensions;
    call.space = task->caller->space;
    call.world = task->caller->world;
    return task->job(&call, task->data);
}

bool protect(Call* call, Job job, void* data, int argument) {
    lua_State* lua = call->lua;
    const Task task = {job, data, call};
    const Task* outer = call->module->task;
    call->module->task = &task;
    // None of these three allocates, as pushing a C function or a pointer would in LuaJIT.
    lua_rawgeti(lua, LUA_REGISTRYINDEX, call->module->job_runner);
    lua_pushvalue(lua, 1);
    lua_pushvalue(lua, argument);
    const bool succeeded = lua_pcall(lua, 2, LUA_MULTRET, 0) == 0;
    call->module->task = outer;
    if (!succeeded) {
        lua_replace(lua, call->failure);
        call->failed = true;
    }
    return succeeded;
}

void push_module(lua_State* lua) {
    Module* module = memset(lua_newuserdata(lua, sizeof(Module)), 0, sizeof(Module));
    lua_pushvalue(lua, -1);
    lua_pushcclosure(lua, run_task, 1);
    module->job_runner = luaL_ref(lua, LUA_REGISTRYINDEX);
}
