// Two peers in one process play the game of game.hpp, on a generated map or on the Moving AI `.map` file that
// is given. Only commands pass between them. Red hears Blue 4 ticks late, and rolls back to apply what it
// missed. Both must end on the same hash, and every unit that lives must have arrived or said why not.

#include <cinttypes>
#include <cstdio>
#include <deque>
#include <exception>

#include "game.hpp"
#include "player.hpp"

namespace {

using rts::Outcome;
using veer::or_throw;

constexpr std::uint64_t delay = 4;
/// After the last input, the time in which every order must end.
constexpr std::uint64_t patience = std::uint64_t{600} * rts::tick_rate;

struct Packet {
    std::uint64_t tick = 0;
    std::vector<veer::Command> commands;
};

class Peer {
public:
    Peer(int side, const rts::Battlefield& battlefield)
        : side_(side), player_(side, battlefield), world_(rts::make_world(battlefield)) {}

    /// Takes the local input for the next tick, and sends it to `other`.
    void send_input(Peer& other) {
        const Packet packet{world_.tick() + 1, player_.input(world_)};
        or_throw(rollback_.set_commands(packet.tick, side_, packet.commands));
        other.in_flight_.push_back(packet);
    }

    /// Plays one tick, with those of the other's packets that are `lag` ticks old.
    void step(std::uint64_t lag) {
        for (; !in_flight_.empty() && in_flight_.front().tick + lag <= world_.tick() + 1;
             in_flight_.pop_front()) {
            or_throw(rollback_.set_commands(in_flight_.front().tick, 1 - side_, in_flight_.front().commands));
        }
        or_throw(rollback_.step());
    }

    int count(Outcome outcome) {
        int units = 0;
        or_throw(world_.each<const rts::Unit>([&](veer::Entity /*entity*/, const rts::Unit& unit) {
            if (unit.outcome == outcome) ++units;
        }));
        return units;
    }

    void report(const char* name) {
        std::printf(
            "%-4s after %" PRIu64
            " s: %d arrived, %d lost their target, %d found no way, %d under way; hash %016" PRIx64 "\n",
            name, world_.tick() / rts::tick_rate, count(Outcome::arrived), count(Outcome::target_gone),
            count(Outcome::unreachable), count(Outcome::under_way), world_.hash());
    }

    const veer::World& world() const { return world_; }

private:
    int side_;
    rts::Player player_;
    veer::World world_;
    veer::Rollback rollback_ = or_throw(veer::Rollback::make(world_, delay));
    std::deque<Packet> in_flight_;
};

}  // namespace

int main(int argc, char** argv) try {
    const rts::Battlefield battlefield =
        argc > 1 ? rts::load_battlefield(argv[1]) : rts::generate_battlefield();
    Peer red(0, battlefield);
    Peer blue(1, battlefield);
    for (std::uint64_t tick = 1; tick <= rts::last_input + patience; ++tick) {
        red.send_input(blue);
        blue.send_input(red);
        red.step(delay);
        blue.step(0);
        if (tick >= rts::last_input + delay && red.count(Outcome::under_way) == 0) break;
    }
    red.report("Red");
    blue.report("Blue");

    const bool agree = red.world().hash() == blue.world().hash();
    const bool have_ended = red.count(Outcome::under_way) + red.count(Outcome::no_order) == 0;
    std::puts(agree ? "The peers agree." : "The peers differ.");
    std::puts(have_ended ? "Every order has ended." : "Some orders never ended.");
    return agree && have_ended ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
