// Moving a ball among obstacles that are known only through casts.
// A `cast` is any callable from `const CastRequest&` to `std::optional<CastHit>`.
#pragma once

#include <optional>

#include "math/vector.hpp"
#include "veer/shape.hpp"

namespace veer::detail {

/// The surfaces that a move has touched.
class Contacts {
public:
    static constexpr int capacity = 5;

    int count() const noexcept { return count_; }
    Vec3 normal(int index) const noexcept { return normals_[index]; }

    /// `normal` is a unit vector, and count() is below the capacity.
    void add(Vec3 normal) noexcept { normals_[count_++] = normal; }

    /// The vector nearest to `motion` that goes into none of the surfaces: along one of them, along the
    /// crease of two, or zero in a corner. Use it on the velocity after a slide.
    Vec3 clip(Vec3 motion) const noexcept;

    /// `motion` tilted a little off the surfaces, so that rounding cannot make the next cast hit them.
    Vec3 lift(Vec3 motion) const noexcept;

private:
    bool allows(Vec3 motion, float slack) const noexcept;

    Vec3 normals_[capacity];
    int count_ = 0;
};

/// A ball that is to move by `displacement`.
struct SlideRequest {
    Vec3 position;
    Vec3 displacement;
    float radius = 0;
    float max_escape = 0;  ///< How far a ball that starts inside may be walked out, in place of its move.
};

struct Slide {
    Vec3 position;
    Contacts contacts;
};

/// A ball that is to travel at `velocity` for `duration` seconds.
struct BounceRequest {
    Vec3 position;
    Vec3 velocity;
    float duration = 0;
    float radius = 0;
    float restitution = 0;  ///< The share of the speed into a surface that comes back, 0 to 1.
};

struct Bounce {
    Vec3 position;
    Vec3 velocity;
};

/// The gap that a moving ball keeps to surfaces, so that rounding its position never puts it inside.
inline float contact_skin(Vec3 position, Vec3 displacement, float radius) noexcept {
    const float travel = abs(displacement.x) + abs(displacement.y) + abs(displacement.z);
    return 1e-3F * radius + 5e-7F * largest_component(position) + 2e-6F * travel;
}

/// Where a straight move ends, and what stopped it.
struct Sweep {
    Vec3 position;
    float share_left = 0;  ///< Of the displacement.
    std::optional<CastHit> hit;
};

template <class Cast>
Sweep sweep(const Cast& cast, Vec3 position, Vec3 displacement, float radius) noexcept {
    const float distance = length(displacement);
    if (distance == 0) return {position};
    const Vec3 direction = unit(displacement);
    const std::optional<CastHit> hit = cast(CastRequest{position, direction, distance, radius});
    if (!hit) return {position + displacement};
    return {position + direction * hit->distance, 1 - hit->distance / distance,
            CastHit{hit->distance, unit(hit->normal)}};
}

/// Moves a ball as far as it can go and then along what it has met. Every part of the path is cast,
/// so it enters nothing at any speed. A ball that starts inside and is not leaving goes out along the
/// normal, by `max_escape`.
template <class Cast>
Slide slide(const Cast& cast, const SlideRequest& request) noexcept {
    const float padded =
        request.radius + contact_skin(request.position, request.displacement, request.radius);
    Slide result{request.position};
    Vec3 wish = request.displacement;
    Vec3 move = wish;
    while (result.contacts.count() < Contacts::capacity) {
        const Sweep step = sweep(cast, result.position, move, padded);
        result.position = step.position;
        if (!step.hit) break;
        const Vec3 normal = step.hit->normal;
        const bool is_first = result.contacts.count() == 0;
        result.contacts.add(normal);
        if (is_first && step.hit->distance == 0 && request.max_escape > 0) {
            // Without the skin, only a ball that is truly inside is still in contact.
            const std::optional<CastHit> bare =
                cast(CastRequest{result.position, -normal, padded, request.radius});
            if (bare && bare->distance == 0) {
                result.position = sweep(cast, result.position, normal * request.max_escape, padded).position;
                break;
            }
        }
        wish = wish * step.share_left;
        move = result.contacts.lift(result.contacts.clip(wish));
    }
    return result;
}

/// Moves a ball and reflects it off what it meets. After five bounces it waits out the rest of the time.
template <class Cast>
Bounce bounce(const Cast& cast, const BounceRequest& request) noexcept {
    Vec3 move = request.velocity * request.duration;
    const float padded = request.radius + contact_skin(request.position, move, request.radius);
    Bounce result{request.position, request.velocity};
    Contacts touching;  // The surfaces met at the current position.
    float time_left = request.duration;
    for (int bounces = 0; bounces < Contacts::capacity; ++bounces) {
        const Sweep step = sweep(cast, result.position, move, padded);
        result.position = step.position;
        if (!step.hit) break;
        if (step.hit->distance > padded - request.radius) touching = {};
        touching.add(step.hit->normal);
        const Vec3 along = touching.clip(result.velocity);
        result.velocity = along + (along - result.velocity) * request.restitution;
        time_left *= step.share_left;
        move = touching.lift(result.velocity * time_left);
    }
    return result;
}

}  // namespace veer::detail
