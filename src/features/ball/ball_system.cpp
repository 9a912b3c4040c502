// Balls in a step: they are pushed, roll and bounce, stop the pushers to whom they cannot yield, and score.

#include "features/ball/ball_contacts.hpp"
#include "motion/remainder.hpp"
#include "world/entities/course.hpp"
#include "world/solids/geometry.hpp"

namespace veer::detail {
namespace {

Pusher<Vec3> pusher_of(const Simulation& simulation, std::uint32_t slot, Vec3 ball_position) {
    const Storage& entities = simulation.entities;
    Vec3 to = in_space(entities.positions[slot], simulation.space());
    Vec3 stride = entities.velocities[slot] * simulation.dt();
    if (simulation.space() == Space::xyz && entities.has<AIGoalSeek>(slot)) {
        // A goal seeker plays in the ground plane, whatever the height of its center.
        to.y = ball_position.y;
        stride.y = 0;
    }
    return {to - stride, to, radius_of(simulation, slot)};
}

void add_push(BallInPlay& ball, const BallPush<Vec3>& push, std::uint32_t pusher) {
    Pushes& pushes = ball.pushes;
    pushes.mean = {pushes.mean.velocity + push.velocity, pushes.mean.shift + push.shift};
    ++pushes.count;
    const float kick = distance(ball.body.velocity, push.velocity);
    if (kick > pushes.hardest) pushes.toucher = pusher;
    pushes.hardest = max(pushes.hardest, kick);
}

/// Each mover looks up the balls that are near it.
void gather_pushes(Simulation& simulation, ScratchOf<Ball>& scratch) {
    const Storage& entities = simulation.entities;
    const float dt = simulation.dt();
    scratch.touches.clear();
    scratch.touches.reserve(4 * scratch.balls.size() + simulation.drives.size());
    for (std::uint32_t slot = 0; slot < simulation.drives.size(); ++slot) {
        if (!simulation.is_driven(slot)) continue;
        const float reach = radius_of(simulation, slot) + length(entities.velocities[slot]) * dt;
        for (const std::uint32_t index : balls_near(simulation, entities.positions[slot], reach)) {
            BallInPlay& ball = scratch.balls[index];
            const auto push = push_ball(ball.body, pusher_of(simulation, slot, ball.body.position), dt);
            if (!push) continue;
            add_push(ball, *push, slot);
            scratch.touches.push_back({index, slot});
        }
    }
    for (BallInPlay& ball : scratch.balls) {
        BallPush<Vec3>& mean = ball.pushes.mean;
        const auto count = static_cast<float>(ball.pushes.count);
        mean = count > 0 ? BallPush<Vec3>{divide(mean.velocity, count), divide(mean.shift, count)}
                         : BallPush<Vec3>{ball.body.velocity, {}};
        ball.now = {ball.body.position, mean.velocity};
        ball.was_hindered = count > 1;
    }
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
    entities.positions.edit(slot) = carrying(within_world(end), entities.positions[slot], space);
    entities.velocities.edit(slot) = entities.velocities[slot] + divide(step_back, simulation.dt());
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

/// A ball that walls, balls or other pushers have kept from giving way stops those that pushed it.
void hold_back_pushers(Simulation& simulation, ScratchOf<Ball>& scratch) {
    for (BallInPlay& ball : scratch.balls) {
        const bool is_off_a_wall = ball.was_hindered && !ball.met_a_ball && ball.pushes.count == 1;
        if (is_off_a_wall && rebounds_into(simulation, ball.pushes.toucher, ball.body, ball.now.position))
            ball.now.position = ball.body.position;
    }
    for (const auto [index, slot] : scratch.touches) {
        const BallInPlay& ball = scratch.balls[index];
        if (!ball.was_hindered) continue;
        const Pusher<Vec3> pusher = pusher_of(simulation, slot, ball.body.position);
        const Vec3 step_back = hold_back(ball.now.position, ball.body.radius, pusher);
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

/// Scores the goal that the ball's center entered, by its own motion or because a host or the goal itself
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

/// Rolls the ball on for `seconds`, off solids and its own Boundary. `shift` comes from its pushers.
void roll_on(Simulation& simulation, BallInPlay& ball, Vec3 shift, float seconds) {
    Storage& entities = simulation.entities;
    const Roll<float> rolled = roll(entities.find<Ball>(ball.slot)->drag, seconds);
    const BallPush<Vec3> push{ball.now.velocity, shift};
    BallBody<Vec3> body = ball.body;
    body.position = ball.from = ball.now.position;
    ball.wedged = 0;

    ball.now = travel(simulation, ball.slot, body, push, rolled);
    const bool is_free = ball.now.position == roll_freely(body, push, rolled).position;
    ball.was_hindered = ball.was_hindered || !is_free;
    if (is_free && is_far(ball.from)) {
        const Vec3 step = shift + push.velocity * rolled.travel_time;
        Vec3& remainder = entities.remainders.edit(ball.slot);
        ball.now.position = ball.from + with_remainder(ball.from, step, remainder);
        remainder = remainder_after(ball.from, step, remainder, ball.now.position);
    }

    const Boundary* boundary = boundary_of(entities, ball.slot);
    if (boundary == nullptr || boundary->mode == BoundaryMode::wrap) return;
    const boids::Bounds<Vec3> bounds = bounds_of(*boundary, simulation.space());
    const Motion<Vec3> bounced = bounce_inside(bounds, ball.now, body.radius, body.restitution);
    if (bounced.position != ball.now.position) {
        if (!ball.edge) ball.edge = bounce_inside(bounds, ball.now, body.radius, 0.0F).position;
        ball.was_hindered = true;
    }
    ball.now = bounced;
}

void roll_all(Simulation& simulation, ScratchOf<Ball>& scratch) {
    const int parts = parts_for_contacts(simulation);
    const float seconds = simulation.dt() / static_cast<float>(max(parts, 1));
    for (int part = 0; part < max(parts, 1); ++part) {
        for (BallInPlay& ball : scratch.balls) {
            roll_on(simulation, ball, part == 0 ? ball.pushes.mean.shift : Vec3{}, seconds);
        }
        if (parts > 0) bounce_balls_apart(simulation, seconds);
    }
}

void place_ball(Simulation& simulation, std::uint32_t slot, Motion<Vec3> end, float radius) {
    Storage& entities = simulation.entities;
    entities.positions.edit(slot) =
        carrying(within_world(end.position), entities.positions[slot], simulation.space());
    entities.velocities.edit(slot) = within_world(settled(end.velocity, radius));
    if (!is_zero(end.velocity)) course_to_write(entities, slot) = unit(end.velocity);
}

void list_balls(Simulation& simulation, std::vector<BallInPlay>& balls) {
    Storage& entities = simulation.entities;
    balls.clear();
    for (const std::uint32_t slot : entities.with<Ball>()) {
        const Ball& ball = *entities.find<Ball>(slot);
        auto& state = *entities.find_to_write<StateOf<Ball>>(slot);
        if (!state.home) state = state_at(simulation, entities.positions[slot]);
        balls.push_back(
            {.slot = slot,
             .key = entities.keys()[slot],
             .body = {in_space(entities.positions[slot], simulation.space()), entities.velocities[slot],
                      radius_of(simulation, slot), ball.mass, ball.restitution}});
    }
}

void end_roll(Simulation& simulation, const BallInPlay& ball) {
    Storage& entities = simulation.entities;
    const std::uint32_t slot = ball.slot;
    auto& state = *entities.find_to_write<StateOf<Ball>>(slot);
    if (ball.pushes.toucher != no_slot) {
        state.toucher = entities.handle(ball.pushes.toucher);
        state.toucher_id = entities.id(ball.pushes.toucher);
    }
    // A fast ball may be in a goal and out again within the step, so the point of the bounce counts.
    if (score(simulation, slot, ball.body, ball.edge.value_or(ball.now.position))) {
        entities.put_at(slot, *state.home);
        entities.velocities.edit(slot) = {};
        state = state_at(simulation, *state.home);
        return;
    }
    Motion<Vec3> end = ball.now;
    const Boundary* boundary = boundary_of(entities, slot);
    if (boundary != nullptr && boundary->mode == BoundaryMode::wrap)
        end.position = wrap(bounds_of(*boundary, simulation.space()), end.position);
    place_ball(simulation, slot, end, ball.body.radius);
}

}  // namespace

void play_ball(Simulation& simulation) {
    ScratchOf<Ball>& scratch = simulation.scratch<Ball>();
    list_balls(simulation, scratch.balls);
    index_balls(simulation);
    gather_pushes(simulation, scratch);
    roll_all(simulation, scratch);
    hold_back_pushers(simulation, scratch);
    for (const BallInPlay& ball : scratch.balls) {
        end_roll(simulation, ball);
    }
}

}  // namespace veer::detail
