#pragma once

#include <span>
#include <string>
#include <vector>

#include "arguments.hpp"
#include "failure.hpp"

namespace veer::cli {

/// One thing that a subcommand takes.
struct Parameter {
    enum class Use { optional, required, repeated };

    std::string name;   ///< "--ticks", or "SCENE" for a positional one.
    std::string value;  ///< What the help calls an option's value. An option without one is a flag.
    std::string help;
    Use use = Use::optional;
    char letter = '\0';  ///< A short form: 'o' for "-o".
};

using Parameters = std::vector<Parameter>;

inline Parameters operator+(Parameters first, const Parameters& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

struct Subcommand {
    std::string name;
    std::string summary;
    Parameters parameters;
    ExitCode (*run)(const Arguments& arguments) = nullptr;
};

struct Program {
    std::string summary;
    std::string version;
    std::string footer;
    std::vector<Subcommand> subcommands;
};

/// Runs the subcommand that `words` ask for, or prints help. `words` leaves out the program's own name.
ExitCode dispatch(const Program& program, std::span<const std::string> words);

}  // namespace veer::cli
