// The server keeps a mirror of what it has told its clients, and sends how the world differs from that.
// So it also sees what no event tells of, such as a host's edits.

#include <algorithm>
#include <map>

#include "features/shooter/flight_system.hpp"
#include "math/memory.hpp"
#include "math/number_text.hpp"
#include "net/wire.hpp"
#include "veer/float_guard.hpp"
#include "veer/replication.hpp"
#include "world/access.hpp"

namespace veer {
namespace detail {
namespace {

/// The styles that clients know. When it is full, the oldest makes room.
class StyleTable {
public:
    /// The style's index, after defining it in `message` if it has none.
    std::uint8_t index_of(const wire::Style& style, wire::Encoder& message) {
        const auto found = std::find(styles_.begin(), styles_.end(), style);
        if (found != styles_.end()) return static_cast<std::uint8_t>(found - styles_.begin());
        const auto index = static_cast<std::uint8_t>(defined_++ % wire::style_count);
        if (index == styles_.size()) styles_.emplace_back();
        styles_[index] = style;
        message.add(wire::StyleRecord{index, style});
        return index;
    }

    /// Defines the styles in which this differs from what the reader of `message` has, which is `known`.
    void replace(const StyleTable& known, wire::Encoder& message) const {
        for (std::size_t index = 0; index < styles_.size(); ++index) {
            if (index < known.styles_.size() && known.styles_[index] == styles_[index]) continue;
            message.add(wire::StyleRecord{static_cast<std::uint8_t>(index), styles_[index]});
        }
    }

private:
    std::vector<wire::Style> styles_;
    std::uint64_t defined_ = 0;
};

/// Spreads the poses of a tick over messages that each fit a datagram.
class PoseWriter {
public:
    PoseWriter(const wire::Header& header, std::vector<NetMessage>& messages)
        : header_(header), message_(header), messages_(messages) {}

    void add(const wire::Record& record) {
        constexpr std::size_t full = 1150;  // Leaves room for any pose and the checksum.
        if (message_.size() > full) flush();
        message_.add(record);
    }

    /// Even with no pose, a message tells the tick.
    void flush() {
        messages_.push_back({Delivery::droppable, message_.finish()});
        message_ = wire::Encoder(header_);
    }

private:
    wire::Header header_;
    wire::Encoder message_;
    std::vector<NetMessage>& messages_;
};

std::uint64_t key_of_handle(Entity entity) {
    return (std::uint64_t{entity.index} << 32U) | entity.generation;
}

bool is_body(const Storage& entities, std::uint32_t slot) {
    return !entities.has<Missile>(slot) && (entities.has<Hitbox>(slot) || entities.has<MonsterAI>(slot) ||
                                            entities.has<MovementPattern>(slot) ||
                                            entities.has<Weapon>(slot) || entities.has<BulletPattern>(slot));
}

/// All but the owner.
wire::Flight flight_of(const Simulation& simulation, std::uint32_t slot) {
    const Storage& entities = simulation.entities;
    const Missile& missile = *entities.find<Missile>(slot);
    StateOf<Missile> state = *entities.find<StateOf<Missile>>(slot);
    const Curve curve = curve_of(missile);
    const bool curves = curve != Curve{};
    if (curves) {
        const Arc arc =
            arc_after(curve.angular_velocity, static_cast<double>(state.leg_ticks) * simulation.exact_dt());
        const CurvePoint point =
            point_on_curve(state.leg_origin, state.leg_velocity, curve, simulation.space(), arc);
        match_curve(state, point, curve, entities.positions[slot], entities.velocities[slot],
                    entities.forwards[slot]);
    } else {
        match_leg(state, entities.positions[slot], entities.velocities[slot], simulation.exact_dt());
    }
    const auto* script = entities.find<StateOf<BulletPattern>>(slot);
    const bool homes = missile.turn_rate > 0 || (script != nullptr && script->is_steering);
    const auto tick = static_cast<std::int64_t>(simulation.clock.tick);
    const std::int64_t life = ticks_to_live(missile, simulation.settings.tick_rate);
    return {.style = {missile.damage, missile.radius, life, missile.from_player, homes, curve,
                      curves && simulation.space() == Space::xy},
            .leg = {state.leg_origin, state.leg_velocity, tick - state.leg_ticks},
            .end_tick = tick + max(life - state.ticks_flown, 1)};
}

}  // namespace

class Mirror {
public:
    Result<std::vector<NetMessage>> update(const Simulation& simulation) {
        if (is_torn_) return torn();
        const auto tick = static_cast<std::int64_t>(simulation.clock.tick);
        if (tick_ && tick != *tick_ + 1) {
            return Error(ErrorCode::invalid_argument, {"world"},
                         {"is at tick ", NumberText(tick), ", but the last update was at ",
                          NumberText(*tick_), "; update once after every step"});
        }
        is_torn_ = true;
        tick_ = tick;
        tick_rate_ = simulation.settings.tick_rate;

        wire::Encoder changes({wire::Kind::changes, sequence_ + 1, tick});
        note_bodies(simulation, changes);
        note_hits(simulation, changes);
        note_missiles(simulation, changes);
        forget_bodies(simulation.entities, changes);

        std::vector<NetMessage> messages;
        if (changes.has_records()) {
            ++sequence_;
            messages.push_back({Delivery::reliable, changes.finish()});
        }
        write_poses(messages);
        is_torn_ = false;
        return messages;
    }

    Result<NetMessage> welcome() const {
        if (is_torn_) return torn();
        if (!tick_)
            return Error(ErrorCode::invalid_argument, "replicator", "has seen no world; call update()");
        wire::Encoder message({wire::Kind::welcome, sequence_, *tick_, tick_rate_, last_missile_});
        for (const auto& [key, body] : bodies_) {
            message.add(body);
        }
        StyleTable styles;  // Old missiles may have styles that the running table has dropped.
        for (const SeenMissile& missile : missiles_) {
            if (missile.id != 0) message.add(record_of(missile, styles, message));
        }
        styles_.replace(styles, message);
        return NetMessage{Delivery::reliable, message.finish()};
    }

    /// 0 if the entity is unknown.
    std::uint64_t missile_id(Entity entity) const {
        const bool is_known =
            entity.index < missiles_.size() && missiles_[entity.index].generation == entity.generation;
        return is_known ? missiles_[entity.index].id : 0;
    }

    std::uint64_t body_id(Entity entity) const {
        const auto found = bodies_.find(key_of_handle(entity));
        return found == bodies_.end() ? 0 : found->second.id;
    }

private:
    struct SeenMissile {
        std::uint64_t id = 0;  // 0 in a slot without one.
        std::uint32_t generation = 0;
        wire::Flight flight;
    };

    static Error torn() {
        return {ErrorCode::out_of_memory, "replicator",
                "ran out of memory in an update; make a new one, and new replicas"};
    }

    static wire::MissileRecord record_of(const SeenMissile& missile, StyleTable& styles,
                                         wire::Encoder& message) {
        const wire::Flight& flight = missile.flight;
        return {
            missile.id, {styles.index_of(flight.style, message), flight.owner, flight.leg}, flight.end_tick};
    }

    void note_bodies(const Simulation& simulation, wire::Encoder& changes) {
        const Storage& entities = simulation.entities;
        for (const std::uint32_t slot : entities.with<Transform>()) {
            if (!is_body(entities, slot)) continue;
            const Hitbox* hitbox = entities.find<Hitbox>(slot);
            const float radius =
                hitbox != nullptr ? hitbox_radius(simulation, slot) : radius_of(simulation, slot);
            const Team without_hitbox = entities.has<Weapon>(slot) ? Team::player : Team::monster;
            const Team team = hitbox != nullptr ? hitbox->team : without_hitbox;

            wire::BodyRecord& body = bodies_[key_of_handle(entities.handle(slot))];
            body.position = entities.positions[slot];
            if (body.id != 0 && body.team == team && body.radius == radius) continue;
            const std::uint64_t id = body.id != 0 ? body.id : ++last_body_;
            body = {id, simulation.names.text(entities.id(slot)), team, radius, body.position};
            changes.add(body);
        }
    }

    void forget_bodies(const Storage& entities, wire::Encoder& changes) {
        for (auto body = bodies_.begin(); body != bodies_.end();) {
            const Entity handle{static_cast<std::uint32_t>(body->first >> 32U),
                                static_cast<std::uint32_t>(body->first)};
            const bool stays = is_body(entities, entities.slot_of(handle));
            if (!stays) changes.add(wire::BodyGoneRecord{body->second.id});
            body = stays ? std::next(body) : bodies_.erase(body);
        }
    }

    void note_hits(const Simulation& simulation, wire::Encoder& changes) {
        for (const Event& event : simulation.events) {
            const auto* hit = std::get_if<MissileHit>(&event);
            if (hit == nullptr) continue;
            const std::uint64_t id = missile_id(hit->entity.handle);
            changes.add(wire::HitRecord{id, body_id(hit->target.handle), hit->damage});
            if (id != 0) missiles_[hit->entity.handle.index] = {};
        }
    }

    void note_missiles(const Simulation& simulation, wire::Encoder& changes) {
        const Storage& entities = simulation.entities;
        missiles_.resize(max(missiles_.size(), entities.slot_count()));
        for (std::uint32_t slot = 0; slot < missiles_.size(); ++slot) {
            SeenMissile& seen = missiles_[slot];
            const bool is_missile = entities.has<Missile>(slot);
            if (seen.id != 0 && (!is_missile || seen.generation != entities.handle(slot).generation)) {
                // Clients see for themselves when a lifetime ends.
                if (*tick_ < seen.flight.end_tick) changes.add(wire::MissileGoneRecord{seen.id});
                seen = {};
            }
            if (is_missile) note_missile(simulation, slot, changes);
        }
    }

    void note_missile(const Simulation& simulation, std::uint32_t slot, wire::Encoder& changes) {
        const Storage& entities = simulation.entities;
        SeenMissile& seen = missiles_[slot];
        wire::Flight flight = flight_of(simulation, slot);
        if (seen.id != 0) {
            // A homing missile's legs go with the poses.
            const bool is_as_told = flight.style == seen.flight.style &&
                                    flight.end_tick == seen.flight.end_tick &&
                                    (flight.style.homes || flight.leg == seen.flight.leg);
            flight.owner = seen.flight.owner;
            seen.flight = flight;
            if (!is_as_told) changes.add(record_of(seen, styles_, changes));
            return;
        }
        const EntityRef owner = entities.find<Missile>(slot)->owner;
        flight.owner = body_id(entities.identity(entities.slot_of(owner)).handle);
        seen = {++last_missile_, entities.handle(slot).generation, flight};
        const wire::MissileRecord record = record_of(seen, styles_, changes);
        const bool is_fresh =
            flight.leg.start_tick == *tick_ && flight.end_tick == *tick_ + flight.style.ticks_to_live;
        changes.add(is_fresh ? wire::Record(record.launch) : wire::Record(record));
    }

    void write_poses(std::vector<NetMessage>& messages) const {
        PoseWriter poses({wire::Kind::poses, sequence_, *tick_}, messages);
        for (const auto& [key, body] : bodies_) {
            poses.add(wire::PositionRecord{body.id, body.position});
        }
        for (const SeenMissile& missile : missiles_) {
            if (missile.flight.style.homes) poses.add(wire::CourseRecord{missile.id, missile.flight.leg});
        }
        poses.flush();
    }

    std::optional<std::int64_t> tick_;
    bool is_torn_ = false;  // An update has begun and not ended.
    double tick_rate_ = 0;
    std::uint64_t sequence_ = 0;
    std::uint64_t last_missile_ = 0;
    std::uint64_t last_body_ = 0;
    StyleTable styles_;
    std::vector<SeenMissile> missiles_;                 // By slot.
    std::map<std::uint64_t, wire::BodyRecord> bodies_;  // By key_of_handle().
};

}  // namespace detail

Replicator::Replicator() : mirror_(std::make_unique<detail::Mirror>()) {}
Replicator::Replicator(Replicator&& other) noexcept = default;
Replicator& Replicator::operator=(Replicator&& other) noexcept = default;
Replicator::~Replicator() = default;

Result<std::vector<NetMessage>> Replicator::update(const World& world) noexcept {
    const FloatGuard guard;
    return detail::allocating("replicator", [&] { return mirror_->update(detail::WorldAccess::of(world)); });
}

Result<NetMessage> Replicator::welcome() const noexcept {
    const FloatGuard guard;
    return detail::allocating("replicator", [&] { return mirror_->welcome(); });
}

std::optional<std::uint64_t> Replicator::id_of(Entity entity) const noexcept {
    const std::uint64_t missile = mirror_->missile_id(entity);
    const std::uint64_t id = missile != 0 ? missile : mirror_->body_id(entity);
    return id != 0 ? std::optional(id) : std::nullopt;
}

}  // namespace veer
