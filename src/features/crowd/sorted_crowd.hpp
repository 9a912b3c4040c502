#pragma once

#include "features/crowd/crowd_job.hpp"

namespace veer::detail {

/// The working memory of a crowd call: the agents in grids, as the kernel reads them.
class SortedCrowd {
public:
    /// The arguments are valid and `simd` is resolved. `input.walls` is not read. Fails only for want of
    /// memory, or with more than Grid::max_points agents.
    Result<BatchReport> avoid(const CrowdInput& input, const CrowdOutput& output,
                              const CrowdObstacles& obstacles, const Executor& executor, Simd simd,
                              const Aftercare& aftercare = {}) noexcept;

    std::size_t memory_used() const noexcept;

private:
    struct Census;

    bool reserve(std::size_t count) noexcept;
    /// What is looked at to tell whether an agent is valid.
    enum class Scrutiny { position, everything };

    Result<bool> arrange(CrowdJob& job, Scrutiny scrutiny, const Executor& executor, Simd simd) noexcept;
    Census classify(const CrowdJob& job, Scrutiny scrutiny, const Executor& executor) noexcept;
    Status sort(const CrowdInput& input, const Census& census, const Executor& executor) noexcept;
    BatchReport stop_rejected(const CrowdOutput& output) const noexcept;

    Grid grids_[2];
    SizeClass classes_[2] = {};
    std::size_t class_count_ = 0;

    // By the host's index.
    Scratch<std::uint8_t> left_out_[2];  ///< Of each grid.
    Scratch<std::uint64_t> scrambled_ids_;

    // By place.
    Scratch<PublicRecord> public_storage_;
    Scratch<std::uint32_t> id_prefixes_;

    /// The least work, in agents, that is worth a task.
    static constexpr std::size_t deciding_grain = 256;
    TaskMemory<crowd_task_bytes, deciding_grain> tasks_;
};

}  // namespace veer::detail
