// Vectors, which are read from maps or arrays and pushed as maps.

#include "types.h"

enum { X = 1, Y = 2, Z = 4 };

static const char* const axis_names[] = {"x", "y", "z"};

typedef struct Coordinates {
    double values[3];
    int given;  ///< A bit for each axis.
    bool is_array;
} Coordinates;

bool has_fields(Call* call, int index) {
    const int type = lua_type(call->lua, index);
    return type == LUA_TTABLE || type == LUA_TUSERDATA;
}

static Place place_of_axis(const Place* vector, const Coordinates* coordinates, int axis) {
    return (Place){vector, coordinates->is_array ? NULL : axis_names[axis], axis + 1};
}

static Coordinates read_coordinates(Call* call, int index, const Place* place) {
    lua_State* lua = call->lua;
    if (!has_fields(call, index)) fail_type(call, index, place, "a vector");
    Coordinates coordinates = {{0, 0, 0}, 0, false};
    const int top = lua_gettop(lua);
    lua_getfield(lua, index, "x");
    if (lua_isnil(lua, -1)) {
        coordinates.is_array = true;
        lua_pop(lua, 1);
        lua_geti(lua, index, 1);
        if (lua_isnil(lua, -1)) fail(call, place, "must be a vector, with x or a first item");
        lua_geti(lua, index, 2);
        lua_geti(lua, index, 3);
    } else {
        lua_getfield(lua, index, "y");
        lua_getfield(lua, index, "z");
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (lua_isnil(lua, top + 1 + axis)) continue;
        const Place axis_place = place_of_axis(place, &coordinates, axis);
        coordinates.values[axis] = read_number(call, top + 1 + axis, &axis_place);
        coordinates.given |= 1 << axis;
    }
    lua_settop(lua, top);
    return coordinates;
}

static void require_axes(Call* call, const Place* place, const Coordinates* coordinates, int axes) {
    for (int axis = 0; axis < 3; ++axis) {
        if ((axes & ~coordinates->given & (1 << axis)) == 0) continue;
        const Place axis_place = place_of_axis(place, coordinates, axis);
        fail(call, &axis_place,
             axis == 2 && axes == (X | Y | Z) ? "is missing, and this call is in 3D" : "is missing");
    }
}

static void require_plane(Call* call, const Place* place, const Coordinates* coordinates) {
    require_axes(call, place, coordinates, X | Y);
    // Some 2D engines keep a z of 0, which loses nothing by being left out.
    if (coordinates->values[2] != 0) fail(call, place, "has three coordinates, and this call is in 2D");
}

static void read_vec(Call* call, int index, const Place* place, const Type* type, void* out) {
    Coordinates coordinates = read_coordinates(call, index, place);
    double* values = coordinates.values;
    if (call->dimensions == 0) call->dimensions = (coordinates.given & Z) != 0 ? 3 : 2;

    if (call->dimensions == 2) {
        require_plane(call, place, &coordinates);
    } else if (call->space == VEER_SPACE_XYZ) {
        require_axes(call, place, &coordinates, X | Y | Z);
    } else if (call->space == VEER_SPACE_XZ && !coordinates.is_array) {
        require_axes(call, place, &coordinates, X | Z);
    } else {
        require_axes(call, place, &coordinates, X | Y);
        if (call->space == VEER_SPACE_XZ && (coordinates.given & Z) == 0) {
            values[2] = values[1];
            values[1] = 0;
        }
    }
    *(veer_vec*)out = (veer_vec){values[0], values[1], values[2]};
}

static void push_coordinates(Call* call, const double* values, int count) {
    lua_createtable(call->lua, 0, count);
    for (int axis = 0; axis < count; ++axis) {
        lua_pushnumber(call->lua, values[axis]);
        lua_setfield(call->lua, -2, axis_names[axis]);
    }
}

static void push_vec(Call* call, const Type* type, const void* data) {
    const veer_vec* vec = data;
    push_coordinates(call, (const double[]){vec->x, vec->y, vec->z}, call->dimensions == 2 ? 2 : 3);
}

const Type vec_type = {sizeof(veer_vec), read_vec, push_vec};

static void read_vec2(Call* call, int index, const Place* place, const Type* type, void* out) {
    const Coordinates coordinates = read_coordinates(call, index, place);
    require_plane(call, place, &coordinates);
    *(veer_vec2*)out = (veer_vec2){coordinates.values[0], coordinates.values[1]};
}

static void push_vec2(Call* call, const Type* type, const void* data) {
    const veer_vec2* vec = data;
    push_coordinates(call, (const double[]){vec->x, vec->y}, 2);
}

const Type vec2_type = {sizeof(veer_vec2), read_vec2, push_vec2};

static void push_float3(Call* call, const Type* type, const void* data) {
    const float* values = data;
    push_coordinates(call, (const double[]){values[0], values[1], values[2]}, 3);
}

static void read_float3(Call* call, int index, const Place* place, const Type* type, void* out) {
    veer_vec vec;
    read_vec(call, index, place, type, &vec);
    *(veer_float3*)out = (veer_float3){to_float(vec.x), to_float(vec.y), to_float(vec.z)};
}

const Type float3_type = {3 * sizeof(float), read_float3, push_float3};

/// In 2D a rotation is one angle, which C keeps in z.
static void read_rotation(Call* call, int index, const Place* place, const Type* type, void* out) {
    if (call->dimensions == 2) {
        *(veer_vec*)out = (veer_vec){0, 0, read_number(call, index, place)};
    } else {
        read_vec(call, index, place, type, out);
    }
}

static void push_rotation(Call* call, const Type* type, const void* data) {
    if (call->dimensions == 2) {
        lua_pushnumber(call->lua, ((const veer_vec*)data)->z);
    } else {
        push_vec(call, type, data);
    }
}

const Type rotation_type = {sizeof(veer_vec), read_rotation, push_rotation};
