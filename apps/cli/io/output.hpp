#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace veer::cli {

/// A stream of bytes to a file, a device, a pipe or, for "-", standard output.
/// A file is written under a temporary name, so an earlier one lasts until Outputs::commit().
class Output {
public:
    /// `option` is what messages blame. Throws bad input if `path` cannot be written.
    Output(std::string option, std::string path);
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;
    ~Output();

    /// Throws a Failure if the disk is full or the pipe closed.
    void write(std::string_view bytes);

private:
    friend class Outputs;

    void open();
    void open_beside(const std::string& destination);
    void close();
    void move_into_place();

    /// A message that ends in the system's text for `error`, a value of errno.
    std::string trouble(int error) const;

    std::string option_;
    std::string path_;
    std::string destination_;  // With links followed. Empty for a stream.
    std::string temporary_;    // Empty for a stream, and once it is renamed.
    std::FILE* file_ = nullptr;
};

/// All that one command writes. Without commit() no file is created or changed.
class Outputs {
public:
    /// `input` is the path that the command read: "-" for standard input, empty for none.
    explicit Outputs(std::string input) : input_(std::move(input)) {}

    /// Throws bad input if `path` is another output, cannot be written, or is an input that must be kept.
    Output& open(const std::string& option, const std::string& path, bool may_replace_input = false);

    /// Replaces the files, once every one of them is known to be complete.
    void commit();

    /// Prints for people: to standard output, or to standard error if an output took that.
    void tell(std::string_view text) const;

private:
    std::string input_;
    std::vector<std::unique_ptr<Output>> outputs_;
};

}  // namespace veer::cli
