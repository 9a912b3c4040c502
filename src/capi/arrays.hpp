#pragma once

// What the batch calls share: checked views of the host's arrays, their options and their report.

#include "capi/machine.hpp"
#include "veer/c/batch.h"
#include "veer/flock.hpp"

/// The array `name` of a C struct, with its length.
#define VEER_HOST_ARRAY(owner, name) veer::capi::Path{#name}, (owner).name, (owner).name##_count

namespace veer::capi {

template <class Io>
void link(Io& io, veer_batch_report& c, BatchReport& cpp) {
    VEER_FIELD(rejected);
    VEER_FIELD(first_rejected);
}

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

/// Makes views that have one item for each of `count` agents. After an error they are empty.
class HostArrays {
public:
    HostArrays(Call& call, veer_space space, std::size_t count);

    Space space() const { return space_; }

    VectorsIn vectors(const Path& path, const float* floats, std::size_t length, std::size_t stride) const;
    VectorsOut vectors(const Path& path, float* floats, std::size_t length, std::size_t stride) const;

    /// Empty for an array that was left out.
    template <class Float>
    StridedVectors<Float> optional_vectors(const Path& path, Float* floats, std::size_t length,
                                           std::size_t stride) const {
        if (floats == nullptr && length == 0) return {};
        return vectors(path, floats, length, stride);
    }

    template <class T>
    Strided<T> optional_items(const Path& path, T* items, std::size_t length) const {
        if (items == nullptr && length == 0) return {};
        if (!call_.check_pointer(path, items, length) || !call_.check_length(path, length, count_)) return {};
        return {items, count_};
    }

private:
    Call& call_;
    Space space_ = Space::xyz;
    std::size_t count_;
};

/// A struct that must be given, laid over `defaults`.
template <Sized C>
C load_whole(Call& call, const char* name, const C* given, C defaults = {}) {
    Load{call}.complete({name}, given, defaults);
    return defaults;
}

/// The executor is held for as long as the call lasts.
BatchOptions load_batch_options(Call& call, const veer_batch_options* options);

}  // namespace veer::capi
