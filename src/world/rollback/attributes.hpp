#pragma once

// All that an entity holds, as named attributes that can be compared one by one.

#include <cstdint>
#include <string>
#include <vector>

#include "world/entities/storage.hpp"

namespace veer::detail {

struct Attribute {
    enum class Kind : std::uint8_t { id, generation, presence, field, motion };

    Kind kind = Kind::id;
    std::string name;                           ///< As Difference::field has it.
    ComponentId component = ComponentId::none;  ///< For `presence` and `field`.
    const Field* field = nullptr;
    JournaledArray<Vec3> Storage::* motion = nullptr;
};

/// In the order in which differences are reported.
std::vector<Attribute> attributes_in(const Catalog& catalog);

/// A hash for each slot. It is 0 for what is absent or a field at its default, so that a release may add
/// fields; `digests` may end early, and the rest count as 0.
void digest_attribute(const Storage& storage, const Attribute& attribute,
                      std::vector<std::uint64_t>& digests);

}  // namespace veer::detail
