#pragma once

#include <cstdint>

#include "reflect/field.hpp"
#include "veer/entity.hpp"
#include "veer/vec.hpp"

namespace veer::detail {

/// A running hash of values, never of raw memory, so it is the same on every platform.
class Digest {
public:
    void add(std::uint64_t word);
    void add(Vec3 vector);
    void add(Name name);
    void add(Entity entity);
    void add(EntityRef reference);

    std::uint64_t value() const { return value_; }

private:
    std::uint64_t value_ = 0;
};

/// A struct's hash. A field at its default adds nothing, so a release can add fields and keep its hashes.
/// Fields that live elsewhere are left out.
std::uint64_t digest_record(const Record& record, const void* object);

/// The hash of one field of `owner`, wherever it lives.
std::uint64_t digest_field(const Field& field, const void* owner);

}  // namespace veer::detail
