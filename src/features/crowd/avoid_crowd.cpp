// Crowd avoidance for one agent: the rules, on plain numbers.

#include "features/crowd/nearby.hpp"
#include "motion/checks.hpp"

namespace veer {
namespace detail {
namespace {

bool any(bool truth) {
    return truth;
}

template <class Value>
Value select(bool truth, const Value& yes, const Value& no) {
    return truth ? yes : no;
}

template <std::floating_point T>
T only_if(bool truth, T value) {
    return truth ? value : 0;
}

#include "features/crowd/rules.inl"

template <PlaneVector V>
Status check_bounds(std::string_view place, V v) {
    VEER_TRY(check_finite(place, v));
    if (crowd::in_bounds(v)) return {};
    return bad_value(place, "within 1e15 of zero", NumberText(abs(v.x) > abs(v.y) ? v.x : v.y));
}

Error within(std::string_view parent, const Error& error) {
    return {error.code(), {parent, ".", error.place()}, {error.cause()}};
}

template <PlaneVector V>
Status check_member(const BasicCrowdAgent<V>& agent) {
    VEER_TRY(check_bounds("position", agent.position));
    VEER_TRY(check_bounds("velocity", agent.velocity));
    VEER_TRY(check_bounds("preferred_velocity", agent.preferred_velocity));
    if (agent.goal) VEER_TRY(check_bounds("goal", *agent.goal));
    if (Status kind = crowd::check_kind(agent.kind); !kind) return within("kind", kind.error());
    if (crowd::in_bounds(agent.memory)) return {};
    return Error(ErrorCode::invalid_argument, "memory", "must be empty or come from an earlier call");
}

template <PlaneVector V>
Status check_segment(const BasicWallSegment<V>& wall) {
    VEER_TRY(check_bounds("from", wall.from));
    VEER_TRY(check_bounds("to", wall.to));
    if (wall.from != wall.to) return {};
    return Error(ErrorCode::invalid_argument, "to", "must differ from the wall's other end");
}

template <PlaneVector V>
crowd::Memory<V> unpacked(const BasicCrowdMemory<V>& memory) {
    const auto flag = [&](int bit) { return (memory.flags & bit) != 0 ? ScalarOf<V>{1} : 0; };
    return {memory.held,
            memory.slide,
            memory.anchor,
            memory.goal,
            memory.turn,
            memory.detour,
            memory.waited,
            memory.queued,
            flag(CrowdMemory::reached_flag),
            flag(CrowdMemory::settled_flag),
            flag(CrowdMemory::stuck_flag)};
}

template <PlaneVector V>
BasicCrowdMemory<V> packed(const crowd::Memory<V>& memory) {
    return {memory.held,   memory.slide,  memory.anchor,
            memory.goal,   memory.turn,   memory.detour,
            memory.waited, memory.queued, static_cast<std::int32_t>(flags_of(memory))};
}

template <PlaneVector V>
struct Member {
    Member(const BasicCrowdAgent<V>& agent, ScalarOf<V> step) {
        const crowd::Motion<V> motion{.position = agent.position,
                                      .velocity = agent.velocity,
                                      .preferred = agent.preferred_velocity,
                                      .goal = agent.goal.value_or(V{}),
                                      .has_goal = agent.goal ? ScalarOf<V>{1} : 0};
        crowd::Memory<V> memory = unpacked(agent.memory);
        note_goal(memory, motion, agent.kind.radius);
        prepare_kind(crowd::numbers_of<V>(agent.kind), step, body, intent);
        prepare_intent(motion, memory, intent);
        prepare_body(motion, memory, intent, body);
        body.lot = crowd::lot_of(crowd::scrambled(agent.id));
    }

    crowd::Body<V> body;
    crowd::Intent<V> intent;
};

template <PlaneVector V>
void add_neighbors(const BasicCrowdAgent<V>& agent, std::span<const BasicCrowdAgent<V>> others,
                   ScalarOf<V> step, Decision<V>& decision) {
    using T = ScalarOf<V>;
    const BasicCrowdKind<T>& kind = agent.kind;
    const T range = crowd::watched_range(kind.radius, kind.max_speed, kind.neighbor_distance, step);
    const std::uint32_t watched = crowd::watched_count(kind.max_neighbors);
    crowd::NearAgents nearest(watched);
    for (std::size_t i = 0; i < others.size(); ++i) {
        const BasicCrowdAgent<V>& other = others[i];
        if (other.id == agent.id || (other.kind.layer & kind.mask) == 0) continue;
        const T between = sqrt(squared_length(other.position - agent.position));
        const std::uint32_t key = crowd::nearness_key(crowd::edge_distance(between, other.kind.radius));
        if (key < crowd::nearness_key(range)) nearest.offer({key, crowd::scrambled(other.id), i});
    }

    std::uint32_t rank = 0;
    for (const crowd::NearAgent& near : nearest.items()) {
        const BasicCrowdAgent<V>& other = others[near.index];
        const bool heedless = (other.kind.mask & kind.layer) == 0;
        const Neighbor<V> neighbor{Member<V>(other, step).body, true, heedless, ++rank == watched};
        decision.add_neighbors(&neighbor, 1);
    }
}

}  // namespace

template <std::floating_point T>
Status crowd::check_kind(const BasicCrowdKind<T>& kind) noexcept {
    VEER_TRY(check_in_range("radius", kind.radius, 0, max_parameter));
    VEER_TRY(check_in_range("max_speed", kind.max_speed, 0, max_parameter));
    VEER_TRY(check_in_range("max_acceleration", kind.max_acceleration, 0, max_parameter));
    VEER_TRY(check_in_range("response_time", kind.response_time, 0, max_parameter));
    VEER_TRY(check_in_range("neighbor_distance", kind.neighbor_distance, 0, max_parameter));
    VEER_TRY(check_positive("time_horizon", kind.time_horizon));
    VEER_TRY(check_in_range("time_horizon", kind.time_horizon, 0, max_parameter));
    VEER_TRY(check_in_range("right_of_way", kind.right_of_way, 0, 1));
    if (kind.max_neighbors <= max_neighbors) return {};
    return bad_value("max_neighbors", "at most 64", NumberText(kind.max_neighbors));
}

template Status crowd::check_kind(const CrowdKind&) noexcept;
template Status crowd::check_kind(const BasicCrowdKind<double>&) noexcept;

}  // namespace detail

template <PlaneVector V>
Result<CrowdSteering<V>> avoid_crowd(const BasicCrowdAgent<V>& agent,
                                     Like<std::span<const BasicCrowdAgent<V>>> others, ScalarOf<V> time_step,
                                     Like<std::span<const BasicWallSegment<V>>> walls) noexcept {
    using namespace detail;
    if (Status own = check_member(agent); !own) return within("agent", own.error());
    VEER_TRY(check_each("others", others, check_member<V>));
    VEER_TRY(check_in_range("time_step", time_step, crowd::min_time_step, crowd::max_time_step));

    const crowd::Timing timing = crowd::timing_of(time_step);
    Member<V> self(agent, time_step);
    crowd::NearWalls<V> near_walls(self.body, self.intent, timing);
    for (std::size_t i = 0; i < walls.size(); ++i) {
        if (Status wall = check_segment(walls[i]); !wall) return in_element("walls", i, wall.error());
        near_walls.add_segment(walls[i]);
    }
    const crowd::WallEffect<V> effect = near_walls.finish();

    Decision<V> decision(self.body, self.intent, effect, timing);
    for (const crowd::WallContact<V>& contact : near_walls.contacts()) {
        decision.add_wall(contact, true);
    }
    add_neighbors(agent, others, time_step, decision);
    const crowd::Outcome<V> outcome = decision.outcome();
    return CrowdSteering<V>{outcome.velocity, packed(remember(outcome, self.intent, effect))};
}

template VEER_API Result<CrowdSteering<Vec2>> avoid_crowd(const CrowdAgent&, std::span<const CrowdAgent>,
                                                          float, std::span<const WallSegment>) noexcept;
template VEER_API Result<CrowdSteering<Vec2d>> avoid_crowd(const BasicCrowdAgent<Vec2d>&,
                                                           std::span<const BasicCrowdAgent<Vec2d>>, double,
                                                           std::span<const BasicWallSegment<Vec2d>>) noexcept;

}  // namespace veer
