#include "picture/groups.hpp"

#include <algorithm>

#include "picture/theme.hpp"
#include "veer/components.hpp"

namespace veer::cli {
namespace {

/// Past this many, new stems share one group a role, so that a scene of unrelated ids can be thinned too.
constexpr std::size_t most_groups = 64;

/// Scenery is stored once and a missing wall misleads, so far more of it is drawn.
constexpr std::size_t most_scenery = 20'000;

std::string stem_of(const World& world, Entity entity) {
    if (const std::optional<Missile> missile = world.get<Missile>(entity))
        return missile->from_player ? "Player missile" : "Missile";
    std::string id = world.id(entity);
    if (id.find_last_not_of("0123456789") + 1 < id.size())
        id.erase(id.find_last_not_of("0123456789#_-. ") + 1);
    return id.empty() ? "Unnamed" : id;
}

bool is_scenery(const Group& group) {
    return group.role < Role::agent;
}

}  // namespace

Groups::Groups(const World& world, std::size_t most_drawn) {
    for (const Entity entity : world.view<Transform>()) {
        const std::size_t index = group_of(world, entity);
        ++groups_[index].founders;
    }
    thin(true, most_scenery);
    thin(false, most_drawn);
}

std::optional<std::size_t> Groups::admit(const World& world, Entity entity) {
    const std::size_t index = group_of(world, entity);
    Group& group = groups_[index];
    if (group.arrivals++ % group.stride != 0) return std::nullopt;
    return index;
}

std::size_t Groups::group_of(const World& world, Entity entity) {
    const Figure figure = figure_of(world, entity).value();
    std::pair key(figure.role, stem_of(world, entity));
    if (groups_.size() >= most_groups && !indices_.contains(key)) key.second = "Others";

    const auto [place, is_new] = indices_.try_emplace(key, groups_.size());
    if (is_new) {
        groups_.push_back({.name = key.second,
                           .role = figure.role,
                           .color = color_for(figure),
                           .width = std::max(figure.size.x, figure.size.z),
                           .is_round = figure.shape == FigureShape::sphere});
    }
    return place->second;
}

/// The library's colors for agents and goals may happen to be alike, and a legend's must not.
Color Groups::color_for(const Figure& founder) {
    if (founder.has_mesh_color || (founder.role != Role::agent && founder.role != Role::goal))
        return founder.color;
    return theme::groups[colors_used_++ % theme::groups.size()];
}

/// The groups that do not fit share one stride, so that they keep their proportions.
void Groups::thin(bool scenery, std::size_t most_drawn) {
    const std::size_t small = most_drawn / most_groups;
    std::size_t in_large_groups = 0;
    for (const Group& group : groups_) {
        if (is_scenery(group) == scenery && group.founders > small) in_large_groups += group.founders;
    }
    for (Group& group : groups_) {
        if (is_scenery(group) != scenery || group.founders <= small) continue;
        group.stride = (in_large_groups + most_drawn - 1) / most_drawn;
    }
}

}  // namespace veer::cli
