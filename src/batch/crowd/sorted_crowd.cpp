#include "batch/crowd/sorted_crowd.hpp"

#include <atomic>
#include <memory>

#include "batch/parallel.hpp"
#include "spatial/views.hpp"

namespace veer::detail {
namespace {

// The least work, in agents, that is worth a task.
constexpr std::size_t copying_grain = 2048;
constexpr std::size_t deciding_grain = 256;

const CrowdKind& kind_of(const CrowdInput& input, std::size_t index) {
    return input.kinds[input.kind_indices.count == 0 ? 0 : input.kind_indices[index]];
}

bool has_goal(const CrowdInput& input, std::size_t index) {
    return input.goals.count != 0 && (input.has_goal.count == 0 || input.has_goal[index] != 0);
}

inline bool is_valid(const CrowdInput& input, const CrowdMemory& memory, std::size_t index) {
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

/// Eight agents of a dense crowd fill a square about this wide.
float row_width_for(const CrowdKind& kind, float step) {
    const float range = crowd::watched_range(kind.radius, kind.max_speed, kind.neighbor_distance, step);
    return max(clamp(8 * kind.radius, range / 8, range), Grid::min_radius);
}

/// Floats that are not negative order as their bits do.
void raise(std::atomic<std::uint32_t>& shared, float value) {
    const auto bits = std::bit_cast<std::uint32_t>(abs(value));
    std::uint32_t seen = shared;
    while (seen < bits && !shared.compare_exchange_weak(seen, bits)) {
    }
}

SlotRange slot_range(std::size_t begin, std::size_t end) {
    return {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)};
}

}  // namespace

struct SortedCrowd::Census {
    float row_width;
    /// Of each size class. The second is 0 if there is no large agent.
    float max_radii[2];
};

Result<BatchReport> SortedCrowd::avoid(const CrowdInput& input, const CrowdOutput& output,
                                       const CrowdObstacles& obstacles, const Executor& executor,
                                       Simd simd) noexcept {
    const std::size_t count = input.positions.count;
    if (count == 0) return BatchReport{};
    if (count > Grid::max_points)
        return Error(ErrorCode::limit_exceeded, "positions", "must be at most 16777216");
    if (!reserve(count)) return Error(ErrorCode::out_of_memory, "crowd", "no memory for this many agents");
    VEER_TRY(sort(input, classify(input, output, executor), executor));

    const std::span classes(classes_, class_count_);
    for (const SizeClass& own : classes) {
        parallel_ranges(executor, own.grid->size(), copying_grain, [&](std::size_t begin, std::size_t end) {
            write_records(input, output, own, slot_range(begin, end));
        });
    }
    const CrowdJob job{classes,
                       public_records(),
                       private_records_.data(),
                       id_prefixes_.data(),
                       crowd::timing_of(input.time_step),
                       obstacles,
                       output,
                       has_layers(input.kinds)};
    const auto kernel = VEER_KERNEL(simd, avoid_in_crowd);
    for (const SizeClass& own : classes) {
        parallel_ranges(executor, own.grid->size(), deciding_grain, [&](std::size_t begin, std::size_t end) {
            kernel(job, own, slot_range(begin, end));
        });
    }
    const bool all_placed = classes.back().first_place + classes.back().grid->size() == count;
    return all_placed ? BatchReport{} : stop_rejected(output);
}

bool SortedCrowd::reserve(std::size_t count) noexcept {
    return left_out_[0].reserve(count) && left_out_[1].reserve(count) && scrambled_ids_.reserve(count) &&
           public_storage_.reserve(count + 1) && private_records_.reserve(count) &&
           id_prefixes_.reserve(count);
}

/// The spare record leaves room to start on a cache line.
PublicRecord* SortedCrowd::public_records() noexcept {
    void* start = public_storage_.data();
    std::size_t room = public_storage_.bytes();
    return static_cast<PublicRecord*>(std::align(sizeof(PublicRecord), sizeof(PublicRecord), start, room));
}

SortedCrowd::Census SortedCrowd::classify(const CrowdInput& input, const CrowdOutput& output,
                                          const Executor& executor) noexcept {
    const CrowdKind& usual = usual_kind(input);
    const float largest_usual = 2 * usual.radius;
    std::atomic<std::uint32_t> max_radii[2] = {0, 0};
    parallel_ranges(executor, input.positions.count, copying_grain, [&](std::size_t begin, std::size_t end) {
        float usual_radius = 0;
        float large_radius = 0;
        for (std::size_t i = begin; i < end; ++i) {
            const float radius = kind_of(input, i).radius;
            const bool valid = is_valid(input, output.memories[i], i);
            const bool large = radius > largest_usual;
            left_out_[0][i] = valid && !large ? 0 : 1;
            left_out_[1][i] = valid && large ? 0 : 1;
            scrambled_ids_[i] = crowd::scrambled(input.ids.count == 0 ? i : input.ids[i]);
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
    const auto run = [&](std::size_t tasks, auto work) { parallel_for(executor, tasks, work); };
    for (std::size_t i = 0; i < class_count_; ++i) {
        const GridInput points{
            .positions = input.positions,
            .row_width = max(census.row_width, 4 * census.max_radii[i]),
            .ids = {scrambled_ids_.data(), input.positions.count},
            .excluded = left_out_[i].data(),
            .groups = {&input.kinds[0].layer, input.kinds.size(), one_kind ? 0 : sizeof(CrowdKind)},
            .group_indices = input.kind_indices,
        };
        VEER_TRY(grids_[i].build(points, concurrency_of(executor), run));
        classes_[i] = {&grids_[i], i == 0 ? 0 : grids_[0].size(), census.max_radii[i]};
    }
    return {};
}

void SortedCrowd::write_records(const CrowdInput& input, const CrowdOutput& output, const SizeClass& own,
                                SlotRange slots) noexcept {
    PublicRecord* const records = public_records();
    const float step = input.time_step;
    for (std::uint32_t slot = slots.begin; slot < slots.end; ++slot) {
        const std::uint32_t index = own.grid->indices()[slot];
        const std::uint32_t place = own.first_place + slot;
        const CrowdKind& kind = kind_of(input, index);
        const crowd::Motion<Vec2> motion{{own.grid->column(0)[slot], own.grid->column(1)[slot]},
                                         point_at(input.velocities, index),
                                         point_at(input.preferred_velocities, index),
                                         has_goal(input, index) ? point_at(input.goals, index) : Vec2{},
                                         has_goal(input, index)};
        CrowdMemory& memory = output.memories[index];
        PublicRecord& shown = records[place];
        PrivateRecord& kept = private_records_[place];
        crowd::note_goal(memory, motion, kind.radius);
        crowd::prepare(motion, kind, memory, scrambled_ids_[index], step, shown.body, kept.mind);
        shown.layer = kind.layer;
        shown.mask = kind.mask;
        kept.range = crowd::watched_range(kind.radius, kind.max_speed, kind.neighbor_distance, step);
        kept.watched = crowd::watched_count(kind.max_neighbors);
        kept.index = index;
        id_prefixes_[place] = static_cast<std::uint32_t>(scrambled_ids_[index] >> 33);
    }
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
           scrambled_ids_.bytes() + public_storage_.bytes() + private_records_.bytes() + id_prefixes_.bytes();
}

}  // namespace veer::detail
