#include "crowd_workload.hpp"

#include <numbers>
#include <sstream>

#include "veer/components.hpp"
#include "veer/random.hpp"
#include "veer/throwing.hpp"

namespace veer::bench {
namespace {

Vec2 polar(double radius, double turns) {
    const double angle = 2 * std::numbers::pi * turns;
    return {static_cast<float>(radius * std::cos(angle)), static_cast<float>(radius * std::sin(angle))};
}

}  // namespace

CrowdTask lattice(std::size_t count, float jitter) {
    const auto side = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(count))));
    const auto coordinate = [&](std::size_t cell) {
        return (static_cast<float>(cell) - static_cast<float>(side) / 2) * std::numbers::sqrt2_v<float>;
    };
    Random random(1);
    CrowdTask task;
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 start = Vec2{coordinate(i % side), coordinate(i / side)} + polar(jitter, random());
        task.starts.push_back(start);
        task.goals.push_back(start + polar(1000, random()));
    }
    return task;
}

CrowdTask circle(std::size_t count, double radius) {
    CrowdTask task;
    for (std::size_t i = 0; i < count; ++i) {
        task.starts.push_back(polar(radius, static_cast<double>(i) / static_cast<double>(count)));
        task.goals.push_back(-task.starts.back());
    }
    return task;
}

BatchCrowd::BatchCrowd(CrowdTask task)
    : task_(std::move(task)), preferred_(task_.starts.size()), kinds_{task_.kind} {
    rewind();
    if (task_.giant_radius == 0) return;
    kinds_.push_back(task_.kind);
    kinds_[1].radius = task_.giant_radius;
    kind_indices_.resize(positions_.size());
    kind_indices_[0] = 1;
}

void BatchCrowd::rewind() {
    positions_ = task_.starts;
    velocities_.assign(positions_.size(), {});
    memories_.assign(positions_.size(), {});
}

void BatchCrowd::step(const BatchOptions& options) {
    for_ranges(options.executor, agents(), [this](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i) {
            preferred_[i] = task_.preferred_velocity(i, positions_[i]);
        }
    });
    const CrowdInput input{.positions = vectors(positions_),
                           .velocities = vectors(velocities_),
                           .preferred_velocities = vectors(preferred_),
                           .goals = vectors(task_.goals),
                           .kinds = kinds_,
                           .kind_indices = strided(kind_indices_),
                           .time_step = task_.time_step};
    const Result<BatchReport> report =
        crowd_.avoid(input, {vectors(velocities_), strided(memories_)}, options);
    require(report && report->rejected == 0, "the batch call failed");
    for_ranges(options.executor, agents(), [this](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i) {
            positions_[i] = positions_[i] + velocities_[i] * task_.time_step;
        }
    });
}

World crowd_world(const CrowdTask& task) {
    World world = or_throw(World::make({.space = Space::xy, .tick_rate = 10}));
    const Entity unit = or_throw(world.create_prefab("unit"));
    or_throw(world.emplace<Agent>(unit, {.max_speed = task.kind.max_speed}));
    or_throw(world.emplace<CrowdAvoidance>(unit));
    for (std::size_t i = 0; i < task.starts.size(); ++i) {
        const Entity entity = or_throw(world.spawn(unit));
        or_throw(world.set_position(entity, {task.starts[i].x, task.starts[i].y, 0}));
        or_throw(world.emplace<Arrive>(entity, {.target = Vec3{task.goals[i].x, task.goals[i].y, 0}}));
        if (i == 0 && task.giant_radius > 0)
            or_throw(world.set(entity, "Agent", "radius", task.giant_radius));
    }
    return world;
}

std::string crowd_scene(const CrowdTask& task) {
    std::ostringstream scene;
    scene.precision(9);
    scene << R"({"version": 1, "settings": {"tickRate": 10}, "prefabs": {"unit": {"components": {)"
          << R"("Agent": {"maxSpeed": 1.5}, "CrowdAvoidance": {}}}}, "entities": {)";
    for (std::size_t i = 0; i < task.starts.size(); ++i) {
        scene << (i == 0 ? "" : ",\n") << "\"U" << i << R"(": {"prefab": "unit", "components": {)"
              << R"("Transform": {"position": [)" << task.starts[i].x << ", " << task.starts[i].y << "]}, "
              << R"("Arrive": {"target": [)" << task.goals[i].x << ", " << task.goals[i].y << "]}}}";
    }
    scene << "}}";
    return scene.str();
}

}  // namespace veer::bench
