// 100,000 bullets that curve, speed up and split, among walls, round a ship that grazes them and drops a bomb
// every ten seconds. The peer does the same to an array of structs.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "benchmarks.hpp"
#include "stepper.hpp"
#include "veer/components.hpp"
#include "veer/scene.hpp"
#include "veer/throwing.hpp"

namespace veer::bench {
namespace {

constexpr int ticks_to_fill = 420;
constexpr int ticks_timed = 600;
constexpr int bomb_tick = ticks_to_fill + 500;
constexpr float dt = 1.0F / 60;

constexpr float field_size = 4000;
constexpr int emitters_a_side = 6;
constexpr int seeds_a_ring = 17;
constexpr int ticks_between_rings = 6;
constexpr int walls_a_side = 4;
constexpr Vec2 wall_size{200, 20};
constexpr float bullet_radius = 2;
constexpr float ship_radius = 3;
constexpr float graze_radius = 24;
constexpr float bomb_radius = 1200;

constexpr const char* barrage_script = R"({
  "top": [{"repeat": "forever", "do": [
    {"repeat": 17, "do": {"fire": {"bullet": "seed", "direction": {"sequence": 21.3}}}}, {"wait": 0.1}]}],
  "seed": {"speed": 60, "missile": {"acceleration": 20, "angularVelocity": 0.4}, "do": [
    {"wait": 2}, {"repeat": 4, "do": {"fire": {"bullet": "shard", "direction": {"relative": "45 + 90 * $index"}}}},
    "vanish"]},
  "shard": {"speed": 40, "missile": {"acceleration": 30, "angularVelocity": -0.25}}})";

Vec2 lattice_point(int index, int side) {
    const float cell = field_size / static_cast<float>(side);
    const int row = index / side;
    return {(static_cast<float>(index % side) + 0.5F) * cell, (static_cast<float>(row) + 0.5F) * cell};
}

Vec2 ship_at(int tick) {
    const float angle = static_cast<float>(tick) * dt * 0.3F;
    return {field_size / 2 + 300 * std::cos(angle), field_size / 2 + 300 * std::sin(angle)};
}

struct Tally {
    std::vector<double> ticks;  ///< Seconds for each that is timed, without the bomb.
    double bomb = 0;
    double bullet_ticks = 0;
    double grazes = 0;
    double bombed = 0;
};

class WorldBarrage {
public:
    WorldBarrage() {
        const auto add = [&](Vec2 at, const auto&... components) {
            const Entity entity = or_throw(world_.create());
            (or_throw(world_.emplace(entity, components)), ...);
            or_throw(world_.set_position(entity, {at.x, at.y, 0}));
            return entity;
        };
        ship_ = add(
            {},
            Hitbox{.radius = ship_radius, .health = 1e9F, .team = Team::player, .graze_radius = graze_radius},
            PlayArea{{0, 0, 0}, {field_size, field_size, 0}});
        const BulletPattern pattern{
            .script = or_throw(bullet_script(or_throw(from_json(barrage_script)))),
            .missile = {
                .direction = {0, 1, 0}, .lifetime = 4, .radius = bullet_radius, .stops_at_solids = true}};
        for (int index = 0; index < emitters_a_side * emitters_a_side; ++index) {
            add(lattice_point(index, emitters_a_side), pattern);
        }
        for (int index = 0; index < walls_a_side * walls_a_side; ++index) {
            add(lattice_point(index, walls_a_side),
                MeshPrimitive{.width = wall_size.x, .height = wall_size.y}, Collider{});
        }
        others_ = world_.size();
    }

    std::size_t size() const { return world_.size() - others_; }
    World& world() { return world_; }

    /// Gives the number of grazes.
    std::ptrdiff_t step(int /*tick*/, Vec2 ship) {
        or_throw(world_.set_position(ship_, {ship.x, ship.y, 0}));
        or_throw(world_.step());
        return std::ranges::count_if(
            world_.events(), [](const Event& event) { return event_if<MissileGrazed>(event) != nullptr; });
    }

    void bomb(Vec2 center) {
        or_throw(world_.destroy_all(
            {.center = {center.x, center.y, 0}, .radius = bomb_radius, .component = "Missile"}));
    }

private:
    World world_ = or_throw(World::make({.space = Space::xy}));
    Entity ship_;
    std::size_t others_ = 0;
};

/// It tests each bullet where it stands, and not along its move. It has no ids, events or way back.
class PlainBarrage {
public:
    std::size_t size() const { return bullets_.size(); }

    std::ptrdiff_t step(int tick, Vec2 ship) {
        std::ptrdiff_t grazes = 0;
        for (std::size_t index = 0; index < bullets_.size();) {
            if (fly(bullets_[index], ship, grazes)) {
                ++index;
            } else {
                bullets_[index] = bullets_.back();
                bullets_.pop_back();
            }
        }
        for (int emitter = 0; tick % ticks_between_rings == 0 && emitter < emitters_a_side * emitters_a_side;
             ++emitter) {
            for (int index = 0; index < seeds_a_ring; ++index) {
                const int fired = tick / ticks_between_rings * seeds_a_ring + index;
                const double angle = fired * 21.3 * std::numbers::pi / 180;
                born_.push_back({lattice_point(emitter, emitters_a_side),
                                 {static_cast<float>(std::sin(angle)), static_cast<float>(std::cos(angle))},
                                 60,
                                 20,
                                 turn_of(0.4F),
                                 121,
                                 true});
            }
        }
        bullets_.insert(bullets_.end(), born_.begin(), born_.end());
        born_.clear();
        return grazes;
    }

    void bomb(Vec2 center) {
        std::erase_if(bullets_, [&](const Bullet& bullet) { return is_within(bullet, center, bomb_radius); });
    }

private:
    struct Bullet {
        Vec2 position;
        Vec2 heading;
        float speed = 0;
        float acceleration = 0;
        Vec2 turn;  ///< The cosine and sine of a tick's.
        int ticks_left = 0;
        bool splits = false;
        bool has_grazed = false;
    };

    static Vec2 turn_of(float angular_velocity) {
        return {std::cos(angular_velocity * dt), std::sin(angular_velocity * dt)};
    }
    static Vec2 turned(Vec2 way, Vec2 by) {
        return {way.x * by.x - way.y * by.y, way.x * by.y + way.y * by.x};
    }

    static bool is_within(const Bullet& bullet, Vec2 center, float radius) {
        const Vec2 offset = bullet.position - center;
        return offset.x * offset.x + offset.y * offset.y <=
               (radius + bullet_radius) * (radius + bullet_radius);
    }

    /// False once it is gone.
    bool fly(Bullet& bullet, Vec2 ship, std::ptrdiff_t& grazes) {
        if (--bullet.ticks_left == 0) {
            Vec2 way = turned(bullet.heading, {std::sqrt(0.5F), std::sqrt(0.5F)});
            for (int shard = 0; bullet.splits && shard < 4; ++shard, way = turned(way, {0, 1})) {
                born_.push_back({bullet.position, way, 40, 30, shard_turn_, 240});
            }
            return false;
        }
        bullet.heading = turned(bullet.heading, bullet.turn);
        bullet.speed += bullet.acceleration * dt;
        bullet.position = bullet.position + bullet.heading * (bullet.speed * dt);
        const Vec2 at = bullet.position;
        if (at.x < 0 || at.y < 0 || at.x >= field_size || at.y >= field_size) return false;

        constexpr float per_cell = walls_a_side / field_size;
        const Vec2 offset = at - walls_[static_cast<int>(at.y * per_cell) % walls_a_side * walls_a_side +
                                        static_cast<int>(at.x * per_cell) % walls_a_side];
        if (std::max(std::abs(offset.x) - wall_size.x / 2, std::abs(offset.y) - wall_size.y / 2) <
            bullet_radius)
            return false;
        if (!is_within(bullet, ship, graze_radius)) return true;
        grazes += std::exchange(bullet.has_grazed, true) ? 0 : 1;
        return !is_within(bullet, ship, ship_radius);
    }

    static std::vector<Vec2> wall_centers() {
        std::vector<Vec2> centers(std::size_t{walls_a_side} * walls_a_side);
        std::ranges::generate(centers,
                              [index = 0]() mutable { return lattice_point(index++, walls_a_side); });
        return centers;
    }

    std::vector<Bullet> bullets_;
    std::vector<Bullet> born_;
    std::vector<Vec2> walls_ = wall_centers();
    Vec2 shard_turn_ = turn_of(-0.25F);
};

template <class Barrage>
Tally play_barrage() {
    Barrage barrage;
    Tally tally;
    for (int tick = 0; tick < ticks_to_fill + ticks_timed; ++tick) {
        std::ptrdiff_t grazes = 0;
        const double seconds = processor_seconds([&] { grazes = barrage.step(tick, ship_at(tick)); });
        if (tick < ticks_to_fill) continue;
        tally.ticks.push_back(seconds);
        tally.grazes += static_cast<double>(grazes);
        const auto size = static_cast<double>(barrage.size());
        tally.bullet_ticks += size;
        if (tick != bomb_tick) continue;
        tally.bomb = processor_seconds([&] { barrage.bomb(ship_at(tick)); });
        tally.bombed = size - static_cast<double>(barrage.size());
    }
    return tally;
}

/// Keeps the least time of each tick in `best`, and gives the seconds for one bullet and step.
template <class Barrage>
double time_barrage(Tally& best) {
    Tally tally = play_barrage<Barrage>();
    double seconds = tally.bomb;
    for (std::size_t tick = 0; tick < tally.ticks.size(); ++tick) {
        seconds += tally.ticks[tick];
        if (!best.ticks.empty()) tally.ticks[tick] = std::min(tally.ticks[tick], best.ticks[tick]);
    }
    if (!best.ticks.empty()) tally.bomb = std::min(tally.bomb, best.bomb);
    best = tally;
    return seconds / tally.bullet_ticks;
}

}  // namespace

void barrage(const Settings& settings) {
    Tally plain;
    Tally own;
    compare("barrage", Ratio::cost,
            {{"a plain array", [&] { return time_barrage<PlainBarrage>(plain); }},
             {"Veer", [&] { return time_barrage<WorldBarrage>(own); }, 3}},
            settings.repeats.value_or(3));
    require(std::abs(own.bullet_ticks / ticks_timed / 100'000 - 1) < 0.05,
            "the barrage has " + with_decimals(own.bullet_ticks / ticks_timed, 0) + " bullets");
    require(std::abs(own.bullet_ticks / plain.bullet_ticks - 1) < 0.02 &&
                std::abs(own.bombed / plain.bombed - 1) < 0.02 &&
                std::abs(own.grazes / plain.grazes - 1) < 0.1,
            "the two barrages differ");

    std::ranges::sort(own.ticks);
    const double median = own.ticks[own.ticks.size() / 2];
    const auto row = [&](const std::string& name, double seconds) {
        return std::vector{name, with_decimals(seconds * 1e3, 2), with_decimals(seconds / median, 1)};
    };
    record_table({{grouped(static_cast<std::size_t>(own.bullet_ticks / ticks_timed)) + " bullets", "ms",
                   "Times the median"},
                  row("The median tick", median),
                  row("The 99th percentile", own.ticks[own.ticks.size() * 99 / 100]),
                  row("The worst tick", own.ticks.back()),
                  row("A bomb of " + grouped(static_cast<std::size_t>(own.bombed)), own.bomb)});
    compare_threads("barrage", [](const Executor& executor) {
        WorldBarrage game;
        game.world().set_executor(executor);
        for (int tick = 0; tick < ticks_to_fill; ++tick) {
            game.step(tick, ship_at(tick));
        }
        return game.world().hash();
    });
    record_amount("barrage: the 99th percentile", percentile(own.ticks, 99) / median, "medians", 2);
    record_amount("barrage: the bomb", own.bomb / median, "ticks", 1);
}

}  // namespace veer::bench
