#include "world/game/callbacks.hpp"

#include <algorithm>

#include "reflect/validation.hpp"
#include "world/commands/command_queue.hpp"
#include "world/entities/editing.hpp"
#include "world/game/range_screen.hpp"
#include "world/plane.hpp"
#include "world/steering/motion_job.hpp"

namespace veer {
namespace detail {
namespace {

struct OneVector {
    Vec3 value;
};

constexpr Field vector_fields[] = {field<&OneVector::value>("value", "")};

/// Rounding can leave a velocity a little above the largest speed.
constexpr Field velocity_field = vector_fields[0].between(-2 * largest_number, 2 * largest_number);

Error bad_value_of(const Simulation& simulation, std::uint32_t slot, const Error& error) {
    return {ErrorCode::callback_failed,
            {error.place(), " of \"", simulation.names.brief(simulation.entities.id(slot)), "\""},
            {error.cause()}};
}

/// Calls `check(slot)` for those of `count` values that the screen does not pass.
template <class Check>
Status screen_values(const Simulation& simulation, const RangeScreen& screen,
                     std::span<const std::byte> values, std::size_t stride, const Check& check) {
    constexpr std::uint32_t block = 1024;
    const Simd simd = *resolve_simd(simulation.machine.simd);
    const auto count = static_cast<std::uint32_t>(values.size() / stride);
    for (std::uint32_t first = 0; first < count; first += block) {
        const std::uint32_t end = min(first + block, count);
        if (screen.all_pass(&values[first * stride], end - first, simd)) continue;
        for (std::uint32_t slot = first; slot < end; ++slot) {
            if (screen.passes(&values[slot * stride])) continue;
            if (const Status checked = check(slot); !checked)
                return bad_value_of(simulation, slot, checked.error());
        }
    }
    return {};
}

Status check_column(Simulation& simulation, ComponentId id) {
    const Pool& pool = simulation.entities.pool(id);
    const ComponentSpec& spec = simulation.spec(id);
    const std::size_t stride = column_stride(spec.record.size);
    const std::span values(pool.column(), pool.column_length() * stride);
    return screen_values(simulation, *spec.screen, values, stride, [&](std::uint32_t slot) {
        return pool.row(slot) == 0 ? Status() : check_record(spec.record, pool.find(slot), spec.record.name);
    });
}

Status check_vectors(const Simulation& simulation, std::span<const Vec3> vectors, const Field& field,
                     std::string_view name) {
    static const RangeScreen screen(record<OneVector>("", "", vector_fields));
    return screen_values(simulation, screen, std::as_bytes(vectors), sizeof(Vec3),
                         [&](std::uint32_t slot) { return check_item(field, &vectors[slot], name); });
}

/// Undoes what a loop over all slots has written where nothing may stand.
void clear_free_slots(const Storage& entities, std::span<Vec3> vectors) {
    if (entities.size() == entities.slot_count()) return;
    for (std::uint32_t slot = 0; slot < entities.slot_count(); ++slot) {
        if (!entities.is_alive(slot)) vectors[slot] = {};
    }
}

void lay_into_plane(std::span<Vec3> vectors, Space space) {
    if (space == Space::xyz) return;
    for (Vec3& vector : vectors) {
        (space == Space::xz ? vector.y : vector.z) = 0;
    }
}

/// Checks what the game's function was lent.
Status take_back_loans(Simulation& simulation) {
    Storage& entities = simulation.entities;
    const Loans& loans = simulation.loans;
    for (const ComponentId id : loans.columns) {
        VEER_TRY(check_column(simulation, id));
    }
    if (loans.positions) {
        clear_free_slots(entities, entities.positions.edit_all());
        VEER_TRY(check_vectors(simulation, entities.positions, vector_fields[0], "position"));
    }
    if (loans.velocities) {
        clear_free_slots(entities, entities.velocities.edit_all());
        lay_into_plane(entities.velocities.edit_all(), simulation.space());
        VEER_TRY(check_vectors(simulation, entities.velocities, velocity_field, "velocity"));
    }
    if (loans.steering) {
        lay_into_plane(simulation.drives.velocities, simulation.space());
        VEER_TRY(check_vectors(simulation, simulation.drives.velocities, velocity_field, "steering"));
    }
    return {};
}

/// The time in which a game's function runs.
class Callout {
public:
    explicit Callout(Simulation& simulation) : simulation_(simulation) {
        const bool is_fixed = simulation.phase >= Phase::planning && simulation.phase <= Phase::moving;
        Loans& loans = simulation.loans;
        loans.columns.reserve(simulation.catalog->id_count());
        loans.columns.clear();
        loans.positions = loans.velocities = loans.steering = false;
        simulation.entities.pin(!is_fixed);
        simulation.access = is_fixed ? Access::columns : Access::edit;
        if (!is_fixed) simulation.invalidate_indexes();
        if (simulation.phase == Phase::moving) simulation.colliders.is_current = false;
    }

    Callout(const Callout&) = delete;
    Callout& operator=(const Callout&) = delete;

    ~Callout() {
        if (simulation_.access == Access::edit) simulation_.invalidate_indexes();
        simulation_.access = Access::read;
        simulation_.entities.unpin();
    }

    /// Gives what the function returns, unless that or something else has failed the step.
    Status call(std::string_view kind, std::string_view name, const Callback& callback, const void* argument,
                bool may_refuse) const {
        const Status called = callback.call(callback.context.get(), *simulation_.stepped, argument);
        if (!called && (!may_refuse || is_fatal(called.error()))) simulation_.fail(called.error());
        if (!simulation_.has_failed) {
            if (const Status valid = take_back_loans(simulation_); !valid) simulation_.fail(valid.error());
        }
        if (simulation_.has_failed) {
            const Error cause = *simulation_.failure;
            simulation_.failure = Error(cause.code(), {kind, " \"", name, "\""},
                                        {cause.place().empty() ? cause.cause() : cause.message()});
            return {};
        }
        std::vector<Event>& reported = simulation_.loans.events;
        simulation_.events.insert(simulation_.events.end(), reported.begin(), reported.end());
        reported.clear();
        return called;
    }

private:
    static bool is_fatal(const Error& error) {
        return error.code() == ErrorCode::callback_failed || error.code() == ErrorCode::out_of_memory;
    }

    Simulation& simulation_;
};

void run_behavior(Simulation& simulation, const SystemSpec& system) {
    const ComponentSpec& spec = simulation.spec(system.component);
    simulation.desires.resize(simulation.catalog->id_count());
    std::vector<Vec3>& desired = simulation.desires[static_cast<std::size_t>(system.component)];
    desired.assign(simulation.entities.slot_count(), {unwritten, unwritten, unwritten});

    const Callout callout(simulation);
    BehaviorCall batch{.behavior = {spec.record.name, spec.record.key, spec.record.size},
                       .desired_velocities = desired.data()};
    if (spec.state) {
        const Result<std::span<std::byte>> states = lend_column(simulation, *spec.state, true);
        if (!states) return;
        batch.states = states->data();
    }
    static_cast<void>(callout.call("behavior", system.name, system.callback, &batch, false));
}

Status check_in_callback(const Simulation& simulation, std::string_view place) {
    if (simulation.access == Access::edit || simulation.access == Access::columns) return {};
    return Error(ErrorCode::invalid_argument, place,
                 simulation.stepped == nullptr
                     ? "is only for a system or a command; outside a step, edit a copy"
                     : "cannot be written from a behavior or a parallel loop");
}

/// Calls `work()`. If memory runs out in it, the step fails too.
template <class Work>
Status taking_room(Simulation& simulation, std::string_view place, const Work& work) {
    const Status done = allocating(place, [&] {
        work();
        return Status();
    });
    if (!done) simulation.fail(done.error());
    return done;
}

Result<std::span<Vec3>> lend_motion(Simulation& simulation, std::string_view name,
                                    JournaledArray<Vec3>& vectors, bool& is_lent) {
    VEER_TRY(check_in_callback(simulation, name));
    return editing(simulation, name, [&]() -> Result<std::span<Vec3>> {
        const std::span<Vec3> all = vectors.edit_all();
        is_lent = true;
        return all;
    });
}

}  // namespace

void run_game_system(Simulation& simulation, const SystemSpec& system) {
    if (system.component != ComponentId::none) return run_behavior(simulation, system);
    static_cast<void>(Callout(simulation).call("system", system.name, system.callback, nullptr, false));
}

Status run_game_command(Simulation& simulation, const CommandSpec& spec, const QueuedCommand& command) {
    // The queue may move while the game reads the payload.
    const auto* arguments = static_cast<const std::byte*>(command.arguments());
    simulation.payload.assign(arguments, static_cast<const std::byte*>(command.patch()));
    return Callout(simulation)
        .call("command", spec.record.name, spec.callback, simulation.payload.data(), true);
}

Status open_column(Simulation& simulation, ComponentId id, bool writes) noexcept {
    const ComponentSpec& spec = simulation.spec(id);
    if (!spec.is_column()) {
        return Error(ErrorCode::invalid_argument, spec.record.name,
                     "is not stored as a column; use get() and edit()");
    }
    if (writes) VEER_TRY(check_in_callback(simulation, spec.record.name));
    Storage& entities = simulation.entities;
    Pool& pool = entities.pool(id);
    VEER_TRY(taking_room(simulation, spec.record.name, [&] {
        if (writes) pool.prepare();
        if (simulation.access != Access::read)
            pool.lay_out(entities.slot_count(), entities.pinned_capacity());
    }));

    std::vector<ComponentId>& lent = simulation.loans.columns;
    if (writes && std::ranges::find(lent, id) == lent.end()) lent.push_back(id);
    return {};
}

Result<std::span<std::byte>> lend_column(Simulation& simulation, ComponentId id, bool writes) noexcept {
    VEER_TRY(open_column(simulation, id, writes));
    Pool& pool = simulation.entities.pool(id);
    const std::uint32_t count = min(pool.column_length(), simulation.entities.slot_count());
    return std::span(writes ? pool.column_to_write(0, count) : const_cast<std::byte*>(pool.column()),
                     count * column_stride(simulation.spec(id).record.size));
}

Status emit_event(Simulation& simulation, const Type& kind, const void* payload) noexcept {
    VEER_TRY(check_in_callback(simulation, kind.name));
    const Record* record = simulation.catalog->find_event(kind.key);
    if (record == nullptr || !describes(*record, kind) ||
        standard_catalog()->find_event(kind.key) != nullptr) {
        return Error(ErrorCode::not_found, kind.name, "is no event that the game has registered");
    }
    VEER_TRY(check_record(*record, payload, kind.name));
    return taking_room(simulation, kind.name, [&] {
        GameEvent event{record};
        copy_record(*record, payload, event.payload);
        simulation.report(event);
    });
}

}  // namespace detail

using namespace detail;

Result<std::span<Vec3>> World::edit_positions() noexcept {
    return lend_motion(*state_, "positions", state_->entities.positions, state_->loans.positions);
}

Result<std::span<Vec3>> World::edit_velocities() noexcept {
    return lend_motion(*state_, "velocities", state_->entities.velocities, state_->loans.velocities);
}

Result<std::span<Vec3>> World::edit_steering() noexcept {
    Simulation& simulation = *state_;
    VEER_TRY(check_in_callback(simulation, "steering"));
    if (simulation.phase != Phase::avoidance) {
        return Error(ErrorCode::invalid_argument, "steering", "can be edited only in the phase avoidance");
    }
    Drives& drives = simulation.drives;
    VEER_TRY(taking_room(simulation, "steering", [&] { drives.resize(simulation.entities.slot_count()); }));
    for (std::uint32_t slot = 0; slot < drives.size() && !simulation.loans.steering; ++slot) {
        if (drives.generations[slot] == 0) drives.velocities[slot] = {};
    }
    simulation.loans.steering = true;
    return std::span(drives.velocities);
}

Status World::emit_event(const Type& kind, const void* payload) noexcept {
    return detail::emit_event(*state_, kind, payload);
}

}  // namespace veer
