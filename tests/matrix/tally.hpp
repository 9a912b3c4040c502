#pragma once

#include <bit>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "veer/crowd_avoidance.hpp"
#include "veer/goal_seek.hpp"
#include "veer/monster.hpp"
#include "veer/random.hpp"
#include "veer/steering.hpp"

namespace veer::matrix {

/// A hash of results, field by field. An error counts by its code and its text.
class Tally {
public:
    void print(const std::string& name) const {
        std::printf("%s %016llx\n", name.c_str(), static_cast<unsigned long long>(hash_));
    }

    /// How many of the results so far were errors.
    int errors() const { return errors_; }

    template <class... Values>
    void add(const Values&... values) {
        (fold(values), ...);
    }

private:
    template <class T>
        requires std::is_integral_v<T> || std::is_enum_v<T>
    void fold(T value) {
        hash_ = Random(hash_ ^ static_cast<std::uint64_t>(value)).next_bits();
    }

    void fold(float value) { fold(std::bit_cast<std::uint32_t>(value)); }
    void fold(double value) { fold(std::bit_cast<std::uint64_t>(value)); }

    void fold(std::string_view text) {
        for (const char letter : text) {
            fold(static_cast<unsigned char>(letter));
        }
    }

    template <Vector V>
    void fold(const V& vector) {
        add(vector.x, vector.y);
        if constexpr (V::dimensions == 3) fold(vector.z);
    }

    template <class T>
    void fold(const std::optional<T>& value) {
        fold(value.has_value());
        if (value) fold(*value);
    }

    template <class T>
    void fold(const Result<T>& result) {
        if (result) return fold(*result);
        ++errors_;
        add(result.error().code(), result.error().place(), result.error().cause());
    }

    template <class V>
    void fold(const BasicAgent<V>& agent) {
        add(agent.position, agent.velocity);
    }

    template <class V>
    void fold(const BasicSteering<V>& steering) {
        add(steering.desired_velocity, steering.acceleration);
    }

    template <class V>
    void fold(const WanderSteering<V>& steering) {
        add(steering.desired_velocity, steering.acceleration, steering.state.direction);
    }

    template <class V>
    void fold(const GoalSteering<V>& steering) {
        add(steering.mode, steering.force, steering.target);
    }

    template <class V>
    void fold(const MissileLaunch<V>& launch) {
        add(launch.position, launch.direction, launch.velocity);
    }

    template <class V>
    void fold(const BasicCrowdMemory<V>& memory) {
        add(memory.held, memory.slide, memory.anchor, memory.turn, memory.detour, memory.waited,
            memory.flags);
    }

    template <class V>
    void fold(const CrowdSteering<V>& steering) {
        add(steering.velocity, steering.memory);
    }

    void fold(const CooldownStep& step) { add(step.shots, step.cooldown); }

    std::uint64_t hash_ = 0;
    int errors_ = 0;
};

}  // namespace veer::matrix
