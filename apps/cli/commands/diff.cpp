#include "commands/commands.hpp"
#include "io/console.hpp"
#include "io/input.hpp"
#include "run/saves.hpp"
#include "run/summary.hpp"

namespace veer::cli {
namespace {

ExitCode diff_saves(const Arguments& arguments) {
    const std::string a = arguments.text("A").value();
    const std::string b = arguments.text("B").value();
    const World first = open_save(read_input(a), input_name(a)).world;
    const World second = open_save(read_input(b), input_name(b)).world;

    std::string when = "at tick " + std::to_string(first.tick());
    if (first.tick() != second.tick()) when += " and tick " + std::to_string(second.tick());
    const std::optional<Difference> difference = first_difference(first, second);
    if (!difference) {
        print("The saves are equal " + when + ", with hash " + hash_text(first.hash()) + "\n");
        return ExitCode::success;
    }
    print("The saves differ " + when + ", first in " +
          difference_text(*difference, input_name(a), input_name(b)));
    return ExitCode::failure;
}

}  // namespace

Subcommand diff_command() {
    const Parameters parameters = {
        {"A", "", "A save", Parameter::Use::required},
        {"B", "", "Another save", Parameter::Use::required},
    };
    return {"diff", "Name the first entity and field in which two saves differ", parameters, diff_saves};
}

}  // namespace veer::cli
