// Command: the records that its named constructors make.

#include "veer/command.hpp"

namespace veer {

Command Command::make(std::string_view name, Value::Members fields) {
    fields.insert(fields.begin(), {"command", name});
    return Command(std::move(fields));
}

Command Command::despawn(std::string_view entity_id) {
    return make("despawn", {{"entityId", entity_id}});
}

Command Command::spawn(std::string_view entity_id, std::string_view prefab, std::optional<Vec3> position) {
    Value::Members fields = {{"entityId", entity_id}, {"prefab", prefab}};
    if (position) fields.push_back({"position", *position});
    return make("spawn", std::move(fields));
}

Command Command::set(std::string_view entity_id, std::string_view component, std::string_view field,
                     Value value) {
    return make(
        "set",
        {{"entityId", entity_id}, {"component", component}, {"field", field}, {"value", std::move(value)}});
}

Command Command::set_all(std::string_view group, std::string_view component, std::string_view field,
                         Value value) {
    return make("setAll",
                {{"group", group}, {"component", component}, {"field", field}, {"value", std::move(value)}});
}

Command Command::add_component(std::string_view entity_id, std::string_view component,
                               Value::Members fields) {
    return make("addComponent",
                {{"entityId", entity_id}, {"component", component}, {"value", std::move(fields)}});
}

Command Command::remove_component(std::string_view entity_id, std::string_view component) {
    return make("removeComponent", {{"entityId", entity_id}, {"component", component}});
}

Command Command::add_tag(std::string_view entity_id, std::string_view tag) {
    return make("addTag", {{"entityId", entity_id}, {"tag", tag}});
}

Command Command::remove_tag(std::string_view entity_id, std::string_view tag) {
    return make("removeTag", {{"entityId", entity_id}, {"tag", tag}});
}

Command Command::set_tiles(std::string_view entity_id, int column, int row, std::string_view map) {
    Value::Items lines;
    for (std::size_t start = 0; start < map.size();) {
        const std::string_view line = map.substr(start, map.find('\n', start) - start);
        lines.emplace_back(line);
        start += line.size() + 1;
    }
    return make("setTiles",
                {{"entityId", entity_id}, {"column", column}, {"row", row}, {"map", std::move(lines)}});
}

Command Command::impulse(std::string_view entity_id, Vec3 velocity) {
    return make("impulse", {{"entityId", entity_id}, {"velocity", velocity}});
}

Command Command::enable_goal_seek(std::string_view entity_id, bool enabled) {
    return make("aiGoalSeek.enabled.set", {{"entityId", entity_id}, {"enabled", enabled}});
}

Command Command::fire(std::string_view entity_id, std::optional<Vec3> direction) {
    Value::Members fields = {{"entityId", entity_id}};
    if (direction) fields.push_back({"direction", *direction});
    return make("fire", std::move(fields));
}

}  // namespace veer
