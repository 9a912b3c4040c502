// World: drawing between ticks.

#include "math/check.hpp"
#include "math/try.hpp"
#include "veer/float_guard.hpp"
#include "world/solids/geometry.hpp"

namespace veer {

using namespace detail;

namespace {

/// A move is a jump if it is longer than the entity's speed and size explain, whatever has made it.
bool has_jumped(const Simulation& simulation, std::uint32_t slot, Vec3 move) {
    const float stride = 2 * simulation.dt();
    const Vec3 explained = simulation.entities.velocities[slot] * stride;
    if (squared_length(move) <= squared_length(explained)) return false;
    return length(move) > length(explained) + radius_of(simulation, slot);
}

Vec3 heading_between(Vec3 from, Vec3 to, float share) {
    if (from == to || share == 1) return to;
    const Vec3 between = from + (to - from) * share;
    return squared_length(between) < 1e-6F ? to : unit(between);
}

Status check_room_for_slots(std::string_view place, std::span<Vec3> column, std::uint32_t slots) {
    if (column.empty() || column.size() >= slots) return {};
    return Error(
        ErrorCode::limit_exceeded, {place},
        {"has room for ", NumberText(column.size()), ", but there are ", NumberText(slots), " slots"});
}

}  // namespace

Status World::interpolate(float share, std::span<Vec3> positions, std::span<Vec3> forwards) noexcept {
    const FloatGuard guard;
    const Storage& entities = state_->entities;
    VEER_TRY(state_->check_between_steps("interpolate"));
    VEER_TRY(check_in_range("share", share, 0, 1));
    VEER_TRY(check_room_for_slots("positions", positions, entities.slot_count()));
    VEER_TRY(check_room_for_slots("forwards", forwards, entities.slot_count()));

    FormerPoses& former = state_->former_poses;
    former.are_wanted = true;
    for (std::uint32_t slot = 0; slot < entities.slot_count(); ++slot) {
        const bool was_there = slot < former.generations.size() && entities.is_alive(slot) &&
                               former.generations[slot] == entities.generations()[slot];
        const Vec3 now = entities.positions[slot];
        const Vec3 move = was_there ? now - former.positions[slot] : Vec3{};
        const bool is_smooth = was_there && !has_jumped(*state_, slot, move);
        if (!positions.empty()) positions[slot] = is_smooth ? now - move * (1 - share) : now;
        if (forwards.empty()) continue;
        const Vec3 forward = entities.forwards[slot];
        forwards[slot] = is_smooth ? heading_between(former.forwards[slot], forward, share) : forward;
    }
    return {};
}

}  // namespace veer
