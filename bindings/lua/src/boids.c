// veer.boids: four forces that take and give separate numbers and make no garbage. They ask the host for
// hits and positions. If the host has no answer or fails, that adds no force.

#include <math.h>
#include <string.h>

#include "functions.h"
#include "generated.h"

const Type boids_type = {.name = "boids"};

/// Their addresses are keys in the registry.
static const char raycast_key = 0, lookup_key = 1, host_error_key = 2;

static void begin_force(Call* call, lua_State* lua, int arguments) {
    begin_call(call, lua, arguments);
    call->dimensions = 3;
}

/// Reads three numbers in a row, from the stack's index `first` on.
static veer_vec read_numbers(Call* call, int first, const char* x, const char* y, const char* z) {
    veer_vec vec;
    vec.x = read_number(call, first, ARGUMENT(x));
    vec.y = read_number(call, first + 1, ARGUMENT(y));
    vec.z = read_number(call, first + 2, ARGUMENT(z));
    return vec;
}

static veer_vec read_position(Call* call) {
    return read_numbers(call, 1, "px", "py", "pz");
}

/// Fails unless the table at `index` has the field.
static void require_field(Call* call, int index, const Place* place, const char* name) {
    lua_getfield(call->lua, index, name);
    if (lua_isnil(call->lua, -1)) fail(call, FIELD(place, name), "is required");
    lua_pop(call->lua, 1);
}

static int push_numbers(Call* call, veer_vec vec) {
    lua_pushnumber(call->lua, vec.x);
    lua_pushnumber(call->lua, vec.y);
    lua_pushnumber(call->lua, vec.z);
    return 3;
}

/// Sets the error of a job aside for takeHostError().
static void forgive(Call* call) {
    if (!call->failed) return;
    call->failed = false;
    lua_pushvalue(call->lua, call->failure);
    lua_rawsetp(call->lua, LUA_REGISTRYINDEX, &host_error_key);
}

/// Pushes the function that the host has set, or nil.
static bool push_host_function(Call* call, const char* key) {
    lua_rawgetp(call->lua, LUA_REGISTRYINDEX, key);
    return !lua_isnil(call->lua, -1);
}

/// Pushes the global `library.name`, or nil.
static bool push_engine_function(Call* call, const char* library, const char* name) {
    lua_getglobal(call->lua, library);
    if (has_fields(call, lua_gettop(call->lua))) {
        lua_getfield(call->lua, -1, name);
    } else {
        lua_pushnil(call->lua);
    }
    return !lua_isnil(call->lua, -1);
}

typedef struct Ray {
    Call* call;
    const veer_cast* cast;
    veer_hit* hit;
    bool has_hit;
} Ray;

static int ask_for_hit(Call* call, void* data) {
    Ray* ray = data;
    if (!push_host_function(call, &raycast_key) && !push_engine_function(call, "__physics", "raycast")) {
        return 0;
    }
    push_numbers(call, ray->cast->origin);
    push_numbers(call, ray->cast->direction);
    lua_pushnumber(call->lua, ray->cast->max_distance);
    lua_call(call->lua, 7, 1);
    if (!lua_toboolean(call->lua, -1)) return 0;
    READ(call, lua_gettop(call->lua), ARGUMENT("raycast()"), hit_type, ray->hit);
    ray->has_hit = true;
    return 0;
}

static veer_bool raycast(void* context, const veer_cast* cast, veer_entity caster, veer_hit* out_hit) {
    Ray* ray = context;
    ray->cast = cast;
    ray->hit = out_hit;
    return protect(ray->call, ask_for_hit, ray, 1) && ray->has_hit;
}

static int obstacle_avoidance(lua_State* lua) {
    Call call;
    begin_force(&call, lua, 8);
    const veer_vec position = read_position(&call);
    const veer_vec velocity = read_numbers(&call, 4, "vx", "vy", "vz");
    const double distance = read_number(&call, 7, ARGUMENT("avoidDist"));
    const double weight = read_number(&call, 8, ARGUMENT("avoidWeight"));

    Ray ray = {.call = &call};
    veer_vec force = {0, 0, 0};
    veer_status status =
        veer_boids_obstacle_avoidance(3, &position, &velocity, distance, weight, raycast, &ray, &force);
    if (status != VEER_OK && ray.has_hit) {
        // The arguments are checked before the cast, so the hit is at fault.
        push_last_error(&call);
        lua_replace(lua, call.failure);
        call.failed = true;
        status = VEER_OK;
    }
    forgive(&call);
    check(&call, status);
    return push_numbers(&call, force);
}

static int boundary_force(lua_State* lua) {
    Call call;
    begin_force(&call, lua, 5);
    const veer_vec position = read_position(&call);
    if (!has_fields(&call, 4)) fail_type(&call, 4, ARGUMENT("boundary"), "a table");
    const double strength = read_number(&call, 5, ARGUMENT("force"));

    veer_vec force = {0, 0, 0};
    lua_getfield(lua, 4, "type");
    const char* type = lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "";
    if (strcmp(type, "sphere") == 0 || strcmp(type, "box") == 0) {
        veer_bounds bounds;
        const Place* place = ARGUMENT("boundary");
        READ(&call, 4, place, bounds_type, &bounds);
        if (strcmp(type, "box") == 0) {
            require_field(&call, 4, place, "min");
            require_field(&call, 4, place, "max");
        } else {
            require_field(&call, 4, place, "radius");
        }
        check(&call, veer_boids_boundary_force(3, &position, &bounds, strength, &force));
    }
    return push_numbers(&call, force);
}

typedef struct Whereabouts {
    veer_bool* has_position;
    veer_vec* position;
} Whereabouts;

static int ask_for_position(Call* call, void* data) {
    lua_State* lua = call->lua;
    const Whereabouts* whereabouts = data;
    if (push_host_function(call, &lookup_key)) {
        lua_pushvalue(lua, 2);
        lua_call(lua, 1, 3);
    } else if (push_engine_function(call, "__reflect", "get")) {
        lua_pushvalue(lua, 2);
        lua_pushliteral(lua, "Transform");
        lua_pushliteral(lua, "position");
        lua_call(lua, 3, 3);
    } else {
        return 0;
    }
    const int answer = lua_gettop(lua) - 2;
    if (!lua_toboolean(lua, answer)) return 0;
    const Place* place = ARGUMENT("lookup()");
    veer_vec* position = whereabouts->position;
    if (lua_type(lua, answer) == LUA_TNUMBER) {
        *position = read_numbers(call, answer, "lookup().x", "lookup().y", "lookup().z");
    } else {
        READ(call, answer, place, vec_type, position);
    }
    if (!isfinite(position->x) || !isfinite(position->y) || !isfinite(position->z)) {
        fail(call, place, "must be finite");
    }
    *whereabouts->has_position = true;
    return 0;
}

/// Asks the host where the entity is that the table at `index` names.
static void locate(Call* call, int index, const Place* place, Whereabouts whereabouts) {
    lua_getfield(call->lua, index, "entityId");
    if (lua_isnil(call->lua, -1)) fail(call, FIELD(place, "entityId"), "is required");
    protect(call, ask_for_position, &whereabouts, lua_gettop(call->lua));
    forgive(call);
    lua_pop(call->lua, 1);
}

static void read_predator(Call* call, int index, const Place* place, const Type* type, void* out) {
    veer_threat* threat = out;
    READ(call, index, place, threat_type, threat);
    locate(call, index, place, (Whereabouts){&threat->has_position, &threat->position});
}

static const Type predator_type = {sizeof(veer_threat), read_predator, NULL};

static int predator_flee(lua_State* lua) {
    Call call;
    begin_force(&call, lua, 4);
    const veer_vec position = read_position(&call);
    size_t count = 0;
    const veer_threat* predators = read_array(&call, 4, ARGUMENT("predators"), &predator_type, &count);
    veer_vec force;
    check(&call, veer_boids_predator_flee(3, &position, predators, count, &force));
    return push_numbers(&call, force);
}

static int leader_follow(lua_State* lua) {
    Call call;
    begin_force(&call, lua, 4);
    const veer_vec position = read_position(&call);
    veer_leader leader;
    READ(&call, 4, ARGUMENT("leader"), leader_type, &leader);
    locate(&call, 4, ARGUMENT("leader"), (Whereabouts){&leader.has_position, &leader.position});
    veer_vec force;
    check(&call, veer_boids_leader_follow(3, &position, &leader, &force));
    return push_numbers(&call, force);
}

static int set_host_function(lua_State* lua, const char* name, const char* key) {
    Call call;
    begin_call(&call, lua, 1);
    if (!lua_isnil(lua, 1)) check_callable(&call, 1, ARGUMENT(name));
    lua_pushvalue(lua, 1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, key);
    return 0;
}

static int set_raycast(lua_State* lua) {
    return set_host_function(lua, "raycast", &raycast_key);
}

static int set_position_lookup(lua_State* lua) {
    return set_host_function(lua, "lookup", &lookup_key);
}

static int take_host_error(lua_State* lua) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &host_error_key);
    lua_pushnil(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &host_error_key);
    return 1;
}

const Method boids_methods[] = {
    {&boids_type, "obstacleAvoidance", obstacle_avoidance},
    {&boids_type, "boundaryForce", boundary_force},
    {&boids_type, "predatorFlee", predator_flee},
    {&boids_type, "leaderFollow", leader_follow},
    {&boids_type, "setRaycast", set_raycast},
    {&boids_type, "setPositionLookup", set_position_lookup},
    {&boids_type, "takeHostError", take_host_error},
    {NULL},
};
