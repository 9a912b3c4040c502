// Scripts run before the missiles fly, so that a change of course counts in the same step. Their shots wait
// until all others are fired, and so first move in the next.

#include "features/shooter/bullet_pattern_system.hpp"

#include <algorithm>
#include <cstring>

#include "features/shooter/flight_system.hpp"
#include "features/shooter/script/runner.hpp"
#include "features/shooter/script/script_cache.hpp"
#include "math/hash.hpp"
#include "math/number_text.hpp"
#include "veer/components/ball.hpp"
#include "world/entities/editing.hpp"
#include "world/steering/impulse.hpp"
#include "world/steering/steerer.hpp"

namespace veer::detail {

template <>
struct ScratchOf<BulletPattern> {
    /// The shots of one script in this step.
    struct Salvo {
        std::uint64_t key = 0;
        KnownScript* known = nullptr;
        std::size_t first = 0;
        std::size_t count = 0;  ///< Past the step's limit, more than were kept.
        Name shooter;
        Identity owner;
        Team team = Team::monster;
        Transform start;
        Target target;
    };

    ScriptCache cache;
    ScriptRunner runner;
    std::vector<Salvo> salvos;
};

namespace {

using PatternState = StateOf<BulletPattern>;

/// Once a step's scripts have done this much work, each further one is allowed only a little.
constexpr std::int64_t most_work_of_scripts = 20'000'000;
constexpr std::int64_t least_script_allowance = 1000;

constexpr double degree = pi<double> / 180;

double direction_of(Vec2d way) {
    const double degrees = atan2(way.x, way.y) / degree;
    return degrees < 0 ? degrees + 360 : degrees;
}

Vec2d way_of(double direction) {
    const SinCos<double> turn = sin_cos(direction * degree);
    return {turn.sin, turn.cos};
}

/// Speeds in a script, times this, are units a second.
double speed_unit(const Simulation& simulation, const Script& script) {
    return script.time_unit == TimeUnit::tick ? simulation.settings.tick_rate : 1;
}

Vec3 in_world(Vec2d vector, Space space) {
    return unproject(Vec2{static_cast<float>(tamed(vector.x)), static_cast<float>(tamed(vector.y))}, space);
}

/// Writes the entity's state, in place if its row has the room.
void store_state(Simulation& simulation, std::uint32_t slot, const PatternState& head,
                 std::span<const double> memory) {
    Pool& pool = simulation.entities.pool(id_of<PatternState>);
    const std::size_t size = sizeof(PatternState) + memory.size_bytes();
    if (pool.row(slot) == 0 || pool.packed(slot).size() < size) {
        simulation.packing.assign(size, std::byte{});
        pool.put(slot, simulation.packing, false);
    }
    PatternState& state = *simulation.entities.find_to_write<PatternState>(slot);
    state.script = head.script;
    state.sleep = head.sleep;
    state.is_steering = head.is_steering;
    state.has_ended = head.has_ended;
    auto* list = reinterpret_cast<std::byte*>(&state.memory);
    std::byte* items = reinterpret_cast<std::byte*>(&state) + sizeof(state);
    const ListLayout layout{.size = static_cast<std::uint32_t>(memory.size()),
                            .offset = static_cast<std::uint32_t>(items - list)};
    std::memcpy(list, &layout, sizeof(layout));
    std::memcpy(items, memory.data(), memory.size_bytes());
}

/// Whether the entity's script may move it, since nothing else does.
bool is_unmoved(const Storage& entities, std::uint32_t slot) {
    return !entities.has<Missile>(slot) && !entities.has<Agent>(slot) &&
           !entities.has<MovementPattern>(slot) && !entities.has<Ball>(slot) &&
           !entities.has<AIGoalSeek>(slot);
}

/// One tick of one entity's script.
class Performance {
public:
    Performance(Simulation& simulation, std::uint32_t slot, KnownScript& known)
        : simulation_(simulation),
          entities_(simulation.entities),
          runner_(simulation.scratch<BulletPattern>().runner),
          slot_(slot),
          known_(known),
          pattern_(*entities_.find<BulletPattern>(slot)),
          missile_(entities_.find<Missile>(slot)),
          space_(simulation.space()),
          unit_(speed_unit(simulation, known.script)) {}

    /// Gives the work that it took.
    std::int64_t play(const PatternState& state, std::int64_t allowance, std::uint64_t stream) {
        resume(state);
        const ScriptedMotion before = runner_.motion;
        const std::size_t first_shot = runner_.shots.size();
        std::uint32_t draws = 0;
        const auto random = [&] {
            return random_unit<double>(simulation_.settings.seed, entities_.keys()[slot_],
                                       simulation_.clock.tick, hash_combine(stream, draws++));
        };
        const auto aim = [this] { return aim_direction(); };
        const ScriptOutcome outcome =
            runner_.run(known_.script, {simulation_.settings.tick_rate, aim, random}, allowance);

        if (outcome.fault != ScriptOutcome::Fault::none) warn(outcome.fault, allowance);
        if (runner_.shots.size() > first_shot) add_salvo(first_shot);
        const bool has_steered = runner_.motion != before;
        if (has_steered && (missile_ != nullptr || is_unmoved(entities_, slot_))) steer();
        finish(outcome, has_steered);
        return outcome.work;
    }

private:
    Vec2 velocity() const { return project<Vec2>(own_velocity(entities_, slot_), space_); }
    Vec3 muzzle() const {
        const Vec3 position = entities_.positions[slot_];
        return missile_ != nullptr ? position : within_world(position + pattern_.muzzle_offset);
    }

    void resume(const PatternState& state) {
        const bool is_new = state.script != known_.script.digest;
        if (is_new) {
            const Vec3 way = missile_ != nullptr ? entities_.forwards[slot_] : pattern_.missile.direction;
            runner_.begin(known_.script, ScriptedMotion{direction_of(to_double(project<Vec2>(way, space_)))});
            runner_.velocity = {};
        }
        runner_.load(is_new ? runner_.memory() : std::span(state.memory.data(), state.memory.size()));
        if (velocity() == runner_.velocity || (missile_ == nullptr && !is_unmoved(entities_, slot_))) return;

        // It has curved, homed or been edited.
        ScriptedMotion& motion = runner_.motion;
        const Vec2d own = to_double(velocity()) * (1 / unit_) - Vec2d{motion.drift_x, motion.drift_y};
        motion.speed = tamed(length(own));
        if (!is_zero(own)) motion.direction = direction_of(own);
        runner_.velocity = velocity();
    }

    const Target& target() {
        if (!target_) {
            const bool is_there = locate(simulation_, pattern_.target).has_value();
            target_ =
                is_there ? pattern_.target : nearest_tagged(simulation_, slot_, pattern_.target_tag, {});
        }
        return *target_;
    }

    double aim_direction() {
        Vec2d way;
        if (const std::optional<Kinematic> found = locate(simulation_, target()))
            way = to_double(project<Vec2>(found->position, space_)) -
                  to_double(project<Vec2>(muzzle(), space_));
        return direction_of(is_zero(way) ? to_double(project<Vec2>(pattern_.missile.direction, space_))
                                         : way);
    }

    void warn(ScriptOutcome::Fault fault, std::int64_t allowance) {
        const NameText id = simulation_.names.brief(entities_.id(slot_));
        if (fault == ScriptOutcome::Fault::too_deep) {
            return simulation_.warn(
                {ErrorCode::limit_exceeded,
                 {id, ".BulletPattern"},
                 {"was stopped, since its calls go too deep; let an action call itself only "
                  "as its last step"}});
        }
        simulation_.warn({ErrorCode::limit_exceeded,
                          {id, ".BulletPattern"},
                          {"was stopped after ", NumberText(allowance),
                           " operations in one tick; put a wait in its loop"}});
    }

    void add_salvo(std::size_t first_shot) {
        std::vector<ScriptedShot>& shots = runner_.shots;
        ScratchOf<BulletPattern>::Salvo salvo{.key = entities_.keys()[slot_],
                                              .known = &known_,
                                              .first = first_shot,
                                              .count = shots.size() - first_shot,
                                              .shooter = entities_.id(slot_),
                                              .start = {muzzle(), entities_.rotations[slot_]}};
        if (shots.size() > most_shots_a_step) {
            runner_.arguments.resize(shots[most_shots_a_step].first_argument);
            shots.resize(most_shots_a_step);
        }
        const auto homes = [&](const ScriptedShot& shot) {
            return known_.script.routines[shot.routine].missile.turn_rate > 0;
        };
        if (std::ranges::any_of(std::span(shots).subspan(first_shot), homes)) salvo.target = target();
        if (missile_ != nullptr) {
            salvo.owner = entities_.identity(entities_.slot_of(missile_->owner));
            salvo.team = missile_->from_player ? Team::player : Team::monster;
        } else {
            salvo.owner = entities_.identity(slot_);
            if (const Hitbox* hitbox = entities_.find<Hitbox>(slot_)) salvo.team = hitbox->team;
        }
        simulation_.scratch<BulletPattern>().salvos.push_back(salvo);
    }

    void steer() {
        const ScriptedMotion& motion = runner_.motion;
        const Vec2d way = way_of(motion.direction);
        Vec3 wanted = in_world((way * motion.speed + Vec2d{motion.drift_x, motion.drift_y}) * unit_, space_);
        if (space_ == Space::xyz) wanted.y = own_velocity(entities_, slot_).y;
        write_own_velocity(simulation_, slot_, wanted);
        runner_.velocity = velocity();
    }

    void finish(const ScriptOutcome& outcome, bool has_steered) {
        if (outcome.has_vanished && missile_ != nullptr) return expire_missile(simulation_, slot_);
        if (outcome.has_vanished) return destroy_entity(simulation_, {entities_, slot_});
        if (outcome.has_ended && missile_ != nullptr) {
            entities_.pool(id_of<BulletPattern>).erase(slot_);
            return entities_.pool(id_of<PatternState>).erase(slot_);
        }
        store_state(
            simulation_, slot_,
            {known_.script.digest, outcome.sleep, has_steered && outcome.is_changing, outcome.has_ended},
            runner_.memory());
    }

    Simulation& simulation_;
    Storage& entities_;
    ScriptRunner& runner_;
    std::uint32_t slot_;
    KnownScript& known_;
    const BulletPattern& pattern_;
    const Missile* missile_;
    Space space_;
    double unit_;
    std::optional<Target> target_;
};

void give_script(Simulation& simulation, std::uint32_t slot, KnownScript& known, const ScriptedShot& shot) {
    Pool& patterns = simulation.entities.pool(id_of<BulletPattern>);
    if (known.holder) {
        patterns.share(slot, *known.holder);
    } else {
        patterns.put(slot, known.row, true);
        known.holder = slot;
    }
    ScriptRunner& runner = simulation.scratch<BulletPattern>().runner;
    runner.begin(known.script, shot);
    runner.velocity = project<Vec2>(simulation.entities.velocities[slot], simulation.space());
    store_state(simulation, slot, {known.script.digest, 1}, runner.memory());
}

}  // namespace

void play_bullet_patterns(Simulation& simulation) {
    Storage& entities = simulation.entities;
    ScratchOf<BulletPattern>& scratch = simulation.scratch<BulletPattern>();
    scratch.cache.begin_step();
    scratch.salvos.clear();
    scratch.runner.shots.clear();
    scratch.runner.arguments.clear();
    simulation.invalidate_indexes();

    const Pool& patterns = entities.pool(id_of<BulletPattern>);
    const std::uint64_t stream = key_of(BulletPattern::type_name);
    std::int64_t work = 0;
    std::vector<ShooterScratch::Turn>& shooters = simulation.scratch<Missile>().turns;
    shooters.clear();
    for (const std::uint32_t slot : patterns.slots()) {
        if (!entities.find<BulletPattern>(slot)->enabled) continue;
        KnownScript* known = scratch.cache.find(patterns.row(slot));
        if (known == nullptr)
            known =
                &scratch.cache.look_up(patterns.row(slot), patterns.packed(slot), missile_settings_record);
        if (!entities.has<Missile>(slot)) shooters.push_back({.slot = slot});
        PatternState& state = *entities.find_to_write<PatternState>(slot);
        if (state.script == known->script.digest && state.sleep > 1) {
            --state.sleep;
        } else if (!known->script.steps.empty()) {
            const std::int64_t allowance =
                work < most_work_of_scripts ? most_script_work : least_script_allowance;
            work += Performance(simulation, slot, *known).play(state, allowance, stream);
        }
    }
    for (const ShooterScratch::Turn& shooter : shooters) {
        if (!entities.is_alive(shooter.slot) || !is_unmoved(entities, shooter.slot)) continue;
        const Vec3 velocity = own_velocity(entities, shooter.slot);
        entities.positions.edit(shooter.slot) = position_on_leg(
            entities.positions[shooter.slot], velocity, is_zero(velocity) ? 0 : 1, simulation.exact_dt());
    }
    simulation.invalidate_indexes();
}

void reset_script(Simulation& simulation, std::uint32_t slot) {
    Storage& entities = simulation.entities;
    if (entities.has<BulletPattern>(slot) && is_unmoved(entities, slot))
        write_own_velocity(simulation, slot, {});
    entities.pool(id_of<PatternState>).erase(slot);
}

bool is_steered_by_script(const Storage& entities, std::uint32_t slot) {
    const PatternState* state = entities.find<PatternState>(slot);
    return state != nullptr && !state->has_ended && entities.find<BulletPattern>(slot)->enabled &&
           (entities.has<Missile>(slot) || is_unmoved(entities, slot));
}

bool has_scripted_shots(const Simulation& simulation) {
    return simulation.has_scratch<BulletPattern>() && !simulation.scratch<BulletPattern>().salvos.empty();
}

void fire_scripted_shots(Simulation& simulation, Launcher& launcher) {
    using Salvo = ScratchOf<BulletPattern>::Salvo;
    ScratchOf<BulletPattern>& scratch = simulation.scratch<BulletPattern>();
    const std::span<const ScriptedShot> shots = scratch.runner.shots;
    const Space space = simulation.space();
    std::ranges::sort(scratch.salvos, {}, &Salvo::key);

    // One warning for all that are held back, since a pattern that multiplies has thousands of salvos.
    std::int64_t wanted = 0;
    for (const Salvo& salvo : scratch.salvos) {
        wanted += static_cast<std::int64_t>(salvo.count);
    }
    const Salvo& last = scratch.salvos.back();
    auto left = static_cast<std::size_t>(
        grant_shots(simulation, last.owner.id.empty() ? last.shooter : last.owner.id, wanted));

    for (const Salvo& salvo : scratch.salvos) {
        const Script& script = salvo.known->script;
        const std::size_t count = min(left, min(salvo.count, shots.size() - salvo.first));
        left -= count;
        for (const ScriptedShot& shot : shots.subspan(salvo.first, count)) {
            const Routine& bullet = script.routines[shot.routine];
            const Vec2d way = way_of(shot.direction);
            const std::uint32_t slot = launcher.launch(
                missile_of(bullet.missile, salvo.owner.handle, salvo.team, salvo.target), salvo.owner,
                salvo.start, in_world(way * shot.speed * speed_unit(simulation, script), space),
                in_world(way, space));
            if (bullet.entry) give_script(simulation, slot, *salvo.known, shot);
        }
    }
    scratch.salvos.clear();
}

}  // namespace veer::detail
