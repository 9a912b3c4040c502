// What the programs from generate.py stand on.
#ifndef TRIALS_H
#define TRIALS_H

#include "checks.h"

/// One good object of each kind, named after its type, and some that are not good.
typedef struct Fixture {
    veer_world world;
    veer_entity entity;
    veer_entity stale_entity;
    veer_executor executor;
    veer_flock flock;
    veer_neighbor_grid neighbor_grid;
    veer_crowd crowd;
    veer_crowd_walls crowd_walls;
    veer_route_map route_map;
    veer_rollback rollback;
    veer_replicator replicator;
    veer_replicator new_replicator;
    veer_replica replica;
    veer_registry registry;
    veer_world recorded_world;
    veer_recorder recorder;
    veer_recorder stepped_recorder;  ///< Its world has stepped since it last heard.
    veer_world replayed_world;
    veer_replay replay;
    uint64_t destroyed;
    uint8_t buffer[16384];
    size_t buffer_count;
    uint8_t snapshot[16384];
    size_t snapshot_count;
    const uint8_t* save;
    size_t save_count;
    const uint8_t* welcome;
    size_t welcome_count;
    uint8_t recording[4096];
    size_t recording_count;
} Fixture;

extern Fixture fixture;

void open_fixture(void);
void close_fixture(void);

// Callbacks that answer what their context points to.
double constant_random_callback(void* number);
veer_bool constant_cast_callback(void* hit, const veer_cast* cast, veer_entity caster, veer_hit* out_hit);
void constant_parallel_for_callback(void* unused, size_t count, veer_task_callback task, void* task_data);
void constant_task_callback(void* unused, size_t index);
veer_status constant_system_callback(void* unused, veer_world world);
veer_status constant_command_callback(void* unused, veer_world world, const veer_value* fields);
veer_status constant_behavior_callback(void* unused, veer_world world, veer_steered_agent* agents,
                                       size_t count);

/// What outputs hold before a call.
#define UNTOUCHED 0xA5

/// One call of an entry point. Number 0 has good input.
typedef struct Trial {
    int number;
    enum { GOOD, BAD, NO_OPTIONS, OLDEST_OPTIONS } role;
    const char* fault;
    veer_status expected;
    const char* message_part;
    veer_status status;
    int wrote;
} Trial;

void expect_error(Trial* trial, const char* fault, veer_status status, const char* message_part);
void note_output(Trial* trial, const void* output, size_t size);
void* misaligned(const void* pointer);

/// Makes a struct one from a release in which it had no fields, with rubbish behind it.
void make_oldest(void* options, size_t size);

/// Runs trials 0 to `count - 1`. If the call uses the fixture's world, it is also tried from that world's
/// cast.
void run_trials(const char* name, void (*try_call)(Trial*), int count, int uses_world);

typedef veer_status (*DefaultsFunction)(void* out_defaults, size_t size);
void try_defaults(const char* name, DefaultsFunction defaults, size_t size, int can_grow);

#endif
