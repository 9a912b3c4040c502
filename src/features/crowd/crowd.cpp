// The public crowd call and its walls: checks, and the hand-over to SortedCrowd.

#include "veer/crowd.hpp"

#include "features/crowd/sorted_crowd.hpp"
#include "math/memory.hpp"
#include "motion/checks.hpp"
#include "spatial/views.hpp"
#include "veer/float_guard.hpp"

namespace veer {
namespace detail {
namespace {

Status check_views(const CrowdInput& input, const CrowdOutput& output) {
    const VectorsIn positions = input.positions;
    const std::size_t count = positions.count;
    VEER_TRY(check_view("positions", positions, positions));
    if (count != 0 && positions.dimensions() != 2) {
        return Error(ErrorCode::invalid_argument, "positions",
                     "must be 2D; pick a plane with Space::xz or Space::xy");
    }
    VEER_TRY(check_view("velocities", input.velocities, positions));
    VEER_TRY(check_view("preferred_velocities", input.preferred_velocities, positions));
    if (input.goals.count != 0) VEER_TRY(check_view("goals", input.goals, positions));
    if (input.goal_flags.count != 0) VEER_TRY(check_view("goal_flags", input.goal_flags, input.goals.count));
    if (input.kind_indices.count != 0) VEER_TRY(check_view("kind_indices", input.kind_indices, count));
    if (input.ids.count != 0) VEER_TRY(check_view("ids", input.ids, count));
    VEER_TRY(check_view("output.velocities", output.velocities, positions));
    return check_view("output.memories", output.memories, count);
}

Status check_kinds(const CrowdInput& input) {
    if (input.kinds.empty() && input.positions.count != 0) {
        return Error(ErrorCode::invalid_argument, "kinds", "must not be empty");
    }
    for (std::size_t i = 0; i < input.kinds.size(); ++i) {
        if (Status kind = crowd::check_kind(input.kinds[i]); !kind)
            return in_element("kinds", i, kind.error());
    }
    return check_indices("kind_indices", input.kind_indices, "kinds", input.kinds.size());
}

}  // namespace
}  // namespace detail

CrowdWalls::CrowdWalls() noexcept = default;
CrowdWalls::CrowdWalls(CrowdWalls&& other) noexcept = default;
CrowdWalls& CrowdWalls::operator=(CrowdWalls&& other) noexcept = default;
CrowdWalls::~CrowdWalls() = default;

Result<CrowdWalls> CrowdWalls::make(std::span<const Outline> outlines) noexcept {
    const FloatGuard guard;
    for (std::size_t i = 0; i < outlines.size(); ++i) {
        const Status checked = detail::check_outline(vectors(outlines[i].points), outlines[i].solid);
        if (!checked) return detail::in_element("outlines", i, checked.error());
    }
    CrowdWalls walls;
    if (outlines.empty()) return walls;
    return detail::allocating("outlines", [&]() -> Result<CrowdWalls> {
        walls.set_ = std::make_unique<detail::WallSet>();
        walls.set_->clear(Space::xy);
        for (std::uint32_t index = 0; index < outlines.size(); ++index) {
            walls.set_->add(vectors(outlines[index].points), outlines[index].solid, index,
                            std::uint64_t{index} << 32U);
        }
        walls.set_->build();
        return std::move(walls);
    });
}

struct Crowd::Workspace {
    detail::SortedCrowd crowd;
};

Crowd::Crowd() noexcept = default;
Crowd::Crowd(Crowd&& other) noexcept = default;
Crowd& Crowd::operator=(Crowd&& other) noexcept = default;
Crowd::~Crowd() = default;

Result<BatchReport> Crowd::avoid(const CrowdInput& input, const CrowdOutput& output,
                                 const BatchOptions& options) noexcept {
    using namespace detail;
    const FloatGuard guard;
    const Result<Simd> simd = resolve_simd(options.simd);
    if (!simd) return simd.error();
    VEER_TRY(check_views(input, output));
    VEER_TRY(check_kinds(input));
    VEER_TRY(check_in_range("time_step", input.time_step, crowd::min_time_step, crowd::max_time_step));

    if (!workspace_) workspace_.reset(new (std::nothrow) Workspace);
    if (!workspace_) return Error(ErrorCode::out_of_memory, "crowd", "no memory for the workspace");
    const CrowdObstacles obstacles{.solids = input.walls == nullptr ? nullptr : input.walls->set_.get()};
    return workspace_->crowd.avoid(input, output, obstacles, options.executor, *simd);
}

std::size_t Crowd::memory_used() const noexcept {
    return workspace_ ? sizeof(Workspace) + workspace_->crowd.memory_used() : 0;
}

}  // namespace veer
