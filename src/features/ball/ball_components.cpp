// Ball and Goal. The ball system plays them.

#include "features/ball/ball_components.hpp"
#include "features/features.hpp"
#include "veer/debug_draw.hpp"

namespace veer::detail {
namespace {

constexpr Field ball_fields[] = {
    field<&Ball::velocity>("velocity", "How it rolls now.").in("units/s").stands_for(Alias::velocity),
    field<&Ball::mass>("mass", "Those that push it have mass 1.").above(0),
    field<&Ball::drag>("drag", "Its speed decays as exp(-drag × time).").in("1/s").at_least(0),
    field<&Ball::restitution>("restitution", "The share of its speed that a bounce gives back.")
        .between(0, 1),
};

constexpr Field ball_state_fields[] = {
    field<&StateOf<Ball>::home>("home", ""),
    field<&StateOf<Ball>::toucher>("toucher", ""),
    field<&StateOf<Ball>::toucher_id>("toucherId", ""),
    field<&StateOf<Ball>::is_in_goal>("isInGoal", ""),
};

constexpr Field goal_fields[] = {
    field<&Goal::reset_ball>("resetBall", "Whether the ball then returns to where it began."),
};

constexpr Field goal_scored[] = {
    field<&GoalScored::goal>("goalId", "The goal."),
    field<&GoalScored::ball>("ballId", "The ball."),
    field<&GoalScored::last_touched_by>("lastTouchedBy", "Who pushed it last, if anyone."),
};

}  // namespace

void register_balls_and_goals(Catalog& catalog) {
    // The others would move the ball a second time, or keep its pushers from touching it.
    catalog.add<Ball>("Is pushed by what moves; bounces off colliders, balls and its own Boundary.",
                      ball_fields,
                      {.needs = id_of<Transform>,
                       .excludes = {id_of<Agent>, id_of<AIGoalSeek>, id_of<Collider>},
                       .role = FigureRole::ball});
    catalog.add_state<Ball>(ball_state_fields);
    catalog.add<Goal>("A ball whose center enters the entity's shape scores once.", goal_fields,
                      {.needs = id_of<MeshPrimitive>, .role = FigureRole::goal});
    catalog.add_event<GoalScored>("A ball's center entered a goal.", goal_scored);
    catalog.add_system(
        {.name = "play ball", .phase = Phase::contact, .component = id_of<Ball>, .run = play_ball});
}

// Behaviors are summed in this order, so a change alters simulation bits.
void register_ball(Catalog& catalog) {
    register_goal_seek(catalog);
    register_ball_team(catalog);
    register_balls_and_goals(catalog);
}

}  // namespace veer::detail
