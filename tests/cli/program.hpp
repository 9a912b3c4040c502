#pragma once

// Runs the real program as a user would: from a shell, in an empty folder.

#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "veer/value.hpp"

namespace veer::test {

struct Outcome {
    int status = 0;  ///< The exit status, or 128 plus the signal that ended the process.
    std::string out;
    std::string err;
};

/// One agent, "A", that drifts along x at 6 units a second.
inline constexpr std::string_view drifter =
    R"({"entities": {"A": {"components": {"Agent": {"velocity": [6, 0, 0], "maxSpeed": 9}}}}})";

class Program : public testing::Test {
protected:
    void SetUp() override;
    void TearDown() override;

    /// Starts a shell command in which `veer` is the program under test. Gives its process id.
    int start(const std::string& command) const;
    Outcome wait_for(int process) const;
    Outcome shell(const std::string& command) const { return wait_for(start(command)); }

    /// The standard output of a command that must succeed.
    std::string output_of(const std::string& command) const;

    /// Expects exit status 2, nothing on standard output, and each of `words` on standard error.
    void expect_refusal(const std::string& command, const std::vector<std::string>& words) const;

    void write(const std::string& name, std::string_view text) const;
    std::string read(const std::string& name) const;
    std::string path(const std::string& name) const { return folder_ + "/work/" + name; }

    /// The names in the folder, hidden ones too, sorted.
    std::vector<std::string> files() const;

private:
    std::string folder_;
};

testing::AssertionResult contains(std::string_view text, std::string_view part);
std::size_t occurrences(std::string_view text, std::string_view part);

/// Each line parsed as JSON. A line that is not JSON fails the test.
std::vector<Value> json_lines(std::string_view text);

/// A record's member. Throws if it is missing.
const Value& member(const Value& record, std::string_view key);

}  // namespace veer::test
