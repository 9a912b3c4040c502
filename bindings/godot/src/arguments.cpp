// From Variants to the C interface's types.
#include <algorithm>
#include <limits>

#include "convert.hpp"
#include "generated.hpp"

namespace veer::godot {
namespace {

template <class Integer>
void read_integer(const Variant& from, std::byte* to) {
    const std::int64_t number = from.to_integer();
    if (!std::in_range<Integer>(number)) {
        throw Refusal{"must be from " + std::to_string(std::numeric_limits<Integer>::min()) + " to " +
                      std::to_string(std::numeric_limits<Integer>::max()) + ", but is " +
                      std::to_string(number)};
    }
    store(to, static_cast<Integer>(number));
}

template <class Named, class Name>
std::string names_of(std::span<const Named> all, Name name) {
    std::string names;
    for (const Named& one : all)
        names += (names.empty() ? "" : ", ") + std::string(one.*name);
    return names;
}

void read_enumerator(const Type& type, const Variant& from, std::byte* to) {
    if (!from.is_text()) return read_integer<std::int32_t>(from, to);
    const std::string name = from.to_text();
    const auto found = std::ranges::find(type.constants, name, &Constant::short_name);
    if (found == type.constants.end()) {
        throw Refusal{"\"" + name + "\" is none of " + names_of(type.constants, &Constant::short_name)};
    }
    store(to, static_cast<std::int32_t>(found->value));
}

void read_record(Call& call, const Type& type, const Variant& from, std::byte* to) {
    if (from.type() != VEER_GODOT(DICTIONARY)) from.refuse("a Dictionary");
    if (type.fill != nullptr) type.fill(to);
    if (&type == &type_world_settings && call.view.dimensions == 2) {
        reinterpret_cast<veer_world_settings*>(to)->space = VEER_SPACE_XY;
    }
    const Variant keys = from.call("keys");
    for (std::size_t i = 0, count = keys.size(); i < count; ++i) {
        const std::string key = within([] { return "a key"; }, [&] { return keys.at(i).to_text(); });
        const auto member = std::ranges::find(type.members, key, &Member::name);
        if (member == type.members.end()) {
            throw Refusal{"\"" + key + "\" is none of " + names_of(type.members, &Member::name)};
        }
        const Variant value = from.get(keys.at(i));
        if (!value.is_null())
            within([&] { return member->name; }, [&] { read_member(call, *member, value, to); });
    }
    for (const Member& member : type.members) {
        if (member.is_required && from.get(member.name).is_null()) throw Refusal{"is missing", member.name};
    }
}

void read_words(const Type& type, const Variant& from, std::byte* to) {
    if (!from.is_list() || from.size() != type.size / 4) from.refuse("the array that an earlier call gave");
    for (std::size_t i = 0; i < type.size / 4; ++i) {
        store(to + 4 * i, static_cast<std::uint32_t>(from.at(i).to_integer()));
    }
}

void read_object(Call& call, const Type& type, const Variant& from, std::byte* to) {
    const Instance* instance = instance_of(from, type);
    if (instance == nullptr) return;
    store(to, instance->handle);
    call.objects.push_back(from);
    if (&type == &type_world && call.world == 0) {
        call.world = instance->handle;
        call.view = instance->view;
    }
}

/// Whether a packed array's memory is an array of `type`.
bool holds(const Variant& array, const Type& type) {
    const VariantType given = array.type();
    if (type.kind == Kind::float32 &&
        (given == VEER_GODOT(PACKED_VECTOR2_ARRAY) || given == VEER_GODOT(PACKED_VECTOR3_ARRAY))) {
        return true;
    }
    return given == type.list && (type.kind <= Kind::float32 || type.kind == Kind::entity);
}

void read_list(Call& call, const Member& member, const Variant& from, std::byte* record) {
    const Type& type = *member.type;
    std::span<std::byte> memory;
    if (member.is_written) {
        if (!holds(from, type)) from.refuse("a packed array of its numbers, of the right size, to write to");
        memory = from.packed();
    } else if (holds(from, type)) {
        // A copy, since a callback could resize the array.
        const std::span<std::byte> given = from.packed();
        memory = {call.allocate(given.size()), given.size()};
        std::ranges::copy(given, memory.begin());
    } else {
        if (!from.is_list()) from.refuse("an Array");
        const std::size_t count = from.size();
        memory = {call.allocate(count * type.size), count * type.size};
        for (std::size_t i = 0; i < count; ++i) {
            within([&] { return "[" + std::to_string(i) + "]"; },
                   [&] { read(call, type, from.at(i), &memory[i * type.size]); });
        }
    }
    store(record + member.offset, memory.empty() ? nullptr : memory.data());
    store(record + member.count, memory.size() / type.size);
}

/// Text with a length may also be the bytes of a file.
void read_counted_text(Call& call, const Member& member, const Variant& from, std::byte* record) {
    std::string text;
    if (from.type() == VEER_GODOT(PACKED_BYTE_ARRAY)) {
        const std::span<std::byte> bytes = from.packed();
        text.assign(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    } else {
        text = from.to_text();
    }
    store(record + member.offset, call.keep(text));
    store(record + member.count, text.size());
}

void read_callback(Call& call, const Member& member, const Variant& from, std::byte* record) {
    if (from.type() != VEER_GODOT(CALLABLE)) from.refuse("a Callable");
    if (!from.call("is_valid").to_boolean()) throw Refusal{"is not a valid Callable"};
    const Variant name = call.arguments[0].get("name");
    call.callbacks.push_back({from, call.view, name.is_text() ? name.to_text() : ""});
    store(record + member.offset, member.type->callback);
    store(record + member.context, &call.callbacks.back());
}

/// Typed parameters cannot be null, so an empty String or Callable stands for none.
bool is_absent(const Member& member, const Variant& from) {
    if (from.is_null()) return true;
    if (member.type->kind == Kind::text && from.is_text()) return from.call("is_empty").to_boolean();
    return from.type() == VEER_GODOT(CALLABLE) && from.call("is_null").to_boolean();
}

}  // namespace

veer_entity read_entity(const Call& call, const Variant& from) {
    if (from.type() == VEER_GODOT(INT)) return static_cast<veer_entity>(from.to_integer());
    if (!from.is_text() || call.world == 0) from.refuse("an entity or its id");
    const std::string id = from.to_text();
    veer_entity entity = 0;
    check(veer_world_find(call.world, id.c_str(), &entity));
    if (entity == 0) check(veer_world_find_prefab(call.world, id.c_str(), &entity));
    if (entity == 0) throw Refusal{"there is no entity \"" + id + "\""};
    return entity;
}

void read(Call& call, const Type& type, const Variant& from, std::byte* to) {
    switch (type.kind) {
        case Kind::boolean:
            return store<veer_bool>(to, from.to_boolean() ? 1 : 0);
        case Kind::uint8:
            return read_integer<std::uint8_t>(from, to);
        case Kind::int32:
            return read_integer<std::int32_t>(from, to);
        case Kind::uint32:
            return read_integer<std::uint32_t>(from, to);
        case Kind::size:
            return read_integer<std::size_t>(from, to);
        case Kind::int64:
        case Kind::uint64:
            return store(to, from.to_integer());
        case Kind::float32:
            return store(to, static_cast<float>(from.to_number()));
        case Kind::float64:
            return store(to, from.to_number());
        case Kind::enumeration:
            return read_enumerator(type, from, to);
        case Kind::text:
            return store(to, call.keep(from.to_text()));
        case Kind::vec:
            return store(to, call.view.to_vec(from));
        case Kind::vec2: {
            const veer_vec v = View{.dimensions = 2}.to_vec(from);
            return store(to, veer_vec2{v.x, v.y});
        }
        case Kind::float3: {
            const veer_vec v = call.view.to_vec(from);
            return store(
                to, veer_float3{static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)});
        }
        case Kind::value:
            return store(to, read_value(call, from));
        case Kind::entity:
            return store(to, read_entity(call, from));
        case Kind::object:
            return read_object(call, type, from, to);
        case Kind::record:
            return read_record(call, type, from, to);
        case Kind::opaque:
            return read_words(type, from, to);
        case Kind::callback:
            return;  // It has two places: see read_member().
    }
}

void read_member(Call& call, const Member& member, const Variant& from, std::byte* record) {
    if (member.is_optional && is_absent(member, from)) return;
    if (member.flag != nowhere) store<veer_bool>(record + member.flag, 1);
    if (member.form == Form::array) return read_list(call, member, from, record);
    if (member.count != nowhere) return read_counted_text(call, member, from, record);
    if (member.type->kind == Kind::callback) return read_callback(call, member, from, record);
    std::byte* to = record + member.offset;
    if (member.form == Form::pointer || member.direction == Direction::inout) {
        std::byte* target = call.allocate(member.type->size);
        store(to, target);
        to = target;
    }
    read(call, *member.type, from, to);
}

}  // namespace veer::godot
