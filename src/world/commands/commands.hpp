#pragma once

// What each command is and does. command_codec.hpp gets them into the queue and out again.

#include <optional>
#include <span>

#include "world/simulation.hpp"

namespace veer::detail {

struct DespawnArguments {
    EntityRef entity_id;
};

struct SpawnArguments {
    Name entity_id;
    Name prefab;
    std::optional<Vec3> position;
};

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

struct EnableArguments {
    EntityRef entity_id;
    bool enabled = true;
};

struct FireArguments {
    EntityRef entity_id;
    std::optional<Vec3> direction;
};

struct CommandSpec {
    Record record;  ///< Its name is the command's, and its first field names its subject.
    Status (*apply)(Simulation& simulation, const QueuedCommand& command) = nullptr;
};

std::span<const CommandSpec> command_specs();

/// Whether the command also takes a `value`, of the type of the field that it names.
inline bool takes_value(const Record& command) {
    return command.name == "set" || command.name == "setAll";
}

/// The id of the entity or group that the command is about; empty if it gives a handle.
Name subject_of(const QueuedCommand& command);

/// The field that a `set` command names, and the struct within a component that holds it.
struct FieldPlace {
    const Record* record = nullptr;
    const Field* field = nullptr;
    void* owner = nullptr;
};

/// Follows the command's path into `component`, giving a default to any optional record on the way.
FieldPlace follow_path(const QueuedCommand& command, void* component);

/// The same within the command's own patch.
FieldPlace patched_field(const QueuedCommand& command);

/// Applies the commands of the current tick. One that fails changes nothing and leaves a warning.
void apply_commands(Simulation& simulation);

}  // namespace veer::detail
