// How each type of the C interface is read from Lua and pushed to it. The tables for its structs, enums,
// objects and functions are generated from its headers: see generate/tables.py.
#ifndef VEER_LUA_TYPES_H
#define VEER_LUA_TYPES_H

#include <stdint.h>

#include "call.h"

typedef struct Type Type;

typedef enum Shape {
    SHAPE_VALUE,
    SHAPE_POINTER,  ///< To one value.
    SHAPE_ARRAY,    ///< A pointer and a count; in Lua a list.
    SHAPE_BYTES     ///< A pointer and a count; in Lua a string.
} Shape;

typedef enum WhenNil {
    NIL_IS_ERROR,
    NIL_IS_SKIPPED,  ///< The member keeps its default, or stays null.
    NIL_IS_DEFAULT   ///< The argument points to its type's default.
} WhenNil;

#define NO_FLAG SIZE_MAX

/// A field of a struct, or an argument or result of a function.
typedef struct Member {
    const char* name;
    const Type* type;
    Shape shape;
    WhenNil when_nil;
    size_t offset;
    size_t count_offset;
    size_t flag_offset;  ///< Of the veer_bool that says whether it is there, or NO_FLAG.
} Member;

typedef struct Choice {
    const char* name;
    int32_t value;
} Choice;

struct Type {
    size_t size;
    /// Converts the Lua value at `index`, or raises an error. Null if the type is only ever a result.
    void (*read)(Call* call, int index, const Place* place, const Type* type, void* out);
    /// Null if the type is never a result.
    void (*push)(Call* call, const Type* type, const void* data);

    const Member* members;       ///< Of a record. The last has no name.
    void (*fill)(void* record);  ///< Sets a record's defaults. Null: zeros.
    bool is_closed;              ///< An unknown field of the record is an error.

    const Choice* choices;  ///< Of an enum. The last has no name.

    const char* name;                  ///< Of a class.
    veer_status (*destroy)(uint64_t);  ///< Of a class.
};

// scalars.c. An index counts from 1 in Lua and from 0 in C.

extern const Type boolean_type, flag_type, double_type, float_type, uint8_type, int32_type, uint32_type,
    int64_type, size_type, int32_index_type, uint32_index_type, size_index_type, text_type;

double read_number(Call* call, int index, const Place* place);
/// Infinite if it is too large.
float to_float(double number);
int64_t read_whole(Call* call, int index, const Place* place, double lowest, double highest);
void push_whole(Call* call, int64_t number);
/// The string itself, which is valid while it is on the stack.
const char* read_string(Call* call, int index, const Place* place);
/// A copy that lasts until the call ends.
const char* copy_text(Call* call, const char* text);
void read_choice(Call* call, int index, const Place* place, const Type* type, void* out);
void push_choice(Call* call, const Type* type, const void* data);

// wide_numbers.c: 64 bits, which a number of LuaJIT cannot hold.

extern const Type uint64_type, id_type, hash_type;

/// Gives the agent at `index`, which has no id, one that tells it from the others of this call.
void make_up_id(Call* call, int index, const Place* place, uint64_t* out);

// vectors.c

extern const Type vec_type, vec2_type, float3_type, rotation_type;

/// Whether the value is a table or an object, whose fields may be read.
bool has_fields(Call* call, int index);

// records.c

extern const Type crowd_memory_type;

void read_record(Call* call, int index, const Place* place, const Type* type, void* out);
/// A record, or for nil its defaults.
void read_options(Call* call, int index, const Type* type, void* out);
void push_record(Call* call, const Type* type, const void* data);
/// Converts the Lua value at `index`, which may be nil, into its place in `record`.
void read_member(Call* call, int index, const Place* place, const Member* member, void* record);
void push_member(Call* call, const Member* member, const void* record);
/// Fails if the table at `index` has a key that is not among `members`.
void check_field_names(Call* call, int index, const Place* place, const Member* members);
/// The length of the list at `index`.
int read_length(Call* call, int index, const Place* place);
/// Converts a list, into memory that lasts until the call ends.
void* read_array(Call* call, int index, const Place* place, const Type* item, size_t* out_count);

#define READ(call, index, place, type, out) (type).read(call, index, place, &(type), out)
#define PUSH(call, type, data) (type).push(call, &(type), data)

// values.c: plain data in the form of a scene.

extern const Type value_type, event_type;

/// Learns which fields hold lists, so that an empty table can be told from an empty record.
void learn_list_fields(lua_State* lua);
void learn_list_field(lua_State* lua, const char* name);

// game.c

extern const Type behavior_callback_type, command_callback_type, system_callback_type, declared_field_type;

// callbacks.c. The context of each is the call.

extern const Type cast_callback_type, random_callback_type;

/// Fails unless the value can be called.
void check_callable(Call* call, int index, const Place* place);
/// The cast of a world. Its context is the module.
veer_bool cast_for_world(void* context, const veer_cast* cast, veer_entity caster, veer_hit* out_hit);

// float_array.c

/// The floats of the FloatArray at `index`, or null if it is something else.
float* to_float_array(Call* call, int index, size_t* out_count);
float* push_float_array(Call* call, size_t count);
/// Stores numbers in the table at `index`, from 1 on.
void store_floats(Call* call, int index, const float* values, size_t count);

#endif
