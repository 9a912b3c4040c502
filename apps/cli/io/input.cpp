#include "io/input.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "failure.hpp"
#include "veer/save.hpp"
#include "veer/scene.hpp"
#include "wording.hpp"

namespace veer::cli {
namespace {

struct CloseInput {
    void operator()(std::FILE* file) const {
        if (file != stdin) std::fclose(file);
    }
};

Failure unreadable(const std::string& path) {
    const char* reason = std::strerror(errno);
    return bad_input("cannot read " + printable(path) + ": " + reason);
}

/// Throws if an input that begins with `start` may not be `size` bytes long.
void check_size(const std::string& path, const std::string& start, std::uint64_t size) {
    constexpr std::uint64_t largest_stored_bytes = std::uint64_t{1} << 31U;
    const bool is_scene = stored_kind(bytes_of(start)) == StoredKind::other;
    const std::uint64_t limit = is_scene ? max_scene_bytes : largest_stored_bytes;
    if (size <= limit) return;
    throw bad_input(input_name(path) + " is larger than " + std::to_string(limit >> 20U) +
                    " MiB, the most for " + (is_scene ? "a scene" : "a save or a recording"));
}

/// 0 for a pipe or a device.
std::uint64_t size_of_file(const std::string& path) {
    struct stat status{};
    const bool is_file =
        path != "-" && stat(path.c_str(), &status) == 0 && (status.st_mode & S_IFMT) == S_IFREG;
    return is_file ? static_cast<std::uint64_t>(status.st_size) : 0;
}

}  // namespace

bool is_input(const std::string& path) {
    struct stat status{};
    return path == "-" || (stat(path.c_str(), &status) == 0 && (status.st_mode & S_IFMT) != S_IFDIR);
}

std::string input_name(const std::string& path) {
    return path == "-" ? "<stdin>" : printable(path);
}

std::string read_input(const std::string& path) {
    const std::unique_ptr<std::FILE, CloseInput> file(path == "-" ? stdin : std::fopen(path.c_str(), "rb"));
    if (!file) throw unreadable(path);

    std::string bytes;
    std::array<char, 16384> block{};
    const std::uint64_t file_size = size_of_file(path);
    while (std::feof(file.get()) == 0) {
        const std::size_t count = std::fread(block.data(), 1, block.size(), file.get());
        if (std::ferror(file.get()) != 0) throw unreadable(path);
        bytes.append(block.data(), count);
        check_size(path, bytes, std::max<std::uint64_t>(file_size, bytes.size()));
    }
    return bytes;
}

}  // namespace veer::cli
