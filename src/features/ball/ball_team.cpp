// Who does what in a team. How each does it is in ball_tactics.cpp.
#include "features/ball/ball_team.hpp"

#include "features/ball/ball_tactics.hpp"
#include "features/ball/goal_seek.hpp"
#include "math/check_each.hpp"
#include "math/trig.hpp"
#include "motion/boundary.hpp"
#include "motion/checks.hpp"
#include "motion/ground.hpp"

namespace veer {
namespace detail {
namespace {

/// Keeps the opponents in order of their distance from the ball.
void note_opponent(Game& game, Vec2d opponent) noexcept {
    for (Vec2d& known : std::span(game.opponents).first(game.opponent_count)) {
        if (squared_length(opponent - game.ball.position) < squared_length(known - game.ball.position)) {
            std::swap(opponent, known);
        }
    }
    if (game.opponent_count < game.opponents.size()) game.opponents[game.opponent_count++] = opponent;
}

template <Vector V>
Game game_of(const Match<V>& match) noexcept {
    const RollingBall<V>& ball = match.ball;
    Game game{.ball = {on_ground(ball.position), on_ground(ball.velocity), ball.radius, ball.drag},
              .goal = on_ground(match.goal)};
    if (match.own_goal) game.own_goal = on_ground(*match.own_goal);
    if (const auto& walls = match.walls) {
        game.walls = {walls->type, on_ground(walls->center), walls->radius, on_ground(walls->min),
                      on_ground(walls->max)};
        game.ball_room = inset(*game.walls, game.ball.radius);
    }
    for (const V opponent : match.opponents) {
        note_opponent(game, on_ground(opponent));
    }
    return game;
}

template <Vector V>
Player player_of(const TeamPlayer<V>& player) noexcept {
    const TeamMemory<V>& memory = player.memory;
    return {on_ground(player.position),
            player.speed,
            player.radius,
            {memory.role, memory.role_seconds, on_ground(memory.ball_mark), memory.stall_seconds}};
}

template <Vector V>
void pass_time(TeamPlayer<V>& player, const RollingBall<V>& ball, ScalarOf<V> dt) noexcept {
    constexpr ScalarOf<V> longest_count = 1e9;
    TeamMemory<V>& memory = player.memory;
    memory.role_seconds = min(memory.role_seconds + dt, longest_count);
    memory.stall_seconds = min(memory.stall_seconds + dt, longest_count);
    const double reach = static_cast<double>(ball.radius) + player.radius;
    if (distance(on_ground(memory.ball_mark), on_ground(ball.position)) > 1.5 * reach) {
        memory.ball_mark = ball.position;
        memory.stall_seconds = 0;
    }
}

/// The index of the player, other than `excluded`, for whom `seconds(player)` is least. One that already
/// has `role` counts `margin` less.
template <Vector V, class Seconds>
std::size_t soonest(std::span<TeamPlayer<V>> team, std::size_t excluded, TeamRole role, double margin,
                    const Seconds& seconds) noexcept {
    std::size_t best = team.size();
    double least = 0;
    for (std::size_t index = 0; index < team.size(); ++index) {
        if (index == excluded) continue;
        const double time = seconds(player_of(team[index])) - (team[index].memory.role == role ? margin : 0);
        if (best == team.size() || time < least) {
            best = index;
            least = time;
        }
    }
    return best;
}

/// A team of two spares its keeper while the ball is far from its goal.
bool needs_keeper(const Game& game, std::size_t team_size, bool has_keeper) noexcept {
    if (!game.own_goal) return false;
    if (team_size > 2) return true;
    const double from_own = distance(game.ball.position, *game.own_goal);
    const double upfield = has_keeper ? 0.4 : 0.3;
    return from_own < upfield * (from_own + distance(game.ball.position, game.goal));
}

Vec2d keeper_post(const Game& game, double keeper_distance) noexcept {
    const Vec2d to_ball = game.ball.position - *game.own_goal;
    return *game.own_goal + limit(to_ball * 0.5, keeper_distance);
}

/// With no keeper behind it, a supporter hangs back from the far goal, to meet a break or the next kick-off.
Vec2d covering(const Game& game, Vec2d post) noexcept {
    constexpr double farthest_upfield = 0.72;
    if (!game.own_goal) return post;
    const Vec2d upfield = direction_to(*game.own_goal, game.goal);
    const double excess =
        dot(post - *game.own_goal, upfield) - farthest_upfield * distance(*game.own_goal, game.goal);
    return post - upfield * max(excess, 0);
}

/// Supporters fan out behind the ball from one wing to the other, where a contested ball squirts out.
/// A lone one takes the wing that it is on, unless a wall leaves no room there.
Vec2d support_post(const Game& game, Vec2d place, std::size_t rank, std::size_t count,
                   double support_distance) noexcept {
    constexpr double wing = 1.9;  // Radians from straight behind the ball.
    const Vec2d back = direction_to(game.goal, game.ball.position);
    const auto post_at = [&](double side) {
        const SinCos<double> angle = sin_cos(side * wing);
        return game.ball.position + turned(back, {angle.cos, angle.sin}) * support_distance;
    };
    if (count > 1) return post_at(static_cast<double>(2 * rank) / static_cast<double>(count - 1) - 1);
    const double side = cross(back, place - game.ball.position) < 0 ? -1 : 1;
    const Vec2d post = post_at(side);
    return !game.walls || is_inside(*game.walls, post) ? post : post_at(-side);
}

template <Vector V>
SupportRank support_rank(std::span<const TeamPlayer<V>> team, std::size_t player) noexcept {
    SupportRank rank;
    for (std::size_t index = 0; index < team.size(); ++index) {
        if (index == player || team[index].memory.role != TeamRole::support) continue;
        rank.before += index < player ? 1 : 0;
        ++rank.count;
    }
    return rank;
}

template <Vector V>
Status check_player(const TeamPlayer<V>& player) noexcept {
    VEER_TRY(check_finite("position", player.position));
    VEER_TRY(check_non_negative("speed", player.speed));
    VEER_TRY(check_non_negative("radius", player.radius));
    if (player.memory.role < TeamRole::support || player.memory.role > TeamRole::keep_goal) {
        return Error(ErrorCode::invalid_argument, "memory.role", "must be one of TeamRole");
    }
    VEER_TRY(check_non_negative("memory.role_seconds", player.memory.role_seconds));
    VEER_TRY(check_finite("memory.ball_mark", player.memory.ball_mark));
    return check_non_negative("memory.stall_seconds", player.memory.stall_seconds);
}

template <Vector V>
Status check_match(const Match<V>& match) noexcept {
    VEER_TRY(check_finite("match.ball.position", match.ball.position));
    VEER_TRY(check_finite("match.ball.velocity", match.ball.velocity));
    VEER_TRY(check_non_negative("match.ball.radius", match.ball.radius));
    VEER_TRY(check_non_negative("match.ball.drag", match.ball.drag));
    VEER_TRY(check_finite("match.goal", match.goal));
    if (match.own_goal) VEER_TRY(check_finite("match.own_goal", *match.own_goal));
    if (const Status walls = match.walls ? check_bounds(*match.walls) : Status(); !walls) {
        const std::string_view field = walls.error().place().substr(std::string_view("boundary").size());
        return Error(walls.error().code(), {"match.walls", field}, {walls.error().cause()});
    }
    return check_each("match.opponents", match.opponents, [](V place) { return check_finite("", place); });
}

template <Vector V>
Status check_play(const Match<V>& match, std::span<const TeamPlayer<V>> team,
                  const BallTeamOptions& options) noexcept {
    VEER_TRY(check_match(match));
    VEER_TRY(check_each("team", team, check_player<V>));
    VEER_TRY(check_non_negative("options.role_margin", options.role_margin));
    VEER_TRY(check_non_negative("options.role_hold", options.role_hold));
    VEER_TRY(check_non_negative("options.keeper_distance", options.keeper_distance));
    VEER_TRY(check_non_negative("options.support_distance", options.support_distance));
    const Status seek = check_goal_options(options.seek);
    if (seek) return {};
    const std::string_view field = seek.error().place().substr(std::string_view("options").size());
    return Error(seek.error().code(), {"options.seek", field}, {seek.error().cause()});
}

}  // namespace

template <Vector V>
void deal_roles(const Match<V>& match, std::span<TeamPlayer<V>> team, ScalarOf<V> dt,
                const BallTeamOptions& options) noexcept {
    std::size_t attackers = 0;
    std::size_t keepers = 0;
    bool is_held = false;
    for (TeamPlayer<V>& player : team) {
        pass_time(player, match.ball, dt);
        attackers += player.memory.role == TeamRole::attack ? 1 : 0;
        keepers += player.memory.role == TeamRole::keep_goal ? 1 : 0;
        is_held = is_held || player.memory.role_seconds < options.role_hold;
    }
    if (is_held && attackers == 1 && keepers <= 1) return;

    const Game game = game_of(match);
    const std::size_t attacker =
        soonest(team, team.size(), TeamRole::attack, options.role_margin,
                [&](const Player& player) { return seconds_to_attack(game, player); });
    std::size_t keeper = team.size();
    if (needs_keeper(game, team.size(), keepers > 0)) {
        keeper = soonest(team, attacker, TeamRole::keep_goal, options.role_margin, [&](const Player& player) {
            return player.speed > 0 ? distance(player.position, *game.own_goal) / player.speed
                                    : largest<double>;
        });
    }
    for (std::size_t index = 0; index < team.size(); ++index) {
        const TeamRole other_role = index == keeper ? TeamRole::keep_goal : TeamRole::support;
        const TeamRole role = index == attacker ? TeamRole::attack : other_role;
        if (team[index].memory.role != role) team[index].memory.role_seconds = 0;
        team[index].memory.role = role;
    }
}

template <Vector V>
TeamSteering<V> steer_in_role(const Match<V>& match, std::span<const TeamPlayer<V>> team, std::size_t player,
                              const BallTeamOptions& options, std::optional<SupportRank> rank) noexcept {
    const Game game = game_of(match);
    const Player self = player_of(team[player]);
    TeamSteering<Vec2d> steering;
    if (self.memory.role == TeamRole::attack) {
        steering = attack(game, self, options.seek);
    } else if (self.memory.role == TeamRole::keep_goal && game.own_goal) {
        steering = take_post(game, self, keeper_post(game, options.keeper_distance));
    } else {
        const auto [before, count] = rank ? *rank : support_rank(team, player);
        const Vec2d post = support_post(game, self.position, before, count, options.support_distance);
        steering = take_post(game, self, team.size() == 2 ? covering(game, post) : post);
    }
    if (is_zero(steering.velocity)) return {};
    return {steering.mode, from_ground<V>(steering.velocity)};
}

void keep_nearest_opponents(Vec2 ball, std::vector<Vec2>& opponents) noexcept {
    const Game game = game_of<Vec2>({.ball = {ball}, .opponents = opponents});
    opponents.resize(game.opponent_count);
    for (std::size_t index = 0; index < opponents.size(); ++index) {
        opponents[index] = from_ground<Vec2>(game.opponents[index]);
    }
}

}  // namespace detail

template <Vector V>
Status assign_roles(const Match<V>& match, Like<std::span<TeamPlayer<V>>> team, Like<ScalarOf<V>> dt,
                    const BallTeamOptions& options) noexcept {
    VEER_TRY(detail::check_play<V>(match, team, options));
    VEER_TRY(detail::check_non_negative("dt", dt));
    detail::deal_roles(match, team, dt, options);
    return {};
}

template <Vector V>
Result<TeamSteering<V>> play_role(const Match<V>& match, Like<std::span<const TeamPlayer<V>>> team,
                                  std::size_t player, const BallTeamOptions& options) noexcept {
    VEER_TRY(detail::check_play(match, team, options));
    if (player >= team.size()) {
        return detail::bad_value("player", "an index into the team", detail::NumberText(player));
    }
    const TeamSteering<V> steering = detail::steer_in_role(match, team, player, options);
    VEER_TRY(detail::representable("velocity", steering.velocity));
    return steering;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define VEER_INSTANTIATE(V)                                                                              \
    template void detail::deal_roles(const Match<V>&, std::span<TeamPlayer<V>>, ScalarOf<V>,             \
                                     const BallTeamOptions&) noexcept;                                   \
    template TeamSteering<V> detail::steer_in_role(const Match<V>&, std::span<const TeamPlayer<V>>,      \
                                                   std::size_t, const BallTeamOptions&,                  \
                                                   std::optional<detail::SupportRank>) noexcept;         \
    template VEER_API Status assign_roles(const Match<V>&, std::span<TeamPlayer<V>>, ScalarOf<V>,        \
                                          const BallTeamOptions&) noexcept;                              \
    template VEER_API Result<TeamSteering<V>> play_role(const Match<V>&, std::span<const TeamPlayer<V>>, \
                                                        std::size_t, const BallTeamOptions&) noexcept;
// NOLINTEND(bugprone-macro-parentheses)
VEER_FOR_EACH_VECTOR(VEER_INSTANTIATE)

}  // namespace veer
