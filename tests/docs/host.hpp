// What a C++ fragment of the manual may take for granted: all of Veer, assert, and a stand-in for the game.
#pragma once

#include <cassert>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "veer/recording.hpp"
#include "veer/save.hpp"
#include "veer/scene.hpp"
#include "veer/throwing.hpp"
#include "veer/veer.hpp"

inline constexpr float dt = 1.0F / 60;

/// A body of the game's physics.
struct Body {
    veer::Vec3 place;
    veer::Vec3 motion;

    veer::Vec3 position() const { return place; }
    veer::Vec3 velocity() const { return motion; }
    void accelerate(veer::Vec3 acceleration) { motion = motion + acceleration * dt; }
    void apply(veer::Vec2 acceleration) { accelerate({acceleration.x, acceleration.y, 0}); }
};
inline Body body;

/// The game's answer to an error, which no example should meet.
inline void log(const char* message) {
    std::fprintf(stderr, "%s\n", message);
    std::abort();
}

inline void draw(const auto&...) {}
inline void play_sound(const auto&) {}

inline veer::World world_of(std::string_view builtin_scene) {
    return veer::load_scene(veer::or_throw(veer::find_builtin_scene(builtin_scene)).text).world.value();
}

inline int run_example(const std::vector<void (*)(bool& reached_end)>& examples, const char* index) {
    bool reached_end = false;
    examples.at(std::stoul(index))(reached_end);
    if (!reached_end) std::puts("It returned before its end.");
    return reached_end ? 0 : 1;
}
