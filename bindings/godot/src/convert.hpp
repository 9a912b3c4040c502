// Between Variants and the C interface's types. What is read lasts as long as the call.
#pragma once

#include "objects.hpp"

namespace veer::godot {

/// Writes `from` to `to` as a `type`.
void read(Call& call, const Type& type, const Variant& from, std::byte* to);

/// Writes `from` to the member's places in `record`, which is a struct or the slots of a function.
void read_member(Call& call, const Member& member, const Variant& from, std::byte* record);

/// An entity by its number or its id.
veer_entity read_entity(const Call& call, const Variant& from);

veer_value read_value(Call& call, const Variant& from);

Variant to_variant(const Call& call, const Type& type, const void* from);

Variant member_to_variant(const Call& call, const Member& member, const std::byte* record);

Variant list_to_variant(const Call& call, const Type& type, const void* items, std::size_t count);

/// With its `meaning`, lists of coordinates become vectors and whole numbers integers.
Variant value_to_variant(const View& view, const veer_value& value, const Meaning* meaning);

}  // namespace veer::godot
