#pragma once

// The crowd workload, and the same through the batch call, in a world and as a scene.

#include <cmath>
#include <string>
#include <vector>

#include "stepper.hpp"
#include "veer/crowd.hpp"

namespace veer::bench {

inline constexpr int crowd_steps = 50;

/// Agents of one kind, at rest, each with a goal.
struct CrowdTask {
    std::vector<Vec2> starts;
    std::vector<Vec2> goals;
    CrowdKind kind{.max_speed = 1.5F};
    float time_step = 0.1F;
    /// If not 0, the first agent's radius. The peers do not read it.
    float giant_radius = 0;

    /// What every library is asked for: straight at the goal, slowing over the last second of the way.
    Vec2 preferred_velocity(std::size_t agent, Vec2 position) const {
        const Vec2 way = goals[agent] - position;
        const float length = std::sqrt(way.x * way.x + way.y * way.y);
        return length > kind.max_speed ? way * (kind.max_speed / length) : way;
    }
};

/// Half an agent to the square unit, each heading for a far point of its own.
CrowdTask lattice(std::size_t count, float jitter = 0.2F);

/// Each heads for the opposite side.
CrowdTask circle(std::size_t count, double radius);

/// A host that keeps its agents in arrays.
class BatchCrowd final : public Stepper {
public:
    explicit BatchCrowd(CrowdTask task);

    std::size_t agents() const override { return positions_.size(); }
    void rewind() override;
    void step(const BatchOptions& options) override;
    std::uint64_t digest() const override { return digest_of(std::as_bytes(std::span(positions_))); }

    Vec2 position(std::size_t agent) const { return positions_[agent]; }

private:
    CrowdTask task_;
    std::vector<Vec2> positions_;
    std::vector<Vec2> velocities_;
    std::vector<Vec2> preferred_;
    std::vector<CrowdMemory> memories_;
    std::vector<CrowdKind> kinds_;
    std::vector<std::uint32_t> kind_indices_;
    Crowd crowd_;
};

/// These two take the default kind and time step. Agents arrive at their goals by `Arrive`.
World crowd_world(const CrowdTask& task);
std::string crowd_scene(const CrowdTask& task);

}  // namespace veer::bench
