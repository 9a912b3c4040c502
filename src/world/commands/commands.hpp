#pragma once

// What each command is and does. command_codec.hpp gets them into the queue and out again.

#include <optional>
#include <span>

#include "world/simulation.hpp"

namespace veer::detail {

/// The value, whose type depends on the field, is queued apart.
struct SetArguments {
    EntityRef entity_id;
    Name component;
    Name field;
};

struct SetAllArguments {
    Name group;
    Name component;
    Name field;
};

/// Whether the command also takes a `value`, whose type depends on the component that it names.
inline bool takes_value(const CommandSpec& command) {
    return command.form == CommandForm::set || command.form == CommandForm::add;
}

inline const CommandSpec& spec_of(const Catalog& catalog, const QueuedCommand& command) {
    return catalog.commands()[command.kind];
}

/// The id of the entity or group that the command is about; empty if it gives a handle, or has no subject.
Name subject_of(const Catalog& catalog, const QueuedCommand& command);

/// The slot of the entity that a command names.
Result<std::uint32_t> find_subject(const Simulation& simulation, EntityRef entity);

/// Calls `change(void*)` on a copy of the subject's component, and stores the result if it is valid.
Status edit_subject(Simulation& simulation, EntityRef entity, ComponentId id,
                    FunctionRef<void(void*)> change);

/// The field that a `set` command names, and the struct within a component that holds it.
struct FieldPlace {
    const Record* record = nullptr;
    const Field* field = nullptr;
    void* owner = nullptr;
};

/// Follows the command's path into `component`, giving a default to any optional record on the way.
FieldPlace follow_path(const Catalog& catalog, const QueuedCommand& command, void* component);

/// The same within the command's own patch.
FieldPlace patched_field(const Catalog& catalog, const QueuedCommand& command);

}  // namespace veer::detail
