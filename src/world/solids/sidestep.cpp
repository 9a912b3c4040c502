// Getting out of the way of moving solids.

#include "world/solids/geometry.hpp"

namespace veer::detail {
namespace {

/// The room that it tries to keep, in radii from its center.
constexpr float berth = 1.25F;

struct Threat {
    Solid solid;
    Vec3 closing;  ///< The agent's velocity as the solid sees it.
    Vec3 normal;
    float time = infinity<float>;
    std::uint64_t key = 0;
};

/// How far the solid reaches from `position` along the unit vector `side`.
float reach_along(const Solid& solid, Vec3 position, Vec3 side) {
    const Aabb box = solid.bounds();
    const float far = 64 * (distance(box.low, box.high) + distance(position, box.low));
    return far - static_cast<float>(solid.nearest(position + side * far).distance);
}

Vec3 side_of(const Threat& threat, Space space) {
    const Vec3 ahead = unit(threat.closing);
    if (space != Space::xyz) return unproject(-perpendicular(project<Vec2>(ahead, space)), space);
    const Vec3 across = threat.normal - ahead * dot(threat.normal, ahead);
    return unit(squared_length(across) > 1e-6F ? across : perpendicular(ahead));
}

}  // namespace

std::optional<Vec3> sidestep(const Simulation& simulation, std::uint32_t slot, Vec3 wanted, float horizon,
                             FunctionRef<bool(std::uint32_t)> is_heeded) {
    const ColliderScratch& solids = simulation.colliders;
    const float top_speed = simulation.entities.find<Agent>(slot)->max_speed;
    if (solids.top_speed == 0 || top_speed == 0 || simulation.host_cast.cast != nullptr) return std::nullopt;
    const Vec3 position = in_space(simulation.entities.positions[slot], simulation.space());
    const float radius = radius_of(simulation, slot);
    const float foresight = sidestep_foresight * horizon;
    SolidFilter filter = filter_for(simulation, slot);

    Threat first;
    const float range = (length(wanted) + solids.top_speed) * foresight + berth * radius;
    solids.set.visit_moving(position, range, filter, [&](const OwnedSolid& item) {
        const Vec3 velocity = simulation.entities.velocities[item.owner];
        const Vec3 closing = wanted - velocity;
        if (is_zero(velocity) || is_zero(closing) || !is_heeded(item.owner)) return;
        const float speed = length(closing);
        const std::optional<CastHit> hit =
            item.solid.cast({position, unit(closing), speed * foresight, berth * radius});
        if (hit && std::pair(hit->distance / speed, item.key) < std::pair(first.time, first.key))
            first = {item.solid, closing, hit->normal, hit->distance / speed, item.key};
    });
    if (!is_finite(first.time)) return std::nullopt;

    filter.fixed_only = true;
    Vec3 side;
    float way = 0;
    std::pair best(true, infinity<float>);
    for (const Vec3 each : {side_of(first, simulation.space()), -side_of(first, simulation.space())}) {
        const float needed = max(reach_along(first.solid, position, each) + berth * radius, 0);
        const bool is_walled =
            solids.set.cast({position, each, max(needed - radius / 4, 0), radius * 0.98F}, filter)
                .has_value();
        if (!(std::pair(is_walled, needed * 1.01F) < best)) continue;
        best = {is_walled, needed};
        side = each;
        way = needed;
    }
    if (first.time > horizon + way / top_speed) return std::nullopt;
    const float aside =
        min(max(2 * (way + radius / 4) / max(first.time, 0.25F), dot(wanted, side)), top_speed);
    return side * aside +
           limit(wanted - side * dot(wanted, side), sqrt(top_speed * top_speed - aside * aside));
}

}  // namespace veer::detail
