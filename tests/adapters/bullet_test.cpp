#include "veer/adapters/bullet.hpp"

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <future>
#include <numbers>
#include <vector>

#include "support/vectors.hpp"

namespace veer::test {
namespace {

class Bullet : public testing::Test {
protected:
    static constexpr float dt = 1.0F / 60;
    static constexpr float roughness = 0.005F;  // Of Bullet's iterated casts.

    Bullet() { world.setGravity({0, 0, 0}); }

    btRigidBody& add(btCollisionShape& shape, const btVector3& position, float mass = 0, int group = 1) {
        btRigidBody& body = bodies.emplace_back(mass, nullptr, &shape);
        body.translate(position);
        world.addRigidBody(&body, group, btBroadphaseProxy::AllFilter);
        return body;
    }

    // The world goes first, while what it refers to is still there.
    btSphereShape small_ball{0.5F};
    btSphereShape ball{1};
    btBoxShape wall{{0.5F, 2, 2}};
    btBoxShape floor{{50, 0.5F, 50}};
    btStaticPlaneShape plane{{0, 1, 0}, 0};
    std::deque<btRigidBody> bodies;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broad_phase, &solver, &configuration};
    bullet::Obstacles obstacles{world};
};

TEST_F(Bullet, ASweptBallHitsWhatARayMisses) {
    add(ball, {10, 0, 1.2F});
    EXPECT_FALSE(obstacles({{0, 0, 0}, {1, 0, 0}, 20, 0}));

    // The centers are 2 apart and 1.2 off the line, so 1.6 along it.
    const auto hit = obstacles({{0, 0, 0}, {1, 0, 0}, 20, 1});
    ASSERT_TRUE(hit);
    EXPECT_NEAR(hit->distance, 8.4, roughness);
    EXPECT_TRUE(is_near(hit->normal, {-0.8F, 0, -0.6F}, roughness));
    EXPECT_FALSE(obstacles({{0, 0, 0}, {1, 0, 0}, 8.3F, 1}));
    EXPECT_FALSE(obstacles({{0, 0, 0}, {1, 0, 0}, 0, 1}));
}

TEST_F(Bullet, TheNearestObjectWinsAndItsNormalIsInWorldAxes) {
    add(ball, {9, 0, 0});
    btRigidBody& turned = add(wall, {5, 0, 0});
    turned.getWorldTransform().setRotation({{0, 0, 1}, std::numbers::pi_v<float> / 4});
    world.updateSingleAabb(&turned);
    add(ball, {7, 0, 0});

    for (const float radius : {0.0F, 0.25F}) {
        const auto hit = obstacles({{0, 0, 0}, {1, 0, 0}, 20, radius});
        ASSERT_TRUE(hit);
        EXPECT_NEAR(hit->distance, 5 - (0.5 + radius) * std::numbers::sqrt2, roughness);
        EXPECT_TRUE(is_near(hit->normal, {-0.7071F, -0.7071F, 0}, roughness));
    }
}

TEST_F(Bullet, TriggersTheIgnoredBodyAndOtherGroupsAreNoObstacles) {
    obstacles.ignored = &add(small_ball, {2, 0, 0});
    add(small_ball, {4, 0, 0}).setCollisionFlags(btCollisionObject::CF_NO_CONTACT_RESPONSE);
    add(small_ball, {6, 0, 0}, 0, 64);
    add(small_ball, {8, 0, 0});

    for (const float radius : {0.0F, 0.5F}) {
        obstacles.mask = btBroadphaseProxy::AllFilter;
        EXPECT_NEAR(obstacles({{0, 0, 0}, {1, 0, 0}, 20, radius}).value().distance, 5.5 - radius, 0.02);
        obstacles.mask = 1;
        EXPECT_NEAR(obstacles({{0, 0, 0}, {1, 0, 0}, 20, radius}).value().distance, 7.5 - radius, 0.02);
    }
}

TEST_F(Bullet, ASweepThatStartsInContactHitsAtZeroUnlessItLeaves) {
    add(wall, {0.8F, 0, 0});
    const auto hit = obstacles({{0, 0, 0}, {0.6F, 0.8F, 0}, 5, 0.5F});
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->distance, 0);
    EXPECT_TRUE(is_near(hit->normal, {-1, 0, 0}, roughness));
    EXPECT_FALSE(obstacles({{0, 0, 0}, {-0.6F, 0.8F, 0}, 5, 0.5F}));
}

TEST_F(Bullet, AFloorThatTheSweepIsSunkInHidesNoWall) {
    add(floor, {0, -0.5F, 0});
    add(plane, {0, 0, 0});
    add(wall, {6, 1, 0});
    const auto hit = obstacles({{0, 0.5F, 0}, {1, -0.001F, 0}, 10, 0.8F});
    ASSERT_TRUE(hit);
    EXPECT_NEAR(hit->distance, 4.7, roughness);
}

TEST_F(Bullet, ASleepingBodyOfAnyMassWakesArrivesAndSleepsAgain) {
    for (const float mass : {0.1F, 500.0F}) {
        btRigidBody& body = add(small_ball, {0, 0, 0}, mass);
        body.setActivationState(ISLAND_SLEEPING);
        for (int tick = 0; tick < 10 * 60; ++tick) {
            bullet::accelerate(body, arrive(bullet::agent_of(body), {6, 8, 2})->acceleration, dt);
            world.stepSimulation(dt, 0);
            ASSERT_LE(body.getLinearVelocity().length(), 5.001F);
        }
        EXPECT_TRUE(is_near(bullet::agent_of(body).position, {6, 8, 2}, 0.011));
        EXPECT_FALSE(body.isActive());
        world.removeRigidBody(&body);
    }
}

TEST_F(Bullet, LockedAxesAndStaticBodiesStayStill) {
    btRigidBody& slider = add(small_ball, {0, 0, 0}, 1);
    btRigidBody& rock = add(ball, {9, 0, 0});
    slider.setLinearFactor({1, 0, 1});
    bullet::accelerate(slider, {2, 4, 6}, 0.5F);
    bullet::accelerate(rock, {2, 4, 6}, 0.5F);
    EXPECT_TRUE(is_near(bullet::agent_of(slider).velocity, {1, 0, 3}));
    EXPECT_TRUE(is_near(bullet::agent_of(rock).velocity, {0, 0, 0}));
}

TEST_F(Bullet, ThreadsGetTheHitsThatOneThreadDoes) {
    for (int index = 0; index < 400; ++index) {
        const auto [column, row] = std::div(index, 20);
        add(ball, {static_cast<float>(column * 3), 0, static_cast<float>(row * 3)});
    }
    const auto distances = [&] {
        std::vector<float> found;
        for (int index = 0; index < 15000; ++index) {
            const auto angle = static_cast<float>(index);
            const Vec3 direction{std::cos(angle), 0, std::sin(angle)};
            const auto hit = obstacles({{28.5F, 0, 28.5F}, direction, 8, index % 4 == 0 ? 0.2F : 0});
            found.push_back(hit ? hit->distance : -1);
        }
        return found;
    };
    const std::vector<float> alone = distances();
    ASSERT_GT(std::ranges::count_if(alone, [](float distance) { return distance > 0; }), 10000);
    std::future<std::vector<float>> together[4];
    for (auto& result : together) {
        result = std::async(std::launch::async, distances);
    }
    for (auto& result : together) {
        EXPECT_TRUE(result.get() == alone);
    }
}

enum class Floor { box, mesh, turned_mesh, scaled_mesh, heightfield, tiles, compound };

/// The same flat floor at y = 0, from -20 to 20, made in each way that Bullet has.
class BulletFloor : public Bullet, public testing::WithParamInterface<Floor> {
protected:
    BulletFloor() {
        for (int index = 0; index < 400; ++index) {
            const auto [column, row] = std::div(index, 20);
            const btVector3 corner(static_cast<float>(2 * column - 20), 0, static_cast<float>(2 * row - 20));
            add_quad(triangles, corner, {0, 0, 2}, {2, 0, 0});
            const btVector3 center = corner + btVector3(1, -0.5F, 1);
            if (GetParam() == Floor::tiles) add(tile, center);
            compound.addChildShape(btTransform(btMatrix3x3::getIdentity(), center), &tile);
        }
        mesh.emplace(&triangles, true);
        if (GetParam() == Floor::box) add(floor, {0, -0.5F, 0});
        if (GetParam() == Floor::mesh) add(*mesh, {0, 0, 0});
        if (GetParam() == Floor::scaled_mesh) add(scaled.emplace(&*mesh, btVector3(3, 1, 1.5F)), {0, 0, 0});
        if (GetParam() == Floor::heightfield) add(heightfield, {0, 0, 0});
        if (GetParam() == Floor::compound) add(compound, {0, 0, 0});
        if (GetParam() == Floor::turned_mesh) {
            btRigidBody& body = add(*mesh, {1, 0, 0});
            body.getWorldTransform().setRotation({{0, 1, 0}, 0.4F});
            world.updateSingleAabb(&body);
        }
    }

    static void add_quad(btTriangleMesh& to, const btVector3& corner, const btVector3& u,
                         const btVector3& v) {
        to.addTriangle(corner, corner + u, corner + u + v);
        to.addTriangle(corner, corner + u + v, corner + v);
    }

    /// Where a ball that is sunk in the floor and goes along x meets a sheet of two triangles.
    std::optional<ObstacleHit<Vec3>> hit_on_sheet(const btVector3& corner, const btVector3& u,
                                                  const btVector3& v) {
        btTriangleMesh quad;
        add_quad(quad, corner, u, v);
        btBvhTriangleMeshShape sheet(&quad, true);
        btRigidBody& body = add(sheet, {0, 0, 0});
        const auto hit = obstacles({{0, 0.5F, 0}, {1, 0, 0}, 10, 0.8F});
        world.removeRigidBody(&body);
        return hit;
    }

    btTriangleMesh triangles;
    std::optional<btBvhTriangleMeshShape> mesh;
    std::optional<btScaledBvhTriangleMeshShape> scaled;
    std::vector<float> heights = std::vector<float>(std::size_t{41} * 41);
    btHeightfieldTerrainShape heightfield{41, 41, heights.data(), -1.0F, 1.0F, 1, false};
    btBoxShape tile{{1, 0.5F, 1}};
    btCompoundShape compound;
};

INSTANTIATE_TEST_SUITE_P(Each, BulletFloor,
                         testing::Values(Floor::box, Floor::mesh, Floor::turned_mesh, Floor::scaled_mesh,
                                         Floor::heightfield, Floor::tiles, Floor::compound));

TEST_P(BulletFloor, IsNoObstacleToASweepAlongIt) {
    for (int index = 0; index < 300; ++index) {
        const auto angle = static_cast<float>(index);
        const Vec3 start{std::sin(3 * angle), 0.5F, std::sin(7 * angle)};
        const Vec3 direction{std::cos(angle), 0.004F * std::sin(5 * angle), std::sin(angle)};
        for (const float radius : {0.0F, 0.49F, 0.5F, 0.8F, 2.0F}) {
            ASSERT_FALSE(obstacles({start, direction, 10, radius})) << index << ", radius " << radius;
        }
    }
}

TEST_P(BulletFloor, StopsASweepThatComesDownOnIt) {
    const auto hit = obstacles({{0.3F, 3.5F, 0.4F}, {0.8F, -0.6F, 0}, 10, 0.5F});
    ASSERT_TRUE(hit);
    EXPECT_NEAR(hit->distance, 5, roughness);
    EXPECT_TRUE(is_near(hit->normal, {0, 1, 0}, 0.02));
}

TEST_P(BulletFloor, HidesNothingThatStandsOnIt) {
    const btVector3 across(0, 0, 4);
    EXPECT_NEAR(hit_on_sheet({6, 0, -2}, across, {0, 3, 0}).value().distance, 5.2, roughness) << "a wall";
    EXPECT_NEAR(hit_on_sheet({6, 0, 0}, {3, 0, 0}, {0, 3, 0}).value().distance, 5.2, roughness) << "edge on";
    EXPECT_NEAR(hit_on_sheet({6, 0, -2}, across, {0, 0.1F, 0}).value().distance, 5.307, 0.01) << "a kerb";
    EXPECT_NEAR(hit_on_sheet({6, 0, -2}, across, {4, 2, 0}).value().distance, 5.376, 0.01) << "a ramp";
}

TEST_P(BulletFloor, AWalkerUnderGravityGoesAroundAWallThatItWouldOtherwisePressOn) {
    world.setGravity({0, -10, 0});
    add(wall, {6, 2, 0});
    for (const bool avoids : {false, true}) {
        btRigidBody& body = add(small_ball, {0, 0.5F, 0}, 70);
        body.setFriction(0);
        obstacles.ignored = &body;
        for (int tick = 0; tick < 10 * 60; ++tick) {
            const Agent3 agent = bullet::agent_of(body);
            const Steering3 wish = *arrive(agent, {12, agent.position.y, 0});
            const auto dodge = *avoid_obstacles(agent, wish.desired_velocity, obstacles, {.radius = 0.8});
            Vec3 acceleration = avoids && dodge.deflected ? dodge.acceleration : wish.acceleration;
            acceleration.y = 0;
            bullet::accelerate(body, acceleration, dt);
            world.stepSimulation(dt, 0);
        }
        EXPECT_TRUE(is_near(bullet::agent_of(body).position, {avoids ? 12.0F : 5.0F, 0.5F, 0}, 0.03));
        world.removeRigidBody(&body);
    }
}

}  // namespace
}  // namespace veer::test
