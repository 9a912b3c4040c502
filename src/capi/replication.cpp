#include "veer/c/replication.h"

#include "capi/world.hpp"
#include "veer/replication.hpp"

namespace veer::capi {

template <>
inline constexpr std::string_view object_kind<Replicator> = "a replicator";

template <>
inline constexpr std::string_view object_kind<Replica> = "a replica";

template <class Io>
void link(Io& io, veer_net_message& c, NetMessage& cpp) {
    VEER_FIELD(delivery);
    VEER_ARRAY_FIELD(bytes);
}

template <class Io>
void link(Io& io, veer_replica_missile& c, ReplicaMissile& cpp) {
    VEER_FIELD(id);
    VEER_FIELD(owner);
    VEER_FIELD(position);
    VEER_FIELD(velocity);
    VEER_FIELD(damage);
    VEER_FIELD(radius);
    VEER_FIELD(from_player);
    VEER_FIELD(homes);
}

template <class Io>
void link(Io& io, veer_replica_body& c, ReplicaBody& cpp) {
    VEER_FIELD(id);
    VEER_FIELD(name);
    VEER_FIELD(position);
    VEER_FIELD(tick);
    VEER_FIELD(radius);
    VEER_FIELD(team);
}

template <class Io>
void link(Io& io, veer_replica_event& c, ReplicaEvent& cpp) {
    VEER_FIELD(kind);
    VEER_FIELD(tick);
    VEER_FIELD(missile);
    VEER_FIELD(body);
    VEER_FIELD(damage);
}

}  // namespace veer::capi

using namespace veer;
using namespace veer::capi;

veer_status veer_replicator_create(veer_replicator* out_replicator) {
    return call_with([] { return adopt(Replicator()); }, VEER_OUT(out_replicator));
}

veer_status veer_replicator_destroy(veer_replicator replicator) {
    return destroy({"replicator", object_kind<Replicator>, replicator});
}

veer_status veer_replicator_update(veer_replicator replicator, veer_world world,
                                   const veer_net_message** out_messages, size_t* out_messages_count) {
    const auto update = [](Replicator& self, const HostedWorld& watched) { return self.update(watched); };
    return call_with(update, VEER_OUT_ARRAY(out_messages), VEER_IN(replicator), VEER_IN(world));
}

veer_status veer_replicator_welcome(veer_replicator replicator, veer_net_message* out_message) {
    const auto read = [](const Replicator& self) { return self.welcome(); };
    return call_with(read, VEER_OUT(out_message), VEER_IN(replicator));
}

veer_status veer_replicator_id_of(veer_replicator replicator, veer_entity entity, veer_bool* out_has_id,
                                  uint64_t* out_id) {
    const auto read = [](const Replicator& self, Entity handle) { return self.id_of(handle); };
    return call_with(read, VEER_OUT_OPTIONAL(out_has_id, out_id), VEER_IN(replicator), VEER_IN(entity));
}

veer_status veer_replica_create(veer_replica* out_replica) {
    return call_with([] { return adopt(Replica()); }, VEER_OUT(out_replica));
}

veer_status veer_replica_destroy(veer_replica replica) {
    return destroy({"replica", object_kind<Replica>, replica});
}

veer_status veer_replica_receive(veer_replica replica, const uint8_t* bytes, size_t bytes_count,
                                 const veer_replica_event** out_events, size_t* out_events_count) {
    const auto receive = [](Replica& self, std::span<const std::byte> message) {
        return self.receive(message);
    };
    return call_with(receive, VEER_OUT_ARRAY(out_events), VEER_IN(replica), VEER_IN_ARRAY(bytes));
}

veer_status veer_replica_tick_rate(veer_replica replica, veer_bool* out_has_rate, double* out_rate) {
    const auto read = [](const Replica& self) { return self.tick_rate(); };
    return call_with(read, VEER_OUT_OPTIONAL(out_has_rate, out_rate), VEER_IN(replica));
}

veer_status veer_replica_tick(veer_replica replica, uint64_t* out_tick) {
    const auto read = [](const Replica& self) { return self.tick(); };
    return call_with(read, VEER_OUT(out_tick), VEER_IN(replica));
}

veer_status veer_replica_missiles(veer_replica replica, double tick,
                                  const veer_replica_missile** out_missiles, size_t* out_missiles_count) {
    const auto read = [](const Replica& self, double clock) { return self.missiles(clock); };
    return call_with(read, VEER_OUT_ARRAY(out_missiles), VEER_IN(replica), VEER_IN(tick));
}

veer_status veer_replica_bodies(veer_replica replica, const veer_replica_body** out_bodies,
                                size_t* out_bodies_count) {
    const auto read = [](const Replica& self) { return self.bodies(); };
    return call_with(read, VEER_OUT_ARRAY(out_bodies), VEER_IN(replica));
}
