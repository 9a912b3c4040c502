// A game's own components, behaviors, commands, events and systems. See docs/game-logic.md.
//
// A game's function is lent a world, under a number that is valid until it returns. Meanwhile the world's
// own number is VEER_BUSY. It is called on the thread that steps. If it returns an error, the message is that
// of the last call that failed within it, which may be veer_refuse().
#ifndef VEER_C_GAME_H
#define VEER_C_GAME_H

#include "veer/c/debug_draw.h"
#include "veer/c/scene.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A registry of Veer's own features, for a game to add to.
VEER_API veer_status veer_registry_create(veer_registry* out_registry);

/// Worlds that were made with it keep their copies. The callbacks' contexts must outlive those.
VEER_API veer_status veer_registry_destroy(veer_registry registry);

/// How a game's field is stored. A record is laid out as a C struct of these, in the order of its fields.
typedef int32_t veer_storage;
enum {
    VEER_STORAGE_FLOAT = 0,
    VEER_STORAGE_DOUBLE = 1,
    VEER_STORAGE_INTEGER = 2,  ///< int32_t
    VEER_STORAGE_BOOLEAN = 3,  ///< uint8_t, 0 or 1
    VEER_STORAGE_CHOICE = 4,   ///< int32_t, the number of one of `choices`
    VEER_STORAGE_VECTOR = 5,   ///< veer_float3
    VEER_STORAGE_NAME = 6,    ///< Text such as a tag: uint32_t[3]. Get and set it by name, like the next two.
    VEER_STORAGE_ENTITY = 7,  ///< An entity's id: uint32_t[3]
    VEER_STORAGE_TARGET = 8   ///< An entity's id or a point: uint32_t[7]
};

/// Where debug drawing shows a float as a circle.
typedef int32_t veer_around;
enum { VEER_AROUND_NOTHING = 0, VEER_AROUND_SELF = 1, VEER_AROUND_TARGET = 2 };

/// One field of a game's component, behavior, command or event. Zeros are the defaults.
typedef struct veer_field {
    uint32_t size;
    veer_storage type;
    const char* name;
    VEER_OPTIONAL const char* help;
    VEER_OPTIONAL const char* unit;
    veer_bool is_list;      ///< Of any type but boolean. A component with a list has no rows; get and set it.
    veer_bool is_required;  ///< A scene or command must give it.
    veer_bool is_state;     ///< The game's functions write it in place; scenes and edits by name do not.
    veer_around radius_around;
    const char* const* choices;
    size_t choices_count;
    veer_bool has_lowest;
    double lowest;  ///< Without one, -1e9.
    veer_bool has_highest;
    double highest;
    veer_value default_value;  ///< As a scene writes it, but no name or id. Null is zero or nothing.
} veer_field;
VEER_API veer_status veer_field_defaults(veer_field* out_defaults, size_t size);

/// The table of a component, behavior, command or event.
typedef struct veer_record_table {
    const char* name;
    VEER_OPTIONAL const char* help;
    const veer_field* fields;
    size_t fields_count;
} veer_record_table;

/// `needs` is a component that is added with this one, such as "Agent".
VEER_API veer_status veer_registry_add_component(veer_registry registry, const veer_record_table* component,
                                                 VEER_OPTIONAL const char* needs);

/// An agent as its behavior sees it, where the last tick left it. In a plane the third coordinates are zero.
typedef struct veer_steered_agent {
    veer_entity entity;
    const void* behavior;  ///< Its fields. Agents whose fields are equal often share them.
    void* state;           ///< To write. Null if the behavior has none.
    veer_float3 position;
    veer_float3 velocity;
    float max_speed;
    float max_acceleration;
    veer_bool has_target;  ///< Whether the behavior's first entity or target field leads somewhere.
    veer_float3 target;
    veer_float3 target_velocity;
    veer_bool has_desired_velocity;  ///< To write. It starts as 0, for an agent with nothing to react to.
    veer_float3 desired_velocity;
    uint32_t reserved[5];
} veer_steered_agent;

/// Called once a tick, with all agents that have the behavior enabled. It cannot edit entities.
typedef veer_status (*veer_behavior_callback)(void* context, veer_world world, veer_steered_agent* agents,
                                              size_t agents_count);

/// The behavior also gets the fields `enabled`, `weight` and `priority`. Each agent has a `state` of its
/// own.
VEER_API veer_status veer_registry_add_behavior(veer_registry registry, const veer_record_table* behavior,
                                                const veer_field* state, size_t state_count,
                                                veer_behavior_callback steer, void* steer_context);

/// Called at the start of the command's tick. VEER_CALLBACK_FAILED and VEER_OUT_OF_MEMORY fail the step.
/// After any other error it goes on with a warning, so check before changing anything.
typedef veer_status (*veer_command_callback)(void* context, veer_world world, const veer_value* fields);

/// Its name may have dots, as an event's may.
VEER_API veer_status veer_registry_add_command(veer_registry registry, const veer_record_table* command,
                                               veer_command_callback apply, void* apply_context);

/// An event has no list and at most 96 bytes, of which an entity takes 20.
VEER_API veer_status veer_registry_add_event(veer_registry registry, const veer_record_table* event);

/// The parts of a tick, in order. From planning to moving, entities cannot be edited but in their rows.
typedef int32_t veer_phase;
enum {
    VEER_PHASE_BEFORE_STEERING = 0,
    VEER_PHASE_PLANNING = 1,
    VEER_PHASE_STEERING = 2,
    VEER_PHASE_AVOIDANCE = 3,
    VEER_PHASE_MOVING = 4,
    VEER_PHASE_CONTACT = 5,
    VEER_PHASE_AFTER_MOVING = 6
};

/// Called once a tick. After an error the step fails and changes nothing.
typedef veer_status (*veer_system_callback)(void* context, veer_world world);

/// Within a phase, systems run after Veer's own and in the order of their registration.
VEER_API veer_status veer_registry_add_system(veer_registry registry, const char* name, veer_phase phase,
                                              veer_system_callback run, void* run_context);

/// Makes `cause` the last error, and gives VEER_INVALID_ARGUMENT for a game's function to return.
VEER_API veer_status veer_refuse(const char* cause);

// For a game's functions

/// One value for each slot, in the world's own memory. It stays in place until the game's function returns;
/// outside one, until the world next changes. Slots that are added meanwhile lie beyond `count`.
typedef struct veer_rows {
    void* values;
    size_t stride;  ///< Bytes from one slot's value to the next.
    size_t count;
    const uint32_t* present;      ///< By slot: not 0 if it has the component. Null for a motion column.
    const uint32_t* generations;  ///< By slot: the high 32 bits of its entity.
} veer_rows;

/// A game's component in place, or with a name such as "Circle.state" a behavior's state. Only a game's
/// function may ask to write; what it has written is checked when it returns.
VEER_API veer_status veer_world_rows(veer_world world, const char* component, veer_bool writes,
                                     veer_rows* out_rows);

/// The positions or velocities to write, as veer_float3; in the phase avoidance, the desired velocities.
VEER_API veer_status veer_world_edit_column(veer_world world, veer_column column, veer_rows* out_rows);

/// Where a field lies in its row.
typedef struct veer_field_place {
    const char* name;
    veer_storage type;
    size_t offset;
    const char* const* choices;
    size_t choices_count;
    uint64_t reserved[2];
} veer_field_place;

/// The layout of the same rows.
VEER_API veer_status veer_world_row_layout(veer_world world, const char* component,
                                           const veer_field_place** out_places, size_t* out_places_count);

/// Reports one of the game's events. It joins the world's when the game's function returns.
VEER_API veer_status veer_world_emit_event(veer_world world, const char* event,
                                           VEER_OPTIONAL const veer_value* fields);

/// Uniform in [0, 1), and a function of the seed, the tick, the entity's id, `stream` and `index` alone.
/// Without an entity it is the world's own.
VEER_API veer_status veer_world_random(veer_world world, VEER_OPTIONAL veer_entity entity, const char* stream,
                                       uint32_t index, double* out_number);

/// Calls `task` for each index below `count` on the world's executor. Tasks write rows and call no world.
VEER_API veer_status veer_world_parallel_for(veer_world world, size_t count, veer_task_callback task,
                                             void* task_context);

#ifdef __cplusplus
}
#endif

#endif
