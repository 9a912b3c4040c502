// The example's server and two clients, over real sockets on loopback. One thread serves all three in turn,
// so a slow machine makes the test slower and no different.

#include <chrono>
#include <list>

#include "game.hpp"
#include "net/views.hpp"
#include "veer/scene.hpp"

namespace veer::test {
namespace {

using shooter_net::Client;
using shooter_net::Link;
using shooter_net::Server;

class LossyGame : public testing::Test {
protected:
    static constexpr double loss = 0.1;

    /// A client, and how much of the game was checked on it.
    struct Watcher {
        explicit Watcher(const shooter_net::LinkOptions& options) : client(options) {}

        Client client;
        std::uint64_t checked_tick = 0;
        std::size_t straight_checked = 0;
        std::size_t homing_checked = 0;
        std::size_t homing_exact = 0;
    };

    void join() {
        watchers.emplace_back(shooter_net::LinkOptions{
            .port = server.link().port(), .loss = loss, .seed = 2 + watchers.size()});
    }

    void check(Watcher& watcher) {
        const Replica& replica = watcher.client.replica();
        if (std::exchange(watcher.checked_tick, replica.tick()) == replica.tick()) return;
        const Sky& sky = history.at(replica.tick());
        // How stale a homing missile is depends on the machine, so those are judged by their share below.
        ASSERT_TRUE(shows(replica, sky, 1e9));
        for (const ReplicaMissile& missile :
             or_throw(replica.missiles(static_cast<double>(replica.tick())))) {
            ++(missile.homes ? watcher.homing_checked : watcher.straight_checked);
            if (missile.homes && missile.position == sky.at(missile.id).position) ++watcher.homing_exact;
        }
    }

    /// Whether every client now has every reliable message.
    bool exchange(std::uint32_t milliseconds) {
        server.poll(milliseconds);
        bool all_have_all = true;
        for (Watcher& watcher : watchers) {
            watcher.client.poll(0);
            check(watcher);
            const Replica& replica = watcher.client.replica();
            all_have_all = all_have_all && replica.tick_rate() && replica.tick() >= server.last_change();
        }
        return all_have_all;
    }

    void catch_up() {
        while (!exchange(1) && !HasFatalFailure()) {
            ASSERT_LT(std::chrono::steady_clock::now(), deadline)
                << "stuck at tick " << server.world().tick();
        }
    }

    Scene scene = load_scene(find_builtin_scene("shooter")->text);
    Server server{std::move(scene.world.value()), {.port = 0, .loss = loss}};
    std::list<Watcher> watchers;
    std::vector<Sky> history = {Sky()};
    std::chrono::steady_clock::time_point deadline =
        std::chrono::steady_clock::now() + std::chrono::minutes(3);
};

TEST_F(LossyGame, AnEarlyAndALateClientHaveTheServersMissiles) {
    join();
    catch_up();
    int hits = 0;
    for (int tick = 1; tick <= *scene.seconds * 60 && !HasFatalFailure(); ++tick) {
        server.step();
        history.push_back(sky_of(server.world(), server.replicator()));
        hits += static_cast<int>(events_of<MissileHit>(server.world()).size());
        if (tick == 430) {
            ASSERT_GT(history.back().size(), 5U);
            join();
        }
        exchange(0);
        if (tick % 10 == 0) catch_up();
    }
    ASSERT_FALSE(HasFatalFailure());

    EXPECT_EQ(watchers.front().client.hits(), hits);
    EXPECT_LT(watchers.back().client.hits(), hits);
    for (const Watcher& watcher : watchers) {
        EXPECT_GT(watcher.straight_checked, 3000U);
        EXPECT_GT(watcher.homing_exact, watcher.homing_checked / 2);
        const Link& link = watcher.client.link();
        EXPECT_NEAR(
            static_cast<double>(link.datagrams_dropped()) / static_cast<double>(link.datagrams_seen()), loss,
            0.025);
    }
    EXPECT_GT(server.link().datagrams_dropped(), 30U);
}

TEST_F(LossyGame, AClientsRequestFiresItsShip) {
    join();
    catch_up();
    watchers.front().client.fire();
    // Only the players' weapons home this early in the level.
    const auto homes = [](const auto& missile) { return missile.second.homes; };
    while (std::none_of(history.back().begin(), history.back().end(), homes)) {
        ASSERT_LT(std::chrono::steady_clock::now(), deadline);
        ASSERT_LT(server.world().tick(), 400U);
        for (int round = 0; round < 10; ++round) {
            exchange(10);
        }
        server.step();
        history.push_back(sky_of(server.world(), server.replicator()));
    }
}

}  // namespace
}  // namespace veer::test
