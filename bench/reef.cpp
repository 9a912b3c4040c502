// The built-in `school` scene with many more fish: a flock with predators, rocks, a leader and a boundary.

#include "benchmarks.hpp"
#include "flock_steppers.hpp"
#include "veer/scene.hpp"
#include "veer/throwing.hpp"

namespace veer::bench {
namespace {

constexpr int reef_steps = 20;
constexpr double sea_depth = 18;

struct Rocks {
    std::size_t count = 20;
    double diameter = 6;
    double spread = 1;  ///< The width of their region, over that of the sea.
};

std::string corner(double half_width, double half_depth) {
    const std::string across = std::to_string(half_width);
    return "[" + across + ", " + std::to_string(half_depth) + ", " + across + "]";
}

std::string region(double half_width, double half_depth) {
    return R"({"type": "box", "min": )" + corner(-half_width, -half_depth) + R"(, "max": )" +
           corner(half_width, half_depth) + "}";
}

/// The sea is widened until the fish are as dense as flock3d's agents. Sharks and rocks lie among them.
SharedStepper start_reef(std::size_t fish, const Rocks& rocks) {
    const double half_width = std::sqrt(std::pow(side_for<Vec3>(fish), 3) / sea_depth) / 2;
    const double half_depth = sea_depth / 2;
    const std::string sea = region(half_width, half_depth);
    return step_world(
        load_world(or_throw(find_builtin_scene("school")).text,
                   {"swimmer.Boundary.min=" + corner(-half_width, -half_depth),
                    "swimmer.Boundary.max=" + corner(half_width, half_depth),
                    "Fish.scatter.count=" + std::to_string(fish), "Fish.scatter.region=" + sea,
                    "Shark.scatter.region=" + sea, "Rock.scatter.count=" + std::to_string(rocks.count),
                    "Rock.scatter.region=" + region(half_width * rocks.spread, 3),
                    "Rock.MeshPrimitive.diameter=" + std::to_string(rocks.diameter)}));
}

}  // namespace

void reef(const Settings& settings) {
    constexpr double about_the_same = 1.25;
    constexpr std::size_t many = 10000;
    for (const std::size_t count : settings.counts_or({100000})) {
        const std::string workload = "world, " + grouped(count);
        const int rounds = settings.long_rounds(count);
        const SharedStepper usual = start_reef(count, {});
        compare(workload, Ratio::cost,
                {stepping("flock3d", step_world(load_world(flock_scene<Vec3>(count))), reef_steps),
                 stepping("reef", usual, reef_steps, 2)},
                rounds);

        const Rocks wide_bed{.count = many, .spread = std::sqrt(many / 20.0)};
        const Rocks pebbles{.count = many, .diameter = 1};
        compare(
            workload, Ratio::cost,
            {stepping("20 rocks", usual, reef_steps),
             stepping("10,000 rocks, as far apart", start_reef(count, wide_bed), reef_steps, about_the_same),
             stepping("10,000 pebbles among the fish", start_reef(count, pebbles), reef_steps, 1.4)},
            rounds);
    }
}

}  // namespace veer::bench
