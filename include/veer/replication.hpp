#pragma once

// Shows a server's shoot-'em-up to its clients, over any transport. See docs/networking.md.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "veer/api.h"
#include "veer/components/shooter.hpp"
#include "veer/result.hpp"
#include "veer/world.hpp"

namespace veer {
namespace detail {
class Mirror;
class ReplicaState;
}  // namespace detail

/// What a transport owes a message. Either kind may come late, twice or out of order.
enum class Delivery : int {
    reliable,   ///< It must arrive, whole. It may be of any size.
    droppable,  ///< It may be lost, or not sent at all. It is at most 1,200 bytes long.
};

/// Bytes for every client's Replica::receive().
struct NetMessage {
    Delivery delivery = Delivery::reliable;
    std::vector<std::byte> bytes;
};

/// The server's side: it watches one world, and never changes it. Cooldowns and targets are never sent.
class VEER_API Replicator {
public:
    /// One that has seen nothing of its world yet.
    Replicator();

    /// One that was moved from may only be assigned to or destroyed.
    Replicator(Replicator&& other) noexcept;
    Replicator& operator=(Replicator&& other) noexcept;
    ~Replicator();

    /// The messages for the world's present tick. Begin at any tick, and then call it after every step.
    /// Fails if a tick was skipped or repeated. After `out_of_memory` this and its replicas must be replaced.
    Result<std::vector<NetMessage>> update(const World& world) noexcept;

    /// All that a new client needs before the messages of later updates. Fails before the first update().
    Result<NetMessage> welcome() const noexcept;

    /// What replicas call a missile or a body, as of the last update(). The two are numbered apart, from 1.
    std::optional<std::uint64_t> id_of(Entity entity) const noexcept;

private:
    std::unique_ptr<detail::Mirror> mirror_;
};

/// A missile as a client sees it.
struct ReplicaMissile {
    std::uint64_t id = 0;
    std::uint64_t owner = 0;  ///< A body's id, or 0.
    Vec3 position;
    Vec3 velocity;
    float damage = 0;
    float radius = 0;
    bool from_player = false;
    bool homes = false;  ///< It homes or a script steers it, so it flies on from its latest correction.
};

/// A monster or a player as a client sees it: what has a Hitbox or a MovementPattern, or shoots.
struct ReplicaBody {
    std::uint64_t id = 0;
    std::string name;  ///< The entity's id on the server.
    Vec3 position;
    std::uint64_t tick = 0;  ///< When it stood there.
    float radius = 0;
    Team team = Team::monster;
};

/// Something that a client has learnt. Each is reported once, in the order of ticks.
struct ReplicaEvent {
    enum class Kind : int { missile_spawned, missile_hit, missile_removed, body_spawned, body_removed };

    Kind kind = Kind::missile_spawned;
    std::uint64_t tick = 0;
    std::uint64_t missile = 0;  ///< 0 if there is none, or if it came and went within one step.
    std::uint64_t body = 0;     ///< The owner, the one hit, or the one that came or went; else 0.
    float damage = 0;           ///< Of a hit.
};

/// A client's side: what one Replicator has told it. It is empty until the welcome comes.
class VEER_API Replica {
public:
    /// One that has been told nothing yet.
    Replica();

    /// One that was moved from may only be assigned to or destroyed.
    Replica(Replica&& other) noexcept;
    Replica& operator=(Replica&& other) noexcept;
    ~Replica();

    /// Takes one message, and gives what that has made known. One that is early waits for its turn.
    /// Fails, and changes nothing, with `corrupt_data` for truncated or altered bytes, `unsupported` for
    /// another version of the format, and `limit_exceeded` if too much is waiting for a lost message.
    /// After `out_of_memory` it may be empty, with no tick_rate(), until a new welcome comes.
    Result<std::vector<ReplicaEvent>> receive(std::span<const std::byte> bytes) noexcept;

    /// The server's steps a second; empty until the welcome comes.
    std::optional<double> tick_rate() const noexcept;

    /// The latest tick through which every spawn, hit and removal is known.
    std::uint64_t tick() const noexcept;

    /// The missiles, by id, at the client's own clock, which may be ahead of tick() and between ticks.
    /// One that is known to be gone is never listed. Fails if `tick` is negative or not finite.
    Result<std::vector<ReplicaMissile>> missiles(double tick) const noexcept;

    /// By id, each at its latest known position.
    std::vector<ReplicaBody> bodies() const;

private:
    std::unique_ptr<detail::ReplicaState> state_;
};

}  // namespace veer
