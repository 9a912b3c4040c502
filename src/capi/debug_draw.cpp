#include "veer/c/debug_draw.h"

#include <cstddef>

#include "capi/world.hpp"
#include "veer/debug_draw.hpp"

namespace veer::capi {

template <class Io>
void link(Io& io, veer_debug_options& c, DebugOptions& cpp) {
    VEER_FIELD(arrow_seconds);
}

static void link(Store& io, veer_debug_shape& c, const DebugShape& cpp) {
    VEER_FIELD(kind);
    VEER_FIELD(topic);
    VEER_FIELD(from);
    VEER_FIELD(to);
    VEER_FIELD(value);
    VEER_FIELD(radius);
    VEER_FIELD(component);
    VEER_FIELD(label);
    c.color = std::uint32_t{cpp.color.red} << 16U | std::uint32_t{cpp.color.green} << 8U | cpp.color.blue;
}

static void link(Store& io, veer_figure_run& c, const FigureRun& cpp) {
    VEER_FIELD(role);
    VEER_FIELD(shape);
    VEER_FIELD(first);
    VEER_FIELD(count);
}

// Figures are too many to convert, so the two structs have one layout.
static_assert(sizeof(veer_figure) == sizeof(Figure) && sizeof(Figure) == 68);
static_assert(offsetof(veer_figure, role) == offsetof(Figure, role));
static_assert(offsetof(veer_figure, position) == offsetof(Figure, position));
static_assert(offsetof(veer_figure, size) == offsetof(Figure, size));
static_assert(offsetof(veer_figure, red) == offsetof(Figure, color));

static_assert(VEER_DEBUG_KIND_LABEL == static_cast<int>(DebugKind::label));
static_assert(VEER_DEBUG_TOPIC_FLOW == static_cast<int>(DebugTopic::flow));
static_assert(VEER_FIGURE_ROLE_MISSILE == static_cast<int>(FigureRole::missile));
static_assert(VEER_FIGURE_SHAPE_NONE == static_cast<int>(FigureShape::none));

}  // namespace veer::capi

using namespace veer;
using namespace veer::capi;

VEER_DEFAULTS(veer_debug_options, DebugOptions{})

veer_status veer_world_debug_entity(veer_world world, veer_entity entity, const veer_debug_options* options,
                                    const veer_debug_shape** out_shapes, size_t* out_shapes_count) {
    const auto draw = [](HostedWorld& self, Entity handle, const DebugOptions& chosen) {
        return debug_entity(self, handle, chosen);
    };
    return call_with(draw, VEER_OUT_ARRAY(out_shapes), VEER_IN(world), VEER_IN(entity), VEER_IN(options));
}

veer_status veer_world_debug_scenery(veer_world world, const veer_debug_shape** out_shapes,
                                     size_t* out_shapes_count) {
    const auto draw = [](const HostedWorld& self) { return debug_scenery(self); };
    return call_with(draw, VEER_OUT_ARRAY(out_shapes), VEER_IN(world));
}

veer_status veer_world_figures(veer_world world, const veer_figure** out_figures, size_t* out_figures_count,
                               const veer_figure_run** out_runs, size_t* out_runs_count) {
    const auto figures_output = VEER_OUT_ARRAY(out_figures);
    const auto runs_output = VEER_OUT_ARRAY(out_runs);
    return enter([&](Call& call) {
        const auto* found = call.object<const HostedWorld>("world", world);
        figures_output.check(call);
        runs_output.check(call);
        if (!call.ok()) return;

        Store store(figures_output.items.function);
        const std::span<Figure> figures = store.loan().make<Figure>(found->size());
        const Result<std::vector<FigureRun>> runs = list_figures(*found, figures);
        if (!call.check(runs)) return;
        store.array("out_runs", *out_runs, *out_runs_count, *runs);
        *out_figures = reinterpret_cast<const veer_figure*>(figures.data());
        *out_figures_count = runs->empty() ? 0 : runs->back().first + runs->back().count;
    });
}
