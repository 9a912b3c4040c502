// Transform, MeshPrimitive, Collider and Agent.

#include "veer/components/body.hpp"
#include "veer/debug_draw.hpp"
#include "world/catalog.hpp"

namespace veer::detail {
namespace {

constexpr Field transform_fields[] = {
    field<&Transform::position>("position", "Where it stands.").in("units").stands_for(Alias::position),
    field<&Transform::rotation>("rotation", "About x, y and z; in a plane, also one angle.")
        .angles()
        .stands_for(Alias::rotation),
};

constexpr std::string_view primitives[] = {"box", "sphere", "cylinder", "capsule"};

constexpr Field mesh_fields[] = {
    field<&MeshPrimitive::primitive>("primitive", "The shape.").one_of(primitives),
    field<&MeshPrimitive::position>("position", "The same as Transform's.")
        .in("units")
        .stands_for(Alias::position),
    field<&MeshPrimitive::rotation>("rotation", "The same as Transform's.")
        .angles()
        .stands_for(Alias::rotation),
    field<&MeshPrimitive::width>("width", "A box's size along x.").in("units").at_least(0),
    field<&MeshPrimitive::height>("height", "The size along y, with a capsule's caps.")
        .in("units")
        .at_least(0),
    field<&MeshPrimitive::depth>("depth", "A box's size along z.").in("units").at_least(0),
    field<&MeshPrimitive::diameter>("diameter", "Of a sphere or cylinder.").in("units").at_least(0),
    field<&MeshPrimitive::radius>("radius", "Of a capsule.").in("units").at_least(0),
    field<&MeshPrimitive::color>("color", "For pictures."),
};

constexpr Field collider_fields[] = {field<&Collider::enabled>("enabled", "Whether it is solid.")};

constexpr Field agent_fields[] = {
    field<&Agent::velocity>("velocity", "How it moves now.").in("units/s").stands_for(Alias::velocity),
    field<&Agent::max_speed>("maxSpeed", "It never goes faster.").in("units/s").at_least(0),
    field<&Agent::min_speed>("minSpeed", "It never steers to go slower.").in("units/s").at_least(0),
    field<&Agent::max_acceleration>("maxAcceleration", "What all behaviors share.")
        .in("units/s²")
        .at_least(0),
    field<&Agent::response_time>("responseTime", "How soon it reaches a desired velocity; at least a tick.")
        .in("s")
        .at_least(0),
    field<&Agent::max_turn_rate>("maxTurnRate", "How fast its heading may turn.").in("radians/s").at_least(0),
    field<&Agent::radius>("radius", "Its size among colliders and balls. None: its mesh's, else 0.5.")
        .in("units")
        .at_least(0),
    field<&Agent::impulse_time>("impulseTime", "How slowly an impulse dies away; at 0 none moves it.")
        .in("s")
        .at_least(0),
};

Status check_agent(const Agent& agent, Space /*space*/) {
    if (agent.min_speed <= agent.max_speed) return {};
    return Error(ErrorCode::invalid_argument, "Agent.minSpeed", "must not be above maxSpeed");
}

}  // namespace

void register_bodies(Catalog& catalog) {
    catalog.add<Transform>("Gives the entity a position.", transform_fields);
    catalog.add<MeshPrimitive>("Gives the entity a position and a shape.", mesh_fields,
                               {.needs = id_of<Transform>});
    catalog.add<Collider>("Makes the entity's shape solid.", collider_fields,
                          {.needs = id_of<MeshPrimitive>});
    catalog.add<Agent>(
        "Lets behaviors move the entity. With none it keeps its velocity.", agent_fields,
        {.needs = id_of<Transform>, .check = checked_as<Agent, check_agent>, .role = FigureRole::agent});
}

}  // namespace veer::detail
