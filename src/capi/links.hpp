#pragma once

// The structs that several topics share.

#include "capi/entry.hpp"
#include "veer/boids.hpp"
#include "veer/c/boids.h"
#include "veer/c/navigation.h"
#include "veer/c/steering.h"
#include "veer/navigation.hpp"
#include "veer/steering.hpp"

namespace veer::capi {

template <>
inline constexpr BoundaryType last_of<BoundaryType> = BoundaryType::box;

template <class Io, Vector V>
void link(Io& io, veer_agent& c, BasicAgent<V>& cpp) {
    VEER_FIELD(position);
    VEER_FIELD(velocity);
    VEER_FIELD(max_speed);
    VEER_FIELD(max_acceleration);
    VEER_FIELD(response_time);
    VEER_FIELD(id);
}

template <class Io, Vector V>
void link(Io& io, veer_steering& c, BasicSteering<V>& cpp) {
    VEER_FIELD(desired_velocity);
    VEER_FIELD(acceleration);
}

template <class Io>
void link(Io& io, veer_arrive_options& c, ArriveOptions& cpp) {
    VEER_FIELD(slow_radius);
    VEER_FIELD(stop_radius);
}

template <class Io, Vector V>
void link(Io& io, veer_bounds& c, boids::Bounds<V>& cpp) {
    VEER_FIELD(type);
    VEER_FIELD(center);
    VEER_FIELD(radius);
    VEER_FIELD(min);
    VEER_FIELD(max);
}

template <class Io, Vector V>
void link(Io& io, veer_cast& c, ObstacleCast<V>& cpp) {
    VEER_FIELD(origin);
    VEER_FIELD(direction);
    VEER_FIELD(max_distance);
    VEER_FIELD(radius);
}

template <class Io, Vector V>
void link(Io& io, veer_hit& c, ObstacleHit<V>& cpp) {
    VEER_FIELD(distance);
    VEER_FIELD(normal);
}

template <class Io>
void link(Io& io, veer_cell_grid& c, CellGrid& cpp) {
    VEER_FIELD(origin);
    VEER_FIELD(cell_size);
    VEER_FIELD(columns);
    VEER_FIELD(rows);
}

/// The host's cast, in C++'s terms.
struct CastCallback {
    veer_cast_callback function = nullptr;
    void* context = nullptr;

    template <Vector V>
    std::optional<ObstacleHit<V>> operator()(const ObstacleCast<V>& request, Entity caster = {}) const {
        veer_cast cast{};
        Store().convert(cast, request);
        veer_hit hit{};
        if (function(context, &cast, number_of(caster), &hit) == 0) return std::nullopt;
        return ObstacleHit<V>{static_cast<ScalarOf<V>>(hit.distance), vector_of<V>(hit.normal)};
    }
};

/// An argument for a FunctionRef, which refers to `callback` for the length of the call.
template <class Callback>
struct InCallback {
    const char* name;
    Callback callback;
    bool may_be_null = false;

    template <class Signature>
    void load(Call& call, FunctionRef<Signature>& cpp) const {
        if (callback.function != nullptr) cpp = callback;
        if (!may_be_null) call.require({name}, callback.function != nullptr);
    }
};

}  // namespace veer::capi
