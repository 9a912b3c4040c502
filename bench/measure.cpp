#include "measure.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <stdexcept>

namespace veer::bench {

double processor_seconds(const std::function<void()>& work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

double elapsed_seconds(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void compare(const std::string& title, double units, const std::vector<Contender>& contenders, int repeats) {
    std::vector<std::vector<double>> seconds(contenders.size());
    for (int repeat = 0; repeat < repeats; ++repeat) {
        for (std::size_t i = 0; i < contenders.size(); ++i) {
            seconds[i].push_back(contenders[i].run());
        }
    }

    std::printf("\n%-44s %10s %8s %8s\n", title.c_str(), "best ns", "spread", "ratio");
    for (std::size_t i = 0; i < contenders.size(); ++i) {
        std::sort(seconds[i].begin(), seconds[i].end());
        const double best = seconds[i].front();
        const double median = seconds[i][seconds[i].size() / 2];
        std::printf("  %-42s %10.1f %7.1f%% %7.2fx\n", contenders[i].name.c_str(), best / units * 1e9,
                    (median / best - 1) * 100, seconds[0].front() / best);
    }
    std::fflush(stdout);
}

void require(bool holds, const std::string& what) {
    if (!holds) throw std::runtime_error(what);
}

}  // namespace veer::bench
