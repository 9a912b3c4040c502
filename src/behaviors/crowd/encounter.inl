// How two agents share the work of avoiding each other. See rules.inl for how this file is included.
// Both compute it from the same two bodies, so they agree without talking.

template <class N>
inline N clamped(const N& value, float low, float high) {
    return min(max(value, N(low)), N(high));
}

template <class V>
inline Truth<V> is_travelling(const crowd::Body<V>& body) {
    return typename V::Scalar(0) < dot(body.heading, body.heading);
}

template <class V>
inline Truth<V> is_immovable(const crowd::Body<V>& body) {
    return typename V::Scalar(1) < body.right_of_way;
}

/// Another agent, as one agent sees it.
template <class V>
struct Encounter {
    using N = typename V::Scalar;

    V toward;  ///< Unit.
    N distance;
    N inverse_distance;
    N span;  ///< The sum of the radii.
    N gap;
    N aim;       ///< The cosine between the agent's heading and `toward`.
    N oncoming;  ///< 1 head-on, a half at right angles, 0 in convoy and for the idle.
    Truth<V> overlapping;
    Truth<V> mates;  ///< They have the same goal.
    Truth<V> self_travels;
    Truth<V> other_travels;
};

template <class V>
inline Encounter<V> encounter(const crowd::Body<V>& self, const crowd::Body<V>& other) {
    using N = typename V::Scalar;
    Encounter<V> pair;
    const V offset = other.position - self.position;
    pair.distance = sqrt(dot(offset, offset));
    pair.inverse_distance = N(1) / (pair.distance + N(crowd::tiny));
    pair.toward = offset * pair.inverse_distance;
    if (const Truth<V> coincident = pair.distance < N(1e-12F); any(coincident)) {
        const V apart = other.quirk - self.quirk;
        const N inverse = N(1) / (sqrt(dot(apart, apart)) + N(crowd::tiny));
        pair.toward = select(coincident, apart * inverse, pair.toward);
    }
    pair.span = self.radius + other.radius;
    pair.gap = pair.distance - pair.span;
    pair.overlapping = pair.gap < pair.span * N(-crowd::touching);

    const V between_goals = other.goal - self.goal;
    const N same_goal = pair.span * N(crowd::same_goal);
    pair.mates = !(min(self.goal_distance, other.goal_distance) < N(0)) &&
                 dot(between_goals, between_goals) < same_goal * same_goal;
    pair.self_travels = is_travelling(self);
    pair.other_travels = is_travelling(other);
    pair.aim = dot(self.heading, pair.toward);
    pair.oncoming = only_if(pair.self_travels && pair.other_travels && !pair.mates,
                            clamped(N(0.5F) - dot(self.heading, other.heading), 0, 1));
    return pair;
}

/// The part of the avoiding that falls to `self`, from 0 to 1.
///
/// The idle give way to travellers, and among themselves to whoever shoves. Of two travellers the one behind
/// gives way, which is the one that aims more directly at the other: so a queue puts no pressure on a door.
template <class V>
inline typename V::Scalar share_of_work(const crowd::Body<V>& self, const crowd::Body<V>& other,
                                        const Encounter<V>& pair) {
    using N = typename V::Scalar;
    const N behind =
        pair.aim + dot(other.heading, pair.toward) + (self.quirk.x - other.quirk.x) * N(crowd::tie_break);
    const N among_travellers = clamped(behind * N(crowd::lean_sharpness), -1, 1) * (N(1) - pair.oncoming);
    const N shove = dot(self.wish + other.wish, pair.toward);
    const N among_idle = only_if(shove < N(0), N(1)) - only_if(N(0) < shove, N(1));
    const N yields = select(pair.self_travels, select(pair.other_travels, among_travellers, N(-1)),
                            select(pair.other_travels, N(1), among_idle));

    const N by_right = clamped(N(0.5F) + (other.right_of_way - self.right_of_way) * N(0.5F), 0, 1);
    const N leeway = only_if(!pair.overlapping, min(by_right, N(1) - by_right));
    return by_right + yields * N(2 * crowd::lean) * leeway;
}

/// How the relative velocity must change to leave the velocity obstacle: by `depth` along `normal`.
template <class V>
struct Escape {
    V normal;
    typename V::Scalar depth;  ///< Negative if it is outside already.
};

/// For an offset p, a radius R and a horizon T, the velocity obstacle is convex, and lies wholly behind the
/// line dot(n, w) = (dot(n, p) + R) / T for each unit n with dot(n, p) <= -R. The line that asks least of a
/// relative velocity w has n along w - p / T, or as near to that as the condition allows.
template <class V>
inline Escape<V> escape_from(const Encounter<V>& pair, const V& relative_velocity,
                             const typename V::Scalar& inverse_horizon,
                             const typename V::Scalar& parting_rate) {
    using N = typename V::Scalar;
    const Truth<V> keeps_room = pair.self_travels || pair.other_travels || pair.overlapping;
    const N radius = pair.span * select(keeps_room, N(1 + crowd::margin), N(1 - crowd::touching));
    const N rate = select(pair.distance < radius, parting_rate, inverse_horizon);

    // In a frame whose first axis points at the other agent.
    const N closing = dot(relative_velocity, pair.toward);
    const N passing = cross(pair.toward, relative_velocity);
    const Truth<V> one_idle =
        (pair.self_travels && !pair.other_travels) || (pair.other_travels && !pair.self_travels);
    const N sidestep = select(N(0) < passing, N(crowd::sidestep), N(-crowd::sidestep));
    const N nudge = only_if(one_idle && !pair.mates, sidestep) - pair.oncoming * N(crowd::keep_right);
    const N along = closing - pair.distance * rate;
    const N across = passing + nudge * max(closing, N(0));

    const N free_cosine = along / (sqrt(along * along + across * across) + N(crowd::tiny));
    const N cosine = max(min(free_cosine, N(0) - radius * pair.inverse_distance), N(-1));
    const N unsigned_sine = sqrt(N(1) - cosine * cosine);
    const N sine = select(N(0) < across, unsigned_sine, N(0) - unsigned_sine);
    return {pair.toward * cosine + perpendicular(pair.toward) * sine,
            (cosine * pair.distance + radius) * rate - (cosine * closing + sine * passing)};
}
