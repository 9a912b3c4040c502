#include "run/logs.hpp"

#include <fmt/format.h>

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
        line.insert(line.end(), payload.members()->begin(), payload.members()->end());
        output_.write(json_text(std::move(line)).append("\n"));
    }
}

Parameters log_parameters() {
    return {
        {"--trace", "FILE", "Write positions, velocities and headings, a JSON line a tick"},
        {"--every", "K", "Trace every K-th tick, besides the first and the last"},
        {"--events", "FILE", "Write a JSON line an event"},
        {"--json", "", "Print the summary as JSON"},
    };
}

Logs::Logs(const Arguments& arguments, Outputs& outputs) {
    const std::uint64_t every = arguments.whole("--every", 1, most_ticks).value_or(1);
    if (const auto path = arguments.text("--events")) events_.emplace(outputs.open("--events", *path));
    if (const auto path = arguments.text("--trace")) trace_.emplace(outputs.open("--trace", *path), every);
}

void Logs::begin(const World& world, std::uint64_t last_tick) {
    if (trace_) trace_->begin(world, last_tick);
}

void Logs::after_step(const World& world) {
    if (events_) events_->after_step(world);
    if (trace_) trace_->after_step(world);
}

}  // namespace veer::cli
