// Booleans, numbers, text and enums.

#include <float.h>
#include <math.h>
#include <string.h>

#include "types.h"

#define LARGEST_EXACT 9007199254740991.0

double read_number(Call* call, int index, const Place* place) {
    if (lua_type(call->lua, index) != LUA_TNUMBER) fail_type(call, index, place, "a number");
    return lua_tonumber(call->lua, index);
}

int64_t read_whole(Call* call, int index, const Place* place, double lowest, double highest) {
    const double number = read_number(call, index, place);
    if (!(number >= lowest && number <= highest) || (double)(int64_t)number != number) {
        push_whole(call, (int64_t)lowest);
        push_whole(call, (int64_t)highest);
        lua_pushvalue(call->lua, index);
        fail(call, place, "must be a whole number from %s to %s, not %s", lua_tostring(call->lua, -3),
             lua_tostring(call->lua, -2), lua_tostring(call->lua, -1));
    }
    return (int64_t)number;
}

void push_whole(Call* call, int64_t number) {
#if LUA_VERSION_NUM >= 503
    lua_pushinteger(call->lua, number);
#else
    lua_pushnumber(call->lua, (lua_Number)number);
#endif
}

/// Defines `name_type`, for a whole number that is `first` more in Lua than in C.
#define WHOLE_TYPE(name, CType, lowest, highest, first)                                               \
    static void read_##name(Call* call, int index, const Place* place, const Type* type, void* out) { \
        *(CType*)out = (CType)(read_whole(call, index, place, lowest, highest) - (first));            \
    }                                                                                                 \
    static void push_##name(Call* call, const Type* type, const void* data) {                         \
        push_whole(call, (int64_t)*(const CType*)data + (first));                                     \
    }                                                                                                 \
    const Type name##_type = {sizeof(CType), read_##name, push_##name}

WHOLE_TYPE(uint8, uint8_t, 0, UINT8_MAX, 0);
WHOLE_TYPE(int32, int32_t, INT32_MIN, INT32_MAX, 0);
WHOLE_TYPE(uint32, uint32_t, 0, UINT32_MAX, 0);
WHOLE_TYPE(int64, int64_t, -LARGEST_EXACT, LARGEST_EXACT, 0);
WHOLE_TYPE(size, size_t, 0, UINT32_MAX, 0);
WHOLE_TYPE(int32_index, int32_t, 0, INT32_MAX, 1);  // 0 is C's -1: none yet.
WHOLE_TYPE(uint32_index, uint32_t, 1, UINT32_MAX, 1);
WHOLE_TYPE(size_index, size_t, 1, UINT32_MAX, 1);

static void read_double(Call* call, int index, const Place* place, const Type* type, void* out) {
    *(double*)out = read_number(call, index, place);
}

static void push_double(Call* call, const Type* type, const void* data) {
    lua_pushnumber(call->lua, *(const double*)data);
}

const Type double_type = {sizeof(double), read_double, push_double};

float to_float(double number) {
    if (fabs(number) > FLT_MAX) return number > 0 ? INFINITY : -INFINITY;
    return (float)number;
}

static void read_float(Call* call, int index, const Place* place, const Type* type, void* out) {
    *(float*)out = to_float(read_number(call, index, place));
}

static void push_float(Call* call, const Type* type, const void* data) {
    lua_pushnumber(call->lua, *(const float*)data);
}

const Type float_type = {sizeof(float), read_float, push_float};

static bool read_truth(Call* call, int index, const Place* place) {
    if (!lua_isboolean(call->lua, index)) fail_type(call, index, place, "true or false");
    return lua_toboolean(call->lua, index);
}

static void read_boolean(Call* call, int index, const Place* place, const Type* type, void* out) {
    *(veer_bool*)out = read_truth(call, index, place);
}

static void push_boolean(Call* call, const Type* type, const void* data) {
    lua_pushboolean(call->lua, *(const veer_bool*)data);
}

const Type boolean_type = {sizeof(veer_bool), read_boolean, push_boolean};

static void read_flag(Call* call, int index, const Place* place, const Type* type, void* out) {
    *(uint8_t*)out = read_truth(call, index, place);
}

static void push_flag(Call* call, const Type* type, const void* data) {
    lua_pushboolean(call->lua, *(const uint8_t*)data);
}

const Type flag_type = {sizeof(uint8_t), read_flag, push_flag};

const char* read_string(Call* call, int index, const Place* place) {
    if (lua_type(call->lua, index) != LUA_TSTRING) fail_type(call, index, place, "a string");
    size_t length = 0;
    const char* text = lua_tolstring(call->lua, index, &length);
    if (strlen(text) != length) fail(call, place, "must not contain a zero byte");
    return text;
}

const char* copy_text(Call* call, const char* text) {
    const size_t size = strlen(text) + 1;
    call->has_text = true;
    return memcpy(allocate(call, size, 1), text, size);
}

static void read_text(Call* call, int index, const Place* place, const Type* type, void* out) {
    *(const char**)out = copy_text(call, read_string(call, index, place));
}

static void push_text(Call* call, const Type* type, const void* data) {
    lua_pushstring(call->lua, *(const char* const*)data);
}

const Type text_type = {sizeof(const char*), read_text, push_text};

void read_choice(Call* call, int index, const Place* place, const Type* type, void* out) {
    const char* name = read_string(call, index, place);
    for (const Choice* choice = type->choices; choice->name != NULL; ++choice) {
        if (strcmp(choice->name, name) == 0) {
            *(int32_t*)out = choice->value;
            return;
        }
    }
    lua_pushstring(call->lua, type->choices->name);
    for (const Choice* choice = type->choices + 1; choice->name != NULL; ++choice) {
        lua_pushfstring(call->lua, ", %s", choice->name);
        lua_concat(call->lua, 2);
    }
    fail(call, place, "\"%s\" is none of: %s", name, lua_tostring(call->lua, -1));
}

void push_choice(Call* call, const Type* type, const void* data) {
    const Choice* choice = type->choices;
    while (choice->name != NULL && choice->value != *(const int32_t*)data) {
        ++choice;
    }
    lua_pushstring(call->lua, choice->name);
}
