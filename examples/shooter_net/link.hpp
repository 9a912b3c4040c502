#pragma once

#include <enet/enet.h>

#include <cstdint>
#include <functional>
#include <string>

#include "veer/random.hpp"
#include "veer/replication.hpp"

namespace shooter_net {

/// Where the server is, and how bad this end's network is made.
struct LinkOptions {
    std::string host = "127.0.0.1";
    std::uint16_t port = 7777;  ///< With 0, a server takes a free one.
    double loss = 0;            ///< The share of incoming datagrams that is thrown away.
    std::uint64_t seed = 1;     ///< Of that loss.
};

/// What a client sends to fire its ship's weapon.
inline constexpr std::byte fire_request{1};

/// What the server disconnects with when the level is over. A broken connection gives 0.
inline constexpr std::uint32_t level_over = 1;

/// One end of ENet connections, with a channel for each kind of delivery. Failures are thrown.
class Link {
public:
    enum class Role { server, client };

    /// A server listens, and a client starts to connect.
    Link(Role role, const LinkOptions& options);
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;
    ~Link();

    /// Sends what is queued, waits up to `milliseconds` for news, and hands each piece to `handle`.
    void poll(std::uint32_t milliseconds, const std::function<void(const ENetEvent&)>& handle);

    /// Queues a message, if the peer is connected.
    static void send(ENetPeer& peer, const veer::NetMessage& message);

    std::uint16_t port() const { return host_->address.port; }
    std::span<ENetPeer> peers() const { return {host_->peers, host_->peerCount}; }
    std::uint64_t datagrams_seen() const { return seen_; }
    std::uint64_t datagrams_dropped() const { return dropped_; }

private:
    static int ENET_CALLBACK intercept(ENetHost* host, ENetEvent* event);

    ENetHost* host_ = nullptr;
    double loss_;
    veer::Random random_;
    std::uint64_t seen_ = 0;
    std::uint64_t dropped_ = 0;
};

inline std::span<const std::byte> bytes_of(const ENetPacket& packet) {
    return std::as_bytes(std::span(packet.data, packet.dataLength));
}

}  // namespace shooter_net
