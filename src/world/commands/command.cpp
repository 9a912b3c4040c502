// Command: the records that its named constructors make.

#include "veer/command.hpp"

namespace veer {
namespace {

Value::Members command_members(std::string_view name, std::string_view entity_id) {
    return {{"command", name}, {"entityId", entity_id}};
}

}  // namespace

Command Command::despawn(std::string_view entity_id) {
    return Command(command_members("despawn", entity_id));
}

Command Command::spawn(std::string_view entity_id, std::string_view prefab, std::optional<Vec3> position) {
    Value::Members members = command_members("spawn", entity_id);
    members.push_back({"prefab", prefab});
    if (position) members.push_back({"position", *position});
    return Command(std::move(members));
}

Command Command::set(std::string_view entity_id, std::string_view component, std::string_view field,
                     Value value) {
    Value::Members members = command_members("set", entity_id);
    members.push_back({"component", component});
    members.push_back({"field", field});
    members.push_back({"value", std::move(value)});
    return Command(std::move(members));
}

Command Command::set_all(std::string_view group, std::string_view component, std::string_view field,
                         Value value) {
    return Command(Value::Members{{"command", "setAll"},
                                  {"group", group},
                                  {"component", component},
                                  {"field", field},
                                  {"value", std::move(value)}});
}

Command Command::enable_goal_seek(std::string_view entity_id, bool enabled) {
    Value::Members members = command_members("aiGoalSeek.enabled.set", entity_id);
    members.push_back({"enabled", enabled});
    return Command(std::move(members));
}

Command Command::fire(std::string_view entity_id, std::optional<Vec3> direction) {
    Value::Members members = command_members("fire", entity_id);
    if (direction) members.push_back({"direction", *direction});
    return Command(std::move(members));
}

}  // namespace veer
