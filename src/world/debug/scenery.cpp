// debug_scenery(): what components draw of the level.

#include <algorithm>
#include <set>

#include "veer/float_guard.hpp"
#include "world/access.hpp"
#include "world/debug/sketch.hpp"

namespace veer {
namespace detail {
namespace {

/// The components that are part of the scenery, the lowest layer first.
std::vector<ComponentId> scenery_of(const Catalog& catalog) {
    std::vector<ComponentId> ids(catalog.ids().begin(), catalog.ids().end());
    std::erase_if(ids, [&](ComponentId id) { return catalog.spec(id).scenery.draw == nullptr; });
    std::ranges::sort(ids, {}, [&](ComponentId id) { return std::pair(catalog.spec(id).scenery.layer, id); });
    return ids;
}

void draw_scenery(ComponentId id, std::uint32_t slot, Sketch& sketch) {
    const ComponentSpec& spec = sketch.simulation().spec(id);
    const void* component = sketch.simulation().entities.pool(id).find(slot);
    if (component == nullptr || !is_enabled(spec.record, component)) return;
    sketch.turn_to(spec.record.name, spec.scenery.color);
    spec.scenery.draw(component, sketch);
}

/// Components that differ, say in their weight, may still look the same.
std::vector<DebugShape> without_repeats(std::vector<DebugShape> shapes) {
    std::set<std::array<float, 9>> seen;
    std::vector<DebugShape> kept;
    for (DebugShape& shape : shapes) {
        const std::array look = {static_cast<float>(shape.kind),
                                 static_cast<float>(shape.topic),
                                 shape.from.x,
                                 shape.from.y,
                                 shape.from.z,
                                 shape.to.x,
                                 shape.to.y,
                                 shape.to.z,
                                 shape.radius};
        if (seen.insert(look).second) kept.push_back(std::move(shape));
    }
    return kept;
}

}  // namespace

void draw_own_scenery(Sketch& sketch) {
    for (const ComponentId id : scenery_of(*sketch.simulation().catalog)) {
        draw_scenery(id, sketch.slot(), sketch);
    }
}

}  // namespace detail

std::vector<DebugShape> debug_scenery(const World& world) {
    const FloatGuard guard;
    detail::Sketch sketch(detail::WorldAccess::of(world), detail::no_slot);
    for (const detail::ComponentId id : detail::scenery_of(*sketch.simulation().catalog)) {
        const detail::Pool& pool = sketch.simulation().entities.pool(id);
        std::set<std::uint32_t> drawn_rows;
        for (const std::uint32_t slot : pool.slots()) {
            if (drawn_rows.insert(pool.row(slot)).second) detail::draw_scenery(id, slot, sketch);
        }
    }
    return detail::without_repeats(sketch.finish());
}

}  // namespace veer
