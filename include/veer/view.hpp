#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "veer/api.h"
#include "veer/entity.hpp"

namespace veer {
namespace detail {

struct Simulation;
struct WorldAccess;

/// The first entity from `slot` onward that has all of `components`, given by their keys, or the default
/// handle.
VEER_API Entity next_entity(const Simulation& simulation, std::uint32_t slot,
                            std::span<const std::uint64_t> components) noexcept;

}  // namespace detail

/// A range of entities, from World::view().
template <std::size_t ComponentCount>
class View {
public:
    class Iterator {
    public:
        using value_type = Entity;
        using difference_type = std::ptrdiff_t;

        /// The end of every view.
        Iterator() = default;
        /// One that stands at `entity`.
        Iterator(const View& view, Entity entity) noexcept : view_(&view), entity_(entity) {}

        Entity operator*() const noexcept { return entity_; }
        Iterator& operator++() noexcept { return *this = view_->from(entity_.index + 1); }
        Iterator operator++(int) noexcept {
            const Iterator before = *this;
            ++*this;
            return before;
        }
        bool operator==(const Iterator& other) const noexcept { return entity_ == other.entity_; }

    private:
        const View* view_ = nullptr;
        Entity entity_;
    };

    /// For World::view(), from which a game gets one.
    View(const detail::Simulation& simulation, std::array<std::uint64_t, ComponentCount> components) noexcept
        : simulation_(&simulation), components_(components) {}

    /// The entity in the lowest slot.
    Iterator begin() const noexcept { return from(0); }
    /// Past the last entity.
    Iterator end() const noexcept { return {}; }

private:
    Iterator from(std::uint32_t slot) const noexcept {
        return {*this, detail::next_entity(*simulation_, slot, components_)};
    }

    const detail::Simulation* simulation_;
    std::array<std::uint64_t, ComponentCount> components_;
};

}  // namespace veer
