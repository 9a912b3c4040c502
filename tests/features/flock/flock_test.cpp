#include <algorithm>
#include <atomic>
#include <limits>

#include "features/flock/flock_support.hpp"
#include "math/vector.hpp"
#include "veer/thread_pool.hpp"

namespace veer::test {
namespace {

constexpr float nan = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();

void fly(Aviary& aviary, int ticks) {
    constexpr float dt = 1.0F / 60;
    for (int tick = 0; tick < ticks; ++tick) {
        const std::vector<Steered> results = aviary.steer();
        for (std::size_t i = 0; i < results.size(); ++i) {
            Bird& bird = aviary.birds[i];
            bird.velocity = detail::limit(bird.velocity + results[i].acceleration * dt, 5);
            bird.position = bird.position + bird.velocity * dt;
        }
    }
}

TEST(Flock, ACoincidentPairPartsInOppositeDirections) {
    Aviary aviary;
    aviary.add({3, 4, 5});
    aviary.add({3, 4, 5});
    const std::vector<Steered> results = aviary.steer();
    EXPECT_NEAR(detail::length(results[0].acceleration), 10, 1e-4);
    EXPECT_EQ(results[0].acceleration, -results[1].acceleration);
}

TEST(Flock, APileSpreadsInEveryAxis) {
    Aviary aviary{.species = {{.separation = {.radius = 2}}}};
    for (int i = 0; i < 50; ++i) {
        aviary.add({});
    }
    fly(aviary, 60);
    for (int axis = 0; axis < 3; ++axis) {
        float low = 0;
        float high = 0;
        for (const Bird& bird : aviary.birds) {
            low = std::min(low, detail::component(bird.position, axis));
            high = std::max(high, detail::component(bird.position, axis));
        }
        EXPECT_LT(low, -2);
        EXPECT_GT(high, 2);
    }
}

TEST(Flock, FindsNeighborsAnywhereInTheSameMemory) {
    std::vector<std::size_t> memory;
    for (const float x : {-0.3F, 60000.0F, -4e6F}) {
        Aviary aviary{.species = {{.separation = {.radius = 2}}}};
        aviary.add({x, 0, 0});
        aviary.add({x + 0.5F, 0, 0});
        aviary.scatter(100, x, {0, 1e7F, 0});
        const std::vector<Steered> results = aviary.steer();
        EXPECT_EQ(results[0].separation, (Vec3{-20, 0, 0}));
        EXPECT_EQ(results[1].separation, (Vec3{20, 0, 0}));
        memory.push_back(aviary.flock.memory_used());
        EXPECT_EQ(memory.back(), memory.front());
    }
}

TEST(Flock, AnAgentExactlyAtTheRadiusIsNoNeighborAndNobodyBrakes) {
    Aviary aviary;
    aviary.add({0, 0, 0}, {1, 0, 0});
    aviary.add({3, 4, 0}, {0, 1, 0});
    EXPECT_TRUE(aviary.steer() == std::vector<Steered>(2));
}

TEST(Flock, TenSecondsInReverseOrderEndOnTheSameBits) {
    Aviary forward;
    forward.scatter(200, 20);
    Aviary backward{.birds = {forward.birds.rbegin(), forward.birds.rend()}};
    fly(forward, 600);
    fly(backward, 600);
    for (std::size_t i = 0; i < 200; ++i) {
        ASSERT_EQ(forward.birds[i].position, backward.birds[199 - i].position);
    }
}

TEST(Flock, MirroringAndRescalingCarryOverExactly) {
    Aviary aviary;
    aviary.scatter(300, 20);
    const std::vector<Steered> expected = aviary.steer();
    for (const float scale : {0x1p-20F, 0x1p20F}) {
        const auto map = [&](Vec3 v) { return Vec3{-v.x, v.y, v.z} * scale; };
        Aviary mapped{.birds = aviary.birds};
        Species& species = mapped.species[0];
        for (float* length : {&species.max_speed, &species.max_acceleration, &species.separation.radius,
                              &species.alignment.radius, &species.cohesion.radius}) {
            *length *= scale;
        }
        for (Bird& bird : mapped.birds) {
            bird.position = map(bird.position);
            bird.velocity = map(bird.velocity);
        }
        const std::vector<Steered> results = mapped.steer();
        for (std::size_t i = 0; i < results.size(); ++i) {
            ASSERT_EQ(results[i].acceleration, map(expected[i].acceleration));
        }
    }
}

TEST(Flock, ALargeFlockIsSortedAlikeOnSeveralThreads) {
    Aviary aviary;
    aviary.scatter(30000, 90);
    const Result<ThreadPool> pool = ThreadPool::make(5);
    EXPECT_TRUE(aviary.steer({.executor = pool->executor()}) == aviary.steer());
    EXPECT_LT(aviary.flock.memory_used(), 110U * 30000);
}

// With a scan of the pile for each agent, this would take minutes.
TEST(Flock, InAHugePileTheLowestIdsAreTheNeighbors) {
    Aviary aviary{.species = {{.alignment = {.radius = 1, .max_neighbors = 2}}}};
    for (std::uint64_t id = 100000; id > 0; --id) {
        aviary.birds.push_back({.velocity = {0, id <= 2 ? 1.0F : -1.0F, 0}, .id = id});
    }
    const std::vector<Steered> results = aviary.steer();
    EXPECT_TRUE(
        std::all_of(results.begin(), results.end() - 2, [](Steered each) { return each.alignment.y > 19; }));
}

TEST(Flock, ABadAgentIsReportedGetsZeroAndAffectsNobody) {
    const Bird bad_birds[] = {{.position = {nan, 0, 0}},
                              {.position = {0, 0, -infinity}},
                              {.velocity = {0, nan, 0}},
                              {.velocity = {0, 0, infinity}},
                              {.velocity = {-1e13F, 0, 0}}};
    for (const Bird& bad : bad_birds) {
        Aviary aviary;
        aviary.scatter(100, 10);
        std::vector<Steered> expected = aviary.steer();
        for (const int index : {70, 40}) {
            aviary.birds.insert(aviary.birds.begin() + index, bad);
            expected.insert(expected.begin() + index, Steered{});
        }
        EXPECT_TRUE(aviary.steer() == expected);
        EXPECT_EQ(aviary.report.rejected, 2U);
        EXPECT_EQ(aviary.report.first_rejected, 40U);
    }
}

TEST(Flock, AgentsWithNoRuleThatNobodyCountsGetZeroAndAreStillChecked) {
    Aviary aviary;
    aviary.scatter(100, 10);
    std::vector<Steered> expected = aviary.steer();
    aviary.species.push_back({.groups = 0});
    aviary.birds.resize(150, {.species = 1});
    expected.resize(150);
    EXPECT_TRUE(aviary.steer() == expected);
    EXPECT_EQ(aviary.report.rejected, 0U);

    aviary.birds[120].velocity.y = nan;
    EXPECT_TRUE(aviary.steer() == expected);
    EXPECT_EQ(aviary.report.first_rejected, 120U);
}

TEST(Flock, ExtremeParametersGiveFiniteResults) {
    constexpr float huge = std::numeric_limits<float>::max();
    const FlockRule rule{.radius = 1e18F, .weight = huge};
    Aviary aviary{.species = {{1e12F, huge, 1e-6F, 1, rule, rule, rule}, {0, 0, huge, 1, rule, rule, rule}}};
    aviary.scatter(40, 1e18F);
    aviary.birds[0].velocity = {1e12F, -1e12F, 1e12F};
    for (const Steered& each : aviary.steer()) {
        for (const Vec3 v : {each.acceleration, each.separation, each.alignment, each.cohesion}) {
            EXPECT_TRUE(detail::is_finite(v));
        }
    }
}

TEST(Flock, NoAgentsAndNoGoodAgentsAreFine) {
    Aviary aviary;
    EXPECT_TRUE(aviary.steer().empty());
    aviary.add({nan, nan, nan});
    EXPECT_TRUE(aviary.steer() == std::vector<Steered>(1));
}

TEST(Flock, ReadsColumnsAndTwoAxesOfThreeAlike) {
    const std::vector<Species> species{flocking_species()};
    const std::vector<Vec3> structs{{0, 7, 0}, {1, -7, 1}, {0, nan, 2}};
    const float xs[] = {0, 1, 0};
    const float zs[] = {0, 1, 2};
    const std::vector<Vec2> velocities{{1, 0}, {0, 1}, {2, 2}};
    std::vector<Vec2> from_columns(3);
    std::vector<Vec3> from_structs(3, Vec3{0, 42, 0});
    Flock flock;
    ASSERT_TRUE(
        succeeds(flock.steer({{xs, zs, nullptr, 3}, vectors(velocities), species}, {vectors(from_columns)})));
    ASSERT_TRUE(succeeds(flock.steer({vectors(structs, Space::xz), vectors(velocities), species},
                                     {vectors(from_structs, Space::xz)})));
    for (std::size_t i = 0; i < 3; ++i) {
        EXPECT_NE(from_columns[i], Vec2{});
        EXPECT_EQ(from_structs[i], (Vec3{from_columns[i].x, 42, from_columns[i].y}));
    }
}

TEST(Flock, BadInputIsNamedAndNothingIsWritten) {
    using Spoil = void (*)(Species&, FlockInput&, FlockOutput&);
    const std::pair<const char*, Spoil> cases[] = {
        {"species[1].max_speed", [](auto& s, auto&, auto&) { s.max_speed = -1; }},
        {"species[1].max_acceleration", [](auto& s, auto&, auto&) { s.max_acceleration = nan; }},
        {"species[1].response_time", [](auto& s, auto&, auto&) { s.response_time = 0; }},
        {"species[1].separation.radius", [](auto& s, auto&, auto&) { s.separation.radius = infinity; }},
        {"species[1].cohesion.radius", [](auto& s, auto&, auto&) { s.cohesion.radius = 1e-20F; }},
        {"species[1].alignment.weight", [](auto& s, auto&, auto&) { s.alignment.weight = -1; }},
        {"species[1].cohesion.field_of_view", [](auto& s, auto&, auto&) { s.cohesion.field_of_view = nan; }},
        {"species[1].cohesion.max_neighbors", [](auto& s, auto&, auto&) { s.cohesion.max_neighbors = 1025; }},
        {"species: must not be empty", [](auto&, auto& in, auto&) { in.species = {}; }},
        {"species_indices[1]", [](auto&, auto& in, auto&) { in.species = in.species.first(1); }},
        {"velocities: must have a count of 5", [](auto&, auto& in, auto&) { in.velocities.count = 4; }},
        {"velocities: must be 3D", [](auto&, auto& in, auto&) { in.velocities.z = nullptr; }},
        {"positions: must not be null", [](auto&, auto& in, auto&) { in.positions.y = nullptr; }},
        {"ids: must have a stride", [](auto&, auto& in, auto&) { in.ids.stride = 3; }},
        {"output.cohesion", [](auto&, auto&, auto& out) { out.cohesion.count = 6; }},
    };
    for (const auto& [message, spoil] : cases) {
        Aviary aviary{.species = {flocking_species(), flocking_species()}};
        aviary.scatter(5, 2);
        std::vector<Steered> results(5);
        FlockInput input = aviary.input();
        FlockOutput output = aviary.output(results);
        spoil(aviary.species[1], input, output);
        EXPECT_TRUE(fails_with(aviary.flock.steer(input, output), message));
        EXPECT_TRUE(results == std::vector<Steered>(5));
    }
}

TEST(Simd, NamesRoundTripAndAMissingTargetIsRefused) {
    for (const Simd simd : {Simd::automatic, Simd::scalar, Simd::sse4, Simd::avx2, Simd::neon, Simd::wasm}) {
        EXPECT_EQ(*parse_simd(simd_name(simd)), simd);
    }
    EXPECT_TRUE(fails_with(parse_simd("mmx"), "not \"mmx\""));
    EXPECT_TRUE(simd_available(best_simd()));
    const Simd missing = simd_available(Simd::neon) ? Simd::avx2 : Simd::neon;
    EXPECT_TRUE(fails_with(Flock().steer({}, {}, {.simd = missing}), "is not available"));
}

TEST(ThreadPool, RunsEachTaskOnceAlsoWhenNested) {
    const Result<ThreadPool> pool = ThreadPool::make(4);
    ASSERT_EQ(pool->size(), 4U);
    struct Job {
        Executor executor;
        std::atomic<int> runs[20];
    } job{pool->executor()};
    const Executor::Task outer = [](void* data, std::size_t index) {
        Job& own = *static_cast<Job*>(data);
        const Executor::Task inner = [](void* runs, std::size_t) { ++*static_cast<std::atomic<int>*>(runs); };
        own.executor.parallel_for(own.executor.context, 3, inner, &own.runs[index]);
    };
    for (std::size_t round = 0; round < 200; ++round) {
        job.executor.parallel_for(job.executor.context, round % 20 + 1, outer, &job);
    }
    for (int i = 0; i < 20; ++i) {
        EXPECT_EQ(job.runs[i], 30 * (20 - i));
    }
}

TEST(ThreadPool, OneThreadIsTheCallerAndTooManyAreRefused) {
    EXPECT_EQ(ThreadPool::make(1)->executor().parallel_for, nullptr);
    EXPECT_GE(ThreadPool::make(0)->size(), 1U);
    EXPECT_TRUE(fails_with(ThreadPool::make(257), "threads"));
}

}  // namespace
}  // namespace veer::test
