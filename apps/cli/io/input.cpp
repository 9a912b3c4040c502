#include "io/input.hpp"

#include <sys/stat.h>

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

std::size_t size_limit(const std::string& start) {
    constexpr std::size_t largest_stored_bytes = std::size_t{1} << 31U;
    return stored_kind(bytes_of(start)) == StoredKind::other ? largest_scene_bytes : largest_stored_bytes;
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
    while (bytes.size() <= size_limit(bytes) && std::feof(file.get()) == 0) {
        const std::size_t count = std::fread(block.data(), 1, block.size(), file.get());
        if (std::ferror(file.get()) != 0) throw unreadable(path);
        bytes.append(block.data(), count);
    }
    return bytes;
}

}  // namespace veer::cli
