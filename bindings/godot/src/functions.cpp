// Calls any function of the C interface by its table, and the two that the tables cannot describe.
#include "convert.hpp"
#include "generated.hpp"

namespace veer::godot {
namespace {

constexpr std::size_t slot_size = sizeof(std::uint64_t);

bool is_result(const Member& member) {
    return member.direction != Direction::in && !member.is_written;
}

/// Points an output's parameters to zeros.
void prepare_output(Call& call, const Member& member, std::byte* slots) {
    store(slots + member.offset, call.allocate(member.type->size));
    for (const int offset : {member.count, member.flag}) {
        if (offset != nowhere) store(slots + offset, call.allocate(slot_size));
    }
}

Variant result_of(Call& call, const Member& member, const std::byte* slots) {
    if (member.direction == Direction::inout && member.form == Form::array) {
        return member_to_variant(call, member, slots);
    }
    const auto output = [&](int offset) { return load<const std::byte*>(slots + offset); };
    if (member.flag != nowhere && load<veer_bool>(output(member.flag)) == 0) return {};
    if (member.form == Form::value) return to_variant(call, *member.type, output(member.offset));
    const void* lent = load<const void*>(output(member.offset));
    if (member.form == Form::pointer) return to_variant(call, *member.type, lent);
    return list_to_variant(call, *member.type, lent, load<std::size_t>(output(member.count)));
}

}  // namespace

Variant run_c_function(Call& call) {
    const std::span<const Member> members = call.method.members;
    std::array<std::uint64_t, most_parameters> words{};
    auto* slots = reinterpret_cast<std::byte*>(words.data());
    std::size_t next = 0;
    std::size_t results = 0;
    for (const Member& member : members) {
        if (is_result(member)) ++results;
        if (&member == members.data() && call.self != nullptr) {
            store(slots + member.offset, call.self->handle);
        } else if (std::string_view(member.name) == "dimensions") {
            store<std::int32_t>(slots + member.offset, call.view.dimensions);
        } else if (member.direction == Direction::out && !member.is_written) {
            prepare_output(call, member, slots);
        } else {
            call.argument(next++, [&](const Variant& given) { read_member(call, member, given, slots); });
        }
    }

    Variant returned = call.method.function(words.data());
    if (call.self != nullptr) call.self->callbacks.splice(call.self->callbacks.end(), call.callbacks);
    if (results == 0) return returned.is_null() ? Variant::boolean(true) : returned;
    Variant all = Variant::make(VEER_GODOT(DICTIONARY));
    for (const Member& member : members) {
        if (!is_result(member)) continue;
        if (results == 1) return result_of(call, member, slots);
        all.set(member.name, result_of(call, member, slots));
    }
    return all;
}

Variant snapshot(Call& call) {
    std::size_t size = 0;
    check(veer_world_snapshot_size(call.world, &size));
    Variant bytes = Variant::list(VEER_GODOT(PACKED_BYTE_ARRAY), size);
    check(
        veer_world_snapshot(call.world, reinterpret_cast<std::uint8_t*>(bytes.packed().data()), size, &size));
    bytes.call("resize", {Variant::integer(static_cast<std::int64_t>(size))});
    return bytes;
}

Variant get_field(Call& call) {
    const veer_entity entity =
        call.argument(0, [&](const Variant& given) { return read_entity(call, given); });
    const std::string component = call.argument(1, &Variant::to_text);
    const std::string field = call.argument(2, &Variant::to_text);
    const veer_value* value = nullptr;
    check(veer_world_get(call.world, entity, component.c_str(), field.empty() ? nullptr : field.c_str(),
                         &value));
    const Meaning& components = call.view.meanings->components;
    return value_to_variant(call.view, *value,
                            components.find(field.empty() ? component : component + "." + field));
}

}  // namespace veer::godot
