// Sliding and bouncing among the colliders, and getting out of them.
#include "spatial/collider_set.hpp"

namespace veer::detail {
namespace {

constexpr int max_escape_probes = 48;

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
    visit_near(position, radius, ignored, [&](const OwnedSolid&, const Nearest& nearest) {
        const double depth = radius - nearest.distance;
        if (depth > result.depth) {
            result.depth = depth;
            result.normal = nearest.normal;
        }
        result.push = result.push + nearest.normal * depth;
        ++count;
    });
    if (count > 1) result.push = result.push * (1.0 / count);
    return result;
}

/// The shortest move to a free place along `first_choice` or an axis. The nearest face alone is not
/// enough: between two shapes that touch, each would hand the ball to the other.
Vec3 ColliderSet::way_out(Vec3 position, float radius, Vec3 first_choice,
                          std::uint32_t ignored) const noexcept {
    const Vec3 directions[] = {first_choice, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1},
                               {0, 0, -1},   {0, 1, 0}, {0, -1, 0}};
    const float skin = contact_skin(position, {}, radius);
    Vec3 best = first_choice * radius;
    float shortest = infinity<float>;
    for (const Vec3 direction : directions) {
        if (in_space(direction, space_) != direction) continue;
        float distance = 0;
        for (int probe = 0; probe < max_escape_probes && distance < shortest; ++probe) {
            const double depth = overlap_at(position + direction * distance, radius, ignored).depth;
            if (depth == 0) {
                shortest = distance;
                best = direction * distance;
                break;
            }
            // No free place is nearer than the depth. The stride grows so that a long seam ends too.
            distance += max(static_cast<float>(depth) + skin, 0.25F * distance);
        }
    }
    return best;
}

Slide ColliderSet::slide_in_space(SlideRequest request, std::uint32_t ignored) const noexcept {
    const float skin = contact_skin(request.position, {}, request.radius);
    const Overlap overlap = overlap_at(request.position, request.radius + skin, ignored);
    if (overlap.depth > 2 * skin && request.max_escape > 0) {
        const Vec3 way = way_out(request.position, request.radius, to_float(overlap.normal), ignored);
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
