#pragma once

// The parts of veer_hashes. Each prints lines of "name hash". The program is also built with -ffast-math,
// so it does no arithmetic on reals that could round: inputs are made from bits, and results read as bits.

#include <string>
#include <string_view>

#include "veer/flock.hpp"

namespace veer::matrix {

struct Options {
    BatchOptions machine;
    bool whole_scenes = true;  ///< Otherwise each scene stops after its opening.
    std::string write_saves;   ///< A folder for each scene's save, or empty.
    std::string read_saves;    ///< A folder of saves to continue, or empty.
};

void print_functions();
void print_batches(const BatchOptions& machine);
void print_route_maps();
void print_scenes(const Options& options);

/// Says why on standard error, and exits with status 1.
[[noreturn]] void fail(std::string_view place, std::string_view cause);

/// The value of a call that has to work.
template <class T>
T must(Result<T> result) {
    if (!result) fail(result.error().place(), result.error().cause());
    if constexpr (!std::is_void_v<T>) return *std::move(result);
}

}  // namespace veer::matrix
