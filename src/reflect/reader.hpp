#pragma once

#include <optional>
#include <string>
#include <vector>

#include "reflect/field.hpp"
#include "veer/entity.hpp"
#include "veer/result.hpp"
#include "veer/value.hpp"

namespace veer::detail {

/// Something wrong with a Value, and where that stands in its source text.
struct Problem {
    Error error;
    std::uint32_t origin = 0;
};

/// A name that was read as text.
struct Mention {
    std::string text;
    std::string place;
    std::uint32_t origin = 0;
    bool is_entity = false;  ///< It refers to an entity, as a tag or a prefab's name does not.
    bool is_prefab = false;  ///< It must be the name of a prefab.
};

/// Fills structs from Values by their field tables. It goes on after a problem, to find them all;
/// a struct whose reading met one must be thrown away. `place` is the path for messages ("Agent").
class Reader {
public:
    explicit Reader(Space space) : space_(space) {}

    /// Reads the members that `value` has and leaves the other fields as they are. Null means the default.
    void read_record(const Record& record, const Value& value, void* object, const std::string& place);

    /// Reads one field of `owner`; `place` includes the field's name.
    void read_field(const Record& record, const Field& field, const Value& value, void* owner,
                    const std::string& place);

    /// The field called `name`; otherwise null, and a problem that suggests the right name.
    const Field* find_field(const Record& record, std::string_view name, const std::string& place,
                            std::uint32_t origin);

    void report(const Error& error, std::uint32_t origin) { problems.push_back({error, origin}); }

    /// The first problem, if any.
    Status status() const;

    /// Set for saves: fields that only the world writes are then read too.
    bool reads_state = false;

    std::vector<Problem> problems;

    /// To be handed to NameTable::learn() when what was read is kept.
    std::vector<Mention> mentions;

private:
    void read_item(const Field& field, const Value& value, void* item, const std::string& place);
    Status read_leaf(const Field& field, const Value& value, void* item, const std::string& place);
    Result<Name> read_name(const Value& value, const std::string& place, bool is_entity);
    Result<Name> read_prefab(const Value& value, const std::string& place);
    Result<EntityRef> read_entity(const Value& value, const std::string& place);
    Result<Target> read_target(const Value& value, const std::string& place);

    Space space_;
};

}  // namespace veer::detail
