#pragma once

// What differs between POSIX and Windows.

#include <cstdio>
#include <string>

namespace veer::cli {

/// Makes the standard streams binary, and a closed pipe or a file size limit an error of the write.
/// Ctrl-C and its like then remove the files given to remove_on_interrupt() and end the process.
void prepare_process();

/// `path` must stay valid until it is given to keep_on_interrupt().
void remove_on_interrupt(const char* path);
void keep_on_interrupt(const char* path) noexcept;

bool is_terminal(std::FILE* stream);

/// Whether `path` leads to what `stream` is open on, as /dev/stdout does for standard output.
bool is_open_as(const std::string& path, std::FILE* stream);

/// Whether this user may write to an existing file. If not, errno says why.
bool is_writable(const std::string& path);

/// Waits until a flushed file is on the disk. If that fails, errno says why.
bool sync_to_disk(std::FILE* file);

int process_id();

}  // namespace veer::cli
