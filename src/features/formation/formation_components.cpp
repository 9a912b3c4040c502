// Formation, on the leader, and FormationMember.

#include "features/formation/formation.hpp"

#include <algorithm>

#include "features/features.hpp"
#include "features/formation/closing_ranks.hpp"
#include "math/hash.hpp"
#include "math/number_text.hpp"
#include "reflect/digest.hpp"
#include "veer/components/formation.hpp"
#include "world/debug/sketch.hpp"
#include "world/entities/course.hpp"
#include "world/solids/geometry.hpp"
#include "world/steering/behavior.hpp"

namespace veer::detail {

template <>
struct StateOf<Formation> {
    Vec3 heading;  // Upright. Follows `aim` as fast as the members can wheel; zero until the first tick.
    Vec3 aim;      // The way that the leader last meant to face.
    Vec3 facing;   // The way that it faced a tick ago.
    std::int64_t roster = 0;  // A digest of the layout and the members that the slots were dealt for.
    std::int64_t shape = 0;   // A digest of that layout's shape and custom slots,
    int columns = 1;          // and the length of its ranks. A circle is one rank.
    std::optional<float> speed_cap;
};

template <>
struct StateOf<FormationMember> {
    std::optional<std::int32_t> slot;
    Vec3 place;  // The slot's position and velocity in this tick.
    Vec3 velocity;
};

/// The members and slots of one formation are kept upright: with y as the height in every space.
template <>
struct ScratchOf<Formation> {
    struct Recruit {
        std::uint32_t leader = 0;
        std::uint32_t slot = 0;
    };

    std::vector<Recruit> recruits;  ///< Of all formations, by leader.
    std::vector<Agent3> members;
    std::vector<Vec3> custom;
    std::vector<Vec3> places;
    std::vector<std::uint32_t> assignment;
    SlotWorkspace workspace;
    RankCloser closer;
};

namespace {

using Recruit = ScratchOf<Formation>::Recruit;

constexpr std::string_view shapes[] = {"line", "column", "wedge", "circle", "grid", "custom"};

constexpr Field formation_fields[] = {
    field<&Formation::shape>("shape", "How the members stand.").one_of(shapes),
    field<&Formation::spacing>("spacing", "The distance between neighbors.").in("units").above(0),
    field<&Formation::columns>("columns", "A grid's width in members; 0 makes it about square.").at_least(0),
    field<&Formation::slots>("slots", "For custom: offsets from a leader that faces +x, filled in order.")
        .in("units"),
    field<&Formation::slack>("slack", "The leader slows when a member is farther than this from its slot.")
        .in("units")
        .at_least(0),
    field<&Formation::min_pace>("minPace", "The share of its maxSpeed that the leader always keeps.")
        .between(0, 1),
    field<&Formation::enabled>("enabled", "Whether it leads."),
};

constexpr Field formation_state_fields[] = {
    field<&StateOf<Formation>::heading>("heading", ""),
    field<&StateOf<Formation>::aim>("aim", ""),
    field<&StateOf<Formation>::facing>("facing", ""),
    field<&StateOf<Formation>::roster>("roster", ""),
    field<&StateOf<Formation>::shape>("shape", ""),
    field<&StateOf<Formation>::columns>("columns", "").at_least(1),
    field<&StateOf<Formation>::speed_cap>("speedCap", "").at_least(0),
};

constexpr auto member_fields = behavior_fields<FormationMember>(
    field<&FormationMember::leader>("leader", "The entity that has the Formation.").needed());

constexpr Field member_state_fields[] = {
    field<&StateOf<FormationMember>::slot>("slot", "").at_least(0),
    field<&StateOf<FormationMember>::place>("place", ""),
    field<&StateOf<FormationMember>::velocity>("velocity", ""),
};

Status check_slots(const Formation& formation, Space /*space*/) {
    if (formation.shape != FormationShape::custom || !formation.slots.empty()) return {};
    return Error(ErrorCode::invalid_argument, "Formation.slots",
                 "is empty, but the shape is custom; list some");
}

/// From the world's space to upright, and back.
Vec3 upright(Vec3 vector, Space space) {
    vector = in_space(vector, space);
    return space == Space::xy ? Vec3{vector.x, 0, vector.y} : vector;
}

Vec3 in_world(Vec3 vector, Space space) {
    return within_world(space == Space::xy ? Vec3{vector.x, vector.z, 0} : vector);
}

/// One formation while its tick is planned.
class Parade {
public:
    Parade(Simulation& simulation, std::span<const Recruit> recruits)
        : entities_(simulation.entities),
          scratch_(simulation.scratch<Formation>()),
          space_(simulation.space()),
          dt_(simulation.dt()),
          recruits_(recruits),
          leader_(recruits.front().leader),
          formation_(*entities_.find<Formation>(leader_)),
          state_(*entities_.find_to_write<StateOf<Formation>>(leader_)) {}

    void plan() {
        gather();
        float slowest = largest<float>;
        for (const Agent3& member : scratch_.members) {
            slowest = min(slowest, member.max_speed);
        }
        take_aim(slowest);
        FormationAnchor<Vec3> anchor{upright(entities_.positions[leader_], space_),
                                     upright(entities_.velocities[leader_], space_), state_.heading};
        const FormationLayout<Vec3> layout{formation_.shape, formation_.spacing,
                                           static_cast<std::uint32_t>(formation_.columns), scratch_.custom};
        lay_out_slots<Vec3>(anchor, layout, scratch_.places);
        deal_slots_if_changed();

        Stragglers<float> stragglers;
        for (std::size_t index = 0; index < recruits_.size(); ++index) {
            stragglers.add(scratch_.members[index], place_of(index));
        }
        wheel(anchor, slowest);
        for (std::size_t index = 0; index < recruits_.size(); ++index) {
            member(index).place = in_world(place_of(index), space_);
            member(index).velocity = in_world(slot_velocity(anchor, place_of(index)), space_);
        }
        if (const Agent* agent = entities_.find<Agent>(leader_)) {
            state_.speed_cap =
                speed_for_leader(agent->max_speed, stragglers, formation_.slack, formation_.min_pace);
        }
    }

private:
    StateOf<FormationMember>& member(std::size_t index) {
        return *entities_.find_to_write<StateOf<FormationMember>>(recruits_[index].slot);
    }

    Vec3 place_of(std::size_t index) {
        return scratch_.places[static_cast<std::size_t>(*member(index).slot)];
    }

    void gather() {
        scratch_.members.clear();
        for (const Recruit& recruit : recruits_) {
            scratch_.members.push_back({.position = upright(entities_.positions[recruit.slot], space_),
                                        .max_speed = entities_.find<Agent>(recruit.slot)->max_speed,
                                        .id = entities_.keys()[recruit.slot]});
        }
        scratch_.custom.clear();
        for (const Vec3 offset : formation_.slots) {
            scratch_.custom.push_back(upright(offset, space_));
        }
        scratch_.places.resize(recruits_.size());
        scratch_.assignment.resize(recruits_.size());
    }

    /// A leader means the way that it marches or turns on the spot, but not the way that it last crept.
    void take_aim(float slowest) {
        const Vec3 facing =
            from_ground<Vec3>(unit(on_ground(upright(course_of(entities_, leader_), space_))));
        const double speed = length(on_ground(upright(entities_.velocities[leader_], space_)));
        const bool is_meant = speed == 0 ? facing != state_.facing : speed > slowest / 20;
        state_.facing = facing;
        if (!is_zero(facing) && (is_meant || is_zero(state_.aim))) state_.aim = facing;
        if (is_zero(state_.heading)) state_.heading = is_zero(state_.aim) ? Vec3{1, 0, 0} : state_.aim;
    }

    void wheel(FormationAnchor<Vec3>& anchor, float slowest) {
        double arm = formation_.spacing;
        for (const Vec3 place : scratch_.places) {
            arm = max(arm, distance(on_ground(anchor.position), on_ground(place)));
        }
        const Vec2d from = unit(on_ground(anchor.heading));
        const double rate = wheeling_rate(from, on_ground(state_.aim), arm, slowest, dt_);
        if (rate == 0) return;
        anchor.turn_rate = static_cast<float>(rate);
        const SinCos<double> turn = sin_cos(rate * dt_);
        state_.heading = from_ground<Vec3>(turned(from, {turn.cos, turn.sin}));
    }

    /// Changes with the layout, the members and the slots that they hold, but not with their order.
    std::int64_t roster() {
        std::uint64_t members = 0;
        for (std::size_t index = 0; index < recruits_.size(); ++index) {
            const auto slot = static_cast<std::uint64_t>(member(index).slot.value_or(-1));
            members += hash_combine(scratch_.members[index].id, slot);
        }
        Digest digest;
        digest.add(members);
        digest.add(static_cast<std::uint64_t>(formation_.shape));
        digest.add(static_cast<std::uint64_t>(formation_.columns));
        for (const Vec3 offset : scratch_.custom) {
            digest.add(offset);
        }
        return static_cast<std::int64_t>(digest.value() >> 12U);  // A field holds 53 bits.
    }

    /// The digest alone would do, but a save may have been edited.
    bool all_have_slots() {
        for (std::size_t index = 0; index < recruits_.size(); ++index) {
            const std::optional<std::int32_t> slot = member(index).slot;
            if (!slot || static_cast<std::size_t>(*slot) >= recruits_.size()) return false;
        }
        return true;
    }

    std::int64_t shape_digest() const {
        Digest digest;
        digest.add(static_cast<std::uint64_t>(formation_.shape) + 1);
        for (const Vec3 offset : scratch_.custom) {
            digest.add(offset);
        }
        return static_cast<std::int64_t>(digest.value() >> 12U);
    }

    /// False unless the formation is large, and most of its members can keep their places. The slots after
    /// the first `listed` stand in ranks of `columns`, where each keeps its rank and file, or in a circle its
    /// angle.
    bool close_ranks(std::uint32_t listed, std::uint32_t columns) {
        constexpr std::size_t most_matched = 64;  // The best match takes up to the cube of their number.
        if (recruits_.size() <= most_matched) return false;
        const auto before = static_cast<std::uint32_t>(state_.columns);
        for (std::size_t index = 0; index < recruits_.size(); ++index) {
            auto slot = static_cast<std::uint32_t>(member(index).slot.value_or(-1));
            if (formation_.shape == FormationShape::circle && slot < before) {
                slot = (slot * columns + before / 2) / before % columns;
            } else if (columns != before && slot >= listed && slot < max_formation_members) {
                const std::uint32_t file = (slot - listed) % before;
                slot = file < columns ? listed + (slot - listed) / before * columns + file : RankCloser::none;
            }
            scratch_.assignment[index] = slot;
        }
        return scratch_.closer.close(scratch_.members, scratch_.places, scratch_.assignment);
    }

    void deal_slots_if_changed() {
        if (all_have_slots() && roster() == state_.roster) return;
        const bool is_custom = formation_.shape == FormationShape::custom;
        const std::size_t listed = is_custom ? min(scratch_.custom.size(), recruits_.size()) : 0;
        std::size_t columns = formation_.shape == FormationShape::circle ? recruits_.size() : 1;
        if (is_custom || formation_.shape == FormationShape::grid)
            columns = grid_columns(recruits_.size() - listed, static_cast<std::size_t>(formation_.columns));
        columns = clamp(columns, 1, max_formation_members);
        const std::int64_t shape = shape_digest();
        if (shape != state_.shape ||
            !close_ranks(static_cast<std::uint32_t>(listed), static_cast<std::uint32_t>(columns)))
            match_to_slots<Vec3>(scratch_.members, scratch_.places, scratch_.assignment, scratch_.workspace);
        state_.shape = shape;
        state_.columns = static_cast<int>(columns);
        for (std::size_t index = 0; index < recruits_.size(); ++index) {
            member(index).slot = static_cast<std::int32_t>(scratch_.assignment[index]);
        }
        state_.roster = roster();
    }

    Storage& entities_;
    ScratchOf<Formation>& scratch_;
    Space space_;
    double dt_;
    std::span<const Recruit> recruits_;
    std::uint32_t leader_;
    const Formation& formation_;
    StateOf<Formation>& state_;
};

void dismiss(Storage& entities, std::uint32_t slot) {
    *entities.find_to_write<StateOf<FormationMember>>(slot) = {};
}

void list_recruits(Simulation& simulation, std::vector<Recruit>& recruits) {
    Storage& entities = simulation.entities;
    recruits.clear();
    for (const std::uint32_t slot : entities.with<FormationMember>()) {
        const FormationMember& member = *entities.find<FormationMember>(slot);
        const std::uint32_t leader = entities.slot_of(member.leader);
        const Formation* formation = entities.find<Formation>(leader);
        // A leader may share its members' prefab, and so name itself.
        if (member.enabled && formation != nullptr && formation->enabled && leader != slot) {
            recruits.push_back({leader, slot});
            continue;
        }
        dismiss(entities, slot);
        if (member.enabled && leader != no_slot && formation == nullptr) {
            simulation.warn(
                {ErrorCode::not_found, "FormationMember.leader", "has no Formation; give it one"});
        }
    }
    std::sort(recruits.begin(), recruits.end(), [](Recruit a, Recruit b) {
        return a.leader != b.leader ? a.leader < b.leader : a.slot < b.slot;
    });
}

void plan_formation(Simulation& simulation, std::span<const Recruit> recruits) {
    if (recruits.size() <= max_formation_members) return Parade(simulation, recruits).plan();
    simulation.warn(Error(ErrorCode::limit_exceeded, {"Formation"},
                          {"has ", NumberText(recruits.size()), " members, but leads at most ",
                           NumberText(max_formation_members), "; share them among more leaders"}));
    for (const Recruit& recruit : recruits) {
        dismiss(simulation.entities, recruit.slot);
    }
}

void plan_formations(Simulation& simulation) {
    std::vector<Recruit>& recruits = simulation.scratch<Formation>().recruits;
    list_recruits(simulation, recruits);
    for (auto first = recruits.begin(); first != recruits.end();) {
        const auto last =
            std::find_if(first, recruits.end(), [&](Recruit other) { return other.leader != first->leader; });
        plan_formation(simulation, {first, last});
        first = last;
    }
}

/// Runs before plan_formations(), which sets the caps of those that have members.
void lift_speed_caps(Simulation& simulation) {
    for (const std::uint32_t slot : simulation.entities.with<Formation>()) {
        simulation.entities.find_to_write<StateOf<Formation>>(slot)->speed_cap.reset();
    }
}

void steer_leader(const Formation& /*formation*/, Steerer& steerer) {
    if (const std::optional<float> cap = steerer.state<Formation>().speed_cap) steerer.cap_speed(*cap);
}

void steer_member(const FormationMember& /*member*/, Steerer& steerer) {
    const auto& state = steerer.state<FormationMember>();
    if (!state.slot) return steerer.slow_when_idle();
    if (is_zero(state.velocity)) {
        steerer.bound_for(state.place);
        const float tolerance = radius_of(steerer.simulation(), steerer.slot()) / 50;
        if (can_rest_at(steerer.agent(), state.place, tolerance, steerer.dt())) return steerer.halt();
    }
    steerer.desire(velocity_to_keep(steerer.agent(), state.place, state.velocity));
}

void draw_slot(const void* /*component*/, Sketch& sketch) {
    const auto& state = sketch.state<FormationMember>();
    if (state.slot) sketch.target(state.place, "slot");
}

}  // namespace

void register_formation(Catalog& catalog) {
    catalog.add<Formation>("Leads each FormationMember that names it, and slows for stragglers.",
                           formation_fields,
                           {.needs = id_of<Transform>,
                            .check = checked_as<Formation, check_slots>,
                            .steer = for_each_agent<Formation, steer_leader>});
    catalog.add_state<Formation>(formation_state_fields);
    add_behavior<FormationMember, steer_member>(
        catalog, "Takes a slot in a leader's Formation and keeps to it.", member_fields, {.draw = draw_slot});
    catalog.add_state<FormationMember>(member_state_fields);
    catalog.add_system({.name = "lift speed caps",
                        .phase = Phase::planning,
                        .component = id_of<Formation>,
                        .run = lift_speed_caps});
    catalog.add_system({.name = "plan formations",
                        .phase = Phase::planning,
                        .component = id_of<FormationMember>,
                        .run = plan_formations});
}

}  // namespace veer::detail
