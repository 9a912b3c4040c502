#include "link.hpp"

#include <memory>
#include <stdexcept>

namespace shooter_net {
namespace {

constexpr std::size_t most_clients = 16;
constexpr std::size_t channels = 2;

/// ENet's hook for raw datagrams takes no context, so this says whose host is being served.
thread_local Link* polling = nullptr;

/// Lets a connection outlast half a minute of silence.
void make_patient(ENetPeer& peer) {
    enet_peer_timeout(&peer, 0, 30'000, 30'000);
}

ENetAddress address_of(const LinkOptions& options) {
    ENetAddress address{.host = 0, .port = options.port};
    if (enet_address_set_host_ip(&address, options.host.c_str()) == 0) return address;
    throw std::invalid_argument("--host: \"" + options.host + "\" is not an IPv4 address");
}

bool is_loopback(const ENetAddress& address) {
    return ENET_NET_TO_HOST_32(address.host) >> 24U == 127;
}

}  // namespace

Link::Link(Role role, const LinkOptions& options) : loss_(options.loss), random_(options.seed) {
    const ENetAddress server = address_of(options);
    if (enet_initialize() != 0) throw std::runtime_error("ENet could not start");
    // The client of a server on loopback stays on loopback too.
    const ENetAddress client{.host = is_loopback(server) ? server.host : ENET_HOST_ANY,
                             .port = ENET_PORT_ANY};
    host_ = role == Role::server ? enet_host_create(&server, most_clients, channels, 0, 0)
                                 : enet_host_create(&client, 1, channels, 0, 0);
    if (host_ == nullptr) {
        enet_deinitialize();
        throw std::runtime_error("could not open a socket for " + options.host + ":" +
                                 std::to_string(options.port) + "; is the port in use?");
    }
    host_->intercept = intercept;
    if (role == Role::server) return;
    if (ENetPeer* peer = enet_host_connect(host_, &server, channels, 0)) make_patient(*peer);
}

Link::~Link() {
    enet_host_destroy(host_);
    enet_deinitialize();
}

int Link::intercept(ENetHost* /*host*/, ENetEvent* /*event*/) {
    ++polling->seen_;
    if (polling->random_.next() >= polling->loss_) return 0;
    ++polling->dropped_;
    return 1;
}

void Link::poll(std::uint32_t milliseconds, const std::function<void(const ENetEvent&)>& handle) {
    for (;; milliseconds = 0) {
        ENetEvent event{};
        polling = this;
        const int news = enet_host_service(host_, &event, milliseconds);
        if (news < 0) throw std::runtime_error("the socket failed");
        if (news == 0) return;
        const std::unique_ptr<ENetPacket, void (*)(ENetPacket*)> owned(event.packet, enet_packet_destroy);
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            make_patient(*event.peer);
            // Otherwise ENet itself drops poses whenever round trips vary.
            enet_peer_throttle_configure(event.peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                         ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);
        }
        handle(event);
    }
}

void Link::send(ENetPeer& peer, const veer::NetMessage& message) {
    if (peer.state != ENET_PEER_STATE_CONNECTED) return;
    const bool is_reliable = message.delivery == veer::Delivery::reliable;
    ENetPacket* packet =
        enet_packet_create(message.bytes.data(), message.bytes.size(),
                           is_reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
    if (packet != nullptr && enet_peer_send(&peer, is_reliable ? 0 : 1, packet) == 0) return;
    enet_packet_destroy(packet);
    throw std::runtime_error("could not queue a message");
}

}  // namespace shooter_net
