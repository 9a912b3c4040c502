#pragma once

// The balls of a step, which of them are near what, and how they bounce off each other.

#include <algorithm>
#include <optional>
#include <span>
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
    bool has_company = false;  ///< It is listed as one that may meet another.
    int wedged = 0;  ///< In this part: 1 if a solid has stopped a shove, 2 if such a ball has, and so on.
};

/// Balls in order along the axis over which they are spread the widest, so that a shove passes down a row of
/// them in one go.
class BallRow {
public:
    void reserve(std::size_t count);
    void clear() { items_.clear(); }
    void add(std::uint32_t index, std::uint64_t key, Vec3 center, float reach) {
        items_.push_back({center, reach, 0, key, index});
    }
    void sort(Space space);

    /// Calls `visit(index, index)` for each two within reach of each other, in an order that does not depend
    /// on their slots.
    template <class Visit>
    void visit_pairs(const Visit& visit) {
        for (std::uint32_t place = 0; place < items_.size(); ++place) {
            const Item& first = items_[place];
            for (const std::uint32_t later : later_places_near(place)) {
                const Item& second = items_[later];
                const float reach = first.reach + second.reach;
                if (squared_length(second.center - first.center) <= reach * reach)
                    visit(first.index, second.index);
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

    /// In order, and valid until the next call.
    std::span<const std::uint32_t> later_places_near(std::uint32_t place);

    std::vector<Item> items_;
    BallTree tree_;
    std::vector<std::uint32_t> near_;
};

template <>
struct ScratchOf<Ball> {
    /// A ball, by its index, and a mover that has pushed it, by its slot.
    struct Touch {
        std::uint32_t ball;
        std::uint32_t pusher;
    };

    std::vector<BallInPlay> balls;  ///< By slot.
    BallTree ground;                ///< Where each may roll if nothing touches it, seen from above.
    std::vector<std::uint32_t> near;
    std::vector<std::uint32_t> company;  ///< Those that may meet another. Most roll alone, and cost no more.
    BallRow row;
    std::vector<Touch> touches;
};

/// Builds the scratch's `ground`, before any ball is pushed.
void index_balls(Simulation& simulation);

/// The balls that may roll to within `reach` of `point`, seen from above: a goal seeker ignores heights. They
/// are in the order of their keys, and valid until the next call.
std::span<const std::uint32_t> balls_near(Simulation& simulation, Vec3 point, float reach);

/// The number of parts in which no ball that may meet another goes farther than its radius, up to a limit.
/// 0 if none may meet.
int parts_for_contacts(Simulation& simulation);

/// Bounces apart the balls that have met between `from` and `now`, a part of `seconds`. It moves none into a
/// solid or out of its Boundary.
void bounce_balls_apart(Simulation& simulation, float seconds);

}  // namespace veer::detail
