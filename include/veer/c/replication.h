// Shows a server's shoot-'em-up to its clients, over any transport. See docs/networking.md.
#ifndef VEER_C_REPLICATION_H
#define VEER_C_REPLICATION_H

#include "veer/c/combat.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What a transport owes a message. Either kind may come late, twice or out of order.
typedef int32_t veer_delivery;
enum {
    VEER_DELIVERY_RELIABLE = 0,  ///< It must arrive, whole. It may be of any size.
    VEER_DELIVERY_DROPPABLE = 1  ///< It may be lost. It is at most 1,200 bytes long.
};

/// Bytes for every client's replica.
typedef struct veer_net_message {
    veer_delivery delivery;
    const uint8_t* bytes;
    size_t bytes_count;
    uint64_t reserved[2];
} veer_net_message;

/// The server's side: it watches one world, and never changes it.
typedef uint64_t veer_replicator;

/// A new replicator.
VEER_API veer_status veer_replicator_create(veer_replicator* out_replicator);

/// Frees the replicator.
VEER_API veer_status veer_replicator_destroy(veer_replicator replicator);

/// The messages for the world's present tick. Begin at any tick, and then call it after every step.
VEER_API veer_status veer_replicator_update(veer_replicator replicator, veer_world world,
                                            const veer_net_message** out_messages,
                                            size_t* out_messages_count);

/// All that a new client needs before the messages of later updates. Fails before the first update.
VEER_API veer_status veer_replicator_welcome(veer_replicator replicator, veer_net_message* out_message);

/// What replicas call a missile or a body, as of the last update. The two are numbered apart, from 1.
VEER_API veer_status veer_replicator_id_of(veer_replicator replicator, veer_entity entity,
                                           veer_bool* out_has_id, uint64_t* out_id);

/// A missile as a client sees it.
typedef struct veer_replica_missile {
    uint64_t id;
    uint64_t owner;  ///< A body's id, or 0.
    veer_vec position;
    veer_vec velocity;
    float damage;
    float radius;
    veer_bool from_player;
    veer_bool homes;  ///< It flies straight from its latest correction. Others have the server's bits.
    uint64_t reserved[4];
} veer_replica_missile;

/// A monster or a player as a client sees it.
typedef struct veer_replica_body {
    uint64_t id;
    const char* name;  ///< The entity's id on the server.
    veer_vec position;
    uint64_t tick;  ///< When it stood there.
    float radius;
    veer_team team;
    uint64_t reserved[4];
} veer_replica_body;

/// What a client can learn.
typedef int32_t veer_replica_event_kind;
enum {
    VEER_REPLICA_MISSILE_SPAWNED = 0,
    VEER_REPLICA_MISSILE_HIT = 1,
    VEER_REPLICA_MISSILE_REMOVED = 2,
    VEER_REPLICA_BODY_SPAWNED = 3,
    VEER_REPLICA_BODY_REMOVED = 4
};

/// Something that a client has learnt. Each is reported once, in the order of ticks.
typedef struct veer_replica_event {
    veer_replica_event_kind kind;
    uint64_t tick;
    uint64_t missile;  ///< 0 if there is none, or if it came and went within one step.
    uint64_t body;     ///< The owner, the one hit, or the one that came or went; else 0.
    float damage;      ///< Of a hit.
    uint64_t reserved[4];
} veer_replica_event;

/// A client's side: what one replicator has told it. It is empty until the welcome comes.
typedef uint64_t veer_replica;

/// A new replica.
VEER_API veer_status veer_replica_create(veer_replica* out_replica);

/// Frees the replica.
VEER_API veer_status veer_replica_destroy(veer_replica replica);

/// Takes one message, and gives what that has made known. One that is early waits for its turn.
VEER_API veer_status veer_replica_receive(veer_replica replica, const uint8_t* bytes, size_t bytes_count,
                                          const veer_replica_event** out_events, size_t* out_events_count);

/// The server's steps a second, once the welcome has come.
VEER_API veer_status veer_replica_tick_rate(veer_replica replica, veer_bool* out_has_rate, double* out_rate);

/// The latest tick through which every spawn, hit and removal is known.
VEER_API veer_status veer_replica_tick(veer_replica replica, uint64_t* out_tick);

/// The missiles, by id, at the client's own clock, which may be ahead of the replica's and between ticks.
VEER_API veer_status veer_replica_missiles(veer_replica replica, double tick,
                                           const veer_replica_missile** out_missiles,
                                           size_t* out_missiles_count);

/// The bodies, by id, each at its latest known position.
VEER_API veer_status veer_replica_bodies(veer_replica replica, const veer_replica_body** out_bodies,
                                         size_t* out_bodies_count);

#ifdef __cplusplus
}
#endif

#endif
