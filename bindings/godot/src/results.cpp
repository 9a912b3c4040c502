// From the C interface's types to Variants.
#include "convert.hpp"
#include "generated.hpp"

namespace veer::godot {
namespace {

Variant record_to_variant(const Call& call, const Type& type, const void* from) {
    Variant record = Variant::make(VEER_GODOT(DICTIONARY));
    for (const Member& member : type.members) {
        if (&type == &type_event && member.type->kind == Kind::value) {
            const auto* event = static_cast<const veer_event*>(from);
            record.set(member.name, value_to_variant(call.view, event->payload,
                                                     call.view.meanings->events.find(event->name)));
        } else {
            record.set(member.name, member_to_variant(call, member, static_cast<const std::byte*>(from)));
        }
    }
    return record;
}

Variant vec_to_variant(const View& view, double x, double y, double z) {
    const std::array<float, 3> xyz{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
    return view.vector(xyz.data());
}

}  // namespace

Variant to_variant(const Call& call, const Type& type, const void* from) {
    switch (type.kind) {
        case Kind::boolean:
            return Variant::boolean(load<veer_bool>(from) != 0);
        case Kind::uint8:
            return Variant::integer(load<std::uint8_t>(from));
        case Kind::enumeration:
        case Kind::int32:
            return Variant::integer(load<std::int32_t>(from));
        case Kind::uint32:
            return Variant::integer(load<std::uint32_t>(from));
        case Kind::entity:
        case Kind::size:
        case Kind::uint64:
        case Kind::int64:
            return Variant::integer(load<std::int64_t>(from));
        case Kind::float32:
            return Variant::number(load<float>(from));
        case Kind::float64:
            return Variant::number(load<double>(from));
        case Kind::text: {
            const char* text = load<const char*>(from);
            return Variant::text(text != nullptr ? text : "");
        }
        case Kind::vec: {
            const auto v = load<veer_vec>(from);
            return vec_to_variant(call.view, v.x, v.y, v.z);
        }
        case Kind::vec2: {
            const auto v = load<veer_vec2>(from);
            return vec_to_variant({.dimensions = 2}, v.x, v.y, 0);
        }
        case Kind::float3:
            return call.view.vector(load<std::array<float, 3>>(from).data());
        case Kind::value:
            return value_to_variant(call.view, load<veer_value>(from), nullptr);
        case Kind::object:
            return own(type, load<std::uint64_t>(from), call);
        case Kind::record:
            return record_to_variant(call, type, from);
        case Kind::opaque:
            return list_to_variant(call, type_uint32_t, from, type.size / 4);
        case Kind::callback:
            break;
    }
    return {};
}

Variant list_to_variant(const Call& call, const Type& type, const void* items, std::size_t count) {
    const bool is_flat = (type.kind == Kind::vec || type.kind == Kind::float3) && call.view.dimensions == 2;
    Variant list = Variant::list(is_flat ? VEER_GODOT(PACKED_VECTOR2_ARRAY) : type.list, count);
    if (count > 0 && (type.kind <= Kind::float32 || type.kind == Kind::entity)) {
        std::memcpy(list.packed().data(), items, count * type.size);
        return list;
    }
    for (std::size_t i = 0; i < count; ++i) {
        list.set_at(i, to_variant(call, type, static_cast<const std::byte*>(items) + i * type.size));
    }
    return list;
}

Variant member_to_variant(const Call& call, const Member& member, const std::byte* record) {
    if (member.flag != nowhere && load<veer_bool>(record + member.flag) == 0) return {};
    if (member.form == Form::value && member.count == nowhere) {
        return to_variant(call, *member.type, record + member.offset);
    }
    const void* target = load<const void*>(record + member.offset);
    if (member.form == Form::pointer)
        return target != nullptr ? to_variant(call, *member.type, target) : Variant();
    const auto count = load<std::size_t>(record + member.count);
    if (member.form == Form::value) return Variant::text({static_cast<const char*>(target), count});
    return list_to_variant(call, *member.type, target, count);
}

}  // namespace veer::godot
