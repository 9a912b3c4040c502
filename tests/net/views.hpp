#pragma once

// What a server has and what a replica shows, in forms that can be compared.

#include <bit>
#include <map>

#include "veer/replication.hpp"
#include "world/fixture.hpp"

namespace veer::test {

/// Missiles by their ids on the wire.
using Sky = std::map<std::uint64_t, ReplicaMissile>;

inline Sky sky_of(const World& world, const Replicator& replicator) {
    Sky sky;
    for (const Entity entity : world.view<Missile>()) {
        const Missile missile = *world.get<Missile>(entity);
        sky[replicator.id_of(entity).value()] = {.position = *world.position(entity),
                                                 .velocity = missile.velocity,
                                                 .damage = missile.damage,
                                                 .radius = missile.radius,
                                                 .from_player = missile.from_player,
                                                 .homes = missile.turn_rate > 0};
    }
    return sky;
}

inline bool same_bits(Vec3 a, Vec3 b) {
    using Bits = std::array<std::uint32_t, 3>;
    return std::bit_cast<Bits>(a) == std::bit_cast<Bits>(b);
}

/// The replica has just these missiles at its tick: straight ones to the bit, and homing ones within
/// `homing_slack`.
inline testing::AssertionResult shows(const Replica& replica, const Sky& sky, double homing_slack = 0) {
    const std::vector<ReplicaMissile> shown = or_throw(replica.missiles(static_cast<double>(replica.tick())));
    const auto failure = [&] { return testing::AssertionFailure() << "at tick " << replica.tick() << ", "; };
    if (shown.size() != sky.size()) return failure() << shown.size() << " missiles, not " << sky.size();
    for (const ReplicaMissile& seen : shown) {
        if (!sky.contains(seen.id)) return failure() << "missile " << seen.id << " should be gone";
        const ReplicaMissile& real = sky.at(seen.id);
        if (seen.damage != real.damage || seen.radius != real.radius ||
            seen.from_player != real.from_player || seen.homes != real.homes) {
            return failure() << "missile " << seen.id << " is of another kind";
        }
        const bool is_right =
            real.homes ? norm(seen.position - real.position) <= homing_slack
                       : same_bits(seen.position, real.position) && same_bits(seen.velocity, real.velocity);
        if (!is_right) return failure() << seen.id << " is at " << seen.position << ", not " << real.position;
    }
    return testing::AssertionSuccess();
}

}  // namespace veer::test
