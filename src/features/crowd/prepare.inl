// From what the host knows of an agent to the records that the rules read, and back. See rules.inl for how
// this file is included.

template <class V>
inline Truth<V> is_nonzero(const V& v) {
    return typename V::Scalar(0) < max(abs(v.x), abs(v.y));
}

/// Forgets what it had achieved if the goal has moved by more than its radius, or is gone.
template <class V>
inline void note_goal(crowd::Memory<V>& memory, const crowd::Motion<V>& motion,
                      const typename V::Scalar& radius) {
    using N = typename V::Scalar;
    V moved = motion.goal - memory.goal;
    const Truth<V> same = N(0) < motion.has_goal && !(radius * radius < dot(moved, moved));
    memory.goal = select(same, memory.goal, motion.goal);
    memory.queued = only_if(same, memory.queued);
    memory.reached = only_if(same, memory.reached);
    memory.settled = only_if(same, memory.settled);
}

/// Fills in what follows from the kind alone.
template <class V>
inline void prepare_kind(const crowd::Kind<V>& kind, const typename V::Scalar& step, crowd::Body<V>& body,
                         crowd::Intent<V>& intent) {
    using N = typename V::Scalar;
    body.radius = kind.radius;
    body.max_speed = kind.max_speed;
    body.right_of_way = select(N(0) < kind.immovable, N(crowd::immovable_right), kind.right_of_way);
    intent.max_speed = kind.max_speed;
    intent.max_change = kind.max_acceleration * step;
    intent.response = step / max(kind.response_time, step);
    intent.neighbor_distance = kind.neighbor_distance;
    intent.inverse_horizon = N(1) / max(kind.time_horizon, step);
    intent.max_neighbors = kind.max_neighbors;
}

/// Fills in the rest of the intent, after `prepare_kind`. `memory` has been through `note_goal`.
template <class V>
inline void prepare_intent(const crowd::Motion<V>& motion, const crowd::Memory<V>& memory,
                           crowd::Intent<V>& intent) {
    using N = typename V::Scalar;
    V asked = select(N(0) < memory.settled, V{0, 0}, motion.preferred);
    const N asked_speed = sqrt(dot(asked, asked));
    const N speed = min(asked_speed, intent.max_speed);
    const Truth<V> too_fast = speed < asked_speed;
    intent.velocity = motion.velocity;
    intent.preferred = select(too_fast, asked * (speed / select(too_fast, asked_speed, N(1))), asked);
    intent.preferred_speed = speed;
    intent.content = only_if(!is_nonzero(motion.preferred), N(1));
    intent.noted_goal = memory.goal;
    intent.progress = {memory.anchor, memory.turn,    memory.detour, memory.waited,
                       memory.queued, memory.reached, memory.stuck};
}

/// Fills in the rest of the body, after `prepare_intent`, but for what comes from the id.
template <class V>
inline void prepare_body(const crowd::Motion<V>& motion, const crowd::Memory<V>& memory,
                         const crowd::Intent<V>& intent, crowd::Body<V>& body) {
    using N = typename V::Scalar;
    const N speed = intent.preferred_speed;
    V course = intent.preferred + memory.slide;
    const Truth<V> slides = is_nonzero(memory.slide);
    const N course_speed = any(slides) ? select(slides, sqrt(dot(course, course)), speed) : speed;
    const Truth<V> travels = N(0) < speed && !(N(0) < memory.reached);
    // An immovable agent at rest holds its place as if it had settled there.
    const Truth<V> fixture = is_immovable(body) && N(0) < intent.content;
    V goal = select(fixture, motion.position, motion.goal);
    V to_goal = goal - motion.position;

    body.position = motion.position;
    body.wish = motion.velocity + memory.held;
    body.heading = select(travels, course * (N(1) / (course_speed + N(crowd::tiny))), V{0, 0});
    body.goal = goal;
    body.goal_distance = select(fixture || N(0) < motion.has_goal, sqrt(dot(to_goal, to_goal)), N(-1));
    body.settled = select(fixture, N(1), memory.settled);
}

template <class V>
inline crowd::Memory<V> remember(const crowd::Outcome<V>& outcome, const crowd::Intent<V>& intent,
                                 const crowd::WallEffect<V>& walls) {
    const crowd::Progress<V>& progress = outcome.progress;
    return {.held = outcome.wish - outcome.velocity,
            .slide = walls.slide,
            .anchor = progress.anchor,
            .goal = intent.noted_goal,
            .turn = progress.turn,
            .detour = progress.detour,
            .waited = progress.waited,
            .queued = progress.queued,
            .reached = progress.reached,
            .settled = outcome.settled,
            .stuck = progress.stuck};
}

/// The `flags` of a BasicCrowdMemory, as a number.
template <class V>
inline typename V::Scalar flags_of(const crowd::Memory<V>& memory) {
    using N = typename V::Scalar;
    return memory.reached * N(CrowdMemory::reached_flag) + memory.settled * N(CrowdMemory::settled_flag) +
           memory.stuck * N(CrowdMemory::stuck_flag);
}
