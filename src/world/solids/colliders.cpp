#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "math/hash.hpp"
#include "simd/checksum.hpp"
#include "world/solids/geometry.hpp"

namespace veer::detail {
namespace {

using Entry = ColliderScratch::Entry;

/// Tells by its components whether a step may move an entity.
class Movers {
public:
    explicit Movers(const Storage& entities) {
        for (const ComponentId id : entities.catalog().ids()) {
            const Pool& pool = entities.pool(id);
            const bool moves = id == id_of<Agent> || entities.catalog().spec(id).moves_alone;
            if (moves && !pool.empty() && count_ < pools_.size()) pools_[count_++] = &pool;
        }
    }

    bool may_move(std::uint32_t slot) const {
        return std::ranges::any_of(std::span(pools_).first(count_),
                                   [&](const Pool* pool) { return pool->row(slot) != 0; });
    }

private:
    std::array<const Pool*, 8> pools_;  // More than Veer has.
    std::size_t count_ = 0;
};

/// Zero and minus zero must differ.
bool has_same_bits(const Shape& a, const Shape& b) {
    const auto difference = [](float first, float second) {
        return std::bit_cast<std::uint32_t>(first) ^ std::bit_cast<std::uint32_t>(second);
    };
    const auto vector_difference = [&](Vec3 first, Vec3 second) {
        return difference(first.x, second.x) | difference(first.y, second.y) | difference(first.z, second.z);
    };
    return a.primitive == b.primitive &&
           (vector_difference(a.position, b.position) | vector_difference(a.rotation, b.rotation) |
            vector_difference({a.width, a.height, a.depth}, {b.width, b.height, b.depth}) |
            difference(a.radius, b.radius)) == 0;
}

/// Equal for equal bits, on every platform.
std::uint64_t digest_of(const Simulation& simulation, std::span<const std::byte> bytes) {
    return VEER_KERNEL(*resolve_simd(simulation.machine.simd), checksum)(bytes, 0);
}

std::uint64_t digest_of(const Simulation& simulation, const SolidParts& parts) {
    const float numbers[] = {parts.origin.x,
                             parts.origin.y,
                             parts.origin.z,
                             parts.cell_size,
                             static_cast<float>(parts.columns),
                             parts.is_polygon ? 1.0F : 0.0F};
    std::uint64_t digest = digest_of(simulation, std::as_bytes(std::span(numbers)));
    for (const auto bytes :
         {std::as_bytes(parts.points), std::as_bytes(std::span(parts.lines)), std::as_bytes(parts.costs)}) {
        if (!bytes.empty()) digest = hash_combine(digest, digest_of(simulation, bytes));
    }
    return digest;
}

std::uint64_t digest_of(const Simulation& simulation, const Shape& shape) {
    const float numbers[] = {shape.position.x,
                             shape.position.y,
                             shape.position.z,
                             shape.rotation.x,
                             shape.rotation.y,
                             shape.rotation.z,
                             shape.width,
                             shape.height,
                             shape.depth,
                             shape.radius,
                             static_cast<float>(shape.primitive)};
    return digest_of(simulation, std::as_bytes(std::span(numbers)));
}

bool is_before(const Entry& a, const Entry& b) {
    return a.source != b.source ? a.source < b.source : a.slot < b.slot;
}

/// Takes the entries as they are now, in order, and brings the list up to date.
class Relisting {
public:
    explicit Relisting(Simulation& simulation) : simulation_(simulation), index_(simulation.colliders) {
        index_.added.clear();
    }

    void add(const Entry& entry) {
        std::vector<Entry>& entries = index_.entries;
        while (next_ < entries.size() && is_before(entries[next_], entry)) {
            drop(entries[next_++]);
        }
        if (next_ == entries.size() || is_before(entry, entries[next_]))
            return take(index_.added.emplace_back(), entry);
        Entry& listed = entries[next_++];
        const bool is_same = entry.source == id_of<Collider> ? has_same_bits(listed.shape, entry.shape)
                                                             : listed.digest == entry.digest;
        if (is_same && listed.key == entry.key && listed.is_moving == entry.is_moving) return;
        release(listed);
        take(listed, entry);
    }

    /// True if anything has changed.
    bool finish() {
        std::vector<Entry>& entries = index_.entries;
        while (next_ < entries.size()) {
            drop(entries[next_++]);
        }
        if (has_gaps_) std::erase_if(entries, [](const Entry& entry) { return entry.slot == no_slot; });
        if (!index_.added.empty()) {
            index_.merged.resize(entries.size() + index_.added.size());
            std::ranges::merge(entries, index_.added, index_.merged.begin(), is_before);
            entries.assign(index_.merged.begin(), index_.merged.end());
        }
        return has_changed_;
    }

private:
    void take(Entry& listed, const Entry& entry) {
        listed = entry;
        has_changed_ = true;
        if (entry.is_moving) return;
        if (entry.source == id_of<Collider>) listed.digest = digest_of(simulation_, entry.shape);
        index_.digest += listed.digest;
        ++index_.changes;
    }

    void release(const Entry& listed) {
        index_.set.retire(listed.first, listed.end);
        has_changed_ = true;
        if (listed.is_moving) return;
        index_.digest -= listed.digest;
        // One that is moved by hand on every tick counts once.
        index_.changes =
            listed.first == listed.end ? index_.changes - min(index_.changes, 1) : index_.changes + 1;
    }

    void drop(Entry& listed) {
        release(listed);
        listed.slot = no_slot;
        has_gaps_ = true;
    }

    const Simulation& simulation_;
    ColliderScratch& index_;
    std::size_t next_ = 0;
    bool has_changed_ = false;
    bool has_gaps_ = false;
};

[[gnu::flatten]] void list_shapes(Simulation& simulation, Relisting& list) {
    const Storage& entities = simulation.entities;
    const Movers movers(entities);
    for (const std::uint32_t slot : entities.with<Collider>()) {
        if (!entities.find<Collider>(slot)->enabled) continue;
        list.add({id_of<Collider>, slot, entities.keys()[slot], shape_of(entities, slot), 0,
                  movers.may_move(slot)});
        const Vec3 velocity = entities.velocities[slot];
        float& top_speed = simulation.colliders.top_speed;
        if (!is_zero(velocity)) top_speed = max(top_speed, length(velocity));
    }
}

/// True if they differ from those that were listed.
bool list_solids(Simulation& simulation) {
    const Storage& entities = simulation.entities;
    const Catalog& catalog = *simulation.catalog;
    Relisting list(simulation);
    simulation.colliders.top_speed = 0;
    for (std::size_t number = 1; number < catalog.id_count(); ++number) {
        const auto id = static_cast<ComponentId>(number);
        const Pool& pool = entities.pool(id);
        if (pool.empty()) continue;
        if (id == id_of<Collider>) list_shapes(simulation, list);
        if (catalog.spec(id).solid == nullptr || simulation.space() == Space::xyz) continue;
        for (const std::uint32_t slot : pool.slots()) {
            const SolidParts parts = catalog.spec(id).solid(pool.find(slot));
            if (parts.points.empty() && parts.lines.empty() && parts.costs.empty()) continue;
            list.add({id,
                      slot,
                      hash_combine(entities.keys()[slot], catalog.spec(id).record.key),
                      {},
                      digest_of(simulation, parts)});
        }
    }
    return list.finish();
}

void copy_tiles(const SolidParts& parts, const Entry& entry, Space space, TileGrid& tiles) {
    tiles.owner = entry.slot;
    tiles.key = entry.key;
    if (tiles.digest == entry.digest && !tiles.lines.empty()) return;
    tiles.lines = parts.lines;
    for (std::size_t end = parts.costs.size(); end > 0; end -= parts.columns) {
        for (const float cost : parts.costs.subspan(end - parts.columns, parts.columns)) {
            tiles.lines += cost == 0 ? '#' : '.';
        }
        if (end > parts.columns) tiles.lines += '\n';
    }
    tiles.grid = grid_of(tiles.lines, project<Vec2>(parts.origin, space), parts.cell_size);
    tiles.digest = entry.digest;
}

/// Indexes the entries that are not among the fixed solids. With `settles` all that do not move join those.
void index_entries(Simulation& simulation, bool settles) {
    ColliderScratch& index = simulation.colliders;
    ColliderSet& set = index.set;
    if (settles) set.clear(Mobility::fixed);
    set.clear(Mobility::moving);
    std::size_t maps = 0;
    for (Entry& entry : index.entries) {
        if (entry.first != entry.end && !settles) continue;
        const Mobility mobility = settles && !entry.is_moving ? Mobility::fixed : Mobility::moving;
        entry.first = set.fixed_count();
        if (entry.source == id_of<Collider>) {
            set.add(entry.shape, entry.slot, entry.key, mobility, entry.is_moving);
        } else if (const SolidParts parts = solid_parts(simulation, entry); !parts.points.empty()) {
            set.add(vectors(parts.points, simulation.space()), parts.is_polygon, entry.slot, entry.key,
                    mobility);
        } else {
            if (++maps > set.tiles.size()) set.tiles.emplace_back();
            copy_tiles(parts, entry, simulation.space(), set.tiles[maps - 1]);
        }
        entry.end = set.fixed_count();
    }
    set.tiles.resize(maps);
    set.build();
    if (settles) index.changes = 0;
}

}  // namespace

void index_colliders(Simulation& simulation) {
    ColliderScratch& index = simulation.colliders;
    const bool may_have_moved = simulation.loans.positions && simulation.access == Access::edit;
    if (index.is_current && !may_have_moved) return;

    // Should memory run out on the way, the missing space has the next call start afresh.
    const bool starts_afresh = std::exchange(index.space, std::nullopt) != simulation.space();
    if (starts_afresh) {
        index.set.clear(simulation.space());
        index.entries.clear();
        index.digest = 0;
    }
    // The changes since the last time pay for indexing everything again.
    if (list_solids(simulation))
        index_entries(simulation, starts_afresh || index.changes > index.entries.size() / 16);
    index.space = simulation.space();
    index.is_current = true;
}

void register_colliders(Catalog& catalog) {
    const auto begin_planning = [](Simulation& simulation) {
        simulation.invalidate_indexes();
        index_colliders(simulation);
    };
    catalog.add_system(
        {.name = "index colliders", .phase = Phase::planning, .order = -1, .run = begin_planning});
}

}  // namespace veer::detail
