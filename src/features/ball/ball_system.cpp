#include "features/ball/ball.hpp"

#include "features/ball/ball_components.hpp"
#include "motion/boundary.hpp"
#include "world/entities/course.hpp"
#include "world/solids/geometry.hpp"

namespace veer::detail {
namespace {

/// The mean of the pushes on a ball in this step, and who pushed hardest.
struct Pushes {
    BallPush<Vec3> mean;
    std::uint32_t toucher = no_slot;
    bool is_squeezed = false;  ///< More than one pushed.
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
    result.is_squeezed = count > 1;
    return result;
}

/// Moves a pusher by `step_back`, within its colliders and boundary, and takes that out of its velocity.
void stop_pusher(Simulation& simulation, std::uint32_t slot, Vec3 step_back) {
    Storage& entities = simulation.entities;
    const Space space = simulation.space();
    const Vec3 start = in_space(entities.positions[slot], space);
    Vec3 end = start + step_back;
    if (has_obstacles(simulation)) {
        const float radius = radius_of(simulation, slot);
        end = slide_for(simulation, slot, {.position = start, .displacement = step_back, .radius = radius})
                  .position;
    }
    const Boundary* boundary = boundary_of(entities, slot);
    if (boundary != nullptr && boundary->mode == BoundaryMode::contain) {
        end = confine(bounds_of(*boundary, space), start, {end, {}}).position;
    }
    entities.positions[slot] = carrying(within_world(end), entities.positions[slot], space);
    entities.velocities[slot] = entities.velocities[slot] + divide(step_back, simulation.dt());
}

/// Whether a ball that ends at `ball_end` has come off a wall and well into the one who pushed it.
bool rebounds_into(const Simulation& simulation, std::uint32_t slot, const BallBody<Vec3>& ball,
                   Vec3 ball_end) {
    constexpr float harmless_depth = 0.1F;
    const Pusher<Vec3> pusher = pusher_of(simulation, slot, ball.position);
    const Vec3 offset = ball.position - pusher.from;
    const float reach = min(ball.radius + pusher.radius, length(offset));
    return first_touch(offset, ball_end - ball.position, reach * (1 - harmless_depth)).has_value();
}

/// A ball that walls or other pushers have kept from giving way stops those that pushed it.
void hold_back_pushers(Simulation& simulation, const BallBody<Vec3>& ball, Vec3 ball_end) {
    for (std::uint32_t slot = 0; slot < simulation.drives.size(); ++slot) {
        if (!simulation.is_driven(slot)) continue;
        const Pusher<Vec3> pusher = pusher_of(simulation, slot, ball.position);
        if (!push_ball(ball, pusher, simulation.dt())) continue;
        const Vec3 step_back = hold_back(ball_end, ball.radius, pusher);
        if (!is_zero(step_back)) stop_pusher(simulation, slot, step_back);
    }
}

/// Where the ball is after its push and its roll, if nothing is in its way.
Motion<Vec3> roll_freely(const BallBody<Vec3>& body, const BallPush<Vec3>& push, Roll<float> rolled) {
    return {body.position + push.shift + push.velocity * rolled.travel_time, push.velocity * rolled.decay};
}

/// Where the ball is after its push, its roll and its bounces off colliders.
Motion<Vec3> travel(const Simulation& simulation, std::uint32_t slot, const BallBody<Vec3>& body,
                    const BallPush<Vec3>& push, Roll<float> rolled) {
    if (!has_obstacles(simulation)) return roll_freely(body, push, rolled);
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

bool is_near_a_goal(const Simulation& simulation, Vec3 point, float reach) {
    for (const std::uint32_t goal : simulation.entities.with<Goal>()) {
        const Solid solid(shape_of(simulation.entities, goal), simulation.space());
        if (solid.nearest(point).distance <= reach) return true;
    }
    return false;
}

/// Scores the goal that the ball's centre entered, by its own motion or because a host or the goal itself
/// has moved. Tells whether that sends it home. To score again it must first leave by its radius.
bool score(Simulation& simulation, std::uint32_t slot, const BallBody<Vec3>& ball, Vec3 to) {
    Storage& entities = simulation.entities;
    auto& state = *entities.find_to_write<StateOf<Ball>>(slot);
    state.is_in_goal = state.is_in_goal && is_near_a_goal(simulation, ball.position, ball.radius);
    if (state.is_in_goal) return false;

    for (const std::uint32_t goal : entities.with<Goal>()) {
        const Solid solid(shape_of(entities, goal), simulation.space());
        const bool enters = ball.position != to && solid.is_entered(ball.position, to);
        if (!enters && !solid.contains(ball.position)) continue;
        const Identity toucher{state.toucher.handle(), state.toucher_id};
        simulation.events.emplace_back(GoalScored{entities.identity(goal), entities.identity(slot), toucher});
        state.is_in_goal = true;
        return entities.find<Goal>(goal)->reset_ball;
    }
    return false;
}

/// A ball that begins inside a goal has not entered it.
StateOf<Ball> state_at(const Simulation& simulation, Vec3 home) {
    return {.home = home, .is_in_goal = is_near_a_goal(simulation, home, 0)};
}

/// A ball's way through one step.
struct Passage {
    Motion<Vec3> end;
    Vec3 farthest;   ///< Where it bounced off its Boundary, or else `unwrapped`.
    Vec3 unwrapped;  ///< Where it ends if its Boundary does not wrap it.
};

/// Wraps or bounces the move at the ball's own Boundary.
Passage within_boundary(const Simulation& simulation, std::uint32_t slot, const BallBody<Vec3>& body,
                        Motion<Vec3> moved) {
    const Boundary* boundary = boundary_of(simulation.entities, slot);
    if (boundary == nullptr) return {moved, moved.position, moved.position};
    const boids::Bounds<Vec3> bounds = bounds_of(*boundary, simulation.space());
    if (boundary->mode == BoundaryMode::wrap) {
        return {{wrap(bounds, moved.position), moved.velocity}, moved.position, moved.position};
    }
    // A fast ball may be in a goal and out again within the step, so the point of the bounce counts.
    const Vec3 farthest = bounce_inside(bounds, moved, body.radius, 0.0F).position;
    const Motion<Vec3> bounced = bounce_inside(bounds, moved, body.radius, body.restitution);
    return {bounced, farthest, bounced.position};
}

/// Finds the ball's way, and stops the pushers to whom it could not yield.
Passage roll_on(Simulation& simulation, std::uint32_t slot, const BallBody<Vec3>& body,
                const Pushes& pushes) {
    const Roll<float> rolled = roll(simulation.entities.find<Ball>(slot)->drag, simulation.dt());
    Passage passage =
        within_boundary(simulation, slot, body, travel(simulation, slot, body, pushes.mean, rolled));
    const Vec3 unhindered = roll_freely(body, pushes.mean, rolled).position;
    const bool was_hindered = pushes.is_squeezed || passage.unwrapped != unhindered;
    if (pushes.toucher == no_slot || !was_hindered) return passage;

    if (!pushes.is_squeezed && rebounds_into(simulation, pushes.toucher, body, passage.unwrapped)) {
        passage.end.position = body.position;
        passage.unwrapped = body.position;
    }
    hold_back_pushers(simulation, body, passage.unwrapped);
    return passage;
}

void place_ball(Simulation& simulation, std::uint32_t slot, Motion<Vec3> end, float radius) {
    Storage& entities = simulation.entities;
    entities.positions[slot] =
        carrying(within_world(end.position), entities.positions[slot], simulation.space());
    entities.velocities[slot] = within_world(settled(end.velocity, radius));
    if (!is_zero(end.velocity)) course_of(entities, slot) = unit(end.velocity);
}

void play(Simulation& simulation, std::uint32_t slot) {
    Storage& entities = simulation.entities;
    const Ball& ball = *entities.find<Ball>(slot);
    auto& state = *entities.find_to_write<StateOf<Ball>>(slot);
    if (!state.home) state = state_at(simulation, entities.positions[slot]);

    const BallBody<Vec3> body{in_space(entities.positions[slot], simulation.space()),
                              entities.velocities[slot], radius_of(simulation, slot), ball.mass,
                              ball.restitution};
    const Pushes pushes = gather_pushes(simulation, body);
    if (pushes.toucher != no_slot) {
        state.toucher = entities.handle(pushes.toucher);
        state.toucher_id = entities.id(pushes.toucher);
    }

    const Passage passage = roll_on(simulation, slot, body, pushes);
    const bool goes_home = score(simulation, slot, body, passage.farthest);
    if (!goes_home) return place_ball(simulation, slot, passage.end, body.radius);
    entities.positions[slot] = *state.home;
    entities.velocities[slot] = {};
    state = state_at(simulation, *state.home);
}

}  // namespace

void play_ball(Simulation& simulation) {
    for (const std::uint32_t slot : simulation.entities.with<Ball>()) {
        play(simulation, slot);
    }
}

}  // namespace veer::detail
