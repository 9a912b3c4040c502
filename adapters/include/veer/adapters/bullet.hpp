#pragma once

// Bullet 3: its rigid bodies as agents, and its objects as obstacles. The host links Bullet.
// See docs/adapters.md.

#include <btBulletDynamicsCommon.h>

#include <optional>

#include "veer/steering.hpp"

namespace veer::bullet {

inline Vec3 to_veer(const btVector3& v) noexcept {
    return {static_cast<float>(v.x()), static_cast<float>(v.y()), static_cast<float>(v.z())};
}

inline btVector3 to_bullet(Vec3 v) noexcept {
    return {v.x, v.y, v.z};
}

/// `limits`, at the body's centre of mass and with its velocity.
inline Agent3 agent_of(const btRigidBody& body, Agent3 limits = {}) noexcept {
    limits.position = to_veer(body.getCenterOfMassPosition());
    limits.velocity = to_veer(body.getLinearVelocity());
    return limits;
}

/// Accelerates a dynamic body for the coming step of `dt` seconds, whatever its mass, along the axes that its
/// linear factor allows. A body that has come to rest still falls asleep.
inline void accelerate(btRigidBody& body, Vec3 acceleration, float dt) noexcept {
    const btVector3 change = to_bullet(acceleration * dt) * body.getLinearFactor();
    if (change.fuzzyZero() || body.isStaticOrKinematicObject()) return;
    body.activate();
    body.setLinearVelocity(body.getLinearVelocity() + change);
}

/// A world's objects as an ObstacleQuery. Triggers (objects without contact response) are no obstacles, nor
/// is a surface that the cast leaves or runs along, such as the floor.
struct Obstacles {
    const btCollisionWorld& world;
    const btCollisionObject* ignored = nullptr;  ///< Usually the body that casts.
    int mask = btBroadphaseProxy::AllFilter;     ///< An object counts if its group shares a bit with this.

    std::optional<ObstacleHit<Vec3>> operator()(const ObstacleCast<Vec3>& cast) const noexcept;
};

namespace detail {

/// One of Bullet's callbacks, for rays or for sweeps, that keeps the nearest surface in the way.
template <class Callback, class Contact>
class Nearest : public Callback {
public:
    Nearest(const Obstacles& obstacles, const ObstacleCast<Vec3>& cast) noexcept
        : obstacles_(obstacles), cast_(cast) {}

    bool needsCollision(btBroadphaseProxy* proxy) const override {
        const auto* object = static_cast<const btCollisionObject*>(proxy->m_clientObject);
        return object != obstacles_.ignored && object->hasContactResponse() &&
               (proxy->m_collisionFilterGroup & obstacles_.mask) != 0;
    }

    btScalar addSingleResult(Contact& contact, bool in_world_axes) override {
        btVector3 normal = contact.m_hitNormalLocal;
        if (!in_world_axes) normal = object_of(contact)->getWorldTransform().getBasis() * normal;

        // Within about half a degree counts as along the surface: Bullet's normals are that rough.
        constexpr btScalar least_approach = 0.01F;
        const bool is_in_the_way = -normal.dot(to_bullet(cast_.direction)) > least_approach;
        if (is_in_the_way && contact.m_hitFraction <= this->m_closestHitFraction) {
            this->m_closestHitFraction = btMax(contact.m_hitFraction, btScalar{0});
            hit_ = {static_cast<float>(this->m_closestHitFraction) * cast_.max_distance, to_veer(normal)};
        }
        return this->m_closestHitFraction;
    }

    const std::optional<ObstacleHit<Vec3>>& hit() const noexcept { return hit_; }

private:
    static const btCollisionObject* object_of(const btCollisionWorld::LocalRayResult& contact) noexcept {
        return contact.m_collisionObject;
    }
    static const btCollisionObject* object_of(const btCollisionWorld::LocalConvexResult& contact) noexcept {
        return contact.m_hitCollisionObject;
    }

    const Obstacles& obstacles_;
    const ObstacleCast<Vec3>& cast_;
    std::optional<ObstacleHit<Vec3>> hit_;
};

using NearestToRay = Nearest<btCollisionWorld::RayResultCallback, btCollisionWorld::LocalRayResult>;
using NearestToSweep = Nearest<btCollisionWorld::ConvexResultCallback, btCollisionWorld::LocalConvexResult>;

}  // namespace detail

inline std::optional<ObstacleHit<Vec3>> Obstacles::operator()(const ObstacleCast<Vec3>& cast) const noexcept {
    const btVector3 start = to_bullet(cast.origin);
    const btVector3 end = to_bullet(cast.origin + cast.direction * cast.max_distance);
    if ((end - start).fuzzyZero()) return std::nullopt;  // Bullet would divide by its length.

    if (cast.radius == 0) {
        detail::NearestToRay nearest(*this, cast);
        world.rayTest(start, end, nearest);
        return nearest.hit();
    }
    const btSphereShape ball(cast.radius);
    const btMatrix3x3& upright = btMatrix3x3::getIdentity();
    detail::NearestToSweep nearest(*this, cast);
    world.convexSweepTest(&ball, btTransform(upright, start), btTransform(upright, end), nearest);
    return nearest.hit();
}

}  // namespace veer::bullet
