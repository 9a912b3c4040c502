// Two peers in one process play the skirmish of game.hpp. Each hears the other's input 8 ticks late, predicts
// that there is none, and rolls back when there was. Both must end on the same hash and the same score.

#include <array>
#include <cinttypes>
#include <cstdio>
#include <deque>
#include <exception>

#include "game.hpp"

namespace {

using veer::or_throw;

constexpr std::uint64_t delay = 8;
constexpr std::uint64_t last_tick = 3600;

/// Stands in for a mouse: now and then the player rallies the squad to another point.
std::vector<veer::Command> read_input(std::uint32_t player, std::uint64_t tick) {
    const std::uint64_t period = player == 0 ? 43 : 59;
    if (tick % period != 0) return {};
    const veer::Vec3 point{static_cast<float>(tick % 7) - 3, 0, static_cast<float>(tick % 5) - 2};
    return {veer::Command::make("rally", {{"side", player}, {"point", point}})};
}

struct Packet {
    std::uint64_t tick = 0;
    std::vector<veer::Command> commands;
};

class Peer {
public:
    explicit Peer(std::uint32_t player) : player_(player) {}

    /// Plays one tick with the local input, and sends that to `other`.
    void play(Peer& other) {
        const Packet packet{world_.tick() + 1, read_input(player_, world_.tick() + 1)};
        or_throw(rollback_.set_commands(packet.tick, player_, packet.commands));
        other.in_flight_.push_back(packet);

        if (packet.tick > delay) receive_through(packet.tick - delay);
        or_throw(rollback_.step());
        keep_score();
    }

    /// Waits for the last packets.
    void finish() {
        receive_through(last_tick);
        or_throw(rollback_.resimulate());
        keep_score();
        std::printf("%-4s sees %d:%d after %d mispredictions and %d cancelled falls; hash %016" PRIx64 "\n",
                    skirmish::prefab_of(static_cast<int>(player_)), score_[0], score_[1], mispredictions_,
                    cancelled_falls_, world_.hash());
    }

    bool agrees_with(const Peer& other) const {
        return world_.hash() == other.world_.hash() && score_ == other.score_;
    }

private:
    void receive_through(std::uint64_t tick) {
        for (; !in_flight_.empty() && in_flight_.front().tick <= tick; in_flight_.pop_front()) {
            const Packet& packet = in_flight_.front();
            if (!packet.commands.empty()) ++mispredictions_;
            or_throw(rollback_.set_commands(packet.tick, 1 - player_, packet.commands));
        }
    }

    /// The score lives outside the world, so it counts a fall once and takes back one that never was.
    void keep_score() {
        for (const veer::RollbackEvent& report : rollback_.events()) {
            const auto* fell = veer::event_if<skirmish::FighterFell>(report.event);
            if (fell == nullptr) continue;
            int& score = score_[1 - fell->side];
            if (report.occurrence == veer::Occurrence::fresh) ++score;
            if (report.occurrence == veer::Occurrence::cancelled) {
                --score;
                ++cancelled_falls_;
            }
        }
    }

    std::uint32_t player_;
    veer::World world_ = skirmish::make_world();
    veer::Rollback rollback_ = or_throw(veer::Rollback::make(world_, delay));
    std::deque<Packet> in_flight_;
    std::array<int, 2> score_{};
    int mispredictions_ = 0;
    int cancelled_falls_ = 0;
};

}  // namespace

int main() try {
    Peer red(0);
    Peer blue(1);
    for (std::uint64_t tick = 1; tick <= last_tick; ++tick) {
        red.play(blue);
        blue.play(red);
    }
    red.finish();
    blue.finish();
    std::puts(red.agrees_with(blue) ? "The peers agree." : "The peers differ.");
    return red.agrees_with(blue) ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
