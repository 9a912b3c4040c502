// The steering functions in a loop with `integrate`, at several rates, mirrored, moved and rescaled.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "features/basic/wander.hpp"
#include "motion/seek.hpp"
#include "support/vectors.hpp"
#include "veer/random.hpp"
#include "veer/steering.hpp"

namespace veer::test {
namespace {

/// SlotMask a scenario in the world. Tests state their points and read their results in local units.
struct Stage {
    int rate = 60;
    float mirror = 1;
    float size = 1;
    Vec3 origin;

    float dt() const { return 1 / static_cast<float>(rate); }
    Vec3 vector(Vec3 local) const { return Vec3{local.x * mirror, local.y, local.z} * size; }
    Vec3 point(Vec3 local) const { return origin + vector(local); }
    Vec3 local(Vec3 world) const { return vector(world - origin) * (1 / (size * size)); }
    ArriveOptions arrive_options() const { return {.slow_radius = 2 * size, .stop_radius = 0.01 * size}; }

    Agent3 agent(Vec3 position = {}, Vec3 velocity = {}, float max_acceleration = 20) const {
        return {point(position), vector(velocity), 5 * size, max_acceleration * size};
    }
};

const Stage stages[] = {
    {30}, {60}, {240}, {30, -1, 100, {-5000, 0, 300}}, {60, -1, 0.01F}, {240, 1, 1, {1000, 20, -1000}}};

class Staged : public testing::TestWithParam<Stage> {};
INSTANTIATE_TEST_SUITE_P(Steering, Staged, testing::ValuesIn(stages));

/// A path in local units, and the agent at its end.
struct Journey {
    std::vector<Vec3> path;
    Agent3 agent;

    float most(float Vec3::* axis, float sign = 1) const {
        float extreme = -INFINITY;
        for (const Vec3& point : path) {
            extreme = std::max(extreme, sign * point.*axis);
        }
        return extreme;
    }
};

/// Steps for `seconds`, or until the agent rests.
Journey travel(const Stage& stage, Agent3 agent, int seconds, FunctionRef<Vec3(const Agent3&)> acceleration) {
    std::vector<Vec3> path;
    for (int tick = 0; tick < seconds * stage.rate; ++tick) {
        agent = *integrate(agent, acceleration(agent), stage.dt());
        path.push_back(stage.local(agent.position));
        if (agent.velocity == Vec3{} && acceleration(agent) == Vec3{}) break;
    }
    return {path, agent};
}

Journey arrive_at(const Stage& stage, const Agent3& start, Vec3 target, int seconds,
                  const ArriveOptions& options) {
    return travel(stage, start, seconds, [&](const Agent3& agent) {
        return arrive(agent, stage.point(target), options)->acceleration;
    });
}

void expect_rest_at(const Journey& journey, Vec3 target) {
    EXPECT_TRUE(is_near(journey.path.back(), target, 0.01));
    EXPECT_EQ(norm(journey.agent.velocity), 0);
}

TEST_P(Staged, ArriveRestsWithoutOvershootOrTurningRound) {
    const Stage& stage = GetParam();
    for (const float max_acceleration : {0.5F, 2.0F, 20.0F, 1000.0F}) {
        for (const float response_time : {stage.dt(), 0.1F, 0.5F}) {
            SCOPED_TRACE(testing::Message() << max_acceleration << " " << response_time);
            Agent3 start = stage.agent({}, {}, max_acceleration);
            start.response_time = response_time;
            const Journey journey = arrive_at(stage, start, {10, 0, 0}, 30, stage.arrive_options());
            expect_rest_at(journey, {10, 0, 0});
            EXPECT_LE(journey.most(&Vec3::x), 10.001);
            EXPECT_EQ(journey.most(&Vec3::x), journey.path.back().x);
        }
    }
}

TEST_P(Staged, ArriveDoesNotOrbit) {
    const Stage& stage = GetParam();
    expect_rest_at(arrive_at(stage, stage.agent({0, 1, 0}, {5, 0, 0}, 2), {}, 20, stage.arrive_options()),
                   {});
}

TEST_P(Staged, ArriveDoesNotCrawlInAWideSlowRadius) {
    const Stage& stage = GetParam();
    const ArriveOptions wide{.slow_radius = 100 * stage.size, .stop_radius = 0.01 * stage.size};
    expect_rest_at(arrive_at(stage, stage.agent(), {10, 0, 0}, 16, wide), {10, 0, 0});
}

TEST(Arrive, DependsLittleOnTheRate) {
    for (const float max_acceleration : {0.5F, 20.0F}) {
        const Agent3 start{.max_acceleration = max_acceleration};
        const float coarse = arrive_at({30}, start, {10, 0, 0}, 2, {}).path.back().x;
        const float fine = arrive_at({240}, start, {10, 0, 0}, 2, {}).path.back().x;
        EXPECT_NEAR(coarse, fine, 0.02 * fine);
    }
}

TEST(Arrive, EndsWhereFloatsAreCoarseAndWithNoStopRadius) {
    for (const int rate : {30, 240}) {
        for (const float far : {0.0F, 10000.0F, 60000.0F}) {
            const Stage stage{.rate = rate, .origin = {far, 0, 0}};
            const Journey journey = arrive_at(stage, stage.agent(), {10, 0, 0}, 10, {.stop_radius = 0});
            EXPECT_EQ(norm(journey.agent.velocity), 0) << rate << " " << far;
            EXPECT_TRUE(detail::can_rest_at(journey.agent, stage.point({10, 0, 0}), 0, stage.dt()));
            EXPECT_NEAR(journey.path.back().x, 10, 1e-6 * (far + 10));
        }
    }
}

TEST(Arrive, MayRestOnlyAtTheTargetAndSlowly) {
    EXPECT_TRUE(detail::can_rest_at(Agent2{.velocity = {1.9F, 0}}, {0.5F, 0}, 1, 0.1F));
    EXPECT_FALSE(detail::can_rest_at(Agent2{.velocity = {2.1F, 0}}, {0.5F, 0}, 1, 0.1F));
    EXPECT_FALSE(detail::can_rest_at(Agent2{}, {1.5F, 0}, 1, 0.1F));
}

TEST_P(Staged, PursuitMeetsACrossingTarget) {
    const Stage& stage = GetParam();
    Agent3 prey = stage.agent({40, 0, 0}, {0, 3, 0});
    const Journey journey = travel(stage, stage.agent({}, {4, 3, 0}), 10, [&](const Agent3& agent) {
        const Vec3 acceleration = pursuit(agent, prey)->acceleration;
        prey = *integrate(prey, {}, stage.dt());
        return acceleration;
    });
    EXPECT_TRUE(is_near(journey.path.back(), {40, 30, 0}, 0.1));
}

struct Rock {
    Vec3 center;
    float radius;
};

std::optional<ObstacleHit<Vec3>> cast_at(const Rock& rock, const ObstacleCast<Vec3>& cast) {
    const Vec3d offset = widened(cast.origin - rock.center);
    const double reach = rock.radius + cast.radius;
    const double closest = -detail::dot(offset, widened(cast.direction));
    const double half_chord_squared = closest * closest - detail::dot(offset, offset) + reach * reach;
    if (closest < 0 || half_chord_squared < 0) return std::nullopt;
    const auto travelled = static_cast<float>(std::max(closest - std::sqrt(half_chord_squared), 0.0));
    if (travelled > cast.max_distance) return std::nullopt;
    return ObstacleHit<Vec3>{travelled, cast.origin - rock.center + cast.direction * travelled};
}

/// Whether avoidance spends the acceleration first and `arrive` gets the rest, or replaces `arrive`.
enum class Blend { prioritized, replacing };

Journey go_past(const Stage& stage, const Rock& rock, Vec3 target, Blend blend, int side = 1) {
    const Rock placed{stage.point(rock.center), rock.radius * stage.size};
    const auto query = [&](const ObstacleCast<Vec3>& cast) { return cast_at(placed, cast); };
    return travel(stage, stage.agent(), 25, [&](const Agent3& agent) {
        const Steering3 wish = *arrive(agent, stage.point(target), stage.arrive_options());
        const double look_ahead =
            std::min<double>(5 * stage.size, norm(stage.point(target) - agent.position));
        const auto dodge =
            *avoid_obstacles(agent, wish.desired_velocity, query, {look_ahead, 0.5 * stage.size, side});
        if (blend == Blend::replacing) return dodge.deflected ? dodge.acceleration : wish.acceleration;
        return *combine_prioritized<Vec3>({{dodge.acceleration}, {wish.acceleration}},
                                          agent.max_acceleration);
    });
}

double clearance(const Journey& journey, const Rock& rock) {
    double least = INFINITY;
    for (const Vec3& point : journey.path) {
        least = std::min(least, norm(point - rock.center) - rock.radius - 0.5);
    }
    return least;
}

TEST_P(Staged, AvoidanceGoesRoundARockToEitherSide) {
    for (const Blend blend : {Blend::prioritized, Blend::replacing}) {
        const Rock rock{{20, 0, 0}, 10};
        const Journey one = go_past(GetParam(), rock, {40, 0, 0}, blend, 1);
        const Journey other = go_past(GetParam(), rock, {40, 0, 0}, blend, -1);
        expect_rest_at(one, {40, 0, 0});
        expect_rest_at(other, {40, 0, 0});
        const float side = GetParam().mirror;
        EXPECT_GT(one.most(&Vec3::z, side), 10);
        EXPECT_NEAR(one.most(&Vec3::z, side), other.most(&Vec3::z, -side), 0.01);
        EXPECT_GT(clearance(one, rock), 0);
    }
}

TEST_P(Staged, AvoidanceClearsRocksOfAnySizeAndReachesATargetJustBehind) {
    for (const Blend blend : {Blend::prioritized, Blend::replacing}) {
        for (const Rock rock : {Rock{{8, 0, 0}, 0.3F}, Rock{{8, 0.5F, -1}, 2}, Rock{{11, 0, 0}, 10}}) {
            SCOPED_TRACE(testing::Message() << static_cast<int>(blend) << " " << rock.radius);
            const Vec3 target{rock.center.x + rock.radius + 1, 0, 0};
            const Journey journey = go_past(GetParam(), rock, target, blend);
            expect_rest_at(journey, target);
            EXPECT_GT(clearance(journey, rock), 0);
        }
    }
}

TEST_P(Staged, AvoidanceIgnoresWhatIsBehindTheTargetOrOverhead) {
    const Stage& stage = GetParam();
    const Journey direct = arrive_at(stage, stage.agent(), {10, 0, 0}, 25, stage.arrive_options());
    for (const Rock rock : {Rock{{12, 0, 0}, 1}, Rock{{5, 50, 0}, 1}}) {
        EXPECT_TRUE(go_past(stage, rock, {10, 0, 0}, Blend::prioritized).path == direct.path);
    }
}

template <Vector V>
std::vector<BasicAgent<V>> separate_pile(int count, int rate) {
    std::vector<BasicAgent<V>> pile(count);
    for (int index = 0; index < count; ++index) {
        pile[index].id = index;
    }
    for (int tick = 0; tick < rate; ++tick) {
        const std::vector<BasicAgent<V>> before = pile;
        for (BasicAgent<V>& agent : pile) {
            const V push = separation(agent, before, {.radius = 2})->acceleration;
            agent = *integrate(agent, push, 1 / static_cast<ScalarOf<V>>(rate));
        }
    }
    return pile;
}

template <Vector V>
void expect_piles_to_spread(int rate) {
    const auto pair = separate_pile<V>(2, rate);
    EXPECT_GT(norm(pair[0].velocity), 1);
    EXPECT_EQ(pair[0].velocity, -pair[1].velocity);

    const auto pile = separate_pile<V>(50, rate);
    for (int axis = 0; axis < V::dimensions; ++axis) {
        const auto along = [&](const BasicAgent<V>& agent) {
            return detail::component(agent.position, axis);
        };
        EXPECT_LT(along(std::ranges::min(pile, {}, along)), -2);
        EXPECT_GT(along(std::ranges::max(pile, {}, along)), 2);
    }
}

TEST(Separation, SpreadsAPileAlongEveryAxis) {
    for (const int rate : {30, 240}) {
        expect_piles_to_spread<Vec2d>(rate);
        expect_piles_to_spread<Vec3>(rate);
    }
}

/// Root mean squares over many wanderers, 5 seconds after they flew level along +x.
struct WanderSpread {
    double heading = 0;
    double height = 0;
};

template <Vector V>
WanderSpread spread_of_wanderers(int rate) {
    constexpr int count = 200;
    const float dt = 1 / static_cast<float>(rate);
    const WanderOptions options{.max_angle_change = detail::angle_change_per_step(0.15F, dt)};
    Random random(rate);
    WanderSpread squares;
    for (int index = 0; index < count; ++index) {
        BasicAgent<V> agent{.velocity = {5, 0}};
        BasicWanderState<V> state;
        for (int tick = 0; tick < 5 * rate; ++tick) {
            const WanderSteering<V> roam = *wander(agent, state, random, options);
            state = roam.state;
            agent = *integrate(agent, roam.acceleration, dt);
        }
        squares.heading += std::pow(std::acos(agent.velocity.x / norm(agent.velocity)), 2);
        squares.height += std::pow(agent.position.y, 2);
    }
    return {std::sqrt(squares.heading / count), std::sqrt(squares.height / count)};
}

template <Vector V>
void expect_the_same_spread_at_every_rate() {
    const WanderSpread usual = spread_of_wanderers<V>(60);
    EXPECT_GT(usual.height, 3);
    // Headings that had forgotten the start would give about 1.75 at any rate.
    EXPECT_LT(usual.heading, 1.55);
    for (const int rate : {15, 240}) {
        EXPECT_NEAR(spread_of_wanderers<V>(rate).heading, usual.heading, 0.125 * usual.heading) << rate;
    }
}

TEST(Wander, SpreadsAlikeAtEveryRateAndChangesDepth) {
    expect_the_same_spread_at_every_rate<Vec2>();
    expect_the_same_spread_at_every_rate<Vec3>();
}

}  // namespace
}  // namespace veer::test
