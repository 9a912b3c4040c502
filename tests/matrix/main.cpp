// Prints the hashes that must be equal on every platform. ./dev matrix compares them.

#include <cstdio>
#include <cstdlib>
#include <optional>

#include "hashes.hpp"
#include "veer/float_guard.hpp"
#include "veer/self_test.hpp"
#include "veer/thread_pool.hpp"

#ifdef __wasi__
// WASI's C++ runtime has no exceptions. The scene library meets one only when memory runs out.
extern "C" void* __cxa_allocate_exception(std::size_t /*size*/) noexcept {
    std::abort();
}

extern "C" void __cxa_throw(void* /*exception*/, void* /*type*/, void* (* /*destructor*/)(void*)) {
    std::abort();
}
#endif

namespace veer::matrix {

void fail(std::string_view place, std::string_view cause) {
    std::fprintf(stderr, "veer_hashes: %s: %s\n", std::string(place).c_str(), std::string(cause).c_str());
    std::exit(1);
}

namespace {

constexpr std::string_view usage =
    "veer_hashes SIMD THREADS [--openings] [--unguarded] [--write-saves=FOLDER] [--read-saves=FOLDER]";

void run(std::span<char*> arguments) {
    if (arguments.size() < 2) fail("usage", usage);
    const ThreadPool pool = must(ThreadPool::make(std::strtoul(arguments[1], nullptr, 10)));
    Options options{.machine = {pool.executor(), must(resolve_simd(must(parse_simd(arguments[0]))))}};
    bool guarded = true;
    for (const std::string_view argument : arguments.subspan(2)) {
        const std::string_view value = argument.substr(argument.find('=') + 1);
        if (argument == "--openings") {
            options.whole_scenes = false;
        } else if (argument == "--unguarded") {
            guarded = false;
        } else if (argument.starts_with("--write-saves=")) {
            options.write_saves = value;
        } else if (argument.starts_with("--read-saves=")) {
            options.read_saves = value;
        } else {
            fail("usage", usage);
        }
    }

    {
        // Only the plain functions need the host's guard.
        std::optional<FloatGuard> guard;
        if (guarded) guard.emplace();
        print_functions();
    }
    print_batches(options.machine);
    print_route_maps();
    print_scenes(options);
    must(self_test());
}

}  // namespace
}  // namespace veer::matrix

int main(int count, char** arguments) {
    veer::matrix::run(std::span(arguments, static_cast<std::size_t>(count)).subspan(1));
}
