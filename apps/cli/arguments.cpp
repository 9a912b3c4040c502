#include "arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "failure.hpp"
#include "wording.hpp"

namespace veer::cli {
namespace {

/// Only decimal numbers: strtod alone also takes "nan", "0x10" and leading blanks.
std::optional<double> parse_between(const std::string& text, double least, double most) {
    if (text.empty() || text.find_first_not_of("0123456789+-.eE") != std::string::npos) return std::nullopt;
    char* end = nullptr;
    const double value = std::strtod(text.c_str(), &end);
    if (*end != '\0' || value < least || value > most) return std::nullopt;
    return value;
}

}  // namespace

void Arguments::add(std::string name, std::string value) {
    entries_.push_back({std::move(name), std::move(value)});
}

bool Arguments::has(std::string_view name) const {
    return text(name).has_value();
}

std::optional<std::string> Arguments::text(std::string_view name) const {
    for (const Entry& entry : entries_) {
        if (entry.name == name) return entry.value;
    }
    return std::nullopt;
}

std::vector<std::string> Arguments::texts(std::string_view name) const {
    std::vector<std::string> values;
    for (const Entry& entry : entries_) {
        if (entry.name == name) values.push_back(entry.value);
    }
    return values;
}

std::optional<std::uint64_t> Arguments::whole(std::string_view name, std::uint64_t least,
                                              std::uint64_t most) const {
    const auto given = text(name);
    if (!given) return std::nullopt;
    const auto value = parse_between(*given, static_cast<double>(least), static_cast<double>(most));
    if (!value || *value != std::floor(*value)) {
        throw bad_input(fmt::format("{}: must be a whole number from {} to {}, not \"{}\"", name,
                                    grouped(least), grouped(most), printable(*given)));
    }
    return static_cast<std::uint64_t>(*value);
}

std::optional<double> Arguments::number(std::string_view name, double least, double most) const {
    const auto given = text(name);
    if (!given) return std::nullopt;
    const auto value = parse_between(*given, least, most);
    if (!value) {
        throw bad_input(fmt::format("{}: must be a number from {} to {}, not \"{}\"", name, least, most,
                                    printable(*given)));
    }
    return value;
}

std::optional<Vec2> Arguments::point(std::string_view name) const {
    const auto given = text(name);
    if (!given) return std::nullopt;
    const std::size_t comma = given->find(',');
    const std::size_t second = given->find_first_not_of(' ', comma + 1);
    const auto x = parse_between(given->substr(0, comma), -1e9, 1e9);
    const auto y = parse_between(given->substr(std::min(second, given->size())), -1e9, 1e9);
    if (comma == std::string::npos || !x || !y) {
        throw bad_input(fmt::format("{}: must be two numbers within 1e9, such as 3,4.5, not \"{}\"", name,
                                    printable(*given)));
    }
    return Vec2{static_cast<float>(*x), static_cast<float>(*y)};
}

}  // namespace veer::cli
