#include "run/summary.hpp"

#include <fmt/format.h>

#include "wording.hpp"

namespace veer::cli {
namespace {

constexpr std::size_t most_stories = 3;

struct Heading {
    std::string_view event;
    std::string_view text;  ///< Empty for an event that is too routine to mention.
};

/// An event that is not listed goes by its own name.
constexpr Heading headings[] = {
    {"aiGoalSeek.steeringComputed", ""},
    {"aiGoalSeek.pushing.started", "Pushes"},
    {"goal.scored", "Goals"},
    {"agent.arrived", "Arrivals"},
    {"agent.stuck", "Stuck"},
    {"monster.targetChanged", "Retargets"},
    {"missile.spawned", "Shots"},
    {"missile.hit", "Hits"},
    {"contact.began", "Contacts"},
    {"contact.ended", ""},
    {"missile.grazed", "Grazes"},
    {"missile.expired", "Spent shots"},
    {"wave.started", "Waves"},
    {"boss.phaseChanged", "Boss phases"},
    {"entity.destroyed", "Removed"},
};

std::string_view heading_of(std::string_view event) {
    for (const Heading& heading : headings) {
        if (heading.event == event) return heading.text;
    }
    return event;
}

/// A few words on an event that deserves them, or nothing.
std::string story_of(const World& world, const Event& event) {
    const auto name = [&](const Identity& identity) { return printable(world.text(identity.id), 40); };
    if (const auto* goal = std::get_if<GoalScored>(&event)) {
        const Identity& scorer = goal->last_touched_by.id.empty() ? goal->ball : goal->last_touched_by;
        return name(scorer) + " into " + name(goal->goal);
    }
    if (const auto* arrival = std::get_if<AgentArrived>(&event)) return name(arrival->entity);
    if (const auto* removal = std::get_if<EntityDestroyed>(&event)) return name(removal->entity);
    return {};
}

std::string row(std::string_view heading, std::string_view text) {
    return fmt::format("  {:<12} {}\n", heading, text);
}

std::string duration_text(double seconds) {
    if (seconds < 0.9995e-3) return fmt::format("{:.3g} us", seconds * 1e6);
    return seconds < 0.9995 ? fmt::format("{:.3g} ms", seconds * 1e3) : fmt::format("{:.1f} s", seconds);
}

std::string speed_text(const Runner& runner, double tick_seconds, double tick_rate) {
    const double pace = 1 / (tick_seconds * tick_rate);
    return fmt::format("{} a tick, {} times real time ({}, {})", duration_text(tick_seconds),
                       pace < 10 ? fmt::format("{:.2f}", pace) : grouped(static_cast<std::uint64_t>(pace)),
                       simd_name(runner.simd()), counted(runner.threads(), "thread", "threads"));
}

}  // namespace

std::string hash_text(std::uint64_t hash) {
    return fmt::format("{:016x}", hash);
}

void Summary::begin(const World& world, std::uint64_t /*last_tick*/) {
    first_tick_ = world.tick();
}

void Summary::after_step(const World& world) {
    for (const Event& event : world.events()) {
        Tally& tally = tallies_[event.index()];
        if (++tally.count > most_stories) continue;
        tally.name = event_name(event);
        const std::string story = story_of(world, event);
        const double seconds = static_cast<double>(world.tick()) / world.settings().tick_rate;
        if (!story.empty()) tally.stories.push_back(fmt::format("{} at {:.1f} s", story, seconds));
    }
}

std::string Summary::events_as_text() const {
    std::string text;
    for (const Tally& tally : tallies_) {
        const std::string_view heading = heading_of(tally.name);
        if (heading.empty()) continue;
        text += row(heading, grouped(tally.count));
        for (const std::string& story : tally.stories) {
            text += row("", story);
        }
        if (!tally.stories.empty() && tally.count > most_stories) text += row("", "...");
    }
    return text;
}

std::string Summary::as_text(const OpenedScene& scene, const Runner& runner, double step_seconds) const {
    const World& world = scene.world.value();
    const std::uint64_t ticks = world.tick() - first_tick_;
    const double tick_rate = world.settings().tick_rate;

    std::string text = scene.name;
    if (!scene.description.empty()) text += ": " + printable(scene.description);
    text += "\n";
    text +=
        row("Ran", fmt::format("{:g} s in {}, ending with {}", static_cast<double>(ticks) / tick_rate,
                               counted(ticks, "tick", "ticks"), counted(world.size(), "entity", "entities")));
    text += events_as_text();
    if (step_seconds > 0) {
        text += row("Speed", speed_text(runner, step_seconds / static_cast<double>(ticks), tick_rate));
    }
    return text + row("Hash", hash_text(world.hash()));
}

std::string Summary::as_json(const World& world, const Runner& runner, double step_seconds) const {
    Value::Members events;
    for (const Tally& tally : tallies_) {
        if (tally.count > 0) events.push_back({std::string(tally.name), tally.count});
    }
    const Value::Members summary = {
        {"tick", world.tick()},
        {"entities", world.size()},
        {"hash", hash_text(world.hash())},
        {"simd", simd_name(runner.simd())},
        {"threads", runner.threads()},
        {"stepSeconds", step_seconds},
        {"events", std::move(events)},
    };
    return to_json(summary) + "\n";
}

}  // namespace veer::cli
