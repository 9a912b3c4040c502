#include "world/solids/geometry.hpp"

#include "math/check.hpp"
#include "math/memory.hpp"
#include "motion/checks.hpp"
#include "reflect/validation.hpp"
#include "veer/float_guard.hpp"
#include "world/plane.hpp"
#include "world/solids/solid_target.hpp"

namespace veer {
namespace detail {
namespace {

/// The host's answer, with the cast made at the entity's own height and the normal laid into the plane.
std::optional<CastHit> ask_host(const Simulation& simulation, std::uint32_t slot, CastRequest request) {
    request.origin = carrying(request.origin, simulation.entities.positions[slot], simulation.space());
    const HostCast& host = simulation.host_cast;
    const std::optional<CastHit> hit = host.cast(host.context, request, simulation.entities.handle(slot));
    if (!hit) return std::nullopt;
    if (!check_hit(*hit, request.max_distance)) {
        simulation.saw_bad_host_hit = true;
        return std::nullopt;
    }
    const Vec3 normal = in_space(hit->normal, simulation.space());
    if (is_zero(normal)) return std::nullopt;  // The floor.
    return CastHit{hit->distance, unit(normal)};
}

std::optional<CastHit> first_hit(const Simulation& simulation, std::uint32_t slot, const CastRequest& request,
                                 std::uint32_t welcome, Grazing grazing) {
    const ColliderSet& set = simulation.colliders.set;
    std::optional<ColliderHit> own;
    if (!set.empty()) own = set.cast(request, filter_for(simulation, slot), grazing);
    std::optional<CastHit> hit;
    if (simulation.host_cast.cast != nullptr) hit = ask_host(simulation, slot, request);
    if (!own || (hit && hit->distance <= own->hit.distance)) return hit;
    const bool is_welcome = own->owner == welcome && is_solid_target(simulation, slot, welcome);
    return is_welcome ? std::nullopt : std::optional(own->hit);
}

auto host_cast_for(const Simulation& simulation, std::uint32_t slot) {
    return [&simulation, slot](const CastRequest& request) {
        return first_hit(simulation, slot, request, no_slot, Grazing::passes);
    };
}

Status check_request(const CastRequest& request, Space space) {
    constexpr Field point{.type = FieldType::vector};
    constexpr Field distance = Field{}.at_least(0);
    VEER_TRY(check_item(point, &request.origin, "request.origin"));
    VEER_TRY(check_finite("request.direction", request.direction));
    VEER_TRY(check_number(distance, request.max_distance, "request.max_distance"));
    VEER_TRY(check_number(distance, request.radius, "request.radius"));
    return check_direction("request.direction", request.direction, space);
}

}  // namespace

SolidFilter filter_at(float height, float radius) {
    SolidFilter filter;
    filter.feet = height + 1e-3F * radius + 1e-6F * abs(height);
    filter.middle = height + max(radius, 0.5F) / 8;
    filter.head = height + 2 * max(radius, 0.5F);
    return filter;
}

SolidFilter filter_for(const Simulation& simulation, std::uint32_t slot) {
    const bool has_heights = simulation.space() == Space::xz;
    const Storage& entities = simulation.entities;
    SolidFilter filter =
        has_heights ? filter_at(entities.positions[slot].y, radius_of(simulation, slot)) : SolidFilter();
    filter.ignored = slot;
    filter.skips_shapes = simulation.host_cast.cast != nullptr;
    if (!has_heights || !entities.has<MeshPrimitive>(slot)) return filter;
    // Its own roll, as of a ball, must not make it taller.
    Shape shape = shape_of(entities, slot);
    shape.rotation = {};
    const Heights own = heights_of(shape);
    const float step = (own.top - own.bottom) / 8;
    filter.feet = own.bottom + step;
    filter.head = own.top;
    return filter;
}

std::optional<CastHit> cast_quietly(const Simulation& simulation, std::uint32_t slot,
                                    const CastRequest& request, std::uint32_t welcome) {
    return first_hit(simulation, slot, request, welcome, Grazing::hits);
}

std::optional<CastHit> cast_for(const Simulation& simulation, std::uint32_t slot, const CastRequest& request,
                                std::uint32_t welcome) {
    const std::optional<CastHit> hit = cast_quietly(simulation, slot, request, welcome);
    if (simulation.on_cast) simulation.on_cast(request, hit);
    return hit;
}

Slide slide_for(const Simulation& simulation, std::uint32_t slot, const SlideRequest& request) {
    if (simulation.host_cast.cast != nullptr) return slide(host_cast_for(simulation, slot), request);
    return simulation.colliders.set.slide(request, filter_for(simulation, slot));
}

Bounce bounce_for(const Simulation& simulation, std::uint32_t slot, const BounceRequest& request) {
    if (simulation.host_cast.cast != nullptr) return bounce(host_cast_for(simulation, slot), request);
    return simulation.colliders.set.bounce(request, filter_for(simulation, slot));
}

}  // namespace detail

void World::set_host_cast(HostCast host) noexcept {
    state_->host_cast = host;
}

Result<std::optional<World::Hit>> World::cast(const CastRequest& request) noexcept {
    const FloatGuard guard;
    VEER_TRY(detail::check_request(request, state_->space()));
    CastRequest unit_request = request;
    unit_request.direction = detail::unit(detail::in_space(request.direction, state_->space()));

    const HostCast& host = state_->host_cast;
    const std::optional<CastHit> hit =
        host.cast != nullptr ? host.cast(host.context, unit_request, {}) : std::nullopt;
    if (hit && !detail::check_hit(*hit, request.max_distance)) {
        return Error(ErrorCode::invalid_argument, "host cast",
                     "gave a hit that is not finite, has a zero normal or lies outside the cast");
    }
    const Status indexed = detail::allocating("colliders", [&]() -> Status {
        detail::index_colliders(*state_);
        return {};
    });
    if (!indexed) state_->fail(indexed.error());
    VEER_TRY(indexed);
    detail::SolidFilter filter = detail::filter_at(request.origin.y, request.radius);
    filter.skips_shapes = host.cast != nullptr;
    const std::optional<detail::ColliderHit> found = state_->colliders.set.cast(unit_request, filter);
    if (hit && (!found || hit->distance <= found->hit.distance)) return Hit{*hit, {}};
    if (!found) return std::nullopt;
    return Hit{found->hit, state_->entities.handle(found->owner)};
}

}  // namespace veer
