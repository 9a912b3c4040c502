#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "veer/debug_draw.hpp"
#include "veer/function_ref.hpp"
#include "world/simulation.hpp"

namespace veer::detail {

/// A debug drawing in the making. In a plane, all that is added to it is laid at the entity's height.
class Sketch {
public:
    /// How near another agent counts as; nothing if it is no neighbor.
    using Nearness = FunctionRef<std::optional<float>(std::uint32_t other, Vec3 offset)>;

    /// Of the entity in `slot`, or with no_slot of the scenery.
    Sketch(const Simulation& simulation, std::uint32_t slot);

    // What a component's `draw` reads. The simulation is as the entity's steering leaves it: it has not
    // moved.

    const Simulation& simulation() const { return simulation_; }
    std::uint32_t slot() const { return slot_; }
    Vec3 position() const { return position_; }  ///< In the world's space.

    template <class Component>
    const StateOf<Component>& state() const {
        return *simulation_.entities.find<StateOf<Component>>(slot_);
    }

    // What it adds. A `detail` makes the label "Component.detail". A reference holds until the next addition.

    DebugShape& add(DebugKind kind, DebugTopic topic, Vec3 from, Vec3 to);

    /// A circle, or in three dimensions a sphere.
    DebugShape& round(DebugTopic topic, Vec3 center, float radius, std::string_view detail = {});

    /// Lines from each point to the next, `radius` wide on either side.
    void polyline(std::span<const Vec3> points, bool is_closed, DebugTopic topic, float radius);

    /// A line from the entity. It replaces one that the same component drew to the same place.
    void target(Vec3 place, std::string_view detail);

    /// Lines to the `most` nearest of the other agents.
    void neighbors(std::size_t most, Nearness nearness);

    /// Adds "name: value" to the one label that stands at the entity.
    void note(std::string_view name, std::string_view value);

    // For whoever runs the components.

    /// What follows belongs to this component, or to none.
    void turn_to(std::string_view component, Color color);

    std::vector<DebugShape> finish() { return std::move(shapes_); }

private:
    std::string label_for(std::string_view detail) const;

    const Simulation& simulation_;
    std::uint32_t slot_;
    Vec3 origin_;
    Vec3 position_;
    std::string_view component_;
    Color color_;
    int labelled_circles_ = 0;
    std::vector<DebugShape> shapes_;
};

// What a field table alone tells, so that a new component needs no code to be drawn.

/// Draws the entities and points that the struct names, and the radii that its table marks.
void draw_fields(const Record& record, const void* object, Sketch& sketch);

/// Notes each of the struct's choices.
void note_choices(const Record& record, const void* object, Sketch& sketch);

/// Notes its numbers, choices and names, and the flags that are set.
void note_values(const Record& record, const void* object, Sketch& sketch);

/// The entity's own part of the scenery.
void draw_own_scenery(Sketch& sketch);

/// What the entity's components make of it.
FigureRole role_of(const Storage& entities, std::uint32_t slot);

/// For ComponentSpec::draw and Scenery::draw.
template <class Component, auto Draw>
void drawn_as(const void* component, Sketch& sketch) {
    Draw(as<Component>(component), sketch);
}

}  // namespace veer::detail
