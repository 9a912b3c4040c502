#include "capi/value.hpp"

namespace veer::capi {
namespace {

/// Also ends a value that contains itself.
bool check_depth(Call& call, const Path& path) {
    constexpr int deepest = 64;
    int depth = 0;
    const Path* root = &path;
    for (; root->parent != nullptr; root = root->parent) {
        depth += root->name == nullptr ? 1 : 0;
    }
    return depth <= deepest || call.fail(*root, {"nests more than 64 deep"}, ErrorCode::limit_exceeded);
}

template <class Range>
Value load_items(Load& io, const veer_value& c) {
    Range items;
    if (check_depth(io.call, *io.parent)) io.array("items", c.items, c.items_count, items);
    return items;
}

}  // namespace

template <class Io>
void link(Io& io, veer_value& c, Value::Member& cpp) {
    VEER_FIELD(key);
    link(io, c, cpp.value);
}

void link(Load& io, const veer_value& c, Value& cpp) {
    if (!io.call.check_enum({"kind", io.parent}, c.kind, VEER_VALUE_RECORD)) return;
    if (c.kind == VEER_VALUE_BOOLEAN) cpp = c.boolean != 0;
    if (c.kind == VEER_VALUE_NUMBER) cpp = c.number;
    if (c.kind == VEER_VALUE_TEXT && io.call.require({"text", io.parent}, c.text != nullptr)) cpp = c.text;
    if (c.kind == VEER_VALUE_LIST) cpp = load_items<Value::Items>(io, c);
    if (c.kind == VEER_VALUE_RECORD) cpp = load_items<Value::Members>(io, c);
}

void link(Store& io, veer_value& c, const Value& cpp) {
    if (const bool* boolean = cpp.boolean()) {
        c.kind = VEER_VALUE_BOOLEAN;
        c.boolean = *boolean;
    } else if (const double* number = cpp.number()) {
        c.kind = VEER_VALUE_NUMBER;
        c.number = *number;
    } else if (const std::string* text = cpp.text()) {
        c.kind = VEER_VALUE_TEXT;
        io.convert(c.text, *text);
    } else if (const Value::Items* items = cpp.items()) {
        c.kind = VEER_VALUE_LIST;
        io.array("items", c.items, c.items_count, *items);
    } else if (const Value::Members* members = cpp.members()) {
        c.kind = VEER_VALUE_RECORD;
        io.array("items", c.items, c.items_count, *members);
    }
}

}  // namespace veer::capi
