// MovementPattern, Boss, Spawner and PlayArea: what a shoot-'em-up's level is made of.

#include "features/features.hpp"
#include "features/shooter/shooter_systems.hpp"
#include "math/number_text.hpp"
#include "veer/components/ball.hpp"
#include "world/debug/colors.hpp"
#include "world/debug/sketch.hpp"
#include "world/plane.hpp"

namespace veer::detail {
namespace {

constexpr std::string_view patterns[] = {"linear", "zigzag", "sine", "follow"};

constexpr Field pattern_fields[] = {
    field<&MovementPattern::pattern>("pattern", "The kind of path.").one_of(patterns),
    field<&MovementPattern::direction>("direction", "The way of its line."),
    field<&MovementPattern::speed>("speed", "Along its line, or toward its target.")
        .in("units/s")
        .at_least(0),
    field<&MovementPattern::amplitude>("amplitude", "The greatest distance from its line.")
        .in("units")
        .at_least(0),
    field<&MovementPattern::frequency>("frequency", "Swings, there and back.").in("Hz").at_least(0),
    field<&MovementPattern::phase>("phase", "How far into the swing it starts.").in("radians"),
    field<&MovementPattern::target>("target", "What `follow` flies at. None: its MonsterAI's target."),
};

constexpr double farthest_line = 4 * largest_number;

constexpr Field pattern_state_fields[] = {
    field<&StateOf<MovementPattern>::line_x>("lineX", "").between(-farthest_line, farthest_line),
    field<&StateOf<MovementPattern>::line_y>("lineY", "").between(-farthest_line, farthest_line),
    field<&StateOf<MovementPattern>::line_z>("lineZ", "").between(-farthest_line, farthest_line),
    field<&StateOf<MovementPattern>::cycles>("cycles", "").between(0, 1),
};

Status check_pattern(const MovementPattern& pattern, Space space) {
    return check_direction("MovementPattern.direction", pattern.direction, space);
}

constexpr Field phase_fields[] = {
    field<&BossPhase::health>("health", "The phase begins at this health or less.").at_least(0).required(),
    field<&BossPhase::prefab>(
        "prefab", "Its MonsterAI, BulletPattern, MovementPattern and MeshPrimitive replace the boss's.")
        .names_prefab()
        .required(),
};

constexpr Record phase_record = record<BossPhase>("BossPhase", "One stage of a boss.", phase_fields);

constexpr Field boss_fields[] = {
    field<&Boss::phases>("phases", "Its stages, by falling health.").of(phase_record),
    field<&Boss::phase>("phase", "How many phases have begun.").at_least(0).state(),
};

Status check_boss(const Boss& boss, Space /*space*/) {
    for (std::size_t index = 1; index < boss.phases.size(); ++index) {
        if (boss.phases[index].health <= boss.phases[index - 1].health) continue;
        return Error(ErrorCode::invalid_argument, {"Boss.phases[", NumberText(index), "].health"},
                     {"is above that of the phase before it; list the phases by falling health"});
    }
    return {};
}

constexpr std::string_view formations[] = {"line", "stagger", "wedge", "serpent", "cross", "triangle"};

constexpr Field wave_fields[] = {
    field<&Wave::prefab>("prefab", "The monster to copy.").names_prefab().required(),
    field<&Wave::count>("count", "How many.").between(0, 100'000),
    field<&Wave::formation>("formation", "How they stand, facing the way of the prefab's MovementPattern.")
        .one_of(formations),
    field<&Wave::spacing>("spacing", "Between neighbors, and between ranks.").in("units").at_least(0),
    field<&Wave::offset>("offset", "From the spawner to the middle of the front rank.").in("units"),
    field<&Wave::time>("time", "When it is due, from the spawner's start. None: when the last wave is gone.")
        .in("s")
        .between(0, max_cooldown_seconds),
    field<&Wave::delay>("delay", "It comes this long after it is due.")
        .in("s")
        .between(0, max_cooldown_seconds),
    field<&Wave::first_shot_spread>("firstShotSpread",
                                    "Each first shot is later by a seeded time up to this.")
        .in("s")
        .between(0, max_cooldown_seconds),
    field<&Wave::interval>("interval", "The time from one member's entry to the next.")
        .in("s")
        .between(0, max_cooldown_seconds),
    field<&Wave::boss_health>("bossHealth",
                              "In place of time: it is due when a boss has this health or less.")
        .at_least(0),
};

constexpr Record wave_record = record<Wave>("Wave", "Copies of a prefab that come together.", wave_fields);

constexpr Field spawner_fields[] = {
    field<&Spawner::waves>("waves", "What it sends, in order.").of(wave_record),
    field<&Spawner::enabled>("enabled", "While it is off, its time stands still."),
    field<&Spawner::waves_started>("wavesStarted", "How many waves have come.").at_least(0).state(),
    field<&Spawner::survivors>("survivors", "How many of the latest wave are left.").at_least(0).state(),
    field<&Spawner::alive>("alive", "How many of all its waves are left.").at_least(0).state(),
};

constexpr Field entering_fields[] = {
    field<&EnteringWave::wave>("wave", "").at_least(0),
    field<&EnteringWave::entered>("entered", "").at_least(0),
    field<&EnteringWave::began>("began", "").at_least(0),
};

constexpr Record entering_record = record<EnteringWave>("EnteringWave", "", entering_fields);

constexpr Field spawner_state_fields[] = {
    field<&StateOf<Spawner>::entering>("entering", "").of(entering_record),
    field<&StateOf<Spawner>::has_seen_boss>("hasSeenBoss", ""),
    field<&StateOf<Spawner>::ticks_boss_weak>("ticksBossWeak", "").at_least(0),
    field<&StateOf<Spawner>::ticks>("ticks", "").at_least(0),
    field<&StateOf<Spawner>::ticks_waited>("ticksWaited", "").at_least(0),
};

Status check_spawner(const Spawner& spawner, Space /*space*/) {
    double latest = 0;
    for (std::size_t index = 0; index < spawner.waves.size(); ++index) {
        if (spawner.waves[index].time && spawner.waves[index].boss_health) {
            return Error(ErrorCode::invalid_argument, {"Spawner.waves[", NumberText(index), "].bossHealth"},
                         {"cannot stand beside time; give one of them"});
        }
        const double time = spawner.waves[index].time.value_or(latest);
        if (time < latest) {
            return Error(ErrorCode::invalid_argument, {"Spawner.waves[", NumberText(index), "].time"},
                         {"is before that of an earlier wave; list the waves in order"});
        }
        latest = time;
    }
    return {};
}

constexpr Field wave_member_fields[] = {
    field<&WaveMember::spawner>("spawner", ""),
    field<&WaveMember::wave>("wave", "").at_least(0),
};

constexpr Field area_fields[] = {
    field<&PlayArea::min>("min", "The box's lowest corner.").in("units"),
    field<&PlayArea::max>("max", "The box's highest corner.").in("units"),
};

Status check_area(const PlayArea& area, Space space) {
    return check_corners("PlayArea.min", area.min, area.max, space);
}

void draw_area(const PlayArea& area, Sketch& sketch) {
    sketch.add(DebugKind::box, DebugTopic::boundary, area.min, area.max);
}

constexpr Field wave_started[] = {
    field<&WaveStarted::entity>("entityId", "The spawner."),
    field<&WaveStarted::wave>("wave", "Which wave, counted from 1."),
    field<&WaveStarted::count>("count", "How many monsters came, or will with an interval."),
};

constexpr Field phase_changed[] = {
    field<&PhaseChanged::entity>("entityId", "The boss."),
    field<&PhaseChanged::phase>("phase", "Which phase began, counted from 1."),
};

}  // namespace

void register_patterns(Catalog& catalog) {
    // The others would move the entity a second time.
    catalog.add<MovementPattern>("Moves the entity along a path.", pattern_fields,
                                 {.needs = id_of<Transform>,
                                  .excludes = {id_of<Agent>, id_of<AIGoalSeek>, id_of<Ball>},
                                  .moves_alone = true,
                                  .check = checked_as<MovementPattern, check_pattern>,
                                  .role = FigureRole::agent});
    catalog.add_state<MovementPattern>(pattern_state_fields);
    catalog.add_system({.name = "move along patterns",
                        .phase = Phase::moving,
                        .order = -1,
                        .component = id_of<MovementPattern>,
                        .run = move_along_patterns});
}

void register_levels(Catalog& catalog) {
    catalog.add<Boss>("Changes how the entity fights as it loses health.", boss_fields,
                      {.needs = id_of<Hitbox>, .is_written = true, .check = checked_as<Boss, check_boss>});
    catalog.add<Spawner>(
        "Sends waves of monsters.", spawner_fields,
        {.needs = id_of<Transform>, .is_written = true, .check = checked_as<Spawner, check_spawner>});
    catalog.add_state<Spawner>(spawner_state_fields);
    catalog.add<WaveMember>("", wave_member_fields, {.is_private = true});
    catalog.add<PlayArea>("Removes whatever is outside a box and moves away from it.", area_fields,
                          {.check = checked_as<PlayArea, check_area>,
                           .scenery = {0, colors::outline, drawn_as<PlayArea, draw_area>}});
    catalog.add_event<WaveStarted>("A spawner sent a wave.", wave_started);
    catalog.add_event<PhaseChanged>("A boss began a phase.", phase_changed);
}

void register_shooter(Catalog& catalog) {
    register_patterns(catalog);
    register_fighters(catalog);
    register_levels(catalog);
    register_contacts(catalog);

    const auto add_system = [&](std::string_view name, bool (*has_work)(const Simulation&),
                                void (*run)(Simulation&)) {
        catalog.add_system({.name = name, .phase = Phase::contact, .has_work = has_work, .run = run});
    };
    register_bullet_patterns(catalog);
    add_system("fly missiles", has_any<Missile, Hitbox>, fly_missiles);
    add_system("change phases", has_any<Boss>, change_phases);
    add_system("clear the play area", has_any<PlayArea>, clear_play_area);
    register_shooting(catalog);
    add_system("send waves", has_any<Spawner>, send_waves);
}

}  // namespace veer::detail
