#pragma once

// The subcommands, one a file. main.cpp lists them in the order of the help.

#include "command_line.hpp"

namespace veer::cli {

Subcommand run_command();
Subcommand render_command();
Subcommand check_command();
Subcommand list_command();
Subcommand new_command();
Subcommand schema_command();
Subcommand sync_test_command();
Subcommand replay_command();
Subcommand diff_command();
Subcommand route_command();
Subcommand import_command();

}  // namespace veer::cli
