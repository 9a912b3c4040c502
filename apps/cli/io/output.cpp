#include "io/output.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <utility>

#include "failure.hpp"
#include "io/console.hpp"
#include "io/platform.hpp"
#include "wording.hpp"

namespace veer::cli {
namespace {

namespace fs = std::filesystem;

bool is_regular(const std::string& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

/// Whether renaming onto `path` would replace a device, a pipe or a descriptor that the caller holds open.
bool is_stream(const std::string& path) {
    std::error_code ignored;
    const bool special = fs::exists(path, ignored) && !is_regular(path);
    return special || path.starts_with("/dev/fd/") || path.starts_with("/proc/self/fd/");
}

/// The file that `path` leads to, which need not exist yet. Empty if links go round in a circle.
std::string follow_links(fs::path path) {
    constexpr int most_links = 40;
    std::error_code ignored;
    for (int links = 0; fs::is_symlink(path, ignored); ++links) {
        if (links == most_links) return {};
        path = path.parent_path() / fs::read_symlink(path, ignored);
    }
    return fs::weakly_canonical(fs::absolute(path, ignored), ignored).string();
}

bool is_same_file(const std::string& input, const std::string& output) {
    if (input.empty() || output == "-" || !is_regular(output)) return false;
    std::error_code ignored;
    return input == "-" ? is_open_as(output, stdin) : fs::equivalent(input, output, ignored);
}

}  // namespace

Output::Output(std::string option, std::string path) : option_(std::move(option)), path_(std::move(path)) {
    if (path_.empty()) throw bad_input(option_ + ": needs a file name, or - for standard output");
    open();
    if (file_ == nullptr) throw bad_input(trouble(errno));
}

Output::~Output() {
    if (file_ != nullptr && file_ != stdout && file_ != stderr) std::fclose(file_);
    if (temporary_.empty()) return;
    std::remove(temporary_.c_str());
    keep_on_interrupt(temporary_.c_str());
}

void Output::open() {
    // Standard output may itself be /dev/null, which is no reason to move the summary elsewhere.
    const bool may_be_standard = path_ != "/dev/null";
    if (path_ == "-" || (may_be_standard && is_open_as(path_, stdout))) {
        file_ = stdout;
    } else if (may_be_standard && is_open_as(path_, stderr)) {
        file_ = stderr;
    } else if (is_stream(path_)) {
        file_ = std::fopen(path_.c_str(), "ab");
    } else if (is_writable(path_) || errno == ENOENT) {
        open_beside(follow_links(path_));
    }
}

void Output::open_beside(const std::string& destination) {
    if (destination.empty()) throw bad_input(trouble(ENOENT));
    destination_ = destination;
    constexpr int most_attempts = 100;
    for (int attempt = 0; attempt < most_attempts; ++attempt) {
        const std::string name = fmt::format(".veer-{}-{}.tmp", process_id(), attempt);
        temporary_ = (fs::path(destination).parent_path() / name).string();
        file_ = std::fopen(temporary_.c_str(), "wbx");
        if (file_ != nullptr || errno != EEXIST) break;
    }
    if (file_ == nullptr) return;
    remove_on_interrupt(temporary_.c_str());

    std::error_code no_earlier_file;
    const fs::file_status earlier = fs::status(destination, no_earlier_file);
    if (!no_earlier_file) fs::permissions(temporary_, earlier.permissions(), no_earlier_file);
}

void Output::write(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) throw run_failed(trouble(errno));
}

void Output::close() {
    if (std::fflush(file_) != 0) throw run_failed(trouble(errno));
    if (file_ == stdout || file_ == stderr) return;
    if (!temporary_.empty() && !sync_to_disk(file_)) throw run_failed(trouble(errno));
    if (std::fclose(std::exchange(file_, nullptr)) != 0) throw run_failed(trouble(errno));
}

void Output::move_into_place() {
    if (temporary_.empty()) return;
    std::error_code error;
    fs::rename(temporary_, destination_, error);
    if (error) throw run_failed(trouble(error.default_error_condition().value()));
    keep_on_interrupt(temporary_.c_str());
    temporary_.clear();
}

std::string Output::trouble(int error) const {
    const std::string name = path_ == "-" ? "standard output" : printable(path_);
    return fmt::format("{}: cannot write to {}: {}", option_, name, std::strerror(error));
}

Output& Outputs::open(const std::string& option, const std::string& path, bool may_replace_input) {
    if (!may_replace_input && is_same_file(input_, path)) {
        throw bad_input(fmt::format("{}: {} is the input; choose another name", option, printable(path)));
    }
    auto output = std::make_unique<Output>(option, path);
    for (const auto& other : outputs_) {
        if (output->destination_.empty() || output->destination_ != other->destination_) continue;
        throw bad_input(fmt::format("{}: {} is also the file of {}; choose another name", option,
                                    printable(path), other->option_));
    }
    return *outputs_.emplace_back(std::move(output));
}

void Outputs::commit() {
    for (const auto& output : outputs_) {
        output->close();
    }
    for (const auto& output : outputs_) {
        output->move_into_place();
    }
}

void Outputs::tell(std::string_view text) const {
    for (const auto& output : outputs_) {
        if (output->file_ == stdout) return print_error(text);
    }
    print(text);
}

}  // namespace veer::cli
