#include "io/platform.hpp"

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <stdexcept>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <process.h>
#else
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace veer::cli {
namespace {

std::array<std::atomic<const char*>, 16> unfinished_files;

/// Dies of the signal itself, which is how a shell learns that it should stop its script too.
void on_interrupt(int signal) {
    for (const auto& file : unfinished_files) {
        if (const char* path = file.load()) unlink(path);
    }
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

/// A signal that the parent ignores, as nohup does, stays ignored.
void clean_up_on(int signal) {
    if (std::signal(signal, on_interrupt) == SIG_IGN) std::signal(signal, SIG_IGN);
}

bool replace_unfinished(const char* before, const char* after) noexcept {
    for (auto& file : unfinished_files) {
        if (file.load() != before) continue;
        file.store(after);
        return true;
    }
    return false;
}

}  // namespace

void remove_on_interrupt(const char* path) {
    if (!replace_unfinished(nullptr, path)) throw std::length_error("too many output files");
}

void keep_on_interrupt(const char* path) noexcept {
    replace_unfinished(path, nullptr);
}

bool is_terminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

int process_id() {
    return getpid();
}

#ifdef _WIN32

void prepare_process() {
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    clean_up_on(SIGINT);
}

bool is_open_as(const std::string& /*path*/, std::FILE* /*stream*/) {
    return false;
}

bool is_writable(const std::string& path) {
    constexpr int write_access = 2;
    return _access(path.c_str(), write_access) == 0;
}

bool sync_to_disk(std::FILE* file) {
    return _commit(_fileno(file)) == 0;
}

#else

void prepare_process() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        clean_up_on(signal);
    }
}

bool is_open_as(const std::string& path, std::FILE* stream) {
    struct stat named{};
    struct stat opened{};
    return stat(path.c_str(), &named) == 0 && fstat(fileno(stream), &opened) == 0 &&
           named.st_dev == opened.st_dev && named.st_ino == opened.st_ino;
}

bool is_writable(const std::string& path) {
    return access(path.c_str(), W_OK) == 0;
}

bool sync_to_disk(std::FILE* file) {
    return fsync(fileno(file)) == 0 || errno == EINVAL;  // Some file systems cannot.
}

#endif

}  // namespace veer::cli
