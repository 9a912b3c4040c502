// Sliding and bouncing among the colliders, and getting out of them.
#include "spatial/collider_set.hpp"

namespace veer::detail {
namespace {

/// A way out that leads through more shapes than this is not followed.
constexpr int max_shapes_passed = 64;

/// How far a ball that overlaps `solid` must go to be clear of it, by a cast back from beyond it.
float exit_distance(const Solid& solid, Vec3 position, Vec3 direction, float radius) noexcept {
    const Aabb box = solid.bounds();
    const float beyond =
        max(dot(box.low - position, direction), dot(box.high - position, direction)) + 2 * radius;
    const Vec3 outside = position + direction * beyond;
    if (!is_finite(outside)) return 0;
    const std::optional<CastHit> hit = solid.cast({outside, -direction, beyond, radius});
    return hit ? beyond - hit->distance : 0;
}

}  // namespace

auto ColliderSet::moving_cast(std::uint32_t ignored) const noexcept {
    return [this, ignored](const CastRequest& request) -> std::optional<CastHit> {
        const std::optional<ColliderHit> first = cast(request, ignored, Grazing::passes);
        if (!first) return std::nullopt;
        return first->hit;
    };
}

ColliderSet::Overlap ColliderSet::overlap_at(Vec3 position, float radius,
                                             std::uint32_t ignored) const noexcept {
    Overlap result;
    int count = 0;
    visit_near(position, radius, ignored, [&](const OwnedSolid& item, const Nearest& nearest) {
        const double depth = radius - nearest.distance;
        if (depth > result.depth) {
            result.deepest = &item.solid;
            result.depth = depth;
            result.normal = nearest.normal;
        }
        result.push = result.push + nearest.normal * depth;
        ++count;
    });
    if (count > 1) result.push = result.push * (1.0 / count);
    return result;
}

/// The shortest move to a free place: through the nearest face if there is room behind it, else along an
/// axis. Faces alone would not do, since two shapes that touch would hand the ball back and forth. Every
/// step along the move leaves a shorter one, so a walk ends.
Vec3 ColliderSet::way_out(Vec3 position, float radius, const Overlap& overlap,
                          std::uint32_t ignored) const noexcept {
    const Vec3 through_face = to_float(overlap.normal * overlap.depth);
    if (overlap_at(position + through_face, radius, ignored).depth == 0) return through_face;

    constexpr Vec3 directions[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, 1, 0}, {0, -1, 0}};
    const float skin = contact_skin(position, {}, radius);
    Vec3 best = through_face;
    float shortest = infinity<float>;
    for (const Vec3 direction : directions) {
        if (in_space(direction, space_) != direction) continue;
        float distance = 0;
        for (int passed = 0; passed < max_shapes_passed && distance < shortest; ++passed) {
            const Vec3 probe = position + direction * distance;
            const Solid* const blocking = overlap_at(probe, radius, ignored).deepest;
            if (blocking == nullptr) {
                shortest = distance;
                best = direction * distance;
                break;
            }
            distance += exit_distance(*blocking, probe, direction, radius) + skin;
        }
    }
    return best;
}

Slide ColliderSet::slide_in_space(SlideRequest request, std::uint32_t ignored) const noexcept {
    const float skin = contact_skin(request.position, {}, request.radius);
    const Overlap overlap = overlap_at(request.position, request.radius + skin, ignored);
    if (overlap.depth > 2 * skin && request.max_escape > 0) {
        const Vec3 way = way_out(request.position, request.radius, overlap, ignored);
        Slide escape{request.position + limit(way, request.max_escape)};
        escape.contacts.add(unit(way));
        return escape;
    }
    request.max_escape = 0;
    if (overlap.depth > 0.5 * skin && overlap.depth <= 2 * skin) {
        // Rounding has worn the skin thin, or the ball was put down touching.
        const SlideRequest restore{request.position, to_float(overlap.push), request.radius};
        request.position = detail::slide(moving_cast(ignored), restore).position;
    }
    return detail::slide(moving_cast(ignored), request);
}

Slide ColliderSet::slide(const SlideRequest& request, std::uint32_t ignored) const noexcept {
    const Vec3 displacement = in_space(request.displacement, space_);
    if (is_clear(request.position, displacement, request.radius)) return {request.position + displacement};
    const Vec3 start = in_space(request.position, space_);
    Slide result = slide_in_space({start, displacement, request.radius, request.max_escape}, ignored);
    result.position = result.position + (request.position - start);
    return result;
}

Bounce ColliderSet::bounce(const BounceRequest& request, std::uint32_t ignored) const noexcept {
    BounceRequest flat = request;
    flat.velocity = in_space(request.velocity, space_);
    const Vec3 displacement = flat.velocity * request.duration;
    if (is_clear(request.position, displacement, request.radius)) {
        return {request.position + displacement, request.velocity};
    }
    const Vec3 start = in_space(request.position, space_);
    flat.position = slide_in_space({start, {}, request.radius, request.radius}, ignored).position;
    const Bounce result = detail::bounce(moving_cast(ignored), flat);
    return {result.position + (request.position - start),
            result.velocity + (request.velocity - in_space(request.velocity, space_))};
}

}  // namespace veer::detail
