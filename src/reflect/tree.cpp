#include "reflect/tree.hpp"

#include <algorithm>

#include "math/number_text.hpp"
#include "math/try.hpp"
#include "reflect/bytes.hpp"

namespace veer::detail {
namespace {

/// False if it is nested too deeply.
bool sort_members(Value& tree, std::size_t depth) {
    if (depth > deepest_nesting) return false;
    if (Value::Items* items = tree.items())
        return std::ranges::all_of(*items, [&](Value& item) { return sort_members(item, depth + 1); });
    Value::Members* members = tree.members();
    if (members == nullptr) return true;
    if (members->empty()) {
        tree = Value::Items();  // Lua cannot tell the two apart.
        return true;
    }
    std::ranges::sort(*members, {}, &Value::Member::key);
    return std::ranges::all_of(*members,
                               [&](Value::Member& member) { return sort_members(member.value, depth + 1); });
}

}  // namespace

Result<std::vector<std::byte>> encode_tree(const Value& tree, std::string_view place) {
    Value sorted = tree;
    if (!sort_members(sorted, 0)) {
        return Error(ErrorCode::limit_exceeded, {place},
                     {"may be nested at most ", NumberText(deepest_nesting), " deep"});
    }
    ByteWriter writer;
    if (sorted.items() == nullptr || !sorted.items()->empty()) writer.value(sorted);
    return std::move(writer.bytes);
}

Result<Value> decode_tree(std::span<const std::byte> bytes, std::string_view place) {
    if (bytes.empty()) return Value(Value::Items());
    ByteReader reader(bytes, place);
    Value tree = reader.value();
    if (!reader.at_end()) reader.fail({"is malformed: it goes on after its end"});
    VEER_TRY(reader.status());
    return tree;
}

}  // namespace veer::detail
