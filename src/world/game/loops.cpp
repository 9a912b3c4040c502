// The loops that visit a game's columns and agents, a run of slots at a time.

#include <bit>

#include "math/memory.hpp"
#include "math/try.hpp"
#include "reflect/validation.hpp"
#include "simd/parallel.hpp"
#include "world/access.hpp"
#include "world/game/callbacks.hpp"
#include "world/solids/geometry.hpp"
#include "world/steering/steerer.hpp"

namespace veer {
namespace detail {
namespace {

/// The Status of a loop on several threads: an error of any one.
class FirstError {
public:
    void note(const Status& status) {
        if (!status && !is_taken_.exchange(true)) status_ = status;
    }

    const Status& status() const { return status_; }

private:
    std::atomic<bool> is_taken_ = false;
    Status status_;
};

/// Calls `work(begin, end)` for ranges of `count` items, side by side, while the world refuses all edits.
template <class Work>
Status read_in_parallel(Simulation& simulation, std::size_t count, std::size_t grain, const Work& work) {
    if (simulation.access == Access::read) return work(0, count);
    index_colliders(simulation);  // So that a cast only reads.
    FirstError error;
    const Access before = std::exchange(simulation.access, Access::read);
    parallel_ranges(simulation.machine.executor, count, grain,
                    [&](std::size_t begin, std::size_t end) { error.note(work(begin, end)); });
    simulation.access = before;
    return error.status();
}

/// The slots that have some components, by words of 64.
class Join {
public:
    Join(Simulation& simulation, std::span<const ColumnRequest> requests, std::span<Pool* const> pools)
        : simulation_(simulation), requests_(requests), pools_(pools) {}
    Join(const Join&) = delete;
    Join& operator=(const Join&) = delete;

    ~Join() {
        if (fixed_at_) simulation_.loans.members.resize(*fixed_at_);
    }

    std::size_t word_count() const { return (std::size_t{simulation_.entities.slot_count()} + 63) / 64; }

    /// Leaves out those that gain the components from now on.
    void fix_members() {
        std::vector<std::uint64_t>& stack = simulation_.loans.members;
        const std::size_t start = stack.size();
        stack.resize(start + word_count());
        for (std::size_t index = 0; start + index < stack.size(); ++index) {
            stack[start + index] = word(index);
        }
        fixed_at_ = start;
    }

    Status visit(std::size_t first_word, std::size_t end_word, RunVisitor visitor) const {
        // A run is found again after each removal, so it must be short.
        constexpr std::uint32_t longest_run = 2048;
        ColumnRun run{.generations = simulation_.entities.generations().data(),
                      .removals = &simulation_.removals};
        const auto end = static_cast<std::uint32_t>(end_word * 64);
        for (run.end = static_cast<std::uint32_t>(first_word * 64);
             (run.first = next(run.end, end, true)) < end;) {
            run.end = next(run.first, min(end, run.first + longest_run), false);
            for (std::size_t index = 0; index < pools_.size(); ++index) {
                Pool& pool = *pools_[index];
                run.columns[index] = requests_[index].writes
                                         ? pool.column_to_write(run.first, run.end - run.first)
                                         : const_cast<std::byte*>(pool.column());
            }
            VEER_TRY(visitor(run));
        }
        return {};
    }

private:
    std::uint64_t word(std::size_t index) const {
        std::uint64_t bits = fixed_at_ ? simulation_.loans.members[*fixed_at_ + index] : ~std::uint64_t{0};
        for (const Pool* pool : pools_) {
            bits &= pool->members(index);
        }
        return bits;
    }

    /// The first slot from `slot` on that is a member, or is none; or else `end`.
    std::uint32_t next(std::uint32_t slot, std::uint32_t end, bool is_member) const {
        for (; slot < end; slot = slot / 64 * 64 + 64) {
            const std::uint64_t bits = (is_member ? word(slot / 64) : ~word(slot / 64)) >> slot % 64;
            if (bits != 0) return min(slot + static_cast<std::uint32_t>(std::countr_zero(bits)), end);
        }
        return end;
    }

    Simulation& simulation_;
    std::span<const ColumnRequest> requests_;
    std::span<Pool* const> pools_;
    std::optional<std::size_t> fixed_at_;  // In Loans::members.
};

Status visit_join(Simulation& simulation, std::span<const ColumnRequest> requests, bool is_parallel,
                  RunVisitor visitor) {
    constexpr std::size_t words_a_task = 64;
    const bool is_outermost = simulation.access == Access::host && !simulation.is_lending();
    if (is_outermost) simulation.entities.pin(!is_parallel);
    const Undo unpinning([&] {
        if (is_outermost) simulation.entities.unpin();
    });

    std::array<Pool*, most_joined> pools{};
    for (std::size_t index = 0; index < requests.size(); ++index) {
        const Result<ComponentId> id = simulation.catalog->find(requests[index].type);
        VEER_TRY(id);
        VEER_TRY(open_column(simulation, *id, requests[index].writes));
        pools[index] = &simulation.entities.pool(*id);
    }
    Join join(simulation, requests, std::span(pools).first(requests.size()));
    const auto visit = [&](std::size_t begin, std::size_t end) { return join.visit(begin, end, visitor); };
    if (is_parallel) return read_in_parallel(simulation, join.word_count(), words_a_task, visit);
    if (simulation.access <= Access::edit) join.fix_members();
    return visit(0, join.word_count());
}

struct Blending {
    bool enabled;
    float weight;
    int priority;
};

Blending blending_of(const ComponentSpec& spec, const void* behavior) {
    const auto* bytes = static_cast<const std::byte*>(behavior);
    return {as<bool>(bytes + spec.blending.enabled), as<float>(bytes + spec.blending.weight),
            as<int>(bytes + spec.blending.priority)};
}

Status visit_agent_runs(const Simulation& simulation, ComponentId id, std::uint32_t slot, std::uint32_t end,
                        FunctionRef<Status(const AgentRun&)> visit) {
    const Storage& entities = simulation.entities;
    const Pool& behaviors = entities.pool(id);
    AgentRun run{.steered_axes = in_space(Vec3{1, 1, 1}, simulation.space()),
                 .positions = entities.positions.data(),
                 .velocities = entities.velocities.data(),
                 .generations = entities.generations().data(),
                 .keys = entities.keys().data()};
    for (std::uint32_t alike_until = 0; slot < end; slot = alike_until) {
        alike_until = behaviors.run_end(slot, end);
        run.behavior = behaviors.find(slot);
        if (run.behavior == nullptr || !blending_of(simulation.spec(id), run.behavior).enabled) continue;
        for (run.first = slot; run.first < alike_until; run.first = run.end) {
            run.end = entities.pool(id_of<Agent>).run_end(run.first, alike_until);
            const Agent& agent = *entities.find<Agent>(run.first);
            run.limits = {.max_speed = agent.max_speed,
                          .max_acceleration = agent.max_acceleration,
                          .response_time = max(agent.response_time, simulation.dt())};
            VEER_TRY(visit(run));
        }
    }
    return {};
}

void desire_one(Steerer& steerer, const ComponentSpec& spec, Vec3 given) {
    if (given == Vec3{unwritten, unwritten, unwritten}) return;
    const auto written = [](float part) { return part == unwritten ? 0 : part; };
    const Vec3 desired{written(given.x), written(given.y), written(given.z)};
    const Simulation& simulation = steerer.simulation();
    if (const Status valid = check_item(Field{.type = FieldType::vector}, &desired, {}); !valid) {
        return simulation.fail(
            {ErrorCode::callback_failed,
             {"behavior \"", spec.record.name, "\""},
             {"the desired velocity of \"", simulation.names.brief(simulation.entities.id(steerer.slot())),
              "\" ", valid.error().cause()}});
    }
    steerer.desire(in_space(desired, steerer.space()));
}

}  // namespace

void blend_desired(Chunk& chunk) {
    const Simulation& simulation = chunk.simulation();
    const ComponentId id = chunk.behavior();
    const ComponentSpec& spec = simulation.spec(id);
    std::array<float, chunk_size> weights{};
    SlotMask enabled = 0;
    SlotMask unranked = 0;
    const auto take_weights = [&](const std::byte& behavior, SlotMask places) {
        const Blending blending = blending_of(spec, &behavior);
        if (!blending.enabled) return;
        enabled |= places;
        if (blending.priority == 0) unranked |= places;
        fill_places(weights, places, blending.weight);
    };
    chunk.for_each_with<std::byte>(take_weights, id);
    if (enabled == 0) return;

    const Vec3* desired = &simulation.desires[static_cast<std::size_t>(id)][chunk.first_slot()];
    for (const std::uint32_t place : SetBits(enabled & ~chunk.desire(desired, weights, unranked))) {
        Steerer steerer(chunk, place);
        steerer.blend_as(weights[place],
                         blending_of(spec, simulation.entities.pool(id).find(steerer.slot())).priority);
        desire_one(steerer, spec, desired[place]);
    }
}

Status visit_agents(World& world, const BehaviorCall& call,
                    FunctionRef<Status(const AgentRun&)> visit) noexcept {
    constexpr std::size_t slots_a_task = 1024;
    Simulation& simulation = WorldAccess::of(world);
    const ComponentId id = simulation.catalog->with_key(call.behavior.key);
    return read_in_parallel(simulation, simulation.entities.slot_count(), slots_a_task,
                            [&](std::size_t begin, std::size_t end) {
                                return visit_agent_runs(simulation, id, static_cast<std::uint32_t>(begin),
                                                        static_cast<std::uint32_t>(end), visit);
                            });
}

Status visit_agents_in_order(const Simulation& simulation, ComponentId behavior,
                             FunctionRef<Status(const AgentRun&)> visit) {
    return visit_agent_runs(simulation, behavior, 0, simulation.entities.slot_count(), visit);
}

std::optional<Located> locate(const World& world, const Target& target) noexcept {
    const std::optional<Kinematic> found = locate(WorldAccess::of(world), target);
    if (!found) return std::nullopt;
    return Located{found->position, found->velocity};
}

void* find_in_column(const Simulation& simulation, int component, Entity entity) noexcept {
    const Storage& entities = simulation.entities;
    // lend_column() has had the journal keep a column that may be written.
    return const_cast<void*>(
        entities.pool(static_cast<ComponentId>(component)).find(entities.slot_of(entity)));
}

}  // namespace detail

using namespace detail;

Result<int> World::lend(const ColumnRequest& request) noexcept {
    const Result<ComponentId> id = state_->catalog->find(request.type);
    VEER_TRY(id);
    VEER_TRY(lend_column(*state_, *id, request.writes));
    return static_cast<int>(*id);
}

// A system that passes over a failed loop has done only a part of its work, so the step fails all the same.
Status World::visit_runs(std::span<const ColumnRequest> requests, bool is_parallel,
                         RunVisitor visit) noexcept {
    const Status visited =
        allocating("loop", [&] { return visit_join(*state_, requests, is_parallel, visit); });
    if (!visited) state_->fail(visited.error());
    return visited;
}

}  // namespace veer
