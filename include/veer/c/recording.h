// Recording a world's commands, and playing them again. These need the scene part of the library.
#ifndef VEER_C_RECORDING_H
#define VEER_C_RECORDING_H

#include "veer/c/world.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Records a world, which from then on must change only through it.
typedef uint64_t veer_recorder;

/// Begins at the world's present state. `hash_every`, at least 1, is the ticks between hashes.
VEER_API veer_status veer_recorder_create(veer_world world, uint32_t hash_every, veer_recorder* out_recorder);

/// Frees the recording, and leaves its world as it is.
VEER_API veer_status veer_recorder_destroy(veer_recorder recorder);

/// Queues a command for the next step. One that the world refuses is not recorded.
VEER_API veer_status veer_recorder_send(veer_recorder recorder, const veer_value* command);

/// Queues a command for a later tick.
VEER_API veer_status veer_recorder_schedule(veer_recorder recorder, uint64_t tick, const veer_value* command);

/// Call it once after each step of the world. Fails if a step was missed.
VEER_API veer_status veer_recorder_after_step(veer_recorder recorder);

/// The recording so far. It may go on afterwards.
VEER_API veer_status veer_recorder_bytes(veer_recorder recorder, const uint8_t** out_bytes,
                                         size_t* out_bytes_count);

/// Plays a recording in a world.
typedef uint64_t veer_replay;

/// Checks the whole recording against the world's registry, and puts the world into its first state.
VEER_API veer_status veer_replay_create(veer_world world, const uint8_t* bytes, size_t bytes_count,
                                        veer_replay* out_replay);

/// Frees the replay, and leaves its world as it is.
VEER_API veer_status veer_replay_destroy(veer_replay replay);

/// The tick on which the recording ends.
VEER_API veer_status veer_replay_last_tick(veer_replay replay, uint64_t* out_tick);

/// Whether it was recorded with this simulation version. Otherwise it plays unverified.
VEER_API veer_status veer_replay_hashes_apply(veer_replay replay, veer_bool* out_apply);

/// Where a replay parts from its recording.
typedef struct veer_desync {
    uint64_t tick;              ///< The first whose hash differs.
    uint64_t last_agreed_tick;  ///< The one with the hash before it.
    const char* entity;         ///< Empty, like `field`, if no entity is seen to differ.
    const char* field;
    veer_bool is_certain;  ///< Otherwise the first that differs may be up to 63 slots after `entity`.
} veer_desync;

/// Sends the recorded commands, steps the world, and compares hashes. Fails after the last tick.
VEER_API veer_status veer_replay_step(veer_replay replay, veer_bool* out_has_desync, veer_desync* out_desync);

#ifdef __cplusplus
}
#endif

#endif
