#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "veer/thread_pool.hpp"
#include "world/fixture.hpp"

namespace veer::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<Found> found_by(World& world, const Query& query) {
    std::vector<Found> found(world.size());
    found.resize(or_throw(world.query(query, found)));
    return found;
}

/// It asks twice, since only the second time uses a tree.
std::vector<std::string> ids_found(World& world, const Query& query) {
    const std::vector<Found> first = found_by(world, query);
    EXPECT_TRUE(found_by(world, query) == first);
    std::vector<std::string> ids;
    ids.reserve(first.size());
    for (const Found& found : first) {
        ids.push_back(world.id(found.entity));
    }
    return ids;
}

class Queries : public testing::TestWithParam<Layout> {
protected:
    Queries() {
        put("Far", 9, 0, 1);
        put("Near", 3, 0, 0.5F);
        put("Left", 0, 4, 0.5F);
        put("Behind", -2, 0, 0.5F);
        put("Giant", 20, 20, 14);
    }

    void put(const char* id, float a, float b, float radius) {
        add(world, id, at.point(a, b), Hitbox{.radius = at.sized(radius)});
    }

    Layout at = GetParam();
    World world = at.world();
    Vec3 origin = at.point(0, 0);
};

INSTANTIATE_TEST_SUITE_P(Layouts, Queries, testing::ValuesIn(layouts), layout_name);

TEST_P(Queries, ARadiusFindsTheBodiesThatItTouchesBySlot) {
    EXPECT_THAT(ids_found(world, {.center = origin, .radius = at.sized(2.6F)}),
                ElementsAre("Near", "Behind"));
    EXPECT_THAT(ids_found(world, {.center = origin, .radius = at.sized(2.6F), .as_points = true}),
                ElementsAre("Behind"));
    // The giant's edge is 28.28 - 14 away.
    EXPECT_EQ(ids_found(world, {.center = origin, .radius = at.sized(14.2F)}).size(), 4U);
    EXPECT_EQ(ids_found(world, {.center = origin, .radius = at.sized(14.4F)}).size(), 5U);
}

TEST_P(Queries, ABoxHasRoundCornersForABall) {
    const auto up_to = [&](float a, float b) {
        const Vec3 one = at.point(1, -5);
        const Vec3 two = at.point(a, b);
        return Query{.min = Vec3{std::min(one.x, two.x), std::min(one.y, two.y), std::min(one.z, two.z)},
                     .max = Vec3{std::max(one.x, two.x), std::max(one.y, two.y), std::max(one.z, two.z)}};
    };
    EXPECT_THAT(ids_found(world, up_to(8.4F, -0.6F)), ElementsAre("Far"));
    EXPECT_THAT(ids_found(world, up_to(8.2F, -0.8F)), IsEmpty());
}

TEST_P(Queries, AConeFindsWhatReachesOverItsSide) {
    Query cone{.center = origin, .radius = at.sized(6), .direction = at.vector(2, 0), .arc = 2.8F};
    EXPECT_THAT(ids_found(world, cone), ElementsAre("Near"));
    cone.arc = 3;  // Left is 4 cos(1.5) = 0.28 from its side.
    EXPECT_THAT(ids_found(world, cone), ElementsAre("Near", "Left"));
    cone.arc = 6.2832F;
    EXPECT_THAT(ids_found(world, cone), ElementsAre("Near", "Left", "Behind"));
}

TEST_P(Queries, TheNearestComeByDistance) {
    EXPECT_THAT(ids_found(world, {.center = origin, .nearest = 3}), ElementsAre("Behind", "Near", "Left"));
    const Query others{.center = origin, .nearest = 1, .ignored = *world.find("Behind")};
    EXPECT_THAT(ids_found(world, others), ElementsAre("Near"));
    EXPECT_NEAR(found_by(world, others)[0].distance / at.scale, 3, 1e-4);
}

TEST_P(Queries, ACastTellsHowFarItGoesUntilItTouches) {
    const Query cast{.center = origin, .radius = at.sized(1), .to = at.point(7.5F, 0)};
    ASSERT_THAT(ids_found(world, cast), ElementsAre("Near", "Far"));
    EXPECT_NEAR(found_by(world, cast)[0].distance / at.scale, 1.5, 1e-4);
    EXPECT_NEAR(found_by(world, cast)[1].distance / at.scale, 7, 1e-4);
    EXPECT_THAT(ids_found(world, {.center = origin, .to = at.point(7.5F, 0)}), ElementsAre("Near"));
}

TEST(AQuery, FiltersByTagTeamAndComponentAndCountsBeyondItsRoom) {
    World world = make_world();
    or_throw(world.add_tag(add(world, "Rock", {}), "old"));
    or_throw(world.add_tag(add(world, "Orc", {}, Hitbox{}), "old"));
    add(world, "Ship", {}, Hitbox{.team = Team::player});
    add(world, "Shot", {}, Missile{});
    or_throw(world.add_tag(or_throw(world.create("Nowhere")), "old"));
    EXPECT_THAT(ids_found(world, {.tag = "old"}), ElementsAre("Rock", "Orc"));
    EXPECT_THAT(ids_found(world, {.team = Team::monster}), ElementsAre("Orc", "Shot"));
    EXPECT_THAT(ids_found(world, {.team = Team::monster, .component = "Missile"}), ElementsAre("Shot"));
    Found first;
    EXPECT_EQ(or_throw(world.query({}, {&first, 1})), 4U);
    EXPECT_EQ(world.id(first.entity), "Rock");
    EXPECT_EQ(or_throw(world.query({.nearest = 3})), 3U);
}

TEST(AQuery, NamesWhatIsWrongWithIt) {
    World world = make_world();
    add(world, "Rock", {});
    const auto refusal = [&](const Query& query) {
        return std::string(world.query(query).error().message());
    };
    EXPECT_THAT(refusal({.center = {NAN, 0, 0}}), HasSubstr("query.center"));
    EXPECT_THAT(refusal({.radius = -1}), HasSubstr("query.radius"));
    EXPECT_THAT(refusal({.direction = Vec3{0, 1, 0}}), HasSubstr("query.direction"));
    EXPECT_THAT(refusal({.direction = Vec3{1, 0, 0}, .arc = 90}), HasSubstr("query.arc"));
    EXPECT_THAT(refusal({.min = Vec3{}}), HasSubstr("query.max"));
    EXPECT_THAT(refusal({.min = Vec3{1, 0, 0}, .max = Vec3{}}), HasSubstr("swap"));
    EXPECT_THAT(refusal({.component = "Misile"}), HasSubstr("Missile"));
    EXPECT_FALSE(world.destroy_all({.radius = 5}));
    EXPECT_FALSE(world.send(Command::make("despawnAll", {{"component", "Misile"}})));
    EXPECT_EQ(world.size(), 1U);
}

/// Clusters, piles and a few far ones, of all sizes.
class Scatterer {
public:
    explicit Scatterer(unsigned seed) : random_(seed) {}

    int below(int count) { return static_cast<int>(random_() % static_cast<unsigned>(count)); }
    float number(float size) { return size * static_cast<float>(below(2001) - 1000) / 1000; }

    Vec3 point() {
        if (below(5) == 0) return {static_cast<float>(below(2)), 0, 0};
        const float size = below(50) == 0 ? 1e6F : 20;
        return {number(size), number(size), number(size)};
    }

    void furnish(World& world, Entity entity) {
        or_throw(world.set_position(entity, point()));
        or_throw(world.emplace<Hitbox>(entity, {.radius = std::abs(number(below(20) == 0 ? 15 : 1)),
                                                .team = static_cast<Team>(below(2))}));
        or_throw(below(2) == 0 ? world.add_tag(entity, "red") : world.remove_tag(entity, "red"));
    }

    Query query() {
        Query query{.center = point(), .as_points = below(4) == 0};
        if (below(3) > 0) query.radius = std::abs(number(10));
        const int shape = below(4);
        if (shape == 0) query.direction = Vec3{1, number(3), number(3)};
        if (shape == 1) query.to = point();
        if (shape == 2) query.min = point();
        if (query.min) query.max = *query.min + Vec3{9, 7, 8};
        if (below(2) == 0) query.nearest = static_cast<std::uint32_t>(below(6));
        if (below(2) == 0) query.tag = "red";
        if (below(2) == 0) query.team = Team::player;
        return query;
    }

private:
    std::mt19937 random_;
};

std::vector<std::byte> bytes_of(const World& world) {
    std::vector<std::byte> bytes(world.snapshot_size());
    or_throw(world.snapshot(bytes));
    return bytes;
}

TEST(TheIndex, AnswersAsAFreshWorldDoesWhateverWasEditedOrAskedBefore) {
    for (const Space space : {Space::xz, Space::xy, Space::xyz}) {
        Scatterer random(static_cast<unsigned>(space));
        World world = make_world(space);
        World fresh;
        for (int count = 0; count < 500; ++count) {
            random.furnish(world, or_throw(world.create()));
        }
        std::size_t found = 0;
        for (int round = 0; round < 600; ++round) {
            const Entity some = found_by(world, {.center = random.point(), .nearest = 1})[0].entity;
            if (round % 4 == 0) random.furnish(world, some);
            if (round % 4 == 1) or_throw(world.destroy(some));
            if (round % 4 == 2) or_throw(world.spawn(some));
            const Query query = random.query();
            or_throw(fresh.restore(bytes_of(world)));
            const std::vector<Found> expected = found_by(fresh, query);
            ASSERT_TRUE(found_by(world, query) == expected) << "round " << round;
            found += expected.size();
        }
        EXPECT_GT(found, 2000U);
    }
}

TEST(DestroyAll, LeavesTheWorldAsDestroyingOneByOneDoes) {
    Scatterer random(7);
    World world = make_world();
    World slow;
    std::size_t destroyed = 0;
    for (int round = 0; round < 60; ++round) {
        while (world.size() < 300) {
            const Entity entity = or_throw(world.create());
            random.furnish(world, entity);
            if (random.below(9) > 0) or_throw(world.emplace<Agent>(entity, {.max_speed = 4, .radius = 1}));
        }
        Query query = round % 10 == 0 ? Query{} : random.query();
        query.component = "Hitbox";
        or_throw(slow.restore(bytes_of(world)));
        const std::vector<Found> found = found_by(slow, query);
        for (const Found& each : found) {
            or_throw(slow.destroy(each.entity));
        }
        ASSERT_EQ(or_throw(world.destroy_all(query)), found.size());
        destroyed += found.size();
        for (const Entity entity : slow.view<>()) {
            ASSERT_TRUE(world.find(slow.id(entity)) == entity);
        }
        or_throw(world.step());
        or_throw(slow.step());
        ASSERT_EQ(world.hash(), slow.hash()) << "round " << round;
    }
    EXPECT_GT(destroyed, 2000U);
}

TEST(DestroyAll, InAStepReportsAllButMissilesAndIsTakenBackIfThatFails) {
    bool fails = true;
    Registry rules;
    or_throw(rules.add_system("bomb", Phase::after_moving, [&](World& world) -> Status {
        EXPECT_EQ(or_throw(world.destroy_all({.radius = 5, .team = Team::monster})), 2U);
        return fails ? Error(ErrorCode::invalid_argument, "bomb", "is a dud") : Status();
    }));
    World world = or_throw(World::make({}, rules));
    add(world, "Orc", {}, Hitbox{});
    add(world, "Shot", {2, 0, 0}, Missile{});
    add(world, "Stray", {9, 0, 0}, Missile{});
    const std::uint64_t before = world.hash();
    EXPECT_FALSE(world.step());
    EXPECT_EQ(world.hash(), before);

    fails = false;
    or_throw(world.step());
    ASSERT_EQ(world.events().size(), 1U);
    EXPECT_EQ(world.text(events_of<EntityDestroyed>(world).at(0).entity.id), "Orc");
    EXPECT_THAT(ids_found(world, {}), ElementsAre("Stray"));
}

TEST(DespawnAll, SeesWhatTheCommandsBeforeItHaveDone) {
    World world = make_world();
    for (const char* id : {"Spared", "Hit", "Late"}) {
        add(world, id, {id[0] == 'L' ? 9.0F : 0, 0, 0}, Hitbox{});
    }
    EXPECT_EQ(ids_found(world, {.component = "Hitbox"}).size(), 3U);
    or_throw(world.send(Command::set("Late", "Transform", "position", Vec3{1, 0, 0})));
    or_throw(world.send(
        Command::make("despawnAll", {{"radius", 2}, {"component", "Hitbox"}, {"ignored", "Spared"}})));
    or_throw(world.step());
    EXPECT_THAT(ids_found(world, {}), ElementsAre("Spared"));
}

TEST(AQuery, SeesWhatItsSystemWritesInPlace) {
    Registry rules;
    std::vector<std::size_t> counts;
    or_throw(rules.add_system("walk", Phase::before_steering, [&](World& world) {
        const std::span<Vec3> positions = or_throw(world.edit_positions());
        for (int step = 0; step < 4; ++step, positions[0].x += 1) {
            counts.push_back(or_throw(world.query({.radius = 2})));
        }
    }));
    World world = or_throw(World::make({}, rules));
    add(world, "Walker", {});
    or_throw(world.step());
    EXPECT_THAT(counts, ElementsAre(1, 1, 1, 0));
}

struct Company {
    static constexpr std::string_view type_name = "Company";
    int count = 0;
};

TEST(AQuery, MayBeAskedFromSeveralThreads) {
    Registry rules;
    or_throw(rules.add_component<Company>("", {field<&Company::count>("count", "")}));
    or_throw(rules.add_system("count", Phase::planning, [](World& world) {
        return world.each_parallel<Company>([&](Entity entity, Company& company) {
            const Query near{.center = *world.position(entity), .radius = 2, .ignored = entity};
            company.count = static_cast<int>(or_throw(world.query(near)));
        });
    }));
    World world = or_throw(World::make({}, rules));
    const ThreadPool pool = or_throw(ThreadPool::make(2));
    world.set_executor(pool.executor());
    constexpr int count = 9000;
    for (int index = 0; index < count; ++index) {
        add(world, "", {static_cast<float>(index), 0, 0}, Company{});
    }
    or_throw(world.step());
    int sum = 0;
    or_throw(world.each<const Company>([&](Entity, const Company& company) { sum += company.count; }));
    EXPECT_EQ(sum, 4 * count - 6);
}

}  // namespace
}  // namespace veer::test
