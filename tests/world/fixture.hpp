#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <ostream>
#include <string>
#include <vector>

#include "support/result.hpp"
#include "support/vectors.hpp"
#include "veer/components.hpp"
#include "veer/throwing.hpp"
#include "veer/world.hpp"

namespace veer {

inline std::ostream& operator<<(std::ostream& out, Vec3 vector) {
    return out << "(" << vector.x << ", " << vector.y << ", " << vector.z << ")";
}

namespace test {

inline World make_world(Space space = Space::xz, double tick_rate = 60, std::uint64_t seed = 1) {
    return or_throw(World::make({.space = space, .tick_rate = tick_rate, .seed = seed}));
}

/// A new entity at `position` with `components`. Throws if the world refuses any.
template <class... Components>
Entity add(World& world, std::string_view id, Vec3 position, const Components&... components) {
    const Entity entity = or_throw(world.create(id));
    or_throw(world.set_position(entity, position));
    (or_throw(world.emplace(entity, components)), ...);
    return entity;
}

inline int ticks_in(const World& world, double seconds) {
    return static_cast<int>(std::lround(seconds * world.settings().tick_rate));
}

/// Steps for `seconds`, and calls `after_step()` each time.
template <class AfterStep>
void run(World& world, double seconds, AfterStep after_step) {
    for (int ticks = ticks_in(world, seconds); ticks > 0; --ticks) {
        or_throw(world.step());
        after_step();
    }
}

inline void run(World& world, double seconds) {
    run(world, seconds, [] {});
}

/// The last step's events of one kind.
template <class Kind>
std::vector<Kind> events_of(const World& world) {
    std::vector<Kind> found;
    for (const Event& event : world.events()) {
        if (const Kind* kind = std::get_if<Kind>(&event)) found.push_back(*kind);
    }
    return found;
}

/// One way to lay a planar case out: it must hold in any plane, mirrored, moved, rescaled and at any rate.
struct Layout {
    const char* name = "plain";
    Space space = Space::xz;
    double tick_rate = 60;
    float mirror = 1;  ///< The sign of the first axis.
    float scale = 1;
    Vec2 shift;

    World world() const { return make_world(space, tick_rate); }

    /// A case's length, speed or acceleration in the world's units.
    float sized(float value) const { return value * scale; }

    Vec3 vector(float a, float b) const {
        const Vec2 scaled{a * mirror * scale, b * scale};
        return space == Space::xy ? Vec3{scaled.x, scaled.y, 0} : Vec3{scaled.x, 0, scaled.y};
    }
    Vec3 point(float a, float b) const { return vector(a + shift.x, b + shift.y); }

    /// The inverses of vector() and point().
    Vec2 read_vector(Vec3 vector) const {
        return {vector.x * mirror / scale, (space == Space::xy ? vector.y : vector.z) / scale};
    }
    Vec2 read_point(Vec3 point) const { return read_vector(point - this->point(0, 0)); }

    /// Radius 0.5, in the case's units.
    Agent agent(Vec2 velocity = {}, float max_speed = 5, float max_acceleration = 20) const {
        return {.velocity = vector(velocity.x, velocity.y),
                .max_speed = sized(max_speed),
                .max_acceleration = sized(max_acceleration),
                .radius = sized(0.5F)};
    }

    MeshPrimitive sphere(float radius) const {
        return {.primitive = Primitive::sphere, .diameter = sized(2 * radius)};
    }

    /// As large across the plane as along its second axis.
    MeshPrimitive box(float a, float b) const {
        return {.width = sized(a), .height = sized(b), .depth = sized(b)};
    }
};

inline std::ostream& operator<<(std::ostream& out, const Layout& layout) {
    return out << layout.name;
}

inline constexpr Layout layouts[] = {
    {},
    {.name = "mirrored_30Hz", .tick_rate = 30, .mirror = -1},
    {.name = "moved_xy_240Hz", .space = Space::xy, .tick_rate = 240, .shift = {-130, 70}},
    {.name = "large_3d_120Hz", .space = Space::xyz, .tick_rate = 120, .scale = 40},
    {.name = "small_mirrored_xy", .space = Space::xy, .mirror = -1, .scale = 0.03F},
};

/// For INSTANTIATE_TEST_SUITE_P(Layouts, Suite, testing::ValuesIn(layouts), layout_name).
inline std::string layout_name(const testing::TestParamInfo<Layout>& info) {
    return info.param.name;
}

}  // namespace test
}  // namespace veer
