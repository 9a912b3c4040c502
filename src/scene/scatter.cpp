#include "scene/scatter.hpp"

#include "math/hash.hpp"
#include "math/random_direction.hpp"
#include "math/trig.hpp"
#include "math/try.hpp"
#include "math/vector.hpp"
#include "reflect/name_table.hpp"
#include "scene/members.hpp"
#include "scene/text.hpp"
#include "veer/components/steering.hpp"
#include "world/catalog.hpp"
#include "world/plane.hpp"

namespace veer::detail {
namespace {

/// The random numbers of one copy. They are drawn at tick 0, on which no step draws.
class Draws {
public:
    Draws(std::uint64_t seed, Name id) : seed_(seed), key_(key_of(id)) {}

    std::uint64_t bits() { return random_bits(seed_, key_, 0, drawn_++); }
    double unit() { return to_unit_interval<double>(bits()); }

private:
    std::uint64_t seed_;
    std::uint64_t key_;
    std::uint64_t drawn_ = 0;
};

/// The axis that is not steered, or -1.
int carried_axis(Space space) {
    if (space == Space::xyz) return -1;
    return space == Space::xz ? 1 : 2;
}

Vec3 random_heading(Space space, Draws& draws) {
    if (space == Space::xyz) return random_direction<Vec3>(draws.bits());
    return unproject(random_direction<Vec2>(draws.bits()), space);
}

Vec3 point_in_box(const Boundary& box, Space space, Draws& draws) {
    Vec3 point;
    for (int axis = 0; axis < 3; ++axis) {
        const double low = component(box.min, axis);
        const double high = component(box.max, axis);
        const double place =
            axis == carried_axis(space) ? clamp(0.0, low, high) : low + (high - low) * draws.unit();
        set_component(point, axis, static_cast<float>(place));
    }
    return point;
}

/// By rejection, which needs no cube root and takes two tries on average.
Vec3 point_in_sphere(const Boundary& sphere, Space space, Draws& draws) {
    Vec3d offset;
    do {
        for (int axis = 0; axis < 3; ++axis) {
            if (axis != carried_axis(space)) set_component(offset, axis, 2 * draws.unit() - 1);
        }
    } while (squared_length(offset) >= 1);
    return vector_cast<Vec3>(vector_cast<Vec3d>(sphere.center) + offset * sphere.radius);
}

Vec3 center_of(const Boundary& region) {
    return region.type == BoundaryType::box ? (region.min + region.max) * 0.5F : region.center;
}

Vec3 point_on_ring(const Boundary& sphere, Space space, std::size_t number, int count) {
    const auto [sin, cos] = sin_cos(2 * pi<double> * static_cast<double>(number) / count);
    return sphere.center + unproject(vector_cast<Vec2>(Vec2d{cos, sin} * sphere.radius), space);
}

/// The middle of one cell of a grid that fills the box, with cells as square as can be.
Vec3 point_in_lattice(const Boundary& box, Space space, std::size_t number, int count) {
    const Vec2d size = vector_cast<Vec2d>(project<Vec2>(box.max - box.min, space));
    const double all = count;
    const double columns = size.y > 0 ? clamp(floor(sqrt(all * size.x / size.y) + 0.5), 1, all) : all;
    const double rows = floor((all - 1) / columns) + 1;
    const double row = floor(static_cast<double>(number) / columns);
    const double column = static_cast<double>(number) - row * columns;
    const Vec2d offset{size.x * ((column + 0.5) / columns - 0.5), size.y * ((row + 0.5) / rows - 0.5)};
    return center_of(box) + unproject(vector_cast<Vec2>(offset), space);
}

Vec3 place_of(const Scatter& scatter, const Boundary& region, Space space, std::size_t number, Draws& draws) {
    if (scatter.pattern == ScatterPattern::ring) return point_on_ring(region, space, number, scatter.count);
    if (scatter.pattern == ScatterPattern::lattice)
        return point_in_lattice(region, space, number, scatter.count);
    return region.type == BoundaryType::box ? point_in_box(region, space, draws)
                                            : point_in_sphere(region, space, draws);
}

Status check_pattern(ScatterPattern pattern, const Boundary& region) {
    const bool is_box = region.type == BoundaryType::box;
    if (pattern == ScatterPattern::random || is_box == (pattern == ScatterPattern::lattice)) return {};
    return Error(
        ErrorCode::invalid_argument, "scatter.pattern",
        is_box ? "a ring needs a region of type \"sphere\"" : "a lattice needs a region of type \"box\"");
}

Status give_target(World& world, Entity copy, const Scatter& scatter, Vec3 center, Vec3 place) {
    if (!scatter.target_scale && !scatter.target_offset) return {};
    Arrive arrive = world.get<Arrive>(copy).value_or(Arrive{});
    arrive.target =
        center + (place - center) * scatter.target_scale.value_or(1) + scatter.target_offset.value_or(Vec3{});
    return world.emplace(copy, arrive);
}

void check_region(const Value& value, const Boundary& region, Loading& loading) {
    const bool has_corners = given(value, "min") != nullptr && given(value, "max") != nullptr;
    if (region.type == BoundaryType::box && !has_corners) {
        return loading.reader.report({ErrorCode::invalid_argument, "scatter.region",
                                      "is a box without corners; give \"min\" and \"max\""},
                                     value.origin);
    }
    const Status valid = loading.catalog.spec(id_of<Boundary>).check(&region, loading.world.settings().space);
    if (valid) return;
    std::string_view field = valid.error().place();
    field.remove_prefix(min(field.find('.'), field.size()));
    loading.reader.report({valid.error().code(), {"scatter.region", field}, {valid.error().cause()}},
                          value.origin);
}

}  // namespace

std::optional<Scatter> read_scatter(const Value& value, std::string_view id, Loading& loading) {
    Scatter scatter;
    loading.reader.read_record(scatter_record, value, &scatter, "scatter");
    if (loading.reader.problems.empty() && scatter.region)
        check_region(*value.find("region"), *scatter.region, loading);
    return loading.finish_reading(id) ? std::optional(scatter) : std::nullopt;
}

Status scatter_copies(World& world, Entity first, std::string_view id, const Scatter& scatter) {
    if (scatter.count == 0) return world.destroy(first);

    const Space space = world.settings().space;
    const Boundary region = scatter.region.value_or(world.get<Boundary>(first).value_or(Boundary{}));
    VEER_TRY(check_pattern(scatter.pattern, region));
    const int carried = carried_axis(space);
    const float own_level = carried < 0 ? 0 : component(world.position(first).value_or(Vec3{}), carried);

    // Placing comes after copying, so that no copy inherits what was drawn for the first.
    std::vector<Entity> copies = {first};
    const auto id_of_copy = [&](std::size_t number) { return concat({id, "#", std::to_string(number)}); };
    while (copies.size() < static_cast<std::size_t>(scatter.count)) {
        const Result<Entity> copy = world.spawn(first, id_of_copy(copies.size()));
        VEER_TRY(copy);
        copies.push_back(*copy);
    }
    for (std::size_t number = 0; number < copies.size(); ++number) {
        Draws draws(world.settings().seed, id_of_copy(number));
        const Vec3 heading = random_heading(space, draws);
        Vec3 place = place_of(scatter, region, space, number, draws);
        if (own_level != 0) set_component(place, carried, own_level);
        VEER_TRY(world.set_position(copies[number], place));
        VEER_TRY(give_target(world, copies[number], scatter, center_of(region), place));
        // Adding zero turns the -0 of a speed of 0 into 0.
        if (scatter.speed) VEER_TRY(world.set_velocity(copies[number], heading * *scatter.speed + Vec3{}));
    }
    return {};
}

}  // namespace veer::detail
