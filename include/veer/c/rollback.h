// Snapshots of a world, and running its last ticks again when their commands are corrected.
#ifndef VEER_C_ROLLBACK_H
#define VEER_C_ROLLBACK_H

#include "veer/c/world.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The bytes that a snapshot needs now.
VEER_API veer_status veer_world_snapshot_size(veer_world world, size_t* out_size);

/// Writes a snapshot to the start of the buffer, and gives its size. Only the same build can read it.
VEER_API veer_status veer_world_snapshot(veer_world world, uint8_t* out_buffer, size_t out_buffer_count,
                                         size_t* out_size);

/// Returns to a snapshot, which another world may have made. A checksum catches accidents but not forgery:
/// never restore a stranger's bytes.
VEER_API veer_status veer_world_restore(veer_world world, const uint8_t* snapshot, size_t snapshot_count);

/// One place in which two worlds differ.
typedef struct veer_difference {
    const char* entity;  ///< Its id or the prefab's name. Empty if the difference is in none of them.
    veer_bool is_prefab;
    const char* field;  ///< Such as "Transform.position" or "tick".
    veer_value first;
    veer_value second;
} veer_difference;

/// The first difference in all that the hash covers, if there is one.
VEER_API veer_status veer_first_difference(veer_world first, veer_world second, veer_bool* out_has_difference,
                                           veer_difference* out_difference);

/// Advances by one tick, which it runs twice with a rewind between. Gives the first difference between the
/// two runs, in state or in events: something that a game's function or the host's cast keeps outside the
/// world.
VEER_API veer_status veer_world_sync_test(veer_world world, veer_bool* out_has_difference,
                                          veer_difference* out_difference);

/// Steps a world and keeps its last ticks. Change that world only through veer_rollback_set_commands().
/// Once the world is destroyed, all that is left to do is to destroy this too.
typedef uint64_t veer_rollback;

/// `ticks`, from 1 to 10,000, is how many of the latest ticks can be corrected.
VEER_API veer_status veer_rollback_create(veer_world world, uint32_t ticks, veer_rollback* out_rollback);

/// Frees the rollback, and leaves its world as it is.
VEER_API veer_status veer_rollback_destroy(veer_rollback rollback);

/// Replaces what `player` commands before the step of `tick`, which may be past or to come.
VEER_API veer_status veer_rollback_set_commands(veer_rollback rollback, uint64_t tick, uint32_t player,
                                                const veer_value* commands, size_t commands_count);

/// If a past tick was corrected, rewinds to it and runs up to the present again.
VEER_API veer_status veer_rollback_resimulate(veer_rollback rollback);

/// Resimulates, and then runs one new tick.
VEER_API veer_status veer_rollback_step(veer_rollback rollback);

/// The events of all the ticks that the last step or resimulation ran, in order.
VEER_API veer_status veer_rollback_events(veer_rollback rollback, const veer_event** out_events,
                                          size_t* out_events_count);

/// The warnings of the same ticks.
VEER_API veer_status veer_rollback_warnings(veer_rollback rollback, const veer_warning** out_warnings,
                                            size_t* out_warnings_count);

/// The earliest tick whose commands can still be set.
VEER_API veer_status veer_rollback_oldest_tick(veer_rollback rollback, uint64_t* out_tick);

/// The snapshot of the world as it was after `tick`, from the one before the oldest to the one before the
/// present.
VEER_API veer_status veer_rollback_snapshot(veer_rollback rollback, uint64_t tick,
                                            const uint8_t** out_snapshot, size_t* out_snapshot_count);

#ifdef __cplusplus
}
#endif

#endif
