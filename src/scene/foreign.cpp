#include "scene/foreign.hpp"

#include <algorithm>

#include "math/scalar.hpp"
#include "scene/members.hpp"
#include "scene/text.hpp"
#include "world/catalog.hpp"

namespace veer::detail {
namespace {

constexpr std::string_view rendering_field_names[] = {
    "alpha",          "autoCreate",    "castShadow", "castShadows", "diameterBottom", "diameterTop",
    "emissive",       "emissiveColor", "isPickable", "material",    "pivotAtBottom",  "receiveShadow",
    "receiveShadows", "scale",         "scaling",    "segments",    "size",           "subdivisions",
    "tessellation",   "thickness",     "visible",    "wireframe"};

/// What other steering libraries call our behaviors.
constexpr std::pair<std::string_view, std::string_view> other_names[] = {
    {"Pursue", "Pursuit"},
    {"Arrival", "Arrive"},
    {"Evasion", "Evade"},
    {"PathFollow", "FollowPath"},
    {"PathFollowing", "FollowPath"},
    {"ObstacleAvoidance", "AvoidObstacles"},
    {"CollisionAvoidance", "AvoidAgents"}};

/// The thickness of the box that stands for a flat primitive.
constexpr double flat = 0.01;

// That engine's defaults.
constexpr double default_size = 1;
constexpr double default_radius = 0.5;
constexpr double default_thickness = 0.3;

double number_or(const Value& mesh, std::string_view key, double fallback) {
    const Value* value = mesh.find(key);
    return value != nullptr && value->number() != nullptr ? *value->number() : fallback;
}

void put_member(Value& mesh, std::string_view key, Value value) {
    set_origins(value, mesh.origin);
    member_at(mesh, key, mesh.origin) = std::move(value);
}

std::string primitive_of(const Value& mesh) {
    const Value* primitive = mesh.find("primitive");
    return primitive != nullptr && primitive->text() != nullptr ? *primitive->text() : "";
}

void replace_primitive(Value& mesh) {
    const std::string primitive = primitive_of(mesh);
    if (primitive == "ground" || primitive == "plane") {
        put_member(mesh, "primitive", "box");
        put_member(mesh, primitive == "ground" ? "height" : "depth", flat);
    } else if (primitive == "disc") {
        const double across = 2 * number_or(mesh, "radius", default_radius);
        put_member(mesh, "primitive", "box");
        put_member(mesh, "width", across);
        put_member(mesh, "height", across);
        put_member(mesh, "depth", flat);
    } else if (primitive == "torus") {
        const double thickness = number_or(mesh, "thickness", default_thickness);
        put_member(mesh, "primitive", "cylinder");
        put_member(mesh, "diameter", number_or(mesh, "diameter", default_size) + thickness);
        put_member(mesh, "height", thickness);
    } else if (primitive == "cylinder" && (given(mesh, "diameterTop") || given(mesh, "diameterBottom"))) {
        const double diameter = number_or(mesh, "diameter", default_size);
        put_member(
            mesh, "diameter",
            max(number_or(mesh, "diameterTop", diameter), number_or(mesh, "diameterBottom", diameter)));
    }
}

void take_material_color(Value& mesh) {
    const Value* material = given(mesh, "material");
    const Value* color = material == nullptr ? nullptr : given(*material, "diffuseColor");
    if (color == nullptr || color->items() == nullptr || given(mesh, "color") != nullptr) return;

    const auto is_share = [](const Value& part) {
        return part.number() != nullptr && *part.number() >= 0 && *part.number() <= 1;
    };
    const Value::Items& parts = *color->items();
    if (parts.size() == 3 && std::all_of(parts.begin(), parts.end(), is_share))
        put_member(mesh, "color", *color);
}

/// That engine ignores a sphere's radius and a capsule's diameter, and so do we; but not in silence.
void note_unused_size(const Value& mesh, std::string_view entity, Report& report) {
    const std::string primitive = primitive_of(mesh);
    const bool is_capsule = primitive == "capsule";
    if (!is_capsule && primitive != "sphere" && primitive != "cylinder") return;

    const std::string_view used = is_capsule ? "radius" : "diameter";
    const std::string_view unused = is_capsule ? "diameter" : "radius";
    const double usual = is_capsule ? default_size : default_radius;
    if (given(mesh, used) != nullptr || number_or(mesh, unused, usual) == usual) return;
    report.add(Severity::note, {mesh.find(unused)->origin, entity, concat({"MeshPrimitive.", unused})},
               concat({"does not size a ", primitive}), concat({"use ", in_quotes(used)}));
}

}  // namespace

void Skipped::add(std::string name, std::uint32_t origin) {
    names_.insert(std::move(name));
    first_origin_ = min(first_origin_, origin);
}

void Skipped::report_to(Report& report) const {
    constexpr std::size_t most_named = 40;
    if (names_.empty()) return;
    std::string cause = "skipped what Veer does not use:";
    std::size_t named = 0;
    for (const std::string& name : names_) {
        if (named == most_named) break;
        cause += (named++ == 0 ? " " : ", ") + shortened(name);
    }
    if (named < names_.size()) cause += " and " + std::to_string(names_.size() - named) + " more";
    report.add(Severity::note, {first_origin_}, cause);
}

std::string_view our_name_for(std::string_view component, const Catalog& catalog) {
    for (const std::string_view ending : {"Behavior", "Behaviour"}) {
        if (component.ends_with(ending)) component.remove_suffix(ending.size());
    }
    for (const auto& [theirs, ours] : other_names) {
        if (component == theirs) return ours;
    }
    const Result<ComponentId> id = catalog.find(component);
    return id ? catalog.spec(*id).record.name : std::string_view();
}

std::span<const std::string_view> rendering_fields() {
    return rendering_field_names;
}

void adapt_mesh(Value& mesh, std::string_view entity, Skipped& skipped, Report& report) {
    if (mesh.members() == nullptr) return;
    replace_primitive(mesh);
    take_material_color(mesh);
    note_unused_size(mesh, entity, report);
    std::erase_if(*mesh.members(), [&](const Value::Member& member) {
        if (!is_among(member.key, rendering_field_names)) return false;
        skipped.add("MeshPrimitive." + member.key, member.key_origin);
        return true;
    });
}

}  // namespace veer::detail
