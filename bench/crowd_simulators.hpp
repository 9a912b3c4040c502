#pragma once

#include <memory>
#include <vector>

#include "veer/crowd.hpp"

namespace veer::bench {

/// Agents of one kind, at rest, each with a goal.
struct CrowdTask {
    std::vector<Vec2> starts;
    std::vector<Vec2> goals;
    CrowdKind kind{.max_speed = 1.5F};
    float time_step = 0.1F;
    /// If not 0, the first agent's radius. Only Veer's simulator reads it.
    float giant_radius = 0;

    /// What every library is asked for: straight at the goal, slowing over the last second of the way.
    Vec2 preferred_velocity(std::size_t agent, Vec2 position) const;
};

/// A library at work on a task, which must outlive it.
class CrowdSimulator {
public:
    virtual ~CrowdSimulator() = default;

    /// Sets the preferred velocities, avoids and moves.
    virtual void step() = 0;
    virtual Vec2 position(std::size_t agent) const = 0;
};

struct CrowdLibrary {
    const char* name;
    /// Null if the library was not built in, or cannot hold the task.
    std::unique_ptr<CrowdSimulator> (*start)(const CrowdTask& task);
};

std::unique_ptr<CrowdSimulator> start_rvo2(const CrowdTask& task);
std::unique_ptr<CrowdSimulator> start_detour(const CrowdTask& task);
std::unique_ptr<CrowdSimulator> start_veer(const CrowdTask& task);

inline constexpr CrowdLibrary crowd_libraries[] = {
    {"RVO2", start_rvo2}, {"DetourCrowd", start_detour}, {"batch call", start_veer}};

}  // namespace veer::bench
