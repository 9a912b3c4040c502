#include "veer/c/crowd.h"

#include "capi/arrays.hpp"
#include "veer/crowd.hpp"

namespace veer::capi {

template <>
inline constexpr std::string_view object_kind<Crowd> = "a crowd";

template <>
inline constexpr std::string_view object_kind<CrowdWalls> = "a set of walls";

template <class Io, class T>
void link(Io& io, veer_crowd_kind& c, BasicCrowdKind<T>& cpp) {
    VEER_FIELD(radius);
    VEER_FIELD(max_speed);
    VEER_FIELD(max_acceleration);
    VEER_FIELD(response_time);
    VEER_FIELD(neighbor_distance);
    VEER_FIELD(time_horizon);
    VEER_FIELD(right_of_way);
    VEER_FIELD(max_neighbors);
    VEER_FIELD(layer);
    VEER_FIELD(mask);
    VEER_FIELD(immovable);
}

// A host's memory begins with the library's. The rest is room for later releases, and zero.
using PreciseMemory = BasicCrowdMemory<Vec2d>;
constexpr std::size_t batch_memory_bytes = VEER_CROWD_MEMORY_WORDS * sizeof(std::uint32_t);
static_assert(sizeof(PreciseMemory) <= sizeof(veer_crowd_memory) &&
              sizeof(CrowdMemory) <= batch_memory_bytes);

static void link(Load& /*io*/, const veer_crowd_memory& c, PreciseMemory& cpp) {
    std::memcpy(static_cast<void*>(&cpp), &c, sizeof cpp);
}

static void link(Store& /*io*/, veer_crowd_memory& c, const PreciseMemory& cpp) {
    c = {};
    std::memcpy(&c, &cpp, sizeof cpp);
}

template <class Io>
void link(Io& io, veer_crowd_agent& c, BasicCrowdAgent<Vec2d>& cpp) {
    VEER_FIELD(position);
    VEER_FIELD(velocity);
    VEER_FIELD(preferred_velocity);
    VEER_OPTIONAL_FIELD(goal);
    VEER_FIELD(kind);
    VEER_FIELD(memory);
    VEER_FIELD(id);
}

template <class Io>
void link(Io& io, veer_wall_segment& c, BasicWallSegment<Vec2d>& cpp) {
    VEER_FIELD(from);
    VEER_FIELD(to);
}

static void link(Store& io, veer_crowd_steering& c, const CrowdSteering<Vec2d>& cpp) {
    VEER_FIELD(velocity);
    VEER_FIELD(memory);
    c.settled = cpp.memory.settled();
    c.stuck = cpp.memory.stuck();
}

template <class Io>
void link(Io& io, veer_outline& c, Outline& cpp) {
    VEER_ARRAY_FIELD(points);
    VEER_FIELD(solid);
}

namespace {

constexpr veer_crowd_input default_crowd_input{.space = VEER_SPACE_XY, .time_step = CrowdInput{}.time_step};

CrowdInput view_of(Call& call, const HostArrays& arrays, const veer_crowd_input& input) {
    if (arrays.space() == Space::xyz) call.fail({"space"}, {"must be a plane, XY or XZ"});
    CrowdInput view{
        .positions = arrays.vectors(VEER_HOST_ARRAY(input, positions), input.stride),
        .velocities = arrays.vectors(VEER_HOST_ARRAY(input, velocities), input.stride),
        .preferred_velocities = arrays.vectors(VEER_HOST_ARRAY(input, preferred_velocities), input.stride),
        .goals = arrays.optional_vectors(VEER_HOST_ARRAY(input, goals), input.stride),
        .goal_flags = arrays.optional_items(VEER_HOST_ARRAY(input, goal_flags)),
        .kind_indices = arrays.optional_items(VEER_HOST_ARRAY(input, kind_indices)),
        .ids = arrays.optional_items(VEER_HOST_ARRAY(input, ids)),
        .time_step = input.time_step};
    if (view.goal_flags.count != 0) call.require({"goals"}, input.goals != nullptr);
    Load{call}.array("kinds", input.kinds, input.kinds_count, view.kinds);
    if (input.walls != 0) view.walls = call.object<const CrowdWalls>("walls", input.walls);
    return view;
}

CrowdOutput view_of(Call& call, const HostArrays& arrays, const veer_crowd_output& output) {
    const VectorsOut velocities =
        arrays.vectors({"output.velocities"}, output.velocities, output.velocities_count, output.stride);
    const Path memories{"output.memories"};
    call.check_pointer(memories, output.memories, output.memories_count);
    if (!call.check_length(memories, output.memories_count, velocities.count * VEER_CROWD_MEMORY_WORDS))
        return {};
    return {velocities,
            {reinterpret_cast<CrowdMemory*>(output.memories), velocities.count, batch_memory_bytes}};
}

/// The host's arrays for what the memories say. One that was left out is empty.
struct StateFlags {
    StateFlags(const HostArrays& arrays, const veer_crowd_output& output)
        : settled(arrays.optional_items({"output.settled"}, output.settled, output.settled_count)),
          stuck(arrays.optional_items({"output.stuck"}, output.stuck, output.stuck_count)) {}

    void fill(Strided<const CrowdMemory> memories) const {
        for (std::size_t index = 0; index < settled.count; ++index) {
            settled[index] = memories[index].settled();
        }
        for (std::size_t index = 0; index < stuck.count; ++index) {
            stuck[index] = memories[index].stuck();
        }
    }

    Strided<std::uint8_t> settled;
    Strided<std::uint8_t> stuck;
};

}  // namespace
}  // namespace veer::capi

using namespace veer;
using namespace veer::capi;

VEER_DEFAULTS(veer_crowd_kind, BasicCrowdKind<double>{})
VEER_DEFAULTS(veer_crowd_input, default_crowd_input)
VEER_DEFAULTS(veer_crowd_output, veer_crowd_output{})

veer_status veer_avoid_crowd(const veer_crowd_agent* agent, const veer_crowd_agent* others,
                             size_t others_count, double time_step, const veer_wall_segment* walls,
                             size_t walls_count, veer_crowd_steering* out_steering) {
    return call_with(avoid_crowd<Vec2d>, VEER_OUT(out_steering), VEER_IN(agent), VEER_IN_ARRAY(others),
                     VEER_IN(time_step), VEER_IN_ARRAY(walls));
}

veer_status veer_crowd_walls_create(const veer_outline* outlines, size_t outlines_count,
                                    veer_crowd_walls* out_walls) {
    const auto make = [](std::span<const Outline> list) { return adopt(CrowdWalls::make(list)); };
    return call_with(make, VEER_OUT(out_walls), VEER_IN_ARRAY(outlines));
}

veer_status veer_crowd_walls_destroy(veer_crowd_walls walls) {
    return destroy({"walls", object_kind<CrowdWalls>, walls});
}

veer_status veer_crowd_create(veer_crowd* out_crowd) {
    return call_with([] { return adopt(Crowd()); }, VEER_OUT(out_crowd));
}

veer_status veer_crowd_destroy(veer_crowd crowd) {
    return destroy({"crowd", object_kind<Crowd>, crowd});
}

veer_status veer_crowd_avoid(veer_crowd crowd, const veer_crowd_input* input, const veer_crowd_output* output,
                             const veer_batch_options* options, veer_batch_report* out_report) {
    const auto report = VEER_OUT(out_report);
    return enter([&](Call& call) {
        auto* avoider = call.object<Crowd>("crowd", crowd);
        const veer_crowd_input agents = load_whole(call, "input", input, default_crowd_input);
        const HostArrays arrays(call, agents.space, agents.count);
        const CrowdInput from = view_of(call, arrays, agents);
        const veer_crowd_output results = load_whole(call, "output", output);
        const CrowdOutput to = view_of(call, arrays, results);
        const StateFlags flags(arrays, results);
        const BatchOptions machine = load_batch_options(call, options);
        report.check(call);
        if (call.ok()) deliver(call, report, avoider->avoid(from, to, machine));
        if (call.ok()) flags.fill(to.memories);
    });
}
