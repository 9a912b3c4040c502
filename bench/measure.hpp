#pragma once

// Timing, and the records that go to standard output, one JSON object a line. report/ reads them.

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace veer::bench {

/// The command line.
struct Settings {
    /// Empty: each benchmark's own.
    std::vector<std::size_t> agent_counts;
    std::optional<int> repeats;
    /// The `veer` program.
    std::string program;
    /// A folder of Moving AI files. Empty: generated maps.
    std::string maps;

    std::vector<std::size_t> counts_or(const std::vector<std::size_t>& usual) const {
        return agent_counts.empty() ? usual : agent_counts;
    }

    /// For a workload whose every round takes seconds from 100,000 agents on.
    int long_rounds(std::size_t count) const { return repeats.value_or(count < 100000 ? 9 : 3); }
    int rounds() const { return repeats.value_or(5); }
};

/// One way to do a workload.
struct Contender {
    std::string name;
    /// Does the workload from its start, and returns the seconds for one agent and step. Throws if it goes
    /// wrong.
    std::function<double()> run;
    /// What its ratio should reach, or stay within.
    std::optional<double> target;
};

/// How a ratio to the first contender is formed.
enum class Ratio {
    speed,  ///< The first's time over this one's. A target is the least.
    cost,   ///< This one's time over the first's. A target is the most.
};

/// The processor time that `work` takes, in seconds.
double processor_seconds(const std::function<void()>& work);

/// The processor time of one call of `work`, as the mean of `calls` in a row.
double repeated_seconds(int calls, const std::function<void()>& work);

/// The time that passes during `work`, in seconds; for work on several threads.
double elapsed_seconds(const std::function<void()>& work);

/// Runs the contenders in turn, `rounds` times over, so that a slow spell falls on all alike, and records
/// each beside the first.
void compare(const std::string& workload, Ratio ratio, const std::vector<Contender>& contenders, int rounds);

/// Records figures that are no ratios. The first row holds the headings.
void record_table(const std::vector<std::vector<std::string>>& rows);

/// Records a figure that should stay within `limit`.
void record_amount(const std::string& name, double amount, const std::string& unit, double limit);

/// The records between these two belong to `benchmark`.
void record_start(const std::string& benchmark);
void record_end();

/// Records the instruction set and the compiler.
void record_build();

/// Lowers each of `times` to that of another round, if that is less.
void keep_least(std::vector<double>& times, const std::vector<double>& others);

double percentile(std::vector<double> times, std::size_t percent);

/// As in "10,000".
std::string grouped(std::size_t count);

std::string with_decimals(double number, int decimals);

/// Throws unless `holds`.
void require(bool holds, const std::string& what);

}  // namespace veer::bench
