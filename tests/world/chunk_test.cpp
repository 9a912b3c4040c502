// The kernels that take a chunk of agents at a time must give the bits of the scalar formulas.

#include <array>
#include <bit>

#include "motion/motion.hpp"
#include "motion/seek.hpp"
#include "support/sampler.hpp"
#include "world/fixture.hpp"
#include "world/plane.hpp"
#include "world/steering/order.hpp"

namespace veer::test {
namespace {

constexpr int agent_count = 75;  // Two chunks, and a part of a group of lanes.
constexpr Space spaces[] = {Space::xyz, Space::xz, Space::xy};

std::vector<Simd> available_simds() {
    std::vector<Simd> simds;
    for (const Simd simd : {Simd::scalar, Simd::sse4, Simd::avx2, Simd::neon, Simd::wasm}) {
        if (simd_available(simd)) simds.push_back(simd);
    }
    return simds;
}

testing::AssertionResult has_bits_of(Vec3 actual, Vec3 expected) {
    using Bits = std::array<std::uint32_t, 3>;
    if (std::bit_cast<Bits>(actual) == std::bit_cast<Bits>(expected)) return testing::AssertionSuccess();
    return testing::AssertionFailure() << actual << " is not " << expected;
}

/// From 1e-24 to 1000, so that some squares underflow.
float any_size(Sampler& sampler) {
    constexpr float sizes[] = {1e-24F, 1e-12F, 0.01F, 1, 1, 1, 5, 5, 30, 1000};
    return sizes[static_cast<int>(sampler.between(0, 9.99F))] * sampler.between(0.5F, 1);
}

struct Traveller {
    Entity entity;
    Agent3 agent;
    Vec3 target;
    bool arrives;
};

Traveller add_traveller(World& world, Sampler& sampler, int index) {
    const Space space = world.settings().space;
    const Agent3 agent{.position = detail::in_space(sampler.point(any_size(sampler)), space),
                       .velocity = detail::in_space(sampler.point(any_size(sampler)), space),
                       .max_speed = any_size(sampler),
                       .max_acceleration = any_size(sampler),
                       .response_time = sampler.between(0.02F, 1)};
    const Vec3 target = detail::in_space(sampler.point(10 * any_size(sampler)), space);
    const Entity entity = add(world, "", agent.position,
                              Agent{.velocity = agent.velocity,
                                    .max_speed = agent.max_speed,
                                    .max_acceleration = agent.max_acceleration,
                                    .response_time = agent.response_time});
    // One that is there already halts, which is no formula.
    const bool arrives = index % 3 != 0 && !detail::is_at_target(agent, target, detail::least_stop_radius);
    or_throw(arrives ? world.emplace(entity, Arrive{.target = target, .slow_radius = 2, .stop_radius = 0})
                     : world.emplace(entity, Seek{.target = target}));
    return {entity, agent, target, arrives};
}

void expect_step_by_formulas(const World& world, const Traveller& traveller) {
    const auto& [entity, agent, target, arrives] = traveller;
    const auto dt = static_cast<float>(1.0 / 60);
    const Vec3 desired =
        arrives ? detail::arrive_velocity(agent, target, 2, 0) : detail::seek_velocity(agent, target);
    const Vec3 sum = Vec3{} + detail::acceleration_toward(agent, desired);
    const Vec3 acceleration = detail::limit(sum, agent.max_acceleration);
    const Vec3 velocity = detail::next_velocity(agent.velocity, acceleration, agent.max_speed, dt);
    EXPECT_TRUE(has_bits_of(world.steering(entity)->acceleration, acceleration));
    EXPECT_TRUE(has_bits_of(*world.velocity(entity), velocity));
    EXPECT_TRUE(has_bits_of(*world.position(entity), agent.position + velocity * dt));
    EXPECT_TRUE(has_bits_of(*world.forward(entity), detail::unit(velocity)));
}

TEST(Chunk, SeeksArrivesAndMovesAsTheFormulasDo) {
    Sampler sampler(1);
    for (const Simd simd : available_simds()) {
        for (int trial = 0; trial < 30; ++trial) {
            World world = make_world(spaces[trial % 3]);
            or_throw(world.set_simd(simd));
            std::vector<Traveller> travellers;
            travellers.reserve(agent_count);
            for (int index = 0; index < agent_count; ++index) {
                travellers.push_back(add_traveller(world, sampler, index));
            }
            or_throw(world.step());
            for (const Traveller& traveller : travellers) {
                expect_step_by_formulas(world, traveller);
            }
        }
    }
}

struct Reef {
    World world;
    std::vector<Entity> fish;
};

Boundary boundary_for(int variant) {
    const BoundaryMode mode = variant % 2 == 0 ? BoundaryMode::contain : BoundaryMode::wrap;
    if (variant % 4 >= 2) return {.radius = 14, .mode = mode};
    return {.type = BoundaryType::box, .min = {-14, -12, -13}, .max = {14, 12, 13}, .mode = mode};
}

/// With `gap` empty entities after each fish, no two share a run, and the scalar formulas serve all.
Reef make_reef(int variant, int gap) {
    Reef reef{make_world(spaces[variant % 3])};
    World& world = reef.world;
    Sampler sampler(variant);
    const MeshPrimitive rock{.primitive = Primitive::sphere, .diameter = 3};
    add(world, "shark", {3, 0, 0}, Agent{.velocity = {-3, 1, 2}}, rock, Collider{}, boundary_for(variant));
    for (int index = 0; index < 12; ++index) {
        add(world, "rock" + std::to_string(index), sampler.point(12), rock, Collider{});
    }
    const std::vector<Predator> predators = {{.entity_id = "shark", .flee_distance = 5, .flee_weight = 30}};
    for (int index = 0; index < agent_count; ++index) {
        const Vec3 position = sampler.point(9);
        reef.fish.push_back(add(world, "fish" + std::to_string(index), position,
                                Agent{.velocity = sampler.point(3), .min_speed = 1, .radius = 0.3F},
                                Separation{.radius = 2}, Alignment{.radius = 4},
                                AvoidObstacles{.look_ahead = 3},
                                LeaderFollow{.entity_id = "shark", .follow_distance = 8},
                                PredatorFlee{.predators = predators}, boundary_for(variant)));
        for (int empty = 0; empty < gap; ++empty) {
            or_throw(world.create());
        }
    }
    return reef;
}

TEST(Chunk, AgentsMoveAlikeWhoeverSharesTheirChunk) {
    for (int variant = 0; variant < 6; ++variant) {
        Reef apart = make_reef(variant, 1);
        run(apart.world, 2);
        for (const Simd simd : available_simds()) {
            Reef together = make_reef(variant, 0);
            or_throw(together.world.set_simd(simd));
            run(together.world, 2);
            for (std::size_t index = 0; index < apart.fish.size(); ++index) {
                ASSERT_TRUE(has_bits_of(*together.world.position(together.fish[index]),
                                        *apart.world.position(apart.fish[index])))
                    << "variant " << variant << ", " << simd_name(simd) << ", fish " << index;
            }
        }
    }
}

/// A lone behavior's priority changes nothing, but only priority 0 is blended on SIMD.
TEST(Chunk, BlendsAFlockRuleAlikeAtAnyPriority) {
    const auto fly = [](int priority, Simd simd) {
        World world = make_world(Space::xyz);
        or_throw(world.set_simd(simd));
        Sampler sampler(2);
        add(world, "rock", {}, MeshPrimitive{.primitive = Primitive::sphere, .diameter = 4}, Collider{});
        for (int index = 0; index < agent_count; ++index) {
            const Vec3 position = sampler.point(8);
            add(world, "", position, Agent{.velocity = sampler.point(3)}, AvoidObstacles{.priority = 5},
                Cohesion{.radius = 3, .weight = index % 2 == 0 ? 0.3F : 2, .priority = priority});
        }
        run(world, 1);
        return std::vector(world.positions().begin(), world.positions().end());
    };
    for (const Simd simd : available_simds()) {
        EXPECT_EQ(fly(0, simd), fly(1, Simd::scalar)) << simd_name(simd);
    }
}

TEST(Chunk, CastsMeetAColliderThatMovesAmongFixedOnes) {
    World world = make_world();
    const MeshPrimitive ball{.primitive = Primitive::sphere, .diameter = 2};
    const Entity rock = add(world, "rock", {20, 0, 0}, ball, Collider{});
    const Entity cart = add(world, "cart", {10, 0, -3}, ball, Collider{}, Agent{.velocity = {0, 0, 3}});
    const auto first_hit = [&] { return or_throw(world.cast({{}, {1, 0, 0}, 30, 0})).value().collider; };
    EXPECT_EQ(first_hit(), rock);
    run(world, 1);
    EXPECT_EQ(first_hit(), cart);
    or_throw(world.remove<Agent>(cart));
    EXPECT_EQ(first_hit(), cart);
    or_throw(world.destroy(cart));
    EXPECT_EQ(first_hit(), rock);
}

}  // namespace
}  // namespace veer::test
