#include "scene/timeline.hpp"

#include <algorithm>

#include "reflect/leaves.hpp"
#include "scene/members.hpp"
#include "scene/tables.hpp"
#include "world/access.hpp"

namespace veer::detail {
namespace {

struct Entry {
    std::int64_t tick;
    const Value* command;
};

/// Removes the entry's tick. A faulty one is reported and reads as 1, so that the command is checked too.
std::int64_t take_tick(Value& entry, Loading& loading) {
    Value moment_only = Value::Members{{"tick", take_member(entry, "tick")}};
    moment_only.origin = entry.origin;
    Moment moment;
    loading.reader.read_record(moment_record, moment_only, &moment, "timeline");
    return loading.finish_reading({}) ? moment.tick : 1;
}

std::string text_of(const Value& command, std::string_view key) {
    const Value* value = command.find(key);
    return value != nullptr && value->text() != nullptr ? *value->text() : "";
}

}  // namespace

void load_timeline(Value::Items& entries, Loading& loading) {
    std::vector<Entry> ordered;
    for (Value& entry : entries) {
        if (entry.members() == nullptr) {
            loading.report.error(entry.origin, {}, wrong_kind("timeline", "a list of objects", entry));
        } else {
            ordered.push_back({take_tick(entry, loading), &entry});
        }
    }
    // The world then only appends.
    std::stable_sort(ordered.begin(), ordered.end(),
                     [](const Entry& a, const Entry& b) { return a.tick < b.tick; });
    for (const auto& [tick, command] : ordered) {
        if (text_of(*command, "command") == "spawn") loading.expect_later(text_of(*command, "entityId"));
        schedule_command(loading.world, static_cast<std::uint64_t>(tick), *command, loading.reader);
        loading.finish_reading({});
    }
}

}  // namespace veer::detail
