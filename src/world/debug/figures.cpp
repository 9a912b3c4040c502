#include <array>

#include "features/shooter/flight_system.hpp"
#include "math/check.hpp"
#include "math/memory.hpp"
#include "veer/debug_draw.hpp"
#include "world/access.hpp"
#include "world/debug/colors.hpp"

namespace veer {
namespace detail {
namespace {

constexpr std::size_t role_count = static_cast<std::size_t>(FigureRole::missile) + 1;
constexpr std::size_t shape_count = static_cast<std::size_t>(FigureShape::none) + 1;

FigureRole role_of(const Storage& entities, std::uint32_t slot) {
    if (entities.has<Missile>(slot)) return FigureRole::missile;
    if (entities.has<Ball>(slot)) return FigureRole::ball;
    if (entities.has<Goal>(slot)) return FigureRole::goal;
    const bool acts = entities.has<Agent>(slot) || entities.has<AIGoalSeek>(slot) ||
                      entities.has<MonsterAI>(slot) || entities.has<MovementPattern>(slot) ||
                      entities.has<Weapon>(slot) || !is_zero(entities.velocities[slot]);
    return acts ? FigureRole::agent : FigureRole::scenery;
}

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

float radius_without_mesh(const Simulation& simulation, std::uint32_t slot, FigureRole role) {
    const Storage& entities = simulation.entities;
    if (role == FigureRole::missile) return entities.find<Missile>(slot)->radius;
    if (entities.has<Hitbox>(slot)) return hitbox_radius(simulation, slot);
    return role >= FigureRole::agent ? radius_of(simulation, slot) : 0;
}

Color color_by_role(const Storage& entities, std::uint32_t slot, FigureRole role) {
    if (role == FigureRole::scenery) return colors::scenery;
    if (role == FigureRole::ball) return colors::ball;
    if (role != FigureRole::missile) return colors::distinct(entities.id(slot).stem_low);
    return entities.find<Missile>(slot)->from_player ? colors::player_missile : colors::monster_missile;
}

Figure figure_in(const Simulation& simulation, std::uint32_t slot) {
    const Storage& entities = simulation.entities;
    const MeshPrimitive* mesh = entities.find<MeshPrimitive>(slot);
    const FigureRole role = role_of(entities, slot);
    const bool has_mesh_color = mesh != nullptr && mesh->color;
    return {.entity = entities.handle(slot),
            .role = role,
            .shape = shape_of(mesh),
            .position = entities.positions[slot],
            .forward = entities.forwards[slot],
            .rotation = entities.rotations[slot],
            .size = mesh != nullptr ? size_of(*mesh)
                                    : Vec3{2, 2, 2} * radius_without_mesh(simulation, slot, role),
            .color = has_mesh_color ? *mesh->color : color_by_role(entities, slot, role),
            .has_mesh_color = has_mesh_color};
}

/// Where a role and shape come in the order of the runs.
std::size_t rank_of(FigureRole role, FigureShape shape) {
    return static_cast<std::size_t>(role) * shape_count + static_cast<std::size_t>(shape);
}

std::vector<FigureRun> runs_in(const Storage& entities) {
    std::array<std::uint32_t, role_count * shape_count> counts{};
    for (const std::uint32_t slot : entities.with<Transform>()) {
        ++counts[rank_of(role_of(entities, slot), shape_of(entities.find<MeshPrimitive>(slot)))];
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
}  // namespace detail

std::optional<Figure> figure_of(const World& world, Entity entity) noexcept {
    const detail::Simulation& simulation = detail::WorldAccess::of(world);
    const std::uint32_t slot = simulation.entities.slot_of(entity);
    if (!simulation.entities.has<Transform>(slot)) return std::nullopt;
    return detail::figure_in(simulation, slot);
}

Result<std::vector<FigureRun>> list_figures(const World& world, std::span<Figure> figures) noexcept {
    using namespace detail;
    const Simulation& simulation = WorldAccess::of(world);
    const std::uint32_t count = simulation.entities.pool(id_of<Transform>).size();
    if (figures.size() < count) {
        return Error(ErrorCode::limit_exceeded, {"figures"},
                     {"has room for ", NumberText(figures.size()), ", but there are ", NumberText(count)});
    }

    auto runs = allocating("figures",
                           [&]() -> Result<std::vector<FigureRun>> { return runs_in(simulation.entities); });
    if (!runs) return runs;
    std::array<std::uint32_t, role_count * shape_count> next_places{};
    for (const FigureRun& run : *runs) {
        next_places[rank_of(run.role, run.shape)] = run.first;
    }
    for (const std::uint32_t slot : simulation.entities.with<Transform>()) {
        const Figure figure = figure_in(simulation, slot);
        figures[next_places[rank_of(figure.role, figure.shape)]++] = figure;
    }
    return runs;
}

}  // namespace veer
