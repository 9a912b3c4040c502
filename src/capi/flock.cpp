#include "capi/arrays.hpp"

namespace veer::capi {

template <>
inline constexpr std::string_view object_kind<Flock> = "a flock";

namespace {

constexpr veer_flock_input default_flock_input{.space = VEER_SPACE_XYZ};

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

}  // namespace
}  // namespace veer::capi

using namespace veer;
using namespace veer::capi;

VEER_DEFAULTS(veer_flock_rule, FlockRule{})
VEER_DEFAULTS(veer_species, Species{})
VEER_DEFAULTS(veer_flock_input, default_flock_input)
VEER_DEFAULTS(veer_flock_output, veer_flock_output{})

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
