#pragma once

// From the sums over neighbors to accelerations. For one group this is a chain of square roots and
// divisions, each waiting for the last, so several groups are queued and taken through each stage together.

#include <span>

#include "features/flock/flock_job.hpp"
#include "simd/lanes.hpp"
#include "spatial/prefetch.hpp"

VEER_KERNEL_BEGIN

template <int D>
struct Response {
    /// For each rule: the sum over the neighbors, then the desired velocity, then the acceleration.
    Vectors<D> rules[rule_count];
    /// The lanes in which the rule has something to react to.
    Which reacting[rule_count];
    Vectors<D> velocity;
    Vectors<D> blended;
    Floats max_speed;
    Floats max_acceleration;
    Floats response_rate;
    Floats largest_weight;
    Floats weights[rule_count];
    SlotRange slots;
};

template <int D>
class ResponseQueue {
public:
    HWY_INLINE explicit ResponseQueue(const FlockJob& job) : job_(job) {}

    /// The caller fills in all but `slots` and `blended`, and `reacting` for separation only.
    HWY_INLINE Response<D>& add(SlotRange slots) {
        if (count_ == capacity) flush();
        if (job_.grid->size() > most_cached_agents) prefetch_outputs(slots);
        queue_[count_].slots = slots;
        return queue_[count_++];
    }

    HWY_NOINLINE void flush() {
        const std::span<Response<D>> queued(queue_, count_);
        count_ = 0;
        for (Response<D>& response : queued) {
            scale_sums(response);
        }
        for (Response<D>& response : queued) {
            Vectors<D>& separation = response.rules[separation_rule];
            separation = scale_and_limit(response.velocity + separation, floats(1), response.max_speed);
        }
        for (Response<D>& response : queued) {
            accelerate(response, separation_rule);
            accelerate(response, alignment_rule);
            accelerate(response, cohesion_rule);
        }
        write_outputs(queued);
    }

private:
    static constexpr std::size_t capacity = 8;

    HWY_NOINLINE void prefetch_outputs(SlotRange slots) const {
        const FlockOutput& output = job_.output;
        const std::span indices(job_.grid->indices() + slots.begin, slots.size());
        for (const VectorsOut* out :
             {&output.acceleration, &output.separation, &output.alignment, &output.cohesion}) {
            if (out->count == 0) continue;
            for (const std::uint32_t index : indices) {
                prefetch(&out->axis(0)[index]);
            }
        }
    }

    static HWY_INLINE void scale_sums(Response<D>& response) {
        Vectors<D>& push = response.rules[separation_rule];
        push = scale_and_limit(push, response.max_speed, response.max_speed);
        head_along_sum(response, alignment_rule);
        head_along_sum(response, cohesion_rule);
    }

    static HWY_INLINE void head_along_sum(Response<D>& response, RuleIndex rule) {
        Vectors<D>& sum = response.rules[rule];
        const Floats length = hn::Sqrt(dot(sum, sum));
        response.reacting[rule] = floats(0) < length;
        sum = sum * (response.max_speed / length);
    }

    static HWY_INLINE void accelerate(Response<D>& response, RuleIndex rule) {
        Vectors<D> acceleration = scale_and_limit(response.rules[rule] - response.velocity,
                                                  response.response_rate, response.max_acceleration);
        response.rules[rule] = select(response.reacting[rule], acceleration, zero_vectors<D>());
    }

    static HWY_INLINE void blend(Response<D>& response) {
        Vectors<D> sum = response.rules[separation_rule] * response.weights[separation_rule] +
                         response.rules[alignment_rule] * response.weights[alignment_rule] +
                         response.rules[cohesion_rule] * response.weights[cohesion_rule];
        response.blended = scale_and_limit(sum, response.largest_weight, response.max_acceleration);
    }

    HWY_INLINE void write_outputs(std::span<Response<D>> queued) const {
        const FlockOutput& output = job_.output;
        const VectorsOut* const by_rule[rule_count] = {&output.separation, &output.alignment,
                                                       &output.cohesion};
        for (int rule = 0; rule < rule_count; ++rule) {
            if (by_rule[rule]->count == 0) continue;
            for (const Response<D>& response : queued) {
                write(response.rules[rule], response.slots, *by_rule[rule]);
            }
        }
        if (output.acceleration.count == 0) return;
        for (Response<D>& response : queued) {
            blend(response);
        }
        for (const Response<D>& response : queued) {
            write(response.blended, response.slots, output.acceleration);
        }
    }

    HWY_INLINE void write(const Vectors<D>& values, SlotRange slots, VectorsOut out) const {
        float axes[3][lane_count];
        store(values.x, axes[0]);
        store(values.y, axes[1]);
        if constexpr (D == 3) store(values.z, axes[2]);
        const std::uint32_t* indices = job_.grid->indices() + slots.begin;
        for (std::size_t lane = 0; lane < slots.size(); ++lane) {
            const std::size_t index = indices[lane];
            out.axis(0)[index] = axes[0][lane];
            out.axis(1)[index] = axes[1][lane];
            if constexpr (D == 3) out.axis(2)[index] = axes[2][lane];
        }
    }

    Response<D> queue_[capacity];
    std::size_t count_ = 0;
    const FlockJob& job_;
};

VEER_KERNEL_END
