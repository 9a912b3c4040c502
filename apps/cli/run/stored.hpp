#pragma once

// The save and the recording that a run writes.

#include <optional>

#include "io/output.hpp"
#include "run/runner.hpp"
#include "veer/recording.hpp"

namespace veer::cli {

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
