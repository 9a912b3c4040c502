#pragma once

// Saves and recordings, in and out.

#include <optional>
#include <string>

#include "io/output.hpp"
#include "run/runner.hpp"
#include "veer/difference.hpp"
#include "veer/recording.hpp"
#include "veer/save.hpp"

namespace veer::cli {

/// The world of a save that messages call `name`. Throws bad input if `input` is anything else.
LoadedWorld open_save(const std::string& input, const std::string& name);

/// A save as a scene. The overrides edit its world; a seed is refused.
Scene resume_save(const std::string& input, const SceneOptions& options);

/// `entity "A", field Agent.maxSpeed`, and under it a line for each value, headed as given.
std::string difference_text(const Difference& difference, const std::string& first,
                            const std::string& second);

/// --save, --record and --hash-every.
Parameters stored_parameters();

/// The save and the recording that the arguments ask for.
class StoredOutputs : public Observer {
public:
    /// A save may replace the input if that is one too.
    StoredOutputs(const Arguments& arguments, Outputs& outputs, bool input_is_save);

    void begin(const World& world, std::uint64_t last_tick) override;
    void after_step(const World& world) override;

    /// Writes both.
    void finish(const World& world);

private:
    RecorderOptions options_;
    Output* save_ = nullptr;
    Output* recording_ = nullptr;
    std::optional<Recorder> recorder_;
};

}  // namespace veer::cli
