// Queries, knock-back, and drawing between ticks.

#include "veer/c/combat.h"

#include "capi/world.hpp"
#include "math/try.hpp"

namespace veer::capi {

template <>
inline constexpr Team last_of<Team> = Team::player;

template <class Io>
void link(Io& io, veer_query& c, Query& cpp) {
    VEER_FIELD(nearest);
    VEER_FIELD(center);
    VEER_OPTIONAL_FIELD(radius);
    VEER_OPTIONAL_FIELD(direction);
    VEER_FIELD(arc);
    VEER_OPTIONAL_FIELD(min);
    VEER_OPTIONAL_FIELD(max);
    VEER_OPTIONAL_FIELD(to);
    VEER_OPTIONAL_FIELD(team);
    VEER_FIELD(as_points);
    VEER_FIELD(ignored);
    if constexpr (std::is_same_v<Io, Load>) {
        cpp.tag = c.tag;
        if (c.component != nullptr) cpp.component = c.component;
    }
}

inline void link(Store& io, veer_found& c, const Found& cpp) {
    VEER_FIELD(entity);
    VEER_FIELD(distance);
}

namespace {

/// In memory that lasts until this thread's next query.
Result<std::span<const Found>> find_all(HostedWorld& world, const Query& query) {
    static constexpr char lender[] = "found";
    for (std::size_t room = 256;;) {
        const std::span<Found> found = renew_loan(lender).make<Found>(room);
        const Result<std::size_t> count = world.query(query, found);
        VEER_TRY(count);
        if (*count <= room) return std::span<const Found>(found.first(*count));
        room = *count;
    }
}

}  // namespace
}  // namespace veer::capi

using namespace veer;
using namespace veer::capi;

VEER_DEFAULTS(veer_query, Query{})

veer_status veer_world_query(veer_world world, const veer_query* query, const veer_found** out_found,
                             size_t* out_found_count) {
    return call_with(find_all, VEER_OUT_ARRAY(out_found), VEER_IN(world), VEER_IN(query));
}

veer_status veer_world_destroy_all(veer_world world, const veer_query* query, size_t* out_destroyed) {
    const auto destroy_found = [](HostedWorld& self, const Query& which) { return self.destroy_all(which); };
    return call_with(destroy_found, VEER_OUT(out_destroyed), VEER_IN(world), VEER_IN(query));
}

veer_status veer_world_impulse(veer_world world, veer_entity entity, const veer_vec* velocity) {
    const auto knock = [](HostedWorld& self, Entity handle, Vec3 by) { return self.impulse(handle, by); };
    return call_with(knock, NoOutput{}, VEER_IN(world), VEER_IN(entity), VEER_IN(velocity));
}

veer_status veer_world_interpolate(veer_world world, double share, const float** out_positions,
                                   size_t* out_positions_count, const float** out_forwards,
                                   size_t* out_forwards_count) {
    const auto positions = VEER_OUT_ARRAY(out_positions);
    const auto forwards = VEER_OUT_ARRAY(out_forwards);
    return enter([&](Call& call) {
        auto* found = call.object<HostedWorld>("world", world);
        positions.check(call);
        forwards.check(call);
        if (!call.ok()) return;
        const std::size_t slots = found->positions().size();
        const std::span<Vec3> both = renew_loan(positions.items.function).make<Vec3>(2 * slots);
        if (!call.check(found->interpolate(static_cast<float>(share), both.first(slots), both.last(slots))))
            return;
        *out_positions = reinterpret_cast<const float*>(both.data());
        *out_forwards = reinterpret_cast<const float*>(both.last(slots).data());
        *out_positions_count = *out_forwards_count = 3 * slots;
    });
}
