#pragma once

// Sorts entities into the groups of the legend, and thins those that are too large to draw.

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "veer/color.hpp"
#include "veer/debug_draw.hpp"
#include "veer/world.hpp"

namespace veer::cli {

using Role = FigureRole;

/// The entities of one role whose ids differ only by a trailing number, as "Fish#1" and "Fish#2" do.
struct Group {
    std::string name;
    Role role = Role::agent;
    Color color;               ///< Its first member's own, or else one from the theme.
    float width = 0;           ///< Its first member's.
    bool is_round = false;     ///< Its first member is a sphere.
    std::size_t founders = 0;  ///< Members at the start of the run.
    std::size_t arrivals = 0;  ///< Members seen so far, founders among them.
    std::size_t stride = 1;    ///< One member in this many is drawn.
};

class Groups {
public:
    Groups() = default;

    /// Counts the world's entities, and sets strides so that about `most_drawn` of those that move are drawn.
    /// Small groups stay whole.
    Groups(const World& world, std::size_t most_drawn);

    /// Counts a newcomer in. Gives its group, or nothing if it is not to be drawn.
    std::optional<std::size_t> admit(const World& world, Entity entity);

    const std::vector<Group>& all() const { return groups_; }

private:
    std::size_t group_of(const World& world, Entity entity);
    Color color_for(const Figure& founder);
    void thin(bool scenery, std::size_t most_drawn);

    std::vector<Group> groups_;
    std::map<std::pair<Role, std::string>, std::size_t> indices_;
    std::size_t colors_used_ = 0;
};

}  // namespace veer::cli
