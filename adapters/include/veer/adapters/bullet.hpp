#pragma once

// Bullet 3: its rigid bodies as agents, and its objects as obstacles. The host links Bullet.
// See docs/adapters.md.

#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>
#include <btBulletDynamicsCommon.h>

#include <optional>

#include "veer/steering.hpp"

namespace veer::bullet {

/// The same vector as Veer's type, in single precision.
inline Vec3 to_veer(const btVector3& v) noexcept {
    return {static_cast<float>(v.x()), static_cast<float>(v.y()), static_cast<float>(v.z())};
}

/// The same vector as Bullet's type.
inline btVector3 to_bullet(Vec3 v) noexcept {
    return {v.x, v.y, v.z};
}

/// `limits`, at the body's center of mass and with its velocity.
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
/// is a surface that the cast leaves or runs along, such as the floor, of however many triangles or tiles.
/// Several threads may cast at once, while nothing changes the world.
struct Obstacles {
    const btCollisionWorld& world;
    const btCollisionObject* ignored = nullptr;  ///< Usually the body that casts.
    int mask = btBroadphaseProxy::AllFilter;     ///< An object counts if its group shares a bit with this.

    std::optional<ObstacleHit<Vec3>> operator()(const ObstacleCast<Vec3>& cast) const noexcept;
};

namespace detail {

/// Within about half a degree counts as along a surface: Bullet's normals are that rough.
inline constexpr btScalar least_approach = 0.01F;

/// A ball's way. With a radius of 0 it is a ray.
struct Sweep {
    btVector3 start;
    btVector3 end;
    btScalar radius;

    bool approaches(const btVector3& normal) const {
        return -normal.dot(end - start) > least_approach * start.distance(end);
    }

    btDbvtVolume bounds() const {
        const btVector3 ends[] = {start, end};
        btDbvtVolume volume = btDbvtVolume::FromPoints(ends, 2);
        volume.Expand({radius, radius, radius});
        return volume;
    }

    bool crosses(const btVector3& low, const btVector3& high) const {
        const btVector3 reach(radius, radius, radius);
        btScalar share = 1;
        btVector3 normal;
        return btRayAabb(start, end, low - reach, high + reach, share, normal);
    }
};

inline btTransform upright_at(const btVector3& position) {
    return btTransform(btMatrix3x3::getIdentity(), position);
}

/// A shape of an object: its own, or a part of that.
struct Piece {
    btCollisionObject* object;
    const btCollisionShape* shape;
    btTransform transform;
};

/// Asks by box, since the broad phase's ray test has one stack for all threads.
template <class Visit>
void for_each_object(const Obstacles& obstacles, const Sweep& sweep, const Visit& visit) {
    const auto filter = [&](const btBroadphaseProxy& proxy) {
        auto* object = static_cast<btCollisionObject*>(proxy.m_clientObject);
        if (object == obstacles.ignored || !object->hasContactResponse()) return;
        if ((proxy.m_collisionFilterGroup & obstacles.mask) == 0) return;
        if (!sweep.crosses(proxy.m_aabbMin, proxy.m_aabbMax)) return;
        visit(Piece{object, object->getCollisionShape(), object->getWorldTransform()});
    };
    struct Callback : btBroadphaseAabbCallback {
        explicit Callback(decltype(filter)& wanted) : take(wanted) {}
        bool process(const btBroadphaseProxy* proxy) override {
            take(*proxy);
            return true;
        }
        decltype(filter)& take;
    } callback(filter);
    // It changes nothing, though it is not marked so.
    auto* broad_phase = const_cast<btBroadphaseInterface*>(obstacles.world.getBroadphase());
    const btDbvtVolume bounds = sweep.bounds();
    broad_phase->aabbTest(bounds.Mins(), bounds.Maxs(), callback);
}

/// Takes a piece apart into the convex shapes, triangles and planes that lie near the sweep.
template <class Visit>
class Splitter : btTriangleCallback, btDbvt::ICollide {
public:
    static void split(const Piece& piece, const Sweep& sweep, const Visit& visit) {
        if (piece.shape->isConvex() || piece.shape->isInfinite()) return visit(piece);
        Splitter splitter(piece, sweep, visit);
        const btDbvtVolume bounds = splitter.local_.bounds();
        if (piece.shape->isConcave()) {
            const auto* mesh = static_cast<const btConcaveShape*>(piece.shape);
            mesh->processAllTriangles(&splitter, bounds.Mins(), bounds.Maxs());
        } else if (piece.shape->isCompound()) {
            const btDbvt* tree = splitter.compound().getDynamicAabbTree();
            if (tree != nullptr) return tree->collideTV(tree->m_root, bounds, splitter);
            for (int child = 0; child < splitter.compound().getNumChildShapes(); ++child) {
                splitter.split_child(child);
            }
        }
    }

private:
    Splitter(const Piece& whole, const Sweep& sweep, const Visit& visit)
        : whole_(whole),
          sweep_(sweep),
          local_{whole.transform.invXform(sweep.start), whole.transform.invXform(sweep.end),
                 sweep.radius + whole.shape->getMargin()},
          visit_(visit) {}

    const btCompoundShape& compound() const { return *static_cast<const btCompoundShape*>(whole_.shape); }

    void split_child(int child) {
        const btTransform transform = whole_.transform * compound().getChildTransform(child);
        split({whole_.object, compound().getChildShape(child), transform}, sweep_, visit_);
    }

    using btDbvt::ICollide::Process;
    void Process(const btDbvtNode* leaf) override { split_child(leaf->dataAsInt); }

    void processTriangle(btVector3* corners, int /*part*/, int /*index*/) override {
        const btDbvtVolume bounds = btDbvtVolume::FromPoints(corners, 3);
        if (!local_.crosses(bounds.Mins(), bounds.Maxs())) return;
        btTriangleShape triangle(corners[0], corners[1], corners[2]);
        triangle.setMargin(whole_.shape->getMargin());
        visit_(Piece{whole_.object, &triangle, whole_.transform});
    }

    const Piece& whole_;
    const Sweep& sweep_;
    Sweep local_;
    const Visit& visit_;
};

template <class Visit>
void for_each_piece(const Obstacles& obstacles, const Sweep& sweep, const Visit& visit) {
    for_each_object(obstacles, sweep,
                    [&](const Piece& piece) { Splitter<Visit>::split(piece, sweep, visit); });
}

/// A point of a surface, and the surface's tangent plane there.
struct Contact {
    btVector3 point;
    btVector3 normal;
    btScalar share = 0;  ///< Of the sweep.

    btScalar height_of(const btVector3& position) const { return normal.dot(position - point); }
};

/// One of Bullet's callbacks, for rays or for sweeps, that keeps the first surface that is approached.
template <class Callback, class Report>
struct FirstContact : Callback {
    explicit FirstContact(const Sweep& way) : sweep(way) {}

    /// The world's own tests give every normal in world axes.
    btScalar addSingleResult(Report& report, bool /*in_world_axes*/) override {
        const btVector3& normal = report.m_hitNormalLocal;
        if (sweep.approaches(normal) && report.m_hitFraction <= this->m_closestHitFraction) {
            const btScalar share = this->m_closestHitFraction = btMax(report.m_hitFraction, btScalar{0});
            found = {sweep.start.lerp(sweep.end, share), normal, share};
            if constexpr (requires { report.m_hitPointLocal; }) found->point = report.m_hitPointLocal;
        }
        return this->m_closestHitFraction;
    }

    const Sweep& sweep;
    std::optional<Contact> found;
};

inline std::optional<Contact> cast_ray(const Obstacles& obstacles, const Sweep& ray) {
    FirstContact<btCollisionWorld::RayResultCallback, btCollisionWorld::LocalRayResult> first(ray);
    for_each_object(obstacles, ray, [&](const Piece& piece) {
        btCollisionWorld::rayTestSingle(upright_at(ray.start), upright_at(ray.end), piece.object, piece.shape,
                                        piece.transform, first);
    });
    return first.found;
}

inline std::optional<Contact> sweep_at(const Piece& piece, const Sweep& sweep) {
    FirstContact<btCollisionWorld::ConvexResultCallback, btCollisionWorld::LocalConvexResult> first(sweep);
    const btSphereShape ball(sweep.radius);
    btCollisionWorld::objectQuerySingle(&ball, upright_at(sweep.start), upright_at(sweep.end), piece.object,
                                        piece.shape, piece.transform, first, 0);
    return first.found;
}

inline std::optional<Contact> nearest_point(const Piece& piece, const btVector3& position, btScalar radius) {
    if (piece.shape->getShapeType() == BOX_SHAPE_PROXYTYPE && piece.shape->getMargin() > 0) {
        // The margin rounds a box's edges, which would leave a groove between two tiles.
        btBoxShape sharp(static_cast<const btBoxShape*>(piece.shape)->getHalfExtentsWithMargin());
        sharp.setMargin(0);
        return nearest_point({piece.object, &sharp, piece.transform}, position, radius);
    }
    if (piece.shape->isInfinite()) {
        const auto& plane = *static_cast<const btStaticPlaneShape*>(piece.shape);
        const btVector3& normal = plane.getPlaneNormal();
        return Contact{piece.transform(normal * plane.getPlaneConstant()),
                       piece.transform.getBasis() * normal};
    }
    const btSphereShape ball(radius);
    btVoronoiSimplexSolver simplex;
    btGjkEpaPenetrationDepthSolver depth;
    btGjkPairDetector::ClosestPointInput input;
    input.m_transformA = upright_at(position);
    input.m_transformB = piece.transform;
    btPointCollector nearest;
    btGjkPairDetector(&ball, static_cast<const btConvexShape*>(piece.shape), &simplex, &depth)
        .getClosestPoints(input, nearest, nullptr);
    if (!nearest.m_hasResult) return std::nullopt;
    return Contact{nearest.m_pointInWorld, nearest.m_normalOnBInWorld};
}

/// Whether `contact` is only where `piece` continues `surface`. A ball that is sunk in a floor meets the edge
/// of each triangle or tile ahead, but would pass over them if it were lifted out.
inline bool is_seam(const Contact& surface, const Piece& piece, const Contact& contact, Sweep sweep) {
    const btScalar slack = least_approach * (sweep.radius + sweep.start.distance(sweep.end) / 10);
    if (surface.height_of(contact.point) > slack) return false;
    for (btVector3* end : {&sweep.start, &sweep.end}) {
        *end += surface.normal * btMax(sweep.radius + slack - surface.height_of(*end), btScalar{0});
    }
    return !sweep_at(piece, sweep);
}

inline std::optional<Contact> cast_ball(const Obstacles& obstacles, const Sweep& sweep) {
    btAlignedObjectArray<Contact> alongside;
    const btScalar reach = sweep.radius + least_approach * (sweep.radius + sweep.start.distance(sweep.end));
    for_each_piece(obstacles, {sweep.start, sweep.start, reach}, [&](const Piece& piece) {
        const std::optional<Contact> surface = nearest_point(piece, sweep.start, sweep.radius);
        if (!surface || sweep.approaches(surface->normal) || surface->height_of(sweep.start) > reach) return;
        alongside.push_back(*surface);
    });

    std::optional<Contact> first;
    for_each_piece(obstacles, sweep, [&](const Piece& piece) {
        const std::optional<Contact> contact = sweep_at(piece, sweep);
        if (!contact || (first && first->share <= contact->share)) return;
        for (int index = 0; index < alongside.size(); ++index) {
            if (is_seam(alongside[index], piece, *contact, sweep)) return;
        }
        first = contact;
    });
    return first;
}

}  // namespace detail

inline std::optional<ObstacleHit<Vec3>> Obstacles::operator()(const ObstacleCast<Vec3>& cast) const noexcept {
    const detail::Sweep sweep{to_bullet(cast.origin),
                              to_bullet(cast.origin + cast.direction * cast.max_distance), cast.radius};
    if ((sweep.end - sweep.start).fuzzyZero()) return std::nullopt;  // Bullet would divide by its length.

    const auto contact = cast.radius == 0 ? detail::cast_ray(*this, sweep) : detail::cast_ball(*this, sweep);
    if (!contact) return std::nullopt;
    return ObstacleHit<Vec3>{static_cast<float>(contact->share) * cast.max_distance,
                             to_veer(contact->normal)};
}

}  // namespace veer::bullet
