// Components, commands, scenes and events: trees of plain data.

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "generated.h"
#include "objects.h"

enum { DEEPEST = 64, SLOTS_OF_A_LEVEL = 16 };

/// The address of this is the registry's key for the set of the names of fields that hold lists.
static const char list_fields_key = 0;

static void add_list_field(lua_State* lua, const char* name) {
    lua_pushboolean(lua, true);
    lua_setfield(lua, -2, name);
}

static void add_list_fields(lua_State* lua, const veer_field_info* fields, size_t count) {
    for (size_t index = 0; index < count; ++index) {
        if (fields[index].is_list) add_list_field(lua, fields[index].name);
        add_list_fields(lua, fields[index].fields, fields[index].fields_count);
    }
}

void learn_list_fields(lua_State* lua) {
    const veer_record_info* components = NULL;
    size_t count = 0;
    if (veer_list_components(&components, &count) != VEER_OK) luaL_error(lua, "%s", veer_last_error());
    lua_newtable(lua);
    for (size_t index = 0; index < count; ++index) {
        add_list_fields(lua, components[index].fields, components[index].fields_count);
    }
    add_list_field(lua, "tags");
    add_list_field(lua, "timeline");
    add_list_field(lua, "value");  // What set() and the command of that name store.
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &list_fields_key);
}

void learn_list_field(lua_State* lua, const char* name) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &list_fields_key);
    add_list_field(lua, name);
    lua_pop(lua, 1);
}

static bool names_a_list(Call* call, const Place* place) {
    if (place->name == NULL) return false;
    lua_rawgetp(call->lua, LUA_REGISTRYINDEX, &list_fields_key);
    lua_getfield(call->lua, -1, place->name);
    const bool is_list = lua_toboolean(call->lua, -1);
    lua_pop(call->lua, 2);
    return is_list;
}

static size_t count_entries(lua_State* lua, int index) {
    size_t count = 0;
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        ++count;
    }
    return count;
}

static int depth_of(const Place* place) {
    return place == NULL ? 0 : 1 + depth_of(place->parent);
}

static int by_key(const void* first, const void* second) {
    return strcmp(((const veer_value*)first)->key, ((const veer_value*)second)->key);
}

static void read_value(Call* call, int index, const Place* place, const Type* type, void* out);

/// The fields are sorted, since the order of a table's keys differs from run to run.
static void read_fields(Call* call, int index, const Place* place, size_t room, veer_value* record) {
    lua_State* lua = call->lua;
    veer_value* items = allocate(call, room, sizeof(veer_value));
    size_t count = 0;
    const int key = lua_gettop(lua) + 1;
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        if (lua_type(lua, key) != LUA_TSTRING) fail(call, place, "must be a list, or have only named fields");
        if (count == room) fail(call, place, "was changed while it was read");
        const char* name = copy_text(call, read_string(call, key, place));
        read_value(call, key + 1, FIELD(place, name), &value_type, &items[count]);
        items[count++].key = name;
    }
    qsort(items, count, sizeof(veer_value), by_key);
    *record = (veer_value){.kind = VEER_VALUE_RECORD, .items = items, .items_count = count};
}

static void read_table(Call* call, int index, const Place* place, veer_value* value) {
    luaL_checkstack(call->lua, SLOTS_OF_A_LEVEL, NULL);
    if (depth_of(place) > DEEPEST) {
        while (place->parent != NULL) {
            place = place->parent;
        }
        fail(call, place, "nests more than %d deep, or contains itself", DEEPEST);
    }
    const size_t entries = count_entries(call->lua, index);
    if (entries == 0 ? names_a_list(call, place) : entries == lua_rawlen(call->lua, index)) {
        value->kind = VEER_VALUE_LIST;
        value->items = read_array(call, index, place, &value_type, &value->items_count);
    } else {
        read_fields(call, index, place, entries, value);
    }
}

static void read_value(Call* call, int index, const Place* place, const Type* type, void* out) {
    lua_State* lua = call->lua;
    veer_value* value = memset(out, 0, sizeof(veer_value));
    switch (lua_type(lua, index)) {
        case LUA_TNIL:
            break;
        case LUA_TBOOLEAN:
            value->kind = VEER_VALUE_BOOLEAN;
            value->boolean = lua_toboolean(lua, index);
            break;
        case LUA_TNUMBER:
            value->kind = VEER_VALUE_NUMBER;
            value->number = lua_tonumber(lua, index);
            if (!isfinite(value->number)) fail(call, place, "must be finite");
            break;
        case LUA_TSTRING:
            value->kind = VEER_VALUE_TEXT;
            READ(call, index, place, text_type, (void*)&value->text);
            break;
        case LUA_TTABLE:
            read_table(call, index, place, value);
            break;
        default:
            value->kind = VEER_VALUE_TEXT;
            value->text = to_entity_id(call, index, place);
            if (value->text == NULL) fail_type(call, index, place, "plain data or an entity");
    }
}

/// A whole number is an integer, which Lua 5.4 prints without ".0". Minus zero stays as it is.
static void push_plain_number(Call* call, double number) {
    const bool is_whole = fabs(number) < 0x1p53 && (double)(int64_t)number == number;
    if (is_whole && (number != 0 || !signbit(number))) {
        push_whole(call, (int64_t)number);
    } else {
        lua_pushnumber(call->lua, number);
    }
}

static void push_value(Call* call, const Type* type, const void* data) {
    lua_State* lua = call->lua;
    const veer_value* value = data;
    luaL_checkstack(lua, SLOTS_OF_A_LEVEL, NULL);
    switch (value->kind) {
        case VEER_VALUE_BOOLEAN:
            lua_pushboolean(lua, value->boolean);
            break;
        case VEER_VALUE_NUMBER:
            push_plain_number(call, value->number);
            break;
        case VEER_VALUE_TEXT:
            lua_pushstring(lua, value->text);
            break;
        case VEER_VALUE_LIST:
        case VEER_VALUE_RECORD:
            lua_newtable(lua);
            for (size_t index = 0; index < value->items_count; ++index) {
                if (value->kind == VEER_VALUE_LIST) {
                    push_whole(call, (int64_t)index + 1);
                } else {
                    lua_pushstring(lua, value->items[index].key);
                }
                push_value(call, type, &value->items[index]);
                lua_rawset(lua, -3);
            }
            break;
        default:
            lua_pushnil(lua);
    }
}

const Type value_type = {sizeof(veer_value), read_value, push_value};

/// One table with the name, the tick and the payload's fields, whose only lists are vectors.
static void push_event(Call* call, const Type* type, const void* data) {
    const veer_event* event = data;
    lua_createtable(call->lua, 0, (int)event->payload.items_count + 3);
    for (size_t index = 0; index < event->payload.items_count; ++index) {
        const veer_value* field = &event->payload.items[index];
        if (field->kind == VEER_VALUE_LIST && field->items_count == 3) {
            const veer_vec vec = {field->items[0].number, field->items[1].number, field->items[2].number};
            PUSH(call, vec_type, &vec);
        } else {
            push_value(call, &value_type, field);
        }
        lua_setfield(call->lua, -2, field->key);
    }
    lua_pushstring(call->lua, event->name);
    lua_setfield(call->lua, -2, "name");
    PUSH(call, uint64_type, &event->tick);
    lua_setfield(call->lua, -2, "tick");
    if (to_userdata(call, 1, &rollback_type) != NULL) {
        PUSH(call, occurrence_type, &event->occurrence);
        lua_setfield(call->lua, -2, "occurrence");
    }
}

const Type event_type = {sizeof(veer_event), NULL, push_event};
