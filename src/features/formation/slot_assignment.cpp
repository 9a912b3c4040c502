// Who takes which slot. The least sum of squared distances moves ranks up together and never has two
// members trade places (Turpin, Michael and Kumar, "CAPT", 2014). It is found by shortest augmenting paths
// (Jonker and Volgenant, 1987). Ways that still cross are then exchanged.
#include <algorithm>
#include <tuple>

#include "features/formation/formation.hpp"

namespace veer::detail {
namespace {

constexpr std::uint32_t nobody = 0xFFFFFFFF;

template <Vector V>
Vec3d upright(V point) noexcept {
    if constexpr (V::dimensions == 3) {
        return vector_cast<Vec3d>(point);
    } else {
        return {point.x, 0, point.y};
    }
}

/// Copies `points`, centered on their mean and scaled to a mean square of 1. Neither changes the best
/// assignment, but the search is far shorter when the two sets overlap.
void standardize(std::span<const Vec3d> points, std::span<Vec3d> result) noexcept {
    const auto count = static_cast<double>(points.size());
    Vec3d sum;
    for (const Vec3d point : points) {
        sum = sum + point;
    }
    const Vec3d mean = divide(sum, count);
    double squares = 0;
    for (const Vec3d point : points) {
        squares += squared_length(point - mean);
    }
    const double spread = sqrt(squares / count);
    for (std::size_t index = 0; index < points.size(); ++index) {
        result[index] = spread > 0 ? divide(points[index] - mean, spread) : Vec3d{};
    }
}

/// Brings all coordinates within -1 to 1, so that no square overflows. A power of two loses no bits.
void shrink_to_unit(std::span<Vec3d> points) noexcept {
    double extent = 0;
    for (const Vec3d point : points) {
        extent = max(extent, largest_component(point));
    }
    double scale = 1;
    while (extent * scale > 1) {
        scale /= 2;
    }
    for (Vec3d& point : points) {
        point = point * scale;
    }
}

/// The search. All spans but `members` are by slot.
struct Matching {
    std::span<const Vec3d> members;
    std::span<const Vec3d> slots;
    std::span<double> prices;
    std::span<double> detours;         ///< The least added cost of freeing the slot for the newcomer.
    std::span<std::uint32_t> holders;  ///< The member in the slot.
    std::span<std::uint32_t> before;   ///< The slot whose holder would move here; nobody for the newcomer.
    std::span<std::uint32_t> queue;    ///< The open slots, then those whose detour is settled.

    double cost(std::uint32_t member, std::uint32_t slot) const noexcept {
        return squared_length(members[member] - slots[slot]) + prices[slot];
    }

    /// Offers the open slots to `member`, who would leave `from`. Returns the best one's place in the queue.
    std::size_t offer(std::uint32_t member, std::uint32_t from, std::size_t open) noexcept {
        const double base = from == nobody ? 0 : detours[from] - cost(member, from);
        std::size_t best = 0;
        double least = infinity<double>;
        for (std::size_t place = 0; place < open; ++place) {
            const std::uint32_t slot = queue[place];
            const double detour = base + cost(member, slot);
            if (detour < detours[slot]) {
                detours[slot] = detour;
                before[slot] = from;
            }
            if (detours[slot] < least || (detours[slot] == least && holders[slot] == nobody)) {
                least = detours[slot];
                best = place;
            }
        }
        return best;
    }

    /// Seats one more member, moving others along the cheapest chain that ends in a free slot.
    void seat(std::uint32_t newcomer) noexcept {
        for (std::uint32_t slot = 0; slot < slots.size(); ++slot) {
            detours[slot] = infinity<double>;
            queue[slot] = slot;
        }
        std::size_t open = slots.size();
        std::uint32_t last = nobody;
        for (std::uint32_t member = newcomer; member != nobody; member = holders[last]) {
            const std::size_t best = offer(member, last, open);
            last = queue[best];
            std::swap(queue[best], queue[--open]);
        }
        for (const std::uint32_t slot : queue.subspan(open)) {
            prices[slot] += detours[last] - detours[slot];
        }
        for (; before[last] != nobody; last = before[last]) {
            holders[last] = holders[before[last]];
        }
        holders[last] = newcomer;
    }
};

/// Whether `c` and `d` lie on opposite sides of the line through `a` and `b`, seen from above.
bool straddles(Vec3d a, Vec3d b, Vec3d c, Vec3d d) noexcept {
    const Vec2d way = on_ground(b - a);
    return cross(way, on_ground(c - a)) * cross(way, on_ground(d - a)) < 0;
}

/// Exchanges crossing ways until none is left. Each exchange shortens the total, so this ends.
void uncross(std::span<const Vec3d> members, std::span<const Vec3d> slots,
             std::span<std::uint32_t> holders) noexcept {
    constexpr double surely_less = 1 - 1e-12;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (std::size_t first = 0; first < slots.size(); ++first) {
            for (std::size_t second = 0; second < first; ++second) {
                const Vec3d a = members[holders[first]];
                const Vec3d b = members[holders[second]];
                if (!straddles(a, slots[first], b, slots[second])) continue;
                if (!straddles(b, slots[second], a, slots[first])) continue;
                const double crossed = distance(a, slots[first]) + distance(b, slots[second]);
                const double exchanged = distance(a, slots[second]) + distance(b, slots[first]);
                if (exchanged >= crossed * surely_less) continue;
                std::swap(holders[first], holders[second]);
                has_changed = true;
            }
        }
    }
}

/// The `part`th run of `count` items.
template <class T>
std::span<T> part_of(std::vector<T>& items, std::size_t part, std::size_t count) noexcept {
    return std::span(items).subspan(part * count, count);
}

/// Matches the first two runs of the workspace's points, and returns each slot's member.
std::span<const std::uint32_t> match_points(SlotWorkspace& work, std::size_t count) noexcept {
    shrink_to_unit(part_of(work.points, 0, 2 * count));
    standardize(part_of(work.points, 0, count), part_of(work.points, 2, count));
    standardize(part_of(work.points, 1, count), part_of(work.points, 3, count));
    Matching matching{.members = part_of(work.points, 2, count),
                      .slots = part_of(work.points, 3, count),
                      .prices = part_of(work.numbers, 0, count),
                      .detours = part_of(work.numbers, 1, count),
                      .holders = part_of(work.indices, 1, count),
                      .before = part_of(work.indices, 2, count),
                      .queue = part_of(work.indices, 3, count)};
    for (std::uint32_t member = 0; member < count; ++member) {
        matching.seat(member);
    }
    uncross(part_of(work.points, 0, count), part_of(work.points, 1, count), matching.holders);
    return matching.holders;
}

}  // namespace

template <Vector V>
void match_to_slots(std::span<const BasicAgent<V>> members, std::span<const V> slots,
                    std::span<std::uint32_t> assignment, SlotWorkspace& workspace) {
    const std::size_t count = members.size();
    if (count == 0) return;
    workspace.points.resize(4 * count);
    workspace.numbers.assign(2 * count, 0);
    workspace.indices.assign(4 * count, nobody);

    // Ties and rounding follow this order, which is the same however the members are listed.
    const std::span<std::uint32_t> order = part_of(workspace.indices, 0, count);
    for (std::uint32_t index = 0; index < count; ++index) {
        order[index] = index;
    }
    const auto rank = [&](std::uint32_t index) {
        const Vec3d point = upright(members[index].position);
        return std::tuple(members[index].id, point.x, point.y, point.z, index);
    };
    std::sort(order.begin(), order.end(),
              [&](std::uint32_t a, std::uint32_t b) { return rank(a) < rank(b); });

    for (std::size_t index = 0; index < count; ++index) {
        workspace.points[index] = upright(members[order[index]].position);
        workspace.points[count + index] = upright(slots[index]);
    }
    const std::span<const std::uint32_t> holders = match_points(workspace, count);
    for (std::uint32_t slot = 0; slot < count; ++slot) {
        assignment[order[holders[slot]]] = slot;
    }
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define VEER_INSTANTIATE(V)                                                          \
    template void match_to_slots(std::span<const BasicAgent<V>>, std::span<const V>, \
                                 std::span<std::uint32_t>, SlotWorkspace&);
// NOLINTEND(bugprone-macro-parentheses)
VEER_FOR_EACH_VECTOR(VEER_INSTANTIATE)

}  // namespace veer::detail
