#include "scene/tables.hpp"

#include "reflect/field.hpp"
#include "scene/limits.hpp"
#include "world/catalog.hpp"
#include "world/plane.hpp"
#include "world/solids/geometry.hpp"

namespace veer::detail {
namespace {

constexpr Field settings_fields[] = {
    field<&SceneSettings::space>("space", "The axes that are steered. In a plane the third is carried.")
        .one_of(space_names),
    field<&SceneSettings::tick_rate>("tickRate", "Steps a second.").in("Hz").between(1, 10'000),
    field<&SceneSettings::seed>("seed", "Decides every random number.").between(0, largest_whole_number),
    field<&SceneSettings::seconds>("seconds", "How long to run when no length is asked for.")
        .in("s")
        .at_least(0),
};

constexpr std::string_view pattern_names[] = {"random", "ring", "lattice"};

constexpr Field scatter_fields[] = {
    field<&Scatter::count>("count", "The number of copies, whose ids end in #0, #1 and so on.")
        .between(0, most_scene_entities)
        .required(),
    field<&Scatter::speed>("speed", "Gives each copy this speed in a random direction.")
        .in("units/s")
        .at_least(0),
    field<&Scatter::region>("region", "The sphere or box that the copies fill. None: the entity's Boundary.")
        .of(boundary_record),
    field<&Scatter::pattern>("pattern", "Anywhere in the region, evenly round a sphere, or in rows in a box.")
        .one_of(pattern_names),
    field<&Scatter::target_scale>("targetScale",
                                  "Each copy arrives at its own place, scaled about the region's center."),
    field<&Scatter::target_offset>("targetOffset", "Each copy arrives at its own place, moved by this.")
        .in("units"),
};

constexpr Field moment_fields[] = {
    field<&Moment::tick>("tick", "The command applies before this step. The first step is tick 1.")
        .between(1, largest_whole_number)
        .required(),
};

}  // namespace

constinit const Record settings_record =
    record<SceneSettings>("settings", "What is fixed when the world is made.", settings_fields);
constinit const Record scatter_record = record<Scatter>(
    "scatter", "Makes many copies of the entity, at random places or in a pattern.", scatter_fields);
constinit const Record moment_record =
    record<Moment>("timeline", "Commands, each with its tick.", moment_fields);

}  // namespace veer::detail
