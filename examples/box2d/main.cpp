// Box2D moves everything. Veer walks a player around a pillar to the ball, and has it push the ball into the
// goal.

#include <cstdio>
#include <veer/adapters/box2d.hpp>
#include <veer/goal_seek.hpp>
#include <veer/throwing.hpp>

namespace {

using veer::or_throw;
using veer::Vec2;

constexpr float dt = 1.0F / 60;
constexpr std::uint16_t scenery = 2;  // A collision category, so that the player does not avoid the ball.
constexpr veer::GoalCandidate<Vec2> goals[] = {{.position = {12, 0}}};
constexpr Vec2 own_goals[] = {{-12, 0}};

b2Body& add_disc(b2World& world, b2BodyType type, b2Vec2 position, float radius, std::uint16_t category = 1) {
    b2BodyDef definition;
    definition.type = type;
    definition.position = position;
    b2CircleShape shape;
    shape.m_radius = radius;
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.density = 1;
    fixture.filter.categoryBits = category;
    b2Body& body = *world.CreateBody(&definition);
    body.CreateFixture(&fixture);
    return body;
}

void steer(b2Body& player, const b2Body& ball) {
    const veer::Agent2 agent = veer::box2d::agent_of(player, {.max_speed = 3, .max_acceleration = 30});
    const Vec2 ball_position = veer::box2d::to_veer(ball.GetPosition());
    const auto way = or_throw(veer::goal_seek<Vec2>({agent.position, ball_position, goals, own_goals}));
    const auto wish = or_throw(veer::seek(agent, agent.position + way.force));

    const veer::box2d::Obstacles obstacles{.world = *player.GetWorld(), .mask = scenery};
    const auto dodge = or_throw(
        veer::avoid_obstacles(agent, wish.desired_velocity, obstacles, {.look_ahead = 2, .radius = 0.7}));
    veer::box2d::accelerate(player, dodge.deflected ? dodge.acceleration : wish.acceleration, dt);
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape): an error ends the example, with its message
    b2World world({0, 0});
    const b2Body& pillar = add_disc(world, b2_staticBody, {4, 5}, 1, scenery);
    b2Body& player = add_disc(world, b2_dynamicBody, {8, 9}, 0.5F);
    b2Body& ball = add_disc(world, b2_dynamicBody, {0, 0}, 0.4F);
    ball.SetLinearDamping(1);

    for (int tick = 1; tick <= 30 * 60; ++tick) {
        steer(player, ball);
        world.Step(dt, 8, 3);
        if (const b2ContactEdge* edge = pillar.GetContactList();
            edge != nullptr && edge->contact->IsTouching()) {
            std::puts("The player ran into the pillar");
            return 1;
        }
        if (b2Distance(ball.GetPosition(), veer::box2d::to_box2d(goals[0].position)) < 1) {
            std::printf("Box2D: goal after %.1f s\n", static_cast<float>(tick) * dt);
            return 0;
        }
    }
    std::puts("The player did not score");
    return 1;
}
