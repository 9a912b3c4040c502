#pragma once

#include <gtest/gtest.h>

#include <cstdint>

#include "math/vector.hpp"

namespace veer::test {

/// Seeded inputs for property tests, the same with every standard library.
class Sampler {
public:
    explicit Sampler(std::uint64_t seed) : state_(seed) {}

    float between(float low, float high) {
        state_ = state_ * 6364136223846793005U + 1442695040888963407U;
        return low + (high - low) * (static_cast<float>(state_ >> 40) * 0x1p-24F);
    }

    Vec3 point(float reach) {
        return {between(-reach, reach), between(-reach, reach), between(-reach, reach)};
    }

private:
    std::uint64_t state_;
};

}  // namespace veer::test
