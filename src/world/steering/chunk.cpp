#include "world/steering/chunk.hpp"

#include <algorithm>

#include "motion/turning.hpp"
#include "world/steering/screening.hpp"
#include "world/steering/steerer.hpp"

namespace veer::detail {
namespace {

/// Of the acceleration, when an agent steers for a place abeam. As much goes to braking.
constexpr float sideways_share = 0.7F;

/// The radians a second at which an agent is sure to turn at its least speed, which is not zero.
float sure_turn_rate(const Agent& limits) {
    return min(limits.max_turn_rate.value_or(infinity<float>),
               sideways_share * limits.max_acceleration / limits.min_speed);
}

/// The radians a second at which the agent may turn toward `velocity`. That is less than it can while the
/// turn would only lead it round the place that it is bound for.
template <Vector V>
std::optional<float> planned_turn_rate(const Steerer& steerer, const Agent& limits, V heading, V velocity) {
    if (limits.min_speed == 0 || !is_finite(steerer.distance_to_go()) || steerer.is_diverted())
        return limits.max_turn_rate;
    // The way that it wants, and not the place itself: a pursuer heads for where its target will be.
    const V offset = unit(project<V>(steerer.intent(), steerer.space())) * steerer.distance_to_go();
    const bool turns_away = dot(velocity - heading * dot(velocity, heading), offset) < 0;
    const float rate = sure_turn_rate(limits);
    if (turns_away || rate == 0) return limits.max_turn_rate;
    const float radius = limits.min_speed / rate + limits.min_speed * steerer.agent().response_time;
    const float share = turn_share(heading, offset, radius);
    return share < 1 ? share * min(rate, largest<float>) : limits.max_turn_rate;
}

template <Vector V>
Vec3 within_handling(const Steerer& steerer, const Agent& limits, Vec3 wanted) {
    const V heading = project<V>(steerer.forward(), steerer.space());
    V velocity = project<V>(wanted, steerer.space());
    if (length(velocity) < limits.min_speed) {
        const V change = velocity - project<V>(steerer.agent().velocity, steerer.space());
        velocity = keep_moving(heading, velocity, change, limits.min_speed);
    }
    if (const std::optional<float> rate = planned_turn_rate(steerer, limits, heading, velocity))
        velocity = limit_turn(heading, velocity, *rate * steerer.dt(), limits.min_speed);
    return unproject(velocity, steerer.space());
}

Vec3 velocity_after(const Steerer& steerer, const Agent& limits, Vec3 acceleration) {
    if (steerer.halts() && limits.min_speed == 0) return {};
    const Vec3 wanted =
        next_velocity(steerer.agent().velocity, acceleration, steerer.top_speed(), steerer.dt());
    if (limits.min_speed == 0 && !limits.max_turn_rate) return wanted;
    return steerer.space() == Space::xyz ? within_handling<Vec3>(steerer, limits, wanted)
                                         : within_handling<Vec2>(steerer, limits, wanted);
}

}  // namespace

Chunk::Chunk(Simulation& simulation)
    : simulation_(simulation), simd_(*resolve_simd(simulation.machine.simd)), dt_(simulation.dt()) {
    for (float* limits :
         {blend_.max_speed, blend_.min_speed, blend_.max_acceleration, blend_.response_time}) {
        std::fill_n(limits, chunk_size, 0.0F);
    }
}

bool Chunk::begin(std::uint32_t first, std::uint32_t count) {
    first_ = first;
    blend_.count = count;
    take_limits(count);
    if (agents_ == 0) return false;
    awake_ = agents_ & ~simulation_.drives.sleepers_from(first);

    VEER_KERNEL(simd_, begin_blend)(blend_, &simulation_.entities.velocities[first]);
    cruising_ = 0;
    halting_ = 0;
    idling_ = 0;
    capped_ = 0;
    ranked_ = 0;
    distances_to_go_.fill(infinity<float>);
    if (restless_ != 0) errand_priorities_.fill(0);
    targets_.fill(no_slot);
    overrulings_.fill(0);
    return true;
}

void Chunk::take_limits(std::uint32_t count) {
    const Pool& pool = simulation_.entities.pool(id_of<Agent>);
    const std::uint32_t row = count == chunk_size && pool.is_one_run(first_, count) ? pool.row(first_) : 0;
    if (row != 0 && row == uniform_row_) return;

    uniform_row_ = row;
    agents_ = 0;
    turn_limited_ = 0;
    restless_ = 0;
    for_each_run<Agent>(pool, first_, count, [&](const Agent* limits, SlotMask places) {
        if (limits == nullptr) return;
        agents_ |= places;
        if (limits->max_turn_rate) turn_limited_ |= places;
        if (limits->min_speed > 0) restless_ |= places;
        for (const std::uint32_t place : SetBits(places)) {
            blend_.max_speed[place] = limits->max_speed;
            blend_.min_speed[place] = limits->min_speed;
            blend_.max_acceleration[place] = limits->max_acceleration;
            blend_.response_time[place] = max(limits->response_time, dt_);
        }
    });
}

void Chunk::push_limited(Strided<const Vec3> accelerations, std::span<const float, chunk_size> weights) {
    VEER_KERNEL(simd_, blend_pushes)(blend_, accelerations, weights.data());
}

SlotMask Chunk::seek(const Seeks& seeks) {
    const SlotMask served = VEER_KERNEL(simd_, blend_seeks)(
        blend_, &simulation_.entities.positions[first_], simulation_.space(), seeks, distances_to_go_.data());
    if (simulation_.spec(behavior_).destination != nullptr) {
        cruising_ = served;
        cruise_order_ = behavior_;
        cruises_ = seeks;
    }
    return served;
}

SlotMask Chunk::desire(const Vec3* desired, std::span<const float, chunk_size> weights, SlotMask places) {
    return VEER_KERNEL(simd_, blend_desires)(blend_, desired, simulation_.space(), weights.data(), places);
}

SlotMask Chunk::push(std::span<const Vec3, chunk_size> accelerations, float weight, SlotMask places) {
    return VEER_KERNEL(simd_, blend_large_pushes)(blend_, accelerations.data(), weight, places);
}

SlotMask Chunk::near_walls(const Aabb& box) const {
    return ~VEER_KERNEL(simd_, places_at_ease)(blend_, &simulation_.entities.positions[first_],
                                               simulation_.space(), box, dt_);
}

SlotMask Chunk::near_obstacles(SlotMask places, float look_ahead, std::optional<float> radius) const {
    if (simulation_.host_cast.cast != nullptr || simulation_.on_cast) return places;
    Radii radii = radius ? Radii{} : radii_of(simulation_, first_, blend_.count, places);
    if (radius) radii.fill(*radius);
    const Balls balls{&simulation_.entities.positions[first_], radii.data(), blend_.count,
                      simulation_.space()};
    BoxColumn boxes;
    VEER_KERNEL(simd_, box_intents)(balls, blend_, look_ahead, boxes);
    return places & places_near_colliders(simulation_.colliders.set, boxes, blend_.count, simd_);
}

SlotMask Chunk::near_point(Vec3 point, float reach) const {
    constexpr float margin = 1.001F;  // For the rounding of a distance.
    return VEER_KERNEL(simd_, places_in_box)(&simulation_.entities.positions[first_], blend_.count,
                                             simulation_.space(), box_around(point, reach * margin));
}

void Chunk::add_ranked(std::uint32_t place, int priority, Vec3 acceleration) {
    std::uint8_t& count = ranked_counts_[place];
    if ((ranked_ & only(place)) == 0) count = 0;
    ranked_ |= only(place);

    Ranked* const end = ranked_levels_[place].data() + count;
    Ranked* level = ranked_levels_[place].data();
    while (level != end && level->priority > priority) {
        ++level;
    }
    if (level == end || level->priority != priority) {
        std::copy_backward(level, end, end + 1);
        *level = {{0, 0, 0}, priority};
        ++count;
    }
    level->sum[0] += acceleration.x;
    level->sum[1] += acceleration.y;
    level->sum[2] += acceleration.z;
}

void Chunk::slow_the_idle() {
    for (const std::uint32_t place : SetBits(idling_)) {
        Steerer steerer(*this, place);
        if (steerer.is_steered()) continue;
        const Agent3 agent = steerer.agent();
        const float speed = length(agent.velocity);
        if (speed <= idle_speeds_[place]) continue;
        if (idle_speeds_[place] == 0 && speed <= agent.max_acceleration * dt_) {
            steerer.halt();
        } else {
            steerer.desire(limit(agent.velocity, idle_speeds_[place]));
        }
    }
}

/// Those with a least speed, but no limit on their turning, that are near enough to their places to have a
/// turn to plan.
SlotMask Chunk::bound_and_restless() const {
    const SlotMask candidates = restless_ & ~turn_limited_;
    if (candidates == 0) return 0;
    const auto is_near = [this](std::uint32_t place) {
        // Beyond 2.5 radii of its turn, `turn_share` is 1.
        const float speed = blend_.min_speed[place];
        const float acceleration = sideways_share * blend_.max_acceleration[place];
        return distances_to_go_[place] * acceleration <
               2.6F * speed * (speed + acceleration * blend_.response_time[place]);
    };
    int near = 0;
    for (std::uint32_t place = 0; place < chunk_size; ++place) {  // Without a branch, it is vectorised.
        near += is_near(place) ? 1 : 0;
    }
    SlotMask places = 0;
    for (const std::uint32_t place : SetBits(near > 0 ? candidates : 0)) {
        if (is_near(place)) places |= only(place);
    }
    return places;
}

[[gnu::flatten]] void Chunk::drive_one(std::uint32_t place) {
    const Steerer steerer(*this, place);
    const Agent& limits = *simulation_.entities.find<Agent>(steerer.slot());
    const Vec3 acceleration = steerer.acceleration();
    simulation_.drive(steerer.slot(), velocity_after(steerer, limits, acceleration), acceleration);
}

void Chunk::drive() {
    const Storage& entities = simulation_.entities;
    Drives& drives = simulation_.drives;
    slow_the_idle();

    // The kernel writes every place, but what moves without an Agent may have its velocity already.
    const SlotMask others = places_between(0, blend_.count) & ~agents_;
    VectorColumn kept;
    for (const std::uint32_t place : SetBits(others)) {
        kept.set(place, drives.velocities[first_ + place]);
    }
    const SlotMask left_over =
        VEER_KERNEL(simd_, end_blend)(blend_, dt_, &drives.accelerations[first_], &drives.velocities[first_]);
    for (const std::uint32_t place : SetBits(others)) {
        drives.velocities[first_ + place] = kept.at(place);
    }

    if (others == 0) {
        std::copy_n(&entities.generations()[first_], blend_.count, &drives.generations[first_]);
    } else {
        for (const std::uint32_t place : SetBits(agents_)) {
            drives.generations[first_ + place] = entities.generations()[first_ + place];
        }
    }

    const SlotMask unusual = left_over | turn_limited_ | halting_ | capped_ | ranked_ | bound_and_restless();
    for (const std::uint32_t place : SetBits(unusual & agents_)) {
        drive_one(place);
    }

    for (const ComponentId id : simulation_.behaviors) {
        if (const auto finish = simulation_.spec(id).after_blending) finish(simulation_, *this);
    }
}

}  // namespace veer::detail
