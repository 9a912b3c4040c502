// Moving many agents, for hosts in whose language a loop over them is slow.

#include "motion/motion.hpp"

#include <limits>

#include "capi/arrays.hpp"
#include "motion/checks.hpp"
#include "spatial/views.hpp"

namespace veer::capi {
namespace {

constexpr veer_motion default_motion{.space = VEER_SPACE_XYZ};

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

/// integrate(), which is called only for an agent that stands still or has a number that is not finite.
template <Vector V>
bool advance(BasicAgent<V>& agent, V acceleration, float dt) {
    const V velocity = detail::next_velocity(agent.velocity, acceleration, agent.max_speed, dt);
    const V position = agent.position + velocity * dt;
    if (detail::is_finite(agent.velocity + acceleration + position) && position != agent.position)
        [[likely]] {
        agent.position = position;
        agent.velocity = velocity;
        return true;
    }
    const Result<BasicAgent<V>> next = integrate(agent, acceleration, dt);
    if (next) agent = *next;
    return next.has_value();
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
        if (advance(agent, read_vector<V>(motion.accelerations, index), dt)) {
            write_vector(motion.positions, index, agent.position);
            write_vector(motion.velocities, index, agent.velocity);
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

VEER_DEFAULTS(veer_motion, default_motion)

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
