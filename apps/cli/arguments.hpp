#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "veer/vec.hpp"

namespace veer::cli {

/// What a subcommand was given, by the long names of its parameters ("SCENE", "--ticks").
/// A value of the wrong form is thrown as bad input that names the parameter.
class Arguments {
public:
    void add(std::string name, std::string value);

    bool has(std::string_view name) const;
    std::optional<std::string> text(std::string_view name) const;
    std::vector<std::string> texts(std::string_view name) const;

    /// The limits are inclusive, and below 2^53.
    std::optional<std::uint64_t> whole(std::string_view name, std::uint64_t least, std::uint64_t most) const;
    std::optional<double> number(std::string_view name, double least, double most) const;
    /// Two numbers with a comma between them.
    std::optional<Vec2> point(std::string_view name) const;

private:
    struct Entry {
        std::string name;
        std::string value;
    };

    std::vector<Entry> entries_;
};

}  // namespace veer::cli
