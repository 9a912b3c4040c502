#include "scene/scatter.hpp"

#include "math/hash.hpp"
#include "math/random_direction.hpp"
#include "math/try.hpp"
#include "math/vector.hpp"
#include "scene/members.hpp"
#include "scene/text.hpp"
#include "world/registry.hpp"
#include "world/storage/name_table.hpp"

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
    const Vec2 flat = random_direction<Vec2>(draws.bits());
    return space == Space::xz ? Vec3{flat.x, 0, flat.y} : Vec3{flat.x, flat.y, 0};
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

void check_region(const Value& value, const Boundary& region, Loading& loading) {
    const bool has_corners = given(value, "min") != nullptr && given(value, "max") != nullptr;
    if (region.type == BoundaryType::box && !has_corners) {
        return loading.reader.report({ErrorCode::invalid_argument, "scatter.region",
                                      "is a box without corners; give \"min\" and \"max\""},
                                     value.origin);
    }
    const Status valid = spec_of(ComponentId::Boundary).check(&region, loading.world.settings().space);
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
        Vec3 place = region.type == BoundaryType::box ? point_in_box(region, space, draws)
                                                      : point_in_sphere(region, space, draws);
        if (own_level != 0) set_component(place, carried, own_level);
        VEER_TRY(world.set_position(copies[number], place));
        // Adding zero turns the -0 of a speed of 0 into 0.
        if (scatter.speed) VEER_TRY(world.set_velocity(copies[number], heading * *scatter.speed + Vec3{}));
    }
    return {};
}

}  // namespace veer::detail
