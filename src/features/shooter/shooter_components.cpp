// MonsterAI, Weapon, Missile and Hitbox. The shooting and missile systems play them.

#include "features/shooter/shooter_components.hpp"

#include "features/shooter/flight_system.hpp"
#include "features/shooter/shooter_systems.hpp"
#include "math/number_text.hpp"
#include "math/try.hpp"
#include "veer/components/ball.hpp"
#include "world/debug/sketch.hpp"
#include "world/plane.hpp"

namespace veer::detail {
namespace {

// MissileSettings, Weapon and Missile describe a missile by the same fields.

template <class Owner>
constexpr Field damage = field<&Owner::damage>("damage", "The health that a hit takes.").at_least(0);

template <class Owner>
constexpr Field speed =
    field<&Owner::speed>("speed", "How fast the missile flies.").in("units/s").at_least(0);

template <class Owner>
constexpr Field lifetime = field<&Owner::lifetime>("lifetime", "How long the missile flies.")
                               .in("s")
                               .between(0, max_cooldown_seconds);

template <class Owner>
constexpr Field radius = field<&Owner::radius>("radius", "The missile's size.").in("units").at_least(0);

template <class Owner>
constexpr Field turn_rate =
    field<&Owner::turn_rate>("turnRate", "How fast the missile homes on its target; 0 flies straight.")
        .in("radians/s")
        .at_least(0);

template <class Owner>
constexpr Field acceleration =
    field<&Owner::acceleration>("acceleration", "Along the missile's way. One that slows comes to rest.")
        .in("units/s²");

template <class Owner>
constexpr Field angular_velocity =
    field<&Owner::angular_velocity>("angularVelocity", "How fast the missile's way turns toward its side.")
        .in("radians/s");

template <class Owner>
constexpr Field stops_at_solids =
    field<&Owner::stops_at_solids>("stopsAtSolids", "Whether a solid ends the missile.");

template <class Owner>
constexpr Field muzzle_offset =
    field<&Owner::muzzle_offset>("muzzleOffset", "Where missiles appear, along the world's axes.")
        .in("units");

constexpr Field settings_fields[] = {
    damage<MissileSettings>,
    speed<MissileSettings>,
    field<&MissileSettings::direction>("direction", "Its way without a target, and when aiming forward."),
    lifetime<MissileSettings>,
    radius<MissileSettings>,
    turn_rate<MissileSettings>,
    acceleration<MissileSettings>,
    angular_velocity<MissileSettings>,
    stops_at_solids<MissileSettings>,
};

constexpr std::string_view volley_shapes[] = {"spread", "ring"};

constexpr Field volley_fields[] = {
    field<&Volley::shape>("shape", "A fan about the aim, or evenly all round.").one_of(volley_shapes),
    field<&Volley::count>("count", "How many missiles.").between(1, 10'000),
    field<&Volley::arc>("arc", "Between the outermost missiles of a spread.")
        .in("radians")
        .between(0, 6.2832),
    field<&Volley::spin>("spin", "Each volley is turned this much further, which makes a spiral.")
        .in("radians")
        .between(-6.2832, 6.2832),
};

constexpr Record volley_record = record<Volley>("Volley", "The missiles that leave at once.", volley_fields);

template <class Owner>
constexpr Field volley =
    field<&Owner::volley>("volley", "The missiles that leave at once.").of(volley_record);

constexpr std::string_view aims[] = {"direct", "lead", "forward"};
constexpr double shortest_interval = 1e-4;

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
    muzzle_offset<MonsterAI>,
    field<&MonsterAI::missile>("missile", "What it fires.").of(missile_settings_record),
    volley<MonsterAI>,
    field<&MonsterAI::burst_count>("burstCount", "How many volleys make a shot.").between(1, 10'000),
    field<&MonsterAI::burst_interval>("burstInterval", "The time between the volleys of a shot.")
        .in("s")
        .between(shortest_interval, max_cooldown_seconds),
    field<&MonsterAI::has_target>("hasTarget", "Whether it is aiming at something.").state(),
    field<&MonsterAI::current_target>("currentTarget", "The entity that it is aiming at.").state(),
};

constexpr Field monster_state_fields[] = {
    field<&StateOf<MonsterAI>::volleys_fired>("volleysFired", "").at_least(0),
    field<&StateOf<MonsterAI>::burst_left>("burstLeft", "").between(0, 10'000),
    field<&StateOf<MonsterAI>::burst_cooldown>("burstCooldown", "").between(0, max_cooldown_seconds),
};

/// For a monster that shoots.
Status check_rate_of_fire(const MonsterAI& monster) {
    constexpr std::int64_t most_shots_a_second = 1'000'000;
    const double rate = monster.volley.count * monster.burst_count / monster.shoot_interval;
    // As a float, so that the limit itself passes however the interval was rounded.
    if (static_cast<float>(rate) <= static_cast<float>(most_shots_a_second)) return {};
    return Error(ErrorCode::limit_exceeded, {"MonsterAI.shootInterval"},
                 {"with volley.count and burstCount asks for ", NumberText(static_cast<float>(rate)),
                  " shots a second, but the limit is ", NumberText(most_shots_a_second),
                  "; raise it, or lower those"});
}

Status check_monster(const MonsterAI& monster, Space space) {
    VEER_TRY(check_direction("MonsterAI.missile.direction", monster.missile.direction, space));
    if (monster.shoot_interval == 0) return {};
    if (monster.shoot_interval < shortest_interval) {
        return Error(ErrorCode::invalid_argument, "MonsterAI.shootInterval", "must be 0, or at least 0.0001");
    }
    VEER_TRY(check_rate_of_fire(monster));
    if ((monster.burst_count - 1) * monster.burst_interval < monster.shoot_interval) return {};
    return Error(ErrorCode::invalid_argument, "MonsterAI.burstCount",
                 "makes a burst last until the next shot; lower it or burstInterval, or raise shootInterval");
}

constexpr Field weapon_fields[] = {
    field<&Weapon::direction>("direction", "Where it points, unless the command says."),
    muzzle_offset<Weapon>,
    damage<Weapon>,
    speed<Weapon>,
    lifetime<Weapon>,
    radius<Weapon>,
    turn_rate<Weapon>,
    field<&Weapon::target_tag>("targetTag", "A missile homes on the nearest entity with this tag."),
    volley<Weapon>,
    acceleration<Weapon>,
    angular_velocity<Weapon>,
    stops_at_solids<Weapon>,
};

constexpr Field weapon_state_fields[] = {
    field<&StateOf<Weapon>::volleys_fired>("volleysFired", "").at_least(0)};

Status check_weapon(const Weapon& weapon, Space space) {
    return check_direction("Weapon.direction", weapon.direction, space);
}

constexpr Field missile_fields[] = {
    field<&Missile::velocity>("velocity", "How it flies.").in("units/s").stands_for(Alias::velocity),
    field<&Missile::owner>("owner", "Who fired it, and is never hit."),
    field<&Missile::from_player>("fromPlayer", "It hits monsters if so, and otherwise players."),
    damage<Missile>,
    lifetime<Missile>,
    radius<Missile>,
    turn_rate<Missile>,
    field<&Missile::target>("target", "An entity's id or a point to home on."),
    acceleration<Missile>,
    angular_velocity<Missile>,
    stops_at_solids<Missile>,
};

constexpr Field missile_state_fields[] = {
    field<&StateOf<Missile>::leg_origin>("legOrigin", ""),
    field<&StateOf<Missile>::leg_velocity>("legVelocity", ""),
    field<&StateOf<Missile>::leg_ticks>("legTicks", "").at_least(0),
    field<&StateOf<Missile>::ticks_flown>("ticksFlown", "").at_least(0),
};

constexpr Field grazes_fields[] = {field<&Grazes::targets>("targets", "")};

constexpr std::string_view teams[] = {"monster", "player"};

constexpr Field hitbox_fields[] = {
    field<&Hitbox::radius>("radius", "Its size. None: its Agent's or its mesh's, else 0.5.")
        .in("units")
        .at_least(0),
    field<&Hitbox::health>("health", "Hits lower it. At 0 the entity is destroyed.").at_least(0),
    field<&Hitbox::team>("team", "Only the other team's missiles hit it. Its own are of this team.")
        .one_of(teams),
    field<&Hitbox::contact_damage>("contactDamage",
                                   "The health that it takes from each enemy that it touches.")
        .in("1/s")
        .at_least(0),
    field<&Hitbox::graze_radius>("grazeRadius", "A missile this near its center grazes it; 0 for never.")
        .radius_around(Around::self)
        .at_least(0),
};

void draw_hitbox(const void* /*component*/, Sketch& sketch) {
    sketch.round(DebugTopic::radius, sketch.position(), hitbox_radius(sketch.simulation(), sketch.slot()),
                 "radius");
}

void dress_hitbox(const Simulation& simulation, std::uint32_t slot, Figure& figure) {
    figure.size = Vec3{2, 2, 2} * hitbox_radius(simulation, slot);
}

Body body_of_hitbox(const void* component) {
    return {as<Hitbox>(component).radius, as<Hitbox>(component).team};
}

Body body_of_missile(const void* component) {
    return {as<Missile>(component).radius, as<Missile>(component).from_player ? Team::player : Team::monster};
}

void dress_missile(const Simulation& simulation, std::uint32_t slot, Figure& figure) {
    constexpr Color monsters_color = {255, 214, 102};
    constexpr Color players_color = {130, 235, 255};
    const Missile& missile = *simulation.entities.find<Missile>(slot);
    figure.size = Vec3{2, 2, 2} * missile.radius;
    figure.color = missile.from_player ? players_color : monsters_color;
}

constexpr Field target_changed[] = {
    field<&TargetChanged::entity>("entityId", "The monster."),
    field<&TargetChanged::target>("targetId", "Its new target, if it has one."),
};

// A missile's number is incidental, since one more shot in the past shifts the numbers of all later ones.
constexpr Field missile_spawned[] = {
    field<&MissileSpawned::entity>("entityId", "The missile.").incidental(),
    field<&MissileSpawned::owner>("ownerId", "Who fired it."),
    field<&MissileSpawned::position>("position", "Where it starts.").in("units"),
    field<&MissileSpawned::velocity>("velocity", "How it flies.").in("units/s"),
    field<&MissileSpawned::damage>("damage", "What a hit takes."),
    field<&MissileSpawned::lifetime>("lifetime", "How long it flies.").in("s"),
    field<&MissileSpawned::from_player>("fromPlayer", "Whether a player fired it."),
};

constexpr Field missile_expired[] = {field<&MissileExpired::entity>("entityId", "The missile.").incidental()};

constexpr Field missile_grazed[] = {
    field<&MissileGrazed::entity>("entityId", "The missile.").incidental(),
    field<&MissileGrazed::target>("targetId", "What it came near."),
};

constexpr Field missile_hit[] = {
    field<&MissileHit::entity>("entityId", "The missile.").incidental(),
    field<&MissileHit::target>("targetId", "What it hit."),
    field<&MissileHit::damage>("damage", "The missile's damage."),
};

}  // namespace

constinit const Record missile_settings_record =
    record<MissileSettings>("MissileSettings", "A kind of missile.", settings_fields);

void register_fighters(Catalog& catalog) {
    catalog.add<Hitbox>("A ball that missiles hit, and that the other team touches.", hitbox_fields,
                        {.needs = id_of<Transform>,
                         .is_written = true,
                         .draw = draw_hitbox,
                         .dress = dress_hitbox,
                         .body = body_of_hitbox});
    catalog.add<MonsterAI>("Picks a target and shoots.", monster_fields,
                           {.needs = id_of<Transform>,
                            .is_written = true,
                            .check = checked_as<MonsterAI, check_monster>,
                            .role = FigureRole::agent});
    catalog.add_state<MonsterAI>(monster_state_fields);
    catalog.add<Weapon>(
        "What the command fire shoots.", weapon_fields,
        {.needs = id_of<Transform>, .check = checked_as<Weapon, check_weapon>, .role = FigureRole::agent});
    catalog.add_state<Weapon>(weapon_state_fields);

    // The others would move the missile a second time, and missiles do not hit each other.
    catalog.add<Missile>(
        "Flies until it hits or its lifetime ends. Shooters make these.", missile_fields,
        {.needs = id_of<Transform>,
         .excludes = {id_of<Hitbox>, id_of<Agent>, id_of<AIGoalSeek>, id_of<Ball>, id_of<MovementPattern>},
         .role = FigureRole::missile,
         .dress = dress_missile,
         .body = body_of_missile});
    catalog.add_state<Missile>(missile_state_fields, {.is_dense = true});
    catalog.add<Grazes>("", grazes_fields, {.is_private = true});

    catalog.add_event<TargetChanged>("A monster took, changed or lost its target.", target_changed);
    catalog.add_event<MissileSpawned>("A missile was fired.", missile_spawned);
    catalog.add_event<MissileExpired>(
        "A missile's lifetime or script ended it, or it left the play area or met a solid.", missile_expired);
    catalog.add_event<MissileHit>("A missile dealt its damage, and is gone.", missile_hit);
    catalog.add_event<MissileGrazed>("A missile came within a grazeRadius. Once a missile and target.",
                                     missile_grazed);
}

}  // namespace veer::detail
