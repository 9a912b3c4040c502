#pragma once

// The files of a run that hold one JSON object a line.

#include <string>

#include "io/output.hpp"
#include "run/runner.hpp"

namespace veer::cli {

/// Writes the motion of every entity that has a position: at the first tick, at each multiple of `every`,
/// and at the last. It holds one entity's text at a time.
class TraceLog : public Observer {
public:
    TraceLog(Output& output, std::uint64_t every) : output_(output), every_(every) {}

    void begin(const World& world, std::uint64_t last_tick) override;
    void after_step(const World& world) override;

private:
    void write_line(const World& world);

    Output& output_;
    std::uint64_t every_;
    std::uint64_t last_tick_ = 0;
};

/// Writes each event's tick, name and payload.
class EventLog : public Observer {
public:
    explicit EventLog(Output& output) : output_(output) {}

    void after_step(const World& world) override;

private:
    Output& output_;
};

/// --trace, --every, --events and --json.
Parameters log_parameters();

/// The logs that the arguments ask for.
class Logs : public Observer {
public:
    Logs(const Arguments& arguments, Outputs& outputs);

    void begin(const World& world, std::uint64_t last_tick) override;
    void after_step(const World& world) override;

private:
    std::optional<EventLog> events_;
    std::optional<TraceLog> trace_;
};

}  // namespace veer::cli
