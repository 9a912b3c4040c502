#pragma once

// An entity's course is the unit direction of its last motion, which Agent.maxTurnRate limits.
// It is also the entity's forward, unless a Face has taken that over.

#include <optional>

#include "veer/components/body.hpp"
#include "world/entities/storage.hpp"

namespace veer::detail {

template <>
struct StateOf<Face> {
    std::optional<Vec3> course;  ///< Kept here while the Face is at work.
    Vec3 last_velocity;
    float bank = 0;
};

inline bool is_faced(const Storage& entities, std::uint32_t slot) {
    const auto* state = entities.find<StateOf<Face>>(slot);
    return state != nullptr && state->course;
}

inline const Vec3& course_of(const Storage& entities, std::uint32_t slot) {
    return is_faced(entities, slot) ? *entities.find<StateOf<Face>>(slot)->course : entities.forwards[slot];
}

inline Vec3& course_to_write(Storage& entities, std::uint32_t slot) {
    return is_faced(entities, slot) ? *entities.find_to_write<StateOf<Face>>(slot)->course
                                    : entities.forwards.edit(slot);
}

}  // namespace veer::detail
