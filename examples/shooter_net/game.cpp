#include "game.hpp"

#include "veer/throwing.hpp"

namespace shooter_net {

using veer::or_throw;

Server::Server(veer::World world, const LinkOptions& options)
    : link_(Link::Role::server, options), world_(std::move(world)) {
    broadcast();
}

void Server::broadcast() {
    for (const veer::NetMessage& message : or_throw(replicator_.update(world_))) {
        if (message.delivery == veer::Delivery::reliable) last_change_ = world_.tick();
        for (ENetPeer& peer : link_.peers()) {
            Link::send(peer, message);
        }
    }
}

void Server::step() {
    or_throw(world_.step());
    broadcast();
}

void Server::poll(std::uint32_t milliseconds) {
    link_.poll(milliseconds, [this](const ENetEvent& event) {
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            ++clients_;
            Link::send(*event.peer, or_throw(replicator_.welcome()));
        } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
            --clients_;
        } else if (bytes_of(*event.packet).size() == 1 && bytes_of(*event.packet)[0] == fire_request) {
            // A client has the ship of its place, if the level has that many; others only watch.
            const std::string ship = "Player" + std::to_string(event.peer->incomingPeerID + 1);
            if (world_.find(ship)) or_throw(world_.send(veer::Command::fire(ship)));
        }
    });
}

void Server::close() {
    for (ENetPeer& peer : link_.peers()) {
        if (peer.state == ENET_PEER_STATE_CONNECTED) enet_peer_disconnect_later(&peer, level_over);
    }
}

void Client::poll(std::uint32_t milliseconds) {
    link_.poll(milliseconds, [this](const ENetEvent& event) {
        if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
            if (event.data != level_over) throw std::runtime_error("the server does not answer");
            is_over_ = true;
        }
        if (event.type != ENET_EVENT_TYPE_RECEIVE) return;
        for (const veer::ReplicaEvent& news : or_throw(replica_.receive(bytes_of(*event.packet)))) {
            if (news.kind == veer::ReplicaEvent::Kind::missile_hit) ++hits_;
        }
    });
}

}  // namespace shooter_net
