// Entities with components, stepped at a fixed rate. Components and fields go by their names in a scene.
// A world computes in single precision, and its vectors always have three coordinates.
// Calls that only read a world may run side by side; any other needs it to itself, or gets VEER_BUSY.
#ifndef VEER_C_WORLD_H
#define VEER_C_WORLD_H

#include "veer/c/machine.h"
#include "veer/c/steering.h"
#include "veer/c/value.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A simulation.
typedef uint64_t veer_world;

/// What worlds are made of: see veer/c/game.h. Where it is optional, 0 is Veer's own features alone.
typedef uint64_t veer_registry;

/// What is fixed when a world is made.
typedef struct veer_world_settings {
    uint32_t size;
    veer_space space;
    double tick_rate;  ///< Steps a second, 1 to 10,000.
    uint64_t seed;     ///< Below 2^53.
} veer_world_settings;
VEER_API veer_status veer_world_settings_defaults(veer_world_settings* out_defaults, size_t size);

/// A new, empty world.
VEER_API veer_status veer_world_create(VEER_OPTIONAL const veer_world_settings* settings,
                                       veer_world* out_world);

/// The same, with a game's registry as it is now.
VEER_API veer_status veer_world_create_with(VEER_OPTIONAL const veer_world_settings* settings,
                                            VEER_OPTIONAL veer_registry registry, veer_world* out_world);

/// Frees the world.
VEER_API veer_status veer_world_destroy(veer_world world);

/// The world's settings. Set the `size` of `inout_settings` first.
VEER_API veer_status veer_world_get_settings(veer_world world, veer_world_settings* inout_settings);

/// Every component of the world's registry.
VEER_API veer_status veer_world_list_components(veer_world world, const veer_record_info** out_records,
                                                size_t* out_records_count);

/// Every command of it.
VEER_API veer_status veer_world_list_commands(veer_world world, const veer_record_info** out_records,
                                              size_t* out_records_count);

/// Every event of it.
VEER_API veer_status veer_world_list_events(veer_world world, const veer_record_info** out_records,
                                            size_t* out_records_count);

// Entities

/// A new entity with no components. Without an id it gets one like "#7".
VEER_API veer_status veer_world_create_entity(veer_world world, VEER_OPTIONAL const char* id,
                                              veer_entity* out_entity);

/// A pattern to spawn from. It takes components and tags as an entity does, and is never stepped.
VEER_API veer_status veer_world_create_prefab(veer_world world, const char* name, veer_entity* out_prefab);

/// A new entity with the components, tags and position of a prefab or of another entity.
VEER_API veer_status veer_world_spawn(veer_world world, veer_entity original, VEER_OPTIONAL const char* id,
                                      veer_entity* out_entity);

/// Removes an entity or a prefab.
VEER_API veer_status veer_world_destroy_entity(veer_world world, veer_entity entity);

/// Whether the entity exists. Every other call fails for one that does not.
VEER_API veer_status veer_world_alive(veer_world world, veer_entity entity, veer_bool* out_alive);

/// The entity with that id, or 0.
VEER_API veer_status veer_world_find(veer_world world, const char* id, veer_entity* out_entity);

/// The prefab of that name, or 0.
VEER_API veer_status veer_world_find_prefab(veer_world world, const char* name, veer_entity* out_prefab);

/// The entity in a slot, or 0.
VEER_API veer_status veer_world_entity_at(veer_world world, uint32_t slot, veer_entity* out_entity);

/// The number of entities, prefabs apart.
VEER_API veer_status veer_world_size(veer_world world, size_t* out_size);

/// The entities in slot order: all, or those with the component, the tag or both.
VEER_API veer_status veer_world_entities(veer_world world, VEER_OPTIONAL const char* component,
                                         VEER_OPTIONAL const char* tag, const veer_entity** out_entities,
                                         size_t* out_entities_count);

/// The entity's id, or the prefab's name.
VEER_API veer_status veer_world_id(veer_world world, veer_entity entity, const char** out_id);

/// Tags the entity.
VEER_API veer_status veer_world_add_tag(veer_world world, veer_entity entity, const char* tag);

/// Takes a tag away.
VEER_API veer_status veer_world_remove_tag(veer_world world, veer_entity entity, const char* tag);

/// Whether the entity has the tag.
VEER_API veer_status veer_world_has_tag(veer_world world, veer_entity entity, const char* tag,
                                        veer_bool* out_tagged);

/// The entity's tags.
VEER_API veer_status veer_world_tags(veer_world world, veer_entity entity, const char* const** out_tags,
                                     size_t* out_tags_count);

// Components

/// Adds a component, with what it depends on, and sets the fields that the record `fields` names.
/// If the entity has the component already, its other fields stay as they are.
VEER_API veer_status veer_world_add(veer_world world, veer_entity entity, const char* component,
                                    VEER_OPTIONAL const veer_value* fields);

/// The same, with the fields as JSON.
VEER_API veer_status veer_world_add_json(veer_world world, veer_entity entity, const char* component,
                                         const char* json);

/// Whether a new entity could take these, a record of fields by component. It changes nothing, whereas making
/// an entity and destroying it again changes the hash.
VEER_API veer_status veer_world_check_components(veer_world world, const veer_value* components);

/// Fails if the entity lacks the component, or if another of its components depends on it.
VEER_API veer_status veer_world_remove(veer_world world, veer_entity entity, const char* component);

/// Whether the entity has the component.
VEER_API veer_status veer_world_has(veer_world world, veer_entity entity, const char* component,
                                    veer_bool* out_present);

/// The names of the entity's components.
VEER_API veer_status veer_world_components(veer_world world, veer_entity entity,
                                           const char* const** out_names, size_t* out_names_count);

/// Edits one field at once, such as "missile.speed" of "MonsterAI".
VEER_API veer_status veer_world_set(veer_world world, veer_entity entity, const char* component,
                                    const char* field, const veer_value* value);

/// The same, for a number.
VEER_API veer_status veer_world_set_number(veer_world world, veer_entity entity, const char* component,
                                           const char* field, double number);

/// One field, or with none the whole component as a record.
VEER_API veer_status veer_world_get(veer_world world, veer_entity entity, const char* component,
                                    VEER_OPTIONAL const char* field, const veer_value** out_value);

/// One field that holds a number.
VEER_API veer_status veer_world_get_number(veer_world world, veer_entity entity, const char* component,
                                           const char* field, double* out_number);

// Motion. A host with its own physics writes positions and velocities, steps, and reads the steering.

/// Gives the entity a Transform if it has none.
VEER_API veer_status veer_world_set_position(veer_world world, veer_entity entity, const veer_vec* position);

/// In a plane the third coordinate is dropped.
VEER_API veer_status veer_world_set_velocity(veer_world world, veer_entity entity, const veer_vec* velocity);

/// Where the entity is. Fails if it has no Transform, as do the next two.
VEER_API veer_status veer_world_position(veer_world world, veer_entity entity, veer_vec* out_position);

/// How the entity moves.
VEER_API veer_status veer_world_velocity(veer_world world, veer_entity entity, veer_vec* out_velocity);

/// The unit direction in which the entity faces.
VEER_API veer_status veer_world_forward(veer_world world, veer_entity entity, veer_vec* out_forward);

/// What the last step asked of the entity, if it steered it.
VEER_API veer_status veer_world_steering(veer_world world, veer_entity entity, veer_bool* out_has_steering,
                                         veer_steering* out_steering);

/// A vector that every slot has.
typedef int32_t veer_column;
enum {
    VEER_COLUMN_POSITIONS = 0,
    VEER_COLUMN_VELOCITIES = 1,
    VEER_COLUMN_FORWARDS = 2,
    VEER_COLUMN_DESIRED_VELOCITIES = 3,  ///< The last step's steering, zero where there was none.
    VEER_COLUMN_ACCELERATIONS = 4        ///< Likewise.
};

/// Three floats a slot, zero in free slots. The first three columns are the world's own memory, valid until
/// the world next changes. The steering is a copy, and is lent.
VEER_API veer_status veer_world_column(veer_world world, veer_column column, const float** out_values,
                                       size_t* out_values_count);

/// Sets the positions or the velocities of many entities, from three floats each. A system in the phase
/// avoidance may set the desired velocities.
VEER_API veer_status veer_world_write_column(veer_world world, veer_column column,
                                             const veer_entity* entities, size_t entities_count,
                                             const float* values, size_t values_count);

// Geometry

/// What a cast through a world touched.
typedef struct veer_world_hit {
    veer_hit hit;
    veer_entity collider;  ///< 0 when the host's cast answered.
} veer_world_hit;

/// Sweeps a ball or a ray against the solids and the host's cast.
VEER_API veer_status veer_world_cast(veer_world world, const veer_cast* cast, veer_bool* out_has_hit,
                                     veer_world_hit* out_hit);

/// From now on the world asks `cast` and ignores Collider; null undoes it. With an executor it is called from
/// several threads at once. Its calls into this world fail with VEER_BUSY.
VEER_API veer_status veer_world_set_host_cast(veer_world world, VEER_OPTIONAL veer_cast_callback cast,
                                              void* cast_context);

// Time

/// Queues a command for the next step: a record such as {"command": "despawn", "entityId": "Shark"}.
VEER_API veer_status veer_world_send(veer_world world, const veer_value* command);

/// The same, with the command as JSON.
VEER_API veer_status veer_world_send_json(veer_world world, const char* json);

/// Queues a command to apply before the step of a later tick.
VEER_API veer_status veer_world_schedule(veer_world world, uint64_t tick, const veer_value* command);

/// Advances by one tick.
VEER_API veer_status veer_world_step(veer_world world);

/// The number of steps taken.
VEER_API veer_status veer_world_tick(veer_world world, uint64_t* out_tick);

/// How an event relates to what the host was told before. Only a rollback repeats or cancels one.
typedef int32_t veer_occurrence;
enum {
    VEER_OCCURRENCE_FRESH = 0,     ///< Not reported before: play its sound.
    VEER_OCCURRENCE_REPEATED = 1,  ///< Reported before, and it still happens.
    VEER_OCCURRENCE_CANCELLED = 2  ///< Reported before, but it does not happen after all: undo its effects.
};

/// Something that happened in a step.
typedef struct veer_event {
    const char* name;  ///< Such as "goal.scored".
    uint64_t tick;
    veer_entity entity;  ///< The one that the payload names first. It may be gone.
    veer_occurrence occurrence;
    veer_value payload;  ///< A record, with ids as text.
    uint64_t reserved[4];
} veer_event;

/// What happened in the last step, in a fixed order: all events, or those of one name.
VEER_API veer_status veer_world_events(veer_world world, VEER_OPTIONAL const char* name,
                                       const veer_event** out_events, size_t* out_events_count);

/// Something that a step had to pass over, such as a command for an entity that is gone.
typedef struct veer_warning {
    veer_status status;
    const char* message;
    uint64_t reserved[2];
} veer_warning;

/// The warnings of the last step.
VEER_API veer_status veer_world_warnings(veer_world world, const veer_warning** out_warnings,
                                         size_t* out_warnings_count);

/// A digest of the whole simulation state, equal on every platform.
VEER_API veer_status veer_world_hash(veer_world world, uint64_t* out_hash);

// The machine

/// Spreads steps over the executor's threads; 0 goes back to the caller's alone.
VEER_API veer_status veer_world_set_executor(veer_world world, VEER_OPTIONAL veer_executor executor);

/// Fails if this machine lacks the instruction set.
VEER_API veer_status veer_world_set_simd(veer_world world, veer_simd simd);

#ifdef __cplusplus
}
#endif

#endif
