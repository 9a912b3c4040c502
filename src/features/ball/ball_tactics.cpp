// Lengths here are in reaches: a reach is the distance between a player and the ball that it touches.
// The numbers come from a search over simulated matches; the tests of the scene `match` guard them.
#include "features/ball/ball_tactics.hpp"

#include "features/ball/goal_seek.hpp"
#include "motion/boundary.hpp"
#include "motion/ground.hpp"

namespace veer::detail {
namespace {

/// How far off a player keeps while it goes round the ball.
constexpr double approach_clearance = 1.5;

/// The ball's path is not foreseen for longer than this many seconds.
constexpr double foresight = 1.4;

/// A player slows over this many seconds of its way to a post.
constexpr double settling_seconds = 0.25;

double reach_of(const Game& game, const Player& player) noexcept {
    constexpr double least = 1e-6;
    return max(game.ball.radius + player.radius, least);
}

/// A ball rolls this times its speed in `seconds`: (1 - exp(-drag seconds)) / drag, to within 5%.
double rolling_time(double drag, double seconds) noexcept {
    const double x = min(drag * seconds, 1e9);
    const double series = 6 + x * (3 + x);
    return seconds * series / (6 + x * series);
}

Vec2d within_walls(const Game& game, Vec2d ball) noexcept {
    if (!game.walls) return ball;
    return nearest_inside(*game.ball_room, ball);
}

bool can_stand_at(const Game& game, Vec2d place) noexcept {
    return !game.walls || is_inside(*game.walls, place);
}

/// How squarely a ball that is sent along `way` heads for something at `offset`: 1 for dead on and
/// next to it, down to 0 when it passes `width` aside or the thing is `range` off.
double exposure(Vec2d way, Vec2d offset, double width, double range) noexcept {
    const double ahead = dot(way, offset);
    if (ahead <= 0) return 0;
    return max(1 - abs(cross(way, offset)) / width, 0) * max(1 - ahead / range, 0);
}

/// One player about to play a ball that lies at `ball`.
struct Chance {
    const Game& game;
    Vec2d ball;
    Vec2d to_ball;  ///< Unit.
    double ball_distance = 0;
    double reach = 0;

    /// 1 to go anticlockwise round the ball to the side `stance` of it, or -1. The shorter way, unless a
    /// wall closes it.
    double sense_toward(Vec2d stance) const noexcept {
        const Vec2d from = -to_ball;
        const double shorter = cross(from, stance) < 0 ? -1 : 1;
        for (const Vec2d side : sides_to_walls()) {
            const bool is_on_the_way = cross(from, side) * shorter > 0 && cross(side, stance) * shorter > 0;
            if (is_on_the_way && !can_stand_at(game, ball + side * reach)) return -shorter;
        }
        return shorter;
    }

    /// The directions in which a wall may be nearest.
    std::array<Vec2d, 4> sides_to_walls() const noexcept {
        if (game.walls && game.walls->type == BoundaryType::sphere) return {unit(ball - game.walls->center)};
        return {Vec2d{1, 0}, Vec2d{0, 1}, Vec2d{-1, 0}, Vec2d{0, -1}};
    }

    /// The unit direction that leads round the ball without touching it.
    Vec2d round_ball(double sense) const noexcept {
        constexpr double back_off_gain = 3;
        const Vec2d aside = perpendicular(to_ball) * -sense;
        const double sine = approach_clearance * reach / max(ball_distance, reach / 2);
        if (sine > 1) return unit(aside - to_ball * (back_off_gain * (1 - 1 / sine)));
        return aside * sine + to_ball * sqrt(1 - sine * sine);
    }
};

Chance chance_at(const Game& game, const Player& player, Vec2d ball) noexcept {
    const Vec2d to_ball = player.position == ball ? Vec2d{1, 0} : direction_to(player.position, ball);
    return {game, ball, to_ball, distance(player.position, ball), reach_of(game, player)};
}

/// Whether the ball has been stuck for so long that getting it moving, in any direction, comes first.
/// The side that has less to lose tries sooner, and a try that fails is given up for a while.
bool must_free_ball(const Game& game, const Player& player) noexcept {
    constexpr double patience = 1.5;  // Seconds.
    constexpr double bout = 2.5;      // Seconds that a try lasts.
    const Vec2d ball = game.ball.position;
    const bool defends = game.own_goal && distance(ball, *game.own_goal) < distance(ball, game.goal);
    // Two sides in mirrored places must not try at the same moment.
    const bool plays_forward = game.goal.x != ball.x ? game.goal.x > ball.x : game.goal.y > ball.y;
    const double wait = patience * (defends ? 2 : 1) + (plays_forward ? 0 : patience / 3);
    const double rounds = player.memory.stall_seconds / (wait + bout);
    return (rounds - floor(rounds)) * (wait + bout) >= wait;
}

/// The way that opponents at the ball are pushing it, with a length from 0 to 1.
Vec2d pressure_on_ball(const Game& game, double reach) noexcept {
    constexpr double press_range = 0.6;  // The gap to the ball at which an opponent stops counting.
    Vec2d sum;
    for (const Vec2d opponent : std::span(game.opponents).first(game.opponent_count)) {
        const double gap = distance(opponent, game.ball.position) / reach - 1;
        sum = sum + direction_to(opponent, game.ball.position) * clamp(1 - gap / press_range, 0, 1);
    }
    return limit(sum, 1);
}

/// What counts in judging a push.
struct Weights {
    double progress = 0;  ///< For sending the ball straight at the goal.
    double wall = 0;      ///< Against sending it straight into a wall.
    double walking = 0;   ///< Against each reach that the player must first go round it.
    double resist = 0;    ///< For pushing against the opponents; negative to push with them.
};

constexpr Weights in_play{.progress = 1, .wall = 1.05, .walking = 0.75, .resist = 0.75};
constexpr Weights when_stuck{.progress = 0, .wall = 4, .walking = 0.25, .resist = -0.5};

/// Judges the ways in which the ball might be pushed.
class Prospects {
public:
    Prospects(const Chance& chance, const Player& player, Vec2d pressure) noexcept
        : chance_(chance),
          game_(chance.game),
          weights_(must_free_ball(game_, player) ? when_stuck : in_play),
          pressure_(pressure),
          to_goal_(chance.ball == game_.goal ? Vec2d{1, 0} : direction_to(chance.ball, game_.goal)) {
        constexpr double push_length = 1.7;
        run_ = clamp(distance(chance.ball, game_.goal), chance.reach / 2, push_length * chance.reach);

        // Under pressure it favours each side in turn, or two equal players could balance for good.
        constexpr double feint = 0.2;
        constexpr double feint_period = 4;
        const double periods = player.memory.role_seconds / feint_period;
        const double side = periods - floor(periods) < 0.5 ? feint : -feint;
        lean_ = perpendicular(to_goal_) * (side * length(pressure)) - pressure * weights_.resist;

        if (!game_.own_goal) return;
        constexpr double danger_range = 8.5;
        constexpr double cost_of_danger = 3;
        const double nearness = 1 - distance(chance.ball, *game_.own_goal) / (danger_range * chance.reach);
        danger_ = direction_to(chance.ball, *game_.own_goal) * (cost_of_danger * max(nearness, 0));
    }

    /// The best of 24 unit vectors, among those for which the walls leave room to stand behind the ball.
    Vec2d best_way() const noexcept {
        constexpr int ways = 24;
        constexpr Vec2d step{0.96592582628906829, 0.25881904510252076};
        Vec2d way = to_goal_;
        Vec2d best = way;
        double best_worth = -infinity<double>;
        for (int tried = 0; tried < ways; ++tried, way = turned(way, step)) {
            const double stance = worth_of_stance(way);
            const bool may_win = stance + weights_.progress > best_worth;
            if (!may_win || !can_stand_at(game_, chance_.ball - way * chance_.reach)) continue;
            if (const double worth = stance + worth_of_outcome(way); worth > best_worth) {
                best = way;
                best_worth = worth;
            }
        }
        return best;
    }

private:
    double worth_of_stance(Vec2d way) const noexcept {
        return dot(way, lean_) - weights_.walking * distance(way, chance_.to_ball) -
               max(dot(way, danger_), 0);
    }

    /// At most the weight of progress.
    double worth_of_outcome(Vec2d way) const noexcept {
        constexpr double press_gain = 0.5;  // How far opponents turn the ball's line.
        const Vec2d end = within_walls(game_, chance_.ball + unit(way + pressure_ * press_gain) * run_);
        const Vec2d travel = divide(end - chance_.ball, run_);
        double worth = weights_.progress * dot(travel, to_goal_) - weights_.wall * (1 - length(travel));

        constexpr double cost_of_block = 0.7;
        constexpr double block_range = 5.3;
        for (const Vec2d opponent : std::span(game_.opponents).first(game_.opponent_count)) {
            worth -= cost_of_block *
                     exposure(way, opponent - chance_.ball, chance_.reach, block_range * chance_.reach);
        }
        return worth;
    }

    const Chance& chance_;
    const Game& game_;
    const Weights& weights_;
    Vec2d pressure_;
    Vec2d to_goal_;
    double run_ = 0;  // How far a push is followed.
    Vec2d lean_;      // Ways along this gain.
    Vec2d danger_;    // Ways along this lose.
};

/// The direction in which to step off the ball, if a touch now would help it toward the team's own goal.
std::optional<Vec2d> shun_own_goal(const Game& game, const Player& player) noexcept {
    constexpr double wary_range = 10;     // From the goal to the ball.
    constexpr double wary_gap = 2;        // From the ball to the player.
    constexpr double wary_cosine = -0.2;  // Between the touch and the way to the goal.
    constexpr double retreat = 0.7;
    if (!game.own_goal || must_free_ball(game, player)) return std::nullopt;
    const Chance now = chance_at(game, player, game.ball.position);
    const Vec2d goalward = direction_to(now.ball, *game.own_goal);
    const bool is_near = distance(now.ball, *game.own_goal) < wary_range * now.reach &&
                         now.ball_distance < wary_gap * now.reach;
    if (!is_near || dot(now.to_ball, goalward) <= wary_cosine) return std::nullopt;
    return unit(perpendicular(now.to_ball) * -now.sense_toward(goalward) - now.to_ball * retreat);
}

/// Where the ball will have rolled to when the player can reach it.
Vec2d meeting_point(const Game& game, const Player& player) noexcept {
    const auto ball_after = [&](double seconds) {
        return within_walls(game,
                            game.ball.position + game.ball.velocity * rolling_time(game.ball.drag, seconds));
    };
    if (is_zero(game.ball.velocity)) return game.ball.position;
    const double reach = reach_of(game, player);
    double early = 0;
    double late = foresight;
    for (int halvings = 0; halvings < 8; ++halvings) {
        const double middle = (early + late) / 2;
        const bool is_in_time =
            distance(player.position, ball_after(middle)) - reach <= player.speed * middle;
        (is_in_time ? late : early) = middle;
    }
    return ball_after(early);
}

}  // namespace

double seconds_to_attack(const Game& game, const Player& player) noexcept {
    if (player.speed == 0) return largest<double>;
    const Chance chance = chance_at(game, player, meeting_point(game, player));
    constexpr double way_round = 1.6;  // The walk round the ball, for each reach across it.
    const double detour =
        way_round * chance.reach * distance(chance.to_ball, direction_to(chance.ball, game.goal));
    return (chance.ball_distance + detour) / player.speed;
}

TeamSteering<Vec2d> attack(const Game& game, const Player& player, const GoalSeekOptions& options) noexcept {
    if (const std::optional<Vec2d> away = shun_own_goal(game, player)) {
        return {GoalSeekMode::reposition, *away * player.speed};
    }
    const Chance chance = chance_at(game, player, meeting_point(game, player));
    const Vec2d pressure = pressure_on_ball(game, chance.reach);
    const Vec2d way = Prospects(chance, player, pressure).best_way();
    constexpr double line_up = 0.8;  // The least cosine between its way to the ball and the push.
    if (dot(chance.to_ball, way) < max(options.push_alignment_threshold, line_up)) {
        return {GoalSeekMode::reposition, chance.round_ball(chance.sense_toward(-way)) * player.speed};
    }

    // The goal seeker does the rest, toward a goal along the way. Under pressure it strikes more squarely.
    constexpr double blunt = 0.25;
    constexpr double poke = 0.35;
    const double squareness = blunt + poke * length(pressure);
    const GoalCandidate<Vec2d> aim{chance.ball + (way + (chance.to_ball - way) * squareness) * chance.reach};
    GoalSeekOptions close_play = options;
    close_play.approach_distance = approach_clearance * chance.reach;
    const GoalSteering<Vec2d> steering =
        steer_to_goal<Vec2d>({player.position, chance.ball, {&aim, 1}, {}}, close_play);
    return {steering.mode, steering.force * player.speed};
}

TeamSteering<Vec2d> take_post(const Game& game, const Player& player, Vec2d post) noexcept {
    if (game.walls) post = nearest_inside(*game.walls, post);
    const Chance chance = chance_at(game, player, game.ball.position);
    const double gap = distance(player.position, post);
    if (gap <= chance.reach / 20) return {};
    Vec2d direction = direction_to(player.position, post);
    const bool is_ball_in_the_way =
        exposure(direction, chance.ball - player.position, approach_clearance * chance.reach, gap) > 0;
    if (is_ball_in_the_way)
        direction = chance.round_ball(chance.sense_toward(direction_to(chance.ball, post)));
    return {GoalSeekMode::reposition, direction * min(player.speed, gap / settling_seconds)};
}

}  // namespace veer::detail
