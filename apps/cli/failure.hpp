#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "veer/result.hpp"

namespace veer::cli {

enum class ExitCode : int {
    success = 0,
    failure = 1,  ///< A run failed, or a comparison differs.
    bad_input = 2,
};

/// Ends the program with a message. Unfinished outputs are removed as the stack unwinds.
class Failure : public std::runtime_error {
public:
    Failure(ExitCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

    ExitCode code() const { return code_; }

private:
    ExitCode code_;
};

inline Failure bad_input(const std::string& message) {
    return {ExitCode::bad_input, message};
}

inline Failure run_failed(const std::string& message) {
    return {ExitCode::failure, message};
}

/// The result's value. An error is thrown as bad input, and blamed on `argument`.
template <class T>
T value_or_blame(Result<T> result, std::string_view argument) {
    if (!result) throw bad_input(std::string(argument).append(": ").append(result.error().cause()));
    if constexpr (!std::is_void_v<T>) return *std::move(result);
}

}  // namespace veer::cli
