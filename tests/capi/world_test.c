// The world as a C99 host uses it.

#include <stdlib.h>

#include "checks.h"

static veer_world builtin_world(const char* name) {
    veer_builtin_scene builtin;
    veer_scene scene;
    MUST(veer_find_builtin_scene(name, &builtin));
    MUST(veer_load_scene(builtin.text, builtin.text_count, NULL, &scene));
    return scene.world;
}

static void run(veer_world world, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
        MUST(veer_world_step(world));
    }
}

static uint64_t hash_of(veer_world world) {
    uint64_t hash = 0;
    MUST(veer_world_hash(world, &hash));
    return hash;
}

static const char* json_of(const veer_value* value) {
    const char* json = "";
    MUST(veer_to_json(value, NULL, &json));
    return json;
}

static veer_entity add_walker(veer_world world) {
    veer_entity walker = 0;
    MUST(veer_world_create_entity(world, "Walker", &walker));
    MUST(veer_world_add_json(world, walker, "Arrive", "{\"target\": [3, 0, 0]}"));
    return walker;
}

static void edits_entities_by_name(veer_world world) {
    const veer_entity walker = add_walker(world);
    const veer_entity* found = NULL;
    const char* const* names = NULL;
    const veer_value* value = NULL;
    veer_entity copy = 0;
    size_t count = 0;
    double number = 0;
    MUST(veer_world_components(world, walker, &names, &count));
    if (SAME(count, 3)) SAME_TEXT(names[0], "Transform");
    MUST(veer_world_set_number(world, walker, "Agent", "maxSpeed", 7));
    MUST(veer_world_add(world, walker, "Agent", NULL));
    MUST(veer_world_get_number(world, walker, "Agent", "maxSpeed", &number));
    SAME(number, 7);
    MUST(veer_world_get(world, walker, "Arrive", "target", &value));
    SAME_TEXT(json_of(value), "[3,0,0]");
    FAILS(veer_world_get_number(world, walker, "Arrive", "target", &number), VEER_INVALID_ARGUMENT,
          "Arrive.target");
    FAILS(veer_world_set_number(world, walker, "Agent", "maxSped", 1), VEER_NOT_FOUND, "maxSpeed");
    FAILS(veer_world_add_json(world, walker, "Agent", "{\n]"), VEER_INVALID_ARGUMENT, "2:1");
    FAILS(veer_world_remove(world, walker, "Agent"), VEER_INVALID_ARGUMENT, "needed by Arrive");
    FAILS(veer_world_create_entity(world, "Walker", &copy), VEER_ALREADY_EXISTS, "Walker");

    MUST(veer_world_spawn(world, walker, NULL, &copy));
    MUST(veer_world_add_tag(world, copy, "red"));
    MUST(veer_world_entities(world, "Arrive", "red", &found, &count));
    if (SAME(count, 1)) SAME(found[0], copy);
    MUST(veer_world_remove(world, copy, "Arrive"));
    MUST(veer_world_entities(world, "Arrive", NULL, &found, &count));
    if (SAME(count, 1)) SAME(found[0], walker);
    MUST(veer_world_entity_at(world, UINT32_MAX, &copy));
    SAME(copy, 0);
}

static void reports_events_and_warnings(veer_world world) {
    const veer_entity walker = add_walker(world);
    const veer_event* events = NULL;
    const veer_warning* warnings = NULL;
    const char* id = NULL;
    size_t count = 0;
    uint64_t tick = 0;
    for (; tick < 600 && count == 0; ++tick) {
        run(world, 1);
        MUST(veer_world_events(world, "agent.arrived", &events, &count));
    }
    if (!SAME(count, 1)) return;
    MUST(veer_world_id(world, events[0].entity, &id));  // Another function's loan leaves this one alone.
    SAME(events[0].entity, walker);
    SAME(events[0].tick, tick);
    SAME_TEXT(json_of(&events[0].payload), "{\"entityId\":\"Walker\"}");
    FAILS(veer_world_events(world, "agent.arived", &events, &count), VEER_NOT_FOUND, "agent.arrived");

    MUST(veer_world_send_json(world, "{\"command\": \"despawn\", \"entityId\": \"Nobody\"}"));
    run(world, 1);
    MUST(veer_world_warnings(world, &warnings, &count));
    if (SAME(count, 1)) CHECK(warnings[0].status == VEER_NOT_FOUND && strstr(warnings[0].message, "Nobody"));
}

static void reads_and_writes_columns(veer_world world) {
    const veer_entity entities[] = {add_walker(world), 0};
    const float positions[] = {-100, 2, 0, 1, 1, 1};
    const float* column = NULL;
    size_t count = 0;
    FAILS(veer_world_write_column(world, VEER_COLUMN_POSITIONS, entities, 2, positions, 6), VEER_NOT_FOUND,
          "entities[1]");
    MUST(veer_world_column(world, VEER_COLUMN_POSITIONS, &column, &count));
    if (SAME(count, 3)) SAME(column[0], 0);
    MUST(veer_world_write_column(world, VEER_COLUMN_POSITIONS, entities, 1, positions, 3));
    run(world, 1);
    MUST(veer_world_column(world, VEER_COLUMN_POSITIONS, &column, &count));
    CHECK(column[0] > -100 && column[0] < -99.9f && column[1] == 2);
    MUST(veer_world_column(world, VEER_COLUMN_ACCELERATIONS, &column, &count));
    SAME(column[0], 20);
}

typedef struct Caster {
    veer_world world;
    veer_entity seen;
} Caster;

/// A wall that fills x > 1.
static veer_bool cast_at_wall(void* data, const veer_cast* cast, veer_entity caster, veer_hit* out_hit) {
    Caster* host = data;
    const veer_hit hit = {(1 - cast->radius - cast->origin.x) / cast->direction.x, {-1, 0, 0}};
    host->seen = caster;
    FAILS(veer_world_step(host->world), VEER_BUSY, "world: is in use");
    FAILS(veer_world_destroy(host->world), VEER_BUSY, "world: is in use");
    *out_hit = hit;
    if (out_hit->distance < 0) out_hit->distance = 0;
    return cast->direction.x > 0 && hit.distance <= cast->max_distance;
}

static void asks_the_host_for_casts(veer_world world) {
    const veer_entity walker = add_walker(world);
    Caster host = {world, 0};
    veer_vec position;
    MUST(veer_world_set_host_cast(world, cast_at_wall, &host));
    run(world, 120);
    MUST(veer_world_position(world, walker, &position));
    CHECK(position.x > 0.4 && position.x <= 0.5);
    SAME(host.seen, walker);
}

static void refuses_a_value_that_holds_itself(veer_world world) {
    veer_value loop[2] = {{.kind = VEER_VALUE_LIST, .items_count = 2},
                          {.kind = VEER_VALUE_LIST, .items_count = 2}};
    loop[0].items = loop[1].items = loop;
    FAILS(veer_world_send(world, loop), VEER_LIMIT_EXCEEDED, "command: nests more than 64 deep");
    loop[0].kind = VEER_VALUE_RECORD;
    FAILS(veer_world_send(world, loop), VEER_INVALID_ARGUMENT, "command.items[0].key: must not be null");
    loop[0].kind = VEER_VALUE_TEXT;
    FAILS(veer_world_send(world, loop), VEER_INVALID_ARGUMENT, "command.text: must not be null");
}

static void corrects_a_past_tick(veer_world world) {
    const veer_entity walker = add_walker(world);
    const veer_value* command = NULL;
    veer_rollback rollback = 0;
    veer_bool alive = 1;
    MUST(veer_rollback_create(world, 8, &rollback));
    MUST(veer_rollback_step(rollback));
    MUST(veer_rollback_step(rollback));
    MUST(veer_from_json("{\"command\": \"despawn\", \"entityId\": \"Walker\"}", &command));
    MUST(veer_rollback_set_commands(rollback, 1, 0, command, 1));
    MUST(veer_rollback_resimulate(rollback));
    MUST(veer_world_alive(world, walker, &alive));
    SAME(alive, 0);
    MUST(veer_rollback_destroy(rollback));
}

static void a_rollback_outlives_its_world(void) {
    const veer_world world = builtin_world("chase");
    veer_rollback rollback = 0;
    MUST(veer_rollback_create(world, 8, &rollback));
    MUST(veer_world_destroy(world));
    FAILS(veer_rollback_step(rollback), VEER_NOT_FOUND, "rollback.world: has been destroyed");
    MUST(veer_rollback_destroy(rollback));
}

static void a_world_keeps_its_executor(void) {
    const veer_world alone = builtin_world("school");
    const veer_world spread = builtin_world("school");
    veer_executor executor = 0;
    MUST(veer_executor_create(3, &executor));
    MUST(veer_world_set_executor(spread, executor));
    MUST(veer_executor_destroy(executor));
    run(alone, 3);
    run(spread, 3);
    SAME(hash_of(alone), hash_of(spread));
    MUST(veer_world_destroy(alone));
    MUST(veer_world_destroy(spread));
}

static void rewinds_saves_and_compares(void) {
    const veer_world world = builtin_world("pitch");
    const uint8_t* save = NULL;
    size_t size = 0;
    veer_loaded_world loaded;
    veer_bool differs = 0;
    veer_difference difference;
    MUST(veer_save_world(world, &save, &size));
    FAILS(veer_load_world(save, size - 1, &loaded), VEER_CORRUPT_DATA, "");
    MUST(veer_load_world(save, size, &loaded));

    MUST(veer_world_snapshot_size(world, &size));
    uint8_t* snapshot = malloc(size);
    FAILS(veer_world_snapshot(world, snapshot, size - 1, &size), VEER_LIMIT_EXCEEDED, "");
    MUST(veer_world_snapshot(world, snapshot, size, &size));
    run(world, 10);
    MUST(veer_first_difference(world, loaded.world, &differs, &difference));
    CHECK(differs && difference.field[0] != 0);
    FAILS(veer_world_restore(world, snapshot, size - 1), VEER_CORRUPT_DATA, "");
    MUST(veer_world_restore(world, snapshot, size));
    MUST(veer_first_difference(world, loaded.world, &differs, &difference));
    SAME(differs, 0);
    free(snapshot);
    MUST(veer_world_destroy(world));
    MUST(veer_world_destroy(loaded.world));
}

static void lists_every_problem_of_a_scene(void) {
    static const char text[] =
        "{\"A\": {\"components\": {\n\"Agent\": {\"maxSpeed\": -1},\n  \"Wandr\": {}}}}";
    const veer_scene_options options = {.size = sizeof options, .file = "level.json"};
    const veer_diagnostic* problems = NULL;
    size_t count = 0;
    veer_scene scene;
    FAILS(veer_load_scene(text, strlen(text), &options, &scene), VEER_INVALID_ARGUMENT, "level.json:2:23: ");
    MUST(veer_check_scene(text, strlen(text), &options, &problems, &count));
    if (!SAME(count, 2)) return;
    SAME_TEXT(problems[0].field, "Agent.maxSpeed");
    CHECK(problems[1].line == 3 && problems[1].column == 3 && strstr(problems[1].message, "Wander"));
}

static void describes_fields(void) {
    const veer_record_info* records = NULL;
    const veer_field_info* speed = NULL;
    size_t count = 0;
    MUST(veer_list_components(&records, &count));
    for (size_t index = 0; index < count; ++index) {
        if (strcmp(records[index].name, "Agent") == 0) speed = &records[index].fields[1];
    }
    CHECK(speed != NULL);
    if (speed == NULL) return;
    SAME_TEXT(speed->name, "maxSpeed");
    SAME_TEXT(speed->unit, "units/s");
    CHECK(speed->type == VEER_FIELD_NUMBER && speed->lowest == 0 && speed->default_value.number == 5);
}

/// Hands the present tick to the replica, and gives the number of missiles that it saw spawn.
static int replicate(veer_replicator server, veer_world world, veer_replica client) {
    const veer_net_message* messages = NULL;
    size_t count = 0;
    int spawned = 0;
    MUST(veer_replicator_update(server, world, &messages, &count));
    for (size_t index = 0; index < count; ++index) {
        const veer_replica_event* events = NULL;
        size_t learnt = 0;
        MUST(veer_replica_receive(client, messages[index].bytes, messages[index].bytes_count, &events,
                                  &learnt));
        for (size_t event = 0; event < learnt; ++event) {
            spawned += events[event].kind == VEER_REPLICA_MISSILE_SPAWNED;
        }
    }
    return spawned;
}

static void shows_missiles_to_a_client(veer_world world) {
    veer_entity monster = 0;
    veer_replicator server = 0;
    veer_replica client = 0;
    veer_net_message welcome;
    const veer_replica_event* events = NULL;
    const veer_replica_missile* missiles = NULL;
    const veer_replica_body* bodies = NULL;
    size_t count = 0;
    MUST(veer_world_create_entity(world, "Boss", &monster));
    MUST(veer_world_add_json(world, monster, "MonsterAI", "{\"shootInterval\": 5, \"shootCooldown\": 0}"));
    MUST(veer_replicator_create(&server));
    MUST(veer_replica_create(&client));
    replicate(server, world, client);
    MUST(veer_replicator_welcome(server, &welcome));
    FAILS(veer_replica_receive(client, welcome.bytes, welcome.bytes_count - 1, &events, &count),
          VEER_CORRUPT_DATA, "");
    MUST(veer_replica_receive(client, welcome.bytes, welcome.bytes_count, &events, &count));
    run(world, 1);
    SAME(replicate(server, world, client), 1);
    MUST(veer_replica_missiles(client, 61, &missiles, &count));
    if (SAME(count, 1)) SAME(missiles[0].position.x, 20 - 200);
    MUST(veer_replica_bodies(client, &bodies, &count));
    if (SAME(count, 1)) SAME_TEXT(bodies[0].name, "Boss");
    MUST(veer_replicator_destroy(server));
    MUST(veer_replica_destroy(client));
}

static void lends_reserved_room_as_zeros(void) {
    static const uint64_t zeros[4] = {0};
    const veer_record_info* records = NULL;
    size_t count = 0;
    MUST(veer_list_events(&records, &count));
    CHECK(count > 0);
    for (size_t index = 0; index < count; ++index) {
        CHECK(memcmp(records[index].reserved, zeros, sizeof records->reserved) == 0);
        CHECK(memcmp(records[index].fields->reserved, zeros, sizeof zeros) == 0);
    }
}

static void in_new_world(void (*test)(veer_world)) {
    veer_world world = 0;
    MUST(veer_world_create(NULL, &world));
    test(world);
    MUST(veer_world_destroy(world));
}

int main(void) {
    in_new_world(edits_entities_by_name);
    in_new_world(reports_events_and_warnings);
    in_new_world(reads_and_writes_columns);
    in_new_world(asks_the_host_for_casts);
    in_new_world(refuses_a_value_that_holds_itself);
    in_new_world(corrects_a_past_tick);
    in_new_world(shows_missiles_to_a_client);
    a_rollback_outlives_its_world();
    a_world_keeps_its_executor();
    rewinds_saves_and_compares();
    lists_every_problem_of_a_scene();
    describes_fields();
    lends_reserved_room_as_zeros();
    return finish();
}
