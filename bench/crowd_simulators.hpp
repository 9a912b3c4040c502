#pragma once

#include <memory>

#include "crowd_workload.hpp"

namespace veer::bench {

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
    {"RVO2", start_rvo2}, {"DetourCrowd", start_detour}, {"Veer", start_veer}};

}  // namespace veer::bench
