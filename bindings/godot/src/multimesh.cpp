// Fills a MultiMesh with the entities' places between two ticks.
#include <algorithm>
#include <bit>
#include <cmath>

#include "convert.hpp"
#include "generated.hpp"

namespace veer::godot {
namespace {

using Axis = std::array<float, 3>;

constexpr veer_figure plain_figure{.size = {1, 1, 1}, .red = 255, .green = 255, .blue = 255};

/// A Transform2D's two rows, whose x axis is the forward.
void write_flat(float* out, const float* position, const float* forward, std::size_t second,
                veer_float3 size) {
    const float x = forward[0];
    const float y = forward[second];
    const float height = second == 1 ? size.y : size.z;
    std::ranges::copy(std::array{x * size.x, -y * height, 0.0F, position[0], y * size.x, x * height, 0.0F,
                                 position[second]},
                      out);
}

/// A Transform3D's three rows, whose -z axis is the forward. A figure's length lies along its own x.
void write_solid(float* out, const float* position, const float* forward, veer_float3 size) {
    const Axis back{-forward[0], -forward[1], -forward[2]};
    const float level = std::sqrt(back[0] * back[0] + back[2] * back[2]);
    const Axis right = level > 0 ? Axis{back[2] / level, 0, -back[0] / level} : Axis{1, 0, 0};
    const Axis up{back[1] * right[2], back[2] * right[0] - back[0] * right[2], -back[1] * right[0]};
    for (std::size_t row = 0; row < 3; ++row) {
        std::ranges::copy(
            std::array{right[row] * size.z, up[row] * size.y, back[row] * size.x, position[row]},
            out + 4 * row);
    }
}

/// By slot: the entity's figure, or null if it has no position.
std::vector<const veer_figure*> figures_by_slot(veer_world world, std::size_t slots) {
    const veer_figure* figures = nullptr;
    const veer_figure_run* runs = nullptr;
    std::size_t count = 0;
    std::size_t run_count = 0;
    check(veer_world_figures(world, &figures, &count, &runs, &run_count));
    std::vector<const veer_figure*> by_slot(slots);
    for (const veer_figure& figure : std::span(figures, count))
        by_slot[figure.slot] = &figure;
    return by_slot;
}

/// Grows in powers of two, since each change of the count makes the renderer allocate.
std::size_t make_room(Variant& multimesh, std::size_t count) {
    auto room = static_cast<std::size_t>(multimesh.get("instance_count").to_integer());
    if (room < count || room > 4 * count + 256) {
        room = std::bit_ceil(count);
        multimesh.set("instance_count", Variant::integer(static_cast<std::int64_t>(room)));
    }
    return room;
}

void check_multimesh(const Variant& given, bool is_flat) {
    if (given.to_object() == nullptr || !given.call("is_class", {Variant::text("MultiMesh")}).to_boolean()) {
        throw Refusal{"must be a MultiMesh"};
    }
    if (given.get("transform_format").to_integer() != (is_flat ? 0 : 1)) {
        throw Refusal{is_flat ? "must be TRANSFORM_2D" : "must be TRANSFORM_3D", "transform_format"};
    }
}

}  // namespace

Variant fill_multimesh(Call& call) {
    const bool is_flat = call.view.dimensions == 2;
    call.argument(0, [&](const Variant& given) { check_multimesh(given, is_flat); });
    Variant multimesh = call.arguments[0];
    const std::string component = call.argument(2, &Variant::to_text);
    const std::string tag = call.argument(3, &Variant::to_text);
    const bool as_figures = call.argument(4, &Variant::to_boolean);

    const veer_entity* entities = nullptr;
    const float* positions = nullptr;
    const float* forwards = nullptr;
    std::size_t count = 0;
    std::size_t floats = 0;
    check(veer_world_entities(call.world, component.empty() ? "Transform" : component.c_str(),
                              tag.empty() ? nullptr : tag.c_str(), &entities, &count));
    check(veer_world_interpolate(call.world, call.argument(1, &Variant::to_number), &positions, &floats,
                                 &forwards, &floats));
    std::vector<const veer_figure*> figures;
    if (as_figures) figures = figures_by_slot(call.world, floats / 3);

    const std::size_t transform = is_flat ? 8 : 12;
    const bool has_colors = multimesh.get("use_colors").to_boolean();
    const std::size_t stride =
        transform + (has_colors ? 4 : 0) + (multimesh.get("use_custom_data").to_boolean() ? 4 : 0);
    Variant buffer = Variant::list(VEER_GODOT(PACKED_FLOAT32_ARRAY), make_room(multimesh, count) * stride);
    auto* out = reinterpret_cast<float*>(buffer.packed().data());
    for (const veer_entity entity : std::span(entities, count)) {
        const std::size_t slot = static_cast<std::uint32_t>(entity);
        const veer_figure& figure = as_figures && figures[slot] != nullptr ? *figures[slot] : plain_figure;
        if (is_flat) {
            write_flat(out, positions + 3 * slot, forwards + 3 * slot, call.view.second(), figure.size);
        } else {
            write_solid(out, positions + 3 * slot, forwards + 3 * slot, figure.size);
        }
        if (has_colors) {
            const auto share = [](std::uint8_t level) { return static_cast<float>(level) / 255; };
            std::ranges::copy(std::array{share(figure.red), share(figure.green), share(figure.blue), 1.0F},
                              out + transform);
        }
        out += stride;
    }
    if (count > 0) multimesh.call("set_buffer", {buffer});
    multimesh.set("visible_instance_count", Variant::integer(static_cast<std::int64_t>(count)));
    return Variant::integer(static_cast<std::int64_t>(count));
}

}  // namespace veer::godot
