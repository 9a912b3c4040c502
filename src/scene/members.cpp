#include "scene/members.hpp"

#include <algorithm>
#include <utility>

namespace veer::detail {

const Value* given(const Value& record, std::string_view key) {
    const Value* value = record.find(key);
    return value == nullptr || value->is_null() ? nullptr : value;
}

Value* given(Value& record, std::string_view key) {
    return const_cast<Value*>(given(std::as_const(record), key));
}

Value& member_at(Value& record, std::string_view key, std::uint32_t origin) {
    for (Value::Member& member : *record.members()) {
        if (member.key == key) return member.value;
    }
    record.members()->push_back({std::string(key), {}, origin});
    Value& added = record.members()->back().value;
    added.origin = origin;
    return added;
}

Value take_member(Value& record, std::string_view key) {
    Value::Members* members = record.members();
    if (members == nullptr) return {};
    const auto found = std::find_if(members->begin(), members->end(),
                                    [&](const Value::Member& member) { return member.key == key; });
    if (found == members->end()) return {};
    Value taken = std::move(found->value);
    members->erase(found);
    return taken;
}

void set_origins(Value& value, std::uint32_t origin) {
    value.origin = origin;
    if (Value::Items* items = value.items()) {
        for (Value& item : *items) {
            set_origins(item, origin);
        }
    } else if (Value::Members* members = value.members()) {
        for (Value::Member& member : *members) {
            member.key_origin = origin;
            set_origins(member.value, origin);
        }
    }
}

}  // namespace veer::detail
