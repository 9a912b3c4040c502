// Fields, components, commands and events in the form that a scene writes them, and the tables that describe
// them. The JSON calls need the scene part of the library, and fail with VEER_UNSUPPORTED without it.
#ifndef VEER_C_VALUE_H
#define VEER_C_VALUE_H

#include "veer/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What a value holds.
typedef int32_t veer_value_kind;
enum {
    VEER_VALUE_NULL = 0,
    VEER_VALUE_BOOLEAN = 1,
    VEER_VALUE_NUMBER = 2,
    VEER_VALUE_TEXT = 3,
    VEER_VALUE_LIST = 4,
    VEER_VALUE_RECORD = 5
};

/// A tree of plain data, like JSON's. Only the fields of its kind are read. A vector is a list of numbers.
typedef struct veer_value {
    veer_value_kind kind;
    veer_bool boolean;
    double number;
    VEER_OPTIONAL const char* text;
    VEER_OPTIONAL const char* key;   ///< Its name, if it is an item of a record.
    const struct veer_value* items;  ///< Of a list or a record. They nest at most 64 deep.
    size_t items_count;
} veer_value;

/// Parses JSON as leniently as a scene's. The error's place is "line:column".
VEER_API veer_status veer_from_json(const char* json, const veer_value** out_value);

typedef struct veer_json_options {
    uint32_t size;
    int32_t indent;           ///< Spaces a level, at most 16. 0 writes one line.
    veer_bool exact_doubles;  ///< Otherwise a number that a float holds is written as short as a float's.
} veer_json_options;
VEER_API veer_status veer_json_options_defaults(veer_json_options* out_defaults, size_t size);

/// JSON text with no final line break, the same in any locale.
VEER_API veer_status veer_to_json(const veer_value* value, VEER_OPTIONAL const veer_json_options* options,
                                  const char** out_json);

/// What a field holds.
typedef int32_t veer_field_type;
enum {
    VEER_FIELD_BOOLEAN = 0,
    VEER_FIELD_INTEGER = 1,
    VEER_FIELD_NUMBER = 2,
    VEER_FIELD_CHOICE = 3,  ///< One of `choices`, as text.
    VEER_FIELD_VECTOR = 4,
    VEER_FIELD_ROTATION = 5,  ///< A vector of Euler angles.
    VEER_FIELD_COLOR = 6,     ///< Text such as "#ff8800".
    VEER_FIELD_LINE = 7,      ///< A line of text.
    VEER_FIELD_NAME = 8,      ///< A tag, or the name of a prefab.
    VEER_FIELD_ENTITY = 9,    ///< An entity's id.
    VEER_FIELD_TARGET = 10,   ///< An entity's id or a point.
    VEER_FIELD_RECORD = 11,   ///< It has `fields` of its own.
    VEER_FIELD_TREE = 12      ///< Lists and records within each other, as in a script.
};

/// One field of a component, command or event.
typedef struct veer_field_info {
    const char* name;
    const char* help;
    const char* unit;  ///< Empty if it has none.
    veer_field_type type;
    veer_bool is_optional;  ///< It may be null.
    veer_bool is_list;      ///< It holds a list of its type.
    veer_bool is_required;  ///< It has no default.
    veer_bool is_state;     ///< The world writes it; scenes and edits do not.
    veer_bool excludes_lowest;
    double lowest;  ///< Of a number, or of each coordinate. With no limit of its own, -1e9 or less.
    double highest;
    const char* const* choices;
    size_t choices_count;
    veer_value default_value;
    const struct veer_field_info* fields;
    size_t fields_count;
    uint64_t reserved[4];
} veer_field_info;

/// A component, command or event.
typedef struct veer_record_info {
    const char* name;
    const char* help;
    const veer_field_info* fields;
    size_t fields_count;
    uint64_t reserved[2];
} veer_record_info;

/// Every component.
VEER_API veer_status veer_list_components(const veer_record_info** out_records, size_t* out_records_count);

/// Every command. `set` also takes a `value`.
VEER_API veer_status veer_list_commands(const veer_record_info** out_records, size_t* out_records_count);

/// Every event.
VEER_API veer_status veer_list_events(const veer_record_info** out_records, size_t* out_records_count);

#ifdef __cplusplus
}
#endif

#endif
