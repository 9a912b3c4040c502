#include <limits>

#include "behaviors/check_agent.hpp"
#include "capi/arrays.hpp"
#include "spatial/views.hpp"
#include "veer/steering.hpp"

namespace veer::capi {

template <>
inline constexpr std::string_view object_kind<Flock> = "a flock";

template <class Io>
void link(Io& io, veer_flock_rule& c, FlockRule& cpp) {
    VEER_FIELD(radius);
    VEER_FIELD(weight);
    VEER_FIELD(mask);
    VEER_FIELD(field_of_view);
    VEER_FIELD(max_neighbors);
}

template <class Io>
void link(Io& io, veer_species& c, Species& cpp) {
    VEER_FIELD(max_speed);
    VEER_FIELD(max_acceleration);
    VEER_FIELD(response_time);
    VEER_FIELD(groups);
    VEER_FIELD(separation);
    VEER_FIELD(alignment);
    VEER_FIELD(cohesion);
}

namespace {

constexpr veer_flock_input default_flock_input{.space = VEER_SPACE_XYZ};
constexpr veer_motion default_motion{.space = VEER_SPACE_XYZ};

FlockInput view_of(Call& call, const HostArrays& arrays, const veer_flock_input& input) {
    FlockInput view{.positions = arrays.vectors(VEER_HOST_ARRAY(input, positions), input.stride),
                    .velocities = arrays.vectors(VEER_HOST_ARRAY(input, velocities), input.stride),
                    .species_indices = arrays.optional_items(VEER_HOST_ARRAY(input, species_indices)),
                    .ids = arrays.optional_items(VEER_HOST_ARRAY(input, ids))};
    Load{call}.array("species", input.species, input.species_count, view.species);
    return view;
}

FlockOutput view_of(const HostArrays& arrays, const veer_flock_output& output) {
    return {arrays.optional_vectors(VEER_HOST_ARRAY(output, acceleration), output.stride),
            arrays.optional_vectors(VEER_HOST_ARRAY(output, separation), output.stride),
            arrays.optional_vectors(VEER_HOST_ARRAY(output, alignment), output.stride),
            arrays.optional_vectors(VEER_HOST_ARRAY(output, cohesion), output.stride)};
}

struct MotionView {
    VectorsOut positions;
    VectorsOut velocities;
    VectorsIn accelerations;
    Strided<const std::uint32_t> species_indices;
    std::span<const Species> species;
};

Status check_motion(const MotionView& motion, float dt) {
    for (std::size_t index = 0; index < motion.species.size(); ++index) {
        const Status speed = detail::check_non_negative("max_speed", motion.species[index].max_speed);
        if (!speed) return detail::in_element("species", index, speed.error());
    }
    VEER_TRY(
        detail::check_indices("species_indices", motion.species_indices, "species", motion.species.size()));
    return detail::check_non_negative("dt", dt);
}

template <Vector V>
V read_vector(const VectorsIn& view, std::size_t index) {
    if (view.count == 0) return {};
    if constexpr (V::dimensions == 2) {
        return detail::point_at(view, index);
    } else {
        return detail::vector_at(view, index);
    }
}

template <Vector V>
void write_vector(const VectorsOut& view, std::size_t index, V vector) {
    view.axis(0)[index] = vector.x;
    view.axis(1)[index] = vector.y;
    if constexpr (V::dimensions == 3) view.axis(2)[index] = vector.z;
}

template <Vector V>
BatchReport move_all(const MotionView& motion, float dt) {
    BatchReport report;
    BasicAgent<V> agent{.max_speed = std::numeric_limits<float>::max()};
    for (std::size_t index = 0; index < motion.positions.count; ++index) {
        const std::uint32_t kind = motion.species_indices.count == 0 ? 0 : motion.species_indices[index];
        if (!motion.species.empty()) agent.max_speed = motion.species[kind].max_speed;
        agent.position = read_vector<V>(motion.positions, index);
        agent.velocity = read_vector<V>(motion.velocities, index);
        if (const auto next = integrate(agent, read_vector<V>(motion.accelerations, index), dt)) {
            write_vector(motion.positions, index, next->position);
            write_vector(motion.velocities, index, next->velocity);
        } else if (report.rejected++ == 0) {
            report.first_rejected = index;
        }
    }
    return report;
}

}  // namespace
}  // namespace veer::capi

using namespace veer;
using namespace veer::capi;

VEER_DEFAULTS(veer_flock_rule, FlockRule{})
VEER_DEFAULTS(veer_species, Species{})
VEER_DEFAULTS(veer_flock_input, default_flock_input)
VEER_DEFAULTS(veer_flock_output, veer_flock_output{})
VEER_DEFAULTS(veer_motion, default_motion)

veer_status veer_flock_create(veer_flock* out_flock) {
    return call_with([] { return adopt(Flock()); }, VEER_OUT(out_flock));
}

veer_status veer_flock_destroy(veer_flock flock) {
    return destroy({"flock", object_kind<Flock>, flock});
}

veer_status veer_flock_steer(veer_flock flock, const veer_flock_input* input, const veer_flock_output* output,
                             const veer_batch_options* options, veer_batch_report* out_report) {
    const auto report = VEER_OUT(out_report);
    return enter([&](Call& call) {
        auto* steerer = call.object<Flock>("flock", flock);
        const veer_flock_input agents = load_whole(call, "input", input, default_flock_input);
        const HostArrays arrays(call, agents.space, agents.count);
        const FlockInput from = view_of(call, arrays, agents);
        const FlockOutput to = view_of(arrays, load_whole(call, "output", output));
        const BatchOptions machine = load_batch_options(call, options);
        report.check(call);
        if (call.ok()) deliver(call, report, steerer->steer(from, to, machine));
    });
}

veer_status veer_integrate_batch(const veer_motion* motion, float dt, veer_batch_report* out_report) {
    const auto report = VEER_OUT(out_report);
    return enter([&](Call& call) {
        const veer_motion agents = load_whole(call, "motion", motion, default_motion);
        const HostArrays arrays(call, agents.space, agents.count);
        MotionView view{
            arrays.vectors(VEER_HOST_ARRAY(agents, positions), agents.stride),
            arrays.vectors(VEER_HOST_ARRAY(agents, velocities), agents.stride),
            arrays.optional_vectors(VEER_HOST_ARRAY(agents, accelerations), agents.accelerations_stride),
            arrays.optional_items(VEER_HOST_ARRAY(agents, species_indices))};
        Load{call}.array("species", agents.species, agents.species_count, view.species);
        report.check(call);
        if (!call.ok() || !call.check(check_motion(view, dt))) return;
        report.store(arrays.space() == Space::xyz ? move_all<Vec3>(view, dt) : move_all<Vec2>(view, dt));
    });
}
