// Seeded levels of rooms, tiles, pillars and moving solids, with mixed sizes, speeds, tick rates and orders.
// VEER_LEVELS sets how many, and VEER_FIRST_LEVEL the first seed.

#include <cstdlib>
#include <random>

#include "orders/stage.hpp"

namespace veer::test {
namespace {

constexpr int level_side = 48;

class Level {
public:
    explicit Level(std::uint32_t seed) : random_(seed), stage_(draw_frame()) {
        stage_.wall({{0, 0}, {level_side, 0}, {level_side, level_side}, {0, level_side}, {0, -0.5F}});
        if (chance(2)) add_rooms();
        if (chance(2)) add_tiles();
        for (std::uint32_t count = below(8); count > 0; --count) {
            stage_.pillar(anywhere(), between(0.4F, 2.5F));
        }
        map_ = or_throw(route_map(stage_.world));
        for (std::uint32_t count = below(3); count > 0; --count) {
            add_cart();
        }
        for (std::uint32_t count = 2 + below(3); count > 0; --count) {
            add_group();
        }
    }

    void play() {
        constexpr double longest = 700;
        const auto has_ended = [&](const Stage::Unit& unit) {
            return stage_.is_at_rest(unit) && unit.arrivals + unit.refusals > 0;
        };
        while (stage_.now() < longest && !std::ranges::all_of(stage_.units, has_ended)) {
            stage_.play(0.5);
            for (const Stage::Unit& unit : stage_.units) {
                check(unit);
            }
        }
        stage_.expect_ended();
    }

    /// Of those that navigate to a place that they can reach: how many there are, and how many arrived.
    std::pair<int, int> deliveries() const {
        const auto arrived =
            std::ranges::count_if(navigators_, [](const Stage::Unit* unit) { return unit->arrivals > 0; });
        return {static_cast<int>(navigators_.size()), static_cast<int>(arrived)};
    }

private:
    std::uint32_t below(std::uint32_t count) { return static_cast<std::uint32_t>(random_() % count); }
    bool chance(std::uint32_t one_in) { return below(one_in) == 0; }
    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(below(1000)) / 1000;
    }
    Vec2 anywhere() { return {between(2, level_side - 2), between(2, level_side - 2)}; }

    Frame draw_frame() {
        constexpr double rates[] = {20, 30, 60, 120};
        return {.name = "",
                .space = chance(3) ? Space::xy : Space::xz,
                .tick_rate = rates[below(chance(3) ? 4 : 2)],
                .scale = chance(3) ? between(0.3F, 30) : 1,
                .offset = anywhere() * between(-9, 9)};
    }

    Vec2 flat(Vec2 place) const {
        const Vec3 point = stage_.at(place);
        return {point.x, stage_.frame.space == Space::xy ? point.y : point.z};
    }

    void add_rooms() {
        for (const float across : {between(14, 20), between(28, 34)}) {
            const float door = between(4, level_side - 10);
            const float width = between(1.2F, 6);
            const bool is_upright = chance(2);
            const auto point = [&](float along) {
                return is_upright ? Vec2{across, along} : Vec2{along, across};
            };
            stage_.wall({point(0), point(door)});
            stage_.wall({point(door + width), point(level_side)});
        }
    }

    void add_tiles() {
        std::vector<std::pair<Vec2, Vec2>> blobs(2 + below(8));
        for (auto& [from, to] : blobs) {
            from = anywhere();
            to = from + Vec2{between(-9, 9), between(-9, 9)};
        }
        const auto is_solid = [&](int column, int row) {
            const Vec2 cell{static_cast<float>(column) + 0.5F, static_cast<float>(row) + 0.5F};
            return std::ranges::any_of(blobs, [&](const auto& blob) {
                return Stage::gap(cell, blob.first) + Stage::gap(cell, blob.second) <
                       Stage::gap(blob.first, blob.second) + 0.6F;
            });
        };
        add(stage_.world, "", {}, stage_.tiles<TileMap>(draw_map(level_side, level_side, is_solid)));
    }

    bool claim(Vec2 place, float radius) {
        const auto is_near = [&](const auto& other) {
            return Stage::gap(place, other.first) < radius + other.second + 0.05F;
        };
        const bool is_inside = std::min(place.x, place.y) > 0 && std::max(place.x, place.y) < level_side;
        if (!is_inside || std::ranges::any_of(taken_, is_near) ||
            !or_throw(map_.is_free(flat(place), radius * stage_.frame.scale)))
            return false;
        taken_.emplace_back(place, radius);
        return true;
    }

    void add_cart() {
        const Vec2 place = anywhere();
        const float radius = between(0.8F, 1.8F);
        if (claim(place, radius)) {
            const Entity cart = stage_.pillar(place, radius);
            or_throw(stage_.world.emplace(cart, stage_.agent(between(0.5F, 2), radius)));
            carts_.push_back(cart);
            or_throw(stage_.world.emplace(cart, Navigate{stage_.at(anywhere())}));
        }
    }

    void give_order(const Stage::Unit& unit, std::uint32_t kind, Vec2 via, Vec2 goal, Entity field) {
        World& world = stage_.world;
        const float scale = stage_.frame.scale;
        const FollowPath path{.points = {stage_.at(unit.anchor), stage_.at(via), stage_.at(goal)},
                              .radius = scale,
                              .slow_radius = scale,
                              .stop_radius = scale / 100};
        if (kind == 0) or_throw(world.emplace(unit.entity, stage_.arrive(stage_.at(goal))));
        if (kind == 1) or_throw(world.emplace(unit.entity, path));
        if (kind == 2) or_throw(world.emplace(unit.entity, FollowFlowField{field}));
        if (kind >= 3) or_throw(world.emplace(unit.entity, Navigate{stage_.at(goal)}));
        if (kind >= 2 && or_throw(map_.is_reachable(flat(unit.anchor), flat(goal), unit.radius * scale)))
            navigators_.push_back(&unit);
    }

    void add_group() {
        const Vec2 center = anywhere();
        const Vec2 via = anywhere();
        const Vec2 goal = anywhere();
        const std::uint32_t kind = below(5);
        const Entity field = add(stage_.world, "", {}, FlowField{.goals = {stage_.at(goal)}});
        const bool is_crowd = !chance(6);
        const bool is_mixed = chance(3);
        float radius = between(0.3F, 0.9F);
        Agent limits = stage_.agent(between(1.5F, 5), radius);
        if (chance(5)) limits.max_turn_rate = between(2, 6);
        for (std::uint32_t count = 1 + below(16); count > 0; --count) {
            if (is_mixed) radius = between(0.3F, 1.2F);
            limits.radius = radius * stage_.frame.scale;
            const Vec2 place = center + Vec2{between(-5, 5), between(-5, 5)};
            if (!claim(place, radius)) continue;
            const Stage::Unit& unit = stage_.unit(place, limits);
            if (is_crowd) or_throw(stage_.world.emplace(unit.entity, stage_.crowd()));
            give_order(unit, kind, via, goal, field);
        }
    }

    void check(const Stage::Unit& unit) {
        World& world = stage_.world;
        const float radius = unit.radius * stage_.frame.scale;
        for (const Vec2 way : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
            const auto hit = or_throw(world.cast(
                {world.positions()[unit.entity.index], stage_.direction(way), radius / 200, 0.99F * radius}));
            EXPECT_TRUE(!hit || std::ranges::count(carts_, hit->collider) > 0)
                << world.id(unit.entity) << " is in a solid after " << stage_.now() << " s";
        }
        const float speed = or_throw(length(world.velocities()[unit.entity.index]));
        EXPECT_LE(speed, world.get<Agent>(unit.entity).value_or(Agent{}).max_speed * 1.001F);
    }

    std::mt19937 random_;
    Stage stage_;
    RouteMap map_;
    std::vector<Entity> carts_;
    std::vector<std::pair<Vec2, float>> taken_;
    std::vector<const Stage::Unit*> navigators_;
};

std::uint32_t setting(const char* name, std::uint32_t otherwise) {
    const char* text = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): on one thread
    return text == nullptr ? otherwise : static_cast<std::uint32_t>(std::strtoul(text, nullptr, 10));
}

TEST(Levels, EveryoneKeepsClearAndEndsAtRestWithAnEvent) {
    const std::uint32_t first = setting("VEER_FIRST_LEVEL", 1);
    int sent = 0;
    int arrived = 0;
    for (std::uint32_t seed = first; seed < first + setting("VEER_LEVELS", 36); ++seed) {
        SCOPED_TRACE("level " + std::to_string(seed));
        Level level(seed);
        level.play();
        sent += level.deliveries().first;
        arrived += level.deliveries().second;
    }
    // The others are shut in by parked carts and units, or rest behind their group with no sight of its goal.
    std::printf("%d of %d units with a way to their target arrived.\n", arrived, sent);
    EXPECT_GE(arrived, sent * 9 / 10);
}

}  // namespace
}  // namespace veer::test
