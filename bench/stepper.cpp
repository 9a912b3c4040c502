#include "stepper.hpp"

#include <string_view>
#include <utility>

#include "veer/components/body.hpp"
#include "veer/scene.hpp"
#include "veer/thread_pool.hpp"
#include "veer/throwing.hpp"

namespace veer::bench {
namespace {

class WorldStepper final : public Stepper {
public:
    explicit WorldStepper(World world) : world_(std::move(world)), start_(world_.snapshot_size()) {
        or_throw(world_.snapshot(start_));
        for ([[maybe_unused]] const Entity agent : world_.view<Agent>()) {
            ++agents_;
        }
    }

    std::size_t agents() const override { return agents_; }
    void rewind() override { or_throw(world_.restore(start_)); }
    std::uint64_t digest() const override { return world_.hash(); }

    void step(const BatchOptions& options) override {
        world_.set_executor(options.executor);
        or_throw(world_.set_simd(options.simd));
        or_throw(world_.step());
        require(world_.warnings().empty(), "a step of the world gave a warning");
    }

private:
    World world_;
    std::vector<std::byte> start_;
    std::size_t agents_ = 0;
};

}  // namespace

SharedStepper step_world(World world) {
    return std::make_shared<WorldStepper>(std::move(world));
}

World load_world(std::string_view scene, const std::vector<std::string>& overrides) {
    Scene loaded = load_scene(scene, {.overrides = overrides});
    for (const Diagnostic& diagnostic : loaded.diagnostics) {
        require(diagnostic.severity != Severity::error, to_string(diagnostic));
    }
    return std::move(loaded.world.value());
}

double time_steps(Stepper& stepper, int steps, const BatchOptions& options, Clock clock) {
    stepper.rewind();
    const double seconds = clock([&] {
        for (int step = 0; step < steps; ++step) {
            stepper.step(options);
        }
    });
    return seconds / steps / static_cast<double>(stepper.agents());
}

Contender stepping(std::string name, const SharedStepper& stepper, int steps, std::optional<double> target,
                   const BatchOptions& options) {
    stepper->step(options);  // So that no round pays for the working memory.
    const auto run = [=, last_digest = std::make_shared<std::optional<std::uint64_t>>()] {
        const double seconds = time_steps(*stepper, steps, options);
        const std::uint64_t digest = stepper->digest();
        require(last_digest->value_or(digest) == digest, name + ": two rounds ended differently");
        *last_digest = digest;
        return seconds;
    };
    return {std::move(name), run, target};
}

void compare_threads(const std::string& game, const std::function<std::uint64_t(const Executor&)>& play) {
    std::optional<std::uint64_t> last_hash;
    const auto on_threads = [&](std::size_t count) {
        const ThreadPool pool = or_throw(ThreadPool::make(count));
        std::uint64_t hash = 0;
        const double seconds = elapsed_seconds([&] { hash = play(pool.executor()); });
        require(std::exchange(last_hash, hash).value_or(hash) == hash,
                "the number of threads changed the result");
        return seconds;
    };
    compare(game + ", the whole game", Ratio::speed,
            {{"1 thread", [&] { return on_threads(1); }}, {"2 threads", [&] { return on_threads(2); }, 1.7}},
            2);
}

std::uint64_t digest_of(std::span<const std::byte> bytes) {
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

void for_ranges(const Executor& executor, std::size_t count,
                const std::function<void(std::size_t, std::size_t)>& work) {
    if (executor.parallel_for == nullptr) {
        work(0, count);
        return;
    }
    const std::size_t parts = executor.concurrency;
    auto do_part = [&](std::size_t part) { work(count * part / parts, count * (part + 1) / parts); };
    const auto task = [](void* data, std::size_t part) { (*static_cast<decltype(do_part)*>(data))(part); };
    executor.parallel_for(executor.context, parts, task, &do_part);
}

}  // namespace veer::bench
