// World: making one, and stepping it.

#include "veer/world.hpp"

#include "math/check.hpp"
#include "math/memory.hpp"
#include "veer/float_guard.hpp"
#include "world/access.hpp"
#include "world/commands/command_codec.hpp"
#include "world/commands/commands.hpp"
#include "world/systems.hpp"

namespace veer {

using namespace detail;

namespace {

constexpr std::size_t most_warnings = 100;

/// Runs one of the hooks of ComponentSpec for every component in use.
void run_hooks(Simulation& simulation, void (*ComponentSpec::*hook)(Simulation&)) {
    for (const ComponentId id : component_ids()) {
        if (simulation.entities.pool(id).empty()) continue;
        if (const auto run = spec_of(id).*hook) run(simulation);
    }
}

void end_tick(Simulation& simulation) {
    simulation.commands.drop_through(simulation.clock.tick);
    simulation.invalidate_indexes();
    if (!simulation.saw_bad_host_hit.load()) return;
    simulation.saw_bad_host_hit = false;
    simulation.warn({ErrorCode::invalid_argument, "host cast",
                     "ignored a hit that was not finite, had a zero normal or lay outside the cast"});
}

Status run_tick(Simulation& simulation) {
    begin_tick(simulation);
    apply_commands(simulation);
    begin_steering(simulation);
    flock(simulation);
    steer(simulation);
    avoid_crowd(simulation);
    if (simulation.lacked_memory) return out_of_memory("step");
    move_along_patterns(simulation);
    move(simulation);
    play_ball(simulation);
    fly_missiles(simulation);
    change_phases(simulation);
    clear_play_area(simulation);
    shoot(simulation);
    send_waves(simulation);
    run_hooks(simulation, &ComponentSpec::after_moving);
    end_tick(simulation);
    return {};
}

}  // namespace

void detail::begin_tick(Simulation& simulation) {
    ++simulation.clock.tick;
    simulation.events.clear();
    simulation.warnings.clear();
    simulation.warnings.reserve(most_warnings + 1);  // So that warning never allocates.
    simulation.drives.clear();
    simulation.shooter.triggers.clear();
}

void detail::begin_steering(Simulation& simulation) {
    simulation.invalidate_indexes();
    simulation.drives.resize(simulation.entities.slot_count());
    index_colliders(simulation);
    run_hooks(simulation, &ComponentSpec::before_steering);
}

void Simulation::warn(const Error& warning) {
    if (warning.code() == ErrorCode::out_of_memory) lacked_memory = true;
    if (warnings.size() < most_warnings) {
        warnings.push_back(warning);
    } else if (warnings.size() == most_warnings) {
        warnings.emplace_back(ErrorCode::limit_exceeded, "warnings", "this step had more than are listed");
    }
}

void Simulation::drop_working_memory() {
    State state = std::move(static_cast<State&>(*this));
    const BatchOptions host_machine = machine;
    const HostCast cast = host_cast;
    NameTable reported = std::move(former_names.reported);
    std::destroy_at(this);
    std::construct_at(this);
    static_cast<State&>(*this) = std::move(state);
    machine = host_machine;
    host_cast = cast;
    former_names.reported = std::move(reported);
}

World::World() : state_(std::make_unique<Simulation>()) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Result<World> World::make(const WorldSettings& settings) noexcept {
    if (settings.space != Space::xz && settings.space != Space::xy && settings.space != Space::xyz) {
        return Error(ErrorCode::invalid_argument, "settings.space", "must be xz, xy or xyz");
    }
    VEER_TRY(check_in_range("settings.tickRate", settings.tick_rate, 1, 10'000));
    if (settings.seed >= whole_number_limit)
        return bad_value("settings.seed", "below 2^53", NumberText(settings.seed));
    return allocating("world", [&]() -> Result<World> {
        World world;
        world.state_->settings = settings;
        return world;
    });
}

const WorldSettings& World::settings() const noexcept {
    return state_->settings;
}

Status World::step() noexcept {
    const FloatGuard guard;
    Simulation& simulation = *state_;
    simulation.is_stepping = true;
    const Status stepped = allocating("step", [&] {
        simulation.checkpoint.keep(simulation);
        return run_tick(simulation);
    });
    simulation.is_stepping = false;
    if (stepped) {
        tidy_names(simulation);
        return {};
    }
    simulation.checkpoint.put_back(simulation);
    simulation.drop_working_memory();
    return stepped;
}

void detail::schedule_command(World& world, std::uint64_t tick, const Value& command, Reader& reader) {
    if (tick <= world.tick() || tick >= whole_number_limit) {
        const Error error(
            ErrorCode::invalid_argument, {"tick"},
            {"must be from ", NumberText(world.tick() + 1), " to 2^53, but is ", NumberText(tick)});
        return reader.report(error, command.origin);
    }
    const FloatGuard guard;
    queue_command(WorldAccess::of(world), tick, command, reader);
}

Status World::schedule(std::uint64_t tick, const Command& command) noexcept {
    return allocating("command", [&]() -> Status {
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
