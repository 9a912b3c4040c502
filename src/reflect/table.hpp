#pragma once

// Builds field tables from pointers to members:
//     constexpr Field fields[] = {field<&Flee::panic_distance>("panicDistance", "Help.").at_least(0)};

#include <new>
#include <optional>
#include <type_traits>
#include <vector>

#include "math/scalar.hpp"
#include "reflect/field.hpp"
#include "reflect/text_hash.hpp"
#include "veer/color.hpp"
#include "veer/entity.hpp"
#include "veer/list.hpp"

namespace veer::detail {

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

template <auto Member>
constexpr Field field(std::string_view name, std::string_view help) {
    using Owner = typename MemberTraits<decltype(Member)>::Owner;
    using Held = typename MemberTraits<decltype(Member)>::Held;
    using Item = typename Held::Item;
    static_assert(field_type<Item>() != FieldType::record || std::is_class_v<Item>, "no such field type");
    static_assert(!std::is_enum_v<Item> || sizeof(Item) == sizeof(std::int32_t));

    Field result{.name = name, .help = help, .type = field_type<Item>(), .multiplicity = Held::multiplicity};
    if (result.type == FieldType::count) result = result.between(-whole_number_limit, whole_number_limit);
    result.key = text_hash(name);
    result.item_size = sizeof(Item);
    result.member = [](const void* owner) -> const void* { return &(as<Owner>(owner).*Member); };
    result.items = [](const void* owner) {
        const auto items = Held::items(as<Owner>(owner).*Member);
        return Items{reinterpret_cast<const std::byte*>(items.data()), items.size()};
    };
    result.resize = [](void* owner, std::size_t count) {
        return reinterpret_cast<std::byte*>(Held::resize(as<Owner>(owner).*Member, count));
    };
    return result;
}

template <class T>
constexpr Record record(std::string_view name, std::string_view help, std::span<const Field> fields) {
    static_assert(sizeof(T) <= largest_record && alignof(T) <= 8);
    return {.name = name,
            .help = help,
            .fields = fields,
            .size = sizeof(T),
            .construct = [](void* memory) { new (memory) T(); },
            .destroy = [](void* object) { as<T>(object).~T(); }};
}

}  // namespace veer::detail
