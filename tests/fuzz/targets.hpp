#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "veer/world.hpp"

namespace veer::fuzz {

using Bytes = std::vector<std::byte>;

struct Target {
    std::string_view name;
    void (*run)(std::span<const std::byte> input);
    std::vector<Bytes> (*seeds)();
};

extern const Target scene_target;
extern const Target save_target;
extern const Target recording_target;
extern const Target replication_target;
extern const Target map_target;
extern const Target script_target;
extern const Target calls_target;

/// Ends the program with a message unless `holds`, so that libFuzzer keeps the input.
void require(bool holds, std::string_view promise);

/// What any world owes, however it was made: it steps, stays finite, and comes back from a save.
void exercise(World& world);

/// A built-in scene with at most a dozen copies in each scatter.
Value small_scene(std::string_view text);

/// The built-in scenes, small, after `ticks` steps.
std::vector<World> small_worlds(int ticks);

}  // namespace veer::fuzz
