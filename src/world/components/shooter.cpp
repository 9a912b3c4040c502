// MonsterAI and Missile. The shooting and missile systems play them.

#include "world/components/shooter.hpp"

#include "world/components/behavior.hpp"

namespace veer::detail {
namespace {

constexpr Field settings_fields[] = {
    field<&MissileSettings::damage>("damage", "What a hit takes.").at_least(0),
    field<&MissileSettings::speed>("speed", "How fast it flies.").in("units/s").at_least(0),
    field<&MissileSettings::direction>("direction", "Its way without a target, and when aiming forward."),
    field<&MissileSettings::lifetime>("lifetime", "How long it flies.")
        .in("s")
        .between(0, max_cooldown_seconds),
};

constexpr Record settings_record =
    record<MissileSettings>("MissileSettings", "A kind of missile.", settings_fields);

constexpr std::string_view aims[] = {"direct", "lead", "forward"};

constexpr Field monster_fields[] = {
    field<&MonsterAI::shoot_interval>("shootInterval", "The time between shots; 0 never shoots.")
        .in("s")
        .between(0, max_cooldown_seconds),
    field<&MonsterAI::shoot_cooldown>("shootCooldown", "The time until the next shot.")
        .in("s")
        .between(0, max_cooldown_seconds),
    field<&MonsterAI::target>("target", "An entity's id or a point, aimed at while it exists."),
    field<&MonsterAI::target_tag>("targetTag", "Otherwise it aims at the nearest entity with this tag."),
    field<&MonsterAI::retarget_margin>("retargetMargin", "It switches only to one that is this much nearer.")
        .in("units")
        .at_least(0),
    field<&MonsterAI::aim>("aim", "At the target, at the point of interception, or along missile.direction.")
        .one_of(aims),
    field<&MonsterAI::muzzle_offset>("muzzleOffset", "Where missiles appear, along the world's axes.")
        .in("units"),
    field<&MonsterAI::missile>("missile", "What it fires.").of(settings_record),
    field<&MonsterAI::has_target>("hasTarget", "Whether it is aiming at something.").state(),
    field<&MonsterAI::current_target>("currentTarget", "The entity that it is aiming at.").state(),
};

Status check_monster(const MonsterAI& monster, Space space) {
    constexpr double shortest_interval = 1e-4;
    if (monster.shoot_interval > 0 && monster.shoot_interval < shortest_interval) {
        return Error(ErrorCode::invalid_argument, "MonsterAI.shootInterval", "must be 0, or at least 0.0001");
    }
    if (!is_zero(in_space(monster.missile.direction, space))) return {};
    return Error(ErrorCode::invalid_argument, "MonsterAI.missile.direction",
                 "must not be zero in the world's space");
}

constexpr Field missile_fields[] = {
    field<&Missile::velocity>("velocity", "How it flies.").in("units/s").stands_for(Home::velocity),
    field<&Missile::owner>("owner", "Who fired it."),
    field<&Missile::from_player>("fromPlayer", "Whether a player fired it."),
    field<&Missile::damage>("damage", "What a hit takes.").at_least(0),
    field<&Missile::lifetime>("lifetime", "How long it flies in all.")
        .in("s")
        .between(0, max_cooldown_seconds),
};

constexpr Field missile_state_fields[] = {
    field<&StateOf<Missile>::ticks_flown>("ticksFlown", "").at_least(0)};

// These would move the missile a second time.
constexpr ComponentId not_on_a_missile[] = {id_of<Agent>, id_of<AIGoalSeek>, id_of<Ball>};

}  // namespace

template <>
constinit const ComponentSpec Registered<MonsterAI>::spec = {
    .record = record<MonsterAI>("MonsterAI", "Picks a target and shoots.", monster_fields),
    .needs = id_of<Transform>,
    .is_written = true,
    .check = checked_as<MonsterAI, check_monster>,
};

template <>
constinit const ComponentSpec Registered<Missile>::spec = {
    .record = record<Missile>("Missile", "Flies straight until its lifetime ends. Shooters make these.",
                              missile_fields),
    .needs = id_of<Transform>,
    .excludes = not_on_a_missile,
};

template <>
constinit const ComponentSpec Registered<StateOf<Missile>>::spec =
    state_spec<Missile>("Missile.state", missile_state_fields);

}  // namespace veer::detail
