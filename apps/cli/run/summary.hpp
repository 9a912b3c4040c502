#pragma once

#include <array>
#include <string>
#include <vector>

#include "run/runner.hpp"
#include "run/scene_argument.hpp"

namespace veer::cli {

/// Counts what happens in a run, and tells it to people or to scripts.
class Summary : public Observer {
public:
    void begin(const World& world, std::uint64_t last_tick) override;
    void after_step(const World& world) override;

    std::string as_text(const OpenedScene& scene, const Runner& runner, double step_seconds) const;
    std::string as_json(const World& world, const Runner& runner, double step_seconds) const;

private:
    /// The events of one kind.
    struct Tally {
        std::string_view name;
        std::uint64_t count = 0;
        std::vector<std::string> stories;  ///< Of the first few.
    };

    std::string events_as_text() const;

    std::uint64_t first_tick_ = 0;
    std::array<Tally, std::variant_size_v<Event>> tallies_;
};

/// A world's hash as 16 hexadecimal digits.
std::string hash_text(std::uint64_t hash);

}  // namespace veer::cli
