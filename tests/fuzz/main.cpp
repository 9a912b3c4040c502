// Usage: veer_fuzz --TARGET FOLDER [LIBFUZZER FLAG...]
// Writes the target's seeds into the folder and fuzzes from there. In place of the folder, a file is run
// once.

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>

#include "fuzz/targets.hpp"

namespace {

using namespace veer::fuzz;

const Target* chosen = nullptr;

void write_seeds(const std::filesystem::path& folder) {
    int number = 0;
    for (const Bytes& seed : chosen->seeds()) {
        std::ofstream file(folder / ("seed-" + std::to_string(++number)), std::ios::binary);
        file.write(reinterpret_cast<const char*>(seed.data()), static_cast<std::streamsize>(seed.size()));
    }
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    const std::span<char*> words(*arguments, static_cast<std::size_t>(*count));
    require(words.size() >= 3, "the arguments are --TARGET FOLDER");
    for (const Target* target : {&scene_target, &save_target, &recording_target, &replication_target,
                                 &map_target, &script_target, &calls_target}) {
        if (words[1] == "--" + std::string(target->name)) chosen = target;
    }
    require(chosen != nullptr, "the target is scene, save, recording, replication, map, script or calls");
    if (std::filesystem::is_directory(words[2])) write_seeds(words[2]);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chosen->run(std::as_bytes(std::span(data, size)));
    return 0;
}
