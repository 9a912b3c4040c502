// The only file that includes CLI11, which is slow to compile. Values stay text here; see Arguments.

#include "command_line.hpp"

#include <CLI/CLI.hpp>

#include "io/console.hpp"
#include "wording.hpp"

namespace veer::cli {
namespace {

void declare(CLI::App& parser, const Parameter& parameter) {
    std::string names = parameter.name;
    if (parameter.letter != '\0') names.append(",-").push_back(parameter.letter);

    if (names.starts_with('-') && parameter.value.empty()) {
        parser.add_flag(names)->description(parameter.help)->disable_flag_override();
        return;
    }
    CLI::Option* option = parser.add_option(names)->description(parameter.help)->type_name(parameter.value);
    option->required(parameter.use == Parameter::Use::required);
    if (parameter.use == Parameter::Use::repeated) option->take_all();
}

Arguments collect(const CLI::App& parser, const Subcommand& subcommand) {
    Arguments arguments;
    for (const Parameter& parameter : subcommand.parameters) {
        const std::vector<std::string>& values = parser.get_option(parameter.name)->results();
        if (values.size() > 1 && parameter.use != Parameter::Use::repeated) {
            throw bad_input(parameter.name + ": is given more than once");
        }
        for (const std::string& value : values) {
            if (value.starts_with("--"))
                throw bad_input(parameter.name + ": has no value before " + printable(value));
            arguments.add(parameter.name, value);
        }
    }
    return arguments;
}

const Subcommand& find_subcommand(const Program& program, const std::string& name) {
    std::string names;
    for (const Subcommand& subcommand : program.subcommands) {
        if (subcommand.name == name) return subcommand;
        names.append(names.empty() ? "" : ", ").append(subcommand.name);
    }
    throw bad_input("there is no command \"" + printable(name) + "\"; the commands are " + names);
}

void declare(CLI::App& parser, const Program& program) {
    parser.footer(program.footer);
    parser.set_version_flag("--version", program.version);
    parser.require_subcommand(0, 1);
    for (const Subcommand& subcommand : program.subcommands) {
        CLI::App* child = parser.add_subcommand(subcommand.name, subcommand.summary)->footer("");
        for (const Parameter& parameter : subcommand.parameters) {
            declare(*child, parameter);
        }
    }
}

}  // namespace

ExitCode dispatch(const Program& program, std::span<const std::string> words) {
    CLI::App parser(program.summary, "veer");
    declare(parser, program);
    if (words.empty()) {
        print_error(parser.help());
        return ExitCode::bad_input;
    }

    const std::string& first = words.front();
    const bool asks_program = first == "-h" || first == "--help" || first == "--version";
    if (!asks_program) find_subcommand(program, first);
    try {
        std::vector<std::string> reversed(words.rbegin(), words.rend());
        parser.parse(reversed);
    } catch (const CLI::CallForVersion&) {
        print(program.version + "\n");
        return ExitCode::success;
    } catch (const CLI::CallForHelp&) {
        print(parser.help());
        return ExitCode::success;
    } catch (const CLI::ParseError& error) {
        throw bad_input(printable(error.what()) + "; see \"veer " + (asks_program ? "" : first + " ") +
                        "--help\"");
    }
    const Subcommand& subcommand = find_subcommand(program, first);
    return subcommand.run(collect(*parser.get_subcommand(first), subcommand));
}

}  // namespace veer::cli
