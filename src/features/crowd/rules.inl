// One step of crowd avoidance for one agent, written once for float, double and SIMD lanes.
//
// Code for an instruction set must be compiled inside that set's namespace, so this file is included there,
// after prepare.hpp. The includer supplies, for its numbers and vectors, the arithmetic operators, `<`, abs,
// min, max, sqrt, dot, cross and perpendicular; and for its truth values !, &&, ||, any, select and only_if.
// A lane's result must not depend on the other lanes: `any` may only skip work that would change nothing.

#include "features/crowd/certainty.inl"
#include "features/crowd/encounter.inl"
#include "features/crowd/half_planes.inl"
#include "features/crowd/prepare.inl"

template <class V>
struct Neighbor {
    crowd::Body<V> body;
    Truth<V> present;   ///< If not, the body is any valid one and has no effect.
    Truth<V> heedless;  ///< It does not avoid this agent.
    Truth<V> last;      ///< There may be further neighbors, no nearer, which will not be added.
};

inline constexpr std::uint32_t neighbor_batch = crowd::min_watched;

/// Takes an agent's walls and neighbors, nearest first, and decides its velocity in three stages.
///
/// 1. It turns the preferred velocity aside if the agent has been held up.
/// 2. Its *wish* is the best compromise between that and a reciprocal half-plane for each neighbor.
/// 3. Guards let it close at most half of each gap in one step, so that no overlap can arise.
template <class V>
class Decision {
    using N = typename V::Scalar;

public:
    /// `self`, `intent` and `walls` must outlive it.
    template <class T>
    Decision(const crowd::Body<V>& self, const crowd::Intent<V>& intent, const crowd::WallEffect<V>& walls,
             const crowd::Timing<T>& timing)
        : self_(self),
          intent_(intent),
          walls_(walls),
          timing_{timing.step,      timing.inverse_step, timing.parting_rate,
                  timing.wall_rate, timing.turn_share,   timing.detour_kept},
          intended_(
              turned_right(intent.preferred + walls.slide, intent.progress.turn + intent.progress.detour)),
          speed_limit_(min(intent.max_speed, walls.speed_limit)),
          squeeze_(only_if(N(0) < walls.nearby && N(0.5F) < intent.progress.waited, N(crowd::squeeze))) {}

    void add_wall(const crowd::WallContact<V>& wall, const Truth<V>& present) {
        const N allowed = wall.gap * timing_.wall_rate;
        const Truth<V> overlapping = present && wall.gap < self_.radius * N(-crowd::touching);
        const N way_out = only_if(overlapping, self_.radius * N(crowd::margin) * timing_.wall_rate);
        preferences_.add({wall.normal, way_out - allowed}, only_if(present, N(crowd::wall_weight)));
        guards_.add(wall.normal, max(allowed, N(0)), present);
        overlapping_ = overlapping_ || overlapping;

        const N distance = wall.gap + self_.radius;
        const N goal_depth = dot(wall.normal, self_.position - self_.goal) - distance;
        const Truth<V> bars_goal = present && barrier_.goal_depth < goal_depth;
        barrier_.normal = select(bars_goal, wall.normal, barrier_.normal);
        barrier_.distance = select(bars_goal, distance, barrier_.distance);
        barrier_.goal_depth = select(bars_goal, goal_depth, barrier_.goal_depth);
    }

    /// Takes at most `neighbor_batch` at a time. Each stage is a long chain of roots and quotients, so it
    /// runs over all of them before the next begins, and the processor overlaps the chains.
    template <Company C = Company::anyone>
    void add_neighbors(const Neighbor<V>* neighbors, std::uint32_t count) {
        Encounter<V, C> pairs[neighbor_batch];
        Escape<V> escapes[neighbor_batch];
        for (std::uint32_t i = 0; i < count; ++i) {
            locate(self_, neighbors[i].body, pairs[i]);
        }
        for (std::uint32_t i = 0; i < count; ++i) {
            compare_aims(self_, neighbors[i].body, pairs[i]);
            watch(neighbors[i], pairs[i]);
        }
        for (std::uint32_t i = 0; i < count; ++i) {
            V relative_velocity = self_.wish - neighbors[i].body.wish;
            aim_escape(pairs[i], relative_velocity, intent_.inverse_horizon, timing_.parting_rate,
                       escapes[i]);
        }
        for (std::uint32_t i = 0; i < count; ++i) {
            finish_escape(pairs[i], escapes[i]);
        }
        for (std::uint32_t i = 0; i < count; ++i) {
            plan_around(neighbors[i], pairs[i], escapes[i]);
        }
    }

    crowd::Outcome<V> outcome() const {
        crowd::Outcome<V> result;
        result.wish = wish();
        V velocity = guards_.nearest(shortened(accelerated_toward(result.wish), speed_limit_));
        result.velocity = velocity + V{0, 0};  // Turns -0, whose sign may depend on other lanes, into 0.
        update_turns(result);
        update_headway(result.progress);
        update_arrival(result);
        return result;
    }

private:
    /// Of the walls at hand, the one that the goal lies deepest behind. All zero if there is none.
    struct Barrier {
        V normal;
        N distance;  ///< From the agent's center.
        N goal_depth;
    };

    /// By about `angle`, through the tangent of half of it.
    static V turned_right(const V& v, const N& angle) {
        const N half = angle * N(0.5F);
        const N tangent = half + half * half * half * N(1.0F / 3);
        const N square = tangent * tangent;
        return (v * (N(1) - square) - perpendicular(v) * (tangent + tangent)) * (N(1) / (N(1) + square));
    }

    template <Company C>
    void watch(const Neighbor<V>& neighbor, const Encounter<V, C>& pair) {
        const Truth<V>& present = neighbor.present;
        const N allowed = max(pair.gap + only_if(pair.alike < N(0.5F), pair.span * squeeze_), N(0)) *
                          N(0.5F) * timing_.inverse_step;
        const Truth<V> guarded = present && pair.span * N(-crowd::piled) < pair.gap;
        guards_.add(V{0, 0} - pair.toward, allowed, guarded && allowed < intent_.max_speed);
        speed_limit_ =
            select(present && neighbor.last && !pair.overlapping, min(speed_limit_, allowed), speed_limit_);

        const V& wish = neighbor.body.wish;
        overlapping_ = overlapping_ || (present && pair.overlapping);
        fastest_wish_squared_ = max(fastest_wish_squared_, only_if(present, dot(wish, wish)));
        const Truth<V> close = pair.gap < pair.span * N(0.5F * crowd::margin);
        hemmed_in_ = hemmed_in_ || (present && close && !pair.other_travels);
        if constexpr (C == Company::anyone) {
            if (any(present && pair.mates)) note_mate(neighbor.body, pair, present && pair.mates);
        }
    }

    /// Whether the other is on the far side of the wall that bars the goal.
    Truth<V> is_walled_off(const crowd::Body<V>& other) const {
        const N depth = dot(barrier_.normal, self_.position - other.position) - barrier_.distance;
        return other.radius * N(1 - crowd::margin) < depth;
    }

    template <Company C>
    void note_mate(const crowd::Body<V>& other, const Encounter<V, C>& pair, const Truth<V>& mates) {
        const Truth<V> settled = N(0) < self_.settled;
        const Truth<V> close =
            mates && !is_walled_off(other) && pair.gap < pair.span * select(settled, N(1), N(0.5F));
        const Truth<V> nearer = other.goal_distance < self_.goal_distance;
        beside_mate_ = beside_mate_ || close;
        behind_group_ = behind_group_ || (close && nearer && (settled || N(0) < other.settled));
    }

    template <Company C>
    void plan_around(const Neighbor<V>& neighbor, const Encounter<V, C>& pair, const Escape<V>& escape) {
        const Truth<V> planned = neighbor.present && neighbors_seen_ < intent_.max_neighbors &&
                                 pair.gap < intent_.neighbor_distance &&
                                 !unless_passersby<C>(is_immovable(self_));
        neighbors_seen_ = neighbors_seen_ + N(1);
        const auto alone = unless_passersby<C>(neighbor.heedless || is_immovable(neighbor.body));
        const N share = select(alone, N(1), share_of_work(self_, neighbor.body, pair));
        // Room to spare is split evenly.
        const N part = select(alone || N(0) < escape.depth, share, N(0.5F));
        const N bound = dot(escape.normal, self_.wish) + escape.depth * part;
        const N closeness = pair.span / (pair.span + max(pair.gap, N(0)) * N(4) + N(crowd::tiny));
        const N weight = N(crowd::distant_weight) + N(crowd::close_weight) * closeness * closeness;
        const N duty = share + share;
        preferences_.add({escape.normal, bound}, only_if(planned, weight * duty * duty));

        const Truth<V> in_the_way = planned && N(0) < pair.aim && dot(escape.normal, intended_) < bound;
        // It queues behind a mate, but overtakes one that is slower by nature.
        const auto keeps_behind =
            pair.mates && self_.max_speed * N(crowd::same_speed) < neighbor.body.max_speed;
        const auto in_queue = keeps_behind && pair.other_travels;
        traffic_ = max(traffic_, only_if(in_the_way && pair.other_travels && !keeps_behind, min(duty, N(1))));
        const Truth<V> blocks =
            in_the_way && pair.gap < pair.span && !(pair.mates && is_walled_off(neighbor.body));
        blocked_ = max(blocked_, only_if(blocks, select(in_queue, N(0.5F), N(1))));
        if constexpr (C == Company::anyone) {
            const Truth<V> leads = N(crowd::leading) < dot(neighbor.body.heading, pair.toward);
            follows_ = follows_ || (blocks && in_queue && leads);
        }

        const Truth<V> wedged = planned && N(0) < intent_.progress.stuck * walls_.nearby;
        if (any(wedged)) back_out(neighbor.body, pair, wedged);
    }

    /// Of two that are stuck face to face where walls leave no room to pass, one backs out: the one with less
    /// right of way, or else by their ids.
    template <Company C>
    void back_out(const crowd::Body<V>& other, const Encounter<V, C>& pair, const Truth<V>& wedged) {
        const Truth<V> face_to_face =
            N(0.5F) < pair.oncoming && N(0) < pair.aim && pair.gap < pair.span * N(0.5F);
        const Truth<V> yields = self_.right_of_way < other.right_of_way ||
                                (!(other.right_of_way < self_.right_of_way) && self_.lot < other.lot);
        intended_ = select(wedged && face_to_face && yields, pair.toward * (N(0) - intent_.preferred_speed),
                           intended_);
    }

    N rest_speed_squared() const {
        const N speed = intent_.max_speed * N(crowd::rest_speed);
        return speed * speed;
    }

    V wish() const {
        const N shoved = max(intent_.preferred_speed, sqrt(fastest_wish_squared_) * N(crowd::shove_decay));
        const N top =
            select(is_travelling(self_) || overlapping_, intent_.max_speed, min(intent_.max_speed, shoved));
        V best = shortened(preferences_.best(intended_), top);
        const Truth<V> restless = N(0) < intent_.preferred_speed || overlapping_;
        return select(!restless && dot(best, best) < rest_speed_squared(), V{0, 0}, best + V{0, 0});
    }

    V accelerated_toward(const V& wish) const {
        V velocity = intent_.velocity;
        const Truth<V> stops = !(N(0) < dot(wish, wish)) && dot(velocity, velocity) < rest_speed_squared();
        const N response = select(stops, N(1), intent_.response);
        return velocity + shortened((wish - velocity) * response, intent_.max_change);
    }

    /// Traffic that slows the agent turns it right, so that crossing streams form a roundabout. A stall adds
    /// a detour that grows at the agent's own rate, which no symmetry survives. In a queue only those at the
    /// head make one: if all did, it would flow like a liquid, and spread along the wall beside its door.
    void update_turns(crowd::Outcome<V>& result) const {
        const crowd::Progress<V>& before = intent_.progress;
        const N pace = dot(result.velocity, self_.heading) / (intent_.preferred_speed + N(crowd::tiny));
        const N target = traffic_ * N(crowd::traffic_turn) * clamped(N(1) - pace, 0, 1);
        const N turn = before.turn + (target - before.turn) * timing_.turn_share;

        const N slow = intent_.preferred_speed * N(crowd::stalled_speed);
        const Truth<V> stalled =
            only_if(follows_, N(0.5F)) < blocked_ && dot(result.velocity, result.velocity) < slow * slow;
        const N drift =
            select(N(0.1F) < abs(before.detour), before.detour, cross(result.wish, self_.heading));
        const N side = select(drift < N(0) && traffic_ < N(0.3F), N(-1), N(1));
        const N grown = before.detour + side * blocked_ * (N(0.5F) + temper_of(self_)) * timing_.step;
        const N most = select(blocked_ < N(1), N(crowd::max_detour_in_queue), N(crowd::max_detour));
        const N detour =
            select(stalled, min(max(grown, N(0) - most), most - turn), before.detour * timing_.detour_kept);

        // Angles that have faded are dropped before they become subnormal, which is slow.
        result.progress.turn = only_if(is_travelling(self_) && N(1e-6F) < turn, turn);
        result.progress.detour = only_if(is_travelling(self_) && N(1e-6F) < abs(detour), detour);
    }

    /// Once stuck, it must get well clear before it counts as free, so that one stall is reported once.
    void update_headway(crowd::Progress<V>& progress) const {
        const crowd::Progress<V>& before = intent_.progress;
        const N headway = intent_.preferred_speed * N(crowd::headway_time);
        const N enough = headway + only_if(N(0) < before.stuck, headway + self_.radius);
        V moved = self_.position - before.anchor;
        const Truth<V> held = N(0) < intent_.preferred_speed && !(enough * enough < dot(moved, moved));
        const N rate = select(behind_group_, N(0), select(beside_mate_, N(crowd::stuck_rate_in_queue), N(1)));
        progress.anchor = select(held, before.anchor, self_.position);
        progress.waited = only_if(held, min(before.waited + timing_.step * rate, N(crowd::stuck_time)));
        progress.stuck = only_if(!(progress.waited < N(crowd::stuck_time)), N(1));
    }

    /// A group settles from its goal outward, and an agent stays settled while a mate is nearer to the goal.
    void update_arrival(crowd::Outcome<V>& result) const {
        const crowd::Progress<V>& before = intent_.progress;
        const Truth<V> has_goal = !(self_.goal_distance < N(0));
        const Truth<V> at_goal = has_goal && self_.goal_distance < self_.radius;
        const Truth<V> stays = N(0) < before.reached && before.waited < N(crowd::displaced_time);
        result.progress.reached = only_if(at_goal || stays, N(1));

        const Truth<V> settled = N(0) < self_.settled;
        const N core = self_.radius * select(settled, N(2.5F), N(2));
        const Truth<V> in_core = beside_mate_ && (self_.goal_distance < core || N(0) < intent_.content);
        const Truth<V> in_group = behind_group_ || in_core || (at_goal && hemmed_in_);
        const N rate = select(N(0) < walls_.nearby, N(crowd::settle_rate_by_wall), N(1));
        const N queued = max(before.queued + timing_.step * select(in_group, rate, N(-1)), N(0));
        const Truth<V> held_at_goal = at_goal && (settled || !(before.waited < N(crowd::settle_time)));
        const Truth<V> settles = held_at_goal || (in_group && (settled || !(queued < N(crowd::settle_time))));
        result.progress.queued = only_if(!settles, queued);
        result.settled = only_if(settles, N(1));
    }

    const crowd::Body<V>& self_;
    const crowd::Intent<V>& intent_;
    const crowd::WallEffect<V>& walls_;
    crowd::Timing<N> timing_;
    V intended_;
    N speed_limit_;
    N squeeze_;
    Barrier barrier_{V{0, 0}, N(0), N(0)};
    N neighbors_seen_ = 0;
    N fastest_wish_squared_ = 0;
    N traffic_ = 0;  ///< From 0 to 1: how much travellers with other goals are in its way.
    N blocked_ = 0;  ///< Whether anyone close is in its way: a half for those that it queues with, else 1.
    Truth<V> follows_ = N(0) < N(0);  ///< One of those leads it.
    Truth<V> overlapping_ = N(0) < N(0);
    Truth<V> hemmed_in_ = N(0) < N(0);  ///< It all but touches someone who is not going anywhere.
    Truth<V> beside_mate_ = N(0) < N(0);
    Truth<V> behind_group_ = N(0) < N(0);
    Preferences<V> preferences_;
    Guards<V> guards_;
};
