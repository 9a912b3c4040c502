#include "world/rollback/columns.hpp"

#include "reflect/digest.hpp"

namespace veer::detail {
namespace {

using Kind = Column::Kind;

void add_components(std::vector<Column>& columns, bool are_memories) {
    for (const ComponentId id : component_ids()) {
        const ComponentSpec& spec = spec_of(id);
        if ((spec.is_private && spec.is_written) != are_memories) continue;
        const std::string name(spec.record.name);
        columns.push_back({Kind::presence, name, id});
        for (const Field& field : spec.record.fields) {
            if (field.alias != Alias::none) continue;
            columns.push_back({Kind::field, name + "." + std::string(field.name), id, &field});
        }
    }
}

void digest_component(const Pool& pool, const Column& column, std::vector<std::uint64_t>& digests) {
    const Draft defaults(spec_of(column.component).record);
    const std::uint64_t of_default =
        column.field != nullptr ? digest_field(*column.field, defaults.data()) : 0;
    std::uint32_t last_row = 0;
    std::uint64_t last_digest = 1;
    for (const std::uint32_t slot : pool.slots()) {
        if (column.field != nullptr && pool.row(slot) != last_row) {
            last_digest = digest_field(*column.field, pool.find(slot)) - of_default;
        }
        last_row = pool.row(slot);
        digests[slot] = last_digest;
    }
}

std::uint64_t digest_body(const Storage& storage, const Column& column, std::uint32_t slot) {
    if (column.kind == Kind::generation) return storage.handle(slot).generation;
    if (!storage.is_alive(slot)) return 0;
    Digest digest;
    if (column.kind == Kind::id) {
        digest.add(storage.id(slot));
    } else {
        digest.add((storage.*column.motion)[slot]);
    }
    return digest.value();
}

}  // namespace

std::vector<Column> entity_columns() {
    std::vector<Column> columns = {{Kind::id, "id"}, {Kind::generation, "generation"}};
    add_components(columns, false);
    columns.push_back({.kind = Kind::motion, .name = "Transform.position", .motion = &Storage::positions});
    columns.push_back({.kind = Kind::motion, .name = "Transform.rotation", .motion = &Storage::rotations});
    columns.push_back({.kind = Kind::motion, .name = "velocity", .motion = &Storage::velocities});
    columns.push_back({.kind = Kind::motion, .name = "forward", .motion = &Storage::forwards});
    add_components(columns, true);
    return columns;
}

void digest_column(const Storage& storage, const Column& column, std::vector<std::uint64_t>& digests) {
    digests.clear();
    const bool is_of_component = column.component != ComponentId::end;
    if (is_of_component && storage.pool(column.component).empty()) return;

    digests.resize(storage.slot_count());
    if (is_of_component) return digest_component(storage.pool(column.component), column, digests);
    for (std::uint32_t slot = 0; slot < storage.slot_count(); ++slot) {
        digests[slot] = digest_body(storage, column, slot);
    }
}

}  // namespace veer::detail
