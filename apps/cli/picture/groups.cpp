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

std::string stem_of(std::string id, Role role) {
    if (role == Role::missile) return "Missile";
    if (id.find_last_not_of("0123456789") + 1 < id.size())
        id.erase(id.find_last_not_of("0123456789#_-. ") + 1);
    return id.empty() ? "Unnamed" : id;
}

bool is_scenery(const Group& group) {
    return group.role < Role::agent;
}

}  // namespace

Role role_of(const World& world, Entity entity) {
    if (world.has<Missile>(entity)) return Role::missile;
    if (world.has<Ball>(entity)) return Role::ball;
    if (world.has<Goal>(entity)) return Role::goal;
    const bool acts =
        world.has<Agent>(entity) || world.has<AIGoalSeek>(entity) || world.has<MonsterAI>(entity);
    return acts || world.velocity(entity).value_or(Vec3{}) != Vec3{} ? Role::agent : Role::scenery;
}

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
    const Role role = role_of(world, entity);
    std::pair key(role, stem_of(world.id(entity), role));
    if (groups_.size() >= most_groups && !indices_.contains(key)) key.second = "Others";

    const auto [place, is_new] = indices_.try_emplace(key, groups_.size());
    if (is_new) {
        const std::optional<Color> own = world.get<MeshPrimitive>(entity).value_or(MeshPrimitive{}).color;
        groups_.push_back({.name = key.second, .role = role, .color = own ? *own : next_color(role)});
    }
    return place->second;
}

Color Groups::next_color(Role role) {
    if (role == Role::scenery) return theme::scenery;
    if (role == Role::ball) return theme::ball;
    if (role == Role::missile) return theme::missile;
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
