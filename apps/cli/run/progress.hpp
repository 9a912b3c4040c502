#pragma once

#include <chrono>
#include <cstdint>
#include <string_view>

namespace veer::cli {

/// A bar on standard error. It appears only on a terminal, and only when the work takes a while.
class Progress {
public:
    /// `activity` must outlive the bar.
    Progress(std::string_view activity, std::uint64_t total);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    /// `done` is from 1 to the total.
    void reach(std::uint64_t done);

private:
    using Clock = std::chrono::steady_clock;

    std::string_view activity_;
    std::uint64_t total_;
    bool visible_;
    Clock::time_point start_ = Clock::now();
    Clock::time_point next_draw_ = start_ + std::chrono::milliseconds(500);
};

}  // namespace veer::cli
