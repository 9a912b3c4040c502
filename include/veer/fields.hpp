#pragma once

// A field table describes a struct once. Loading, checking, edits, hashing, saves, the schema and debug
// drawing are all written against it:
//     veer::field<&Health::points>("points", "What it can still take.").at_least(0)

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <new>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "veer/color.hpp"
#include "veer/entity.hpp"
#include "veer/list.hpp"

namespace veer {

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

/// Where debug drawing centers a radius: on the entity, or on the target named in the same record.
enum class Around : std::uint8_t { nothing, self, target };

namespace detail {

/// No number in a world is larger, so that squares and products of them fit in a float.
inline constexpr double largest_number = 1e9;

/// The largest struct that a Record may describe, in bytes, lists' items apart.
inline constexpr std::size_t largest_record = 512;

/// Whether the member is a T, a std::optional<T> or a List<T>.
enum class Multiplicity : std::uint8_t { one, optional, list };

/// Position, rotation and velocity belong to the entity; a component's field may be a name for one.
enum class Alias : std::uint8_t { none, position, rotation, velocity };

/// The values that a field holds: one, none or many.
struct Items {
    const std::byte* data = nullptr;
    std::size_t count = 0;
};

/// How to reach a member without knowing its struct.
struct Accessors {
    const void* (*member)(const void* owner) = nullptr;
    Items (*items)(const void* owner) = nullptr;
    std::byte* (*resize)(void* owner, std::size_t count) = nullptr;
};

/// FNV-1a (Fowler, Noll and Vo). Names and state hashes rest on it, so it never changes.
constexpr std::uint64_t text_hash(std::string_view text) {
    std::uint64_t hash = 0xCBF29CE484222325;
    for (const char letter : text) {
        hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001B3;
    }
    return hash;
}

template <class T>
const T& as(const void* item) {
    return *static_cast<const T*>(item);
}

template <class T>
T& as(void* item) {
    return *static_cast<T*>(item);
}

}  // namespace detail

struct Record;

/// One member of a struct. Make it with field(), and refine it with the calls that follow `with`.
struct Field {
    std::string_view name;  ///< As a scene writes it.
    std::string_view help;
    std::string_view unit;
    std::uint64_t key = 0;  ///< A hash of the name.

    FieldType type = FieldType::real;
    detail::Multiplicity multiplicity = detail::Multiplicity::one;
    detail::Alias alias = detail::Alias::none;
    Around around = Around::nothing;
    bool is_required = false;    ///< A record read from a Value must give it.
    bool is_state = false;       ///< The world writes it; scenes and edits by name do not.
    bool is_needed = false;      ///< The behavior does nothing while this names no entity or point.
    bool is_prefab = false;      ///< A name that must be a prefab's.
    bool is_incidental = false;  ///< An event's entity by which a Rollback does not tell events apart.
    bool is_by_axis = false;     ///< An event's vector that is described as {x, y, z}.
    bool is_tree = false;        ///< A list of letters that holds any Value, encoded.

    /// Bounds on a number, or on each coordinate of a vector.
    bool excludes_lowest = false;
    double lowest = -detail::largest_number;
    double highest = detail::largest_number;

    std::span<const std::string_view> choices;
    const Record* record = nullptr;

    std::size_t item_size = 0;
    detail::Accessors access;
    std::size_t offset = 0;  ///< Bytes from the owner to what `access` takes for it.

    /// The address of the member in `owner`.
    const void* member(const void* owner) const {
        return access.member(static_cast<const std::byte*>(owner) + offset);
    }
    /// The values that the member holds in `owner`: one, none or many.
    detail::Items items(const void* owner) const {
        return access.items(static_cast<const std::byte*>(owner) + offset);
    }

    /// Gives an optional or a list `count` default items, and returns the first. A plain member stays
    /// as it is.
    std::byte* resize(void* owner, std::size_t count) const {
        return access.resize(static_cast<std::byte*>(owner) + offset, count);
    }

    /// Clang needs this defined before the functions that use it in constant expressions.
    template <class T>
    constexpr Field with(T Field::* property, T value) const {
        Field changed = *this;
        changed.*property = value;
        return changed;
    }

    // Each of these returns a changed copy, to be chained in a table.

    /// Names the unit.
    constexpr Field in(std::string_view new_unit) const { return with(&Field::unit, new_unit); }
    /// Allows `bound` and more.
    constexpr Field at_least(double bound) const { return with(&Field::lowest, bound); }
    /// Allows `bound` and less.
    constexpr Field at_most(double bound) const { return with(&Field::highest, bound); }
    /// Allows only more than `bound`.
    constexpr Field above(double bound) const { return at_least(bound).with(&Field::excludes_lowest, true); }
    /// Allows `low`, `high` and all between them.
    constexpr Field between(double low, double high) const { return at_least(low).at_most(high); }
    /// A record that is read from a Value must give the field.
    constexpr Field required() const { return with(&Field::is_required, true); }
    /// The behavior does nothing while the field names no entity or point.
    constexpr Field needed() const { return with(&Field::is_needed, true); }
    /// The world writes the field; scenes and edits by name do not.
    constexpr Field state() const { return with(&Field::is_state, true); }
    /// The name must be a prefab's.
    constexpr Field names_prefab() const { return with(&Field::is_prefab, true); }
    /// A Rollback does not tell events apart by this entity.
    constexpr Field incidental() const { return with(&Field::is_incidental, true); }
    /// An event's vector is described as {x, y, z}.
    constexpr Field by_axis() const { return with(&Field::is_by_axis, true); }
    /// The list of letters holds any Value, encoded.
    constexpr Field tree() const { return with(&Field::is_tree, true); }
    /// Gives a member that is a struct its table.
    constexpr Field of(const Record& table) const { return with(&Field::record, &table); }
    /// The vector holds Euler angles, in radians.
    constexpr Field angles() const { return with(&Field::type, FieldType::rotation).in("radians"); }
    /// The field is a name for the entity's own position, rotation or velocity.
    constexpr Field stands_for(detail::Alias body) const { return with(&Field::alias, body); }
    /// The field is a radius in world units, which debug drawing shows around `center`.
    constexpr Field radius_around(Around center) const { return with(&Field::around, center).in("units"); }
    /// Names the values of an enum, from 0 upward.
    constexpr Field one_of(std::span<const std::string_view> names) const {
        return with(&Field::choices, names);
    }
};

/// A struct's table, and the means to make and unmake one without knowing its type.
struct Record {
    std::string_view name;
    std::string_view help;
    std::span<const Field> fields;
    std::uint64_t key = 0;  ///< A hash of the name.
    std::size_t size = 0;
    std::size_t members = 0;  ///< The struct has at least so many.
    void (*construct)(void* memory) = nullptr;
    void (*destroy)(void* object) = nullptr;
    const void* defaults = nullptr;  ///< In place of those two: a struct whose fields a new one copies.
};

/// A table as an argument: a list in braces, or an array.
struct Fields : std::span<const Field> {
    using std::span<const Field>::span;
    /// Refers to the list without copying it.
    constexpr Fields(std::initializer_list<Field> list) : span(list.begin(), list.size()) {}
};

/// What scenes, saves and logs call a component, command or event. It is the struct's static member
/// `type_name`; for a struct that cannot be given one, specialise this.
template <class T>
inline constexpr std::string_view type_name = T::type_name;

namespace detail {

/// A struct as the library knows it. It is the same in every program and shared library.
struct Type {
    std::string_view name;
    std::uint64_t key = 0;
    std::size_t size = 0;
};

template <class T>
inline constexpr std::uint64_t type_key = text_hash(type_name<T>);

template <class T>
inline constexpr Type type_of{type_name<T>, type_key<T>, sizeof(T)};

constexpr bool describes(const Record& record, const Type& type) {
    return record.key == type.key && record.size == type.size;
}

template <class T>
constexpr FieldType field_type() {
    if (std::is_same_v<T, bool>) return FieldType::boolean;
    if (std::is_same_v<T, std::int32_t>) return FieldType::integer;
    if (std::is_same_v<T, std::int64_t>) return FieldType::count;
    if (std::is_same_v<T, float>) return FieldType::real;
    if (std::is_same_v<T, double>) return FieldType::precise;
    if (std::is_enum_v<T>) return FieldType::choice;
    if (std::is_same_v<T, Vec3>) return FieldType::vector;
    if (std::is_same_v<T, Color>) return FieldType::color;
    if (std::is_same_v<T, char>) return FieldType::letter;
    if (std::is_same_v<T, Name>) return FieldType::name;
    if (std::is_same_v<T, EntityRef>) return FieldType::entity;
    if (std::is_same_v<T, Target>) return FieldType::target;
    if (std::is_same_v<T, Identity>) return FieldType::identity;
    return FieldType::record;
}

/// Treats a T, a std::optional<T> and a List<T> alike, as a run of items.
template <class T>
struct Holder {
    using Item = T;
    static constexpr Multiplicity multiplicity = Multiplicity::one;
    static std::span<const T> items(const T& holder) { return {&holder, 1}; }
    static T* resize(T& holder, std::size_t /*count*/) { return &holder; }
};

template <class T>
struct Holder<std::optional<T>> {
    using Item = T;
    static constexpr Multiplicity multiplicity = Multiplicity::optional;
    static std::span<const T> items(const std::optional<T>& holder) {
        return holder ? std::span<const T>(&*holder, 1) : std::span<const T>();
    }
    static T* resize(std::optional<T>& holder, std::size_t count) {
        holder.reset();
        return count == 0 ? nullptr : &holder.emplace();
    }
};

template <class T>
struct Holder<List<T>> {
    using Item = T;
    static constexpr Multiplicity multiplicity = Multiplicity::list;
    static std::span<const T> items(const List<T>& holder) { return {holder.data(), holder.size()}; }
    static T* resize(List<T>& holder, std::size_t count) {
        holder = std::vector<T>(count);
        return holder.data();
    }
};

template <class Pointer>
struct MemberTraits;

template <class Struct, class Type>
struct MemberTraits<Type Struct::*> {
    using Owner = Struct;
    using Held = Holder<Type>;
};

struct AnyMember {
    template <class T>
    operator T() const {
        return {};
    }
};

/// How many initialisers an aggregate takes. It stops early at a member that makes that ambiguous.
template <class T, class... Given>
constexpr std::size_t member_count() {
    if constexpr (std::is_aggregate_v<T> && requires { T{Given{}..., AnyMember{}}; }) {
        return member_count<T, Given..., AnyMember>();
    } else {
        return sizeof...(Given);
    }
}

}  // namespace detail

/// The field for a pointer to a member. That is a bool, int32_t, int64_t, float, double, enum, Vec3, Color,
/// Name, EntityRef, Target or a struct, or a std::optional or List of one. An enum needs `one_of`, and a
/// struct `of`. Numbers lie within 10^9 of zero, and an int64_t below 2^53.
template <auto Member>
constexpr Field field(std::string_view name, std::string_view help) {
    using Owner = typename detail::MemberTraits<decltype(Member)>::Owner;
    using Held = typename detail::MemberTraits<decltype(Member)>::Held;
    using Item = typename Held::Item;
    constexpr FieldType type = detail::field_type<Item>();
    static_assert(type != FieldType::record || std::is_class_v<Item>, "no field can have this type");
    static_assert(!std::is_enum_v<Item> || sizeof(Item) == sizeof(std::int32_t), "an enum must be over int");

    Field result;
    result.name = name;
    result.help = help;
    result.type = type;
    result.multiplicity = Held::multiplicity;
    if (type == FieldType::count) result = result.between(-0x1p53, 0x1p53);
    result.key = detail::text_hash(name);
    result.item_size = sizeof(Item);
    result.access.member = [](const void* owner) -> const void* {
        return &(detail::as<Owner>(owner).*Member);
    };
    result.access.items = [](const void* owner) {
        const auto items = Held::items(detail::as<Owner>(owner).*Member);
        return detail::Items{reinterpret_cast<const std::byte*>(items.data()), items.size()};
    };
    result.access.resize = [](void* owner, std::size_t count) {
        return reinterpret_cast<std::byte*>(Held::resize(detail::as<Owner>(owner).*Member, count));
    };
    return result;
}

namespace detail {

/// A behavior's own fields, followed by the three that all behaviors have.
template <class Behavior, class... Own>
constexpr auto behavior_fields(Own... own) {
    return std::array{
        own...,
        field<&Behavior::enabled>("enabled", "Whether it acts."),
        field<&Behavior::weight>("weight", "Its share among behaviors of the same priority.").at_least(0),
        field<&Behavior::priority>("priority", "Higher ones spend maxAcceleration first."),
    };
}

}  // namespace detail

/// The table of a struct within another, for Field::of(). It refers to its arguments.
template <class T>
constexpr Record record(std::string_view name, std::string_view help, std::span<const Field> fields) {
    static_assert(sizeof(T) <= detail::largest_record && alignof(T) <= 8, "at most 512 bytes, aligned to 8");
    return {.name = name,
            .help = help,
            .fields = fields,
            .key = detail::text_hash(name),
            .size = sizeof(T),
            .members = detail::member_count<T>(),
            .construct = [](void* memory) { new (memory) T(); },
            .destroy = [](void* object) { detail::as<T>(object).~T(); }};
}

/// The same for a struct that has a `type_name`.
template <class T>
constexpr Record record(std::string_view help, std::span<const Field> fields) {
    return record<T>(type_name<T>, help, fields);
}

}  // namespace veer
