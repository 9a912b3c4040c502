#pragma once

// Box2D 2.4: its bodies as agents, and its fixtures as obstacles. The host links Box2D. See docs/adapters.md.

#include <box2d/b2_distance.h>
#include <box2d/b2_time_of_impact.h>
#include <box2d/box2d.h>

#include <cstdint>
#include <optional>

#include "veer/steering.hpp"

namespace veer::box2d {

/// The same vector as Veer's type.
inline Vec2 to_veer(b2Vec2 v) noexcept {
    return {v.x, v.y};
}

/// The same vector as Box2D's type.
inline b2Vec2 to_box2d(Vec2 v) noexcept {
    return {v.x, v.y};
}

/// `limits`, at the body's center of mass and with its velocity.
inline Agent2 agent_of(const b2Body& body, Agent2 limits = {}) noexcept {
    limits.position = to_veer(body.GetWorldCenter());
    limits.velocity = to_veer(body.GetLinearVelocity());
    return limits;
}

/// Accelerates a dynamic or kinematic body for the coming step of `dt` seconds, whatever its mass.
/// A dynamic body that has come to rest still falls asleep.
inline void accelerate(b2Body& body, Vec2 acceleration, float dt) noexcept {
    if (acceleration == Vec2{}) return;
    const b2Vec2 change = to_box2d(acceleration * dt);
    if (body.GetType() == b2_dynamicBody) {
        // Unlike a new velocity, an impulse does not restart the body's count toward sleep.
        body.ApplyLinearImpulseToCenter(body.GetMass() * change, true);
    } else {
        body.SetLinearVelocity(body.GetLinearVelocity() + change);
    }
}

/// A world's fixtures as an ObstacleQuery. Sensors are no obstacles, nor is the back of a one-sided edge.
/// A cast that starts inside a fixture and is not leaving hits at 0.
struct Obstacles {
    const b2World& world;
    const b2Body* ignored = nullptr;  ///< Usually the body that casts.
    std::uint16_t mask = 0xFFFF;      ///< A fixture counts if its `categoryBits` share a bit with this.

    std::optional<ObstacleHit<Vec2>> operator()(const ObstacleCast<Vec2>& cast) const noexcept;
};

namespace detail {

inline bool is_behind(const b2FixtureProxy& part, b2Vec2 point) noexcept {
    const b2Shape* shape = part.fixture->GetShape();
    b2EdgeShape edge;
    if (shape->GetType() == b2Shape::e_edge) edge = *static_cast<const b2EdgeShape*>(shape);
    if (shape->GetType() == b2Shape::e_chain) {
        static_cast<const b2ChainShape*>(shape)->GetChildEdge(&edge, part.childIndex);
    }
    if (!edge.m_oneSided) return false;
    const b2Vec2 local = part.fixture->GetBody()->GetLocalPoint(point);
    return b2Cross(edge.m_vertex2 - edge.m_vertex1, local - edge.m_vertex1) > 0;
}

// Box2D's structs are filled field by field, since which of them are aggregates differs by release.
inline b2Sweep sweep_between(b2Vec2 from, b2Vec2 to, float angle) noexcept {
    b2Sweep sweep{};
    sweep.localCenter.SetZero();
    sweep.c0 = from;
    sweep.c = to;
    sweep.a0 = sweep.a = angle;
    return sweep;
}

/// From the first shape toward the second, at a share of the sweep. Zero if their cores overlap.
inline b2Vec2 normal_at(const b2TOIInput& pair, float share) noexcept {
    b2DistanceInput input{};
    input.proxyA = pair.proxyA;
    input.proxyB = pair.proxyB;
    pair.sweepA.GetTransform(&input.transformA, share);
    pair.sweepB.GetTransform(&input.transformB, share);
    b2SimplexCache cache{};
    b2DistanceOutput nearest{};
    b2Distance(&nearest, &cache, &input);
    b2Vec2 normal = nearest.pointB - nearest.pointA;
    return normal.Normalize() > 0 ? normal : b2Vec2(0, 0);
}

/// Casts against one convex part. By time of impact, since b2ShapeCast misses what it starts in contact with.
inline std::optional<ObstacleHit<Vec2>> cast_at(const b2FixtureProxy& part,
                                                const ObstacleCast<Vec2>& cast) noexcept {
    const b2Body& body = *part.fixture->GetBody();
    const b2Vec2 center(0, 0);
    const Vec2 end = cast.origin + cast.direction * cast.max_distance;
    b2TOIInput pair{};
    pair.sweepA = sweep_between(body.GetPosition(), body.GetPosition(), body.GetAngle());
    pair.sweepB = sweep_between(to_box2d(cast.origin), to_box2d(end), 0);
    pair.tMax = 1;
    pair.proxyA.Set(part.fixture->GetShape(), part.childIndex);
    pair.proxyB.Set(&center, 1, cast.radius + 3 * b2_linearSlop);  // Box2D lets shapes sink in by as much.

    b2TOIOutput impact{};
    b2TimeOfImpact(&impact, &pair);
    if (impact.state == b2TOIOutput::e_separated) return std::nullopt;

    const b2Vec2 normal = normal_at(pair, impact.t);
    if (normal == b2Vec2(0, 0)) return ObstacleHit<Vec2>{impact.t * cast.max_distance, -cast.direction};
    if (b2Dot(normal, to_box2d(cast.direction)) >= 0) return std::nullopt;
    return ObstacleHit<Vec2>{impact.t * cast.max_distance, to_veer(normal)};
}

/// Asks the broad phase itself, since b2World::QueryAABB does not say which edge of a chain it has found.
struct Search {
    const Obstacles& obstacles;
    const ObstacleCast<Vec2>& cast;
    const b2BroadPhase& broad_phase;
    std::optional<ObstacleHit<Vec2>> nearest;

    bool counts(const b2Fixture& fixture) const noexcept {
        return !fixture.IsSensor() && fixture.GetBody() != obstacles.ignored &&
               (fixture.GetFilterData().categoryBits & obstacles.mask) != 0;
    }

    bool QueryCallback(int32 proxy) noexcept {
        const auto& part = *static_cast<const b2FixtureProxy*>(broad_phase.GetUserData(proxy));
        if (!counts(*part.fixture) || is_behind(part, to_box2d(cast.origin))) return true;
        const std::optional<ObstacleHit<Vec2>> hit = cast_at(part, cast);
        if (hit && (!nearest || hit->distance < nearest->distance)) nearest = hit;
        return true;
    }
};

}  // namespace detail

inline std::optional<ObstacleHit<Vec2>> Obstacles::operator()(const ObstacleCast<Vec2>& cast) const noexcept {
    const b2Vec2 start = to_box2d(cast.origin);
    const b2Vec2 end = to_box2d(cast.origin + cast.direction * cast.max_distance);
    const b2Vec2 reach(cast.radius, cast.radius);
    detail::Search search{*this, cast, world.GetContactManager().m_broadPhase, std::nullopt};
    b2AABB box{};
    box.lowerBound = b2Min(start, end) - reach;
    box.upperBound = b2Max(start, end) + reach;
    search.broad_phase.Query(&search, box);
    return search.nearest;
}

}  // namespace veer::box2d
