#include "program.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <stdexcept>

#include "veer/scene.hpp"

namespace veer::bench {
namespace {

namespace fs = std::filesystem;

struct TemporaryFolder {
    fs::path path = fs::temp_directory_path() / ("veer-bench-" + std::to_string(std::random_device()()));

    TemporaryFolder() { require(fs::create_directory(path), path.string() + " already exists"); }
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder() {
        std::error_code ignored;
        fs::remove_all(path, ignored);
    }
};

/// One word for a POSIX shell.
std::string shell_word(const fs::path& path) {
    std::string word = "'";
    for (const char letter : fs::absolute(path).string()) {
        word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    }
    return word + "'";
}

/// A member of the program's summary, as the kind that `get` gives.
template <class Kind>
Kind member_of(const Value& summary, const std::string& key, const Kind* (Value::*get)() const noexcept) {
    const Value* member = summary.find(key);
    const Kind* content = member == nullptr ? nullptr : (member->*get)();
    if (content == nullptr) throw std::runtime_error("the summary of veer run has no " + key);
    return *content;
}

}  // namespace

ProgramRun run_program(const Settings& settings, const std::string& scene, int ticks) {
    const TemporaryFolder folder;
    const fs::path scene_file = folder.path / "scene.json";
    const fs::path summary_file = folder.path / "summary.json";
    const fs::path memory_file = folder.path / "kibibytes.txt";
    std::ofstream(scene_file) << scene;

    const std::string command = "env time -f %M -o " + shell_word(memory_file) + " " +
                                shell_word(settings.program) + " run " + shell_word(scene_file) +
                                " --ticks " + std::to_string(ticks) + " --threads 1 --json > " +
                                shell_word(summary_file);
    require(std::system(command.c_str()) == 0, "this failed: " + command);

    std::ifstream file(summary_file);
    const std::string text(std::istreambuf_iterator<char>(file), {});
    const Result<Value> summary = from_json(text);
    require(static_cast<bool>(summary), "veer run gave no summary: " + text);
    require(member_of(*summary, "tick", &Value::number) == ticks,
            "veer run did other work than was asked: " + text);
    std::size_t kibibytes = 0;
    require(static_cast<bool>(std::ifstream(memory_file) >> kibibytes), "time reported no memory");
    return {.step_seconds = member_of(*summary, "stepSeconds", &Value::number),
            .entities = static_cast<std::size_t>(member_of(*summary, "entities", &Value::number)),
            .hash = std::stoull(member_of(*summary, "hash", &Value::text), nullptr, 16),
            .peak_bytes = kibibytes * 1024};
}

void add_world_and_program(std::vector<Contender>& contenders, const Settings& settings,
                           const std::string& scene, int ticks, double target) {
    const SharedStepper world = step_world(load_world(scene));
    const auto run = [=] {
        const ProgramRun result = run_program(settings, scene, ticks);
        require(result.hash == world->digest(), "veer run and the world ended differently");
        return result.step_seconds / ticks / static_cast<double>(world->agents());
    };
    contenders.push_back(stepping("world", world, ticks));
    contenders.push_back({"veer run", run, target});
}

}  // namespace veer::bench
