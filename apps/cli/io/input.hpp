#pragma once

#include <cstddef>
#include <string>

namespace veer::cli {

/// Whether `path` is "-" or names something that can be read as a file; a folder cannot.
bool is_input(const std::string& path);

/// The bytes of a file or, for "-", of standard input. Stops soon after `most` bytes, so that an endless
/// input ends. Throws bad input if the file cannot be read.
std::string read_input(const std::string& path, std::size_t most);

}  // namespace veer::cli
