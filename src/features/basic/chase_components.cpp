// Seek, Flee, Pursuit and Evade.

#include "features/basic/basic_components.hpp"
#include "features/basic/pursuit.hpp"
#include "features/features.hpp"
#include "veer/components/steering.hpp"
#include "world/debug/sketch.hpp"

namespace veer::detail {
namespace {

constexpr auto seek_fields =
    behavior_fields<Seek>(field<&Seek::target>("target", "An entity's id or a point.").needed());

void steer_seek(const Seek& seek, Steerer& steerer) {
    const std::optional<Kinematic> target = locate(steerer.simulation(), seek.target);
    if (!target) return steerer.slow_when_idle();
    steerer.desire(seek_velocity(steerer.agent(), target->position));
    steerer.bound_for(*target);
}

float no_distance(const Seek& /*seek*/, const Steerer& /*steerer*/, Vec3 /*target*/) {
    return 0;
}

[[gnu::flatten]] void steer_seekers(Chunk& chunk) {
    seek_or_steer<Seek, steer_seek, no_distance>(chunk);
}

constexpr auto flee_fields =
    behavior_fields<Flee>(field<&Flee::target>("target", "An entity's id or a point.").needed(),
                          field<&Flee::panic_distance>("panicDistance", "A threat farther away is ignored.")
                              .radius_around(Around::self)
                              .at_least(0));

void steer_flee(const Flee& flee, Steerer& steerer) {
    const std::optional<Kinematic> threat = locate(steerer.simulation(), flee.target);
    if (!threat) return;
    steerer.desire(
        flee_velocity(steerer.agent(), threat->position, flee.panic_distance.value_or(infinity<float>)));
}

template <class Behavior>
constexpr auto prediction_fields = behavior_fields<Behavior>(
    field<&Behavior::target>("target", "An entity's id or a point.").needed(),
    field<&Behavior::max_prediction>("maxPrediction",
                                     "If the meeting is later, the target's own position counts.")
        .in("s")
        .at_least(0));

void steer_pursuit(const Pursuit& pursuit, Steerer& steerer) {
    const std::optional<Kinematic> target = locate(steerer.simulation(), pursuit.target);
    if (!target) return steerer.slow_when_idle();
    steerer.desire(pursuit_velocity(steerer.agent(), target->position, target->velocity,
                                    pursuit.max_prediction.value_or(infinity<float>)));
    steerer.bound_for(*target);
}

void steer_evade(const Evade& evade, Steerer& steerer) {
    const std::optional<Kinematic> threat = locate(steerer.simulation(), evade.target);
    if (!threat) return;
    steerer.desire(evade_velocity(steerer.agent(), threat->position, threat->velocity,
                                  evade.max_prediction.value_or(infinity<float>)));
}

template <class Behavior>
void draw_meeting(const Behavior& behavior, Sketch& sketch) {
    const std::optional<Kinematic> target = locate(sketch.simulation(), behavior.target);
    if (!target || is_zero(target->velocity)) return;
    const float speed = sketch.simulation().entities.find<Agent>(sketch.slot())->max_speed;
    const auto meeting =
        intercept_within(sketch.position(), speed, target->position, target->velocity,
                         behavior.max_prediction.value_or(static_cast<float>(largest_number)));
    if (meeting) sketch.target(target->position + target->velocity * meeting->time, "meeting");
}

}  // namespace

void register_seeking(Catalog& catalog) {
    add_behavior<Seek, steer_seek>(catalog, "Heads for the target at full speed.", seek_fields,
                                   {.steer = steer_seekers});
    add_behavior<Flee, steer_flee>(catalog, "Runs from the target at full speed.", flee_fields);
}

void register_pursuit(Catalog& catalog) {
    add_behavior<Pursuit, steer_pursuit>(catalog, "Heads for the point where it can meet a moving target.",
                                         prediction_fields<Pursuit>,
                                         {.draw = drawn_as<Pursuit, draw_meeting<Pursuit>>});
    add_behavior<Evade, steer_evade>(catalog, "Runs from the point where it could meet a moving threat.",
                                     prediction_fields<Evade>,
                                     {.draw = drawn_as<Evade, draw_meeting<Evade>>});
}

// Behaviors are summed in this order, so a change alters simulation bits.
void register_basic(Catalog& catalog) {
    register_seeking(catalog);
    register_arrive(catalog);
    register_pursuit(catalog);
    register_wander(catalog);
    register_obstacle_avoidance(catalog);
}

}  // namespace veer::detail
