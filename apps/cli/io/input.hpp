#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "failure.hpp"
#include "wording.hpp"

namespace veer::cli {

/// Whether `path` is "-" or names something that can be read as a file; a folder cannot.
bool is_input(const std::string& path);

/// What messages call the input.
std::string input_name(const std::string& path);

/// The bytes of a file or, for "-", of standard input. Throws bad input if it cannot be read, or is
/// larger than a scene, or else a save or recording, may be.
std::string read_input(const std::string& path);

/// The result's value. An error is thrown as bad input, at its place in the file.
template <class T>
T value_or_blame_file(Result<T> result, const std::string& path) {
    if (result) return *std::move(result);
    if (result.error().code() == ErrorCode::out_of_memory) throw run_failed("out of memory");
    throw bad_input(input_name(path).append(":").append(printable(result.error().message(), 300)));
}

inline std::span<const std::byte> bytes_of(const std::string& input) {
    return std::as_bytes(std::span(input));
}

}  // namespace veer::cli
