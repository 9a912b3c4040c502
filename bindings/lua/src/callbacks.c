// Lua functions that the library calls. An error in one is held until the library has returned.

#include <math.h>

#include "generated.h"
#include "objects.h"

void check_callable(Call* call, int index, const Place* place) {
    if (lua_isfunction(call->lua, index)) return;
    if (!luaL_getmetafield(call->lua, index, "__call")) fail_type(call, index, place, "a function");
    lua_pop(call->lua, 1);
}

static int ask_for_number(Call* call, void* out_number) {
    lua_pushvalue(call->lua, 2);
    lua_call(call->lua, 0, 1);
    *(double*)out_number = read_number(call, lua_gettop(call->lua), ARGUMENT("random()"));
    return 0;
}

static double random_for_function(void* context) {
    Call* call = context;
    double number = NAN;
    protect(call, ask_for_number, &number, call->callback);
    return number;
}

static void read_random_callback(Call* call, int index, const Place* place, const Type* type, void* out) {
    check_callable(call, index, place);
    call->callback = index;
    *(veer_random_callback*)out = random_for_function;
}

const Type random_callback_type = {sizeof(veer_random_callback), read_random_callback, NULL};

typedef struct Question {
    const veer_cast* cast;
    veer_entity caster;
    veer_hit* hit;
    bool has_hit;
} Question;

static int ask_for_hit(Call* call, void* data) {
    lua_State* lua = call->lua;
    Question* question = data;
    const bool is_for_world = call->world != NULL;
    if (is_for_world) {
        push_state(call, STATE_HOST_CAST);
    } else {
        lua_pushvalue(lua, 2);
    }
    PUSH(call, cast_type, question->cast);
    if (is_for_world) PUSH(call, entity_type, &question->caster);
    lua_call(lua, is_for_world ? 2 : 1, 1);
    if (!lua_toboolean(lua, -1)) return 0;
    READ(call, lua_gettop(lua), ARGUMENT(is_for_world ? "cast()" : "query()"), hit_type, question->hit);
    question->has_hit = true;
    return 0;
}

/// After one error the way counts as clear for the rest of the call.
static veer_bool cast_for(Call* call, int function, Question question) {
    return !call->failed && protect(call, ask_for_hit, &question, function) && question.has_hit;
}

static veer_bool cast_for_function(void* context, const veer_cast* cast, veer_entity caster,
                                   veer_hit* out_hit) {
    Call* call = context;
    return cast_for(call, call->callback, (Question){cast, caster, out_hit, false});
}

veer_bool cast_for_world(void* context, const veer_cast* cast, veer_entity caster, veer_hit* out_hit) {
    const Module* module = context;
    return cast_for(module->running, 1, (Question){cast, caster, out_hit, false});
}

static void read_cast_callback(Call* call, int index, const Place* place, const Type* type, void* out) {
    check_callable(call, index, place);
    call->callback = index;
    *(veer_cast_callback*)out = cast_for_function;
}

const Type cast_callback_type = {sizeof(veer_cast_callback), read_cast_callback, NULL};
