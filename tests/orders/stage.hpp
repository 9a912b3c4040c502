#pragma once

// A world in which one situation is laid out turned, mirrored, moved and rescaled, and what is checked of
// every run.

#include <algorithm>
#include <deque>
#include <numbers>

#include "veer/vector_math.hpp"
#include "world/fixture.hpp"

namespace veer::test {

struct Frame {
    const char* name;
    Space space = Space::xz;
    double tick_rate = 20;
    float angle = 0;
    float mirror = 1;
    float scale = 1;
    Vec2 offset;

    friend std::ostream& operator<<(std::ostream& out, const Frame& frame) { return out << frame.name; }
};

inline constexpr Frame frames[] = {
    {.name = "plain"},
    {.name = "turned", .tick_rate = 60, .angle = 0.7F, .offset = {300, -120}},
    {.name = "mirrored", .space = Space::xy, .tick_rate = 30, .angle = 2.4F, .mirror = -1, .scale = 24},
    {.name = "small", .tick_rate = 120, .angle = -1.9F, .scale = 0.4F, .offset = {-7, 3}},
};

/// Takes and gives all lengths as the situation is written, before the frame.
class Stage {
public:
    struct Unit {
        Entity entity;
        float radius = 0;
        int arrivals = 0;
        int refusals = 0;
        double first_event = 0;  ///< Seconds.
        double last_moved = 0;
        Vec2 anchor;
        Vec3 forward;
    };

    explicit Stage(const Frame& its_frame)
        : frame(its_frame), world(make_world(frame.space, frame.tick_rate)) {}

    Vec3 direction(Vec2 vector) const {
        const float y = vector.y * frame.mirror;
        return raised({(vector.x * std::cos(frame.angle) - y * std::sin(frame.angle)) * frame.scale,
                       (vector.x * std::sin(frame.angle) + y * std::cos(frame.angle)) * frame.scale});
    }

    Vec3 at(Vec2 point) const { return direction(point) + raised(frame.offset); }

    Vec2 place_of(Entity entity) const {
        const Vec3 place =
            (world.position(entity).value_or(Vec3{}) - raised(frame.offset)) * (1 / frame.scale);
        const float y = frame.space == Space::xy ? place.y : place.z;
        return {place.x * std::cos(frame.angle) + y * std::sin(frame.angle),
                (y * std::cos(frame.angle) - place.x * std::sin(frame.angle)) * frame.mirror};
    }

    float away(const Unit& unit, Vec2 point) const { return gap(place_of(unit.entity), point); }
    static float gap(Vec2 a, Vec2 b) { return std::hypot(a.x - b.x, a.y - b.y); }

    Agent agent(float speed, float radius = 0.5F) const {
        return {.max_speed = speed * frame.scale,
                .max_acceleration = 20 * frame.scale,
                .radius = radius * frame.scale};
    }

    CrowdAvoidance crowd() const { return {.neighbor_distance = 5 * frame.scale}; }

    Arrive arrive(Target target) const {
        return {.target = target, .slow_radius = 2 * frame.scale, .stop_radius = 0.01F * frame.scale};
    }

    template <class... Components>
    Unit& unit(Vec2 place, const Agent& limits, const Components&... components) {
        const Entity entity = add(world, "", at(place), limits, components...);
        return units.emplace_back(Unit{.entity = entity,
                                       .radius = limits.radius.value_or(0) / frame.scale,
                                       .anchor = place,
                                       .forward = world.forwards()[entity.index]});
    }

    /// `columns` by `rows` of them, from `corner` on.
    template <class... Components>
    void block(Vec2 corner, int columns, int rows, float spacing, const Components&... components) {
        for (int index = 0; index < columns * rows; ++index) {
            const int row = index / columns;
            unit(corner + Vec2{static_cast<float>(index % columns), static_cast<float>(row)} * spacing,
                 components...);
        }
    }

    Entity wall(std::initializer_list<Vec2> corners, bool solid = false) {
        std::vector<Vec3> points;
        for (const Vec2 corner : corners) {
            points.push_back(at(corner));
        }
        return add(world, "", {}, Wall{.points = points, .solid = solid});
    }

    Entity building(Vec2 low, Vec2 high) { return wall({low, {high.x, low.y}, high, {low.x, high.y}}, true); }

    Entity pillar(Vec2 place, float radius) {
        return add(world, "", at(place),
                   MeshPrimitive{.primitive = Primitive::sphere, .diameter = 2 * radius * frame.scale},
                   Collider{});
    }

    /// Tiles lie along the world's axes, so the frame must not be turned. Their origin is at 0.
    template <class Tiles>
    Tiles tiles(const std::string& map) const {
        return {.origin = at({}), .cell_size = frame.scale, .map = map};
    }

    template <class AfterStep>
    void play(double seconds, AfterStep after_step) {
        run(world, seconds, [&] {
            observe();
            after_step();
        });
    }

    void play(double seconds) {
        play(seconds, [] {});
    }

    double now() const { return static_cast<double>(world.tick()) / frame.tick_rate; }
    bool is_at_rest(const Unit& unit) const { return now() - unit.last_moved >= 5; }

    /// All rest, have said how their orders ended, and have kept apart and within their limits.
    void expect_ended() const {
        std::string restless;
        std::string silent;
        for (const Unit& each : units) {
            if (!is_at_rest(each)) restless += world.id(each.entity);
            if (each.arrivals + each.refusals == 0) silent += world.id(each.entity);
        }
        EXPECT_EQ(restless, "");
        EXPECT_EQ(silent, "");
        expect_orderly();
    }

    void expect_orderly() const {
        EXPECT_LE(overlap, 0.05F);
        EXPECT_LE(turn_share, 1.02F);
        EXPECT_EQ(warning, "");
    }

    int arrived() const {
        return static_cast<int>(
            std::ranges::count_if(units, [](const Unit& each) { return each.arrivals > 0; }));
    }

    float farthest_from(Vec2 point) const {
        float farthest = 0;
        for (const Unit& each : units) {
            farthest = std::max(farthest, away(each, point));
        }
        return farthest;
    }

    Frame frame;
    World world;
    std::deque<Unit> units;
    float overlap = 0;     ///< The most of two crowd members, as a share of their radii.
    float turn_share = 0;  ///< The most of any maxTurnRate.
    std::string warning;

private:
    Vec3 raised(Vec2 point) const {
        return frame.space == Space::xy ? Vec3{point.x, point.y, 0} : Vec3{point.x, 0, point.y};
    }

    void note_events() {
        for (const Event& event : world.events()) {
            const auto* arrival = event_if<AgentArrived>(event);
            const auto* refusal = event_if<AgentUnreachable>(event);
            if (arrival == nullptr && refusal == nullptr) continue;
            const auto found = std::ranges::find(
                units, arrival != nullptr ? arrival->entity.handle : refusal->entity.handle, &Unit::entity);
            if (found == units.end()) continue;
            if (found->arrivals + found->refusals == 0) found->first_event = now();
            ++(arrival != nullptr ? found->arrivals : found->refusals);
        }
        if (!world.warnings().empty()) warning = world.warnings().front().message();
    }

    void observe() {
        note_events();
        const bool measures = world.tick() % static_cast<std::uint64_t>(frame.tick_rate / 10) == 0;
        members_.clear();
        for (Unit& each : units) {
            const Vec3 before = std::exchange(each.forward, world.forwards()[each.entity.index]);
            if (!measures) continue;
            const Vec2 place = place_of(each.entity);
            if (gap(place, each.anchor) > 0.05F) {
                each.anchor = place;
                each.last_moved = now();
            }
            if (world.has<CrowdAvoidance>(each.entity)) members_.push_back({place.x, place.y, each.radius});
            if (const auto rate = world.get<Agent>(each.entity).value_or(Agent{}).max_turn_rate) {
                const float turn =
                    2 * std::asin(std::min(or_throw(distance(before, each.forward)) / 2, 1.0F));
                turn_share = std::max(turn_share, turn * static_cast<float>(frame.tick_rate) / *rate);
            }
        }
        std::ranges::sort(members_, {}, &Vec3::x);
        for (auto first = members_.begin(); first != members_.end(); ++first) {
            for (auto other = first + 1; other != members_.end() && other->x - first->x < first->z + 2;
                 ++other) {
                overlap = std::max(
                    overlap, 1 - gap({first->x, first->y}, {other->x, other->y}) / (first->z + other->z));
            }
        }
    }

    std::vector<Vec3> members_;  // Each one's place, and its radius, which is at most 2.
};

class InEachFrame : public testing::TestWithParam<Frame> {
protected:
    /// For a situation with tiles.
    static Frame unturned() {
        Frame frame = GetParam();
        frame.angle = 0;
        frame.mirror = 1;
        return frame;
    }

    Stage stage{GetParam()};
};

/// A map of `.` in which `is_solid(column, row)` puts `#`.
template <class IsSolid>
std::string draw_map(int columns, int rows, const IsSolid& is_solid) {
    std::string map;
    for (int row = rows - 1; row >= 0; --row) {
        for (int column = 0; column < columns; ++column) {
            map += is_solid(column, row) ? '#' : '.';
        }
        map += '\n';
    }
    return map;
}

}  // namespace veer::test

// NOLINTBEGIN(bugprone-macro-parentheses): it names a type
#define VEER_IN_EACH_FRAME(Suite) \
    using Suite = InEachFrame;    \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::ValuesIn(frames), testing::PrintToStringParamName())
// NOLINTEND(bugprone-macro-parentheses)
