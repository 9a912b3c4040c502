#pragma once

// Which names a world still uses. Systems write components in place, so references cannot be counted:
// now and then they are traced through the field tables, and the texts that none leads to are freed.

#include <cstddef>
#include <cstdint>

#include "reflect/field.hpp"
#include "reflect/name_table.hpp"
#include "veer/events.hpp"
#include "veer/function_ref.hpp"

namespace veer::detail {

struct Simulation;

/// Decides when names are traced. It is part of the state, so that a rewind repeats that too.
struct NameUpkeep {
    std::uint64_t debt = 0;        ///< How many names may have fallen out of use since the last tracing.
    std::uint64_t references = 0;  ///< The room for references at the last look.
    std::uint64_t stems = 0;       ///< Their count at the last look.
};

/// Whether a field of the struct, at any depth, is of a type that holds a name.
bool holds_names(const Record& record);

/// Visits the id of each identity in the event, and any other name.
void for_each_name(const Event& event, FunctionRef<void(Name)> visit);

/// The texts that ids, components and queued commands refer to, and no others.
NameTable names_in_use(const Simulation& simulation);

/// Call it after a step or an edit that may have let go of a name. It traces once enough has changed to pay
/// for that, so unused texts stay a small part of the world. Allocates nothing. Within a step it does
/// nothing, since a step that fails is taken back, and the journal holds no texts.
void tidy_names(Simulation& simulation);

/// Has `table` learn what the world knows or lately knew of the names in a struct.
void recall_names(const Simulation& simulation, const Record& record, const void* object, NameTable& table);

}  // namespace veer::detail
