#include "features/formation/closing_ranks.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "math/vector.hpp"

namespace veer::detail {
namespace {

/// Orders by a squared distance, and then by slot.
std::uint64_t slot_rank(float square, std::uint32_t slot) {
    return std::uint64_t{std::bit_cast<std::uint32_t>(square)} << 32U | slot;
}

}  // namespace

bool RankCloser::close(std::span<const Agent3> members, std::span<const Vec3> slots,
                       std::span<std::uint32_t> assignment) {
    const auto claim = [&](std::uint32_t member) {
        return std::pair(squared_length(members[member].position - slots[assignment[member]]),
                         members[member].id);
    };
    holders_.assign(slots.size(), none);
    unplaced_.clear();
    for (std::uint32_t member = 0; member < members.size(); ++member) {
        std::uint32_t left_over = member;
        if (assignment[member] < slots.size()) {
            std::uint32_t& holder = holders_[assignment[member]];
            if (holder == none || claim(member) < claim(holder)) std::swap(holder, left_over);
        }
        if (left_over != none) unplaced_.push_back(left_over);
    }
    if (unplaced_.size() > members.size() / 4) return false;

    members_ = members;
    slots_ = slots;
    relays_.resize(slots.size());
    std::ranges::sort(unplaced_, {}, [&](std::uint32_t member) { return members[member].id; });
    for (const std::uint32_t member : unplaced_) {
        fill_nearest_gap(member);
    }
    for (std::uint32_t slot = 0; slot < slots.size(); ++slot) {
        assignment[holders_[slot]] = slot;
    }
    return true;
}

void RankCloser::fill_nearest_gap(std::uint32_t member) {
    const Vec3 start = members_[member].position;
    std::uint64_t nearest = ~std::uint64_t{0};
    std::uint32_t count = 0;
    for (std::uint32_t slot = 0; slot < slots_.size(); ++slot) {
        const float square = squared_length(slots_[slot] - start);
        if (holders_[slot] == none) {
            nearest = min(nearest, slot_rank(square, slot));
        } else {
            relays_[count++] = {square, 0, slot};
        }
    }
    const auto gap = static_cast<std::uint32_t>(nearest);
    for (Relay& relay : std::span(relays_).first(count)) {
        relay.second_leg = squared_length(slots_[gap] - members_[holders_[relay.slot]].position);
    }
    holders_[gap] = member;
    ways_.assign(1, {gap, 0, count});
    while (!ways_.empty()) {
        const Way way = ways_.back();
        ways_.pop_back();
        halve(way);
    }
}

/// Exchanges slots with the relay that leaves the longer of the two ways shortest, if that is a gain. The
/// other relays are shared between those two ways, as in quicksort.
void RankCloser::halve(Way way) {
    const Vec3 start = members_[holders_[way.slot]].position;
    const float whole = squared_length(slots_[way.slot] - start);
    std::uint64_t best = slot_rank(whole, 0);
    std::uint32_t end = way.begin;
    for (const Relay relay : std::span(relays_).subspan(way.begin, way.end - way.begin)) {
        const float longer = max(relay.first_leg, relay.second_leg);
        best = min(best, slot_rank(longer, relay.slot));
        // One that is no gain now may lie on a half that leads round a hollow.
        relays_[end] = relay;
        end += longer < 2 * whole ? 1 : 0;
    }
    if (best == slot_rank(whole, 0)) return;

    const auto middle = static_cast<std::uint32_t>(best);
    std::swap(holders_[middle], holders_[way.slot]);
    const Vec3 second_start = members_[holders_[way.slot]].position;
    std::uint32_t border = way.begin;
    for (std::uint32_t index = way.begin; index < end;) {
        Relay& relay = relays_[index];
        if (relay.slot == middle) {
            relay = relays_[--end];
            continue;
        }
        if (relay.first_leg < relay.second_leg) {
            relay.second_leg = squared_length(slots_[middle] - members_[holders_[relay.slot]].position);
            std::swap(relay, relays_[border++]);
        } else {
            relay.first_leg = squared_length(slots_[relay.slot] - second_start);
        }
        ++index;
    }
    if (way.begin < border) ways_.push_back({middle, way.begin, border});
    if (border < end) ways_.push_back({way.slot, border, end});
}

}  // namespace veer::detail
