#include "veer/flock.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>

#include "features/flock/flock_job.hpp"
#include "features/flock/flock_species.hpp"
#include "math/hash.hpp"
#include "simd/parallel.hpp"
#include "spatial/views.hpp"

namespace veer {
namespace detail {
namespace {

// The least work, in agents, that is worth a task.
constexpr std::size_t gathering_grain = 4096;
constexpr std::size_t steering_grain = 256;

Status check_views(const FlockInput& input, const FlockOutput& output) {
    const VectorsIn positions = input.positions;
    VEER_TRY(check_view("positions", positions, positions));
    VEER_TRY(check_view("velocities", input.velocities, positions));
    if (input.ids.count != 0) VEER_TRY(check_view("ids", input.ids, positions.count));
    if (input.species_indices.count != 0) {
        VEER_TRY(check_view("species_indices", input.species_indices, positions.count));
    }
    const auto check_output = [&](std::string_view place, VectorsOut view) {
        return view.count == 0 ? Status{} : check_view(place, view, positions);
    };
    VEER_TRY(check_output("output.acceleration", output.acceleration));
    VEER_TRY(check_output("output.separation", output.separation));
    VEER_TRY(check_output("output.alignment", output.alignment));
    return check_output("output.cohesion", output.cohesion);
}

Status check_species_indices(const FlockInput& input) {
    if (input.species.empty() && input.positions.count != 0) {
        return Error(ErrorCode::invalid_argument, "species", "must not be empty");
    }
    return check_indices("species_indices", input.species_indices, "species", input.species.size());
}

/// A reach that covers most agents, judged from a sample. It affects only the speed.
float choose_row_width(const FlockInput& input, const SpeciesParameters* species) {
    constexpr std::size_t sample_size = 64;
    float reaches[sample_size];
    std::size_t found = 0;
    const std::size_t count = input.species_indices.count;
    for (std::size_t i = 0; count >= sample_size && i < sample_size; ++i) {
        const auto agent = static_cast<std::size_t>(mix64(i) % count);
        const float reach = reach_of(species[input.species_indices[agent]]);
        if (reach > 0) reaches[found++] = reach;
    }
    if (found > 0) {
        float* const chosen = reaches + (found - 1) * 7 / 8;
        std::nth_element(reaches, chosen, reaches + found);
        return *chosen;
    }
    float widest = 0;
    for (std::size_t i = 0; i < input.species.size(); ++i) {
        widest = max(widest, reach_of(species[i]));
    }
    return widest > 0 ? widest : 1;
}

/// The number of agents in a stretch of one row width, where it is high. Judged from a sample.
float high_density(const Grid& grid) {
    constexpr std::uint32_t sample_size = 32;
    float densities[sample_size];
    for (std::uint32_t i = 0; i < sample_size; ++i) {
        const Grid::Segment& segment =
            *grid.segment_at(grid.position(share_of(grid.size(), i, sample_size).begin));
        const float stretches = (segment.last_x - segment.first_x) / grid.row_width() + 1;
        densities[i] = static_cast<float>(segment.slots.size() - 1) / stretches;
    }
    float* const chosen = densities + sample_size * 7 / 8;
    std::nth_element(densities, chosen, densities + sample_size);
    return *chosen;
}

/// In rows one reach wide, a group of a sparse flock's agents would lie far apart. This gives the factor by
/// which the next call widens its rows, from the grid made with `widening`. It affects only the speed.
float next_widening(const Grid& grid, float widening) {
    constexpr std::uint32_t fewest_agents = 256;
    constexpr float widest = 64;
    if (grid.size() < fewest_agents) return 1;
    const float density = high_density(grid);
    if (density < 0.5F) return min(widening * 2, widest);
    if (density > 64) return 1;
    return density > 8 ? max(widening / 2, 1) : widening;
}

bool is_good(const FlockInput& input, std::size_t index) {
    const Vec3 velocity = vector_at(input.velocities, index);
    return is_finite(vector_at(input.positions, index)) && is_finite(velocity) &&
           largest_component(velocity) <= Flock::max_speed;
}

void write_zeros(VectorsOut view, std::size_t begin, std::size_t end) {
    for (int axis = 0; view.count != 0 && axis < view.dimensions(); ++axis) {
        const Strided<float> values = view.axis(axis);
        for (std::size_t index = begin; index < end; ++index) {
            values[index] = 0;
        }
    }
}

/// The agents of one call, sorted into a grid.
class SortedFlock {
public:
    Result<BatchReport> steer(const FlockInput& input, const FlockOutput& output, const Executor& executor,
                              Simd simd) {
        if (!species_.reserve(input.species.size())) return no_memory();
        VEER_TRY(prepare_species(input.species, species_.data()));
        if (input.positions.count == 0) return BatchReport{};

        if (!left_out_.reserve(input.positions.count) || !tasks_.reserve(executor, input.positions.count)) {
            return no_memory();
        }
        const std::size_t bystanders = mark_bystanders(input, executor);
        VEER_TRY(sort(input, bystanders > 0, executor, simd));

        // Bad agents are rare, so the sort only notices that there are some.
        BatchReport report;
        const bool bad_velocities = !(velocity_peak_ <= Flock::max_speed);
        if (bad_velocities || grid_.size() + bystanders != input.positions.count)
            report = mark_bad_agents(input);
        if (bad_velocities) VEER_TRY(sort(input, true, executor, simd));
        if (grid_.size() != input.positions.count) zero_left_out(input.positions.count, output, executor);

        widening_ = next_widening(grid_, widening_);

        const FlockJob job{&grid_,         species_indices_.data(),
                           groups_.data(), {species_.data(), input.species.size()},
                           velocity_peak_, output};
        const auto kernel = VEER_KERNEL(simd, steer_flock);
        tasks_.run(executor, grid_.size(), [&](FlockBlock block, std::size_t begin, std::size_t end) {
            kernel(job, block, {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)});
        });
        return report;
    }

    std::size_t memory_used() const {
        return grid_.memory_used() + species_.bytes() + species_indices_.bytes() + groups_.bytes() +
               left_out_.bytes() + tasks_.bytes();
    }

private:
    static Error no_memory() { return {ErrorCode::out_of_memory, "flock", "no memory for this many agents"}; }

    Status sort(const FlockInput& input, bool leaves_out, const Executor& executor, Simd simd) {
        const bool one_species = input.species_indices.count == 0;
        const GridInput points{
            .positions = input.positions,
            .row_width = choose_row_width(input, species_.data()) * widening_,
            .ids = input.ids,
            .excluded = leaves_out ? left_out_.data() : nullptr,
            .groups = {&input.species[0].groups, input.species.size(), one_species ? 0 : sizeof(Species)},
            .group_indices = input.species_indices,
            .cargo = input.velocities,
        };
        VEER_TRY(grid_.build(points, concurrency_of(executor), runner_of(executor)));
        if (!reserve_columns(input.positions.count)) return no_memory();

        std::atomic<std::uint32_t> peak = 0;
        parallel_ranges(executor, grid_.size(), gathering_grain, [&](std::size_t begin, std::size_t end) {
            copy_species(input, begin, end);
            for (int axis = 0; axis < grid_.dimensions(); ++axis) {
                raise_to(peak,
                         VEER_KERNEL(simd, greatest_magnitude)({grid_.cargo(axis) + begin, end - begin}));
            }
        });
        velocity_peak_ = std::bit_cast<float>(peak.load());
        return {};
    }

    bool reserve_columns(std::size_t count) {
        const std::size_t padded = count + Grid::padding;
        if (!species_indices_.reserve(padded) || !groups_.reserve(padded)) {
            return false;
        }
        std::fill_n(species_indices_.data() + grid_.size(), Grid::padding, 0);
        return true;
    }

    void copy_species(const FlockInput& input, std::size_t begin, std::size_t end) {
        if (input.species_indices.count == 0 || input.species.size() == 1) {
            std::fill(species_indices_.data() + begin, species_indices_.data() + end, 0);
            std::fill(groups_.data() + begin, groups_.data() + end, input.species[0].groups);
            return;
        }
        for (std::size_t slot = begin; slot < end; ++slot) {
            const std::uint32_t species = input.species_indices[grid_.indices()[slot]];
            species_indices_[slot] = species;
            groups_[slot] = input.species[species].groups;
        }
    }

    /// Sets all of `left_out_`, and returns how many are. A bad agent is not marked, so that the sort notices
    /// it.
    std::size_t mark_bystanders(const FlockInput& input, const Executor& executor) {
        const std::span species(species_.data(), input.species.size());
        const std::size_t count = input.positions.count;
        if (std::none_of(species.begin(), species.end(), [](const auto& each) { return each.bystander; })) {
            std::fill_n(left_out_.data(), count, 0);
            return 0;
        }
        std::atomic<std::size_t> total = 0;
        parallel_ranges(executor, count, gathering_grain, [&](std::size_t begin, std::size_t end) {
            const Strided<const std::uint32_t> indices = input.species_indices;
            std::uint8_t* const left_out = left_out_.data();
            std::size_t marked = 0;
            for (std::size_t i = begin; i < end; ++i) {
                const bool bystander =
                    species[indices.count == 0 ? 0 : indices[i]].bystander && is_good(input, i);
                left_out[i] = bystander ? 1 : 0;
                marked += left_out[i];
            }
            total += marked;
        });
        return total;
    }

    BatchReport mark_bad_agents(const FlockInput& input) {
        BatchReport report;
        for (std::size_t i = 0; i < input.positions.count; ++i) {
            if (is_good(input, i)) continue;
            left_out_[i] = 1;
            if (report.rejected++ == 0) report.first_rejected = i;
        }
        return report;
    }

    void zero_left_out(std::size_t count, const FlockOutput& output, const Executor& executor) const {
        parallel_ranges(executor, count, gathering_grain, [&](std::size_t begin, std::size_t end) {
            const std::uint8_t* const marks = left_out_.data();
            while (const void* found = std::memchr(marks + begin, 1, end - begin)) {
                const auto first = static_cast<std::size_t>(static_cast<const std::uint8_t*>(found) - marks);
                begin = static_cast<std::size_t>(std::find(marks + first, marks + end, 0) - marks);
                for (const VectorsOut& view :
                     {output.acceleration, output.separation, output.alignment, output.cohesion}) {
                    write_zeros(view, first, begin);
                }
            }
        });
    }

    Grid grid_;
    Scratch<SpeciesParameters> species_;
    Scratch<std::uint32_t> species_indices_;
    Scratch<std::uint32_t> groups_;
    Scratch<std::uint8_t> left_out_;  ///< By input index.
    TaskMemory<flock_task_bytes, steering_grain> tasks_;
    float velocity_peak_ = 0;
    float widening_ = 1;
};

}  // namespace

Vec3 touching_push(const Grid& grid, std::uint32_t slot, std::uint32_t other, float radius) noexcept {
    const Vec3 away = grid.position(slot) - grid.position(other);
    return unit(away) * (1 - length(away) / radius);
}

}  // namespace detail

struct Flock::Workspace {
    detail::SortedFlock flock;
};

Flock::Flock() noexcept = default;
Flock::Flock(Flock&& other) noexcept = default;
Flock& Flock::operator=(Flock&& other) noexcept = default;
Flock::~Flock() = default;

Result<BatchReport> Flock::steer(const FlockInput& input, const FlockOutput& output,
                                 const BatchOptions& options) noexcept {
    const FloatGuard guard;
    const Result<Simd> simd = resolve_simd(options.simd);
    if (!simd) return simd.error();
    VEER_TRY(detail::check_views(input, output));
    VEER_TRY(detail::check_species_indices(input));

    if (!workspace_) workspace_.reset(new (std::nothrow) Workspace);
    if (!workspace_) return Error(ErrorCode::out_of_memory, "flock", "no memory for the workspace");
    return workspace_->flock.steer(input, output, options.executor, *simd);
}

std::size_t Flock::memory_used() const noexcept {
    return workspace_ ? sizeof(Workspace) + workspace_->flock.memory_used() : 0;
}

}  // namespace veer
