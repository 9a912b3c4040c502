// Usage: veer_soak TICKS [SCENE...]
// Runs built-in scenes under random commands, and fails on motion that is not finite or memory that grows.
// A scene of more than 128 entities runs for proportionally fewer ticks.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "soak/heap.hpp"
#include "soak/meddler.hpp"
#include "veer/scene.hpp"
#include "world/access.hpp"
#include "world/steering/order.hpp"

namespace {

using namespace veer;

constexpr std::uint64_t small_scene = 128;

/// So that the first quarter meets each kind of command, and takes the working memory for it.
constexpr std::uint64_t fewest_ticks = 800;

/// The route planner takes its working memory at the first detour, which may come at any time.
constexpr std::size_t planner_memory = 400 << 10;

bool is_finite(std::span<const Vec3> column) {
    return std::all_of(column.begin(), column.end(), [](Vec3 each) {
        return std::isfinite(each.x) && std::isfinite(each.y) && std::isfinite(each.z);
    });
}

bool soak(const BuiltinScene& scene, std::uint64_t small_ticks) {
    const std::string name(scene.name);
    World world = *load_scene(scene.text).world;
    const std::uint64_t ticks = std::max(
        small_ticks * small_scene / std::max<std::uint64_t>(world.size(), small_scene), fewest_ticks);
    test::Meddler meddler(world);

    // Arrays double as rare events need more room, so the heap may still grow a little late in a run.
    std::size_t peaks[2] = {};
    bool plans_routes = false;
    while (world.tick() < ticks) {
        meddler.meddle();
        if (!world.step() || !is_finite(world.positions()) || !is_finite(world.velocities()) ||
            !is_finite(world.forwards())) {
            std::printf("%s: FAILED: tick %s is not finite\n", name.c_str(),
                        std::to_string(world.tick()).c_str());
            return false;
        }
        plans_routes = plans_routes || detail::has_any<detail::Waypoints>(detail::WorldAccess::of(world));
        std::size_t& peak = peaks[world.tick() * 4 > ticks ? 1 : 0];
        peak = std::max(peak, test::heap_in_use());
    }
    const bool grew = peaks[1] > peaks[0] + peaks[0] / 4 + (plans_routes ? planner_memory : 0);
    std::printf(
        "%s: %s: %s ticks, %zu commands; the heap peaks at %zu KiB in the first quarter, then at %zu\n",
        name.c_str(), grew ? "FAILED" : "passed", std::to_string(ticks).c_str(), meddler.accepted(),
        peaks[0] / 1024, peaks[1] / 1024);
    std::fflush(stdout);
    return !grew;
}

}  // namespace

int main(int count, char** arguments) {
    const std::span<char*> words(arguments, static_cast<std::size_t>(count));
    const std::uint64_t ticks = words.size() > 1 ? std::strtoull(words[1], nullptr, 10) : 0;
    if (ticks == 0) {
        std::fputs("Usage: veer_soak TICKS [SCENE...]\n", stderr);
        return 2;
    }
    bool passed = true;
    for (const char* name : words.subspan(2)) {
        const Result<BuiltinScene> scene = find_builtin_scene(name);
        if (!scene) std::fprintf(stderr, "%s\n", scene.error().message());
        passed = scene && soak(*scene, ticks) && passed;
    }
    if (words.size() > 2) return passed ? 0 : 1;
    for (const BuiltinScene& scene : builtin_scenes()) {
        passed = soak(scene, ticks) && passed;
    }
    return passed ? 0 : 1;
}
