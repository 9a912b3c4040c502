#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "reflect/name_table.hpp"

namespace veer::detail {

/// Texts that are no longer part of a world's state, but for which its host may still ask.
class FormerNames {
public:
    /// Keeps a stem that the state has dropped, in place of the oldest ones if need be. Allocates nothing.
    void remember(std::uint64_t hash, std::string_view stem);

    std::optional<std::string_view> find_stem(Name name) const;

    /// Those in the events that a Rollback reports, which may come from ticks that were taken back.
    NameTable reported;

private:
    struct Entry {
        std::uint64_t hash = 0;
        std::string_view stem;
        std::size_t end = 0;
    };

    Entry entry_at(std::size_t begin) const;

    // For each stem its hash, its length and its letters, the oldest first.
    std::array<char, 16384> bytes_{};
    std::size_t size_ = 0;
};

}  // namespace veer::detail
