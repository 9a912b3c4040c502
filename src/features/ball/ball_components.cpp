// Ball and Goal. The ball system plays them.

#include "features/ball/ball_components.hpp"

#include "world/steering/behavior.hpp"

namespace veer::detail {
namespace {

constexpr Field ball_fields[] = {
    field<&Ball::velocity>("velocity", "How it rolls now.").in("units/s").stands_for(Alias::velocity),
    field<&Ball::mass>("mass", "Those that push it have mass 1.").above(0),
    field<&Ball::drag>("drag", "Its speed decays as exp(-drag × time).").in("1/s").at_least(0),
    field<&Ball::restitution>("restitution", "The share of its speed that a bounce gives back.")
        .between(0, 1),
};

constexpr Field state_fields[] = {
    field<&StateOf<Ball>::home>("home", ""),
    field<&StateOf<Ball>::toucher>("toucher", ""),
    field<&StateOf<Ball>::toucher_id>("toucherId", ""),
    field<&StateOf<Ball>::is_in_goal>("isInGoal", ""),
};

// These would move the ball a second time, or keep its pushers from touching it.
constexpr ComponentId not_on_a_ball[] = {id_of<Agent>, id_of<AIGoalSeek>, id_of<Collider>};

constexpr Field goal_fields[] = {
    field<&Goal::reset_ball>("resetBall", "Whether the ball then returns to where it began."),
};

}  // namespace

template <>
constinit const ComponentSpec Registered<Ball>::spec = {
    .record = record<Ball>("Ball", "Is pushed by what moves; bounces off colliders and its own Boundary.",
                           ball_fields),
    .needs = id_of<Transform>,
    .excludes = not_on_a_ball,
};

template <>
constinit const ComponentSpec Registered<StateOf<Ball>>::spec = state_spec<Ball>("Ball.state", state_fields);

template <>
constinit const ComponentSpec Registered<Goal>::spec = {
    .record = record<Goal>("Goal", "A ball whose centre enters the entity's shape scores once.", goal_fields),
    .needs = id_of<MeshPrimitive>,
};

}  // namespace veer::detail
