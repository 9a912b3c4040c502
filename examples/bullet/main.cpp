// Bullet moves a drone. Veer flies it around two rocks and brings it to rest at its target.

#include <cstdio>
#include <veer/adapters/bullet.hpp>
#include <veer/throwing.hpp>
#include <veer/vector_math.hpp>

namespace {

using veer::or_throw;

constexpr float dt = 1.0F / 60;
constexpr veer::Vec3 target{24, 2, 0};

void steer(btRigidBody& drone, const btCollisionWorld& world) {
    const veer::Agent3 agent = veer::bullet::agent_of(drone, {.max_speed = 5});
    const auto wish = or_throw(veer::arrive(agent, target));

    const veer::bullet::Obstacles obstacles{.world = world, .ignored = &drone};
    const auto dodge =
        or_throw(veer::avoid_obstacles(agent, wish.desired_velocity, obstacles, {.radius = 0.8}));
    const veer::Vec3 acceleration = or_throw(veer::combine_prioritized<veer::Vec3>(
        {{dodge.acceleration}, {wish.acceleration}}, agent.max_acceleration));
    veer::bullet::accelerate(drone, acceleration, dt);
}

bool is_anything_touching(btDispatcher& dispatcher) {
    for (int index = 0; index < dispatcher.getNumManifolds(); ++index) {
        if (dispatcher.getManifoldByIndexInternal(index)->getNumContacts() > 0) return true;
    }
    return false;
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape): an error ends the example, with its message
    btSphereShape hull(0.5F);
    btSphereShape boulder(2);
    btBoxShape slab({1, 2, 2});
    btRigidBody drone(3, nullptr, &hull);
    btRigidBody first_rock(0, nullptr, &boulder);
    btRigidBody second_rock(0, nullptr, &slab);
    first_rock.translate({7, 0.5F, 0});
    second_rock.translate({16, 2, 0.5F});

    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world(&dispatcher, &broad_phase, &solver, &configuration);
    world.setGravity({0, 0, 0});
    for (btRigidBody* body : {&drone, &first_rock, &second_rock}) {
        world.addRigidBody(body);
    }

    for (int tick = 0; tick < 15 * 60; ++tick) {
        steer(drone, world);
        world.stepSimulation(dt, 0);
        if (is_anything_touching(dispatcher)) {
            std::puts("The drone hit a rock");
            return 1;
        }
    }
    const float miss = or_throw(veer::distance(veer::bullet::agent_of(drone).position, target));
    std::printf("Bullet: the drone touched nothing, and rests %.3f from its target\n", miss);
    return miss < 0.05F ? 0 : 1;
}
