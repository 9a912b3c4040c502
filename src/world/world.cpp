// World: making one, and stepping it.

#include "veer/world.hpp"

#include "math/check.hpp"
#include "math/hash.hpp"
#include "math/memory.hpp"
#include "veer/float_guard.hpp"
#include "world/access.hpp"
#include "world/commands/command_codec.hpp"
#include "world/entities/editing.hpp"

namespace veer {

using namespace detail;

namespace {

/// Tasks write the rows of these pools, and a task must not allocate.
void open_journal(Simulation& simulation) {
    simulation.journal.open();
    for (const ComponentId id : simulation.catalog->ids()) {
        Pool& pool = simulation.entities.pool(id);
        if (!pool.empty() && simulation.spec(id).is_written && !simulation.spec(id).is_games) pool.prepare();
    }
}

void keep_poses(Simulation& simulation) {
    FormerPoses& former = simulation.former_poses;
    if (!former.are_wanted) return;
    const Storage& entities = simulation.entities;
    const auto copy = [](const auto& from, auto& to) {
        make_room(to, from.size());
        to.assign(from.begin(), from.end());
    };
    copy(entities.generations(), former.generations);
    copy(entities.positions, former.positions);
    copy(entities.forwards, former.forwards);
}

void end_tick(Simulation& simulation) {
    simulation.commands.drop_through(simulation.clock.tick);
    simulation.invalidate_indexes();
    if (!simulation.saw_bad_host_hit.load()) return;
    simulation.saw_bad_host_hit = false;
    simulation.warn({ErrorCode::invalid_argument, "host cast",
                     "ignored a hit that was not finite, had a zero normal or lay outside the cast"});
}

/// The working memory goes too, since it may be half done.
void take_back_tick(Simulation& simulation, Clock clock) {
    simulation.journal.take_back();
    simulation.clock = clock;
    static_cast<WorkingMemory&>(simulation) = {};
    simulation.events.clear();
    simulation.warnings.clear();
    simulation.saw_bad_host_hit = false;
}

}  // namespace

detail::Simulation::Simulation(std::shared_ptr<const Catalog> its_catalog) : State(std::move(its_catalog)) {
    const auto join = [this](JournalPart& part) { part.join(journal); };
    Storage::visit(join, entities);
    Storage::visit(join, prefabs);
    CommandQueue::visit(join, commands);
}

World::World() : World(standard_catalog()) {}
World::World(std::shared_ptr<const Catalog> catalog)
    : state_(std::make_unique<Simulation>(std::move(catalog))) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Result<World> World::make(const WorldSettings& settings, const Registry& registry) noexcept {
    if (settings.space != Space::xz && settings.space != Space::xy && settings.space != Space::xyz) {
        return Error(ErrorCode::invalid_argument, "settings.space", "must be xz, xy or xyz");
    }
    VEER_TRY(check_in_range("settings.tickRate", settings.tick_rate, 1, 10'000));
    if (settings.seed >= whole_number_limit)
        return bad_value("settings.seed", "below 2^53", NumberText(settings.seed));
    return allocating("world", [&]() -> Result<World> {
        World world(RegistryAccess::of(registry));
        world.state_->settings = settings;
        return world;
    });
}

const WorldSettings& World::settings() const noexcept {
    return state_->settings;
}

Registry World::registry() const noexcept {
    return RegistryAccess::with(state_->catalog);
}

Status World::step() noexcept {
    const FloatGuard guard;
    Simulation& simulation = *state_;
    VEER_TRY(simulation.check_idle("step"));
    const Clock clock = simulation.clock;
    const Status stepped = allocating("step", [&] {
        open_journal(simulation);
        keep_poses(simulation);
        return run_tick(*this, Phase::after_moving);
    });
    if (!stepped) {
        take_back_tick(simulation, clock);
        return stepped;
    }
    simulation.journal.commit();
    end_tick(simulation);
    tidy_names(simulation);
    return {};
}

double World::random(Entity entity, Name stream, std::uint32_t index) const noexcept {
    const std::uint32_t slot = state_->entities.slot_of(entity);
    const std::uint64_t key = slot == no_slot ? 0 : state_->entities.keys()[slot];
    return random_unit<double>(state_->settings.seed, key, tick(), hash_combine(key_of(stream), index));
}

void detail::schedule_command(World& world, std::uint64_t tick, const Value& command, Reader& reader) {
    if (tick <= world.tick() || tick >= whole_number_limit) {
        const Error error(
            ErrorCode::invalid_argument, {"tick"},
            {"must be from ", NumberText(world.tick() + 1), " to 2^53 - 1, but is ", NumberText(tick)});
        return reader.report(error, command.origin);
    }
    const FloatGuard guard;
    Simulation& simulation = WorldAccess::of(world);
    queue_command(simulation, tick, command, reader);
}

Status World::schedule(std::uint64_t tick, const Command& command) noexcept {
    return editing(*state_, "timeline", [&]() -> Status {
        Reader reader(state_->space());
        schedule_command(*this, tick, command.record(), reader);
        return reader.status();
    });
}

Status World::send(const Command& command) noexcept {
    return schedule(tick() + 1, command);
}

std::uint64_t World::tick() const noexcept {
    return state_->clock.tick;
}

std::span<const Event> World::events() const noexcept {
    return state_->events;
}

std::span<const Error> World::warnings() const noexcept {
    return state_->warnings;
}

void World::set_executor(const Executor& executor) noexcept {
    state_->machine.executor = executor;
}

Status World::set_simd(Simd simd) noexcept {
    VEER_TRY(resolve_simd(simd));
    state_->machine.simd = simd;
    return {};
}

}  // namespace veer
