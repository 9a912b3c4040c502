#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace veer::bench {

/// The command line.
struct Settings {
    std::vector<std::size_t> agent_counts = {10000};
    int repeats = 5;
    /// The `veer` program. Empty if there is none.
    std::string program;
};

/// One way to do a workload.
struct Contender {
    std::string name;
    /// Does the whole workload from its start, and returns the seconds that count. Throws if it goes wrong.
    std::function<double()> run;
};

/// The processor time that `work` takes, in seconds.
double processor_seconds(const std::function<void()>& work);

/// The time that passes during `work`, in seconds; for work on several threads.
double elapsed_seconds(const std::function<void()>& work);

/// Runs the contenders in turn, `repeats` times over, so that a slow spell falls on all alike. Prints each
/// one's best time for one of `units`, and its speed as a multiple of the first contender's.
void compare(const std::string& title, double units, const std::vector<Contender>& contenders, int repeats);

/// Throws unless `holds`.
void require(bool holds, const std::string& what);

}  // namespace veer::bench
