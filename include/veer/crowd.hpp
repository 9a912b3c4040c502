#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "veer/api.h"
#include "veer/crowd_avoidance.hpp"
#include "veer/flock.hpp"
#include "veer/result.hpp"
#include "veer/strided.hpp"

namespace veer {

namespace detail {
class WallSet;
}

/// A run of walls through `points`.
struct Outline {
    std::span<const Vec2> points;
    /// Closes it into a polygon, in either winding. An agent that starts inside walks out.
    bool solid = false;
};

/// Static walls and polygons, made ready for crowds. Any number of calls may read them at once.
class VEER_API CrowdWalls {
public:
    /// No walls.
    CrowdWalls() noexcept;

    /// Copies the outlines, which may touch and cross each other. Fails, naming the outline and the point,
    /// on too few points, a coordinate beyond 1e15, a point that repeats the one before, and a polygon that
    /// has no area or touches or crosses itself.
    static Result<CrowdWalls> make(std::span<const Outline> outlines) noexcept;

    CrowdWalls(CrowdWalls&& other) noexcept;
    CrowdWalls& operator=(CrowdWalls&& other) noexcept;
    ~CrowdWalls();

private:
    friend class Crowd;
    std::unique_ptr<detail::WallSet> set_;
};

/// The agents of one call. All views that are given are 2D and have the same count.
struct CrowdInput {
    VectorsIn positions;
    VectorsIn velocities;
    /// What each would do if it were alone.
    VectorsIn preferred_velocities;
    /// Where each is going. Agents with the same goal settle around it. Empty: none has a goal.
    VectorsIn goals;
    /// 0 for an agent whose entry in `goals` is to be ignored. Empty: all count.
    Strided<const std::uint8_t> goal_flags;
    /// At least one, and as many as one an agent.
    std::span<const CrowdKind> kinds;
    /// Each agent's place in `kinds`. Empty: all are of the first.
    Strided<const std::uint32_t> kind_indices;
    /// Distinct numbers that break ties and symmetry. Empty: the agent's index.
    /// With ids, the order of the agents has no effect on any result.
    Strided<const std::uint64_t> ids;
    const CrowdWalls* walls = nullptr;
    /// Seconds until the next call, from 1e-6 to 1000.
    float time_step = 1.0F / 60;
};

/// Where the results go. Both are required.
struct CrowdOutput {
    /// What to move each agent by. It may be the same memory as the input's `velocities`.
    VectorsOut velocities;
    /// Read, then overwritten.
    Strided<CrowdMemory> memories;
};

/// `avoid_crowd` for many agents at once, over the host's arrays, with the same bits as the function.
/// The object is working memory only, so agents may come and go between calls. One call at a time.
class VEER_API Crowd {
public:
    /// One that has no working memory yet.
    Crowd() noexcept;
    Crowd(Crowd&& other) noexcept;
    Crowd& operator=(Crowd&& other) noexcept;
    ~Crowd();

    /// Computes every agent's next velocity. Allocates only when a call needs more room than all before it.
    /// Fails, writing nothing, on a bad parameter, views that do not match or a kind index out of range.
    /// An agent with a value that is not finite or is beyond 1e15 is reported, gets zero velocity and an
    /// empty memory, and is nobody's neighbor.
    Result<BatchReport> avoid(const CrowdInput& input, const CrowdOutput& output,
                              const BatchOptions& options = {}) noexcept;

    /// The bytes of working memory held.
    std::size_t memory_used() const noexcept;

private:
    struct Workspace;
    std::unique_ptr<Workspace> workspace_;
};

}  // namespace veer
