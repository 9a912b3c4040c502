#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "scene/limits.hpp"
#include "veer/scene.hpp"

namespace veer::detail {

/// The origin of a finding that concerns no one place in the text.
inline constexpr std::uint32_t no_origin = 0xFFFFFFFF;

/// What a finding is about.
struct Site {
    std::uint32_t origin = no_origin;
    std::string_view entity;
    std::string_view field;
};

/// Collects the diagnostics of one text, and turns origins into lines and columns.
/// An origin is a byte offset into the text, or else one that add_source() gave.
class Report {
public:
    explicit Report(std::string file) : file_(std::move(file)) {}

    /// The text must outlive the report.
    void set_text(std::string_view text) { text_ = text; }

    /// An origin for all that comes from outside the text, such as one override.
    std::uint32_t add_source(std::string label);

    /// A finding that repeats one at the same origin is dropped.
    void add(Severity severity, const Site& site, std::string_view cause, std::string_view fix = {});

    void error(const Site& site, std::string_view cause, std::string_view fix = {}) {
        add(Severity::error, site, cause, fix);
    }

    /// An error of the world's, whose place is the field.
    void error(std::uint32_t origin, std::string_view entity, const Error& error);

    std::size_t error_count() const { return counts_[0]; }

    /// There are so many errors that looking for more helps nobody.
    bool has_given_up() const { return error_count() >= most_counted_errors; }

    std::uint32_t line_of(std::uint32_t origin) { return locate(origin).line; }

    /// The diagnostics in the order of the text.
    std::vector<Diagnostic> finish();

private:
    struct Position {
        std::uint32_t line = 1;
        std::uint32_t column = 1;
    };

    struct Finding {
        std::uint32_t origin;
        Diagnostic diagnostic;
    };

    Position locate(std::uint32_t origin);
    Position advance(Position position, std::size_t from, std::size_t to) const;

    std::string file_;
    std::string_view text_;
    std::vector<std::string> sources_;
    std::vector<Position> checkpoints_ = {Position{}};  // At even steps, so that a long line costs no more.
    std::vector<Finding> findings_;
    std::set<std::pair<std::uint32_t, std::string>> seen_;
    std::array<std::size_t, 3> counts_ = {};  // By severity.
};

}  // namespace veer::detail
