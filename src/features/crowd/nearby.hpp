#pragma once

// Choosing the neighbors and the walls that an agent reacts to.

#include <algorithm>
#include <span>

#include "features/crowd/prepare.hpp"

namespace veer::detail::crowd {

/// The least `Capacity` of the items offered, or fewer, in order. Items have a total order `<`.
template <class Item, std::uint32_t Capacity>
class Shortlist {
public:
    explicit Shortlist(std::uint32_t limit = Capacity) noexcept : limit_(limit) {}

    bool full() const noexcept { return count_ == limit_; }
    std::span<const Item> items() const noexcept { return {items_, count_}; }

    /// An item that is on the list already is ignored.
    void offer(const Item& item) noexcept {
        if (full() && !(item < items_[count_ - 1])) return;
        std::uint32_t place = count_;
        while (place > 0 && item < items_[place - 1]) {
            --place;
        }
        if (place > 0 && !(items_[place - 1] < item)) return;
        if (!full()) ++count_;
        std::copy_backward(items_ + place, items_ + count_ - 1, items_ + count_);
        items_[place] = item;
    }

private:
    Item items_[Capacity];
    std::uint32_t count_ = 0;
    std::uint32_t limit_;
};

struct NearAgent {
    std::uint32_t key;  ///< From `nearness_key`.
    std::uint64_t scrambled_id;
    std::size_t index;

    friend bool operator<(const NearAgent& a, const NearAgent& b) noexcept {
        if (a.key != b.key) return a.key < b.key;
        return a.scrambled_id != b.scrambled_id ? a.scrambled_id < b.scrambled_id : a.index < b.index;
    }
};

using NearAgents = Shortlist<NearAgent, max_neighbors>;

/// The walls around one agent. Add all within `reach()`, in any order, and then call `finish`.
template <PlaneVector V>
class NearWalls {
    using T = ScalarOf<V>;

public:
    NearWalls(const Body<V>& body, const Intent<V>& intent, const Timing<T>& timing) noexcept;

    /// From the agent's center.
    T reach() const noexcept { return reach_; }
    static T reach_of(const Body<V>& body, const Intent<V>& intent, const Timing<T>& timing) noexcept {
        return clearance_of(body, intent) +
               max(intent.max_speed * max(timing.step, wall_time), 2 * body.radius);
    }

    void add_segment(const BasicWallSegment<V>& wall, T thickness = 0) noexcept;

    /// The nearest point of a solid. `distance` is from the agent's center, and negative inside.
    void add_surface(V normal, T distance) noexcept;

    WallEffect<V> finish() noexcept;

    /// Nearest first. Valid after `finish`.
    std::span<const WallContact<V>> contacts() const noexcept { return {contacts_, contact_count_}; }

private:
    struct Seen {
        T distance;
        V normal;
        V ends[2];  ///< From the agent's center.

        bool operator<(const Seen& other) const noexcept;
    };

    /// The radius, and a little for the rounding of positions.
    static T clearance_of(const Body<V>& body, const Intent<V>& intent) noexcept {
        return max(body.radius, (largest_component(body.position) + intent.max_speed) * (16 * epsilon<T>));
    }

    bool is_hidden(const Seen& wall) const noexcept;
    void widen_tight_gaps() noexcept;
    V slide() const noexcept;

    const Body<V>& body_;
    const Intent<V>& intent_;
    const Timing<T>& timing_;
    T clearance_;
    T reach_;
    Shortlist<Seen, 48> seen_;
    WallContact<V> contacts_[max_walls];
    std::size_t contact_count_ = 0;
};

/// The effect on an agent with no wall in reach.
template <PlaneVector V>
inline constexpr WallEffect<V> no_walls{{}, max_parameter, 0};

}  // namespace veer::detail::crowd
