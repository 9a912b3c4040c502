#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reflect/flat_index.hpp"
#include "veer/entity.hpp"
#include "veer/function_ref.hpp"
#include "veer/result.hpp"

namespace veer::detail {

/// The largest trailing number that a Name keeps apart from its stem.
inline constexpr std::uint32_t largest_name_number = 999'999'999;

/// In bytes. No stem is longer.
inline constexpr std::size_t longest_name = 1024;

/// Fails if `text` is too long for an id, a tag or a prefab's name.
Status check_name_length(std::string_view place, std::string_view text);

/// The same for a reference to an entity, whose id may be a prefab's name and a number that the world added.
Status check_reference_length(std::string_view place, std::string_view text);

/// 64 well-mixed bits for a name. An entity's random numbers and ties are keyed by this, so that they
/// do not depend on the order in which entities were made.
std::uint64_t key_of(Name name);

/// The hash of the part before a trailing number. 0 if that is empty.
std::uint64_t stem_hash(Name name);

/// "stem#number".
Name numbered(Name stem, std::uint32_t number);

/// A name's text for a message, made without allocating.
struct NameText {
    static constexpr std::size_t longest_stem = 100;

    std::array<char, longest_stem + 12> letters{};
    std::size_t length = 0;

    operator std::string_view() const { return {letters.data(), length}; }
};

/// The texts behind names. Only stems are kept, so numbered ids cost nothing here.
/// It serves messages and files, and never affects a step. world/names.hpp frees what is not in use.
class NameTable {
public:
    Name learn(std::string_view text);

    /// Takes `stem` whole, even if it ends in a number.
    void learn_stem(std::string_view stem);

    /// Learns the stem of `name` if `source` has it.
    void learn_from(const NameTable& source, Name name);

    /// Each is empty if the stem is not known.
    std::optional<std::string_view> find_stem(Name name) const;
    std::optional<std::string> find(Name name) const;

    /// As find(), with "?" and the hash for an unknown stem.
    std::string text(Name name) const;

    NameText brief(Name name) const;

    std::size_t stem_count() const { return hashes_.size(); }
    std::string_view stem(std::size_t index) const;

    /// Spares the stem of `name` in the next sweep().
    void mark(Name name);

    /// Shows `dropped` each stem without a mark, with its hash, and forgets it. Allocates nothing.
    void sweep(FunctionRef<void(std::uint64_t hash, std::string_view stem)> dropped);

    /// Keeps its memory.
    void clear();

    template <class Visitor, class Self>
    static void visit(Visitor& visitor, Self& self) {
        visitor(self.hashes_);
        visitor(self.ends_);
        visitor(self.marks_);
        visitor(self.letters_);
        FlatIndex::visit(visitor, self.index_);
    }

private:
    void add(Name name, std::string_view stem);
    void keep_first(std::size_t count);

    std::vector<std::uint64_t> hashes_;
    std::vector<std::uint32_t> ends_;  // Where each stem ends in letters_.
    std::vector<std::uint8_t> marks_;
    std::vector<char> letters_;
    FlatIndex index_;
};

}  // namespace veer::detail
