#include "features/crowd/sorted_crowd.hpp"

#include <atomic>
#include <memory>

#include "simd/parallel.hpp"
#include "spatial/views.hpp"

namespace veer::detail {
namespace {

// The least work, in agents, that is worth a task.
constexpr std::size_t copying_grain = 2048;

const CrowdKind& kind_of(const CrowdInput& input, std::size_t index) {
    return input.kinds[input.kind_indices.count == 0 ? 0 : input.kind_indices[index]];
}

bool has_goal(const CrowdInput& input, std::size_t index) {
    return input.goals.count != 0 && (input.goal_flags.count == 0 || input.goal_flags[index] != 0);
}

[[gnu::noinline]] bool is_valid(const CrowdInput& input, const CrowdMemory& memory, std::size_t index) {
    const Vec2 goal = has_goal(input, index) ? point_at(input.goals, index) : Vec2{};
    return crowd::in_bounds(point_at(input.positions, index), point_at(input.velocities, index),
                            point_at(input.preferred_velocities, index), goal) &&
           crowd::in_bounds(memory);
}

/// A kind whose radius covers most agents, judged from a sample. It affects only the speed.
const CrowdKind& usual_kind(const CrowdInput& input) {
    if (input.kinds.size() == 1) return input.kinds[0];
    const CrowdKind* sample[32];
    for (std::size_t i = 0; i < std::size(sample); ++i) {
        sample[i] = &kind_of(input, static_cast<std::size_t>(mix64(i) % input.positions.count));
    }
    const CrowdKind** const chosen = sample + std::size(sample) * 7 / 8;
    std::nth_element(sample, chosen, std::end(sample),
                     [](const CrowdKind* a, const CrowdKind* b) { return a->radius < b->radius; });
    return **chosen;
}

bool has_layers(std::span<const CrowdKind> kinds) {
    std::uint32_t common = ~0U;
    for (const CrowdKind& kind : kinds) {
        common &= kind.layer & kind.mask;
    }
    return common == 0;
}

bool all_alike(std::span<const CrowdKind> kinds) {
    return std::ranges::all_of(kinds, [&first = kinds[0]](const CrowdKind& kind) {
        return kind.radius == first.radius && kind.right_of_way == first.right_of_way &&
               kind.immovable == first.immovable;
    });
}

/// Eight agents of a dense crowd fill a square about this wide.
float row_width_for(const CrowdKind& kind, float step) {
    const float range = crowd::watched_range(kind.radius, kind.max_speed, kind.neighbor_distance, step);
    return max(clamp(8 * kind.radius, range / 8, range), Grid::min_radius);
}

/// Floats that are not negative order as their bits do.
void raise(std::atomic<std::uint32_t>& shared, float value) {
    raise_to(shared, std::bit_cast<std::uint32_t>(abs(value)));
}

SlotRange slot_range(std::size_t begin, std::size_t end) {
    return {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)};
}

/// `storage` has a record to spare.
PublicRecord* on_cache_line(Scratch<PublicRecord>& storage) {
    void* start = storage.data();
    std::size_t room = storage.bytes();
    return static_cast<PublicRecord*>(std::align(sizeof(PublicRecord), sizeof(PublicRecord), start, room));
}

/// Writes all records, and says whether all agents are valid. A task takes whole groups, since the kernel
/// writes them whole.
bool describe(const CrowdJob& job, const Executor& executor, Simd simd) {
    const auto kernel = VEER_KERNEL(simd, describe_crowd);
    std::atomic<bool> all_valid = true;
    for (const SizeClass& own : job.classes) {
        const std::size_t size = own.grid->size();
        const std::size_t groups = (size + widest_group - 1) / widest_group;
        parallel_ranges(
            executor, groups, copying_grain / widest_group, [&](std::size_t begin, std::size_t end) {
                if (!kernel(job, own, slot_range(begin * widest_group, min(end * widest_group, size))))
                    all_valid = false;
            });
    }
    job.public_records[job.nowhere] = {.body = {.position = {largest<float>, 0}}};
    return all_valid;
}

}  // namespace

struct SortedCrowd::Census {
    float row_width;
    /// Of each size class. The second is 0 if there is no large agent.
    float max_radii[2];
};

Result<BatchReport> SortedCrowd::avoid(const CrowdInput& input, const CrowdOutput& output,
                                       const CrowdObstacles& obstacles, const Executor& executor, Simd simd,
                                       const Aftercare& aftercare) noexcept {
    const std::size_t count = input.positions.count;
    if (count == 0) return BatchReport{};
    if (count > Grid::max_points)
        return Error(ErrorCode::limit_exceeded, "positions", "must be at most 16777216");
    if (!reserve(count) || !tasks_.reserve(executor, count)) {
        return Error(ErrorCode::out_of_memory, "crowd", "no memory for this many agents");
    }

    CrowdJob job{.input = input,
                 .scrambled_ids = scrambled_ids_.data(),
                 .public_records = on_cache_line(public_storage_),
                 .id_prefixes = id_prefixes_.data(),
                 .timing = crowd::timing_of(input.time_step),
                 .obstacles = obstacles,
                 .output = output,
                 .aftercare = aftercare,
                 .has_layers = has_layers(input.kinds),
                 .all_alike = all_alike(input.kinds)};
    // Bad values are rare, and cost next to nothing to notice once they are in lanes.
    Result<bool> arranged = arrange(job, Scrutiny::position, executor, simd);
    if (arranged && !*arranged) arranged = arrange(job, Scrutiny::everything, executor, simd);
    if (!arranged) return arranged.error();

    const auto kernel = VEER_KERNEL(simd, avoid_in_crowd);
    for (const SizeClass& own : job.classes) {
        tasks_.run(executor, own.grid->size(), [&](CrowdBlock block, std::size_t begin, std::size_t end) {
            kernel(job, block, own, slot_range(begin, end));
        });
    }
    return job.nowhere == count ? BatchReport{} : stop_rejected(output);
}

bool SortedCrowd::reserve(std::size_t count) noexcept {
    return left_out_[0].reserve(count) && left_out_[1].reserve(count) && scrambled_ids_.reserve(count) &&
           public_storage_.reserve(count + widest_group + 1) && id_prefixes_.reserve(count + widest_group);
}

/// Sorts the agents and writes their records. False if that brought an invalid agent to light.
Result<bool> SortedCrowd::arrange(CrowdJob& job, Scrutiny scrutiny, const Executor& executor,
                                  Simd simd) noexcept {
    VEER_TRY(sort(job.input, classify(job, scrutiny, executor), executor));
    job.classes = {classes_, class_count_};
    job.nowhere = job.classes.back().first_place + job.classes.back().grid->size();
    return describe(job, executor, simd);
}

SortedCrowd::Census SortedCrowd::classify(const CrowdJob& job, Scrutiny scrutiny,
                                          const Executor& executor) noexcept {
    const CrowdInput& input = job.input;
    const CrowdKind& usual = usual_kind(input);
    const float largest_usual = 2 * usual.radius;
    std::atomic<std::uint32_t> max_radii[2] = {0, 0};
    parallel_ranges(executor, input.positions.count, copying_grain, [&](std::size_t begin, std::size_t end) {
        // Copies, which the stores of bytes below cannot change.
        const CrowdInput agents = input;
        const bool is_thorough = scrutiny == Scrutiny::everything;
        std::uint8_t* const left_out[2] = {left_out_[0].data(), left_out_[1].data()};
        std::uint64_t* const ids = scrambled_ids_.data();
        float usual_radius = 0;
        float large_radius = 0;
        for (std::size_t i = begin; i < end; ++i) {
            const float radius = kind_of(agents, i).radius;
            const bool valid = is_thorough ? is_valid(input, job.output.memories[i], i)
                                           : crowd::in_bounds(point_at(agents.positions, i));
            const bool large = radius > largest_usual;
            left_out[0][i] = valid && !large ? 0 : 1;
            left_out[1][i] = valid && large ? 0 : 1;
            ids[i] = crowd::scrambled(agents.ids.count == 0 ? i : agents.ids[i]);
            usual_radius = max(usual_radius, large ? 0 : radius);
            large_radius = max(large_radius, large ? radius : 0);
        }
        raise(max_radii[0], usual_radius);
        raise(max_radii[1], large_radius);
    });
    return {row_width_for(usual, input.time_step),
            {std::bit_cast<float>(max_radii[0].load()), std::bit_cast<float>(max_radii[1].load())}};
}

Status SortedCrowd::sort(const CrowdInput& input, const Census& census, const Executor& executor) noexcept {
    class_count_ = census.max_radii[1] > 0 ? 2 : 1;
    const bool one_kind = input.kind_indices.count == 0;
    for (std::size_t i = 0; i < class_count_; ++i) {
        const GridInput points{
            .positions = input.positions,
            .row_width = max(census.row_width, 4 * census.max_radii[i]),
            .ids = {scrambled_ids_.data(), input.positions.count},
            .excluded = left_out_[i].data(),
            .groups = {&input.kinds[0].layer, input.kinds.size(), one_kind ? 0 : sizeof(CrowdKind)},
            .group_indices = input.kind_indices,
        };
        VEER_TRY(grids_[i].build(points, concurrency_of(executor), runner_of(executor)));
        classes_[i] = {&grids_[i], i == 0 ? 0 : grids_[0].size(), census.max_radii[i]};
    }
    return {};
}

BatchReport SortedCrowd::stop_rejected(const CrowdOutput& output) const noexcept {
    BatchReport report;
    for (std::size_t i = 0; i < output.memories.count; ++i) {
        if (left_out_[0][i] == 0 || left_out_[1][i] == 0) continue;
        if (report.rejected++ == 0) report.first_rejected = i;
        output.velocities.axis(0)[i] = 0;
        output.velocities.axis(1)[i] = 0;
        output.memories[i] = {};
    }
    return report;
}

std::size_t SortedCrowd::memory_used() const noexcept {
    return grids_[0].memory_used() + grids_[1].memory_used() + left_out_[0].bytes() + left_out_[1].bytes() +
           scrambled_ids_.bytes() + public_storage_.bytes() + id_prefixes_.bytes() + tasks_.bytes();
}

}  // namespace veer::detail
