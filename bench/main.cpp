#include <algorithm>
#include <charconv>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <span>
#include <string_view>

#include "benchmarks.hpp"

namespace veer::bench {
namespace {

struct Request {
    Settings settings;
    std::vector<Benchmark> chosen;
    bool wants_help = false;
};

void print_usage() {
    std::puts(
        "Usage: veer_bench [NAME]... [--agents N]... [--repeats N] [--maps FOLDER] [--program PATH]\n"
        "Runs the named benchmarks, or all, and writes raw times as JSON lines. ./dev bench makes tables of "
        "them.\n"
        "FOLDER has Moving AI maps and queries, for routes and siege.\n"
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
    request.settings.program = std::filesystem::path(arguments[0]).replace_filename("veer").string();
    for (std::size_t i = 1; i < arguments.size(); ++i) {
        const std::string word = arguments[i];
        const auto value = [&] {
            require(++i < arguments.size(), word + " needs a value");
            return arguments[i];
        };
        if (word == "--help" || word == "-h") {
            request.wants_help = true;
        } else if (word == "--agents") {
            request.settings.agent_counts.push_back(parse_count(word, value(), 100));
        } else if (word == "--repeats") {
            request.settings.repeats = parse_count(word, value(), 1);
        } else if (word == "--maps") {
            request.settings.maps = value();
        } else if (word == "--program") {
            request.settings.program = value();
        } else {
            const auto* found = std::find_if(std::begin(benchmarks), std::end(benchmarks),
                                             [&](const Benchmark& each) { return word == each.name; });
            require(found != std::end(benchmarks), "\"" + word + "\" is no benchmark or flag; see --help");
            request.chosen.push_back(*found);
        }
    }
    if (request.chosen.empty()) request.chosen.assign(std::begin(benchmarks), std::end(benchmarks));
    return request;
}

void run(const Request& request) {
    record_build();
    for (const Benchmark& benchmark : request.chosen) {
        record_start(benchmark.name);
        benchmark.run(request.settings);
        record_end();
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
