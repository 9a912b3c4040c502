#pragma once

#include <cstddef>
#include <vector>

#include "reflect/field.hpp"

namespace veer::detail {

/// What becomes of the fields that stand for an entity's position, rotation or velocity.
enum class Aliases : std::uint8_t { leave_out, keep };

/// Lays a struct and its lists' items out as one block of whole 8-byte words, which can be moved with
/// memcpy and read in place as the struct. Padding, and what is left out, is zero.
void pack(const Record& record, const void* object, std::vector<std::byte>& block, Aliases aliases);

/// A borrowed list allocates nothing, and is valid only while its source stays where it is.
enum class Lists : std::uint8_t { copy, borrow };

/// Has the list `field` of `to` borrow `items`.
void borrow_list(const Field& field, Items items, void* to);

/// Copies a field, or every field, into an ordinary struct. The source may be packed.
void copy_field(const Field& field, const void* from, void* to, Lists lists = Lists::copy);
void copy_record(const Record& record, const void* from, void* to, Lists lists = Lists::copy);

}  // namespace veer::detail
