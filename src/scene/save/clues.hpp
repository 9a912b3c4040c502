#pragma once

// What lets a replay name the entity and field that differ, without the recorded state: for each field,
// 16-bit hashes of groups of slots. The first 64 slots are a group each. The rest lie in a grid 64 wide,
// whose rows and columns are groups; a slot is suspect when both of its groups differ.

#include <cstdint>
#include <vector>

#include "reflect/bytes.hpp"
#include "veer/recording.hpp"
#include "world/rollback/attributes.hpp"
#include "world/simulation.hpp"

namespace veer::detail {

/// The recorded clues as they stand after some check. A recording holds only their changes.
class Clues {
public:
    explicit Clues(const Catalog& catalog);

    /// Becomes the clues of `entities`, and writes what changed.
    void write_changes(ByteWriter& writer, const Storage& entities);
    void read_changes(ByteReader& reader);

    /// Fills in the first entity and field in which `state` disagrees with these clues.
    void locate(const State& state, Desync& desync) const;

private:
    using Groups = std::vector<std::uint16_t>;  // Those past the end count as 0.

    std::vector<Attribute> attributes_;  // They point into the catalog.
    std::vector<Groups> groups_;         // For each attribute.

    // Names are written once and then numbered. For each number the attribute, or none if it is unknown here.
    std::vector<std::size_t> numbered_;
};

}  // namespace veer::detail
