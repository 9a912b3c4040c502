#include "veer/crowd.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <vector>

#include "support/result.hpp"
#include "support/sampler.hpp"
#include "support/vectors.hpp"
#include "veer/thread_pool.hpp"

namespace veer::test {
namespace {

using Agents = std::vector<CrowdAgent>;
constexpr float step = 0.1F;
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

Vec2 point_in(Sampler& sampler, float reach) {
    return {sampler.between(-reach, reach), sampler.between(-reach, reach)};
}

CrowdAgent walker(Vec2 position, Vec2 goal, std::uint64_t id) {
    return {.position = position, .goal = goal, .kind = {.max_speed = 1.5F}, .id = id};
}

template <class V>
void aim(std::vector<BasicCrowdAgent<V>>& agents) {
    for (auto& agent : agents) {
        if (agent.goal) agent.preferred_velocity = *agent.goal - agent.position;
    }
}

/// One step through the batch call.
Result<BatchReport> advance(Agents& agents, const CrowdWalls* walls = nullptr,
                            const BatchOptions& options = {}) {
    aim(agents);
    std::vector<CrowdKind> kinds;
    std::vector<std::uint32_t> kind_indices;
    std::vector<Vec2> goals;
    std::vector<std::uint8_t> has_goal;
    for (const CrowdAgent& agent : agents) {
        kind_indices.push_back(static_cast<std::uint32_t>(kinds.size()));
        kinds.push_back(agent.kind);
        goals.push_back(agent.goal.value_or(Vec2{not_a_number, 0}));
        has_goal.push_back(agent.goal ? 1 : 0);
    }
    const CrowdInput input{.positions = vectors(agents, &CrowdAgent::position),
                           .velocities = vectors(agents, &CrowdAgent::velocity),
                           .preferred_velocities = vectors(agents, &CrowdAgent::preferred_velocity),
                           .goals = vectors(goals),
                           .goal_flags = strided(has_goal),
                           .kinds = kinds,
                           .kind_indices = strided(kind_indices),
                           .ids = strided(agents, &CrowdAgent::id),
                           .walls = walls,
                           .time_step = step};
    const CrowdOutput output{vectors(agents, &CrowdAgent::velocity), strided(agents, &CrowdAgent::memory)};
    const Result<BatchReport> report = Crowd().avoid(input, output, options);
    for (CrowdAgent& agent : agents) {
        agent.position = agent.position + agent.velocity * step;
    }
    return report;
}

template <class V>
void advance_singly(std::vector<BasicCrowdAgent<V>>& agents,
                    Like<std::span<const BasicWallSegment<V>>> walls = {}) {
    aim(agents);
    const auto before = agents;
    for (auto& agent : agents) {
        const CrowdSteering<V> steering = *avoid_crowd(agent, before, step, walls);
        agent.velocity = steering.velocity;
        agent.memory = steering.memory;
        agent.position = agent.position + agent.velocity * step;
    }
}

testing::AssertionResult same_bits(const Agents& a, const Agents& b) {
    using Bits = std::array<std::uint32_t, sizeof(CrowdMemory) / 4>;
    for (std::size_t i = 0; i < a.size(); ++i) {
        if (std::bit_cast<std::uint64_t>(a[i].velocity) != std::bit_cast<std::uint64_t>(b[i].velocity) ||
            std::bit_cast<Bits>(a[i].memory) != std::bit_cast<Bits>(b[i].memory)) {
            return testing::AssertionFailure() << "agent " << i << " differs";
        }
    }
    return testing::AssertionSuccess();
}

/// As a share of the two radii.
template <class V>
double worst_overlap(const std::vector<BasicCrowdAgent<V>>& agents) {
    double worst = 0;
    for (std::size_t i = 0; i < agents.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const double span = agents[i].kind.radius + agents[j].kind.radius;
            worst = std::max(worst, 1 - detail::distance(agents[i].position, agents[j].position) / span);
        }
    }
    return worst;
}

/// Every parameter varies, and some agents are idle, immovable, huge or bound for one point.
Agents motley(std::size_t count, float reach, std::uint64_t seed) {
    Sampler sampler(seed);
    Agents agents;
    for (std::uint32_t i = 0; i < count; ++i) {
        CrowdAgent agent =
            walker(point_in(sampler, reach), i % 3 == 0 ? Vec2{} : point_in(sampler, reach), 7 * i + 1);
        agent.kind = {.radius = i % 53 == 5 ? 4 : sampler.between(0, 0.6F),
                      .max_speed = sampler.between(0, 4),
                      .max_acceleration = sampler.between(1, 30),
                      .response_time = sampler.between(0, 0.3F),
                      .neighbor_distance = sampler.between(0, 8),
                      .time_horizon = sampler.between(0.01F, 4),
                      .right_of_way = sampler.between(0, 1),
                      .max_neighbors = i % 29 == 0 ? 64 : i % 11,
                      .layer = 1U << i % 3,
                      .mask = i % 5 == 0 ? 2 : ~0U,
                      .immovable = i % 17 == 0};
        if (i % 7 == 0) agent.goal.reset();
        agents.push_back(agent);
    }
    return agents;
}

/// Rows of `columns`, all of which walk to the mirror image of their place.
Agents formation(std::uint32_t count, std::uint32_t columns, float spacing) {
    Agents agents;
    for (std::uint32_t i = 0; i < count; ++i) {
        const std::uint32_t row = i / columns;
        const Vec2 place = Vec2{static_cast<float>(i % columns), static_cast<float>(row)} * spacing;
        agents.push_back(walker(place, -place, i));
    }
    return agents;
}

void expect_same_as_function(const Agents& start, int steps, std::span<const WallSegment> segments = {}) {
    std::vector<std::array<Vec2, 2>> ends(segments.size());
    std::vector<Outline> outlines;
    for (std::size_t i = 0; i < segments.size(); ++i) {
        ends[i] = {segments[i].from, segments[i].to};
        outlines.push_back({ends[i]});
    }
    const CrowdWalls walls = *CrowdWalls::make(outlines);
    Agents expected = start;
    for (int i = 0; i < steps; ++i) {
        advance_singly(expected, segments);
    }
    for (const Simd simd : {Simd::scalar, Simd::sse4, Simd::avx2, Simd::neon, Simd::wasm}) {
        if (!simd_available(simd)) continue;
        Agents agents = start;
        for (int i = 0; i < steps; ++i) {
            ASSERT_TRUE(succeeds(advance(agents, &walls, {.simd = simd})));
        }
        EXPECT_TRUE(same_bits(agents, expected)) << simd_name(simd);
    }
}

TEST(Crowd, GivesTheBitsOfTheFunctionOnEveryTarget) {
    Sampler sampler(9);
    std::vector<WallSegment> walls(20);
    for (WallSegment& wall : walls) {
        wall = {point_in(sampler, 15), point_in(sampler, 15)};
    }
    expect_same_as_function(motley(150, 12, 1), 30, walls);
    expect_same_as_function(motley(200, 100, 2), 5);
    expect_same_as_function(motley(7, 2, 3), 30);
}

TEST(Crowd, BreaksTiesAsTheFunctionDoes) {
    expect_same_as_function(formation(300, 20, 1.25F), 3);
    expect_same_as_function(formation(100, 1, 1), 3);
    expect_same_as_function(formation(400, 20, 0), 3);
    expect_same_as_function(motley(500, 1, 4), 2);
}

TEST(Crowd, FindsTheNeighborsOfTheFunctionInAPile) {
    expect_same_as_function(formation(600, 25, 0.003F), 2);
    expect_same_as_function(motley(600, 0, 5), 2);
}

// The kernel leaves out work, and fields unread, among agents that are alike and bound for different goals.
TEST(Crowd, NoticesOneOddAgentAmongPassersby) {
    Sampler sampler(11);
    Agents passersby = formation(64, 8, 1.3F);
    for (CrowdAgent& agent : passersby) {
        agent.position = agent.position + point_in(sampler, 0.1F);
        agent.goal = Vec2{10 * static_cast<float>(agent.id) - 315, sampler.between(-300, 300)};
    }
    using Oddity = void (*)(CrowdAgent& odd, const CrowdAgent& beside);
    const Oddity oddities[] = {
        [](CrowdAgent&, const CrowdAgent&) {},
        [](CrowdAgent& odd, const CrowdAgent& beside) { odd.goal = beside.goal; },
        [](CrowdAgent& odd, const CrowdAgent& beside) { odd.goal->x = beside.goal->x; },
        [](CrowdAgent& odd, const CrowdAgent& beside) { odd.position = beside.position; },
        [](CrowdAgent& odd, const CrowdAgent&) { odd.goal.reset(); },
        [](CrowdAgent& odd, const CrowdAgent&) { odd.kind.radius = 0.7F; },
        [](CrowdAgent& odd, const CrowdAgent&) { odd.kind.right_of_way = 0.9F; },
        [](CrowdAgent& odd, const CrowdAgent&) { odd.kind.immovable = true; },
        [](CrowdAgent& odd, const CrowdAgent&) { odd.kind.mask = 0; },
        [](CrowdAgent& odd, const CrowdAgent&) { odd.kind.max_neighbors = 23; },
    };
    for (std::size_t i = 0; i < std::size(oddities); ++i) {
        SCOPED_TRACE(i);
        Agents agents = passersby;
        oddities[i](agents[27], agents[28]);
        expect_same_as_function(agents, 6);
    }
}

TEST(Crowd, RejectsEachValueThatTheFunctionRefuses) {
    const auto numbers_of = [](CrowdAgent& agent) {
        CrowdMemory& memory = agent.memory;
        std::vector numbers{&memory.turn, &memory.detour, &memory.waited, &memory.queued};
        for (Vec2* vector : {&agent.position, &agent.velocity, &*agent.goal, &memory.held, &memory.slide,
                             &memory.anchor, &memory.goal}) {
            numbers.insert(numbers.end(), {&vector->x, &vector->y});
        }
        return numbers;
    };
    Agents start = formation(11, 4, 1.2F);
    for (std::size_t field = 0; field < numbers_of(start[0]).size(); ++field) {
        for (const float value : {4.0F, -4.001F, 1e15F, -1.001e15F, not_a_number}) {
            Agents agents = start;
            CrowdAgent& odd = agents[field % agents.size()];
            *numbers_of(odd)[field] = value;
            aim(agents);
            const std::size_t refused = avoid_crowd(odd, {}, step) ? 0 : 1;
            EXPECT_EQ(advance(agents)->rejected, refused) << "field " << field << " at " << value;
        }
    }
    start[3].goal.reset();
    start[3].preferred_velocity.y = not_a_number;
    EXPECT_EQ(advance(start)->rejected, 1U);
}

TEST(Crowd, DoesNotDependOnOrderOrThreads) {
    Agents forward = motley(5000, 60, 5);
    Agents backward(forward.rbegin(), forward.rend());
    const ThreadPool pool = *ThreadPool::make(3);
    for (int i = 0; i < 4; ++i) {
        ASSERT_TRUE(succeeds(advance(forward)));
        ASSERT_TRUE(succeeds(advance(backward, nullptr, {.executor = pool.executor()})));
    }
    std::ranges::reverse(backward);
    EXPECT_TRUE(same_bits(forward, backward));
}

TEST(Crowd, NeverOverlapsWhateverTheSizesSpeedsAndNeighborLimits) {
    Sampler sampler(6);
    Agents agents = formation(64, 8, 2);
    for (CrowdAgent& agent : agents) {
        agent.goal = point_in(sampler, 6);
        agent.kind = {.radius = sampler.between(0.1F, 1),
                      .max_speed = sampler.between(0.5F, 30),
                      .max_acceleration = sampler.between(1, 100),
                      .neighbor_distance = sampler.between(0, 2),
                      .right_of_way = sampler.between(0, 1),
                      .max_neighbors = static_cast<std::uint32_t>(agent.id % 4)};
    }
    agents.push_back(walker({-25, 0}, {25, 0}, 64));
    agents.back().kind = {.radius = 12, .max_speed = 3};
    for (int i = 0; i < 300; ++i) {
        ASSERT_TRUE(succeeds(advance(agents)));
        ASSERT_LT(worst_overlap(agents), 1e-4) << "step " << i;
    }
}

TEST(Crowd, APileSpreadsOutCalmlyAndComesToRest) {
    Agents agents = formation(60, 1, 0);
    for (CrowdAgent& agent : agents) {
        agent.goal.reset();
    }
    for (int i = 0; i < 200; ++i) {
        ASSERT_TRUE(succeeds(advance(agents)));
        for (const CrowdAgent& agent : agents) {
            ASSERT_LE(detail::length(agent.velocity), 1.5001F);
        }
    }
    EXPECT_LT(worst_overlap(agents), 0.01);
    for (const CrowdAgent& agent : agents) {
        EXPECT_EQ(agent.velocity, Vec2{});
        EXPECT_LT(detail::length(agent.position), 9);
    }
}

TEST(Crowd, TheFunctionWorksInDoubleFarFromTheOrigin) {
    const Vec2d center{1e10, -1e10};
    std::vector<BasicCrowdAgent<Vec2d>> agents;
    for (const Vec2d offset : {Vec2d{10, 0}, Vec2d{0, 10}, Vec2d{-10, 0}, Vec2d{0, -10}}) {
        agents.push_back({.position = center + offset, .goal = center - offset, .id = agents.size()});
    }
    for (int i = 0; i < 150; ++i) {
        advance_singly(agents);
        ASSERT_LT(worst_overlap(agents), 1e-4);
    }
    for (const BasicCrowdAgent<Vec2d>& agent : agents) {
        EXPECT_TRUE(is_near(agent.position, *agent.goal, 0.01));
    }
}

TEST(Crowd, AnAgentAloneTakesItsPreferredVelocityWithinItsLimits) {
    CrowdAgent agent{.preferred_velocity = {0.6F, 0.8F}};
    EXPECT_EQ(avoid_crowd(agent, {}, step)->velocity, agent.preferred_velocity);
    agent.preferred_velocity = {0, 100};
    EXPECT_TRUE(is_near(avoid_crowd(agent, {}, step)->velocity, {0, 2}));
    EXPECT_TRUE(is_near(avoid_crowd(agent, {}, 1)->velocity, {0, 5}));
}

TEST(Crowd, StaysFiniteAtTheLimitsOfItsInput) {
    for (const float size : {0.0F, 1e-30F, 1e9F}) {
        for (const float time_step : {1e-6F, 1000.0F}) {
            Agents agents = motley(12, size, 8);
            for (CrowdAgent& agent : agents) {
                agent.velocity = {agent.id % 2 == 0 ? 1e15F : -1e15F, 0};
                agent.preferred_velocity = {1e15F, -1e15F};
                agent.kind = {size, 1e9F, 1e9F, 0, 1e9F, 1e-30F};
            }
            for (const CrowdAgent& agent : agents) {
                const CrowdSteering<Vec2> steering = *avoid_crowd(agent, agents, time_step);
                EXPECT_LE(detail::length(steering.velocity), 1.001e9F);
                EXPECT_TRUE(detail::is_finite(steering.memory.held));
            }
        }
    }
}

TEST(Crowd, ABadAgentIsReportedAndPoisonsNobody) {
    Agents agents = formation(50, 7, 1.2F);
    Agents without(agents.begin(), agents.end() - 3);
    agents[47].position.x = not_a_number;
    agents[48].velocity.y = 1e30F;
    agents[49].memory.turn = not_a_number;
    const BatchReport report = *advance(agents);
    ASSERT_TRUE(succeeds(advance(without)));
    EXPECT_EQ(report.rejected, 3U);
    EXPECT_EQ(report.first_rejected, 47U);
    EXPECT_EQ(agents[48].velocity, Vec2{});
    EXPECT_TRUE(same_bits(without, agents));
}

TEST(Crowd, NamesABadParameter) {
    Agents agents = formation(3, 3, 2);
    agents[1].kind.radius = -1;
    EXPECT_TRUE(fails_with(advance(agents), "kinds[1].radius"));
    EXPECT_TRUE(fails_with(avoid_crowd(agents[0], agents, step), "others[1].kind.radius"));
    agents[1].kind = {.time_horizon = 0};
    EXPECT_TRUE(fails_with(advance(agents), "kinds[1].time_horizon: must be more than 0"));
    agents[1].kind = {.max_neighbors = 65};
    EXPECT_TRUE(fails_with(avoid_crowd(agents[1], {}, step), "agent.kind.max_neighbors"));
    EXPECT_TRUE(fails_with(avoid_crowd(agents[0], {}, 0), "time_step"));
    const WallSegment point[] = {{{1, 1}, {1, 1}}};
    EXPECT_TRUE(fails_with(avoid_crowd(agents[0], {}, step, point), "walls[0].to"));

    std::vector<Vec3> solid(2);
    EXPECT_TRUE(fails_with(Crowd().avoid({.positions = vectors(solid)}, {}), "positions: must be 2D"));
    EXPECT_TRUE(fails_with(Crowd().avoid({.positions = vectors(solid, Space::xz)}, {}), "velocities"));
    EXPECT_TRUE(succeeds(Crowd().avoid({}, {})));
}

Result<CrowdWalls> polygon(const std::vector<Vec2>& points) {
    const Outline outlines[] = {{points, true}};
    return CrowdWalls::make(outlines);
}

TEST(CrowdWalls, NamesABadOutline) {
    EXPECT_TRUE(fails_with(polygon({{0, 0}, {1, 0}}), "outlines[0].points: must be at least 3"));
    EXPECT_TRUE(fails_with(polygon({{0, 0}, {1, 1}, {3, 3}}), "must enclose an area"));
    EXPECT_TRUE(fails_with(polygon({{0, 0}, {1, 0}, {1, 0}, {0, 1}}), "points[2]: must differ"));
    EXPECT_TRUE(fails_with(polygon({{0, 0}, {1, 0}, {0, 1}, {0, 0}}), "closes by itself"));
    EXPECT_TRUE(fails_with(polygon({{0, 0}, {not_a_number, 0}, {0, 1}}), "points[1]: must be finite"));
    EXPECT_TRUE(fails_with(polygon({{0, 0}, {2, 2}, {2, 0}, {0, 2}}), "must not cross itself"));
    EXPECT_TRUE(fails_with(polygon({{0, 0}, {4, 0}, {2, 0}, {2, 2}}), "must not cross itself"));
    EXPECT_TRUE(succeeds(polygon({{0, 0}, {1, 0}, {2, 0}, {2, 2}, {1, 1}, {0, 2}})));
}

TEST(CrowdWalls, AnAgentInsideWalksOutAndNotIntoThePolygonNextDoor) {
    const Vec2 left[] = {{-6, -3}, {0, -3}, {0, 3}, {-6, 3}};
    const Vec2 right[] = {{0, -3}, {0, 3}, {6, 3}, {6, -3}};
    const Outline outlines[] = {{left, true}, {right, true}};
    const CrowdWalls walls = *CrowdWalls::make(outlines);
    Agents agents = {{.position = {-0.2F, 1}, .kind = {.max_speed = 1.5F}, .id = 1},
                     {.position = {3, -3}, .kind = {.max_speed = 1.5F}, .id = 2}};
    for (int i = 0; i < 40; ++i) {
        ASSERT_TRUE(succeeds(advance(agents, &walls)));
        ASSERT_LE(detail::length(agents[0].velocity), 1.5001F);
    }
    EXPECT_TRUE(is_near(agents[0].position, {-0.2F, 3.55F}, 0.06));
    EXPECT_TRUE(is_near(agents[1].position, {3, -3.55F}, 0.06));
    EXPECT_EQ(agents[0].velocity, Vec2{});
}

TEST(CrowdWalls, AWallOfManyPiecesIsAsSmoothAsOneAndStopsAnySpeed) {
    std::vector<Vec2> points;
    for (int i = -400; i <= 400; ++i) {
        points.push_back({0.25F * static_cast<float>(i), 0});
    }
    const Outline outlines[] = {{points}};
    const CrowdWalls walls = *CrowdWalls::make(outlines);
    for (const float speed : {1.5F, 300.0F}) {
        Agents agents = {walker({0, 1}, {12, -30}, 1)};
        agents[0].kind = {.max_speed = speed, .max_acceleration = 1e4F};
        for (int i = 0; i < 120; ++i) {
            ASSERT_TRUE(succeeds(advance(agents, &walls)));
            ASSERT_GE(agents[0].position.y, 0.4999F);
        }
        EXPECT_TRUE(is_near(agents[0].position, {12, 0.5F}, 0.5)) << speed;
    }
}

}  // namespace
}  // namespace veer::test
