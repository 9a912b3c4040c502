#include "run/logs.hpp"

#include <fmt/core.h>

#include <iterator>

namespace veer::cli {
namespace {

/// Each number is the shortest text that reads back as the same float.
void append_vector(std::string& text, std::string_view key, Vec3 vector) {
    fmt::format_to(std::back_inserter(text), ",\"{}\":[{},{},{}]", key, vector.x, vector.y, vector.z);
}

std::string json_text(const Value& value) {
    std::string text = to_json(value);
    if (text.empty()) throw std::bad_alloc();
    return text;
}

}  // namespace

void TraceLog::begin(const World& world, std::uint64_t last_tick) {
    last_tick_ = last_tick;
    write_line(world);
}

void TraceLog::after_step(const World& world) {
    if (world.tick() % every_ == 0 || world.tick() == last_tick_) write_line(world);
}

void TraceLog::write_line(const World& world) {
    output_.write(fmt::format(R"({{"tick":{},"entities":[)", world.tick()));
    std::string text;
    std::string_view separator;
    for (const Entity entity : world.view<>()) {
        const std::optional<Vec3> position = world.position(entity);
        if (!position) continue;
        text.assign(separator).append(R"({"id":)").append(json_text(world.id(entity)));
        append_vector(text, "position", *position);
        append_vector(text, "velocity", world.velocity(entity).value());
        append_vector(text, "forward", world.forward(entity).value());
        output_.write(text.append("}"));
        separator = ",";
    }
    output_.write("]}\n");
}

void EventLog::after_step(const World& world) {
    for (const Event& event : world.events()) {
        Value::Members line = {{"tick", world.tick()}, {"name", event_name(event)}};
        const Value payload = world.describe(event);
        if (payload.members() == nullptr) throw std::bad_alloc();
        line.insert(line.end(), payload.members()->begin(), payload.members()->end());
        output_.write(json_text(std::move(line)).append("\n"));
    }
}

}  // namespace veer::cli
