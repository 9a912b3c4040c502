#pragma once

// Field tables that a host declares at run time.

#include <optional>
#include <string_view>
#include <vector>

#include "capi/value.hpp"
#include "veer/c/game.h"
#include "veer/fields.hpp"

namespace veer::capi {

enum class Stored : int { real, precise, integer, boolean, choice, vector, name, entity, target };

/// A veer_field. It refers to the host's text.
struct DeclaredField {
    Stored type = Stored::real;
    std::string_view name;
    std::string_view help;
    std::string_view unit;
    bool is_list = false;
    bool is_required = false;
    bool is_state = false;
    Around radius_around = Around::nothing;
    std::vector<std::string_view> choices;
    std::optional<double> lowest;
    std::optional<double> highest;
    Value default_value;
};

struct DeclaredRecord {
    std::string_view name;
    std::string_view help;
    std::vector<DeclaredField> fields;
};

void link(Load& io, const veer_field& c, DeclaredField& cpp);
void link(Store& io, veer_field& c, const DeclaredField& cpp);
void link(Load& io, const veer_record_table& c, DeclaredRecord& cpp);

/// What an entity field is: a reference, or in an event an Identity.
enum class Entities : bool { references, identities };

/// A Record that is laid out as a C struct. It refers to `declared`.
class DeclaredTable {
public:
    Status build(const DeclaredRecord& declared, Entities entities = Entities::references);
    const Record& record() const { return record_; }

private:
    std::vector<Field> fields_;
    std::vector<std::byte> defaults_;
    Record record_;
};

/// Nothing for a type that a host cannot declare.
std::optional<Stored> stored_as(const Field& field);

}  // namespace veer::capi
