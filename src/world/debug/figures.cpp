#include <algorithm>
#include <array>

#include "math/check.hpp"
#include "math/memory.hpp"
#include "veer/debug_draw.hpp"
#include "world/access.hpp"
#include "world/debug/colors.hpp"
#include "world/debug/sketch.hpp"
#include "world/solids/geometry.hpp"

namespace veer {
namespace detail {
namespace {

constexpr std::size_t role_count = static_cast<std::size_t>(FigureRole::missile) + 1;
constexpr std::size_t shape_count = static_cast<std::size_t>(FigureShape::none) + 1;

/// Those of a world's components that have a say in how an entity looks.
class Looks {
public:
    explicit Looks(const Storage& entities) : entities_(entities) {
        for (const ComponentId id : entities.catalog().ids()) {
            if (entities.pool(id).empty() || count_ == ids_.size()) continue;
            const ComponentSpec& spec = entities.catalog().spec(id);
            if (spec.role != FigureRole::scenery || spec.dress != nullptr) ids_[count_++] = id;
        }
    }

    /// Calls `visit(const ComponentSpec&)` for each that the entity has.
    template <class Visit>
    void for_each(std::uint32_t slot, const Visit& visit) const {
        for (const ComponentId id : std::span(ids_).first(count_)) {
            if (entities_.pool(id).row(slot) != 0) visit(entities_.catalog().spec(id));
        }
    }

    /// Whatever moves is an agent, unless it is something more particular.
    FigureRole role_of(std::uint32_t slot) const {
        FigureRole role = is_zero(entities_.velocities[slot]) ? FigureRole::scenery : FigureRole::agent;
        for_each(slot, [&](const ComponentSpec& spec) {
            if (precedence_of(spec.role) > precedence_of(role)) role = spec.role;
        });
        return role;
    }

private:
    static std::ptrdiff_t precedence_of(FigureRole role) {
        static constexpr std::array rising = {FigureRole::scenery, FigureRole::agent, FigureRole::goal,
                                              FigureRole::ball, FigureRole::missile};
        return std::ranges::find(rising, role) - rising.begin();
    }

    const Storage& entities_;
    std::array<ComponentId, 32> ids_;  // Only Veer's own components have a say, and far fewer than this.
    std::size_t count_ = 0;
};

FigureShape shape_of(const MeshPrimitive* mesh) {
    static_assert(static_cast<int>(FigureShape::capsule) == static_cast<int>(Primitive::capsule));
    return mesh != nullptr ? static_cast<FigureShape>(mesh->primitive) : FigureShape::none;
}

Vec3 size_of(const MeshPrimitive& mesh) {
    if (mesh.primitive == Primitive::box) return {mesh.width, mesh.height, mesh.depth};
    if (mesh.primitive == Primitive::sphere) return {mesh.diameter, mesh.diameter, mesh.diameter};
    if (mesh.primitive == Primitive::cylinder) return {mesh.diameter, mesh.height, mesh.diameter};
    return {2 * mesh.radius, max(mesh.height, 2 * mesh.radius), 2 * mesh.radius};
}

Color color_by_role(const Storage& entities, std::uint32_t slot, FigureRole role) {
    if (role == FigureRole::scenery) return colors::scenery;
    return role == FigureRole::ball ? colors::ball : colors::distinct(entities.id(slot).stem_low);
}

Figure figure_in(const Simulation& simulation, const Looks& looks, std::uint32_t slot) {
    const Storage& entities = simulation.entities;
    const MeshPrimitive* mesh = entities.find<MeshPrimitive>(slot);
    const FigureRole role = looks.role_of(slot);
    const bool has_mesh_color = mesh != nullptr && mesh->color;
    const float radius = mesh == nullptr && role >= FigureRole::agent ? radius_of(simulation, slot) : 0;
    Figure figure{.entity = entities.handle(slot),
                  .role = role,
                  .shape = shape_of(mesh),
                  .position = entities.positions[slot],
                  .forward = entities.forwards[slot],
                  .rotation = entities.rotations[slot],
                  .size = Vec3{2, 2, 2} * radius,
                  .color = color_by_role(entities, slot, role),
                  .has_mesh_color = has_mesh_color};
    looks.for_each(slot, [&](const ComponentSpec& spec) {
        if (spec.dress != nullptr) spec.dress(simulation, slot, figure);
    });
    if (mesh != nullptr) figure.size = size_of(*mesh);
    if (has_mesh_color) figure.color = *mesh->color;
    return figure;
}

/// Where a role and shape come in the order of the runs.
std::size_t rank_of(FigureRole role, FigureShape shape) {
    return static_cast<std::size_t>(role) * shape_count + static_cast<std::size_t>(shape);
}

std::vector<FigureRun> runs_in(const Storage& entities, const Looks& looks) {
    std::array<std::uint32_t, role_count * shape_count> counts{};
    for (const std::uint32_t slot : entities.with<Transform>()) {
        ++counts[rank_of(looks.role_of(slot), shape_of(entities.find<MeshPrimitive>(slot)))];
    }
    std::vector<FigureRun> runs;
    std::uint32_t first = 0;
    for (std::size_t rank = 0; rank < counts.size(); ++rank) {
        if (counts[rank] == 0) continue;
        runs.push_back({static_cast<FigureRole>(rank / shape_count),
                        static_cast<FigureShape>(rank % shape_count), first, counts[rank]});
        first += counts[rank];
    }
    return runs;
}

}  // namespace

FigureRole role_of(const Storage& entities, std::uint32_t slot) {
    return Looks(entities).role_of(slot);
}

}  // namespace detail

std::optional<Figure> figure_of(const World& world, Entity entity) noexcept {
    const detail::Simulation& simulation = detail::WorldAccess::of(world);
    const std::uint32_t slot = simulation.entities.slot_of(entity);
    if (!simulation.entities.has<Transform>(slot)) return std::nullopt;
    return detail::figure_in(simulation, detail::Looks(simulation.entities), slot);
}

Result<std::vector<FigureRun>> list_figures(const World& world, std::span<Figure> figures) noexcept {
    using namespace detail;
    const Simulation& simulation = WorldAccess::of(world);
    const std::uint32_t count = simulation.entities.pool(id_of<Transform>).size();
    if (figures.size() < count) {
        return Error(ErrorCode::limit_exceeded, {"figures"},
                     {"has room for ", NumberText(figures.size()), ", but there are ", NumberText(count)});
    }

    const Looks looks(simulation.entities);
    auto runs = allocating(
        "figures", [&]() -> Result<std::vector<FigureRun>> { return runs_in(simulation.entities, looks); });
    if (!runs) return runs;
    std::array<std::uint32_t, role_count * shape_count> next_places{};
    for (const FigureRun& run : *runs) {
        next_places[rank_of(run.role, run.shape)] = run.first;
    }
    for (const std::uint32_t slot : simulation.entities.with<Transform>()) {
        const Figure figure = figure_in(simulation, looks, slot);
        figures[next_places[rank_of(figure.role, figure.shape)]++] = figure;
    }
    return runs;
}

}  // namespace veer
