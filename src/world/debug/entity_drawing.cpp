// debug_entity(): turns a dry run into shapes.

#include "math/check.hpp"
#include "math/memory.hpp"
#include "veer/float_guard.hpp"
#include "world/access.hpp"
#include "world/debug/colors.hpp"
#include "world/debug/dry_run.hpp"
#include "world/debug/sketch.hpp"
#include "world/entities/editing.hpp"
#include "world/solids/geometry.hpp"

namespace veer {
namespace detail {
namespace {

/// Draws one entity's motion to scale.
class Arrows {
public:
    Arrows(Sketch& sketch, float seconds)
        : sketch_(sketch),
          seconds_(seconds),
          agent_(sketch.simulation().entities.find<Agent>(sketch.slot())) {}

    void part(const Part& part, std::string_view name) {
        const bool was_cut = !is_negligible(part.asked - part.granted);
        const bool has_effect = !is_negligible(part.granted);
        if (was_cut) acceleration(DebugKind::line, DebugTopic::request, part.asked, has_effect ? "" : name);
        if (has_effect) acceleration(DebugKind::arrow, DebugTopic::contribution, part.granted, name);
    }

    void outcome() {
        const Simulation& copy = sketch_.simulation();
        const std::uint32_t slot = sketch_.slot();
        const bool is_driven = copy.is_driven(slot);
        const Vec3 velocity = is_driven ? copy.drives.velocities[slot] : copy.entities.velocities[slot];
        const Vec3 blended = is_driven ? copy.drives.accelerations[slot] : Vec3{};
        sketch_.turn_to({}, colors::faint);
        if (!is_zero(velocity))
            add(DebugKind::arrow, DebugTopic::velocity, velocity * seconds_, velocity, "velocity");
        sketch_.turn_to({}, colors::plain);
        if (agent_ != nullptr && !is_negligible(blended))
            acceleration(DebugKind::arrow, DebugTopic::acceleration, blended, "");
    }

private:
    /// What is left of rounding.
    bool is_negligible(Vec3 acceleration) const {
        return agent_ == nullptr || length(acceleration) <= 1e-4F * agent_->max_acceleration;
    }

    void acceleration(DebugKind kind, DebugTopic topic, Vec3 value, std::string_view label) {
        constexpr float longest = 2;  // Times the limit. A request may be of any size.
        const float size = length(value);
        const float most = agent_->max_acceleration;
        const float share = size < longest * most ? size / most : longest;
        add(kind, topic, unit(value) * (2 * share * agent_->max_speed * seconds_), value, label);
    }

    void add(DebugKind kind, DebugTopic topic, Vec3 offset, Vec3 value, std::string_view label) {
        DebugShape& shape = sketch_.add(kind, topic, sketch_.position(), sketch_.position() + offset);
        shape.value = value;
        shape.label = label;
    }

    Sketch& sketch_;
    float seconds_;
    const Agent* agent_;
};

void draw_cast(const Part::Cast& cast, Sketch& sketch) {
    const CastRequest& request = cast.request;
    const Vec3 end =
        request.origin + request.direction * (cast.hit ? cast.hit->distance : request.max_distance);
    sketch.add(DebugKind::line, DebugTopic::cast, request.origin, end).radius = request.radius;
    if (!cast.hit) return;
    const Vec3 contact = end - cast.hit->normal * request.radius;
    sketch.add(DebugKind::arrow, DebugTopic::hit, contact,
               contact + cast.hit->normal * (request.max_distance / 4));
}

void draw_component(ComponentId id, const void* component, Sketch& sketch) {
    const Simulation& simulation = sketch.simulation();
    const ComponentSpec& spec = simulation.spec(id);
    draw_fields(spec.record, component, sketch);
    if (spec.draw != nullptr) spec.draw(component, sketch);
    if (spec.is_games && spec.steer == nullptr) note_values(spec.record, component, sketch);
    if (!spec.state) return;
    const Record& record = simulation.spec(*spec.state).record;
    const void* state = simulation.entities.pool(*spec.state).find(sketch.slot());
    draw_fields(record, state, sketch);
    (spec.is_games ? note_values : note_choices)(record, state, sketch);
}

void draw_placed(const Parts& parts, const DebugOptions& options, Sketch& sketch) {
    const Storage& entities = sketch.simulation().entities;
    const std::uint32_t slot = sketch.slot();
    if (entities.has<Agent>(slot) || role_of(entities, slot) == FigureRole::ball) {
        sketch.turn_to({}, colors::plain);
        sketch.round(DebugTopic::radius, sketch.position(), radius_of(sketch.simulation(), slot));
    }

    Arrows arrows(sketch, options.arrow_seconds);
    std::uint32_t colors_used = 0;
    for (const ComponentId id : entities.catalog().ids()) {
        const ComponentSpec& spec = entities.catalog().spec(id);
        const void* component = entities.pool(id).find(slot);
        if (component == nullptr || (spec.is_private && spec.draw == nullptr)) continue;
        // Counted before the test below, so that switching a behavior off recolors no other.
        sketch.turn_to(spec.record.name, colors::distinct(colors_used));
        if (spec.steer != nullptr || spec.draw != nullptr) ++colors_used;
        if (!is_enabled(spec.record, component)) continue;

        const Part& part = parts[static_cast<std::size_t>(id)];
        if (spec.is_private) {
            spec.draw(component, sketch);
            continue;
        }
        draw_component(id, component, sketch);
        for (const Part::Cast& cast : part.casts) {
            draw_cast(cast, sketch);
        }
        arrows.part(part, spec.record.name);
    }
    arrows.outcome();
}

Result<std::vector<DebugShape>> try_and_draw(World& world, Entity entity, const DebugOptions& options) {
    Parts parts;
    const Result<const Simulation*> tried = dry_run(world, entity, parts);
    VEER_TRY(tried);
    const Simulation& copy = **tried;
    const std::uint32_t slot = copy.entities.slot_of(entity);
    if (slot == no_slot) return std::vector<DebugShape>();

    Sketch sketch(copy, slot);
    draw_own_scenery(sketch);
    if (copy.entities.has<Transform>(slot)) draw_placed(parts, options, sketch);
    return sketch.finish();
}

}  // namespace
}  // namespace detail

Result<std::vector<DebugShape>> debug_entity(World& world, Entity entity,
                                             const DebugOptions& options) noexcept {
    using namespace detail;
    const FloatGuard guard;
    VEER_TRY(check_in_range("options.arrow_seconds", options.arrow_seconds, 0, 1000));
    Simulation& simulation = WorldAccess::of(world);
    VEER_TRY(simulation.check_idle("drawing"));
    if (place_of(simulation, entity).slot == no_slot) return stale_handle();
    if ((entity.index & prefab_bit) != 0)
        return Error(ErrorCode::invalid_argument, "entity", "is a prefab, which is never stepped");

    auto shapes = allocating("drawing", [&] { return try_and_draw(world, entity, options); });
    if (!shapes) simulation.dry_run.reset();
    return shapes;
}

}  // namespace veer
