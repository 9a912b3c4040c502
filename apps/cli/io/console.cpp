#include "io/console.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "failure.hpp"

namespace veer::cli {
namespace {

std::size_t status_width = 0;

bool put(std::FILE* stream, std::string_view text) noexcept {
    const bool written = text.empty() || std::fwrite(text.data(), 1, text.size(), stream) == text.size();
    return written && std::fflush(stream) == 0;
}

}  // namespace

void print(std::string_view text) {
    show_status("");
    if (!put(stdout, text)) {
        throw run_failed(std::string("cannot write to standard output: ") + std::strerror(errno));
    }
}

void print_error(std::string_view text) noexcept {
    show_status("");
    put(stderr, text);
}

void show_status(std::string_view text) noexcept {
    if (status_width > 0) std::fprintf(stderr, "\r%*s\r", static_cast<int>(status_width), "");
    put(stderr, text);
    status_width = text.size();
}

}  // namespace veer::cli
