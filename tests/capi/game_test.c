// A game's own logic through the C interface.

#include "checks.h"

typedef struct Health {
    int32_t points;
    uint8_t is_cursed;
    double regrowth;
} Health;

static const veer_field health_fields[] = {
    {.size = sizeof(veer_field),
     .name = "points",
     .type = VEER_STORAGE_INTEGER,
     .has_lowest = 1,
     .default_value = {.kind = VEER_VALUE_NUMBER, .number = 3}},
    {.size = sizeof(veer_field), .name = "cursed", .type = VEER_STORAGE_BOOLEAN},
    {.size = sizeof(veer_field), .name = "regrowth", .type = VEER_STORAGE_DOUBLE},
};

static const veer_field who = {.size = sizeof who, .name = "who", .type = VEER_STORAGE_TARGET};
static const veer_field dead = {.size = sizeof dead, .name = "who", .type = VEER_STORAGE_ENTITY};
static const veer_field ticks = {.size = sizeof ticks, .name = "ticks", .type = VEER_STORAGE_INTEGER};

typedef struct Game {
    veer_world world;
    int32_t damage;
    veer_world lent;
} Game;

static void hurt(void* rows, size_t slot) {
    Health* health = (Health*)((veer_rows*)rows)->values + slot;
    if (((veer_rows*)rows)->present[slot] && health->is_cursed) health->points -= (int32_t)health->regrowth;
}

static veer_status wither(void* data, veer_world world) {
    Game* game = data;
    veer_rows rows;
    veer_rows positions;
    game->lent = world;
    FAILS(veer_world_step(game->world), VEER_BUSY, "is in use");
    FAILS(veer_world_step(world), VEER_INVALID_ARGUMENT, "within a step");
    FAILS(veer_world_destroy(world), VEER_BUSY, "only lent");
    FAILS(veer_world_set_host_cast(world, NULL, NULL), VEER_INVALID_ARGUMENT, "within a step");
    FAILS(veer_world_emit_event(world, "agent.arrived", NULL), VEER_NOT_FOUND, "no event that the game");
    FAILS(veer_world_edit_column(world, VEER_COLUMN_FORWARDS, &positions), VEER_INVALID_ARGUMENT, "column");
    MUST(veer_world_edit_column(world, VEER_COLUMN_POSITIONS, &positions));
    ((veer_float3*)positions.values)[0].y += 1;

    MUST(veer_world_rows(world, "Health", 1, &rows));
    SAME(rows.stride, sizeof(Health));
    for (size_t slot = 0; slot < rows.count; ++slot) {
        ((Health*)rows.values)[slot].regrowth = game->damage;
    }
    MUST(veer_world_parallel_for(world, rows.count, hurt, &rows));
    if (rows.count == 0 || !rows.present[0] || ((Health*)rows.values)->points != 0) return VEER_OK;
    const veer_value id = {.kind = VEER_VALUE_TEXT, .key = "who", .text = "Orc"};
    MUST(veer_world_emit_event(world, "died",
                               &(veer_value){.kind = VEER_VALUE_RECORD, .items = &id, .items_count = 1}));
    return veer_world_remove(world, (veer_entity)rows.generations[0] << 32U, "Health");
}

static veer_status curse(void* data, veer_world world, const veer_value* fields) {
    veer_entity entity = 0;
    (void)data;
    MUST(veer_world_find(world, fields->items[0].text, &entity));
    if (entity == 0) return veer_refuse("there is nobody to curse");
    return veer_world_add_json(world, entity, "Health", "{\"cursed\": true}");
}

static veer_status creep(void* data, veer_world world, veer_steered_agent* agents, size_t count) {
    (void)data;
    SAME(count, 1);
    FAILS(veer_world_destroy_entity(world, agents->entity), VEER_INVALID_ARGUMENT, "cannot be edited");
    agents->has_desired_velocity = agents->has_target;
    agents->desired_velocity.x = agents->target.x * (float)++*(int32_t*)agents->state;
    return VEER_OK;
}

static veer_entity open_game(Game* game) {
    veer_registry rules = 0;
    veer_entity orc = 0;
    MUST(veer_registry_create(&rules));
    MUST(veer_registry_add_component(rules, &(veer_record_table){"Health", NULL, health_fields, 3}, NULL));
    MUST(veer_registry_add_behavior(rules, &(veer_record_table){"Creep", NULL, &who, 1}, &ticks, 1, creep,
                                    NULL));
    MUST(veer_registry_add_command(rules, &(veer_record_table){"curse", NULL, &dead, 1}, curse, NULL));
    MUST(veer_registry_add_event(rules, &(veer_record_table){"died", NULL, &dead, 1}));
    MUST(veer_registry_add_system(rules, "wither", VEER_PHASE_AFTER_MOVING, wither, game));
    MUST(veer_world_create_with(NULL, rules, &game->world));
    MUST(veer_registry_destroy(rules));
    MUST(veer_world_create_entity(game->world, "Orc", &orc));
    MUST(veer_world_add_json(game->world, orc, "Creep", "{\"who\": [0.25, 0, 0]}"));
    return orc;
}

static uint64_t hash_of(veer_world world) {
    uint64_t hash = 0;
    MUST(veer_world_hash(world, &hash));
    return hash;
}

static void test_playing(void) {
    Game game = {.damage = 1};
    const veer_entity orc = open_game(&game);
    const veer_warning* warnings = NULL;
    const veer_event* events = NULL;
    size_t count = 0;
    MUST(veer_world_send_json(game.world, "{\"command\": \"curse\", \"who\": \"Elf\"}"));
    MUST(veer_world_send_json(game.world, "{\"command\": \"curse\", \"who\": \"Orc\"}"));
    MUST(veer_world_step(game.world));
    MUST(veer_world_warnings(game.world, &warnings, &count));
    if (SAME(count, 1)) CHECK(strstr(warnings->message, "nobody to curse"));
    FAILS(veer_world_step(game.lent), VEER_NOT_FOUND, "has been destroyed");

    const uint64_t hash = hash_of(game.world);
    game.damage = 5;
    FAILS(veer_world_step(game.world), VEER_CALLBACK_FAILED, "Health.points of \"Orc\": must be at least 0");
    SAME(hash_of(game.world), hash);

    veer_vec velocity;
    double response_time = 0;
    MUST(veer_world_velocity(game.world, orc, &velocity));
    game.damage = 2;
    MUST(veer_world_step(game.world));
    MUST(veer_world_events(game.world, "died", &events, &count));
    if (SAME(count, 1)) SAME(events->entity, orc);
    veer_steering steering;
    veer_bool is_steered = 0;
    veer_vec position;
    MUST(veer_world_steering(game.world, orc, &is_steered, &steering));
    MUST(veer_world_position(game.world, orc, &position));
    MUST(veer_world_get_number(game.world, orc, "Agent", "responseTime", &response_time));
    // Its state has counted two ticks, not the one that failed, so it desires twice 0.25.
    CHECK(fabs(steering.acceleration.x - (0.5 - velocity.x) / response_time) < 1e-5);
    SAME(position.y, 2);
    MUST(veer_world_destroy(game.world));
}

static void test_replaying(int32_t replayed_damage) {
    Game game = {.damage = 1};
    Game again = {.damage = replayed_damage};
    const veer_value* command = NULL;
    const uint8_t* bytes = NULL;
    size_t count = 0;
    veer_recorder recorder = 0;
    veer_replay replay = 0;
    open_game(&game);
    open_game(&again);
    MUST(veer_recorder_create(game.world, 1, &recorder));
    MUST(veer_from_json("{\"command\": \"curse\", \"who\": \"Orc\"}", &command));
    MUST(veer_recorder_send(recorder, command));
    MUST(veer_world_step(game.world));
    MUST(veer_recorder_after_step(recorder));
    MUST(veer_recorder_bytes(recorder, &bytes, &count));

    veer_bool has_desync = 0;
    veer_desync desync;
    MUST(veer_replay_create(again.world, bytes, count, &replay));
    MUST(veer_replay_step(replay, &has_desync, &desync));
    SAME(has_desync, replayed_damage != 1);
    if (has_desync) SAME_TEXT(desync.field, "Health.points");
    SAME(hash_of(again.world) != hash_of(game.world), has_desync);
    MUST(veer_recorder_destroy(recorder));
    MUST(veer_replay_destroy(replay));
    MUST(veer_world_destroy(game.world));
    MUST(veer_world_destroy(again.world));
}

int main(void) {
    FAILS(veer_refuse(NULL), VEER_INVALID_ARGUMENT, "cause: must not be null");
    test_playing();
    test_replaying(1);
    test_replaying(2);
    return finish();
}
