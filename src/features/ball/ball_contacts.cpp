#include "features/ball/ball_contacts.hpp"

#include <tuple>
#include <utility>

#include "motion/coincident.hpp"
#include "world/solids/geometry.hpp"

namespace veer::detail {
namespace {

/// Moves the ball by `shift`, as far as solids and its Boundary allow. Returns how far that is along `shift`.
float shove_ball(const Simulation& simulation, BallInPlay& ball, Vec3 shift) {
    if (is_zero(shift)) return 0;
    const Vec3 start = ball.now.position;
    const Vec3 free = start + shift;
    const auto slid = [&](Vec3 by) {
        if (!has_obstacles(simulation)) return start + by;
        return slide_for(simulation, ball.slot,
                         {.position = start, .displacement = by, .radius = ball.body.radius})
            .position;
    };
    Vec3 end = slid(shift);
    const Boundary* boundary = boundary_of(simulation.entities, ball.slot);
    if (boundary != nullptr && boundary->mode != BoundaryMode::wrap) {
        const boids::Bounds<Vec3> room = inset(bounds_of(*boundary, simulation.space()), ball.body.radius);
        if (!is_inside(room, end)) end = slid(nearest_inside(room, end) - start);
    }
    ball.now.position = within_world(end);
    return end == free ? length(shift) : dot(end - start, unit(shift));
}

/// Moves two balls `gap` farther apart along `normal`, which points at `second`. `share` of that falls to
/// `first`, unless one is wedged: in a row that is pressed against a wall, each yields to the one before it.
void part_balls(const Simulation& simulation, BallInPlay& first, BallInPlay& second, Vec3 normal, float gap,
                float share) {
    if (first.wedged != second.wedged) {
        const bool first_holds = second.wedged == 0 || (first.wedged != 0 && first.wedged < second.wedged);
        share = first_holds ? 0 : 1;
        (first_holds ? second : first).wedged = (first_holds ? first : second).wedged + 1;
    }
    const auto shove = [&](BallInPlay& ball, Vec3 direction, float way) {
        const float refused = max(way - shove_ball(simulation, ball, direction * way), 0);
        if (refused > way / 2) ball.wedged = 1;
        return refused;
    };
    const float refused = shove(first, -normal, gap * share);
    shove(first, -normal, shove(second, normal, gap * (1 - share) + refused));
}

Vec3 way_off_one_spot(const BallInPlay& from, const BallInPlay& leaving, Space space) {
    const Vec3 way = unproject(coincident_direction<Vec2>(leaving.key, from.key), space);
    return is_zero(way) ? Vec3{1, 0, 0} : way;
}

/// Both ways are swept, so neither passes through the other at any speed. False if there is nothing to do.
bool bounce_pair(const Simulation& simulation, BallInPlay& first, BallInPlay& second, float seconds) {
    const float reach = first.body.radius + second.body.radius;
    const Vec3 offset = second.from - first.from;
    const Vec3 end_offset = second.now.position - first.now.position;
    const std::optional<float> touch = first_touch(offset, end_offset - offset, reach);
    if (!touch) return false;

    Vec3 normal = unit(offset + (end_offset - offset) * *touch);
    if (is_zero(normal)) normal = way_off_one_spot(first, second, simulation.space());
    const float depth = reach - dot(end_offset, normal);
    const float closing_speed = max(dot(first.now.velocity - second.now.velocity, normal), 0);
    const float rounding = 1e-5F * reach + epsilon<float> * largest_component(first.now.position);
    if (depth <= (closing_speed * seconds > rounding ? 0 : rounding)) return false;

    const float restitution = (first.body.restitution + second.body.restitution) / 2;
    const float share = second.body.mass / (first.body.mass + second.body.mass);
    const Vec3 kick = normal * (closing_speed * (1 + restitution));
    first.now.velocity = within_world(first.now.velocity - kick * share);
    second.now.velocity = within_world(second.now.velocity + kick * (1 - share));

    // The way since the touch comes back, so that the paths do not depend on the step.
    const float rebound = restitution * min(depth, closing_speed * seconds);
    part_balls(simulation, first, second, normal, depth + rebound, share);
    first.met_a_ball = second.met_a_ball = first.was_hindered = second.was_hindered = true;
    return true;
}

Vec3 from_above(Vec3 point, Space space) {
    return in_space(point, space == Space::xy ? Space::xy : Space::xz);
}

/// Lists the balls that may roll to within `reach` of `point`, if any but the one at `index` may.
void find_company(Simulation& simulation, std::uint32_t index, Vec3 point, float reach) {
    ScratchOf<Ball>& scratch = simulation.scratch<Ball>();
    const auto enlist = [&](std::uint32_t member) {
        if (!std::exchange(scratch.balls[member].has_company, true)) scratch.company.push_back(member);
    };
    // Two that have been pushed may meet where neither would have rolled.
    if (scratch.balls[index].pushes.count > 0) enlist(index);
    scratch.ground.visit_touching(from_above(point, simulation.space()), reach,
                                  [&](const IndexedBall& other) {
                                      if (other.index == index) return;
                                      enlist(index);
                                      enlist(other.index);
                                  });
}

}  // namespace

void index_balls(Simulation& simulation) {
    ScratchOf<Ball>& scratch = simulation.scratch<Ball>();
    const float dt = simulation.dt();
    scratch.ground.clear();
    for (std::uint32_t index = 0; index < scratch.balls.size(); ++index) {
        const BallBody<Vec3>& body = scratch.balls[index].body;
        scratch.ground.add(
            {from_above(body.position, simulation.space()), body.radius + length(body.velocity) * dt, index});
    }
    scratch.ground.build();
    scratch.near.reserve(scratch.balls.size());
    scratch.company.reserve(scratch.balls.size());
    scratch.row.reserve(scratch.balls.size());
}

std::span<const std::uint32_t> balls_near(Simulation& simulation, Vec3 point, float reach) {
    ScratchOf<Ball>& scratch = simulation.scratch<Ball>();
    scratch.near.clear();
    scratch.ground.visit_touching(from_above(point, simulation.space()), reach,
                                  [&](const IndexedBall& ball) { scratch.near.push_back(ball.index); });
    std::ranges::sort(scratch.near, {}, [&](std::uint32_t index) { return scratch.balls[index].key; });
    return scratch.near;
}

void BallRow::reserve(std::size_t count) {
    items_.reserve(count);
    tree_.reserve(count);
    near_.reserve(count);
}

void BallRow::sort(Space space) {
    Vec2 low{infinity<float>, infinity<float>};
    Vec2 high = -low;
    for (Item& item : items_) {
        const Vec2 place = project<Vec2>(item.center, space);
        low = {min(low.x, place.x), min(low.y, place.y)};
        high = {max(high.x, place.x), max(high.y, place.y)};
        item.reach += 1e-5F * (largest_component(item.center) + item.reach) / 16;
    }
    const int across = space == Space::xy ? 1 : 2;
    const int axis = high.y - low.y > high.x - low.x ? across : 0;
    for (Item& item : items_) {
        item.low = component(item.center, axis) - item.reach;
    }
    std::sort(items_.begin(), items_.end(),
              [](const Item& a, const Item& b) { return std::tie(a.low, a.key) < std::tie(b.low, b.key); });
    tree_.clear();
    for (std::uint32_t place = 0; place < items_.size(); ++place) {
        tree_.add({items_[place].center, items_[place].reach, place});
    }
    tree_.build();
}

std::span<const std::uint32_t> BallRow::later_places_near(std::uint32_t place) {
    near_.clear();
    tree_.visit_touching(items_[place].center, items_[place].reach, [&](const IndexedBall& ball) {
        if (ball.index > place) near_.push_back(ball.index);
    });
    std::ranges::sort(near_);
    return near_;
}

int parts_for_contacts(Simulation& simulation) {
    constexpr int most_parts = 16;
    ScratchOf<Ball>& scratch = simulation.scratch<Ball>();
    const std::vector<BallInPlay>& balls = scratch.balls;
    if (balls.size() < 2) return 0;
    const auto way_of = [&](const BallInPlay& ball) {
        return length(ball.pushes.mean.velocity) * simulation.dt() + length(ball.pushes.mean.shift);
    };
    scratch.company.clear();
    for (std::uint32_t index = 0; index < balls.size(); ++index) {
        const BallInPlay& ball = balls[index];
        find_company(simulation, index, ball.body.position, ball.body.radius + way_of(ball));
    }
    scratch.row.clear();
    for (const std::uint32_t index : scratch.company) {
        const BallInPlay& ball = balls[index];
        scratch.row.add(index, ball.key, ball.body.position, ball.body.radius + way_of(ball));
    }
    scratch.row.sort(simulation.space());

    int parts = 0;
    scratch.row.visit_pairs([&](std::uint32_t first, std::uint32_t second) {
        parts = max(parts, 1);
        for (const BallInPlay* ball : {&balls[first], &balls[second]}) {
            while (parts < most_parts && way_of(*ball) > ball->body.radius * static_cast<float>(parts)) {
                ++parts;
            }
        }
    });
    return parts;
}

void bounce_balls_apart(Simulation& simulation, float seconds) {
    constexpr int most_passes = 16;
    ScratchOf<Ball>& scratch = simulation.scratch<Ball>();
    std::vector<BallInPlay>& balls = scratch.balls;
    const auto reach_of = [](const BallInPlay& ball) {
        return ball.body.radius + distance(ball.from, ball.now.position);
    };
    bool has_bounced = true;
    for (int pass = 0; pass < most_passes && has_bounced; ++pass) {
        // A bounce may send a ball at one that it was not near before.
        for (std::size_t place = 0, count = scratch.company.size(); place < count; ++place) {
            const BallInPlay& ball = balls[scratch.company[place]];
            if (ball.met_a_ball)
                find_company(simulation, scratch.company[place], ball.now.position, reach_of(ball));
        }
        scratch.row.clear();
        for (const std::uint32_t index : scratch.company) {
            scratch.row.add(index, balls[index].key, balls[index].now.position, reach_of(balls[index]));
        }
        scratch.row.sort(simulation.space());
        has_bounced = false;
        scratch.row.visit_pairs([&](std::uint32_t first, std::uint32_t second) {
            has_bounced = bounce_pair(simulation, balls[first], balls[second], seconds) || has_bounced;
        });
    }
}

}  // namespace veer::detail
