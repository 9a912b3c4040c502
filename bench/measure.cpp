#include "measure.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <stdexcept>

#include "veer/scene.hpp"
#include "veer/simd.hpp"

namespace veer::bench {
namespace {

void record(Value::Members fields) {
    std::puts(to_json(std::move(fields), {.exact_doubles = true}).c_str());
    std::fflush(stdout);
}

template <class Item>
Value list_of(const std::vector<Item>& items) {
    return Value::Items(items.begin(), items.end());
}

std::string compiler() {
#if defined(__clang__)
    return "Clang " + std::to_string(__clang_major__);
#elif defined(__GNUC__)
    return "GCC " + std::to_string(__GNUC__);
#else
    return "an unknown compiler";
#endif
}

}  // namespace

double processor_seconds(const std::function<void()>& work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

double repeated_seconds(int calls, const std::function<void()>& work) {
    const auto repeat = [&] {
        for (int call = 0; call < calls; ++call) {
            work();
        }
    };
    return processor_seconds(repeat) / calls;
}

double elapsed_seconds(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void compare(const std::string& workload, Ratio ratio, const std::vector<Contender>& contenders, int rounds) {
    std::vector<std::vector<double>> nanoseconds(contenders.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t i = 0; i < contenders.size(); ++i) {
            nanoseconds[i].push_back(contenders[i].run() * 1e9);
        }
    }
    for (std::size_t i = 1; i < contenders.size(); ++i) {
        const std::optional<double> target = contenders[i].target;
        record({{"kind", ratio == Ratio::speed ? "speed" : "cost"},
                {"workload", workload},
                {"name", contenders[i].name},
                {"times", list_of(nanoseconds[i])},
                {"against", contenders[0].name},
                {"againstTimes", list_of(nanoseconds[0])},
                {"target", target ? Value(*target) : Value()}});
    }
}

void record_table(const std::vector<std::vector<std::string>>& rows) {
    Value::Items lists;
    for (const std::vector<std::string>& row : rows) {
        lists.push_back(list_of(row));
    }
    record({{"kind", "table"}, {"rows", lists}});
}

void record_amount(const std::string& name, double amount, const std::string& unit, double limit) {
    record({{"kind", "amount"}, {"name", name}, {"amount", amount}, {"unit", unit}, {"target", limit}});
}

void record_start(const std::string& benchmark) {
    record({{"kind", "start"}, {"benchmark", benchmark}});
}

void record_end() {
    record({{"kind", "end"}});
}

void record_build() {
    record({{"kind", "build"}, {"simd", simd_name(best_simd())}, {"compiler", compiler()}});
}

void keep_least(std::vector<double>& times, const std::vector<double>& others) {
    std::ranges::transform(times, others, times.begin(), [](double a, double b) { return std::min(a, b); });
}

double percentile(std::vector<double> times, std::size_t percent) {
    std::ranges::sort(times);
    return times[(times.size() - 1) * percent / 100];
}

std::string grouped(std::size_t count) {
    std::string text = std::to_string(count);
    for (std::size_t end = text.size(); end > 3; end -= 3) {
        text.insert(end - 3, 1, ',');
    }
    return text;
}

std::string with_decimals(double number, int decimals) {
    char text[32];
    std::snprintf(text, sizeof text, "%.*f", decimals, number);
    return text;
}

void require(bool holds, const std::string& what) {
    if (!holds) throw std::runtime_error(what);
}

}  // namespace veer::bench
