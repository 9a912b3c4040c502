#include "world/rollback/attributes.hpp"

#include "reflect/digest.hpp"

namespace veer::detail {
namespace {

using Kind = Attribute::Kind;

void add_components(const Catalog& catalog, std::vector<Attribute>& attributes, bool are_memories) {
    for (const ComponentId id : catalog.ids()) {
        const ComponentSpec& spec = catalog.spec(id);
        if ((spec.is_private && spec.is_written) != are_memories) continue;
        const std::string name(spec.record.name);
        attributes.push_back({Kind::presence, name, id});
        for (const Field& field : spec.record.fields) {
            if (field.alias != Alias::none) continue;
            attributes.push_back({Kind::field, name + "." + std::string(field.name), id, &field});
        }
    }
}

void digest_component(const Storage& storage, const Attribute& attribute,
                      std::vector<std::uint64_t>& digests) {
    const Pool& pool = storage.pool(attribute.component);
    const Draft defaults(storage.catalog().spec(attribute.component).record);
    const std::uint64_t of_default =
        attribute.field != nullptr ? digest_field(*attribute.field, defaults.data()) : 0;
    std::uint32_t last_row = 0;
    std::uint64_t last_digest = 1;
    for (const std::uint32_t slot : pool.slots()) {
        if (attribute.field != nullptr && pool.row(slot) != last_row) {
            last_digest = digest_field(*attribute.field, pool.find(slot)) - of_default;
        }
        last_row = pool.row(slot);
        digests[slot] = last_digest;
    }
}

std::uint64_t digest_body(const Storage& storage, const Attribute& attribute, std::uint32_t slot) {
    if (attribute.kind == Kind::generation) return storage.handle(slot).generation;
    if (!storage.is_alive(slot)) return 0;
    Digest digest;
    if (attribute.kind == Kind::id) {
        digest.add(storage.id(slot));
    } else {
        digest.add((storage.*attribute.motion)[slot]);
    }
    return digest.value();
}

}  // namespace

std::vector<Attribute> attributes_in(const Catalog& catalog) {
    std::vector<Attribute> attributes = {{Kind::id, "id"}, {Kind::generation, "generation"}};
    add_components(catalog, attributes, false);
    attributes.push_back({.kind = Kind::motion, .name = "Transform.position", .motion = &Storage::positions});
    attributes.push_back({.kind = Kind::motion, .name = "Transform.rotation", .motion = &Storage::rotations});
    attributes.push_back({.kind = Kind::motion, .name = "velocity", .motion = &Storage::velocities});
    attributes.push_back({.kind = Kind::motion, .name = "forward", .motion = &Storage::forwards});
    attributes.push_back({.kind = Kind::motion, .name = "remainder", .motion = &Storage::remainders});
    add_components(catalog, attributes, true);
    return attributes;
}

void digest_attribute(const Storage& storage, const Attribute& attribute,
                      std::vector<std::uint64_t>& digests) {
    digests.clear();
    const bool is_of_component = attribute.component != ComponentId::none;
    if (is_of_component && storage.pool(attribute.component).empty()) return;

    digests.resize(storage.slot_count());
    if (is_of_component) return digest_component(storage, attribute, digests);
    for (std::uint32_t slot = 0; slot < storage.slot_count(); ++slot) {
        digests[slot] = digest_body(storage, attribute, slot);
    }
}

}  // namespace veer::detail
