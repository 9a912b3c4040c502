#pragma once

// The balls of a step, which of them are near what, and how they bounce off each other.

#include <algorithm>
#include <optional>
#include <vector>

#include "features/ball/ball.hpp"
#include "features/ball/ball_components.hpp"
#include "motion/boundary.hpp"

namespace veer::detail {

/// The mean of the pushes on a ball in this step, and who pushed hardest.
struct Pushes {
    BallPush<Vec3> mean;
    std::uint32_t toucher = no_slot;
    float hardest = -1;  ///< The toucher's change of the ball's velocity.
    int count = 0;
};

/// A ball on its way through a step. A step has several parts if balls meet that go farther than their radii.
struct BallInPlay {
    std::uint32_t slot = 0;
    std::uint64_t key = 0;
    BallBody<Vec3> body;  ///< As the step found it.
    Pushes pushes;

    Vec3 from;                  ///< Where the present part began.
    Motion<Vec3> now;           ///< Its Boundary has not wrapped it yet.
    std::optional<Vec3> edge;   ///< Where it first bounced off its Boundary.
    bool was_hindered = false;  ///< By a solid, its Boundary or a ball.
    bool met_a_ball = false;
    int wedged = 0;  ///< In this part: 1 if a solid has stopped a shove, 2 if such a ball has, and so on.
};

/// Balls in order along the axis over which they are spread the widest, to find those near a place.
class BallRow {
public:
    void clear() { items_.clear(); }
    void add(std::uint32_t index, std::uint64_t key, Vec3 center, float reach) {
        items_.push_back({center, reach, 0, key, index});
    }
    void sort(Space space);

    /// Calls `visit(index)` for each that is within `reach` of `point` along the axis, and maybe others.
    template <class Visit>
    void visit_near(Vec3 point, float reach, const Visit& visit) const {
        const float middle = component(point, axis_);
        const float margin = reach + rounding_of(middle, reach + widest_);
        auto item = std::ranges::lower_bound(items_, middle - margin - 2 * widest_, {}, &Item::low);
        for (; item != items_.end() && item->low <= middle + margin; ++item) {
            visit(item->index);
        }
    }

    /// Calls `visit(index, index)` for each two within reach of each other, in an order that does not depend
    /// on their slots.
    template <class Visit>
    void visit_pairs(const Visit& visit) const {
        for (auto first = items_.begin(); first != items_.end(); ++first) {
            const float high = component(first->center, axis_) + first->reach;
            for (auto second = first + 1; second != items_.end() && second->low <= high; ++second) {
                const float reach = first->reach + second->reach;
                if (squared_length(second->center - first->center) <= reach * reach)
                    visit(first->index, second->index);
            }
        }
    }

private:
    struct Item {
        Vec3 center;
        float reach;
        float low;  // Along the axis.
        std::uint64_t key;
        std::uint32_t index;
    };

    static float rounding_of(float coordinate, float size) { return 1e-5F * (abs(coordinate) + size); }

    std::vector<Item> items_;
    int axis_ = 0;
    float widest_ = 0;  // The greatest reach.
};

template <>
struct ScratchOf<Ball> {
    /// A ball, by its index, and a mover that has pushed it, by its slot.
    struct Touch {
        std::uint32_t ball;
        std::uint32_t pusher;
    };

    std::vector<BallInPlay> balls;  ///< By slot.
    BallRow row;
    std::vector<Touch> touches;
};

/// The number of parts in which no ball that may meet another goes farther than its radius, up to a limit.
/// 0 if none may meet.
int parts_for_contacts(Simulation& simulation);

/// Bounces apart the balls that have met between `from` and `now`, a part of `seconds`. It moves none into a
/// solid or out of its Boundary.
void bounce_balls_apart(Simulation& simulation, float seconds);

}  // namespace veer::detail
