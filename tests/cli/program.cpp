#include "cli/program.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <fstream>

#include "veer/scene.hpp"

namespace veer::test {

void Program::SetUp() {
    folder_ = testing::TempDir() + "veer-test-XXXXXX";
    ASSERT_NE(mkdtemp(folder_.data()), nullptr);
    std::filesystem::create_directory(path(""));
}

void Program::TearDown() {
    std::filesystem::remove_all(folder_);
}

int Program::start(const std::string& command) const {
    const std::string script =
        "cd \"$1\" && PATH=\"$2:$PATH\" && exec </dev/null >../out 2>../err\n" + command;
    const std::string folder = path("");
    const int process = fork();
    if (process < 0) throw std::runtime_error("cannot start a process");
    if (process > 0) return process;
    std::signal(SIGINT, SIG_DFL);  // A test runner in the background ignores it.
    execlp("bash", "bash", "-o", "pipefail", "-c", script.c_str(), "bash", folder.c_str(),
           VEER_PROGRAM_FOLDER, nullptr);
    _exit(127);
}

Outcome Program::wait_for(int process) const {
    int status = 0;
    EXPECT_EQ(waitpid(process, &status, 0), process);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read("../out"), read("../err")};
}

std::string Program::output_of(const std::string& command) const {
    const Outcome outcome = shell(command);
    EXPECT_EQ(outcome.status, 0) << command << "\n" << outcome.err;
    return outcome.out;
}

void Program::expect_refusal(const std::string& command, const std::vector<std::string>& words) const {
    SCOPED_TRACE(command);
    const Outcome outcome = shell(command);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(outcome.out, "");
    for (const std::string& word : words) {
        EXPECT_TRUE(contains(outcome.err, word));
    }
}

void Program::write(const std::string& name, std::string_view text) const {
    std::ofstream(path(name), std::ios::binary) << text;
}

std::string Program::read(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(path(name), std::ios::binary).rdbuf();
    return text.str();
}

std::vector<std::string> Program::files() const {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(path(""))) {
        names.push_back(entry.path().filename().string());
    }
    std::sort(names.begin(), names.end());
    return names;
}

testing::AssertionResult contains(std::string_view text, std::string_view part) {
    if (occurrences(text, part) > 0) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "no \"" << part << "\" in: " << text.substr(0, 2000);
}

std::size_t occurrences(std::string_view text, std::string_view part) {
    std::size_t count = 0;
    for (auto at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) {
        ++count;
    }
    return count;
}

std::vector<Value> json_lines(std::string_view text) {
    std::vector<Value> values;
    std::istringstream lines{std::string(text)};
    for (std::string line; std::getline(lines, line);) {
        const Result<Value> value = from_json(line);
        EXPECT_TRUE(value) << line;
        if (value) values.push_back(*value);
    }
    return values;
}

const Value& member(const Value& record, std::string_view key) {
    const Value* value = record.find(key);
    if (value == nullptr) throw std::runtime_error("no \"" + std::string(key) + "\" in " + to_json(record));
    return *value;
}

}  // namespace veer::test
