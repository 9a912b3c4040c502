#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "scene/loading.hpp"
#include "veer/value.hpp"

namespace veer::detail {

/// A scene's prefabs, each of which may extend another.
class Prefabs {
public:
    /// Makes them in the world. `bodies` must outlive this.
    Prefabs(Value::Members& bodies, Loading& loading);

    /// The prefab that `body` names. Empty if it names none, or after an error.
    std::optional<Entity> original_of(const Value::Member& body);

private:
    Value::Member* parent_of(const Value::Member& body);
    std::vector<Value::Member*> lineage(Value::Member& body);

    Loading& loading_;
    std::map<std::string_view, Value::Member*> by_name_;
    std::vector<std::string_view> suggestions_;
};

}  // namespace veer::detail
