#include "behaviors/ball.hpp"

#include "behaviors/boundary.hpp"
#include "world/components/ball.hpp"
#include "world/geometry.hpp"
#include "world/systems/systems.hpp"

namespace veer::detail {
namespace {

/// The mean of the pushes on a ball in this step, and who pushed hardest.
struct Pushes {
    BallPush<Vec3> mean;
    std::uint32_t toucher = no_slot;
};

Pusher<Vec3> pusher_of(const Simulation& simulation, std::uint32_t slot, Vec3 ball_position) {
    const Storage& entities = simulation.entities;
    Vec3 to = in_space(entities.positions[slot], simulation.space());
    Vec3 stride = entities.velocities[slot] * simulation.dt();
    if (simulation.space() == Space::xyz && entities.has<AIGoalSeek>(slot)) {
        // A goal seeker plays in the ground plane, whatever the height of its centre.
        to.y = ball_position.y;
        stride.y = 0;
    }
    return {to - stride, to, radius_of(simulation, slot)};
}

Pushes gather_pushes(const Simulation& simulation, const BallBody<Vec3>& ball) {
    Pushes result{.mean = {ball.velocity, {}}};
    BallPush<Vec3> sum;
    float count = 0;
    float hardest = -1;
    for (std::uint32_t slot = 0; slot < simulation.drives.size(); ++slot) {
        if (!simulation.is_driven(slot)) continue;
        const auto push = push_ball(ball, pusher_of(simulation, slot, ball.position), simulation.dt());
        if (!push) continue;
        sum = {sum.velocity + push->velocity, sum.shift + push->shift};
        ++count;
        const float kick = distance(ball.velocity, push->velocity);
        if (kick > hardest) result.toucher = slot;
        hardest = max(hardest, kick);
    }
    if (count > 0) result.mean = {divide(sum.velocity, count), divide(sum.shift, count)};
    return result;
}

/// Where the ball is after its push, its roll and its bounces off colliders.
Motion<Vec3> travel(const Simulation& simulation, std::uint32_t slot, const BallBody<Vec3>& body,
                    const BallPush<Vec3>& push, float drag) {
    const Roll<float> rolled = roll(drag, simulation.dt());
    if (!has_obstacles(simulation)) {
        return {body.position + push.shift + push.velocity * rolled.travel_time,
                push.velocity * rolled.decay};
    }
    const Slide shifted = slide_for(
        simulation, slot, {.position = body.position, .displacement = push.shift, .radius = body.radius});
    const Bounce bounced = bounce_for(simulation, slot,
                                      {.position = shifted.position,
                                       .velocity = push.velocity,
                                       .duration = rolled.travel_time,
                                       .radius = body.radius,
                                       .restitution = body.restitution});
    return {bounced.position, bounced.velocity * rolled.decay};
}

/// Scores the goals that the ball's centre entered, and tells whether one sends it home.
bool score(Simulation& simulation, std::uint32_t slot, Vec3 from, Vec3 to) {
    const Storage& entities = simulation.entities;
    const auto& state = *entities.find<StateOf<Ball>>(slot);
    if (from == to) return false;
    for (const std::uint32_t goal : entities.with<Goal>()) {
        if (!Solid(shape_of(entities, goal), simulation.space()).is_entered(from, to)) continue;
        const Identity toucher{state.toucher.handle(), state.toucher_id};
        simulation.events.emplace_back(GoalScored{entities.identity(goal), entities.identity(slot), toucher});
        if (entities.find<Goal>(goal)->reset_ball) return true;
    }
    return false;
}

void play(Simulation& simulation, std::uint32_t slot) {
    Storage& entities = simulation.entities;
    const Space space = simulation.space();
    const Ball& ball = *entities.find<Ball>(slot);
    auto& state = *entities.find_to_write<StateOf<Ball>>(slot);
    if (!state.home) state.home = entities.positions[slot];

    const BallBody<Vec3> body{in_space(entities.positions[slot], space), entities.velocities[slot],
                              radius_of(simulation, slot), ball.mass, ball.restitution};
    const Pushes pushes = gather_pushes(simulation, body);
    if (pushes.toucher != no_slot) {
        state.toucher = entities.handle(pushes.toucher);
        state.toucher_id = entities.id(pushes.toucher);
    }

    Motion<Vec3> moved = travel(simulation, slot, body, pushes.mean, ball.drag);
    Vec3 farthest = moved.position;
    if (const Boundary* boundary = entities.find<Boundary>(slot); boundary != nullptr && boundary->enabled) {
        const boids::Bounds<Vec3> bounds = bounds_of(*boundary, space);
        if (boundary->mode == BoundaryMode::wrap) {
            moved.position = wrap(bounds, moved.position);
        } else {
            // A fast ball may be in a goal and out again within the step, so the point of the bounce counts.
            farthest = bounce_inside(bounds, moved, body.radius, 0.0F).position;
            moved = bounce_inside(bounds, moved, body.radius, ball.restitution);
        }
    }

    if (score(simulation, slot, body.position, farthest)) {
        entities.positions[slot] = *state.home;
        entities.velocities[slot] = {};
        state = {.home = state.home};
        return;
    }
    entities.positions[slot] = carrying(within_world(moved.position), entities.positions[slot], space);
    entities.velocities[slot] = within_world(moved.velocity);
    if (!is_zero(moved.velocity)) entities.forwards[slot] = unit(moved.velocity);
}

}  // namespace

void play_ball(Simulation& simulation) {
    for (const std::uint32_t slot : simulation.entities.with<Ball>()) {
        play(simulation, slot);
    }
}

}  // namespace veer::detail
