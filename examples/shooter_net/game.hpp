#pragma once

// The two ends of the game. Neither keeps a clock: main.cpp does.

#include "link.hpp"

namespace shooter_net {

/// Runs the world, and tells its clients.
class Server {
public:
    Server(veer::World world, const LinkOptions& options);

    /// Steps the world, and queues its messages for every client.
    void step();

    /// Welcomes newcomers, and takes their requests.
    void poll(std::uint32_t milliseconds);

    /// Disconnects each client once it has all that was sent.
    void close();

    int clients() const { return clients_; }
    const Link& link() const { return link_; }
    const veer::World& world() const { return world_; }
    const veer::Replicator& replicator() const { return replicator_; }

    /// The latest tick for which a reliable message was sent.
    std::uint64_t last_change() const { return last_change_; }

private:
    void broadcast();

    Link link_;
    veer::World world_;
    veer::Replicator replicator_;
    int clients_ = 0;
    std::uint64_t last_change_ = 0;
};

/// Keeps a replica of a server's world.
class Client {
public:
    explicit Client(const LinkOptions& options) : link_(Link::Role::client, options) {}

    /// Takes in what has arrived. Throws if the connection breaks or a message is refused.
    void poll(std::uint32_t milliseconds);

    /// Asks the server to fire this client's weapon.
    void fire() { Link::send(link_.peers().front(), {veer::Delivery::reliable, {fire_request}}); }

    bool is_over() const { return is_over_; }
    int hits() const { return hits_; }
    const Link& link() const { return link_; }
    const veer::Replica& replica() const { return replica_; }

private:
    Link link_;
    veer::Replica replica_;
    bool is_over_ = false;
    int hits_ = 0;
};

}  // namespace shooter_net
