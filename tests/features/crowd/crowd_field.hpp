#pragma once

#include <cmath>
#include <map>
#include <ostream>
#include <string>
#include <vector>

#include "math/trig.hpp"
#include "support/result.hpp"
#include "support/sampler.hpp"
#include "veer/components.hpp"
#include "veer/neighbor_grid.hpp"
#include "veer/world.hpp"

namespace veer::test {

/// Where, how large and at what rate a scenario is played.
struct Staging {
    const char* name = "plain";
    double tick_rate = 10;
    float scale = 1;
    float angle = 0;
    bool mirrored = false;
    Vec2 origin;
    Space space = Space::xz;

    friend std::ostream& operator<<(std::ostream& out, const Staging& staging) { return out << staging.name; }
};

/// A world for a crowd. Lengths going in and out are the scenario's own, whatever the staging.
class CrowdField {
public:
    explicit CrowdField(const Staging& staging = {})
        : world(*World::make({.space = staging.space, .tick_rate = staging.tick_rate})), staging_(staging) {}

    World world;
    std::vector<Entity> agents;
    std::vector<std::optional<Vec2>> goals;
    float radius = 0.5F;
    float max_speed = 1.5F;

    /// The worst at any tick so far, as a share of two radii.
    float overlap = 0;
    /// How often each event has come from each slot.
    std::map<std::uint32_t, int> arrivals;
    std::map<std::uint32_t, int> stalls;

    Entity add(Vec2 start, std::optional<Vec2> goal, CrowdAvoidance crowd = {}) {
        const float scale = staging_.scale;
        const Entity agent = *world.create(staging_.name + std::to_string(agents.size()));
        crowd.neighbor_distance *= scale;
        const Agent limits{
            .max_speed = max_speed * scale, .max_acceleration = 20 * scale, .radius = radius * scale};
        EXPECT_TRUE(succeeds(world.emplace(agent, limits)));
        EXPECT_TRUE(succeeds(world.emplace(agent, crowd)));
        EXPECT_TRUE(succeeds(world.set_position(agent, placed(start))));
        if (goal) {
            EXPECT_TRUE(succeeds(world.emplace(agent, Arrive{placed(*goal), 2 * scale, 0.01F * scale})));
        }
        agents.push_back(agent);
        goals.push_back(goal);
        return agent;
    }

    /// Agents on a circle, each bound for the opposite side.
    void add_circle(int count, float circle_radius, const CrowdAvoidance& crowd = {}) {
        for (int i = 0; i < count; ++i) {
            const auto [sin, cos] = detail::sin_cos(2 * detail::pi<double> * i / count);
            const Vec2 start = detail::vector_cast<Vec2>(Vec2d{cos, sin} * circle_radius);
            add(start, -start, crowd);
        }
    }

    void add_wall(const std::vector<Vec2>& corners, bool solid = false) {
        std::vector<Vec3> points;
        points.reserve(corners.size());
        for (const Vec2 corner : corners) {
            points.push_back(placed(corner));
        }
        EXPECT_TRUE(succeeds(world.emplace(*world.create(), Wall{points, solid})));
    }

    void add_box_collider(Vec2 center, Vec2 size) {
        const Entity box = *world.create();
        const bool upright = staging_.space == Space::xy;
        const Vec3 rotation = upright ? Vec3{0, 0, staging_.angle} : Vec3{0, -staging_.angle, 0};
        const Vec2 scaled = size * staging_.scale;
        const MeshPrimitive mesh{.position = placed(center),
                                 .rotation = rotation,
                                 .width = scaled.x,
                                 .height = scaled.y,
                                 .depth = scaled.y};
        EXPECT_TRUE(succeeds(world.emplace(box, mesh)));
        EXPECT_TRUE(succeeds(world.emplace(box, Collider{})));
    }

    Vec2 position(std::size_t agent) const { return points_.at(agent); }
    float speed(std::size_t agent) const {
        return detail::length(*world.velocity(agents[agent])) / staging_.scale;
    }
    double seconds() const { return static_cast<double>(world.tick()) / staging_.tick_rate; }

    template <class Holds>
    bool all(Holds holds) const {
        for (std::size_t agent = 0; agent < agents.size(); ++agent) {
            if (!holds(agent)) return false;
        }
        return true;
    }

    bool all_arrived() const {
        return all(
            [&](std::size_t i) { return !goals[i] || detail::distance(position(i), *goals[i]) <= radius; });
    }

    bool all_at_rest() const {
        return all([&](std::size_t i) { return speed(i) == 0; });
    }

    /// Steps until `done()` or the time `limit`, and says whether it was done.
    template <class Done>
    bool run_until(double limit, Done done) {
        while (seconds() < limit) {
            step();
            if (done()) return true;
        }
        return false;
    }

    bool run_until_arrived(double limit) {
        return run_until(limit, [&] { return all_arrived(); });
    }

    void run_to(double limit) {
        run_until(limit, [] { return false; });
    }

private:
    static Vec2 turned(Vec2 point, float angle) {
        const auto [sin, cos] = detail::sin_cos(angle);
        return point * cos + detail::perpendicular(point) * sin;
    }

    Vec3 placed(Vec2 point) const {
        if (staging_.mirrored) point.y = -point.y;
        point = turned(point, staging_.angle) * staging_.scale + staging_.origin;
        return staging_.space == Space::xy ? Vec3{point.x, point.y, 0} : Vec3{point.x, 0, point.y};
    }

    void step() {
        ASSERT_TRUE(succeeds(world.step()));
        ASSERT_TRUE(world.warnings().empty());
        for (const Event& event : world.events()) {
            if (const auto* arrived = std::get_if<AgentArrived>(&event))
                ++arrivals[arrived->entity.handle.index];
            if (const auto* stuck = std::get_if<AgentStuck>(&event)) ++stalls[stuck->entity.handle.index];
        }
        const Vec2 x_axis = turned({1 / staging_.scale, 0}, staging_.angle);
        const Vec2 y_axis = detail::perpendicular(x_axis) * (staging_.mirrored ? -1.0F : 1.0F);
        const Vec3* const positions = world.positions().data();
        points_.clear();
        for (const Entity agent : agents) {
            const Vec3 point = positions[agent.index];
            const Vec2 offset =
                Vec2{point.x, staging_.space == Space::xy ? point.y : point.z} - staging_.origin;
            points_.push_back({detail::dot(offset, x_axis), detail::dot(offset, y_axis)});
        }
        measure_overlap();
    }

    void measure_overlap() {
        ASSERT_TRUE(succeeds(grid_.build(vectors(points_), 2 * radius)));
        for (const Vec2 point : points_) {
            NearPoint nearest[2];
            if (*grid_.nearest(point, nearest, 2 * radius) < 2) continue;
            overlap = std::max(overlap, 1 - std::sqrt(nearest[1].distance_squared) / (2 * radius));
        }
    }

    Staging staging_;
    std::vector<Vec2> points_;
    NeighborGrid grid_;
};

}  // namespace veer::test
