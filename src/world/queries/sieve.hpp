#pragma once

#include <array>

#include "world/solids/geometry.hpp"

namespace veer::detail {

/// Applies an EntityFilter to the entities as they are now, and gives each that passes as a ball.
class Sieve {
public:
    Sieve(const Simulation& simulation, const EntityFilter& filter)
        : simulation_(simulation), entities_(simulation.entities), filter_(filter) {
        needed_ = {
            &entities_.pool(id_of<Transform>),
            &entities_.pool(filter.tag.empty() ? id_of<Transform> : id_of<Tags>),
            &entities_.pool(filter.component == ComponentId::none ? id_of<Transform> : filter.component)};
        for (const ComponentId id : simulation.catalog->bodies()) {
            if (!entities_.pool(id).empty())
                bodies_[body_count_++] = {&entities_.pool(id), simulation.spec(id).body};
        }
    }

    std::optional<IndexedBall> ball_in(std::uint32_t slot) {
        const bool has_all =
            std::ranges::all_of(needed_, [&](const Pool* pool) { return pool->row(slot) != 0; });
        if (!has_all || !passes(slot)) return std::nullopt;
        return ball_of(slot);
    }

    /// Calls `visit(const IndexedBall&)` for all, in slot order.
    template <class Visit>
    [[gnu::flatten]] void for_each(const Visit& visit) {
        for (std::size_t index = 0; index * 64 < entities_.slot_count(); ++index) {
            const std::uint64_t bits =
                needed_[0]->members(index) & needed_[1]->members(index) & needed_[2]->members(index);
            for (const std::uint32_t slot : SetBits(bits, index)) {
                if (passes(slot)) visit(ball_of(slot));
            }
        }
    }

private:
    struct Source {
        const Pool* pool = nullptr;
        Body (*body)(const void* component) = nullptr;
    };

    /// Leaves the entity's body in `body_`. Neighbors mostly share their rows, so answers are remembered.
    bool passes(std::uint32_t slot) {
        if (!filter_.tag.empty()) {
            const std::uint32_t row = needed_[1]->row(slot);
            if (row != tags_row_) is_tagged_ = has_tag(entities_, slot, filter_.tag);
            tags_row_ = row;
            if (!is_tagged_) return false;
        }
        for (const Source& source : std::span(bodies_).first(body_count_)) {
            const void* component = source.pool->find(slot);
            if (component == nullptr) continue;
            if (component != body_source_) body_ = source.body(component);
            body_source_ = component;
            return !filter_.team || body_.team == *filter_.team;
        }
        body_ = {};
        body_source_ = nullptr;
        return !filter_.team;
    }

    IndexedBall ball_of(std::uint32_t slot) const {
        return {in_space(entities_.positions[slot], simulation_.space()),
                body_.radius ? *body_.radius : radius_of(simulation_, slot), slot};
    }

    const Simulation& simulation_;
    const Storage& entities_;
    EntityFilter filter_;
    std::array<const Pool*, 3> needed_;
    std::array<Source, 4> bodies_;  // More than Veer has.
    std::size_t body_count_ = 0;

    std::uint32_t tags_row_ = 0;
    bool is_tagged_ = false;
    const void* body_source_ = nullptr;
    Body body_;
};

}  // namespace veer::detail
