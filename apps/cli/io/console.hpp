#pragma once

#include <string_view>

namespace veer::cli {

/// Writes to standard output at once. Throws a Failure if that is full or closed.
void print(std::string_view text);

/// Writes to standard error, over the status line if there is one.
void print_error(std::string_view text) noexcept;

/// Shows one line on standard error until the next is shown or something is printed. Empty text erases it.
void show_status(std::string_view text) noexcept;

}  // namespace veer::cli
