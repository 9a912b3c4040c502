#pragma once

#include "measure.hpp"

namespace veer::bench {

void flock3d(const Settings& settings);
void flock2d(const Settings& settings);
void flock_layouts(const Settings& settings);
void flock_threads(const Settings& settings);
void flock_small(const Settings& settings);
void crowd_speed(const Settings& settings);
void crowd_quality(const Settings& settings);
void crowd_layouts(const Settings& settings);
void rollback(const Settings& settings);
void missiles(const Settings& settings);

struct Benchmark {
    const char* name;
    void (*run)(const Settings&);
    const char* help;
};

inline constexpr Benchmark benchmarks[] = {
    {"flock3d", flock3d, "a uniform flock in a cube, against a plain grid"},
    {"flock2d", flock2d, "the same in a square"},
    {"layouts", flock_layouts, "mixed species, piles, lines and clusters, against the uniform flock"},
    {"threads", flock_threads, "the uniform flock on more threads, against one"},
    {"small", flock_small, "ten agents, against the plain functions"},
    {"crowd", crowd_speed, "a dense crowd with far goals, against RVO2 and DetourCrowd"},
    {"circles", crowd_quality, "time to cross a circle and worst overlap, beside RVO2 and DetourCrowd"},
    {"jams", crowd_layouts, "formations, piles, lines, clusters and a giant, against the uniform crowd"},
    {"rollback", rollback, "saving and restoring a flock's snapshot, against one memcpy of it"},
    {"missiles", missiles, "50,000 missiles and 200 hitboxes, against a tenth of each"},
};

}  // namespace veer::bench
