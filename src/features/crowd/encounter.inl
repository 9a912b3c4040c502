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

/// Another number from 0 to 1 that comes of the id, to break symmetry: a few rounds of the logistic map.
template <class V>
inline typename V::Scalar temper_of(const crowd::Body<V>& body) {
    using N = typename V::Scalar;
    N temper = body.lot;
    for (int round = 0; round < 4; ++round) {
        temper = N(4) * temper * (N(1) - temper);
    }
    return temper;
}

template <class V>
inline Truth<V> is_immovable(const crowd::Body<V>& body) {
    return typename V::Scalar(1) < body.right_of_way;
}

/// What is known of some neighbors before they are looked at.
enum class Company {
    anyone,
    /// They and the agent are all travelling, to different goals. All have the same right of way, avoid each
    /// other and can be moved. Most of an open crowd is like this.
    passersby,
};

/// For a `truth` that never holds among passersby.
template <Company C, class T>
inline auto unless_passersby(const T& truth) {
    if constexpr (C == Company::passersby) {
        return Never{};
    } else {
        return truth;
    }
}

/// Another agent, as one agent sees it.
template <class V, Company C>
struct Encounter {
    using N = typename V::Scalar;
    template <class AmongPassersby>
    using Known = std::conditional_t<C == Company::passersby, AmongPassersby, Truth<V>>;

    V toward;  ///< Unit.
    N distance;
    N inverse_distance;
    N span;  ///< The sum of the radii.
    N gap;
    N room;      ///< The gap that the two try to keep.
    N aim;       ///< The cosine between the agent's heading and `toward`.
    N alike;     ///< The cosine between the two headings.
    N oncoming;  ///< 1 head-on, a half at right angles, 0 in convoy and for the idle.
    Truth<V> overlapping;
    Known<Never> mates;    ///< They have the same goal.
    Known<Never> is_goal;  ///< The other holds the place that the agent is bound for.
    Known<Always> self_travels;
    Known<Always> other_travels;
};

/// Fills in where the other is.
template <class V, Company C>
inline void locate(const crowd::Body<V>& self, const crowd::Body<V>& other, Encounter<V, C>& pair) {
    using N = typename V::Scalar;
    V offset = other.position - self.position;
    pair.distance = sqrt(dot(offset, offset));
    pair.inverse_distance = N(1) / (pair.distance + N(crowd::tiny));
    pair.toward = offset * pair.inverse_distance;
    if (const Truth<V> coincident = pair.distance < N(crowd::coincident); any(coincident)) {
        V apart{other.lot - self.lot, temper_of(other) - temper_of(self)};
        const N inverse = N(1) / (sqrt(dot(apart, apart)) + N(crowd::tiny));
        pair.toward = select(coincident, apart * inverse, pair.toward);
    }
    pair.span = self.radius + other.radius;
    pair.gap = pair.distance - pair.span;
    pair.overlapping = pair.gap < pair.span * N(-crowd::touching);
}

template <class N>
inline N same_goal_squared(const N& span) {
    const N distance = span * N(crowd::same_goal);
    return distance * distance;
}

template <class V>
inline Truth<V> are_mates(const crowd::Body<V>& self, const crowd::Body<V>& other) {
    V between_goals = other.goal - self.goal;
    return !(min(self.goal_distance, other.goal_distance) < typename V::Scalar(0)) &&
           dot(between_goals, between_goals) < same_goal_squared(self.radius + other.radius);
}

/// How much more right of way the other has.
template <Company C, class V>
inline typename V::Scalar precedence(const crowd::Body<V>& self, const crowd::Body<V>& other) {
    return C == Company::passersby ? typename V::Scalar(0) : other.right_of_way - self.right_of_way;
}

/// Fills in the rest, from where the two are going.
template <class V, Company C>
inline void compare_aims(const crowd::Body<V>& self, const crowd::Body<V>& other, Encounter<V, C>& pair) {
    using N = typename V::Scalar;
    if constexpr (C == Company::anyone) {
        pair.mates = are_mates(self, other);
        pair.self_travels = is_travelling(self);
        pair.other_travels = is_travelling(other);
        pair.is_goal = pair.mates && !pair.other_travels && is_immovable(other);
    }

    // Where one gives way for both, it leaves more room, so that the other never has to brake.
    const N imbalance = abs(precedence<C>(self, other));
    const N margin = N(crowd::margin) + only_if(imbalance < N(2), imbalance * N(crowd::margin));
    const auto keeps_room = pair.self_travels || pair.other_travels || pair.overlapping;
    pair.room = pair.span * select(keeps_room, margin, N(-crowd::touching));
    pair.aim = dot(self.heading, pair.toward);
    pair.alike = dot(self.heading, other.heading);
    pair.oncoming =
        only_if(pair.self_travels && pair.other_travels && !pair.mates, clamped(N(0.5F) - pair.alike, 0, 1));
}

/// The part of the avoiding that falls to `self`, from 0 to 1.
///
/// The idle give way to travellers, and among themselves to whoever shoves. Of two in convoy the one behind
/// gives way, which is the one that aims more directly at the other: so a queue puts no pressure on a door.
template <class V, Company C>
inline typename V::Scalar share_of_work(const crowd::Body<V>& self, const crowd::Body<V>& other,
                                        const Encounter<V, C>& pair) {
    using N = typename V::Scalar;
    const N behind =
        pair.aim + dot(other.heading, pair.toward) + (self.lot - other.lot) * N(crowd::tie_break);
    const N convoy = select(pair.mates, N(1), max(pair.alike + pair.alike - N(1), N(0)));
    const N among_travellers = clamped(behind * N(crowd::lean_sharpness), -1, 1) * convoy;
    const N shove = dot(self.wish + other.wish, pair.toward);
    const N among_idle = only_if(shove < N(0), N(1)) - only_if(N(0) < shove, N(1));
    const N yields = select(pair.self_travels, select(pair.other_travels, among_travellers, N(-1)),
                            select(pair.other_travels, N(1), among_idle));

    const N by_right = clamped(N(0.5F) + precedence<C>(self, other) * N(0.5F), 0, 1);
    const N leeway = only_if(!pair.overlapping, min(by_right, N(1) - by_right));
    return by_right + yields * N(2 * crowd::lean) * leeway;
}

/// How the relative velocity must change to leave the velocity obstacle: by `depth` along `normal`.
template <class V>
struct Escape {
    using N = typename V::Scalar;

    // In a frame whose first axis points at the other agent.
    V velocity;
    N cosine;  ///< Of the normal.
    N across;  ///< Has the sign of its sine.
    N radius;
    N rate;  ///< The inverse of the horizon.

    V normal;
    N depth;  ///< Negative if it is outside already.
};

/// For an offset p, a radius R and a horizon T, the velocity obstacle is convex, and lies wholly behind the
/// line dot(n, w) = (dot(n, p) + R) / T for each unit n with dot(n, p) <= -R. The line that asks least of a
/// relative velocity w has n along w - p / T, or as near to that as the condition allows.
template <class V, Company C>
inline void aim_escape(const Encounter<V, C>& pair, const V& relative_velocity,
                       const typename V::Scalar& inverse_horizon, const typename V::Scalar& parting_rate,
                       Escape<V>& escape) {
    using N = typename V::Scalar;
    const N radius = pair.span + pair.room;
    // With its whole horizon, an agent would veer round its goal and then creep up to it.
    const N rate = select(pair.distance < radius || pair.is_goal, parting_rate, inverse_horizon);

    const N closing = dot(relative_velocity, pair.toward);
    const N passing = cross(pair.toward, relative_velocity);
    const auto one_idle =
        (pair.self_travels && !pair.other_travels) || (pair.other_travels && !pair.self_travels);
    const N sidestep = select(N(0) < passing, N(crowd::sidestep), N(-crowd::sidestep));
    const N too_fast = max(closing - max(pair.distance - radius, N(0)) * rate, N(0));
    const N nudge = only_if(one_idle && !pair.mates, sidestep * too_fast) -
                    pair.oncoming * N(crowd::keep_right) * max(closing, N(0));
    const N along = closing - pair.distance * rate;
    const N across = passing + nudge;

    const N free_cosine = along / (sqrt(along * along + across * across) + N(crowd::tiny));
    escape.cosine = max(min(free_cosine, N(0) - radius * pair.inverse_distance), N(-1));
    escape.velocity = {closing, passing};
    escape.across = across;
    escape.radius = radius;
    escape.rate = rate;
}

/// Fills in the normal and the depth.
template <class V, Company C>
inline void finish_escape(const Encounter<V, C>& pair, Escape<V>& escape) {
    using N = typename V::Scalar;
    const N unsigned_sine = sqrt(N(1) - escape.cosine * escape.cosine);
    V normal{escape.cosine, select(N(0) < escape.across, unsigned_sine, N(0) - unsigned_sine)};
    escape.normal = pair.toward * normal.x + perpendicular(pair.toward) * normal.y;
    escape.depth = (normal.x * pair.distance + escape.radius) * escape.rate - dot(normal, escape.velocity);
}
