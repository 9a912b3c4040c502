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

auto ColliderSet::moving_cast(const SolidFilter& filter) const noexcept {
    return [this, &filter](const CastRequest& request) -> std::optional<CastHit> {
        const std::optional<ColliderHit> first = cast(request, filter, Grazing::passes);
        if (!first) return std::nullopt;
        return first->hit;
    };
}

ColliderSet::Overlap ColliderSet::overlap_at(Vec3 position, float radius,
                                             const SolidFilter& filter) const noexcept {
    // Pushes are summed as whole numbers, so that their order does not matter.
    const double grain = (radius + largest_component(position) * 1e-6 + 1e-30) * 0x1p-30;
    const auto grains = [&](double part) {
        return static_cast<double>(static_cast<std::int64_t>(clamp(part / grain, -0x1p40, 0x1p40)));
    };
    Overlap result;
    int count = 0;
    visit_near(position, radius, filter, [&](const OwnedSolid& item, const Nearest& nearest) {
        const double depth = radius - nearest.distance;
        if (depth > result.depth || (depth == result.depth && item.key < result.deepest_key)) {
            result.deepest = item.solid;
            result.deepest_key = item.key;
            result.depth = depth;
            result.normal = nearest.normal;
        }
        if (!item.is_moving) result.fixed_depth = max(result.fixed_depth, depth);
        const Vec3d push = nearest.normal * depth;
        result.push = result.push + Vec3d{grains(push.x), grains(push.y), grains(push.z)};
        ++count;
    });
    if (count > 0) result.push = result.push * (grain / count);
    return result;
}

/// The shortest move to a free place: through the nearest face if there is room behind it, else along an
/// axis. Faces alone would not do, since two shapes that touch would hand the ball back and forth. Every
/// step along the move leaves a shorter one, so a walk ends. If it `is_fenced`, no way leads through a fixed
/// solid.
Vec3 ColliderSet::way_out(Vec3 position, float radius, const Overlap& overlap, const SolidFilter& filter,
                          bool is_fenced) const noexcept {
    SolidFilter fences = filter;
    fences.fixed_only = true;
    const auto is_open = [&](Vec3 way) {
        if (is_fenced)
            return !cast({position, unit(way), length(way), radius * 0.99F}, fences, Grazing::passes);
        return !exit_from_polygons(position + way, filter);
    };
    const Vec3 through_face = to_float(overlap.normal * overlap.depth);
    if (overlap_at(position + through_face, radius, filter).depth == 0 && is_open(through_face))
        return through_face;

    const Vec3 aside = space_ == Space::xyz ? unit(perpendicular(through_face))
                                            : raised(unit(perpendicular(flat(through_face))));
    const Vec3 directions[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1},
                               {0, 1, 0}, {0, -1, 0}, aside,     -aside};
    const float skin = contact_skin(position, {}, radius);
    Vec3 best = through_face;
    float shortest = infinity<float>;
    for (const Vec3 direction : std::span(directions).first(is_fenced ? 8 : 6)) {
        if (in_space(direction, space_) != direction) continue;
        float distance = 0;
        for (int passed = 0; passed < max_shapes_passed && distance < shortest; ++passed) {
            const Vec3 probe = position + direction * distance;
            const Overlap blocking = overlap_at(probe, radius, filter);
            if (blocking.depth == 0) {
                if (!is_open(direction * distance)) break;
                shortest = distance;
                best = direction * distance;
                break;
            }
            distance += exit_distance(blocking.deepest, probe, direction, radius) + skin;
        }
    }
    return best;
}

Slide ColliderSet::slide_in_space(SlideRequest request, const SolidFilter& filter) const noexcept {
    const auto walk = [&](Vec3 way) {
        Slide escape{request.position + limit(way, request.max_escape)};
        escape.contacts.add(unit(way));
        return escape;
    };
    const float skin = contact_skin(request.position, {}, request.radius);
    const std::optional<Exit> exit = exit_from_polygons(request.position, filter);
    if (exit && request.max_escape > 0)
        return walk(exit->direction * (exit->distance + request.radius + skin));

    const Overlap overlap = overlap_at(request.position, request.radius + skin, filter);
    if (overlap.depth > 4 * skin && request.max_escape > 0) {
        const bool is_fenced = overlap.fixed_depth <= 4 * skin;
        Slide escape = walk(way_out(request.position, request.radius, overlap, filter, is_fenced));
        if (!is_fenced) return escape;
        SolidFilter fences = filter;
        fences.fixed_only = true;
        const SlideRequest shove{request.position, escape.position - request.position, request.radius};
        escape.position = detail::slide(moving_cast(fences), shove).position;
        return escape;
    }
    request.max_escape = 0;
    if (overlap.depth > 0.5 * skin && overlap.depth <= 4 * skin) {
        // Rounding has worn the skin thin, or the ball was put down touching.
        const SlideRequest restore{request.position, to_float(overlap.push), request.radius};
        request.position = detail::slide(moving_cast(filter), restore).position;
    }
    const Slide slid = detail::slide(moving_cast(filter), request);
    if (slid.contacts.count() < 2) return slid;
    // A gap that is just as wide as the ball has no room for its skin.
    request.radius = max(
        request.radius - 0.5F * skin - contact_skin(request.position, request.displacement, request.radius),
        0);
    const Slide squeezed = detail::slide(moving_cast(filter), request);
    const float gain =
        distance(request.position, squeezed.position) - distance(request.position, slid.position);
    return gain > max(length(request.displacement) / 2, skin) ? squeezed : slid;
}

Slide ColliderSet::slide(const SlideRequest& request, const SolidFilter& filter) const noexcept {
    const Vec3 displacement = in_space(request.displacement, space_);
    if (is_clear(request.position, displacement, request.radius)) return {request.position + displacement};
    const Vec3 start = in_space(request.position, space_);
    Slide result = slide_in_space({start, displacement, request.radius, request.max_escape}, filter);
    result.position = result.position + (request.position - start);
    return result;
}

Bounce ColliderSet::bounce(const BounceRequest& request, const SolidFilter& filter) const noexcept {
    BounceRequest flat = request;
    flat.velocity = in_space(request.velocity, space_);
    const Vec3 displacement = flat.velocity * request.duration;
    if (is_clear(request.position, displacement, request.radius)) {
        return {request.position + displacement, request.velocity};
    }
    const Vec3 start = in_space(request.position, space_);
    flat.position = slide_in_space({start, {}, request.radius, request.radius}, filter).position;
    const Bounce result = detail::bounce(moving_cast(filter), flat);
    return {result.position + (request.position - start),
            result.velocity + (request.velocity - in_space(request.velocity, space_))};
}

}  // namespace veer::detail
