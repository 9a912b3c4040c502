#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "scene/json/cursor.hpp"
#include "scene/report.hpp"

namespace veer::detail {

/// An open list or object.
struct Bracket {
    char closer = 0;
    std::uint32_t origin = 0;
    std::uint32_t token = 0;  ///< Its index on the tape.
    std::uint32_t children = 0;

    std::uint32_t indent = 0;  ///< Of its line.
    bool ends_its_line = false;
    /// Where it should have closed, going by the indentation of the lines after it.
    std::uint32_t seeming_end = no_origin;

    std::uint32_t tight_comma = no_origin;  ///< One that stands between digits.
    bool has_spaced_comma = false;
    bool has_only_whole_numbers = true;
};

/// The open brackets, outermost first. One that lacks its closer takes its parent's, and so on outward, so
/// the grammar blames the first line. The indentation tells which it really is.
class Brackets {
public:
    std::vector<Bracket> open;

    /// Call for each key and value. `last_end` is the end of the one before.
    void see_child(const Cursor& cursor, std::uint32_t last_end) {
        if (open.empty() || !cursor.token_starts_line()) return;
        Bracket& parent = open.back();
        if (last_end == parent.origin + 1) parent.ends_its_line = true;
        if (cursor.indent() <= parent.indent && parent.seeming_end == no_origin)
            parent.seeming_end = last_end;
    }

    /// Call with the cursor's token at the closer.
    void close(const Cursor& cursor, std::uint32_t last_end) {
        Bracket& bracket = open.back();
        const bool starts_line = cursor.token_starts_line();
        const bool is_too_far_left = starts_line && cursor.indent() < bracket.indent;
        if (is_too_far_left && bracket.seeming_end == no_origin) bracket.seeming_end = last_end;

        const bool is_lined_up = starts_line && !is_too_far_left && bracket.ends_its_line;
        if (bracket.seeming_end != no_origin && !is_lined_up) {
            std::optional<Bracket>& suspect = is_too_far_left ? closed_too_far_left_ : closed_late_;
            if (!suspect) suspect = bracket;
        }
        open.pop_back();
    }

    /// The closed bracket that most likely took another's closer.
    const std::optional<Bracket>& suspect() const {
        return closed_too_far_left_ ? closed_too_far_left_ : closed_late_;
    }

private:
    std::optional<Bracket> closed_too_far_left_;
    std::optional<Bracket> closed_late_;
};

}  // namespace veer::detail
