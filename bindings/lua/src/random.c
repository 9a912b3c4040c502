// Random: the library's generator, whose whole state is one 64-bit number.

#include "functions.h"
#include "objects.h"

const Type random_type = {.name = "Random"};

static uint64_t* begin_method(Call* call, lua_State* lua) {
    begin_call(call, lua, 1);
    return check_userdata(call, 1, &self_place, &random_type);
}

static int random_new(lua_State* lua) {
    Call call;
    begin_call(&call, lua, 1);
    uint64_t seed = 0;
    if (!lua_isnil(lua, 1)) READ(&call, 1, ARGUMENT("seed"), uint64_type, &seed);
    *(uint64_t*)push_userdata(&call, &random_type, sizeof seed) = seed;
    return 1;
}

static int random_next(lua_State* lua) {
    Call call;
    double number = 0;
    check(&call, veer_random_next(begin_method(&call, lua), &number));
    lua_pushnumber(lua, number);
    return 1;
}

static int random_next_bits(lua_State* lua) {
    Call call;
    uint64_t bits = 0;
    check(&call, veer_random_next_bits(begin_method(&call, lua), &bits));
    PUSH(&call, uint64_type, &bits);
    return 1;
}

static int random_state(lua_State* lua) {
    Call call;
    PUSH(&call, uint64_type, begin_method(&call, lua));
    return 1;
}

const Method random_methods[] = {
    {&random_type, "new", random_new},     {&random_type, "next", random_next},
    {&random_type, "__call", random_next}, {&random_type, "nextBits", random_next_bits},
    {&random_type, "state", random_state}, {NULL},
};
