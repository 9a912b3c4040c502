// A game's components in place: userdata whose fields read and write the world's own memory.

#include "rows.h"

#include <stdio.h>
#include <string.h>

#include "functions.h"
#include "generated.h"

enum { NAME_BYTES = 80, MOST_JOINED = 8, STORAGE_KINDS = 16 };

/// A layout is the user value of rows. By a field's name it has its offset and storage as one number, and by
/// minus that number its choices. These are its other keys.
enum { LAYOUT_ROWS = 1, LAYOUT_WORLD };

/// One component's rows. Their addresses are asked for again whenever they may have moved.
typedef struct Rows {
    Object* world;
    char name[NAME_BYTES];
    veer_rows at;
    uint64_t loan;  ///< That of the world when `at` was asked for.
    bool may_write;
} Rows;

typedef struct Row {
    Rows* rows;
    veer_entity entity;
} Row;

const Type row_type = {.name = "Row"};

static void fetch(Call* call, Rows* rows, bool writes) {
    call->has_text = true;
    check(call, veer_world_rows(rows->world->handle, rows->name, writes, &rows->at));
    rows->may_write = writes || (rows->may_write && rows->loan == rows->world->loan);
    rows->loan = rows->world->loan;
}

/// Null if the entity lacks the component. Use it before Lua can run a finalizer.
static char* find_row(Call* call, Rows* rows, veer_entity entity, bool writes) {
    const uint32_t slot = (uint32_t)entity;
    const bool is_pinned = rows->world->handle != rows->world->own_handle && rows->loan == rows->world->loan;
    if (!is_pinned || slot >= rows->at.count || (writes && !rows->may_write)) fetch(call, rows, writes);
    const veer_rows* at = &rows->at;
    if (slot >= at->count || !at->present[slot] || at->generations[slot] != entity >> 32U) return NULL;
    return (char*)at->values + slot * at->stride;
}

static char* check_row(Call* call, const Row* row, bool writes) {
    char* found = find_row(call, row->rows, row->entity, writes);
    if (found == NULL) fail(call, ARGUMENT(row->rows->name), "the entity is gone, or has lost it");
    return found;
}

/// Fills the layout on top of the stack from the list of places below it.
static void add_places(Call* call) {
    lua_State* lua = call->lua;
    const int layout = lua_gettop(lua);
    const int count = (int)lua_rawlen(lua, layout - 1);
    for (int number = 1; number <= count; ++number) {
        lua_rawgeti(lua, layout - 1, number);
        const int place = layout + 1;
        veer_storage storage = 0;
        lua_getfield(lua, place, "type");
        READ(call, place + 1, NULL, storage_type, &storage);
        lua_getfield(lua, place, "offset");
        const int code = (int)lua_tonumber(lua, -1) * STORAGE_KINDS + storage;
        lua_getfield(lua, place, "choices");
        lua_rawseti(lua, layout, -code);
        lua_getfield(lua, place, "name");
        lua_pushinteger(lua, code);
        lua_rawset(lua, layout);
        lua_settop(lua, layout);
    }
}

void push_layout(Call* call, const char* component) {
    lua_State* lua = call->lua;
    const int top = lua_gettop(lua);
    push_state(call, STATE_LAYOUTS);
    lua_getfield(lua, top + 1, component);
    if (lua_isnil(lua, -1)) {
        push_state(call, STATE_WORLD);
        lua_pushstring(lua, component);
        invoke(call, &world_row_layout_function, top + 3);
        lua_newtable(lua);
        add_places(call);
        Rows* rows = lua_newuserdata(lua, sizeof(Rows));
        *rows = (Rows){.world = call->world};
        snprintf(rows->name, sizeof rows->name, "%s", component);
        lua_rawseti(lua, -2, LAYOUT_ROWS);
        lua_pushvalue(lua, top + 3);
        lua_rawseti(lua, -2, LAYOUT_WORLD);
        lua_pushvalue(lua, -1);
        lua_setfield(lua, top + 1, component);
    }
    lua_replace(lua, top + 1);
    lua_settop(lua, top + 1);
}

static Rows* rows_of(lua_State* lua, int layout) {
    lua_rawgeti(lua, layout, LAYOUT_ROWS);
    Rows* rows = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    return rows;
}

void push_row(Call* call, int layout, veer_entity entity) {
    Rows* rows = rows_of(call->lua, layout);
    *(Row*)push_userdata(call, &row_type, sizeof(Row)) = (Row){rows, entity};
    lua_pushvalue(call->lua, layout);
    lua_setuservalue(call->lua, -2);
}

/// Pushes the layout of argument 1. Gives the number of the field that argument 2 names, or -1 if that is not
/// stored in place.
static int find_field(Call* call) {
    lua_State* lua = call->lua;
    read_string(call, 2, ARGUMENT("field"));
    lua_getuservalue(lua, 1);
    lua_pushvalue(lua, 2);
    lua_rawget(lua, -2);
    const int code = lua_isnil(lua, -1) ? -1 : (int)lua_tonumber(lua, -1);
    lua_pop(lua, 1);
    return code % STORAGE_KINDS > VEER_STORAGE_VECTOR ? -1 : code;
}

/// Calls the world's `get` or `set`, with the layout on top of the stack and `arguments` after the row.
static int go_by_name(Call* call, const Row* row, const Function* method, int arguments) {
    lua_State* lua = call->lua;
    const int layout = lua_gettop(lua);
    lua_rawgeti(lua, layout, LAYOUT_WORLD);
    lua_pushvalue(lua, 1);  // Keeps the row while its world takes its place.
    lua_pushvalue(lua, layout + 1);
    lua_replace(lua, 1);
    check_object(call, 1, &self_place, &world_type);
    lua_pushvalue(lua, 1);
    PUSH(call, entity_type, &row->entity);
    lua_pushstring(lua, row->rows->name);
    for (int index = 2; index <= 1 + arguments; ++index) {
        lua_pushvalue(lua, index);
    }
    return invoke(call, method, layout + 3);
}

/// By veer_storage. A choice is its number.
static const Type* const stored_types[] = {&float_type, &double_type, &int32_type,
                                           &flag_type,  &int32_type,  &float3_type};

static int row_get(lua_State* lua) {
    Call call;
    begin_call(&call, lua, 2);
    const Row* row = check_userdata(&call, 1, &self_place, &row_type);
    const int code = find_field(&call);
    if (code < 0) return go_by_name(&call, row, &world_get_function, 1);

    const Type* type = stored_types[code % STORAGE_KINDS];
    void* value = allocate(&call, 1, type->size);
    memcpy(value, check_row(&call, row, false) + code / STORAGE_KINDS, type->size);
    if (code % STORAGE_KINDS != VEER_STORAGE_CHOICE) {
        type->push(&call, type, value);
        return 1;
    }
    lua_rawgeti(lua, -1, -code);
    lua_rawgeti(lua, -1, *(const int32_t*)value + 1);
    return 1;
}

/// The number of argument 3 in the list on top of the stack.
static int32_t find_choice(Call* call, const Place* place) {
    lua_State* lua = call->lua;
    const int choices = lua_gettop(lua);
    const int count = (int)lua_rawlen(lua, choices);
    lua_pushliteral(lua, "");
    for (int number = 1; number <= count; ++number) {
        lua_pushstring(lua, number > 1 ? ", " : "");
        lua_rawgeti(lua, choices, number);
        if (lua_rawequal(lua, -1, 3)) return number - 1;
        lua_concat(lua, 3);
    }
    fail(call, place, "must be one of: %s", lua_tostring(lua, -1));
}

static int row_set(lua_State* lua) {
    Call call;
    begin_call(&call, lua, 3);
    const Row* row = check_userdata(&call, 1, &self_place, &row_type);
    const int code = find_field(&call);
    if (code < 0) return go_by_name(&call, row, &world_set_function, 2);

    const Place* place = FIELD(ARGUMENT(row->rows->name), lua_tostring(lua, 2));
    const Type* type = stored_types[code % STORAGE_KINDS];
    void* value = allocate(&call, 1, type->size);
    call.dimensions = 3;
    call.space = row->rows->world->space;
    if (code % STORAGE_KINDS == VEER_STORAGE_CHOICE) {
        lua_rawgeti(lua, -1, -code);
        *(int32_t*)value = find_choice(&call, place);
    } else {
        type->read(&call, 3, place, type, value);
    }
    memcpy(check_row(&call, row, true) + code / STORAGE_KINDS, value, type->size);
    return 0;
}

static bool has_all(Call* call, int first_layout, int count, veer_entity entity) {
    for (int layout = first_layout; layout < first_layout + count; ++layout) {
        if (find_row(call, rows_of(call->lua, layout), entity, false) == NULL) return false;
    }
    return true;
}

/// The entities that have all of the components now, and after them 0.
static const veer_entity* list_members(Call* call, int first_layout, int count) {
    Rows* rows = rows_of(call->lua, first_layout);
    fetch(call, rows, false);
    const size_t room = rows->at.count;
    veer_entity* members = allocate(call, room + 1, sizeof(veer_entity));
    fetch(call, rows, false);  // A finalizer may have run.
    veer_entity* next = members;
    for (size_t slot = 0; slot < room && slot < rows->at.count; ++slot) {
        if (!rows->at.present[slot]) continue;
        const veer_entity entity = (veer_entity)rows->at.generations[slot] << 32U | slot;
        if (has_all(call, first_layout + 1, count - 1, entity)) *next++ = entity;
    }
    return members;
}

static int world_each(lua_State* lua) {
    Call call;
    begin_call(&call, lua, 3);
    check_object(&call, 1, &self_place, &world_type);
    const Place* place = ARGUMENT("components");
    size_t joined = 1;
    const char* single = lua_istable(lua, 2) ? NULL : read_string(&call, 2, place);
    const char* const* names =
        single != NULL ? &single : (const char* const*)read_array(&call, 2, place, &text_type, &joined);
    if (joined < 1 || joined > MOST_JOINED) fail(&call, place, "must name 1 to %d", MOST_JOINED);
    check_callable(&call, 3, ARGUMENT("visit"));

    const int count = (int)joined;
    const int first_layout = lua_gettop(lua) + 1;
    luaL_checkstack(lua, 2 * MOST_JOINED + LUA_MINSTACK, NULL);
    for (int index = 0; index < count; ++index) {
        push_layout(&call, names[index]);
    }
    for (const veer_entity* entity = list_members(&call, first_layout, count); *entity != 0; ++entity) {
        if (!has_all(&call, first_layout, count, *entity)) continue;
        lua_pushvalue(lua, 3);
        PUSH(&call, entity_type, entity);
        for (int index = 0; index < count; ++index) {
            push_row(&call, first_layout + index, *entity);
        }
        lua_call(lua, 1 + count, 0);
    }
    return 0;
}

const Method row_methods[] = {
    {&row_type, "__index", row_get},
    {&row_type, "__newindex", row_set},
    {&world_type, "each", world_each},
    {NULL},
};
