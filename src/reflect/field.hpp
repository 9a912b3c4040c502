#pragma once

// A field table describes a struct once. Loading, checking, edits, packing, hashing, saves and the
// schema are all written against it.

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

namespace veer::detail {

/// No number in a world is larger, so that squares and products of them fit in a float.
inline constexpr double largest_number = 1e9;

enum class FieldType : std::uint8_t {
    boolean,   ///< bool
    integer,   ///< int32_t
    count,     ///< int64_t, up to 2^53
    real,      ///< float
    precise,   ///< double
    choice,    ///< An enum over int, numbered from 0
    vector,    ///< Vec3
    rotation,  ///< Vec3 of Euler angles
    color,     ///< Color
    letter,    ///< char. Only in a list, which is text and is written as its lines.
    name,      ///< Name
    entity,    ///< EntityRef
    target,    ///< Target
    identity,  ///< Identity, in events
    record,    ///< A struct with a table of its own
};

/// Whether the member is a T, a std::optional<T> or a List<T>.
enum class Multiplicity : std::uint8_t { one, optional, list };

/// Position, rotation and velocity belong to the entity; a component's field may be a name for one.
enum class Alias : std::uint8_t { none, position, rotation, velocity };

/// Where debug drawing centres a radius: on the entity, or on the target named in the same record.
enum class Around : std::uint8_t { nothing, self, target };

/// The values that a field holds: one, none or many.
struct Items {
    const std::byte* data = nullptr;
    std::size_t count = 0;
};

struct Record;

struct Field {
    std::string_view name;  ///< As a scene writes it.
    std::string_view help;
    std::string_view unit;
    std::uint64_t key = 0;  ///< A hash of the name.

    FieldType type = FieldType::real;
    Multiplicity multiplicity = Multiplicity::one;
    Alias alias = Alias::none;
    Around around = Around::nothing;
    bool is_required = false;  ///< A record read from a Value must give it.
    bool is_state = false;     ///< The world writes it; scenes and edits do not.
    bool is_needed = false;    ///< The behaviour does nothing while this names no entity or point.
    bool is_prefab = false;    ///< A name that must be a prefab's.

    /// Bounds on a number, or on each coordinate of a vector.
    double lowest = -largest_number;
    double highest = largest_number;
    bool excludes_lowest = false;

    std::span<const std::string_view> choices;
    const Record* record = nullptr;

    std::size_t item_size = 0;
    const void* (*member)(const void* owner) = nullptr;
    Items (*items)(const void* owner) = nullptr;

    /// Gives an optional or a list `count` default items, and returns the first. A plain member stays
    /// as it is.
    std::byte* (*resize)(void* owner, std::size_t count) = nullptr;

    /// Clang needs this defined before the functions that use it in constant expressions.
    template <class T>
    constexpr Field with(T Field::* property, T value) const {
        Field changed = *this;
        changed.*property = value;
        return changed;
    }

    // Each of these returns a changed copy, to be chained in a table.

    constexpr Field in(std::string_view new_unit) const { return with(&Field::unit, new_unit); }
    constexpr Field at_least(double bound) const { return with(&Field::lowest, bound); }
    constexpr Field at_most(double bound) const { return with(&Field::highest, bound); }
    constexpr Field above(double bound) const { return at_least(bound).with(&Field::excludes_lowest, true); }
    constexpr Field between(double low, double high) const { return at_least(low).at_most(high); }
    constexpr Field required() const { return with(&Field::is_required, true); }
    constexpr Field needed() const { return with(&Field::is_needed, true); }
    constexpr Field state() const { return with(&Field::is_state, true); }
    constexpr Field names_prefab() const { return with(&Field::is_prefab, true); }
    constexpr Field of(const Record& table) const { return with(&Field::record, &table); }
    constexpr Field angles() const { return with(&Field::type, FieldType::rotation).in("radians"); }
    constexpr Field stands_for(Alias body) const { return with(&Field::alias, body); }
    constexpr Field radius_around(Around center) const { return with(&Field::around, center).in("units"); }
    constexpr Field one_of(std::span<const std::string_view> names) const {
        return with(&Field::choices, names);
    }
};

/// A struct's table, and the means to make and unmake one without knowing its type.
struct Record {
    std::string_view name;
    std::string_view help;
    std::span<const Field> fields;
    std::size_t size = 0;
    void (*construct)(void* memory) = nullptr;
    void (*destroy)(void* object) = nullptr;
};

/// The largest struct that a Record may describe, lists' items apart.
inline constexpr std::size_t largest_record = 512;

/// A struct known only by its Record, starting from its defaults.
class Draft {
public:
    explicit Draft(const Record& record) : record_(record) { record.construct(bytes_); }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() { record_.destroy(bytes_); }

    void* data() { return bytes_; }
    const void* data() const { return bytes_; }

private:
    const Record& record_;
    alignas(8) std::byte bytes_[largest_record];
};

template <class T>
const T& as(const void* item) {
    return *static_cast<const T*>(item);
}

template <class T>
T& as(void* item) {
    return *static_cast<T*>(item);
}

/// Calls `visit(const void* item)` for each value that the field of `owner` holds.
template <class Visit>
void for_each_item(const Field& field, const void* owner, const Visit& visit) {
    const Items items = field.items(owner);
    for (std::size_t index = 0; index < items.count; ++index) {
        visit(items.data + index * field.item_size);
    }
}

/// The field called `name`, or null.
inline const Field* field_named(const Record& record, std::string_view name) {
    for (const Field& field : record.fields) {
        if (field.name == name) return &field;
    }
    return nullptr;
}

/// True also for a struct that has no field `enabled`.
inline bool is_enabled(const Record& record, const void* object) {
    const Field* enabled = field_named(record, "enabled");
    return enabled == nullptr || as<bool>(enabled->member(object));
}

/// The number of the enumerator at `item`.
inline std::int32_t choice_at(const void* item) {
    std::int32_t choice = 0;
    std::memcpy(&choice, item, sizeof(choice));
    return choice;
}

}  // namespace veer::detail
