#include <algorithm>
#include <charconv>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <span>
#include <string_view>

#include "benchmarks.hpp"
#include "veer/simd.hpp"

namespace veer::bench {
namespace {

struct Request {
    Settings settings;
    std::vector<Benchmark> chosen;
    bool wants_help = false;
};

void print_usage() {
    std::puts(
        "Usage: veer_bench [NAME]... [--agents N]... [--repeats N] [--program PATH]\n"
        "Runs the named benchmarks, or all, with 10000 agents and 5 repeats unless told otherwise.\n"
        "PATH is the veer program; by default the one beside this.\n");
    for (const Benchmark& benchmark : benchmarks) {
        std::printf("  %-10s %s\n", benchmark.name, benchmark.help);
    }
}

int parse_count(const std::string& flag, std::string_view text, int least) {
    int count = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    require(error == std::errc{} && end == text.data() + text.size() && count >= least,
            flag + " needs a whole number of at least " + std::to_string(least));
    return count;
}

Request parse(std::span<char*> arguments) {
    Request request;
    const auto beside = std::filesystem::path(arguments[0]).replace_filename("veer");
    if (std::filesystem::is_regular_file(beside)) request.settings.program = beside.string();

    std::vector<std::size_t> agent_counts;
    for (std::size_t i = 1; i < arguments.size(); ++i) {
        const std::string word = arguments[i];
        const auto value = [&] {
            require(++i < arguments.size(), word + " needs a value");
            return arguments[i];
        };
        if (word == "--help" || word == "-h") {
            request.wants_help = true;
        } else if (word == "--agents") {
            agent_counts.push_back(parse_count(word, value(), 100));
        } else if (word == "--repeats") {
            request.settings.repeats = parse_count(word, value(), 1);
        } else if (word == "--program") {
            request.settings.program = value();
        } else {
            const auto* found = std::find_if(std::begin(benchmarks), std::end(benchmarks),
                                             [&](const Benchmark& each) { return word == each.name; });
            require(found != std::end(benchmarks), "\"" + word + "\" is no benchmark or flag; see --help");
            request.chosen.push_back(*found);
        }
    }
    if (!agent_counts.empty()) request.settings.agent_counts = agent_counts;
    if (request.chosen.empty()) request.chosen.assign(std::begin(benchmarks), std::end(benchmarks));
    return request;
}

void run(const Request& request) {
    std::printf("Times are for one agent and step: processor time on one thread with %s, best of %d.\n",
                std::string(simd_name(best_simd())).c_str(), request.settings.repeats);
    std::puts("Spread is the median's excess over the best. Ratio is speed against a table's first row.");
    if (request.settings.program.empty())
        std::puts("The veer program was not found, so its rows are left out.");
    for (const Benchmark& benchmark : request.chosen) {
        benchmark.run(request.settings);
    }
}

}  // namespace
}  // namespace veer::bench

int main(int argc, char** argv) {
    int failure = 2;  // Bad input, until the command line has been read.
    try {
        const veer::bench::Request request = veer::bench::parse({argv, static_cast<std::size_t>(argc)});
        failure = 1;
        if (request.wants_help) {
            veer::bench::print_usage();
        } else {
            veer::bench::run(request);
        }
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "veer_bench: %s\n", error.what());
        return failure;
    }
}
