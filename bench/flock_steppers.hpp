#pragma once

// A flock through the batch call, in a world and as a scene.

#include <sstream>

#include "flock_workload.hpp"
#include "stepper.hpp"

namespace veer::bench {

template <class V>
struct FlockLayout {
    std::vector<Boid<V>> boids;
    /// Of the wrapping cube or square. None: open space.
    std::optional<float> side;
    std::vector<Species> species = {flock_species};
    /// Each boid's place in `species`. May be empty.
    std::vector<std::uint32_t> kinds;
};

template <class V>
FlockLayout<V> uniform_flock(std::size_t count) {
    return {scatter<V>(count, side_for<V>(count)), side_for<V>(count)};
}

/// A host that keeps its boids in an array.
template <class V>
class BatchFlock final : public Stepper {
public:
    explicit BatchFlock(FlockLayout<V> start) : start_(std::move(start)), boids_(start_.boids) {}

    std::size_t agents() const override { return boids_.size(); }
    void rewind() override { boids_ = start_.boids; }
    std::uint64_t digest() const override { return digest_of(std::as_bytes(std::span(boids_))); }

    void step(const BatchOptions& options) override {
        require(steer_batch(flock_, boids_, options, start_.species, start_.kinds), "the batch call failed");
        for_ranges(options.executor, agents(), [this](std::size_t first, std::size_t end) {
            move(std::span(boids_).subspan(first, end - first), start_.side);
        });
    }

private:
    FlockLayout<V> start_;
    std::vector<Boid<V>> boids_;
    Flock flock_;
};

template <class V>
SharedStepper step_flock(const FlockLayout<V>& start) {
    return std::make_shared<BatchFlock<V>>(start);
}

/// The uniform flock.
template <class V>
std::string flock_scene(std::size_t count) {
    const float side = side_for<V>(count);
    std::ostringstream box;
    box << R"("type": "box", "min": [0, 0, 0], "max": [)" << side << ", " << side << ", " << side << "]";
    const auto rule = [](const FlockRule& each) {
        return R"({"radius": )" + std::to_string(each.radius) + R"(, "weight": )" +
               std::to_string(each.weight) + "}";
    };
    std::ostringstream scene;
    scene << R"({"version": 1, "settings": {"tickRate": 60, "space": ")"
          << (V::dimensions == 3 ? "xyz" : "xy") << R"("}, "prefabs": {"boid": {"components": {)"
          << R"("Agent": {"maxSpeed": )" << flock_species.max_speed << R"(, "maxAcceleration": )"
          << flock_species.max_acceleration << "}"
          << R"(, "Separation": )" << rule(flock_species.separation) << R"(, "Alignment": )"
          << rule(flock_species.alignment) << R"(, "Cohesion": )" << rule(flock_species.cohesion)
          << R"(, "Boundary": {"mode": "wrap", )" << box.str() << "}}}}"
          << R"(, "entities": {"Boid": {"prefab": "boid", "scatter": {"count": )" << count << R"(, "speed": )"
          << start_speed << R"(, "region": {)" << box.str() << "}}}}}";
    return scene.str();
}

}  // namespace veer::bench
