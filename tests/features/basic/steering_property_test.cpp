#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <array>
#include <cmath>
#include <limits>

#include "math/vector.hpp"
#include "support/vectors.hpp"
#include "veer/random.hpp"
#include "veer/steering.hpp"

namespace veer::test {
namespace {

/// Makes inputs from a seed that RapidCheck chooses: of a game's size, or from the whole finite range.
template <Vector V>
class Inputs {
public:
    using T = ScalarOf<V>;

    Inputs(std::uint64_t seed, bool extreme) : random_(seed), extreme_(extreme) {}

    T size() {
        using Limits = std::numeric_limits<T>;
        const auto fraction = static_cast<T>(random_.next());
        if (!extreme_) return fraction * 10;
        const auto exponent = static_cast<int>((2 * random_.next() - 1) * (Limits::max_exponent - 1));
        const T choices[] = {0,
                             1,
                             Limits::max(),
                             Limits::denorm_min(),
                             fraction * Limits::max(),
                             fraction,
                             std::ldexp(fraction, exponent)};
        return choices[random_.next_bits() % std::size(choices)];
    }

    V vector() {
        V v;
        for (int axis = 0; axis < V::dimensions; ++axis) {
            const T sign = random_.next() < 0.5 ? -1 : 1;
            detail::set_component(v, axis, sign * size());
        }
        v.x *= mirror;
        return v;
    }

    BasicAgent<V> agent(std::uint64_t id) {
        return {vector(), vector(), size(), size(), detail::max(size(), std::numeric_limits<T>::denorm_min()),
                id};
    }

    /// -1 mirrors every vector in x.
    T mirror = 1;

private:
    Random random_;
    bool extreme_;
};

/// Every behavior but wander, whose turn has a handedness.
template <Vector V>
std::array<BasicSteering<V>, 9> steer_in_every_way(const BasicAgent<V>& agent, Inputs<V>& in) {
    const BasicAgent<V> others[] = {in.agent(1), in.agent(2), in.agent(3), in.agent(4)};
    const NeighborOptions near{.radius = in.size(), .field_of_view = 5, .max_neighbors = 2};
    const auto query = [&](const ObstacleCast<V>& cast) -> std::optional<ObstacleHit<V>> {
        const ObstacleHit<V> hit{detail::min(in.size(), cast.max_distance), in.vector()};
        return hit.normal == V{} ? std::nullopt : std::optional(hit);
    };
    const V wish = seek(agent, in.vector())->desired_velocity;
    return {*seek(agent, in.vector()),
            *flee(agent, others[0].position, {in.size()}),
            *arrive(agent, others[0].position, {in.size(), in.size()}),
            *pursuit(agent, others[1]),
            *evade(agent, others[2], {in.size()}),
            *separation(agent, others, near),
            *alignment(agent, others, near),
            *cohesion(agent, others, near),
            *avoid_obstacles(agent, wish, query, {in.size(), in.size(), static_cast<int>(in.mirror)})};
}

/// False for a NaN. Quartering keeps the length of the largest vectors finite.
template <Vector V>
bool within(V v, double bound) {
    return norm(widened(v) * 0.25) <=
           bound * 0.25 * (1 + 1e-5) + std::numeric_limits<ScalarOf<V>>::denorm_min();
}

template <Vector V>
void assert_bounded(Inputs<V> in) {
    const BasicAgent<V> agent = in.agent(0);
    for (const BasicSteering<V>& steering : steer_in_every_way(agent, in)) {
        RC_ASSERT(within(steering.acceleration, agent.max_acceleration));
        RC_ASSERT(steering.desired_velocity == agent.velocity ||
                  within(steering.desired_velocity, agent.max_speed));
    }
    Random random(1);
    const auto roam = *wander(agent, {in.vector()}, random, {in.size(), in.size(), in.size()});
    RC_ASSERT(within(roam.acceleration, agent.max_acceleration) &&
              within(roam.desired_velocity, agent.max_speed));
    RC_ASSERT(std::abs(norm(roam.state.direction) - 1) < 1e-5);

    const Weighted<V> terms[] = {
        {in.vector(), in.size()}, {in.vector(), in.size()}, {in.vector(), in.size()}};
    RC_ASSERT(within(*combine_weighted<V>(terms, agent.max_acceleration), agent.max_acceleration));
    RC_ASSERT(within(*combine_prioritized<V>(terms, agent.max_acceleration), agent.max_acceleration));

    const auto next = integrate(agent, terms[0].acceleration, in.size());
    if (next) {
        RC_ASSERT(within(next->velocity, agent.max_speed) && detail::is_finite(next->position));
    } else {
        RC_ASSERT(next.error().code() == ErrorCode::out_of_range);
    }
}

template <Vector V>
void assert_mirror_symmetric(Inputs<V> in) {
    Inputs<V> mirrored = in;
    mirrored.mirror = -1;
    const auto plain = steer_in_every_way(in.agent(0), in);
    auto reflected = steer_in_every_way(mirrored.agent(0), mirrored);
    for (std::size_t index = 0; index < plain.size(); ++index) {
        reflected[index].acceleration.x *= -1;
        RC_ASSERT(reflected[index].acceleration == plain[index].acceleration);
    }
}

TEST(SteeringProperties, AnyFiniteInputGivesFiniteSteeringWithinTheLimits) {
    EXPECT_TRUE(rc::check([](std::uint64_t seed) {
        for (std::uint64_t round = 0; round < 60; ++round) {
            const bool extreme = round % 6 != 0;
            assert_bounded(Inputs<Vec2d>(seed + round, extreme));
            assert_bounded(Inputs<Vec3>(seed + round, extreme));
        }
    }));
}

TEST(SteeringProperties, MirroredInputGivesExactlyMirroredSteering) {
    EXPECT_TRUE(rc::check([](std::uint64_t seed) {
        assert_mirror_symmetric(Inputs<Vec2d>(seed, false));
        assert_mirror_symmetric(Inputs<Vec3>(seed, false));
    }));
}

TEST(SteeringProperties, AFasterPursuerAlwaysMeetsItsTarget) {
    EXPECT_TRUE(rc::check([](std::uint64_t seed) {
        Inputs<Vec3d> in(seed, false);
        const Vec3d offset = in.vector();
        const Vec3d velocity = in.vector();
        const double speed = norm(velocity) + in.size();
        const double time = solve_intercept_time(offset, velocity, speed)->value();
        RC_ASSERT(std::abs(norm(offset + velocity * time) / (speed * time) - 1) < 1e-13);
    }));
}

}  // namespace
}  // namespace veer::test
