#include <fmt/format.h>

#include "commands/commands.hpp"
#include "io/console.hpp"
#include "io/input.hpp"
#include "run/logs.hpp"
#include "run/summary.hpp"
#include "veer/recording.hpp"
#include "veer/version.hpp"
#include "wording.hpp"

namespace veer::cli {
namespace {

Replay open_recording(const std::string& path) {
    const std::string input = read_input(path);
    Result<Replay> replay = Replay::open(bytes_of(input));
    if (!replay) throw bad_input(input_name(path) + ": " + printable(replay.error().cause(), 250));
    return std::move(*replay);
}

std::string desync_text(const Desync& desync) {
    std::string text = fmt::format("differs at tick {}", desync.tick);
    if (desync.entity.empty()) {
        text += ", in no entity; look at the prefabs, the settings and the commands to come\n";
    } else {
        text += fmt::format(", first in entity \"{}\"{}, field {}\n", printable(desync.entity),
                            desync.is_certain ? "" : " or one of the next 63", desync.field);
    }
    return text + fmt::format("  last agreed: tick {}\n  recorded hash: {}\n  replayed hash: {}\n",
                              desync.last_agreed_tick, hash_text(desync.recorded_hash),
                              hash_text(desync.replayed_hash));
}

std::string verdict(Replay& replay, std::uint64_t ticks) {
    const std::string played =
        counted(ticks, "tick", "ticks") + ", ending on hash " + hash_text(replay.world().hash());
    if (replay.hashes_apply()) return "matches: " + played + "\n";
    return fmt::format(
        "played {}. Its hashes do not apply: it is from simulation version {}, and this is {}\n", played,
        replay.simulation_version(), simulation_version);
}

ExitCode replay_recording(const Arguments& arguments) {
    const Runner runner(arguments);
    const std::string path = arguments.text("FILE").value();
    Replay replay = open_recording(path);
    const std::uint64_t ticks = replay.last_tick() - replay.world().tick();

    Outputs outputs(path);
    Summary summary;
    Logs logs(arguments, outputs);
    const std::array<Observer*, 2> observers = {&summary, &logs};
    std::optional<Desync> desync;
    const double step_seconds =
        runner.run(replay.world(), ticks, observers, [&](World& /*world*/) -> Result<bool> {
            Result<std::optional<Desync>> stepped = replay.step();
            if (!stepped) return stepped.error();
            desync = std::move(*stepped);
            return !desync;
        });
    outputs.commit();

    const std::string text =
        input_name(path) + " " + (desync ? desync_text(*desync) : verdict(replay, ticks));
    if (arguments.has("--json")) {
        print(summary.as_json(replay.world(), runner, step_seconds));
        if (desync || !replay.hashes_apply()) print_error(text);
    } else {
        outputs.tell(text);
    }
    return desync ? ExitCode::failure : ExitCode::success;
}

}  // namespace

Subcommand replay_command() {
    const Parameters own = {{"FILE", "", "A recording, or - for standard input", Parameter::Use::required}};
    return {"replay", "Play a recording and verify its hashes", own + machine_parameters() + log_parameters(),
            replay_recording};
}

}  // namespace veer::cli
