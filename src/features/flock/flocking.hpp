#pragma once

// Separation, alignment and cohesion for one agent over a plain list, unchecked.

#include <compare>
#include <cstddef>

#include "math/trig.hpp"
#include "motion/coincident.hpp"
#include "motion/motion.hpp"
#include "motion/seek.hpp"

namespace veer::detail {

/// Those of a list of agents that one agent reacts to.
template <Vector V>
class Neighborhood {
public:
    using T = ScalarOf<V>;

    Neighborhood(const BasicAgent<V>& agent, Neighbors<V> candidates, const NeighborOptions& options) noexcept
        : agent_(agent), candidates_(candidates), radius_(static_cast<T>(options.radius)) {
        if (options.field_of_view && *options.field_of_view < 2 * pi<double> && !is_zero(agent.velocity)) {
            heading_ = unit(agent.velocity);
            least_cosine_ = static_cast<T>(cos(*options.field_of_view / 2));
        }
        if (options.max_neighbors && *options.max_neighbors < candidates.size()) {
            keep_nearest(*options.max_neighbors);
        }
    }

    const BasicAgent<V>& agent() const noexcept { return agent_; }
    T radius() const noexcept { return radius_; }

    /// The sum of `term(neighbor, distance)`, in the list's order; nothing if there is no neighbor.
    template <class Term>
    std::optional<V> sum(Term term) const noexcept {
        V total;
        bool found = false;
        for (std::size_t index = 0; index < candidates_.size(); ++index) {
            const std::optional<Rank> rank = rank_of(index);
            if (!rank || last_kept_ < *rank) continue;
            total = total + term(candidates_[index], rank->distance);
            found = true;
        }
        return found ? std::optional(total) : std::nullopt;
    }

    /// The direction of `sum(term)`, also where that overflows; nothing if the sum is zero.
    template <class Term>
    std::optional<V> direction_of_sum(Term term) const noexcept {
        V total = sum(term).value_or(V{});
        if (!is_finite(total)) {
            total = *sum([&](const BasicAgent<V>& other, T gap) { return term(other, gap) * T{0x1p-40}; });
        }
        return is_zero(total) ? std::nullopt : std::optional(unit(total));
    }

private:
    /// A total order, nearest first.
    struct Rank {
        T distance;
        std::uint64_t id;
        std::size_t index;

        std::partial_ordering operator<=>(const Rank&) const = default;
    };

    static constexpr Rank before_all{-1, 0, 0};
    static constexpr Rank after_all{infinity<T>, 0, 0};

    /// Nothing for a candidate that is the agent itself, too far or out of view.
    std::optional<Rank> rank_of(std::size_t index) const noexcept {
        const BasicAgent<V>& other = candidates_[index];
        const V offset = other.position - agent_.position;
        const T gap = length(offset);
        if (other.id == agent_.id || gap >= radius_) return std::nullopt;
        if (!is_zero(heading_) && gap > 0 && dot(heading_, unit(offset)) < least_cosine_) return std::nullopt;
        return Rank{gap, other.id, index};
    }

    /// One pass over the list for each neighbor kept, which needs no memory.
    void keep_nearest(std::uint32_t count) noexcept {
        last_kept_ = before_all;
        for (std::uint32_t kept = 0; kept < count && last_kept_ < after_all; ++kept) {
            Rank next = after_all;
            for (std::size_t index = 0; index < candidates_.size(); ++index) {
                const std::optional<Rank> rank = rank_of(index);
                if (rank && last_kept_ < *rank && *rank < next) next = *rank;
            }
            last_kept_ = next;
        }
    }

    BasicAgent<V> agent_;
    Neighbors<V> candidates_;
    T radius_;
    /// Zero when the agent sees all around.
    V heading_;
    T least_cosine_ = -1;
    Rank last_kept_ = after_all;
};

template <Vector V>
std::optional<V> separation_velocity(const Neighborhood<V>& neighborhood) noexcept {
    const BasicAgent<V>& agent = neighborhood.agent();
    const auto push = neighborhood.sum([&](const BasicAgent<V>& other, ScalarOf<V> gap) {
        if (gap == 0) return coincident_direction<V>(agent.id, other.id);
        return unit(agent.position - other.position) * (1 - gap / neighborhood.radius());
    });
    if (!push) return std::nullopt;
    return limited_sum(agent.velocity, limit(*push, 1), agent.max_speed, agent.max_speed);
}

template <Vector V>
std::optional<V> alignment_velocity(const Neighborhood<V>& neighborhood) noexcept {
    const auto direction =
        neighborhood.direction_of_sum([](const BasicAgent<V>& other, ScalarOf<V>) { return other.velocity; });
    if (!direction) return std::nullopt;
    return *direction * neighborhood.agent().max_speed;
}

template <Vector V>
std::optional<V> cohesion_velocity(const Neighborhood<V>& neighborhood) noexcept {
    // Offsets keep their precision far from the origin, where a sum of positions would not.
    const BasicAgent<V>& agent = neighborhood.agent();
    const auto direction = neighborhood.direction_of_sum(
        [&](const BasicAgent<V>& other, ScalarOf<V>) { return other.position - agent.position; });
    if (!direction) return std::nullopt;
    return *direction * agent.max_speed;
}

}  // namespace veer::detail
