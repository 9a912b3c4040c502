#include "veer/c/rollback.h"

#include "capi/world.hpp"
#include "veer/difference.hpp"

namespace veer::capi {

using WorldRollback = Companion<Rollback>;

template <>
inline constexpr std::string_view object_kind<WorldRollback> = "a rollback";

template <>
inline constexpr const char* world_of<Rollback> = "rollback.world";

template <class Io>
void link(Io& io, veer_difference& c, Difference& cpp) {
    VEER_FIELD(entity);
    VEER_FIELD(is_prefab);
    VEER_FIELD(field);
    VEER_FIELD(first);
    VEER_FIELD(second);
}

namespace {

Status set_commands(WorldRollback& self, std::uint64_t tick, std::uint32_t player, Value::Items& records) {
    std::vector<Command> commands;
    commands.reserve(records.size());
    for (Value& record : records) {
        commands.emplace_back(std::move(record));
    }
    return self.object.set_commands(tick, player, commands);
}

std::vector<ShownEvent> shown_events(const WorldRollback& self) {
    std::vector<ShownEvent> shown;
    for (const RollbackEvent& event : self.object.events()) {
        shown.push_back(show(*self.world, event));
    }
    return shown;
}

}  // namespace
}  // namespace veer::capi

using namespace veer;
using namespace veer::capi;

veer_status veer_world_snapshot_size(veer_world world, size_t* out_size) {
    const auto read = [](const HostedWorld& self) { return self.snapshot_size(); };
    return call_with(read, VEER_OUT(out_size), VEER_IN(world));
}

veer_status veer_world_snapshot(veer_world world, uint8_t* out_buffer, size_t out_buffer_count,
                                size_t* out_size) {
    const auto take = [](const HostedWorld& self, std::span<std::byte> buffer) {
        return self.snapshot(buffer);
    };
    return call_with(take, VEER_OUT(out_size), VEER_IN(world), VEER_IN_ARRAY(out_buffer));
}

veer_status veer_world_restore(veer_world world, const uint8_t* snapshot, size_t snapshot_count) {
    const auto restore = [](HostedWorld& self, std::span<const std::byte> bytes) {
        return self.restore(bytes);
    };
    return call_with(restore, NoOutput{}, VEER_IN(world), VEER_IN_ARRAY(snapshot));
}

veer_status veer_first_difference(veer_world first, veer_world second, veer_bool* out_has_difference,
                                  veer_difference* out_difference) {
    const auto compare = [](const HostedWorld& one, const HostedWorld& other) {
        return first_difference(one, other);
    };
    return call_with(compare, VEER_OUT_OPTIONAL(out_has_difference, out_difference), VEER_IN(first),
                     VEER_IN(second));
}

veer_status veer_world_sync_test(veer_world world, veer_bool* out_has_difference,
                                 veer_difference* out_difference) {
    const auto step_twice = [](HostedWorld& self) { return SyncTest().step(self); };
    return call_with(step_twice, VEER_OUT_OPTIONAL(out_has_difference, out_difference), VEER_IN(world));
}

veer_status veer_rollback_create(veer_world world, uint32_t ticks, veer_rollback* out_rollback) {
    const auto create = [](HostedWorld& self, veer_world number, std::uint32_t kept) {
        return adopt_companion(Rollback::make(self, kept), self, number);
    };
    return call_with(create, VEER_OUT(out_rollback), VEER_IN(world), VEER_IN(world), VEER_IN(ticks));
}

veer_status veer_rollback_destroy(veer_rollback rollback) {
    return destroy({"rollback", object_kind<WorldRollback>, rollback});
}

veer_status veer_rollback_set_commands(veer_rollback rollback, uint64_t tick, uint32_t player,
                                       const veer_value* commands, size_t commands_count) {
    return call_with(set_commands, NoOutput{}, VEER_IN(rollback), VEER_IN(tick), VEER_IN(player),
                     VEER_IN_ARRAY(commands));
}

veer_status veer_rollback_resimulate(veer_rollback rollback) {
    const auto run = [](WorldRollback& self) { return self.object.resimulate(); };
    return call_with(run, NoOutput{}, VEER_IN(rollback));
}

veer_status veer_rollback_step(veer_rollback rollback) {
    const auto run = [](WorldRollback& self) { return self.object.step(); };
    return call_with(run, NoOutput{}, VEER_IN(rollback));
}

veer_status veer_rollback_events(veer_rollback rollback, const veer_event** out_events,
                                 size_t* out_events_count) {
    return call_with(shown_events, VEER_OUT_ARRAY(out_events), VEER_IN(rollback));
}

veer_status veer_rollback_warnings(veer_rollback rollback, const veer_warning** out_warnings,
                                   size_t* out_warnings_count) {
    const auto read = [](const WorldRollback& self) { return self.object.warnings(); };
    return call_with(read, VEER_OUT_ARRAY(out_warnings), VEER_IN(rollback));
}

veer_status veer_rollback_oldest_tick(veer_rollback rollback, uint64_t* out_tick) {
    const auto read = [](const WorldRollback& self) { return self.object.oldest_tick(); };
    return call_with(read, VEER_OUT(out_tick), VEER_IN(rollback));
}

veer_status veer_rollback_snapshot(veer_rollback rollback, uint64_t tick, const uint8_t** out_snapshot,
                                   size_t* out_snapshot_count) {
    const auto read = [](const WorldRollback& self, std::uint64_t after) {
        return self.object.snapshot(after);
    };
    return call_with(read, VEER_OUT_ARRAY(out_snapshot), VEER_IN(rollback), VEER_IN(tick));
}
