#pragma once

// The constants of crowd avoidance. Changing one changes simulation bits.
// A *span* is the sum of two agents' radii. Times are in seconds and angles in radians.

#include <cstdint>

namespace veer::detail::crowd {

// Limits on input, within which nothing overflows.
inline constexpr float max_coordinate = 1e15F;
inline constexpr float max_angle = 4;
inline constexpr float max_parameter = 1e9F;
inline constexpr float min_time_step = 1e-6F;
inline constexpr float max_time_step = 1000;
inline constexpr std::uint32_t max_neighbors = 64;
inline constexpr std::uint32_t max_walls = 12;
/// Keeps a divisor from being zero.
inline constexpr float tiny = 1e-18F;

// Contacts.
/// At least this many neighbors are watched for contact, whatever `max_neighbors` is.
inline constexpr std::uint32_t min_watched = 10;
/// Agents nearer to each other than this are on one point, and part by their ids.
inline constexpr float coincident = 1e-12F;
/// Less overlap than this, in spans, is rounding.
inline constexpr float touching = 0.002F;
/// Agents that overlap by more spans than this may move freely, so that a pile does not lock.
inline constexpr float piled = 0.1F;
/// The room, in spans, that a travelling agent tries to keep. Without it a jam sets like gravel.
inline constexpr float margin = 0.1F;
/// The time in which lost room is regained.
inline constexpr float parting_time = 0.25F;

// The weights of half-planes, against 1 for the preferred velocity.
inline constexpr float distant_weight = 1;
inline constexpr float close_weight = 5;
inline constexpr float wall_weight = 20;
inline constexpr int newton_steps = 3;

// Who gives way.
/// How far a share moves from a half when one agent is behind, idle or pushed.
inline constexpr float lean = 0.45F;
inline constexpr float lean_sharpness = 10;
/// How much the ids count toward who is behind.
inline constexpr float tie_break = 0.2F;
/// Sideways nudges, as shares of the closing speed: for oncoming traffic, and around the idle.
inline constexpr float keep_right = 0.15F;
inline constexpr float sidestep = 1;
/// An idle agent moves at most this share as fast as its fastest neighbor, so that every shove dies out.
inline constexpr float shove_decay = 0.9F;
/// An idle agent stops below this share of its top speed.
inline constexpr float rest_speed = 0.02F;

// Deadlocks.
/// It queues behind a mate whose top speed is at least this share of its own.
inline constexpr float same_speed = 0.8F;
inline constexpr float traffic_turn = 0.7F;
inline constexpr float turn_time = 1;
inline constexpr float detour_fade_time = 0.5F;
/// Below this share of its preferred speed, a blocked agent's detour grows.
inline constexpr float stalled_speed = 0.25F;
inline constexpr float max_detour = 1.8F;
inline constexpr float max_detour_in_queue = 0.5F;
/// In a queue, a neighbor leads an agent if it heads away from it by more than this cosine.
inline constexpr float leading = 0.5F;

// Walls.
/// How many spans two may overlap who meet and are held up beside a wall, or they could not pass where there
/// is just room.
inline constexpr float squeeze = 0.0019F;
inline constexpr float wall_time = 0.15F;
/// The factor on the speed along a wall, so that an agent beside a door heads for it briskly.
/// With a goal it follows from the distance instead.
inline constexpr float slide_gain = 15;

// Arriving.
/// Goals nearer to each other than this many spans are the same.
inline constexpr float same_goal = 0.9F;
/// How long an agent pushes into the group at its goal before it settles.
inline constexpr float settle_time = 1;
/// That time passes at this rate beside a wall, so that a group does not settle in a doorway.
inline constexpr float settle_rate_by_wall = 0.1F;
/// An agent that is held off its goal for this long travels again, and stops giving way.
inline constexpr float displaced_time = 1;
inline constexpr float stuck_time = 2;
/// That time passes at this rate in a queue for one goal.
inline constexpr float stuck_rate_in_queue = 0.25F;
/// Headway is the distance covered in this time at the preferred speed.
inline constexpr float headway_time = 0.2F;

}  // namespace veer::detail::crowd
