// The steps of a world or a rollback, and the handlers that hear their events once the library has returned.
//
// The handlers are a list of subscriptions, each a table {name, handler, source}. A change replaces the list,
// so that it does not disturb a step that is going through it.

#include <limits.h>

#include "functions.h"
#include "generated.h"
#include "objects.h"

enum { SUBSCRIPTION_NAME = 1, SUBSCRIPTION_HANDLER, SUBSCRIPTION_SOURCE };

/// Calls the handler below the event on top of the stack. Its error is held, unless an earlier one is.
static void call_handler(Call* call) {
    if (lua_pcall(call->lua, 1, 0, 0) == 0 || call->failed) return;
    lua_replace(call->lua, call->failure);
    call->failed = true;
}

/// Calls each handler that wants the event on top of the stack, and pops that.
static void announce(Call* call) {
    lua_State* lua = call->lua;
    const int event = lua_gettop(lua);
    lua_getfield(lua, event, "name");
    const int name = event + 1;
    push_state(call, STATE_HANDLERS);
    const int subscriptions = event + 2;
    const int count = (int)lua_rawlen(lua, subscriptions);
    for (int number = 1; number <= count; ++number) {
        lua_rawgeti(lua, subscriptions, number);
        lua_rawgeti(lua, -1, SUBSCRIPTION_NAME);
        lua_rawgeti(lua, -2, SUBSCRIPTION_SOURCE);
        if (lua_rawequal(lua, -2, name) && lua_rawequal(lua, -1, 1)) {
            lua_rawgeti(lua, -3, SUBSCRIPTION_HANDLER);
            lua_pushvalue(lua, event);
            call_handler(call);
        }
        lua_settop(lua, subscriptions);
    }
    lua_settop(lua, event - 1);
}

static void announce_events(Call* call, const Function* get_events) {
    lua_State* lua = call->lua;
    push_state(call, STATE_HANDLERS);
    if (lua_rawlen(lua, -1) == 0) return;
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);  // Of any name.
    const bool cast_failed = call->failed;
    call->failed = false;  // Or invoke() would raise that error now.
    invoke(call, get_events, lua_gettop(lua) - 1);
    call->failed = cast_failed;
    const int events = lua_gettop(lua);
    const int count = (int)lua_rawlen(lua, events);
    for (int number = 1; number <= count; ++number) {
        lua_rawgeti(lua, events, number);
        announce(call);
    }
}

/// Every handler hears every event. Only then is the first error raised, of the host's cast or a handler.
static void advance(Call* call, const Function* step, const Function* get_events) {
    invoke_holding_failure(call, step, 1);
    announce_events(call, get_events);
    check(call, VEER_OK);
}

static int world_step(lua_State* lua) {
    Call call;
    begin_call(&call, lua, 2);
    const Object* world = check_object(&call, 1, &self_place, &world_type);
    const int64_t count = lua_isnil(lua, 2) ? 1 : read_whole(&call, 2, ARGUMENT("ticks"), 0, INT_MAX);
    const int top = lua_gettop(lua);
    for (int64_t taken = 0; taken < count && !world->is_disposed; ++taken) {
        advance(&call, &world_step_function, &world_events_function);
        lua_settop(lua, top);
        call.used = 0;
    }
    return 0;
}

static int advance_rollback(lua_State* lua, const Function* step) {
    Call call;
    begin_call(&call, lua, 1);
    advance(&call, step, &rollback_events_function);
    return 0;
}

static int rollback_step(lua_State* lua) {
    return advance_rollback(lua, &rollback_step_function);
}

static int rollback_resimulate(lua_State* lua) {
    return advance_rollback(lua, &rollback_resimulate_function);
}

/// Replaces the list of the state table at `state` with a copy that lacks the subscription at `dropped`.
/// Leaves the copy on the stack.
static void copy_subscriptions(lua_State* lua, int state, int dropped) {
    lua_newtable(lua);
    lua_rawgeti(lua, state, STATE_HANDLERS);
    const int count = (int)lua_rawlen(lua, -1);
    for (int number = 1, copied = 0; number <= count; ++number) {
        lua_rawgeti(lua, -1, number);
        if (lua_rawequal(lua, -1, dropped)) {
            lua_pop(lua, 1);
        } else {
            lua_rawseti(lua, -3, ++copied);
        }
    }
    lua_pop(lua, 1);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, state, STATE_HANDLERS);
}

/// Its upvalues are the state table and the subscription.
static int unsubscribe(lua_State* lua) {
    lua_pushnil(lua);
    lua_rawseti(lua, lua_upvalueindex(2), SUBSCRIPTION_NAME);
    copy_subscriptions(lua, lua_upvalueindex(1), lua_upvalueindex(2));
    return 0;
}

static void check_event_name(Call* call, int index) {
    lua_State* lua = call->lua;
    const char* name = read_string(call, index, ARGUMENT("name"));
    push_state(call, STATE_WORLD);
    invoke(call, &world_list_events_function, lua_gettop(lua));
    const int events = lua_gettop(lua);
    const int count = (int)lua_rawlen(lua, events);
    lua_pushliteral(lua, "");
    for (int number = 1; number <= count; ++number) {
        lua_pushstring(lua, number > 1 ? ", " : "");
        lua_rawgeti(lua, events, number);
        lua_getfield(lua, -1, "name");
        if (lua_rawequal(lua, -1, index)) return;
        lua_remove(lua, -2);
        lua_concat(lua, 3);
    }
    fail(call, ARGUMENT("name"), "\"%s\" is none of: %s", name, lua_tostring(lua, -1));
}

/// on(). Its second upvalue is the class.
static int subscribe(lua_State* lua) {
    Call call;
    begin_call(&call, lua, 3);
    check_object(&call, 1, &self_place, lua_touserdata(lua, lua_upvalueindex(2)));
    check_event_name(&call, 2);
    check_callable(&call, 3, ARGUMENT("handler"));

    lua_getuservalue(lua, 1);
    const int state = lua_gettop(lua);
    lua_createtable(lua, SUBSCRIPTION_SOURCE, 0);
    const int subscription = state + 1;
    lua_pushvalue(lua, 2);
    lua_rawseti(lua, subscription, SUBSCRIPTION_NAME);
    lua_pushvalue(lua, 3);
    lua_rawseti(lua, subscription, SUBSCRIPTION_HANDLER);
    lua_pushvalue(lua, 1);
    lua_rawseti(lua, subscription, SUBSCRIPTION_SOURCE);
    copy_subscriptions(lua, state, subscription);
    lua_pushvalue(lua, subscription);
    lua_rawseti(lua, -2, (int)lua_rawlen(lua, -2) + 1);
    lua_settop(lua, subscription);
    lua_pushcclosure(lua, unsubscribe, 2);
    return 1;
}

const Method event_methods[] = {
    {&world_type, "step", world_step},       {&world_type, "on", subscribe},
    {&rollback_type, "step", rollback_step}, {&rollback_type, "resimulate", rollback_resimulate},
    {&rollback_type, "on", subscribe},       {NULL},
};
