// Every layout here must agree with the plain functions, which test each pair, and must give the same bits
// however it is run.

#include <algorithm>
#include <ostream>
#include <string>

#include "features/flock/flock_support.hpp"
#include "math/vector.hpp"
#include "veer/steering.hpp"
#include "veer/thread_pool.hpp"

namespace veer::test {
namespace {

void limit_neighbors(Aviary& aviary, std::uint32_t count) {
    for (Species& species : aviary.species) {
        species.separation.max_neighbors = count;
        species.alignment.max_neighbors = count;
        species.cohesion.max_neighbors = count;
    }
}

void narrow_views(Aviary& aviary) {
    aviary.species[0].separation.field_of_view = 4.5F;
    aviary.species[0].alignment.field_of_view = 1.5F;
    aviary.species[0].cohesion.field_of_view = 3;
}

void mix_species(Aviary& aviary) {
    aviary.species.clear();
    for (std::uint32_t i = 0; i < 37; ++i) {
        const auto step = static_cast<float>(i);
        Species species{.max_speed = 1 + step, .max_acceleration = 5 + 9 * step, .groups = 1U << i % 3};
        species.response_time = 0.05F + 0.01F * step;
        species.separation = {.radius = 0.1F * step, .weight = step, .max_neighbors = i % 4};
        species.alignment = {.radius = 6 - 0.1F * step, .mask = i % 8, .field_of_view = 1 + 0.14F * step};
        species.cohesion = {.radius = 3 + static_cast<float>(i % 5), .max_neighbors = i % 3 * i};
        aviary.species.push_back(i % 7 == 3 ? Species{} : species);
    }
}

void add_line(Aviary& aviary, Vec3 step) {
    for (int i = 0; i < 600; ++i) {
        aviary.add(step * static_cast<float>(i), aviary.random_point(6));
    }
}

void add_lattice(Aviary& aviary) {
    const int layers = aviary.space == Space::xyz ? 5 : 1;
    for (int i = 0; i < 100 * layers; ++i) {
        const int row = i / 10 % 10;
        const int layer = i / 100;
        const Vec3 position{static_cast<float>(i % 10), static_cast<float>(row), static_cast<float>(layer)};
        aviary.add(position, aviary.random_point(6));
    }
}

struct Arrangement {
    const char* name;
    void (*make)(Aviary&);

    friend void PrintTo(const Arrangement& layout, std::ostream* out) { *out << layout.name; }
};

const Arrangement arrangements[] = {
    {"few", [](Aviary& a) { a.scatter(11, 8); }},
    {"uniform", [](Aviary& a) { a.scatter(700, 30); }},
    {"sparse", [](Aviary& a) { a.scatter(700, 400); }},
    {"dense", [](Aviary& a) { a.scatter(2500, 4); }},
    {"views", [](Aviary& a) { narrow_views(a), a.scatter(500, 25); }},
    {"limited", [](Aviary& a) { limit_neighbors(a, 7), a.scatter(500, 20); }},
    {"widely_limited", [](Aviary& a) { limit_neighbors(a, 40), a.scatter(400, 14); }},
    {"dense_limited_views", [](Aviary& a) { limit_neighbors(a, 5), narrow_views(a), a.scatter(2500, 2); }},
    {"dense_all_round", [](Aviary& a) { limit_neighbors(a, 7), a.scatter(1500, 4); }},
    {"tied_lattice", [](Aviary& a) { limit_neighbors(a, 3), add_lattice(a); }},
    {"species", [](Aviary& a) { mix_species(a), a.scatter(700, 25); }},
    {"dense_species", [](Aviary& a) { mix_species(a), a.scatter(2500, 3); }},
    {"pile", [](Aviary& a) { a.scatter(60, 0), a.scatter(100, 10); }},
    {"limited_pile", [](Aviary& a) { limit_neighbors(a, 6), a.scatter(2500, 0), a.scatter(100, 10); }},
    {"limited_pile_views", [](Aviary& a) { limit_neighbors(a, 4), narrow_views(a), a.scatter(150, 0); }},
    {"piles_of_species", [](Aviary& a) { mix_species(a), a.scatter(300, 0), a.scatter(200, 0, {1, 0, 0}); }},
    {"piles_below_the_limit",
     [](Aviary& a) { limit_neighbors(a, 9), a.scatter(6, 0), a.scatter(40, 0, {1, 0, 0}); }},
    {"separation_limited_further",
     [](Aviary& a) {
         limit_neighbors(a, 2);
         a.species[0].separation.max_neighbors = 12;
         a.scatter(400, 5);
     }},
    {"all_but_coincident", [](Aviary& a) { a.scatter(40, 1e-25F); }},
    {"line_along_x", [](Aviary& a) { add_line(a, {1.3F, 0, 0}); }},
    {"line_along_y", [](Aviary& a) { add_line(a, {0, -1.3F, 0}); }},
    {"two_clusters", [](Aviary& a) { a.scatter(300, 20), a.scatter(300, 20, {1e6F, -1e6F, 0}); }},
    {"beyond_the_cells", [](Aviary& a) { a.scatter(200, 20, {-1e30F, 0, 0}), a.scatter(200, 3e38F); }},
    {"one_far_sighted",
     [](Aviary& a) {
         a.scatter(2500, 100);
         a.species.push_back({.alignment = {.radius = 500}, .cohesion = {.radius = 1e9F}});
         a.birds[77].species = 1;
     }},
    {"extreme_speeds",
     [](Aviary& a) {
         a.scatter(300, 25);
         for (Bird& bird : a.birds) {
             bird.velocity = bird.velocity * (bird.position.x < 0 ? 1e-9F : bird.id % 30 == 0 ? 1e7F : 1);
         }
     }},
};

template <Vector V>
BasicAgent<V> agent_of(const Aviary& aviary, const Bird& bird) {
    const Species& species = aviary.species[bird.species];
    return {detail::vector_cast<V>(bird.position),
            detail::vector_cast<V>(bird.velocity),
            species.max_speed,
            species.max_acceleration,
            species.response_time,
            bird.id};
}

template <Vector V, class Function>
V apply_rule(const Aviary& aviary, const Bird& bird, const FlockRule& rule, Function function) {
    std::vector<BasicAgent<V>> counted;
    for (const Bird& other : aviary.birds) {
        if ((aviary.species[other.species].groups & rule.mask) != 0)
            counted.push_back(agent_of<V>(aviary, other));
    }
    NeighborOptions options{.radius = rule.radius, .field_of_view = rule.field_of_view};
    if (rule.max_neighbors != 0) options.max_neighbors = rule.max_neighbors;
    return function(agent_of<V>(aviary, bird), counted, options)->acceleration;
}

template <Vector V>
void expect_agreement(const Aviary& aviary, std::size_t index, const Steered& actual) {
    const Bird& bird = aviary.birds[index];
    const Species& species = aviary.species[bird.species];
    const V apart = apply_rule<V>(aviary, bird, species.separation, separation<V>);
    const V along = apply_rule<V>(aviary, bird, species.alignment, alignment<V>);
    const V together = apply_rule<V>(aviary, bird, species.cohesion, cohesion<V>);
    const auto miss = [](Vec3 a, V b) { return detail::distance(detail::vector_cast<V>(a), b); };

    // The documented bound: the desired velocity is right to a thousandth of the top speed.
    const float tolerance = 0.001F * species.max_speed / species.response_time;
    EXPECT_LE(miss(actual.separation, apart), tolerance) << "bird " << index;
    EXPECT_LE(miss(actual.alignment, along), tolerance) << "bird " << index;
    EXPECT_LE(miss(actual.cohesion, together), tolerance) << "bird " << index;

    const Result<V> sum =
        combine_weighted<V>({{detail::vector_cast<V>(actual.separation), species.separation.weight},
                             {detail::vector_cast<V>(actual.alignment), species.alignment.weight},
                             {detail::vector_cast<V>(actual.cohesion), species.cohesion.weight}},
                            species.max_acceleration);
    EXPECT_LE(miss(actual.acceleration, *sum), 1e-5F * species.max_acceleration) << "bird " << index;
    EXPECT_LE(detail::length(actual.acceleration), species.max_acceleration * 1.000001F);
}

class FlockLayout : public testing::TestWithParam<std::tuple<Arrangement, Space>> {
protected:
    void SetUp() override {
        aviary.space = std::get<1>(GetParam());
        std::get<0>(GetParam()).make(aviary);
    }

    Aviary aviary;
};

TEST_P(FlockLayout, AgreesWithTheFunctions) {
    const std::vector<Steered> results = aviary.steer();
    const std::size_t step = results.size() > 1000 ? 77 : results.size() > 200 ? 7 : 1;
    for (std::size_t i = 0; i < results.size() && !HasFailure(); i += step) {
        if (aviary.space == Space::xyz) {
            expect_agreement<Vec3>(aviary, i, results[i]);
        } else {
            expect_agreement<Vec2>(aviary, i, results[i]);
        }
    }
}

TEST_P(FlockLayout, GivesTheSameBitsOnEveryTargetThreadCountAndOrder) {
    const std::vector<Steered> expected = aviary.steer({.simd = Simd::scalar});
    for (const Simd simd : {Simd::sse4, Simd::avx2, Simd::neon, Simd::wasm}) {
        if (!simd_available(simd)) continue;
        EXPECT_TRUE(aviary.steer({.simd = simd}) == expected) << simd_name(simd);
    }
    for (const std::size_t threads : {2, 7}) {
        const Result<ThreadPool> pool = ThreadPool::make(threads);
        EXPECT_TRUE(aviary.steer({.executor = pool->executor()}) == expected) << threads << " threads";
    }

    std::reverse(aviary.birds.begin(), aviary.birds.end());
    std::vector<Steered> reversed = aviary.steer();
    std::reverse(reversed.begin(), reversed.end());
    EXPECT_TRUE(reversed == expected);
}

// The strangers outnumber the birds, so they also change the width of the grid's rows.
TEST_P(FlockLayout, IsUnaffectedByAgentsThatItCannotSee) {
    const std::vector<Steered> expected = aviary.steer();
    const std::size_t count = aviary.birds.size();
    aviary.species.push_back({.max_speed = 1e6F, .groups = 0, .cohesion = {.radius = 11, .mask = 0}});
    aviary.scatter(300, 30);
    aviary.scatter(3000, 3000);
    for (std::size_t i = count; i < aviary.birds.size(); ++i) {
        aviary.birds[i].species = static_cast<std::uint32_t>(aviary.species.size() - 1);
        aviary.birds[i].velocity = aviary.birds[i].velocity * 1e5F;
    }
    std::vector<Steered> results = aviary.steer();
    results.resize(count);
    EXPECT_TRUE(results == expected);
}

INSTANTIATE_TEST_SUITE_P(, FlockLayout,
                         testing::Combine(testing::ValuesIn(arrangements),
                                          testing::Values(Space::xy, Space::xyz)),
                         [](const auto& test) {
                             const bool solid = std::get<1>(test.param) == Space::xyz;
                             return std::string(std::get<0>(test.param).name) + (solid ? "_3d" : "_2d");
                         });

}  // namespace
}  // namespace veer::test
