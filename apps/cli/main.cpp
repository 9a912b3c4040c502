#include <new>

#include "command_line.hpp"
#include "commands/commands.hpp"
#include "io/console.hpp"
#include "io/platform.hpp"

namespace veer::cli {
namespace {

Program describe_program() {
    return {
        .summary = "Runs, checks and draws scenes of steering characters.",
        .version = "veer " VEER_VERSION,
        .footer =
            "Start with \"veer list\", then \"veer run pitch\" or \"veer render school -o school.svg\".",
        .subcommands = {run_command(), render_command(), check_command(), list_command(), new_command(),
                        schema_command(), sync_test_command(), replay_command(), diff_command(),
                        route_command(), import_command()},
    };
}

int report(ExitCode code, const char* message) noexcept {
    print_error("veer: error: ");
    print_error(message);
    print_error("\n");
    return static_cast<int>(code);
}

}  // namespace
}  // namespace veer::cli

int main(int argc, char** argv) {
    using namespace veer::cli;
    try {
        prepare_process();
        const std::vector<std::string> words(argv + 1, argv + argc);
        return static_cast<int>(dispatch(describe_program(), words));
    } catch (const Failure& failure) {
        return report(failure.code(), failure.what());
    } catch (const std::bad_alloc&) {
        return report(ExitCode::failure, "out of memory");
    } catch (const std::exception& error) {
        return report(ExitCode::failure, error.what());
    }
}
