// A game's systems, commands and behaviors. A registry's user value holds its functions, and each world
// that is made with it holds that table too.

#include "functions.h"
#include "generated.h"
#include "rows.h"

/// The context of a game's function, and its key in that table.
typedef struct GameFunction {
    Module* module;
} GameFunction;

/// What the library has called a game's function with.
typedef struct Turn {
    const GameFunction* function;
    const veer_value* fields;
    veer_steered_agent* agents;
    size_t agents_count;
    veer_status status;
} Turn;

/// Pushes the entry of the turn's function: that, its context, and for a behavior the behavior's name and
/// that of its state.
enum { ENTRY_FUNCTION = 1, ENTRY_CONTEXT, ENTRY_NAME, ENTRY_STATE };

static int push_entry(Call* call, const Turn* turn) {
    push_state(call, STATE_RULES);
    const int rules = lua_gettop(call->lua);
    lua_rawgetp(call->lua, rules, turn->function);
    return rules + 1;
}

/// Meanwhile the Lua world stands for the one that the library has lent.
static veer_status take_turn(Job job, Turn* turn, veer_world lent) {
    Call* call = turn->function->module->running;
    if (call->failed) return VEER_CALLBACK_FAILED;
    Object* world = call->world;
    const veer_world before = world->handle;
    world->handle = lent;
    ++world->loan;
    const bool succeeded = protect(call, job, turn, 1);
    world->handle = before;
    ++world->loan;
    return succeeded ? turn->status : VEER_CALLBACK_FAILED;
}

static int call_system(Call* call, void* turn) {
    lua_rawgeti(call->lua, push_entry(call, turn), ENTRY_FUNCTION);
    push_state(call, STATE_WORLD);
    lua_call(call->lua, 1, 0);
    return 0;
}

static veer_status run_system(void* context, veer_world world) {
    return take_turn(call_system, &(Turn){context}, world);
}

static int call_command(Call* call, void* data) {
    Turn* turn = data;
    lua_rawgeti(call->lua, push_entry(call, turn), ENTRY_FUNCTION);
    push_state(call, STATE_WORLD);
    PUSH(call, value_type, turn->fields);
    lua_call(call->lua, 2, 1);
    if (lua_type(call->lua, -1) == LUA_TSTRING) turn->status = veer_refuse(lua_tostring(call->lua, -1));
    return 0;
}

static veer_status run_command(void* context, veer_world world, const veer_value* fields) {
    return take_turn(call_command, &(Turn){context, fields}, world);
}

static void set_field(Call* call, const char* name, const Type* type, const void* data) {
    type->push(call, type, data);
    lua_setfield(call->lua, -2, name);
}

/// `layout` is the stack index of that of the state, or of nil.
static void push_agent(Call* call, const veer_steered_agent* agent, int layout) {
    lua_State* lua = call->lua;
    lua_createtable(lua, 0, 8);
    lua_pushvalue(lua, 1);
    lua_setfield(lua, -2, "world");
    set_field(call, "entity", &entity_type, &agent->entity);
    set_field(call, "position", &float3_type, &agent->position);
    set_field(call, "velocity", &float3_type, &agent->velocity);
    set_field(call, "maxSpeed", &float_type, &agent->max_speed);
    set_field(call, "maxAcceleration", &float_type, &agent->max_acceleration);
    if (!lua_isnil(lua, layout)) {
        push_row(call, layout, agent->entity);
        lua_setfield(lua, -2, "state");
    }
    if (!agent->has_target) return;
    lua_createtable(lua, 0, 2);
    set_field(call, "position", &float3_type, &agent->target);
    set_field(call, "velocity", &float3_type, &agent->target_velocity);
    lua_setfield(lua, -2, "target");
}

/// Agents that share their behavior's fields share a table of them, which `known` keeps by address.
static void push_behavior(Call* call, const veer_steered_agent* agent, int name, int known) {
    lua_State* lua = call->lua;
    lua_rawgetp(lua, known, agent->behavior);
    if (!lua_isnil(lua, -1)) return;
    const int result = lua_gettop(lua);
    lua_pushvalue(lua, 1);
    PUSH(call, entity_type, &agent->entity);
    lua_pushvalue(lua, name);
    lua_pushnil(lua);
    invoke(call, &world_get_function, result + 1);
    lua_replace(lua, result);
    lua_settop(lua, result);
    lua_pushvalue(lua, result);
    lua_rawsetp(lua, known, agent->behavior);
}

static int call_behavior(Call* call, void* data) {
    lua_State* lua = call->lua;
    const Turn* turn = data;
    push_state(call, STATE_WORLD);
    lua_replace(lua, 1);
    check_object(call, 1, &self_place, &world_type);
    const int entry = push_entry(call, turn);
    const int name = entry + 1;
    const int known = entry + 2;
    lua_rawgeti(lua, entry, ENTRY_NAME);
    lua_newtable(lua);
    lua_rawgeti(lua, entry, ENTRY_STATE);
    if (!lua_isnil(lua, -1)) push_layout(call, lua_tostring(lua, -1));
    const int layout = lua_gettop(lua);
    for (veer_steered_agent* agent = turn->agents; agent < turn->agents + turn->agents_count; ++agent) {
        lua_rawgeti(lua, entry, ENTRY_FUNCTION);
        push_behavior(call, agent, name, known);
        push_agent(call, agent, layout);
        lua_call(lua, 2, 1);
        agent->has_desired_velocity = !lua_isnil(lua, -1);
        if (agent->has_desired_velocity)
            READ(call, layout + 1, ARGUMENT("steer()"), float3_type, &agent->desired_velocity);
        lua_settop(lua, layout);
    }
    return 0;
}

static veer_status run_behavior(void* context, veer_world world, veer_steered_agent* agents, size_t count) {
    return take_turn(call_behavior, &(Turn){context, NULL, agents, count}, world);
}

/// Keeps the function at `index` in the registry that is argument 1, and leaves its entry on the stack.
static void add_entry(Call* call, int index, const Place* place) {
    lua_State* lua = call->lua;
    check_callable(call, index, place);
    lua_getuservalue(lua, 1);
    const int rules = lua_gettop(lua);
    lua_createtable(lua, ENTRY_STATE, 0);
    lua_pushvalue(lua, index);
    lua_rawseti(lua, -2, ENTRY_FUNCTION);
    GameFunction* function = lua_newuserdata(lua, sizeof(GameFunction));
    function->module = call->module;
    call->context = function;
    lua_rawseti(lua, -2, ENTRY_CONTEXT);
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, rules, function);
    lua_remove(lua, rules);
}

static void read_system_callback(Call* call, int index, const Place* place, const Type* type, void* out) {
    add_entry(call, index, place);
    lua_pop(call->lua, 1);
    *(veer_system_callback*)out = run_system;
}

static void read_command_callback(Call* call, int index, const Place* place, const Type* type, void* out) {
    add_entry(call, index, place);
    lua_pop(call->lua, 1);
    *(veer_command_callback*)out = run_command;
}

/// The behavior's table and its state's fields are the two arguments before, and have been checked.
static void read_behavior_callback(Call* call, int index, const Place* place, const Type* type, void* out) {
    lua_State* lua = call->lua;
    add_entry(call, index, place);
    const int entry = lua_gettop(lua);
    lua_getfield(lua, index - 2, "name");
    if (lua_rawlen(lua, index - 1) > 0) {
        lua_pushfstring(lua, "%s.state", read_string(call, entry + 1, place));
        lua_rawseti(lua, entry, ENTRY_STATE);
    }
    lua_rawseti(lua, entry, ENTRY_NAME);
    lua_pop(lua, 1);
    *(veer_behavior_callback*)out = run_behavior;
}

const Type system_callback_type = {sizeof(veer_system_callback), read_system_callback, NULL};
const Type command_callback_type = {sizeof(veer_command_callback), read_command_callback, NULL};
const Type behavior_callback_type = {sizeof(veer_behavior_callback), read_behavior_callback, NULL};

static void read_declared_field(Call* call, int index, const Place* place, const Type* type, void* out) {
    const veer_field* field = out;
    READ(call, index, place, field_type, out);
    if (field->is_list) learn_list_field(call->lua, field->name);
}

const Type declared_field_type = {sizeof(veer_field), read_declared_field, NULL};

void keep_rules(Call* call, int registry) {
    lua_State* lua = call->lua;
    if (lua_isnil(lua, registry)) return;
    lua_getuservalue(lua, -1);
    lua_getuservalue(lua, registry);
    lua_rawseti(lua, -2, STATE_RULES);
    lua_pop(lua, 1);
}
