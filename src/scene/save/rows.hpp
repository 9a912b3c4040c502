#pragma once

// Components in a save. A table of field names stands before the rows, which then hold values alone.

#include <cstdint>
#include <vector>

#include "reflect/bytes.hpp"
#include "reflect/field.hpp"

namespace veer::detail {

/// Fields that stand for the position, rotation or velocity are left out of both.
void write_table(ByteWriter& writer, const Record& record);
void write_row(ByteWriter& writer, const Record& record, const void* object);

/// A field of a save's table, matched to this release's.
struct SavedField {
    const Field* field = nullptr;
    bool is_counted = false;            ///< A count of items stands before them.
    std::vector<std::int32_t> choices;  ///< Our number for each of the save's, or -1.
    std::vector<SavedField> inner;      ///< Of a record.
};

using SavedTable = std::vector<SavedField>;

SavedTable read_table(ByteReader& reader, const Record& record);

/// Fields that the table lacks stay as they are. The values are not checked.
void read_row(ByteReader& reader, const SavedTable& table, void* object);

}  // namespace veer::detail
