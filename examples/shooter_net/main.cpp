// The built-in shooter level, run by a server and watched by clients over ENet.

#include <CLI/CLI.hpp>
#include <chrono>
#include <cstdio>

#include "game.hpp"
#include "veer/scene.hpp"
#include "veer/throwing.hpp"

namespace shooter_net {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

struct ServerOptions {
    int clients = 1;
    double speed = 1;
};

void serve(const LinkOptions& link, const ServerOptions& options) {
    veer::Scene scene = veer::load_scene(veer::or_throw(veer::find_builtin_scene("shooter")).text);
    Server server(std::move(scene.world.value()), link);
    std::printf("listening on %s:%d\n", link.host.c_str(), server.link().port());
    std::fflush(stdout);
    while (server.clients() < options.clients) {
        server.poll(100);
    }

    const double tick_rate = server.world().settings().tick_rate;
    const Clock::time_point start = Clock::now();
    int hits = 0;
    for (int tick = 1; tick <= scene.seconds.value() * tick_rate; ++tick) {
        server.step();
        for (const veer::Event& event : server.world().events()) {
            if (std::holds_alternative<veer::MissileHit>(event)) ++hits;
        }
        server.poll(0);
        while (Clock::now() - start < Seconds(tick / tick_rate / options.speed)) {
            server.poll(1);
        }
    }

    server.close();
    for (const Clock::time_point end = Clock::now();
         server.clients() > 0 && Clock::now() - end < Seconds(10);) {
        server.poll(10);
    }
    std::printf("level over: %d hits\n", hits);
}

void watch(const LinkOptions& link) {
    Client client(link);
    const veer::Replica& replica = client.replica();
    int reported = 0;
    while (!client.is_over()) {
        client.poll(10);
        const auto tick = static_cast<double>(replica.tick());
        const auto second = static_cast<int>(tick / replica.tick_rate().value_or(1));
        if (second == std::exchange(reported, second)) continue;
        std::printf("%3d s: %2zu bodies, %3zu missiles, %3d hits\n", second, replica.bodies().size(),
                    veer::or_throw(replica.missiles(tick)).size(), client.hits());
        std::fflush(stdout);
        if (second % 5 == 0) client.fire();
    }
    std::printf("level over: %d hits\n", client.hits());
}

int run(int argc, char** argv) {
    LinkOptions link;
    ServerOptions options;
    CLI::App app("The shooter level over a network.");
    app.require_subcommand(1);
    app.option_defaults()->always_capture_default();
    CLI::App* server = app.add_subcommand("server", "Runs the level once.");
    CLI::App* client = app.add_subcommand("client", "Joins at any time, and reports each second.");
    for (CLI::App* end : {server, client}) {
        end->add_option("--host", link.host, "The server's IPv4 address.");
        end->add_option("--port", link.port, "The server's port. With 0, a server takes a free one.");
        end->add_option("--loss", link.loss, "The share of incoming datagrams to drop.")
            ->check(CLI::Range(0.0, 0.9));
        end->add_option("--seed", link.seed, "Of that loss.");
    }
    server->add_option("--clients", options.clients, "How many to wait for.")->check(CLI::Range(0, 16));
    server->add_option("--speed", options.speed, "Against real time.")->check(CLI::Range(0.01, 100.0));
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }
    if (server->parsed()) serve(link, options);
    if (client->parsed()) watch(link);
    return 0;
}

}  // namespace
}  // namespace shooter_net

int main(int argc, char** argv) {
    try {
        return shooter_net::run(argc, argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "shooter_net: %s\n", error.what());
        return dynamic_cast<const std::invalid_argument*>(&error) != nullptr ? 2 : 1;
    }
}
