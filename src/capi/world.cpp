// A world as a whole: its life, time, events, casts and machine.

#include "capi/world.hpp"

#include "capi/machine.hpp"
#include "math/try.hpp"
#include "reflect/suggest.hpp"
#include "world/access.hpp"

namespace veer::capi {

template <class Io>
void link(Io& io, veer_world_settings& c, WorldSettings& cpp) {
    VEER_FIELD(space);
    VEER_FIELD(tick_rate);
    VEER_FIELD(seed);
}

template <class Io>
void link(Io& io, veer_world_hit& c, World::Hit& cpp) {
    VEER_FIELD(hit);
    VEER_FIELD(collider);
}

ShownEvent show(const World& world, const RollbackEvent& event) {
    const std::span<const Field> fields = detail::record_of(event.event)->fields;
    Entity entity;
    if (!fields.empty() && fields.front().type == FieldType::identity) {
        detail::for_each_item(fields.front(), detail::payload_of(event.event),
                              [&](const void* item) { entity = detail::as<Identity>(item).handle; });
    }
    return {event_name(event.event), event.tick, entity, event.occurrence, world.describe(event.event)};
}

Status check_event_name(const World& world, std::string_view place, std::string_view name) {
    std::vector<std::string_view> known;
    for (const Record* record : detail::WorldAccess::of(world).catalog->events()) {
        if (record->name == name) return {};
        known.push_back(record->name);
    }
    return detail::unknown_name(place, "event", name, known);
}

namespace {

Result<std::uint64_t> create_world(const WorldSettings& settings, const Registry& registry) {
    Result<World> world = World::make(settings, registry);
    VEER_TRY(world);
    return adopt(HostedWorld(std::move(*world)));
}

/// A world that is lent to a game's function could not keep what it borrows. Null after an error.
HostedWorld* world_to_equip(Call& call, veer_world world) {
    auto* found = call.object<HostedWorld>("world", world);
    return call.ok() && call.check(detail::WorldAccess::of(*found).check_between_steps("world")) ? found
                                                                                                 : nullptr;
}

Result<std::vector<ShownEvent>> events_named(const HostedWorld& world, std::string_view name) {
    if (!name.empty()) VEER_TRY(check_event_name(world, "name", name));
    std::vector<ShownEvent> shown;
    for (const Event& event : world.events()) {
        if (name.empty() || event_name(event) == name)
            shown.push_back(show(world, {.tick = world.tick(), .event = event}));
    }
    return shown;
}

std::optional<CastHit> call_host_cast(void* context, const CastRequest& request, Entity caster) {
    return (*static_cast<const CastCallback*>(context))(request, caster);
}

}  // namespace
}  // namespace veer::capi

using namespace veer;
using namespace veer::capi;

VEER_DEFAULTS(veer_world_settings, WorldSettings{})

veer_status veer_world_create(const veer_world_settings* settings, veer_world* out_world) {
    return veer_world_create_with(settings, 0, out_world);
}

veer_status veer_world_create_with(const veer_world_settings* settings, veer_registry registry,
                                   veer_world* out_world) {
    return call_with(create_world, VEER_OUT(out_world), VEER_IN(settings), InRegistry{registry});
}

veer_status veer_world_destroy(veer_world world) {
    return destroy({"world", object_kind<HostedWorld>, world});
}

veer_status veer_world_get_settings(veer_world world, veer_world_settings* inout_settings) {
    veer_world_settings settings{};
    const veer_status status = enter([&](Call& call) {
        const auto* found = call.object<const HostedWorld>("world", world);
        if (Load{call}.complete({"inout_settings"}, inout_settings, settings))
            Store().convert(settings, found->settings());
    });
    if (status != VEER_OK) return status;
    return give_struct("inout_settings", inout_settings, settings.size, &settings,
                       layout_of<veer_world_settings>, true);
}

veer_status veer_world_cast(veer_world world, const veer_cast* cast, veer_bool* out_has_hit,
                            veer_world_hit* out_hit) {
    const auto sweep = [](HostedWorld& self, const CastRequest& request) { return self.cast(request); };
    return call_with(sweep, VEER_OUT_OPTIONAL(out_has_hit, out_hit), VEER_IN(world), VEER_IN(cast));
}

veer_status veer_world_set_host_cast(veer_world world, veer_cast_callback cast, void* cast_context) {
    return enter([&](Call& call) {
        HostedWorld* found = world_to_equip(call, world);
        if (found == nullptr) return;
        found->host_cast = {cast, cast_context};
        found->set_host_cast(cast == nullptr ? HostCast{} : HostCast{call_host_cast, &found->host_cast});
    });
}

veer_status veer_world_send(veer_world world, const veer_value* command) {
    const auto send = [](HostedWorld& self, Value& record) { return self.send(Command(std::move(record))); };
    return call_with(send, NoOutput{}, VEER_IN(world), VEER_IN(command));
}

veer_status veer_world_schedule(veer_world world, uint64_t tick, const veer_value* command) {
    const auto schedule = [](HostedWorld& self, std::uint64_t when, Value& record) {
        return self.schedule(when, Command(std::move(record)));
    };
    return call_with(schedule, NoOutput{}, VEER_IN(world), VEER_IN(tick), VEER_IN(command));
}

veer_status veer_world_step(veer_world world) {
    const auto step = [](HostedWorld& self) { return self.step(); };
    return call_with(step, NoOutput{}, VEER_IN(world));
}

veer_status veer_world_tick(veer_world world, uint64_t* out_tick) {
    const auto read = [](const HostedWorld& self) { return self.tick(); };
    return call_with(read, VEER_OUT(out_tick), VEER_IN(world));
}

veer_status veer_world_events(veer_world world, const char* name, const veer_event** out_events,
                              size_t* out_events_count) {
    return call_with(events_named, VEER_OUT_ARRAY(out_events), VEER_IN(world), VEER_IN_OR_NULL(name));
}

veer_status veer_world_warnings(veer_world world, const veer_warning** out_warnings,
                                size_t* out_warnings_count) {
    const auto read = [](const HostedWorld& self) { return self.warnings(); };
    return call_with(read, VEER_OUT_ARRAY(out_warnings), VEER_IN(world));
}

veer_status veer_world_hash(veer_world world, uint64_t* out_hash) {
    const auto read = [](const HostedWorld& self) { return self.hash(); };
    return call_with(read, VEER_OUT(out_hash), VEER_IN(world));
}

veer_status veer_world_set_executor(veer_world world, veer_executor executor) {
    return enter([&](Call& call) {
        HostedWorld* found = world_to_equip(call, world);
        const SharedExecutor none;
        const SharedExecutor* shared =
            executor == 0 ? &none : call.object<const SharedExecutor>("executor", executor);
        if (!call.ok()) return;
        found->set_executor(shared->executor);
        found->threads = shared->threads;
    });
}

veer_status veer_world_set_simd(veer_world world, veer_simd simd) {
    const auto choose = [](HostedWorld& self, Simd choice) { return self.set_simd(choice); };
    return call_with(choose, NoOutput{}, VEER_IN(world), VEER_IN(simd));
}
