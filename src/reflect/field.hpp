#pragma once

// Working with a struct of which only the field table is known.

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "veer/fields.hpp"

namespace veer::detail {

/// A struct known only by its Record, starting from its defaults.
class Draft {
public:
    explicit Draft(const Record& record);
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft();

    void* data() { return bytes_; }
    const void* data() const { return bytes_; }

private:
    const Record& record_;
    alignas(8) std::byte bytes_[largest_record];
};

/// Calls `visit(const void* item)` for each value that the field of `owner` holds.
template <class Visit>
void for_each_item(const Field& field, const void* owner, const Visit& visit) {
    const Items items = field.items(owner);
    for (std::size_t index = 0; index < items.count; ++index) {
        visit(items.data + index * field.item_size);
    }
}

/// The field called `name`, or null.
inline const Field* field_named(const Record& record, std::string_view name) {
    for (const Field& field : record.fields) {
        if (field.name == name) return &field;
    }
    return nullptr;
}

/// True also for a struct that has no field `enabled`.
inline bool is_enabled(const Record& record, const void* object) {
    const Field* enabled = field_named(record, "enabled");
    return enabled == nullptr || as<bool>(enabled->member(object));
}

/// The number of the enumerator at `item`.
inline std::int32_t choice_at(const void* item) {
    std::int32_t choice = 0;
    std::memcpy(&choice, item, sizeof(choice));
    return choice;
}

}  // namespace veer::detail
