// Two peers in one process play the ball game. Each hears the other's input 8 ticks late, predicts that
// it has not changed, and rolls back when it has. Both must end on the same hash and the same score.

#include <array>
#include <cinttypes>
#include <cstdio>
#include <deque>
#include <exception>
#include <veer/throwing.hpp>
#include <veer/veer.hpp>

namespace {

using veer::or_throw;

constexpr std::uint64_t delay = 8;
constexpr std::uint64_t last_tick = 3600;
constexpr std::array<const char*, 2> strikers = {"Red", "Blue"};
constexpr std::array<const char*, 2> goals = {"East", "West"};

veer::World make_pitch() {
    veer::World world;
    const veer::Entity ball = or_throw(world.create("Ball"));
    or_throw(world.emplace<veer::Ball>(ball));
    or_throw(world.emplace<veer::Boundary>(ball, {.radius = 9}));
    for (const std::size_t player : {0, 1}) {
        const float side = player == 0 ? 1 : -1;
        const veer::Entity goal = or_throw(world.create(goals[player]));
        or_throw(world.emplace<veer::MeshPrimitive>(
            goal, {.position = veer::Vec3{8 * side, 0, 0}, .width = 2, .depth = 6}));
        or_throw(world.emplace<veer::Goal>(goal));

        const veer::Entity striker = or_throw(world.create(strikers[player]));
        or_throw(world.set_position(striker, {-4 * side, 0, 1}));
        or_throw(world.emplace<veer::AIGoalSeek>(striker, {.target_goals = {{goals[player]}}}));
    }
    return world;
}

/// Stands in for a gamepad: now and then the player asks for another speed.
std::vector<veer::Command> read_input(std::uint32_t player, std::uint64_t tick) {
    const std::uint64_t period = player == 0 ? 13 : 17;
    if (tick % period != 0) return {};
    return {veer::Command::set(strikers[player], "AIGoalSeek", "speed", 1 + tick * tick % 11)};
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
        std::printf("%-4s sees %d:%d after %d mispredictions and %d cancelled goals; hash %016" PRIx64 "\n",
                    strikers[player_], score_[0], score_[1], mispredictions_, cancelled_goals_,
                    world_.hash());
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

    /// The score lives outside the world, so it counts a goal once and takes back one that never was.
    void keep_score() {
        for (const veer::RollbackEvent& report : rollback_.events()) {
            const auto* scored = std::get_if<veer::GoalScored>(&report.event);
            if (scored == nullptr) continue;
            int& score = score_[scored->goal.id == goals[0] ? 0 : 1];
            if (report.occurrence == veer::Occurrence::fresh) ++score;
            if (report.occurrence == veer::Occurrence::cancelled) {
                --score;
                ++cancelled_goals_;
            }
        }
    }

    std::uint32_t player_;
    veer::World world_ = make_pitch();
    veer::Rollback rollback_ = or_throw(veer::Rollback::make(world_, delay));
    std::deque<Packet> in_flight_;
    std::array<int, 2> score_{};
    int mispredictions_ = 0;
    int cancelled_goals_ = 0;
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
