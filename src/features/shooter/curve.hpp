#pragma once

// The flight of a missile that speeds up and turns evenly, in closed form. With the plane as the complex
// numbers, its velocity after t seconds is v (1 + k t) e^(i w t), where k is its acceleration over its speed.

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "math/vector.hpp"
#include "spatial/shape.hpp"

namespace veer::detail {

struct Curve {
    float acceleration = 0;
    float angular_velocity = 0;

    friend bool operator==(const Curve&, const Curve&) = default;
};

/// What all missiles with one angular velocity w have in common after t seconds.
struct Arc {
    Vec2 turn;  ///< e^(i w t)
    Vec2 even;  ///< Its integral over time.
    Vec2 ramp;  ///< The integral of t e^(i w t).
    float seconds = 0;
};

Arc arc_after(double angular_velocity, double seconds) noexcept;

/// A Vec2 at the start of a step and one at its end. Compilers treat the four numbers as one.
using Vec2Pair = std::array<float, 4>;

/// The arcs at the start and at the end of a step.
struct ArcPair {
    Vec2Pair turn{};
    Vec2Pair even{};
    Vec2Pair ramp{};
    Vec2Pair seconds{};  ///< Each twice.

    /// 0 is the start, and 1 the end.
    Arc operator[](std::size_t which) const noexcept {
        const std::size_t at = 2 * which;
        return {{turn[at], turn[at + 1]}, {even[at], even[at + 1]}, {ramp[at], ramp[at + 1]}, seconds[at]};
    }
};

/// A slower missile has no way to speed up along.
inline constexpr float least_curve_speed = 1e-12F;

struct CurvePoint {
    Vec3 position;
    Vec3 velocity;
    Vec3 heading;  ///< Unit, unless the leg began at rest.
};

/// A step along a curve in a plane.
struct CurveStep {
    Vec2Pair positions{};
    Vec2Pair velocities{};
    Vec2Pair headings{};
    Vec2Pair paces{};
};

/// One leg of a curved flight. It turns in the plane xy, or else about the axis y.
template <Space InSpace>
class CurvedLeg {
public:
    CurvedLeg(Vec3 origin, Vec3 velocity, Curve curve) noexcept
        : origin_(origin),
          ahead_{velocity.x, InSpace == Space::xy ? velocity.y : velocity.z},
          climb_(InSpace == Space::xyz ? velocity.y : 0),
          per_speed_(1 / max(speed(), least_curve_speed / 2)),
          gain_(curve.acceleration * per_speed_),
          angular_velocity_(curve.angular_velocity) {}

    /// Its speed at the end of `arc`, over that at its start. At 0 or less it has come to rest.
    float pace_at(const Arc& arc) const noexcept { return 1 + gain_ * arc.seconds; }

    /// Where it is at the end of `arc`, which is that of its angular velocity.
    CurvePoint at(const Arc& arc) const noexcept {
        return pace_at(arc) > 0 ? at(arc, pace_at(arc)) : at(arc_after(angular_velocity_, -1 / gain_), 0);
    }

    CurvePoint at(const Arc& arc, float pace) const noexcept {
        const Vec2 offset = times(arc.even + arc.ramp * gain_);
        const Vec2 turned = times(arc.turn);
        CurvePoint point{origin_, lifted(turned * pace), lifted(turned * per_speed_)};
        point.position.x += offset.x;
        (InSpace == Space::xy ? point.position.y : point.position.z) += offset.y;
        if (InSpace == Space::xyz && climb_ != 0) {
            point.position.y += climb_ * (arc.seconds * (1 + pace) / 2);
            point.velocity.y = climb_ * pace;
            point.heading.y = climb_ * per_speed_;
        }
        return point;
    }

    /// at() for both ends of a step in a plane, to the same bits while the paces are above 0.
    CurveStep over(const ArcPair& arcs) const noexcept {
        const float second = InSpace == Space::xy ? origin_.y : origin_.z;
        const Vec2Pair origins{origin_.x, second, origin_.x, second};
        const Vec2Pair across{-ahead_.y, ahead_.y, -ahead_.y, ahead_.y};
        const auto times = [&](const Vec2Pair& factors) {
            const Vec2Pair swapped{factors[1], factors[0], factors[3], factors[2]};
            Vec2Pair products;
            for (std::size_t at = 0; at < 4; ++at) {
                products[at] = ahead_.x * factors[at] + across[at] * swapped[at];
            }
            return products;
        };
        Vec2Pair ways;
        for (std::size_t at = 0; at < 4; ++at) {
            ways[at] = arcs.even[at] + arcs.ramp[at] * gain_;
        }
        const Vec2Pair offsets = times(ways);
        const Vec2Pair turned = times(arcs.turn);
        CurveStep step;
        for (std::size_t at = 0; at < 4; ++at) {
            step.paces[at] = 1 + gain_ * arcs.seconds[at];
            step.positions[at] = origins[at] + offsets[at];
            step.velocities[at] = turned[at] * step.paces[at];
            step.headings[at] = turned[at] * per_speed_;
        }
        return step;
    }

private:
    static Vec3 lifted(Vec2 flat) noexcept {
        return InSpace == Space::xy ? Vec3{flat.x, flat.y, 0} : Vec3{flat.x, 0, flat.y};
    }

    float speed() const noexcept {
        return sqrt(InSpace == Space::xyz ? dot(ahead_, ahead_) + climb_ * climb_ : dot(ahead_, ahead_));
    }

    Vec2 times(Vec2 factor) const noexcept {
        return {ahead_.x * factor.x - ahead_.y * factor.y, ahead_.y * factor.x + ahead_.x * factor.y};
    }

    Vec3 origin_;
    Vec2 ahead_;
    float climb_;
    float per_speed_;
    float gain_;
    float angular_velocity_;
};

/// CurvedLeg::at() for any space. A leg in xz has the same bits as in xyz.
CurvePoint point_on_curve(Vec3 origin, Vec3 velocity, Curve curve, Space space, const Arc& arc) noexcept;

/// Remembers arc_after() by tick, for the few angular velocities that most missiles share.
class ArcTables {
public:
    /// Call it before each step's look-ups.
    void begin_step(double dt) noexcept;

    /// The arc after `ticks`, and that after one more.
    ArcPair pair_at(float angular_velocity, std::int64_t ticks) {
        const ArcPair* known = known_pair_at(angular_velocity, ticks);
        return known != nullptr ? *known : work_out(angular_velocity, ticks);
    }

    /// The same for tasks. Null unless it is remembered.
    const ArcPair* known_pair_at(float angular_velocity, std::int64_t ticks) const noexcept {
        const Table& table = tables_[place_of(angular_velocity)];
        return ticks < table.count ? table.pairs.data() + ticks : nullptr;
    }

private:
    struct Table {
        float angular_velocity = 0;
        std::int32_t count = 0;  // Of its pairs; 0 while it is free.
        std::vector<ArcPair> pairs;
    };

    /// Of its table, or else of a free one.
    std::size_t place_of(float angular_velocity) const noexcept {
        std::size_t place = std::bit_cast<std::uint32_t>(angular_velocity) * 0x9E3779B1U >> 24U;
        while (tables_[place].angular_velocity != angular_velocity && tables_[place].count != 0) {
            place = (place + 1) % tables_.size();
        }
        return place;
    }

    ArcPair work_out(float angular_velocity, std::int64_t ticks);

    double dt_ = 0;
    std::size_t used_ = 0;
    std::array<Table, 256> tables_;
};

}  // namespace veer::detail
