#include "veer/c/ball.h"

#include "capi/links.hpp"
#include "math/try.hpp"
#include "veer/ball_team.hpp"

namespace veer::capi {

template <>
inline constexpr TeamRole last_of<TeamRole> = TeamRole::keep_goal;

template <class Io, Vector V>
void link(Io& io, veer_goal_candidate& c, GoalCandidate<V>& cpp) {
    VEER_FIELD(position);
    VEER_FIELD(priority);
}

template <class Io, Vector V>
void link(Io& io, veer_pitch& c, Pitch<V>& cpp) {
    VEER_FIELD(player);
    VEER_OPTIONAL_FIELD(ball);
    VEER_ARRAY_FIELD(target_goals);
    VEER_ARRAY_FIELD(avoid_goals);
}

template <class Io>
void link(Io& io, veer_goal_seek_options& c, GoalSeekOptions& cpp) {
    VEER_FIELD(approach_distance);
    VEER_FIELD(push_distance);
    VEER_FIELD(push_alignment_threshold);
    VEER_FIELD(avoidance_strength);
    VEER_FIELD(avoidance_alignment_threshold);
    VEER_FIELD(min_force_length);
}

template <class Io, Vector V>
void link(Io& io, veer_goal_steering& c, GoalSteering<V>& cpp) {
    VEER_FIELD(mode);
    VEER_FIELD(force);
    VEER_OPTIONAL_FIELD(target);
}

template <class Io, Vector V>
void link(Io& io, veer_team_memory& c, TeamMemory<V>& cpp) {
    VEER_FIELD(role);
    VEER_FIELD(role_seconds);
    VEER_FIELD(ball_mark);
    VEER_FIELD(stall_seconds);
}

template <class Io, Vector V>
void link(Io& io, veer_team_player& c, TeamPlayer<V>& cpp) {
    VEER_FIELD(position);
    VEER_FIELD(speed);
    VEER_FIELD(radius);
    VEER_FIELD(memory);
}

template <class Io, Vector V>
void link(Io& io, veer_rolling_ball& c, RollingBall<V>& cpp) {
    VEER_FIELD(position);
    VEER_FIELD(velocity);
    VEER_FIELD(radius);
    VEER_FIELD(drag);
}

template <class Io, Vector V>
void link(Io& io, veer_match& c, Match<V>& cpp) {
    VEER_FIELD(ball);
    VEER_FIELD(goal);
    VEER_OPTIONAL_FIELD(own_goal);
    VEER_ARRAY_FIELD(opponents);
    VEER_OPTIONAL_FIELD(walls);
}

template <class Io>
void link(Io& io, veer_ball_team_options& c, BallTeamOptions& cpp) {
    VEER_FIELD(role_margin);
    VEER_FIELD(role_hold);
    VEER_FIELD(keeper_distance);
    VEER_FIELD(support_distance);
    VEER_FIELD(seek);
}

template <class Io, Vector V>
void link(Io& io, veer_team_steering& c, TeamSteering<V>& cpp) {
    VEER_FIELD(mode);
    VEER_FIELD(velocity);
}

namespace {

template <Vector V>
Result<std::span<TeamPlayer<V>>> with_roles(const Match<V>& match, std::span<TeamPlayer<V>> team, double dt,
                                            const BallTeamOptions& options) {
    VEER_TRY(assign_roles(match, team, dt, options));
    return team;
}

/// An output that writes the memories back to the players, who were checked as an input.
struct OutMemories {
    veer_team_player* players;

    void check(Call& /*call*/) const {}

    template <Vector V>
    void store(std::span<TeamPlayer<V>> team) const {
        for (std::size_t index = 0; index < team.size(); ++index) {
            Store().convert(players[index].memory, team[index].memory);
        }
    }
};

}  // namespace
}  // namespace veer::capi

using namespace veer;
using namespace veer::capi;

VEER_DEFAULTS(veer_goal_candidate, GoalCandidate<Vec3d>{})
VEER_DEFAULTS(veer_goal_seek_options, GoalSeekOptions{})
VEER_DEFAULTS(veer_team_player, TeamPlayer<Vec3d>{})
VEER_DEFAULTS(veer_rolling_ball, RollingBall<Vec3d>{})
VEER_DEFAULTS(veer_match, Match<Vec3d>{})
VEER_DEFAULTS(veer_ball_team_options, BallTeamOptions{})

veer_status veer_goal_seek(int32_t dimensions, const veer_pitch* pitch, const veer_goal_seek_options* options,
                           veer_goal_steering* out_steering) {
    return call_in(dimensions, VEER_2D_OR_3D(goal_seek), VEER_OUT(out_steering), VEER_IN(pitch),
                   VEER_IN(options));
}

veer_status veer_assign_roles(int32_t dimensions, const veer_match* match, veer_team_player* inout_team,
                              size_t inout_team_count, double dt, const veer_ball_team_options* options) {
    return call_in(dimensions, VEER_2D_OR_3D(with_roles), OutMemories{inout_team}, VEER_IN(match),
                   VEER_IN_ARRAY(inout_team), VEER_IN(dt), VEER_IN(options));
}

veer_status veer_play_role(int32_t dimensions, const veer_match* match, const veer_team_player* team,
                           size_t team_count, size_t player, const veer_ball_team_options* options,
                           veer_team_steering* out_steering) {
    return call_in(dimensions, VEER_2D_OR_3D(play_role), VEER_OUT(out_steering), VEER_IN(match),
                   VEER_IN_ARRAY(team), VEER_IN(player), VEER_IN(options));
}
