#include "veer/c/recording.h"

#include "capi/scene_part.hpp"
#include "capi/world.hpp"

#ifdef VEER_HAS_SCENE

#include "math/memory.hpp"
#include "math/try.hpp"
#include "veer/recording.hpp"

namespace veer::capi {

using WorldRecorder = Companion<Recorder>;
using WorldReplay = Companion<Replay>;

template <>
inline constexpr std::string_view object_kind<WorldRecorder> = "a recorder";

template <>
inline constexpr std::string_view object_kind<WorldReplay> = "a replay";

void link(Store& io, veer_desync& c, const Desync& cpp) {
    VEER_FIELD(tick);
    VEER_FIELD(last_agreed_tick);
    VEER_FIELD(entity);
    VEER_FIELD(field);
    VEER_FIELD(is_certain);
}

namespace {

Result<std::uint64_t> start_recorder(HostedWorld& world, veer_world number, std::uint32_t hash_every) {
    return adopt_companion(Recorder::start(world, {hash_every}), world, number);
}

Status end_recorder(veer_recorder recorder) {
    return destroy_object({"recorder", object_kind<WorldRecorder>, recorder});
}

Status record_send(WorldRecorder& self, Value& command) {
    return self.object.send(*self.world, Command(std::move(command)));
}

Status record_schedule(WorldRecorder& self, std::uint64_t tick, Value& command) {
    return self.object.schedule(*self.world, tick, Command(std::move(command)));
}

Status record_step(WorldRecorder& self) {
    return self.object.after_step(*self.world);
}

Result<std::vector<std::byte>> recorded_bytes(const WorldRecorder& self) {
    return self.object.bytes(*self.world);
}

Result<std::uint64_t> start_replay(HostedWorld& world, veer_world number, std::span<const std::byte> bytes) {
    Result<Replay> replay = Replay::open(bytes, world.registry());
    VEER_TRY(replay);
    std::vector<std::byte> start(replay->world().snapshot_size());
    VEER_TRY(replay->world().snapshot(start));
    const Result<std::uint64_t> adopted = adopt_companion(std::move(replay), world, number);
    VEER_TRY(adopted);
    const Status restored = world.restore(start);
    if (restored) return adopted;
    VEER_TRY(destroy_object({"replay", object_kind<WorldReplay>, *adopted}));
    return restored.error();
}

Status end_replay(veer_replay replay) {
    return destroy_object({"replay", object_kind<WorldReplay>, replay});
}

std::uint64_t replay_last_tick(const WorldReplay& self) {
    return self.object.last_tick();
}

bool replay_hashes_apply(const WorldReplay& self) {
    return self.object.hashes_apply();
}

/// The host's world takes the place of the replay's own for the step.
Result<std::optional<Desync>> replay_step(WorldReplay& self) {
    std::swap(*self.world, self.object.world());
    const detail::Undo swapping([&] { std::swap(*self.world, self.object.world()); });
    return self.object.step();
}

}  // namespace
}  // namespace veer::capi

#endif

using namespace veer;
using namespace veer::capi;

veer_status veer_recorder_create(veer_world world, uint32_t hash_every, veer_recorder* out_recorder) {
    return VEER_CALL_SCENE(start_recorder, VEER_OUT(out_recorder), VEER_IN(world), VEER_IN(world),
                           VEER_IN(hash_every));
}

veer_status veer_recorder_destroy(veer_recorder recorder) {
    return VEER_CALL_SCENE(end_recorder, NoOutput{}, VEER_IN(recorder));
}

veer_status veer_recorder_send(veer_recorder recorder, const veer_value* command) {
    return VEER_CALL_SCENE(record_send, NoOutput{}, VEER_IN(recorder), VEER_IN(command));
}

veer_status veer_recorder_schedule(veer_recorder recorder, uint64_t tick, const veer_value* command) {
    return VEER_CALL_SCENE(record_schedule, NoOutput{}, VEER_IN(recorder), VEER_IN(tick), VEER_IN(command));
}

veer_status veer_recorder_after_step(veer_recorder recorder) {
    return VEER_CALL_SCENE(record_step, NoOutput{}, VEER_IN(recorder));
}

veer_status veer_recorder_bytes(veer_recorder recorder, const uint8_t** out_bytes, size_t* out_bytes_count) {
    return VEER_CALL_SCENE(recorded_bytes, VEER_OUT_ARRAY(out_bytes), VEER_IN(recorder));
}

veer_status veer_replay_create(veer_world world, const uint8_t* bytes, size_t bytes_count,
                               veer_replay* out_replay) {
    return VEER_CALL_SCENE(start_replay, VEER_OUT(out_replay), VEER_IN(world), VEER_IN(world),
                           VEER_IN_ARRAY(bytes));
}

veer_status veer_replay_destroy(veer_replay replay) {
    return VEER_CALL_SCENE(end_replay, NoOutput{}, VEER_IN(replay));
}

veer_status veer_replay_last_tick(veer_replay replay, uint64_t* out_tick) {
    return VEER_CALL_SCENE(replay_last_tick, VEER_OUT(out_tick), VEER_IN(replay));
}

veer_status veer_replay_hashes_apply(veer_replay replay, veer_bool* out_apply) {
    return VEER_CALL_SCENE(replay_hashes_apply, VEER_OUT(out_apply), VEER_IN(replay));
}

veer_status veer_replay_step(veer_replay replay, veer_bool* out_has_desync, veer_desync* out_desync) {
    return VEER_CALL_SCENE(replay_step, VEER_OUT_OPTIONAL(out_has_desync, out_desync), VEER_IN(replay));
}
