#include "trials.h"

#include <stdint.h>

Fixture fixture;

static void make_world(void) {
    static const char scene[] = "{\"Fish\": {\"components\": {\"Wander\": {}}}, \"Gone\": {}}";
    veer_scene loaded;
    const veer_field points = {.size = sizeof points, .name = "points"};
    MUST(veer_registry_create(&fixture.registry));
    MUST(veer_registry_add_component(fixture.registry, &(veer_record_table){"Health", NULL, &points, 1},
                                     NULL));
    MUST(veer_load_scene_with(scene, strlen(scene), NULL, fixture.registry, &loaded));
    fixture.world = loaded.world;
    MUST(veer_world_find(fixture.world, "Fish", &fixture.entity));
    MUST(veer_world_find(fixture.world, "Gone", &fixture.stale_entity));
    MUST(veer_world_destroy_entity(fixture.world, fixture.stale_entity));
    MUST(veer_rollback_create(fixture.world, 4, &fixture.rollback));
    MUST(veer_rollback_step(fixture.rollback));

    fixture.buffer_count = sizeof fixture.buffer;
    MUST(veer_world_snapshot(fixture.world, fixture.snapshot, sizeof fixture.snapshot,
                             &fixture.snapshot_count));
    MUST(veer_save_world(fixture.world, &fixture.save, &fixture.save_count));
}

static void make_replication(void) {
    const veer_net_message* messages = NULL;
    size_t count = 0;
    veer_net_message welcome;
    MUST(veer_replicator_create(&fixture.replicator));
    MUST(veer_replicator_create(&fixture.new_replicator));
    MUST(veer_replica_create(&fixture.replica));
    MUST(veer_replicator_update(fixture.replicator, fixture.world, &messages, &count));
    MUST(veer_replicator_welcome(fixture.replicator, &welcome));
    fixture.welcome = welcome.bytes;
    fixture.welcome_count = welcome.bytes_count;
}

static void make_recording(void) {
    const uint8_t* bytes = NULL;
    MUST(veer_world_create(NULL, &fixture.recorded_world));
    MUST(veer_recorder_create(fixture.recorded_world, 1, &fixture.recorder));
    MUST(veer_recorder_create(fixture.recorded_world, 1, &fixture.stepped_recorder));
    MUST(veer_world_step(fixture.recorded_world));
    MUST(veer_recorder_after_step(fixture.recorder));
    MUST(veer_recorder_bytes(fixture.recorder, &bytes, &fixture.recording_count));
    if (!CHECK(fixture.recording_count <= sizeof fixture.recording)) return;
    memcpy(fixture.recording, bytes, fixture.recording_count);
    MUST(veer_world_create(NULL, &fixture.replayed_world));
    MUST(veer_replay_create(fixture.replayed_world, bytes, fixture.recording_count, &fixture.replay));
}

static void make_route_map(void) {
    const veer_vec2 post = {9, 9};
    const veer_route_map_options options = {.size = sizeof options,
                                            .grid = {.cell_size = 1, .columns = 4, .rows = 4}};
    MUST(veer_route_map_create(&options, &fixture.route_map));
    MUST(veer_route_map_set_outline(fixture.route_map, &(veer_route_outline){1, &post, 1, 0, 0}));
}

void open_fixture(void) {
    // First, so that a later object takes its slot.
    MUST(veer_world_create(NULL, &fixture.destroyed));
    MUST(veer_world_destroy(fixture.destroyed));
    make_world();
    make_replication();
    make_recording();
    make_route_map();
    MUST(veer_executor_create(1, &fixture.executor));
    MUST(veer_flock_create(&fixture.flock));
    MUST(veer_neighbor_grid_create(&fixture.neighbor_grid));
    MUST(veer_crowd_create(&fixture.crowd));
    MUST(veer_crowd_walls_create(NULL, 0, &fixture.crowd_walls));
}

// A trial may have destroyed one of them.
void close_fixture(void) {
    veer_world_destroy(fixture.world);
    veer_rollback_destroy(fixture.rollback);
    veer_replicator_destroy(fixture.replicator);
    veer_replicator_destroy(fixture.new_replicator);
    veer_replica_destroy(fixture.replica);
    veer_registry_destroy(fixture.registry);
    veer_recorder_destroy(fixture.recorder);
    veer_recorder_destroy(fixture.stepped_recorder);
    veer_replay_destroy(fixture.replay);
    veer_world_destroy(fixture.recorded_world);
    veer_world_destroy(fixture.replayed_world);
    veer_executor_destroy(fixture.executor);
    veer_flock_destroy(fixture.flock);
    veer_neighbor_grid_destroy(fixture.neighbor_grid);
    veer_crowd_destroy(fixture.crowd);
    veer_crowd_walls_destroy(fixture.crowd_walls);
    veer_route_map_destroy(fixture.route_map);
}

static void renew_fixture(void) {
    close_fixture();
    open_fixture();
}

double constant_random_callback(void* number) {
    return *(const double*)number;
}

veer_bool constant_cast_callback(void* hit, const veer_cast* cast, veer_entity caster, veer_hit* out_hit) {
    (void)cast;
    (void)caster;
    if (hit != NULL) *out_hit = *(const veer_hit*)hit;
    return hit != NULL;
}

void constant_parallel_for_callback(void* unused, size_t count, veer_task_callback task, void* task_data) {
    (void)unused;
    for (size_t index = 0; index < count; ++index) {
        task(task_data, index);
    }
}

void constant_task_callback(void* unused, size_t index) {
    (void)unused;
    (void)index;
}

veer_status constant_system_callback(void* unused, veer_world world) {
    (void)unused;
    (void)world;
    return VEER_OK;
}

veer_status constant_command_callback(void* unused, veer_world world, const veer_value* fields) {
    (void)fields;
    return constant_system_callback(unused, world);
}

veer_status constant_behavior_callback(void* unused, veer_world world, veer_steered_agent* agents,
                                       size_t count) {
    (void)agents;
    (void)count;
    return constant_system_callback(unused, world);
}

void expect_error(Trial* trial, const char* fault, veer_status status, const char* message_part) {
    trial->role = BAD;
    trial->fault = fault;
    trial->expected = status;
    trial->message_part = message_part;
}

void note_output(Trial* trial, const void* output, size_t size) {
    for (size_t index = 0; index < size; ++index) {
        trial->wrote |= ((const uint8_t*)output)[index] != UNTOUCHED;
    }
}

void* misaligned(const void* pointer) {
    return (char*)pointer + 1;
}

void make_oldest(void* options, size_t size) {
    memset(options, 0xFF, size);
    *(uint32_t*)options = sizeof(uint32_t);
}

static uint64_t world_hash(void) {
    uint64_t hash = 0;
    MUST(veer_world_hash(fixture.world, &hash));
    return hash;
}

typedef struct Intruder {
    void (*try_call)(Trial*);
    Trial trial;
} Intruder;

static veer_bool intrude(void* intruder, const veer_cast* cast, veer_entity caster, veer_hit* out_hit) {
    ((Intruder*)intruder)->try_call(&((Intruder*)intruder)->trial);
    return constant_cast_callback(NULL, cast, caster, out_hit);
}

static void try_from_cast(void (*try_call)(Trial*)) {
    const veer_cast cast = {{0, 0, 0}, {1, 0, 0}, 1, 0};
    Intruder intruder = {try_call, {0}};
    veer_bool has_hit = 0;
    veer_world_hit hit;
    MUST(veer_world_set_host_cast(fixture.world, intrude, &intruder));
    MUST(veer_world_cast(fixture.world, &cast, &has_hit, &hit));
    MUST(veer_world_set_host_cast(fixture.world, NULL, NULL));
    FAILS(intruder.trial.status, VEER_BUSY, "is in use");
}

void run_trials(const char* name, void (*try_call)(Trial*), int count, int uses_world) {
    veer_status without_options = VEER_OK;
    context = name;
    if (uses_world) try_from_cast(try_call);
    for (int number = 0; number < count; ++number) {
        const uint64_t hash = world_hash();
        Trial trial = {.number = number};
        try_call(&trial);
        if (trial.role == GOOD) MUST(trial.status);
        if (trial.role == NO_OPTIONS) without_options = trial.status;
        if (trial.role == OLDEST_OPTIONS) SAME(trial.status, without_options);
        if (trial.role == BAD) {
            check_status(trial.status, trial.expected, trial.message_part, __LINE__, trial.fault);
            check(!trial.wrote && world_hash() == hash, __LINE__, trial.fault);
        }
        if (trial.status == VEER_OK) renew_fixture();
    }
}

void try_defaults(const char* name, DefaultsFunction defaults, size_t size, int can_grow) {
    uint64_t words[64];
    const uint8_t* bytes = (const uint8_t*)words;
    context = name;
    if (!CHECK(size < sizeof words)) return;
    FAILS(defaults(NULL, size), VEER_INVALID_ARGUMENT, "out_defaults");
    FAILS(defaults(words, 0), VEER_INVALID_ARGUMENT, "size");
    FAILS(defaults(words, size + 8), can_grow ? VEER_UNSUPPORTED : VEER_INVALID_ARGUMENT, "size");
    for (size_t older = can_grow ? 8 : size; older <= size; older += 8) {
        uint32_t stamp = 0;
        memset(words, UNTOUCHED, sizeof words);
        MUST(defaults(words, older));
        SAME(bytes[older], UNTOUCHED);
        memcpy(&stamp, words, sizeof stamp);
        if (can_grow) SAME(stamp, older);
    }
}
