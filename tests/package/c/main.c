// The job of ../cpp/main.cpp, in C.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <veer/veer.h>

static void require(veer_status status) {
    if (status == VEER_OK) return;
    fprintf(stderr, "%s\n", veer_last_error());
    exit(1);
}

int main(void) {
    const veer_value coordinates[] = {{.kind = VEER_VALUE_NUMBER, .number = 30},
                                      {.kind = VEER_VALUE_NUMBER, .number = 0},
                                      {.kind = VEER_VALUE_NUMBER, .number = 40}};
    const veer_value target = {.kind = VEER_VALUE_LIST, .items = coordinates, .items_count = 3};
    veer_world world = 0;
    uint64_t hash = 0;

    require(veer_world_create(NULL, &world));
    for (int index = 0; index < 50; ++index) {
        char id[16];
        veer_entity fish = 0;
        snprintf(id, sizeof id, "Fish#%d", index);
        require(veer_world_create_entity(world, id, &fish));
        require(veer_world_add(world, fish, "Separation", NULL));
        require(veer_world_add(world, fish, "Arrive", NULL));
        require(veer_world_set(world, fish, "Arrive", "target", &target));
    }
    for (int tick = 0; tick < 600; ++tick) {
        require(veer_world_step(world));
    }
    require(veer_world_hash(world, &hash));
    printf("%016" PRIx64 "\n", hash);
    require(veer_world_destroy(world));
    return 0;
}
