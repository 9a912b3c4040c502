// A tick: the catalog's systems in their order, and what may be called meanwhile.

#include <algorithm>

#include "math/memory.hpp"
#include "math/try.hpp"
#include "world/access.hpp"
#include "world/game/callbacks.hpp"

namespace veer::detail {
namespace {

constexpr std::size_t most_warnings = 100;

bool has_work(const Simulation& simulation, const SystemSpec& system) {
    if (system.component != ComponentId::none && simulation.entities.pool(system.component).empty())
        return false;
    return system.has_work == nullptr || system.has_work(simulation);
}

/// Whether nothing can fail from the first of `systems` on.
bool is_sure_to_end(const Simulation& simulation, std::span<const SystemSpec> systems) {
    const auto is_to_run = [&](const SystemSpec& later) { return has_work(simulation, later); };
    return systems.front().never_fails && std::ranges::none_of(systems.subspan(1), is_to_run);
}

Status run_systems(Simulation& simulation, Phase last, FunctionRef<void(const SystemSpec&)> after_each) {
    ++simulation.clock.tick;
    simulation.events.clear();
    simulation.warnings.clear();
    simulation.warnings.reserve(most_warnings + 1);  // So that warning never allocates.
    simulation.drives.clear();

    for (std::span systems = simulation.catalog->systems(); !systems.empty() && systems.front().phase <= last;
         systems = systems.subspan(1)) {
        const SystemSpec& system = systems.front();
        if (!has_work(simulation, system)) continue;
        if (is_sure_to_end(simulation, systems)) simulation.journal.seal();
        simulation.phase = system.phase;
        if (system.run != nullptr) {
            system.run(simulation);
        } else {
            run_game_system(simulation, system);
        }
        simulation.index.clear();
        if (simulation.has_failed) return *simulation.failure;
        if (after_each) after_each(system);
    }
    return {};
}

}  // namespace

Status run_tick(World& world, Phase last, FunctionRef<void(const SystemSpec&)> after_each) noexcept {
    Simulation& simulation = WorldAccess::of(world);
    simulation.stepped = &world;
    simulation.access = Access::read;
    const Status ran = allocating("step", [&] { return run_systems(simulation, last, after_each); });
    simulation.stepped = nullptr;
    simulation.access = Access::host;
    simulation.has_failed = false;
    return ran;
}

void Simulation::warn(const Error& warning) {
    if (warning.code() == ErrorCode::out_of_memory) return fail(out_of_memory("step"));
    if (warnings.size() < most_warnings) {
        warnings.push_back(warning);
    } else if (warnings.size() == most_warnings) {
        warnings.emplace_back(ErrorCode::limit_exceeded, "warnings", "this step had more than are listed");
    }
}

void Simulation::fail(const Error& error) const {
    if (stepped != nullptr && !has_failed.exchange(true)) failure = error;
}

Status Simulation::check_between_steps(std::string_view place) const {
    if (stepped == nullptr) return {};
    return Error(ErrorCode::invalid_argument, place, "is not allowed within a step");
}

Status Simulation::check_idle(std::string_view place) const {
    VEER_TRY(check_between_steps(place));
    if (access == Access::host && !is_lending()) return {};
    return Error(ErrorCode::invalid_argument, place, "is not allowed within a loop over columns");
}

Status Simulation::check_editable(std::string_view place) const {
    if (access <= Access::edit) return {};
    return Error(ErrorCode::invalid_argument, place,
                 access == Access::columns
                     ? "cannot be edited from the phase planning to moving; do it before or after those"
                     : "cannot be edited from a behavior, a parallel loop or a host cast");
}

}  // namespace veer::detail
