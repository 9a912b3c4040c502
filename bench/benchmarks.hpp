#pragma once

#include "measure.hpp"

namespace veer::bench {

void flock3d(const Settings& settings);
void flock2d(const Settings& settings);
void crowd_speed(const Settings& settings);
void crowd_quality(const Settings& settings);
void scale(const Settings& settings);
void threads(const Settings& settings);
void serial_share(const Settings& settings);
void reef(const Settings& settings);
void flock_mixtures(const Settings& settings);
void flock_cliffs(const Settings& settings);
void crowd_cliffs(const Settings& settings);
void flock_small(const Settings& settings);
void components(const Settings& settings);
void stalls(const Settings& settings);
void memory(const Settings& settings);
void rollback(const Settings& settings);
void missiles(const Settings& settings);
void barrage(const Settings& settings);
void bulletml(const Settings& settings);
void game(const Settings& settings);
void routes(const Settings& settings);
void siege(const Settings& settings);
void horde(const Settings& settings);
void growth(const Settings& settings);

struct Benchmark {
    const char* name;
    void (*run)(const Settings&);
    const char* help;
};

inline constexpr Benchmark benchmarks[] = {
    {"flock3d", flock3d, "a uniform flock in a cube, against a plain grid"},
    {"flock2d", flock2d, "the same in a square"},
    {"crowd", crowd_speed, "a dense crowd with far goals, against RVO2 and DetourCrowd"},
    {"circles", crowd_quality, "time to cross a circle and worst overlap, beside RVO2 and DetourCrowd"},
    {"scale", scale, "1,000,000 agents, against 10,000"},
    {"threads", threads, "more threads, against one"},
    {"serial", serial_share, "the share of a step that only one thread can do"},
    {"reef", reef, "the school scene against flock3d, and 10,000 colliders against 20"},
    {"mixtures", flock_mixtures, "fields of view, limits and many species, against the uniform flock"},
    {"cliffs", flock_cliffs, "piles, lines, clusters and a giant, against the uniform flock"},
    {"jams", crowd_cliffs, "the same for crowds"},
    {"small", flock_small, "ten agents, against the plain functions"},
    {"components", components, "each component at ten times the count, for one entity"},
    {"stalls", stalls, "a tick with a death, an edit or a command against an ordinary one; parked units"},
    {"memory", memory, "the bytes that veer run needs for an agent of a flock"},
    {"rollback", rollback, "taking and restoring a flock's snapshot, against one memcpy of it"},
    {"missiles", missiles, "50,000 missiles and 200 hitboxes, against a tenth of each"},
    {"barrage", barrage, "100,000 bullets that curve, speed up and split, against a plain array"},
    {"bulletml", bulletml, "141 real patterns, against libbulletml"},
    {"game", game, "a game's behavior against Seek, and its system against a plain array"},
    {"routes", routes, "finding routes, loading a map and building on it, against Recast and Detour"},
    {"siege", siege, "the match of examples/rts: its worst tick against its median, and late inputs"},
    {"horde", horde, "20,000 enemies with contacts, queries and knock-back, against crowd"},
    {"growth", growth, "10,000 balls, team players and monsters with a targetTag, against 1,000"},
};

}  // namespace veer::bench
