#include "features/formation/closing_ranks.hpp"

#include <algorithm>
#include <functional>

#include "math/vector.hpp"

namespace veer::detail {

bool RankCloser::close(std::span<const Agent3> members, std::span<const Vec3> slots, std::uint32_t columns,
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

    std::ranges::sort(unplaced_, {}, [&](std::uint32_t member) { return members[member].id; });
    for (const std::uint32_t member : unplaced_) {
        const auto way = [&](Vec3 slot) { return squared_length(slot - members[member].position); };
        const auto entry =
            static_cast<std::uint32_t>(std::ranges::min_element(slots, {}, way) - slots.begin());
        for (std::uint32_t slot = nearest_gap(members, slots, columns, entry); slot != entry;
             slot = before_[slot]) {
            holders_[slot] = holders_[before_[slot]];
        }
        holders_[entry] = member;
    }
    for (std::uint32_t slot = 0; slot < slots.size(); ++slot) {
        assignment[holders_[slot]] = slot;
    }
    return true;
}

/// Dijkstra's search. A step costs the square of its length, so many short ones beat a long one; and more
/// if it lengthens a way that the slot's holder still has to go.
std::uint32_t RankCloser::nearest_gap(std::span<const Agent3> members, std::span<const Vec3> slots,
                                      std::uint32_t columns, std::uint32_t entry) {
    const auto count = static_cast<std::uint32_t>(slots.size());
    const std::uint32_t rank = min(columns, count);
    const std::uint32_t to_last = (rank + count % rank) / 2;  // A short last rank is centred.
    costs_.assign(count, infinity<float>);
    before_.resize(count);
    costs_[entry] = 0;
    open_.assign(1, {0, entry});
    for (;;) {
        std::ranges::pop_heap(open_, std::greater());
        const auto [cost, slot] = open_.back();
        open_.pop_back();
        if (holders_[slot] == none) return slot;
        if (cost > costs_[slot]) continue;
        const Vec3 ahead = slots[slot] - members[holders_[slot]].position;
        for (const std::uint32_t step :
             {1U, 2U, rank, to_last, count - 1, count - 2, count - rank, count - to_last}) {
            const std::uint32_t other = slot + step < count ? slot + step : slot + step - count;
            const Vec3 move = slots[other] - slots[slot];
            const float added = squared_length(move) + max(2 * dot(move, ahead), 0);
            // Every slot must be reached, however far apart they lie.
            const float whole = cost + added < largest<float> ? cost + added : largest<float>;
            if (whole >= costs_[other]) continue;
            costs_[other] = whole;
            before_[other] = slot;
            open_.emplace_back(whole, other);
            std::ranges::push_heap(open_, std::greater());
        }
    }
}

}  // namespace veer::detail
