#include "run/progress.hpp"

#include <fmt/format.h>

#include "io/console.hpp"
#include "io/platform.hpp"

namespace veer::cli {

Progress::Progress(std::string_view activity, std::uint64_t total)
    : activity_(activity), total_(total), visible_(is_terminal(stderr)) {}

Progress::~Progress() {
    show_status("");
}

void Progress::reach(std::uint64_t done) {
    if (!visible_) return;
    const Clock::time_point now = Clock::now();
    if (now < next_draw_) return;
    next_draw_ = now + std::chrono::milliseconds(100);

    constexpr std::size_t width = 30;
    const double share = static_cast<double>(done) / static_cast<double>(total_);
    const double seconds_left = std::chrono::duration<double>(now - start_).count() * (1 - share) / share;
    std::string bar(static_cast<std::size_t>(share * width), '#');
    bar.resize(width, '-');
    show_status(fmt::format("{} [{}] {:3.0f}%  {:.0f} s left", activity_, bar, 100 * share, seconds_left));
}

}  // namespace veer::cli
