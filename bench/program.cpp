#include "program.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <random>

#include "measure.hpp"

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

}  // namespace

double seconds_through_program(const std::string& program, const std::string& scene, int ticks,
                               std::size_t entities) {
    const TemporaryFolder folder;
    const fs::path scene_file = folder.path / "scene.json";
    const fs::path summary_file = folder.path / "summary.json";
    std::ofstream(scene_file) << scene;

    const std::string command = shell_word(program) + " run " + shell_word(scene_file) + " --ticks " +
                                std::to_string(ticks) + " --threads 1 --json > " + shell_word(summary_file);
    require(std::system(command.c_str()) == 0, "this failed: " + command);

    const nlohmann::json summary = nlohmann::json::parse(std::ifstream(summary_file));
    require(summary.at("tick") == ticks && summary.at("entities") == entities,
            "veer run did other work than was asked: " + summary.dump());
    return summary.at("stepSeconds").get<double>();
}

}  // namespace veer::bench
