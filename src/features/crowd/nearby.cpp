#include "features/crowd/nearby.hpp"

namespace veer::detail::crowd {

template <PlaneVector V>
bool NearWalls<V>::Seen::operator<(const Seen& other) const noexcept {
    const T own[] = {distance, normal.x, normal.y, ends[0].x, ends[0].y, ends[1].x, ends[1].y};
    const T others[] = {other.distance,  other.normal.x,  other.normal.y, other.ends[0].x,
                        other.ends[0].y, other.ends[1].x, other.ends[1].y};
    for (std::size_t i = 0; i < std::size(own); ++i) {
        if (own[i] != others[i]) return own[i] < others[i];
    }
    return false;
}

template <PlaneVector V>
NearWalls<V>::NearWalls(const Body<V>& body, const Intent<V>& intent, const Timing<T>& timing) noexcept
    : body_(body),
      intent_(intent),
      timing_(timing),
      clearance_(clearance_of(body, intent)),
      reach_(reach_of(body, intent, timing)) {}

template <PlaneVector V>
void NearWalls<V>::add_segment(const BasicWallSegment<V>& wall, T thickness) noexcept {
    const BasicWallSegment<V> relative{wall.from - body_.position, wall.to - body_.position};
    const V along = wall.to - wall.from;
    // Beside a long wall, the direction to the nearest point has lost more bits than the wall's own normal.
    const bool beside = dot(relative.from, along) < 0 && dot(relative.to, along) > 0;
    const V corner =
        squared_length(relative.from) < squared_length(relative.to) ? relative.from : relative.to;
    V normal = beside || is_zero(corner) ? unit(perpendicular(along)) : unit(-corner);
    if (dot(normal, corner) > 0) normal = -normal;
    const T distance = abs(dot(normal, corner)) - thickness;
    if (distance <= reach_) seen_.offer({distance, normal, {relative.from, relative.to}});
}

template <PlaneVector V>
void NearWalls<V>::add_surface(V normal, T distance) noexcept {
    const V point = normal * -distance;
    if (distance <= reach_) seen_.offer({distance, normal, {point, point}});
}

/// Whether keeping clear of a nearer wall keeps clear of this one too, as with the next piece of a
/// straight wall. The agent would otherwise catch on the joint.
template <PlaneVector V>
bool NearWalls<V>::is_hidden(const Seen& wall) const noexcept {
    const T tolerance = body_.radius * touching;
    return std::ranges::any_of(contacts(), [&](const WallContact<V>& nearer) {
        const T face = -(nearer.gap + clearance_);
        return face < 0 && dot(nearer.normal, wall.ends[0]) <= face + tolerance &&
               dot(nearer.normal, wall.ends[1]) <= face + tolerance;
    });
}

template <PlaneVector V>
WallEffect<V> NearWalls<V>::finish() noexcept {
    WallEffect<V> effect = no_walls<V>;
    const std::span<const Seen> seen = seen_.items();
    const auto speed_toward = [&](const Seen& wall) {
        return (wall.distance - clearance_) * timing_.wall_rate;
    };
    const auto leave_out = [&](const Seen& wall) {
        // An agent that is inside the walls must be able to leave.
        if (wall.distance >= clearance_ * (1 - touching)) {
            effect.speed_limit =
                min(effect.speed_limit, max(wall.distance - clearance_, 0) * timing_.inverse_step);
        }
    };
    for (const Seen& wall : seen) {
        effect.nearby = 1;
        if (speed_toward(wall) >= intent_.max_speed || is_hidden(wall)) continue;
        if (contact_count_ == max_walls) {
            leave_out(wall);
        } else {
            contacts_[contact_count_++] = {wall.normal, wall.distance - clearance_};
        }
    }
    if (seen_.full()) leave_out(seen.back());
    widen_tight_gaps();
    effect.slide = slide();
    return effect;
}

/// Between walls that are just as far apart as it is wide, it would otherwise slow down for ever.
template <PlaneVector V>
void NearWalls<V>::widen_tight_gaps() noexcept {
    const T play = body_.radius * T{0.01F};
    for (std::size_t first = 1; first < contact_count_; ++first) {
        for (WallContact<V>& other : std::span(contacts_, first)) {
            const T room = contacts_[first].gap + other.gap;
            if (dot(contacts_[first].normal, other.normal) > T{-0.95F} || abs(room) > play) continue;
            contacts_[first].gap += (play - room) / 2;
            other.gap += (play - room) / 2;
        }
    }
}

/// Turns a preferred velocity that leads into a wall to run along it, unless that leads into another.
template <PlaneVector V>
V NearWalls<V>::slide() const noexcept {
    const V preferred = intent_.preferred;
    const T speed = intent_.preferred_speed;
    if (speed == 0 || contact_count_ == 0) return {};
    // Opposite a near goal, a high gain would carry the agent back and forth past it.
    const T calm_gain = body_.goal_distance / (speed * max(2 * timing_.step, parting_time));
    const T gain = body_.goal_distance < 0 ? slide_gain : clamp(calm_gain, 1, max_parameter);
    const auto bound_of = [&](const WallContact<V>& wall) { return -max(wall.gap, 0) * timing_.wall_rate; };

    for (const WallContact<V>& wall : contacts()) {
        const T bound = bound_of(wall);
        if (dot(wall.normal, preferred) >= bound) continue;
        const V along = perpendicular(wall.normal);
        const T room = sqrt(max(speed * speed - bound * bound, 0));
        const V sliding = wall.normal * bound + along * clamp(dot(along, preferred) * gain, -room, room);
        const bool blocked = std::ranges::any_of(contacts(), [&](const WallContact<V>& other) {
            return &other != &wall && dot(other.normal, sliding) < bound_of(other);
        });
        if (!blocked) return sliding - preferred;
    }
    return {};
}

template class NearWalls<Vec2>;
template class NearWalls<Vec2d>;

}  // namespace veer::detail::crowd
