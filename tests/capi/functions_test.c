// The functions and batch calls as a C99 host uses them, with values that can be worked out by hand.

#include <stddef.h>
#include <stdlib.h>

#include "trials.h"

static veer_agent resting_agent(void) {
    veer_agent agent;
    MUST(veer_agent_defaults(&agent, sizeof agent));
    return agent;
}

static void seeks_in_two_dimensions_without_reading_z(void) {
    const veer_vec target = {6, 8, NAN};
    const veer_agent agent = resting_agent();
    veer_steering steering;
    MUST(veer_seek(2, &agent, &target, &steering));
    SAME(steering.desired_velocity.x, 3);
    SAME(steering.desired_velocity.y, 4);
    SAME(steering.acceleration.y, 16);
    SAME_BITS(steering.acceleration.z, 0);
    FAILS(veer_seek(3, &agent, &target, &steering), VEER_INVALID_ARGUMENT, "target.z: must be finite");
}

static void integrates_in_place(void) {
    const veer_vec acceleration = {4, 0, 0};
    veer_agent agent = resting_agent();
    MUST(veer_integrate(3, &agent, &acceleration, 0.5, &agent));
    SAME(agent.velocity.x, 2);
    SAME(agent.position.x, 1);
    SAME(agent.max_speed, 5);
}

static void hands_on_an_angle_in_the_plane(void) {
    const veer_shooter shooter = {.id = 7, .rotation = {9, 9, 1.5}};
    veer_missile_launch launch;
    MUST(veer_launch_missile(2, &shooter, NULL, &launch));
    SAME(launch.rotation.x, 0);
    SAME(launch.rotation.z, 1.5);
    SAME(launch.velocity.x, -200);
    SAME(launch.owner, 7);
}

// The first outputs of SplitMix64 from 0, and FNV-1a of "a", are published values.
static void makes_numbers_and_ids(void) {
    uint64_t state = 0;
    uint64_t bits = 0;
    double number = 0;
    MUST(veer_random_next_bits(&state, &bits));
    SAME(bits, 0xE220A8397B1DCDAFu);
    MUST(veer_random_next(&state, &number));
    SAME(number, (double)(0x6E789E6AA1B965F4u >> 11) * 0x1p-53);
    MUST(veer_agent_id("a", &bits));
    SAME(bits, 0xAF63DC4C8601EC8Cu);
    MUST(veer_self_test());
}

// As a host would declare the struct if `stop_radius` had come in a later release.
typedef struct OlderArriveOptions {
    uint32_t size;
    double slow_radius;
} OlderArriveOptions;

static void takes_options_of_an_older_size(void) {
    const veer_agent agent = resting_agent();
    const veer_vec near = {0.005, 0, 0};
    const veer_vec far = {1, 0, 0};
    veer_arrive_options newer;
    veer_steering expected;
    veer_steering steering;
    OlderArriveOptions* older = malloc(sizeof *older);
    MUST(veer_arrive_options_defaults((void*)older, sizeof *older));
    MUST(veer_arrive_options_defaults(&newer, sizeof newer));
    SAME(older->slow_radius, 2);
    older->slow_radius = newer.slow_radius = 50;

    MUST(veer_arrive(2, &agent, &far, &newer, &expected));
    MUST(veer_arrive(2, &agent, &far, (void*)older, &steering));
    SAME_BITS(steering.desired_velocity.x, expected.desired_velocity.x);
    MUST(veer_arrive(2, &agent, &far, NULL, &expected));
    CHECK(steering.desired_velocity.x > 0 && steering.desired_velocity.x < expected.desired_velocity.x);
    MUST(veer_arrive(2, &agent, &near, (void*)older, &steering));
    SAME(steering.desired_velocity.x, 0);
    free(older);
}

typedef struct OlderSpecies {
    uint32_t size;
    float max_speed;
} OlderSpecies;

static void moves_by_an_array_of_older_species(void) {
    OlderSpecies species[] = {{sizeof(OlderSpecies), 1}, {sizeof(OlderSpecies), 2}};
    const uint32_t indices[] = {1, 0, 0};
    float positions[] = {0, 0, 0, 0, NAN, 0};
    float velocities[] = {8, 0, 0, 8, 1, 1};
    veer_batch_report report;
    const veer_motion motion = {.size = sizeof motion,
                                .space = VEER_SPACE_XY,
                                .count = 3,
                                .positions = positions,
                                .positions_count = 6,
                                .velocities = velocities,
                                .velocities_count = 6,
                                .species = (void*)species,
                                .species_count = 2,
                                .species_indices = indices,
                                .species_indices_count = 3};
    MUST(veer_integrate_batch(&motion, 0.5f, &report));
    SAME(positions[0], 1);
    SAME(positions[3], 0.5f);
    SAME(positions[5], 0);
    SAME(report.rejected, 1);
    SAME(report.first_rejected, 2);

    species[1].size = 4;
    FAILS(veer_integrate_batch(&motion, 0.5f, &report), VEER_INVALID_ARGUMENT, "species[1].size");
}

static void a_batch_comes_to_rest_and_refuses_infinity(void) {
    float positions[] = {100, 0, 0, 0};
    float velocities[] = {2e-9f, 0, 1, 0};
    const float accelerations[] = {-1e-9f, 0, INFINITY, 0};
    veer_species species;
    veer_batch_report report;
    const veer_motion motion = {
        sizeof motion, VEER_SPACE_XY, 2, 0, positions, 4, velocities, 4, 0, accelerations, 4, &species, 1};
    MUST(veer_species_defaults(&species, sizeof species));
    MUST(veer_integrate_batch(&motion, 1, &report));
    SAME(velocities[0], 0);
    CHECK(report.rejected == 1 && velocities[2] == 1 && positions[2] == 0);
}

enum { BIRDS = 3000, BIRD_FLOATS = 7 };

typedef struct Bird {
    float position[3];
    float mass;
    float velocity[3];
} Bird;

static Bird birds[BIRDS];

static veer_status steer_birds(veer_flock flock, veer_executor executor, float* acceleration) {
    veer_species species;
    veer_batch_report report;
    const veer_batch_options options = {.size = sizeof options, .executor = executor};
    const size_t floats = (size_t)BIRDS * BIRD_FLOATS;
    const veer_flock_input input = {.size = sizeof input,
                                    .space = VEER_SPACE_XZ,
                                    .count = BIRDS,
                                    .stride = BIRD_FLOATS,
                                    .positions = birds[0].position,
                                    .positions_count = floats,
                                    .velocities = birds[0].velocity,
                                    .velocities_count = floats - 4,
                                    .species = &species,
                                    .species_count = 1};
    const veer_flock_output output = {
        .size = sizeof output, .acceleration = acceleration, .acceleration_count = (size_t)BIRDS * 3};
    MUST(veer_species_defaults(&species, sizeof species));
    species.cohesion.radius = 1.5f;
    return veer_flock_steer(flock, &input, &output, &options, &report);
}

static int parallel_calls = 0;

static void meddle_then_run(void* flock, size_t count, veer_task_callback task, void* task_data) {
    ++parallel_calls;
    FAILS(veer_flock_destroy(*(veer_flock*)flock), VEER_BUSY, "flock: is in use");
    FAILS(steer_birds(*(veer_flock*)flock, 0, NULL), VEER_BUSY, "flock: is in use");
    constant_parallel_for_callback(NULL, count, task, task_data);
}

static void flocks_an_array_of_structs_on_any_threads(void) {
    static float alone[BIRDS * 3];
    static float spread[BIRDS * 3];
    veer_flock flock = 0;
    veer_executor executors[2];
    for (int index = 0; index < BIRDS; ++index) {
        birds[index].position[2] = (float)index;
    }
    MUST(veer_flock_create(&flock));
    MUST(veer_executor_create(3, &executors[0]));
    MUST(veer_executor_create_hosted(meddle_then_run, &flock, 4, &executors[1]));

    MUST(steer_birds(flock, 0, alone));
    SAME(alone[2], 20);  // The ends of the line are drawn inward, and the rest are balanced.
    SAME(alone[5], 0);
    SAME(alone[BIRDS * 3 - 1], -20);
    for (int index = 0; index < 2; ++index) {
        memset(spread, 0, sizeof spread);
        MUST(steer_birds(flock, executors[index], spread));
        CHECK(memcmp((void*)alone, (void*)spread, sizeof alone) == 0);
        MUST(veer_executor_destroy(executors[index]));
    }
    CHECK(parallel_calls > 0);
    FAILS(steer_birds(flock, executors[0], spread), VEER_NOT_FOUND, "options.executor");
    MUST(veer_flock_destroy(flock));
}

static void finds_more_neighbors_than_usual(void) {
    const veer_vec center = {0, 99, 100};
    const veer_near_point* points = NULL;
    size_t count = 1;
    veer_neighbor_grid grid = 0;
    MUST(veer_neighbor_grid_create(&grid));
    MUST(veer_neighbor_grid_build(grid, VEER_SPACE_XYZ, 0, 0, NULL, 0, 1));
    MUST(veer_neighbor_grid_nearest(grid, &center, UINT32_MAX, 1e18f, &points, &count));
    SAME(count, 0);
    MUST(veer_neighbor_grid_build(grid, VEER_SPACE_XZ, BIRDS, BIRD_FLOATS, birds[0].position,
                                  (size_t)BIRDS * BIRD_FLOATS, 1));
    MUST(veer_neighbor_grid_within(grid, &center, 50.5f, &points, &count));
    if (SAME(count, 101)) SAME(points[100].index, 150);
    FAILS(veer_neighbor_grid_build(grid, VEER_SPACE_XZ, 2, 2, birds[0].position, 9, 1), VEER_INVALID_ARGUMENT,
          "stride");
    FAILS(veer_neighbor_grid_build(grid, VEER_SPACE_XZ, 3, SIZE_MAX / 2 + 1, birds[0].position, 9, 1),
          VEER_INVALID_ARGUMENT, "too few");
    MUST(veer_neighbor_grid_destroy(grid));
}

static void a_wall_stops_a_crowd(void) {
    const veer_vec2 ends[] = {{2, -50}, {2, 50}};
    const veer_outline outline = {ends, 2, 0};
    const float preferred[] = {5, 0};
    float position[] = {0, 0};
    float velocity[] = {0, 0};
    uint32_t memory[VEER_CROWD_MEMORY_WORDS] = {0};
    veer_crowd_kind kind;
    veer_crowd crowd = 0;
    veer_batch_report report;
    veer_crowd_input input = {.size = sizeof input,
                              .space = VEER_SPACE_XY,
                              .count = 1,
                              .positions = position,
                              .positions_count = 2,
                              .velocities = velocity,
                              .velocities_count = 2,
                              .preferred_velocities = preferred,
                              .preferred_velocities_count = 2,
                              .kinds = &kind,
                              .kinds_count = 1,
                              .time_step = 0.05f};
    uint8_t settled = 9;
    uint8_t stuck = 9;
    const veer_crowd_output output = {sizeof output,           0,        velocity, 2,      memory,
                                      VEER_CROWD_MEMORY_WORDS, &settled, 1,        &stuck, 1};
    const veer_motion motion = {sizeof motion, VEER_SPACE_XY, 1, 0, position, 2, velocity, 2};
    MUST(veer_crowd_kind_defaults(&kind, sizeof kind));
    MUST(veer_crowd_create(&crowd));
    MUST(veer_crowd_walls_create(&outline, 1, &input.walls));
    for (int step = 0; step < 200; ++step) {
        MUST(veer_crowd_avoid(crowd, &input, &output, NULL, &report));
        MUST(veer_integrate_batch(&motion, input.time_step, &report));
    }
    CHECK(position[0] > 0.5f && position[0] <= 1.5f);
    CHECK(settled == 0 && stuck == 1 && memory[VEER_CROWD_MEMORY_WORDS - 1] == 0);

    MUST(veer_crowd_walls_destroy(input.walls));
    FAILS(veer_crowd_avoid(crowd, &input, &output, NULL, &report), VEER_NOT_FOUND, "walls");
    input.space = VEER_SPACE_XYZ;
    FAILS(veer_crowd_avoid(crowd, &input, &output, NULL, &report), VEER_INVALID_ARGUMENT, "must be a plane");
    MUST(veer_crowd_destroy(crowd));
}

/// The steering of an agent that has stood still for three seconds.
static veer_crowd_steering after_waiting(veer_crowd_agent agent) {
    const veer_wall_segment wall = {{0.5, -9}, {0.5, 9}};
    veer_crowd_steering steering;
    for (int step = 0; step < 30; ++step) {
        MUST(veer_avoid_crowd(&agent, NULL, 0, 0.1, &wall, 1, &steering));
        agent.memory = steering.memory;
    }
    return steering;
}

static void a_crowd_agent_says_whether_it_is_settled_or_stuck(void) {
    const veer_crowd_steering blocked = after_waiting((veer_crowd_agent){.preferred_velocity = {1, 0}});
    const veer_crowd_steering arrived =
        after_waiting((veer_crowd_agent){.preferred_velocity = {1, 0}, .has_goal = 1});
    CHECK(blocked.stuck == 1 && blocked.settled == 0);
    CHECK(arrived.stuck == 0 && arrived.settled == 1);
    SAME(blocked.memory.opaque[31], 0);
}

int main(void) {
    seeks_in_two_dimensions_without_reading_z();
    integrates_in_place();
    hands_on_an_angle_in_the_plane();
    makes_numbers_and_ids();
    takes_options_of_an_older_size();
    moves_by_an_array_of_older_species();
    a_batch_comes_to_rest_and_refuses_infinity();
    flocks_an_array_of_structs_on_any_threads();
    finds_more_neighbors_than_usual();
    a_wall_stops_a_crowd();
    a_crowd_agent_says_whether_it_is_settled_or_stuck();
    return finish();
}
