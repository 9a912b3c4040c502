#pragma once

// Registry's calls, for tables that are made at run time. Each Record has `defaults`.

#include <string_view>

#include "veer/registry.hpp"

namespace veer::detail {

Status register_component(Registry& registry, const Record& record, const ComponentOptions& options) noexcept;

/// `record` has the fields of behavior_fields(). `steer` is given a BehaviorCall.
Status register_behavior(Registry& registry, const Record& record, const Record* state,
                         Callback steer) noexcept;

Status register_command(Registry& registry, const Record& record, Callback apply) noexcept;
Status register_event(Registry& registry, const Record& record) noexcept;
Status register_system(Registry& registry, std::string_view name, Phase phase, Callback run) noexcept;

}  // namespace veer::detail
