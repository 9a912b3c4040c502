// Changes are applied in the order of their numbers. Of two poses, that of the later tick wins.

#include <algorithm>
#include <map>

#include "features/shooter/flight_system.hpp"
#include "math/check.hpp"
#include "math/memory.hpp"
#include "net/wire.hpp"
#include "veer/float_guard.hpp"
#include "veer/replication.hpp"

namespace veer {
namespace detail {

class ReplicaState {
public:
    Result<std::vector<ReplicaEvent>> receive(wire::Decoded message) {
        const wire::Header header = message.header;
        if (header.kind == wire::Kind::poses) {
            if (tick_rate_) apply(message);
        } else if (!tick_rate_ || header.sequence > sequence_) {
            VEER_TRY(check_room(message));
            if (header.kind == wire::Kind::welcome) {
                join(message);
            } else if (!waiting_.contains(header.sequence)) {
                waiting_records_ += message.records.size() + 1;
                waiting_[header.sequence] = std::move(message);
            }
            apply_waiting();
        }
        return std::exchange(events_, {});
    }

    std::optional<double> tick_rate() const { return tick_rate_; }
    std::int64_t tick() const { return tick_; }

    std::vector<ReplicaMissile> missiles(double tick) const {
        std::vector<ReplicaMissile> listed;
        listed.reserve(missiles_.size());
        for (const auto& [id, known] : missiles_) {
            const auto& [owner, style, leg, end_tick] = known.flight;
            if (tick < static_cast<double>(known.first_tick) || tick >= static_cast<double>(end_tick))
                continue;
            const double age = tick - static_cast<double>(leg.start_tick);
            const CurvePoint point = point_on(leg, style, age);
            listed.push_back({.id = id,
                              .owner = owner,
                              .position = point.position,
                              .velocity = point.velocity,
                              .damage = style.damage,
                              .radius = style.radius,
                              .from_player = style.from_player,
                              .homes = style.homes});
        }
        return listed;
    }

    const std::map<std::uint64_t, ReplicaBody>& bodies() const { return bodies_; }

private:
    using Kind = ReplicaEvent::Kind;

    struct KnownMissile {
        wire::Flight flight;
        std::int64_t first_tick = 0;
        std::int64_t leg_tick = 0;  // Of the message that gave its leg.
    };

    /// Before its start, a curved leg is taken to have come straight.
    CurvePoint point_on(const wire::Leg& leg, const wire::Style& style, double age) const {
        const double dt = 1 / *tick_rate_;
        if (age <= 0 && style.curve.acceleration > 0 && length(leg.velocity) < 2 * least_curve_speed)
            return {leg.origin, leg.velocity * 0.0F};  // It starts from rest.
        if (style.curve == Curve{} || age <= 0)
            return {position_on_leg(leg.origin, leg.velocity, age, dt), leg.velocity};
        const Space space = style.turns_in_xy ? Space::xy : Space::xyz;
        const Arc arc = arc_after(style.curve.angular_velocity, min(age * dt, 2 * max_cooldown_seconds));
        const CurvePoint point = point_on_curve(leg.origin, leg.velocity, style.curve, space, arc);
        return {within_world(point.position), within_world(point.velocity)};
    }

    /// What is waiting never keeps out the message that it waits for.
    Status check_room(const wire::Decoded& message) const {
        if (message.header.kind == wire::Kind::welcome) return {};
        const bool is_next = tick_rate_ && message.header.sequence == sequence_ + 1;
        const std::size_t held = missiles_.size() + bodies_.size() + (is_next ? 0 : waiting_records_);
        if (held + message.records.size() < wire::most_records) return {};
        return Error(ErrorCode::limit_exceeded, "replica",
                     "is full, as when a reliable message was lost; ask the server for a new welcome");
    }

    /// A welcome replaces all that was known, and is no event.
    void join(const wire::Decoded& welcome) {
        tick_rate_ = welcome.header.tick_rate;
        last_missile_ = welcome.header.last_missile;
        sequence_ = welcome.header.sequence;
        missiles_.clear();
        bodies_.clear();
        apply(welcome);
        events_.clear();
    }

    void apply_waiting() {
        while (tick_rate_ && !waiting_.empty() && waiting_.begin()->first <= sequence_ + 1) {
            const wire::Decoded& message = waiting_.begin()->second;
            if (message.header.sequence > sequence_) {
                advance_to(message.header.tick - 1);
                ++sequence_;
                apply(message);
            }
            waiting_records_ -= message.records.size() + 1;
            waiting_.erase(waiting_.begin());
        }
    }

    void apply(const wire::Decoded& message) {
        const std::int64_t tick = message.header.tick;
        for (const wire::Record& record : message.records) {
            std::visit([&](const auto& content) { take(content, tick); }, record);
        }
        if (message.header.sequence == sequence_) advance_to(tick);
    }

    /// Nothing more will be heard of the ticks through `tick`, so missiles that end by then have expired.
    void advance_to(std::int64_t tick) {
        if (tick <= tick_) return;
        tick_ = tick;
        const auto earlier_events = static_cast<std::ptrdiff_t>(events_.size());
        for (auto missile = missiles_.begin(); missile != missiles_.end();) {
            const std::int64_t end_tick = missile->second.flight.end_tick;
            if (end_tick <= tick) report(Kind::missile_removed, end_tick, missile->first, 0);
            missile = end_tick <= tick ? missiles_.erase(missile) : std::next(missile);
        }
        std::sort(events_.begin() + earlier_events, events_.end(),
                  [](const ReplicaEvent& a, const ReplicaEvent& b) {
                      return a.tick != b.tick ? a.tick < b.tick : a.missile < b.missile;
                  });
    }

    void report(Kind kind, std::int64_t tick, std::uint64_t missile, std::uint64_t body, float damage = 0) {
        events_.push_back({kind, static_cast<std::uint64_t>(tick), missile, body, damage});
    }

    void take(const wire::StyleRecord& record, std::int64_t /*tick*/) {
        styles_[record.index] = record.style;
    }

    void take(const wire::LaunchRecord& record, std::int64_t tick) {
        take(wire::MissileRecord{last_missile_ + 1, record, tick + styles_[record.style].ticks_to_live},
             tick);
    }

    void take(const wire::MissileRecord& record, std::int64_t tick) {
        const auto& [style, owner, leg] = record.launch;
        last_missile_ = max(last_missile_, record.id);
        const auto [place, is_new] = missiles_.try_emplace(record.id);
        KnownMissile& known = place->second;
        if (is_new) {
            known.first_tick = leg.start_tick;
            report(Kind::missile_spawned, tick, record.id, owner);
        }
        known.flight = {owner, styles_[style], known.flight.leg, record.end_tick};
        take(wire::CourseRecord{record.id, leg}, tick);
    }

    void take(const wire::CourseRecord& record, std::int64_t tick) {
        const auto found = missiles_.find(record.id);
        if (found == missiles_.end() || tick < found->second.leg_tick) return;
        found->second.flight.leg = record.leg;
        found->second.leg_tick = tick;
    }

    void take(const wire::HitRecord& record, std::int64_t tick) {
        missiles_.erase(record.missile);
        report(Kind::missile_hit, tick, record.missile, record.body, record.damage);
    }

    void take(const wire::MissileGoneRecord& record, std::int64_t tick) {
        if (missiles_.erase(record.id) != 0) report(Kind::missile_removed, tick, record.id, 0);
    }

    void take(const wire::BodyRecord& record, std::int64_t tick) {
        const auto [place, is_new] = bodies_.try_emplace(record.id);
        if (is_new) report(Kind::body_spawned, tick, 0, record.id);
        ReplicaBody& body = place->second;
        body = {record.id, record.name, body.position, body.tick, record.radius, record.team};
        take(wire::PositionRecord{record.id, record.position}, tick);
    }

    void take(const wire::PositionRecord& record, std::int64_t tick) {
        const auto found = bodies_.find(record.id);
        if (found == bodies_.end() || static_cast<std::uint64_t>(tick) < found->second.tick) return;
        found->second.position = record.position;
        found->second.tick = static_cast<std::uint64_t>(tick);
    }

    void take(const wire::BodyGoneRecord& record, std::int64_t tick) {
        if (bodies_.erase(record.id) != 0) report(Kind::body_removed, tick, 0, record.id);
    }

    std::optional<double> tick_rate_;
    std::int64_t tick_ = 0;
    std::uint64_t sequence_ = 0;  // Of the last changes applied.
    std::uint64_t last_missile_ = 0;
    std::array<wire::Style, wire::style_count> styles_;
    std::map<std::uint64_t, KnownMissile> missiles_;
    std::map<std::uint64_t, ReplicaBody> bodies_;
    std::map<std::uint64_t, wire::Decoded> waiting_;  // By sequence.
    std::size_t waiting_records_ = 0;                 // Each message counts as one more.
    std::vector<ReplicaEvent> events_;                // Of the message being received.
};

}  // namespace detail

Replica::Replica() : state_(std::make_unique<detail::ReplicaState>()) {}
Replica::Replica(Replica&& other) noexcept = default;
Replica& Replica::operator=(Replica&& other) noexcept = default;
Replica::~Replica() = default;

Result<std::vector<ReplicaEvent>> Replica::receive(std::span<const std::byte> bytes) noexcept {
    const FloatGuard guard;
    Result<detail::wire::Decoded> message =
        detail::allocating("message", [&] { return detail::wire::decode(bytes); });
    VEER_TRY(message);
    auto events = detail::allocating("replica", [&] { return state_->receive(std::move(*message)); });
    if (events || events.error().code() != ErrorCode::out_of_memory) return events;
    *state_ = {};
    return Error(ErrorCode::out_of_memory, "replica",
                 "ran out of memory and is empty; ask the server for a new welcome");
}

std::optional<double> Replica::tick_rate() const noexcept {
    return state_->tick_rate();
}

std::uint64_t Replica::tick() const noexcept {
    return static_cast<std::uint64_t>(state_->tick());
}

Result<std::vector<ReplicaMissile>> Replica::missiles(double tick) const noexcept {
    const FloatGuard guard;
    VEER_TRY(detail::check_non_negative("tick", tick));
    return detail::allocating(
        "missiles", [&]() -> Result<std::vector<ReplicaMissile>> { return state_->missiles(tick); });
}

std::vector<ReplicaBody> Replica::bodies() const {
    std::vector<ReplicaBody> listed;
    listed.reserve(state_->bodies().size());
    for (const auto& [id, body] : state_->bodies()) {
        listed.push_back(body);
    }
    return listed;
}

}  // namespace veer
